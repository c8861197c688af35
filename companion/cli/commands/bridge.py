"""Look after the Raspberry Pi Pico that a rig's parts are on."""

import argparse

from companion.base.errors import BadInput, printable
from hw.devices import PartError


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    summary = "Install the firmware on a Pico that has MicroPython."
    flash = commands.add_parser("flash", help=summary, description=summary)
    flash.add_argument("--port", metavar="PORT", help="its serial port (default: the one Pico on USB)")
    flash.set_defaults(run=run_flash)


def run_flash(arguments: argparse.Namespace) -> None:
    from firmware_bridge.flash import flash

    try:
        greeting = flash(arguments.port, lambda news: print(printable(news), flush=True))
    except PartError as error:
        raise BadInput(str(error)) from error
    print(printable(f"The Pico on {greeting.port} is ready, and speaks protocol {greeting.version}."))
