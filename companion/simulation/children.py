"""Children with no grown-up. They have their own cardboard, their ears, the lights and the pins, and nothing else.

Every rate here is an assumption: no child has been measured.
"""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from typing import Any, ClassVar, NamedTuple, TypeAlias

from companion.engine.game import Game
from companion.engine.moves import Header
from companion.engine.ply import Ply
from companion.simulation.hearing import Ears, Line
from companion.simulation.page import Page
from hw.events import OK, SEAT_BUTTONS, UNDO
from hw.gestures import Gesture, Hands
from hw.rig import Rig

_MAX_TURNS = 2000
_BREAK_SECONDS = (60, 180)
_TRIES = 4
_BEGS = 10


class Care(NamedTuple):
    forgets: float = 0.0
    """The chance that a press which nobody has just asked for is not made."""
    ignores: float = 0.0
    """That a question goes unanswered, each time that it is put. Half as often, it is answered late."""
    errs: float = 0.0
    """That an answer is wrong. It stays wrong if the question is put again in that turn."""
    strays: float = 0.0
    """Each turn, of any button, perhaps several times, or a flick of the arrow."""
    eager: float = 0.0
    """Of pressing because my button is lit, or a picture that the voice has already announced."""
    wanders: float = 0.01
    """Each turn, that everybody leaves the table for a minute or three."""
    pace: tuple[float, float] = (3, 10)
    """Seconds between turns, once the voice has finished."""
    claims: float = 0.0
    """Of pressing for my go, once the voice has taught that."""
    slips: float = 0.0
    """Of miscounting a move. Half as often, somebody goes out of turn."""


CAREFUL = Care()
SLOPPY = Care(forgets=0.13, ignores=0.07, errs=0.015, strays=0.07, eager=0.06, slips=0.008)
"""None of these is the rate that the follower assumes."""
KEEN = SLOPPY._replace(claims=0.9)
WATCHED = Care(wanders=0, pace=(0.5, 2))


class Taps(NamedTuple):
    """One press of this player's button for each, and then the tick."""

    player: str
    times: int


Answer: TypeAlias = bool | str | Taps | list[str] | None
"""Yes or no; who, or "" for nobody; how many; or just these presses. None: they cannot tell."""


class Room(NamedTuple):
    """All that children are given."""

    game: Game
    header: Header
    """Who plays, and what they have built."""
    cardboard: Any
    """The real board, whatever the companion has been told of it."""
    lost: frozenset[str]
    rig: Rig
    """Only for what the cardboard does to the sensors, and which buttons there are."""
    hands: Hands
    ears: Ears
    chance: random.Random
    care: Care
    page: Page | None = None
    """If they play by touching it, and not by the buttons."""


