"""A key for each button. On a simulated rig the keys work the mock pins, so they go through the real decoders."""

import codecs
import os
import random
import re
import sys
import termios
import threading
import tty
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from companion.engine.moves import Refusal
from companion.engine.setting import Way
from companion.outputs.events import Aside
from companion.outputs.terminal import Terminal
from companion.station.station import Station
from companion.station.table.table import at_table
from companion.store.record import accepted
from hw.decoders.switches import HOLD_SECONDS
from hw.events import OK, PICTURE_BUTTONS, SEAT_BUTTONS, UNDO, ControlEvent, Did
from hw.gestures import Gesture, Hands, begin

if TYPE_CHECKING:
    from companion.station.session import Session

_ENTER = ("\n", "\r")
_BACKSPACE = ("\x7f", "\b")
_ESCAPE = "\x1b"
_BUTTON_KEYS = {
    **dict(zip("1234", SEAT_BUTTONS, strict=True)),
    **{button: button for button in PICTURE_BUTTONS},
    **dict.fromkeys(_ENTER, OK),
    "u": UNDO,
}
_REED_KEYS = "567890"
_MAX_WAITING = 8
_MAX_TYPED = 200
# Arrow keys and their like arrive as several characters, and mean nothing here.
_KEY = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)|.", re.DOTALL)


def key_help(station: Station, *, is_simulated: bool) -> str:
    keys = ["1-4 seats", "Space spin"]
    if is_simulated and station.rig.dial:
        keys.append("[ ] dial")
    if is_simulated and station.rig.reeds:
        keys.append(f"{' '.join(_REED_KEYS[: len(station.rig.reeds)])} reeds")
    return " · ".join([*keys, "h hint", "m menu", "g grown-up", ": type a move", "q quit"])


class Keyboard:
    def __init__(self, station: Station, hands: Hands | None, show_typing: Callable[[str | None], None]) -> None:
        self._station = station
        self._hands = hands
        self._show_typing = show_typing
        self._typing: str | None = None
        self._gestures: deque[Gesture] = deque()

    def key(self, key: str) -> None:
        station, hands = self._station, self._hands
        if self._typing is not None:
            self._type(key)
        elif (key := key.lower()) in _BUTTON_KEYS:
            self._press(_BUTTON_KEYS[key])
        elif key == "m":
            self._press(OK, is_held=True)
        elif key == "g":
            station.guarded(station.grown_up_agrees)
        elif key == " ":
            self._spin()
        elif key == ":" and station.activity.match:
            self._set_typing("")
        elif key == "h" and station.activity.match:
            at_table(station).hint()
        elif key == "q":
            station.loop.stop()
        elif hands and key in ("[", "]"):
            self._do(_without_rest(hands.turn_dial(1 if key == "]" else -1)))
        elif hands and (reed := dict(zip(_REED_KEYS, station.rig.reeds, strict=False)).get(key)):
            self._do(hands.set_reed(reed, closed=not station.panel.is_closed(reed)))

    def _press(self, button: str, *, is_held: bool = False) -> None:
        if self._hands and button in self._station.rig.buttons:
            self._do(self._hands.press(button, HOLD_SECONDS + 0.05 if is_held else 0.03))
            return
        for did in (Did.PRESS, *([Did.HOLD] if is_held else []), Did.RELEASE):
            self._station.control(ControlEvent(button, did))

    def _spin(self) -> None:
        """Press for whoever a stand-in is waiting for, or else flick the simulated arrow."""
        if self._station.activity.match and (seat := at_table(self._station).waited_for()) is not None:
            self._press(self._station.display.buttons[seat])
        elif self._hands and self._station.rig.spinner.is_sensed:
            self._do(self._hands.flick(random.uniform(0, 360)))

    def _do(self, gesture: Gesture) -> None:
        """One pair of hands does one thing at a time."""
        if self._station.activity.match:
            at_table(self._station).turn_to(Way.RIG)
        if len(self._gestures) < _MAX_WAITING:
            self._gestures.append(gesture)
            if len(self._gestures) == 1:
                begin(self._station.loop, gesture, self._next)

    def _next(self) -> None:
        self._gestures.popleft()
        if self._gestures:
            begin(self._station.loop, self._gestures[0], self._next)

    def _type(self, key: str) -> None:
        line, match = self._typing or "", self._station.activity.match
        if key in _ENTER or key == _ESCAPE:
            self._set_typing(None)
            if key != _ESCAPE and line.strip() and match:
                try:
                    at_table(self._station).type(line)
                except Refusal as refusal:
                    self._station.publish(Aside(f"{self._station.book.say(refusal.phrase)} {accepted(match.head)}"))
        elif key in _BACKSPACE:
            self._set_typing(line[:-1])
        elif key.isprintable():
            self._set_typing((line + key)[:_MAX_TYPED])

    def _set_typing(self, line: str | None) -> None:
        self._typing = line
        self._show_typing(line)


def _without_rest(gesture: Gesture) -> Gesture:
    """So that several taps of a key are one turn of the dial."""
    for seconds in gesture:
        yield min(seconds, 0.02)


def add_terminal(session: "Session", *, is_watching: bool) -> None:
    station, descriptor = session.station, sys.stdin.fileno()
    rig, is_simulated = station.rig, session.simulated is not None
    before = termios.tcgetattr(descriptor)
    tty.setcbreak(descriptor, termios.TCSANOW)

    def restore() -> None:
        with suppress(termios.error):
            termios.tcsetattr(descriptor, termios.TCSANOW, before)

    station.opened.callback(restore)
    terminal = Terminal(
        f"{'simulated ' if is_simulated else ''}{rig.name} rig",
        len(rig.lights.buttons) if rig.lights else 0,
        "Simulated players are at the table · q quit" if is_watching else key_help(station, is_simulated=is_simulated),
    )
    station.add_output(terminal)
    keyboard = Keyboard(station, Hands(rig, session.simulated) if session.simulated else None, terminal.show_typing)

    def read_keys() -> None:
        decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        with suppress(OSError):
            while data := os.read(descriptor, 1024):
                for key in _KEY.findall(decoder.decode(data)):
                    if key == "q" or not is_watching:
                        station.loop.post(partial(keyboard.key, key))
        station.loop.stop()

    threading.Thread(target=read_keys, name="keyboard", daemon=True).start()
