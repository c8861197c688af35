"""Kingdomania's players, who still have a grown-up."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from companion.base.phrase import Phrase
from companion.engine.meanings import Confirm, Query
from companion.engine.moves import Header
from companion.engine.ply import Board
from companion.engine.wheel import LINE, Wheel
from companion.simulation.children import CAREFUL, Care
from companion.station.mashing import BUTTON_REPEAT_SECONDS, SPIN_REPEAT_SECONDS
from companion.station.table.table import Table
from hw.decoders.switches import HOLD_SECONDS
from hw.events import OK, SEAT_BUTTONS, UNDO
from hw.gestures import Gesture, Hands

_MAX_FIX_STEPS = 60
_LINE_CHANCE = 0.06


class Stall(Exception):
    """The buttons could not bring the companion into step with the cardboard."""


class Family(ABC):
    """`cardboard` is the real board, whatever the companion has been told of it."""

    def __init__(
        self,
        table: Table,
        hands: Hands,
        cardboard: Board[Any, Any],
        chance: random.Random,
        care: Care = CAREFUL,
    ) -> None:
        self.table = table
        self.hands = hands
        self.cardboard = cardboard
        self.chance = chance
        self.care = care
        self.rig = table.station.rig
        self.players = table.match.head.players
        self.fixes = 0
        """How many times the grown-up stepped in."""
        self.presses = 0
        self.slips: set[str] = set()
        """Keys of the state that were found wrong along the way, for those that the ending would hide."""
        self.is_voice_busy: Callable[[], bool] = lambda: False
        """Players wait for the voice to finish."""

    @classmethod
    def set_up(cls, header: Header, told: Board[Any, Any], chance: random.Random) -> tuple[type["Family"], Header]:
        """Who plays, and the header with any set-up lines. `told` is what the companion knows of the board."""
        return cls, header

    @abstractmethod
    def play(self) -> Gesture:
        """Play the whole game. Raises `Stall`."""

    @abstractmethod
    def truth(self) -> dict[str, object]:
        """The keys of the JSON state that the cardboard settles, with their true values."""

    def next_fix(self) -> Gesture | None:
        """What the grown-up would press next, or None if the voice and the lights agree with the cardboard."""
        return None

    @property
    def is_asked(self) -> bool:
        """Whether the voice has put a question or a list, and not the game's prompt."""
        return self.table.station.display.is_question

    @property
    def question(self) -> Query | None:
        ask = self.table.station.dialogue.ask
        return ask.query if ask else None

    def listen(self, seconds: float) -> Gesture:
        yield seconds
        while self.is_voice_busy():
            yield 0.1

    def push(self, button: str) -> Gesture:
        """A press that is never forgotten."""
        yield from self.listen(BUTTON_REPEAT_SECONDS)
        self.presses += 1
        yield from self.hands.press(button, self.chance.uniform(0.03, 0.3))

    def press(self, *buttons: str | int) -> Gesture:
        """A child's presses. A number is a seat."""
        for button in buttons:
            if self.chance.random() >= self.care.forgets:
                yield from self.push(SEAT_BUTTONS[button] if isinstance(button, int) else button)

    def pushes(self, *buttons: str | int) -> Gesture:
        """The grown-up's presses."""
        for button in buttons:
            yield from self.push(SEAT_BUTTONS[button] if isinstance(button, int) else button)

    def undo(self) -> Gesture:
        was_asking = self.question is not None
        yield from self.push(UNDO)
        if not was_asking and isinstance(self.question, Confirm):
            yield from self.push(OK)

    def open_menu(self) -> Gesture:
        yield from self.listen(BUTTON_REPEAT_SECONDS)
        self.presses += 1
        yield from self.hands.press(OK, HOLD_SECONDS + 0.1)

    def choose(self, *labels: Phrase) -> Gesture:
        """Step through the open list until the voice says the first label, choose it, and so on. Raises `Stall`."""
        for label in labels:
            heard = []
            while (said := self.table.station.display.ask[-1]) != label:
                if said in heard or not self.is_asked:
                    raise Stall(f"{label} is not offered after:\n{self.table.match.record()}")
                heard.append(said)
                yield from self.push("b")
            yield from self.push(OK)

    def pick_wedge(self, wheel: Wheel) -> tuple[str, float]:
        """Where a flicked arrow stops: plainly on a line, or plainly off one."""
        if self.chance.random() < _LINE_CHANCE:
            return LINE, self.chance.choice(wheel.lines)
        while (face := wheel.face(degrees := self.chance.uniform(0, 360), self.rig.spinner.line_degrees + 2)) == LINE:
            pass
        return face, degrees

    def flick(self, degrees: float) -> Gesture:
        yield from self.listen(SPIN_REPEAT_SECONDS)
        if self.rig.spinner.is_sensed:
            yield from self.hands.flick(degrees)

    def set_reeds(self, role: str, *, closed: bool) -> Gesture:
        for name, its in self.table.senses.roles.items():
            if its == role:
                yield from self.hands.set_reed(name, closed=closed)

    def fidget(self) -> Gesture:
        if self.chance.random() < self.care.strays:
            if self.rig.spinner.is_sensed and self.chance.random() < 0.3:
                yield from self.flick(self.chance.uniform(0, 360))
            else:
                yield from self.push(self.chance.choice(list(self.rig.buttons)))

    def put_right(self) -> Gesture:
        for step in range(_MAX_FIX_STEPS):
            fix = self.next_fix()
            if fix is None:
                self.fixes += step > 0
                return
            yield from fix
        raise Stall(self.table.match.record())
