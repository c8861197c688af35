"""Set up Raspberry Pi OS Bookworm or Trixie, so that the companion starts whenever the Pi does.

It is safe to run again, and that is how to upgrade or to change the rig.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from companion.appliance.installer import steps
from companion.appliance.installer.programs import STATE
from companion.appliance.installer.target import StepFailed, Target
from companion.base.errors import BadInput, printable
from companion.base.lock import UNSAVED, holds_unsaved_moves


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="install.py", description=__doc__)
    either = argparse.BooleanOptionalAction
    parser.add_argument("--rig", metavar="NAME", help="a rig's name or file (default: the saved rig, or starter)")
    parser.add_argument("--lan", action=either, help="serve the page to tablets at home (default: as it is; off)")
    parser.add_argument("--piper", action=either, default=True, help="fetch the natural voice, where it can run")
    parser.add_argument("--dry-run", action="store_true", help="print each change, and make none")
    parser.add_argument("--remove", action="store_true", help="take it all off again, but keep games and settings")
    parser.add_argument("--root", type=Path, default=Path("/"), metavar="FOLDER", help="set up a mounted image instead")
    return parser


def main(checkout: Path, argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    root = arguments.root.resolve()
    target = Target(root, is_live=root == Path("/"), is_dry=arguments.dry_run)
    # The service's user must be able to read what is installed, whatever the owner's own mask is.
    os.umask(0o022)
    try:
        if not root.is_dir():
            raise BadInput(f"--root {root}: there is no such folder")
        if target.can_run and not target.is_dry and os.geteuid() != 0:
            raise BadInput("this needs root. Put `sudo` before it, or add --dry-run to see what it would do")
        if not target.is_dry and holds_unsaved_moves(root / STATE / "data"):
            raise BadInput(UNSAVED)
        print(_carry_out(target, checkout, arguments))
    except BadInput as error:
        print(f"install.py: {printable(str(error))}", file=sys.stderr)
        return 2
    except (StepFailed, OSError) as error:
        print(f"install.py: {printable(str(error))}. Mend that, and run this again", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _carry_out(target: Target, checkout: Path, arguments: argparse.Namespace) -> str:
    if arguments.remove:
        steps.remove(target)
        ending = f"The companion is removed. Its games and settings are kept in {target.root / STATE}."
    elif steps.install(target, checkout, steps.Wishes(arguments.rig, arguments.piper, arguments.lan)):
        ending = "Done. Restart with `sudo reboot`, and the companion says hello. If not, run `companion doctor`."
    else:
        ending = "Done. If the companion does not say hello, run `companion doctor`."
    if not target.changes:
        return "Nothing needs to change."
    return "That was a dry run: nothing has changed." if target.is_dry else ending