class Children(ABC):
    REQUESTS: ClassVar[tuple[str, ...]] = ("ask.", "setup.next")
    """How the keys of the game's own prompts begin. Each prompt or question replaces the one before."""
    QUESTIONS: ClassVar[tuple[str, ...]] = ("look.", "question.", "undo.again", "away.question")
    BEGINS: ClassVar[tuple[str, ...]]
    """They wait to hear this before they play, though not for ever."""
    ENDING = "winner"
    IN_STEP: tuple[str, ...] = ()
    COUNTS: tuple[str, ...] = ()
    """These three are the keys of `truth` that each figure goes by."""

    def __init__(self, room: Room) -> None:
        self.room, self.players, self.chance, self.care = room, room.header.players, room.chance, room.care
        self.actor = self.players[0]
        """Who goes next."""
        self.winner: str | None = None
        self.cheered: str | None = None
        self.heard: list[Line] = []
        """In this turn."""
        self.request: Line | None = None
        self.is_answered = True
        self.learnt: set[str] = set()
        self.keys_heard: set[str] = set()
        self.tally: Counter[str] = Counter()
        self.spins_for_us = self.has_keys = False
        self._errs: dict[str, bool] = {}

    @classmethod
    def set_up(cls, header: Header, told: Any, chance: random.Random) -> tuple[type["Children"], Header]:
        """Who plays, and the header with any set-up lines. `told` is what the companion knows of the board."""
        return cls, header

    @abstractmethod
    def truth(self) -> dict[str, object]:
        """The keys of the JSON state that the cardboard settles, with their true values."""

    def seen_in(self, head: Ply[Any, Any]) -> dict[str, object]:
        """The same, as the companion has them."""
        return head.facts()

    @abstractmethod
    def take_turn(self) -> Gesture: ...

    @abstractmethod
    def answer(self, line: Line) -> Answer:
        """What the cardboard says to a question or a prompt."""

    def notice(self, line: Line) -> None:
        """Every line is heard here, once."""
        self.heard.append(line)
        self.keys_heard.add(line.key)
        if line.key.startswith(self.QUESTIONS):
            self.tally["questions"] += self.request is None or self.is_answered or self.request.text != line.text
        elif "press" in line.gist or "lesson" in line.key:
            self.learnt.add(line.gist)
        if line.key.startswith((*self.QUESTIONS, *self.REQUESTS)):
            self.request, self.is_answered = line, False

    # A whole game.

    def play(self, when_turn_begins: Callable[[], object]) -> Gesture:
        yield from self.lay_out()
        for _ in range(60):
            if not self.has_heard(*self.BEGINS):
                yield from self.pause(2)
        while self.truth()[self.ENDING] is None and self.tally["turns"] < _MAX_TURNS:
            yield from self._between_turns()
            if self.truth()[self.ENDING] is not None:
                break
            when_turn_begins()
            self.tally["turns"] += 1
            self.heard.clear()
            yield from self.take_turn()
        yield from self.wait_for_the_cheer()

    def lay_out(self) -> Gesture:
        """What setting up the cardboard does to the sensors."""
        yield from ()

    def wait_for_the_cheer(self) -> Gesture:
        """A winner does not forget, and does not give up at once."""
        for _ in range(_BEGS):
            self._errs.clear()
            yield from self.pause(4)
            if self.winner is None or self.cheered == self.winner:
                return
            self.tally["begs"] += 1
            yield from self.push(self.winner)

    def _between_turns(self) -> Gesture:
        self._errs.clear()
        yield from self.attend()
        if self.maybe(self.care.wanders):
            yield self.chance.uniform(*_BREAK_SECONDS)
            missed = () if self.room.page else self.room.ears.take()
            self.tally["questions"] += sum(line.key.startswith(self.QUESTIONS) for line in missed)
        seconds = self.chance.uniform(*self.care.pace)
        if self.maybe(self.care.strays):
            yield from self.pause(before := self.chance.uniform(0, seconds))
            yield from self._fidget()
            seconds -= before
        yield from self.pause(seconds)

    def _fidget(self) -> Gesture:
        if self.room.rig.spinner.is_sensed and not self.room.page and self.maybe(0.3):
            yield from self.room.hands.flick(self.chance.uniform(0, 360))
            return
        button = self.chance.choice(list(self.room.rig.pressables if self.has_keys else self.room.rig.buttons))
        for again in range(self.chance.choice((1, 1, 1, 2, 4))):
            yield self.chance.uniform(0, 5) if again else 0.0
            yield from self.tap(button)

    # What they know.

    def maybe(self, chance: float) -> bool:
        return self.chance.random() < chance

    def left_of(self, player: str) -> str:
        return self.players[(self.players.index(player) + 1) % len(self.players)]

    def has_heard(self, *keys: str) -> bool:
        return any(line.key.startswith(keys) for line in self.heard)

    def were_taught(self, *words: str) -> bool:
        """Whether one lesson or instruction that they have heard had all these words, in English."""
        return any(all(word in gist for word in words) for gist in self.learnt)

    def were_told(self, *keys: str) -> bool:
        """Whether they have ever heard a line whose key begins so."""
        return any(key.removeprefix("unnamed.").startswith(keys) for key in self.keys_heard)

    # Listening and answering.

    def listen(self) -> Gesture:
        while seconds := self.room.ears.seconds_to_quiet():
            yield seconds
        for line in self.room.ears.take():
            self.notice(line)

    def pause(self, seconds: float) -> Gesture:
        """They still answer meanwhile."""
        while seconds > 0:
            yield min(2, seconds)
            seconds -= 2
            yield from self.attend()

    def attend(self) -> Gesture:
        """Hear the voice out, and answer what it asks."""
        for _ in range(12):
            yield from self.listen()
            is_on_show = self.room.page is not None and self.room.page.is_asking
            if (self.is_answered and not is_on_show) or (line := self.request) is None:
                return
            self.is_answered, buttons = True, self._buttons(line)
            if not buttons or self.maybe(self.care.ignores):
                return
            if self.maybe(self.care.ignores / 2) and not self.room.page:
                yield self.chance.uniform(3, 10)
            else:
                yield from self._react()
            if self.is_answered:
                for button in buttons:
                    yield from self.tap(button)
                    yield self.chance.uniform(0.2, 0.5)

    def heed(self) -> Gesture:
        """In the middle of a turn they answer a question, but the game's prompt must wait."""
        yield from self.listen()
        if self.request and self.request.key.startswith(self.QUESTIONS):
            yield from self.attend()

    def _buttons(self, line: Line) -> Sequence[str]:
        if line.key == "setup.next":
            return [OK]
        is_playing = self.truth()[self.ENDING] is None
        common = {
            "undo.again": False,
            "look.playing": is_playing,
            "question.turn": is_playing and self.actor == line.player,
        }
        answer = common[line.key] if line.key in common else self.answer(line)
        if answer is None:
            self.tally["unanswerable"] += line.key.startswith(self.QUESTIONS)
            return []
        self.tally["prompts"] += bool(answer) and not line.key.startswith(self.QUESTIONS)
        if isinstance(answer, list):
            return answer
        errs = self._errs.setdefault(line.text, self.maybe(self.care.errs))
        if isinstance(answer, Taps):
            return [answer.player] * (answer.times + errs * self.chance.choice((-1, 1))) + [OK]
        if errs:
            answer = self.chance.choice(self.players) if isinstance(answer, str) else not answer
        if answer:
            return [OK if answer is True else answer]
        return [UNDO] if UNDO in self.room.ears.lit else []

    def _react(self) -> Gesture:
        yield self.chance.uniform(0.4, 1.5)
        yield from self.listen()

    # Hands.

    def tap(self, button: str) -> Gesture:
        """At once. A player's name is their button."""
        self.tally["presses"] += 1
        button = SEAT_BUTTONS[self.players.index(button)] if button in self.players else button
        if self.room.page:
            self.room.page.press(button)
        else:
            yield from self.room.hands.press(button, self.chance.uniform(0.04, 0.3))

    def push(self, button: str) -> Gesture:
        """Once the voice has finished. They hear what comes of it, but do not yet answer."""
        yield from self.listen()
        yield from self._react()
        if self.room.page and self.room.page.is_asking:
            yield from self.attend()
        self.is_answered = True
        yield from self.tap(button)
        yield from self.listen()

    def report(self, button: str, *taught: str, is_news: bool = True) -> Gesture:
        """Press unasked, if they were taught to in such words, and remember to."""
        yield from self.heed()
        if not self.were_taught(*taught):
            self.tally["untold"] += is_news
        elif (is_news or self.maybe(self.care.eager)) and not self.maybe(self.care.forgets):
            yield from self.push(button)
            yield from self.attend()

    def stand_in(self, read: Callable[[Line], str | None]) -> Generator[float, None, str | None]:
        """Press until the voice says what came of it. If it will not, they must manage without."""
        for _ in range(_TRIES):
            before = len(self.heard)
            yield from self.push(self.actor)
            if not any(map(read, self.heard[before:])):
                yield from self.attend()
            if results := [result for line in self.heard[before:] if (result := read(line))]:
                return results[0]
        self.tally["unspun"] += 1
        return None
