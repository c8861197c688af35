"""The table in a terminal, drawn by Rich on a thread of its own."""

import threading
from collections import deque
from typing import NamedTuple

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.table import Table as Grid
from rich.text import Text

from companion.base.errors import printable
from companion.base.phrase import phrase
from companion.outputs.events import Aside, Cue, Event, Frame, Output, Trouble
from companion.outputs.shows import SEAT_COLOURS
from hw.devices import Colour
from hw.events import OK, PICTURE_BUTTONS, SEAT_BUTTONS, UNDO

_WIDTH = 96
_SAID_LINES = 4
_REDRAW_SECONDS = 1.0
"""So that a resized window mends itself."""


class Seat(NamedTuple):
    name: str
    notes: str
    is_lit: bool
    button: str


class Picture(NamedTuple):
    """All that is on the screen. It is replaced whole, so the drawing thread needs no lock."""

    title: str = ""
    standing: str = ""
    seats: tuple[Seat, ...] = ()
    ask: str = ""
    is_question: bool = False
    buttons: tuple[tuple[str, str, bool], ...] = ()
    """Each key, its label, and whether it means something now."""
    said: tuple[str, ...] = ()
    pixels: tuple[Colour, ...] = ()
    aside: str = ""
    warnings: tuple[str, ...] = ()
    typing: str | None = None


def _plain(words: str, style: str = "") -> Text:
    return Text(printable(words), style=style)


def _rgb(colour: Colour) -> str:
    # An LED at a tenth of its power still looks lit, and a screen's pixel does not.
    return "#{:02x}{:02x}{:02x}".format(*(round(255 * (part / 255) ** 0.55) for part in colour))


def draw(picture: Picture, lit_buttons: int, keys: str) -> RenderableType:
    seats = Grid.grid(padding=(0, 2))
    for seat in picture.seats:
        number, colour = SEAT_BUTTONS.index(seat.button) + 1, SEAT_COLOURS[seat.button]
        name = _plain(f" {number}  {seat.name} ", f"bold {_rgb(colour)}{' reverse' if seat.is_lit else ''}")
        seats.add_row("▶" if seat.is_lit else " ", name, _plain(seat.notes))
    pixels = Text()
    for place, colour in enumerate(picture.pixels):
        gap = "  " if place == lit_buttons else ""
        pixels.append(f"{gap}● " if any(colour) else f"{gap}· ", _rgb(colour) if any(colour) else "dim")
    buttons = Text("   ").join(
        _plain(f"[{key}] {label}", "bold" if is_live else "dim") for key, label, is_live in picture.buttons
    )
    said = [_plain(line, "" if line is picture.said[-1] else "dim") for line in picture.said]
    ask = Panel(_plain(picture.ask, "bold"), border_style="yellow" if picture.is_question else "cyan")
    footer = _plain(keys, "dim") if picture.typing is None else _plain(f"move: {picture.typing}▏", "bold")
    notes = [
        _plain(picture.aside, "italic"),
        *(_plain(f"! {warning}", "yellow") for warning in picture.warnings),
    ]
    parts: list[RenderableType] = [
        _plain(picture.standing),
        "",
        seats,
        "",
        pixels,
        ask,
        buttons,
        footer,
        *notes,
        *reversed(said),
    ]
    return Panel(Group(*parts), title=_plain(picture.title, "bold"), width=_WIDTH)


class Terminal(Output):
    def __init__(self, rig_label: str, lit_buttons: int, keys: str) -> None:
        self.picture = Picture()
        self._rig_label = rig_label
        self._lit_buttons = lit_buttons
        self._keys = keys
        self._said: deque[str] = deque(maxlen=_SAID_LINES)
        self._is_stale = threading.Event()
        self._is_closing = False
        self._thread = threading.Thread(target=self._run, name="terminal", daemon=True)
        self._thread.start()

    def follow(self, event: Event) -> None:
        match event:
            case Cue():
                self._tell(event)
            case Aside(words):
                self._set(self.picture._replace(aside=words))
            case Trouble(message):
                self._set(self.picture._replace(warnings=(*self.picture.warnings, message)[-3:]))
            case Frame(pixels):
                self._set(self.picture._replace(pixels=pixels))

    def _tell(self, cue: Cue) -> None:
        display, details = cue.display, cue.display.details()
        if cue.say:
            self._said.append(cue.caption(*cue.say))
        notes = [" · ".join(cue.words(note) for note in seat) for seat in details.seat_notes]
        pictures = [
            (
                b,
                cue.words(details.pictures[b]) if b in details.pictures and not display.is_question else "",
                b in display.live,
            )
            for b in PICTURE_BUTTONS
        ]
        title = [cue.words(phrase("title"))] if "title" in cue.book.wordings else []
        self._set(
            self.picture._replace(
                title=" · ".join([*title, self._rig_label, *(["made-up sample board"] if details.is_sample else [])]),
                standing=cue.words(*details.standing),
                seats=tuple(
                    Seat(name, notes[seat] if notes else "", seat in display.lit, button)
                    for seat, (name, button) in enumerate(zip(display.players, display.buttons, strict=False))
                ),
                ask=cue.words(*display.ask),
                is_question=display.is_question,
                buttons=(*pictures, ("Enter", "tick", OK in display.live), ("u", "undo", UNDO in display.live)),
                said=tuple(self._said),
                aside="",
            )
        )

    def show_typing(self, line: str | None) -> None:
        self._set(self.picture._replace(typing=line))

    def close(self) -> None:
        self._is_closing = True
        self._is_stale.set()
        self._thread.join(timeout=2)

    def _set(self, picture: Picture) -> None:
        self.picture = picture
        self._is_stale.set()

    def _run(self) -> None:
        console = Console()
        with Live(console=console, screen=True, auto_refresh=False) as live:
            while not self._is_closing:
                self._is_stale.clear()
                live.update(draw(self.picture, self._lit_buttons, self._keys), refresh=True)
                self._is_stale.wait(_REDRAW_SECONDS)
        for line in (*self.picture.warnings, *self.picture.said[-1:]):
            console.print(_plain(line))
