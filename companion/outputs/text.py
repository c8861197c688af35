"""Plain lines of text, for a pipe or a log."""

import sys
from contextlib import suppress

from companion.base.errors import printable
from companion.outputs.events import Cue, Event, Output, Trouble


class Warnings(Output):
    def follow(self, event: Event) -> None:
        if isinstance(event, Trouble):
            # A log on a full disk must not stop the game.
            with suppress(OSError):
                print(f"companion: {printable(event.message)}", file=sys.stderr, flush=True)


class Transcript(Warnings):
    def follow(self, event: Event) -> None:
        if isinstance(event, Cue) and event.say:
            print(printable(event.caption(*event.say)), flush=True)
        super().follow(event)
