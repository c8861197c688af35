"""Wire, test and calibrate a rig, record what its pins do, and decode such a trace."""

import argparse
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TextIO

from companion.base.errors import BadInput, quoted
from companion.cli import common
from companion.simulation.tracing import play_trace
from companion.station import rigging
from companion.store.rigs import choose_rig
from companion.store.settings import load_settings
from companion.store.trace import TraceWriter, read_trace
from hw.decoders.panel import Panel
from hw.events import ControlEvent, Did
from hw.loop import Loop, SimulatedLoop


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    summary = "Print where each wire goes."
    wires = commands.add_parser("wiring", help=summary, description=summary)
    wires.add_argument("--svg", action="store_true", help="print a picture, to be saved as a file")
    common.add_rig(wires, default="the saved rig, or else the starter")
    wires.set_defaults(run=run_wiring)

    summary = "Show every input live, walk the lights and play a sound, until Ctrl-C."
    test = commands.add_parser("test", help=summary, description=f"{summary} It exits 1 if a part has failed.")
    _add_seconds(test)
    common.add_rig(test)
    common.add_simulated(test)
    common.add_json(test)
    _add_sound(test)
    test.set_defaults(run=run_test)

    summary = "Find each spinner's zero and direction and the dial's steps, and save them in the rig file."
    calibrate = commands.add_parser("calibrate", help=summary, description=summary)
    common.add_game(calibrate, is_optional=True)
    common.add_rig(calibrate, default="the saved rig")
    common.add_simulated(calibrate)
    _add_sound(calibrate)
    calibrate.set_defaults(run=run_calibrate)

    summary = "Print what the controls did in a pin trace."
    decode = commands.add_parser("decode", help=summary, description=summary)
    decode.add_argument("trace", metavar="TRACE", help="a CSV file from `companion hw record`")
    common.add_rig(decode)
    common.add_json(decode)
    decode.set_defaults(run=run_decode)

    summary = "Write a pin trace from a live rig, until Ctrl-C."
    record = commands.add_parser("record", help=summary, description=summary)
    record.add_argument("trace", nargs="?", metavar="TRACE", help="a new CSV file (default: standard output)")
    _add_seconds(record)
    common.add_rig(record)
    common.add_simulated(record)
    record.set_defaults(run=run_record)


def _add_seconds(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seconds", type=_seconds, metavar="N", help="stop after this long")


def _add_sound(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sound", action=argparse.BooleanOptionalAction, help="play the voice and effects")


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (seconds := float(text.replace(",", "."))) < 1e7:
            return seconds
    raise argparse.ArgumentTypeError(f"{quoted(text)} should be a number from 0 to 10,000,000")


def run_wiring(arguments: argparse.Namespace) -> None:
    from companion.appliance.workshop import diagram, wiring

    rig, _ = choose_rig(arguments.rig, load_settings(), is_simulated=True)
    print(diagram.diagram(rig) if arguments.svg else wiring.table(rig), end="")


def run_test(arguments: argparse.Namespace) -> int:
    from companion.cli import workshop

    return workshop.run_test(arguments)


def run_calibrate(arguments: argparse.Namespace) -> None:
    from companion.cli import workshop

    workshop.run_calibrate(arguments)


class _EventPrinter:
    def __init__(self, loop: Loop, *, as_json: bool) -> None:
        self._loop = loop
        self._as_json = as_json

    def control(self, event: ControlEvent) -> None:
        if event.event is Did.RELEASE:
            return
        if self._as_json:
            common.print_json({key: value for key, value in event._asdict().items() if value is not None})
        else:
            print(f"{self._loop.now:10.3f}", *(part for part in event if part is not None))

    def health(self, part: str, fault: str | None) -> None:
        common.warn(f"{part}: {fault or 'working again'}")


def run_decode(arguments: argparse.Namespace) -> None:
    rig, _ = choose_rig(arguments.rig, load_settings(), is_simulated=True)
    loop = SimulatedLoop()
    with closing(rigging.simulated_backend(loop, rig)) as backend:
        backend.watch(rig, Panel(rig, loop, _EventPrinter(loop, as_json=arguments.json)))
        play_trace(read_trace(Path(arguments.trace)), loop, backend)


def run_record(arguments: argparse.Namespace) -> None:
    rig, is_simulated = choose_rig(arguments.rig, load_settings(), is_simulated=arguments.simulated)
    loop = Loop()
    writer = TraceWriter(loop, lambda part, fault: common.warn(f"{part}: {fault}"), rig.active_high)
    with ExitStack() as opened:
        for backend in [rigging.simulated_backend(loop, rig)] if is_simulated else rigging.real_backends(loop, rig):
            rigging.watch(opened.enter_context(closing(backend)), rig, writer)
        if arguments.seconds is not None:
            loop.later(arguments.seconds, loop.stop)
        try:
            writer.begin(_create(arguments.trace, opened))
            common.warn(f"recording the {'simulated ' if is_simulated else ''}{rig.name} rig. Ctrl-C stops.")
            with common.stopping_on_signals(loop):
                loop.run()
            opened.close()
        except FileExistsError as error:
            raise BadInput(f"{arguments.trace}: it exists already. Give a new name") from error
        except OSError as error:
            raise BadInput(f"{arguments.trace or 'the trace'}: cannot be written: {error.strerror}") from error


def _create(name: str | None, opened: ExitStack) -> TextIO:
    return opened.enter_context(Path(name).open("x", encoding="utf-8")) if name else sys.stdout
