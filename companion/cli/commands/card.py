"""Turn a freshly imaged Raspberry Pi OS card into a box that installs itself.

It writes only to the boot partition: this program, your names, boards, settings and games, the natural voice and its
lines. All that the Imager set is kept. The Pi needs the internet once.
"""

import argparse
import json
from contextlib import ExitStack
from pathlib import Path

from companion.base.errors import printable
from companion.cli import common, stopping


def configure(parser: argparse.ArgumentParser) -> None:
    either = argparse.BooleanOptionalAction
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="the card's boot partition, called bootfs")
    parser.add_argument("--rig", metavar="NAME", help="the box's rig, by name or file (default: as it is; usb)")
    parser.add_argument("--piper", action=either, default=True, help="carry the natural voice, and make its lines")
    parser.add_argument("--lan", action=either, help="have the box serve the page to tablets at home")
    parser.add_argument("--json", action="store_true", help="print each step and warning as a line of JSON")
    parser.set_defaults(run=run)


class _Json:
    def step(self, name: str, done: int = 0, total: int = 0) -> None:
        print(json.dumps({"step": name, "done": done, "total": total}), flush=True)

    def warn(self, message: str) -> None:
        print(json.dumps({"warning": message}), flush=True)


class _Bar:
    def __init__(self, opened: ExitStack) -> None:
        from rich.console import Console
        from rich.progress import Progress

        from companion.base.phrasebook import open_phrasebook

        self._words = open_phrasebook(None).wordings
        self._bar = opened.enter_context(Progress(console=Console(stderr=True), transient=True))
        self._task, self._step = self._bar.add_task(""), ""

    def step(self, name: str, done: int = 0, total: int = 0) -> None:
        if name != self._step:
            self._bar.remove_task(self._task)
            self._task, self._step = self._bar.add_task("", total=total or None), name
            print(self._words[f"web.card.step.{name}"][0], flush=True)
        self._bar.update(self._task, completed=done)

    def warn(self, message: str) -> None:
        common.warn(message)


def run(arguments: argparse.Namespace) -> None:
    from companion.appliance.card.layout import LOG
    from companion.appliance.card.writing import prepare
    from companion.appliance.installer.steps import Wishes

    with stopping.on_signals(), ExitStack() as opened:
        wishes = Wishes(arguments.rig, arguments.piper, arguments.lan)
        prepare(arguments.folder, wishes, _Json() if arguments.json else _Bar(opened))
    if not arguments.json:
        print(printable(f"{arguments.folder} is ready. Eject it, and put it in the Pi, with a speaker and buttons."))
        print(f"The Pi says what it is doing, and writes it in {LOG} on the card.")
