"""The one way to ask: every question and spoken list, in any activity, is an `Ask`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import StrEnum
from functools import partial
from types import MappingProxyType
from typing import NamedTuple, Protocol

from companion.base.phrase import Phrase, phrase
from companion.base.phrasebook import Phrasebook
from companion.engine.cues import Show
from companion.engine.meanings import Choice, Choose, Confirm, Count, Query, Reply, Say, Who
from companion.outputs.events import Display, Effect
from companion.station.mashing import GESTURE
from companion.station.pace import WORDS_A_SECOND
from hw.events import OK, SEAT_BUTTONS, UNDO
from hw.loop import Alarm, Loop

STEPS = {"a": -1, "b": 1}
_REACHING_SECONDS = 6.0
"""A question stands at least this long after it has been said."""
PICTURE_STEPS = MappingProxyType({**STEPS, "c": 1})
"""Any picture gives another choice, so that no list has to name a button by its letter."""
GROWN_UP = "grown-up"
"""Among a question's answers, the grown-up's gesture."""
GROWN_UP_SECONDS = 20.0


class Form(StrEnum):
    """How a screen should offer the answers."""

    CONFIRM = "confirm"
    WHO = "who"
    COUNT = "count"
    LIST = "list"
    STEP = "step"
    PAUSE = "pause"
    GROWN_UP = "grown-up"
    BUTTONS = "buttons"


class Ask(NamedTuple):
    words: tuple[Phrase, ...]
    answers: Mapping[str, Reply] = MappingProxyType({})
    """What each button does."""
    form: Form = Form.BUTTONS
    choices: Sequence[Choice] = ()
    """The `steps` go through them, and the tick chooses."""
    current: int = 0
    wraps: bool = True
    lit: tuple[int, ...] | None = None
    """None leaves the seats as the activity has them."""
    quick: Collection[str] = ()
    """The buttons that may be pressed again at once, besides its steps. Any other repeat is mashing."""
    seconds: float | None = None
    """How long it stands unanswered."""
    is_modal: bool = False
    """A press that is no answer does nothing, where otherwise it goes to the activity."""
    query: Query | None = None
    """The game's question that it puts."""
    steps: Mapping[str, int] = MappingProxyType(STEPS)
    is_volume: bool = False
    """Its choices are the volumes from 1, and each is heard at its own."""

    @property
    def repeatable(self) -> tuple[str, ...]:
        return (*self.quick, *(self.steps if self.choices else ()))

    @property
    def said(self) -> tuple[Phrase, ...]:
        return (*self.words, self.choices[self.current].label) if self.choices and self.steps else self.words

    def about(self, buttons: Sequence[str] = SEAT_BUTTONS) -> dict[str, object] | None:
        """A game's question, as `SimulatedTable.question` gives it. `buttons` are the seats' real ones."""
        if self.query is None:
            return None
        fact = self.query.fact
        tick, undo = (button if button in self.answers else None for button in (OK, UNDO))
        about: dict[str, object] = {"fact": fact and fact.name, "of": fact and fact.of}
        if isinstance(self.query, Confirm):
            yes = dict(zip(SEAT_BUTTONS, buttons, strict=True)).get(own, own) if (own := self.query.button) else tick
            return {"form": "yes-no", **about, "values": list(fact.values if fact else ()), "yes": yes, "no": undo}
        if isinstance(self.query, Who):
            return {"form": "who", **about, "nobody": undo}
        return {"form": "count", **about, "tap": buttons[self.query.seat], "done": tick}


def never_mind() -> Say:
    return Say((phrase("undo.never-mind"),))


def list_of(choose: Choose) -> Ask:
    title, choices, first, wraps = choose
    return Ask((title,), {}, Form.LIST, choices, first, wraps, lit=(), is_modal=True, steps=PICTURE_STEPS)


def for_grown_up(words: Sequence[Phrase], agreed: Reply, undone: Reply = never_mind) -> Ask:
    """Whatever lasts is changed only through this. The gesture's buttons stay dark, so as not to beckon."""
    answers: dict[str, Reply] = {GROWN_UP: agreed, UNDO: undone, **dict.fromkeys(GESTURE, lambda: None)}
    return Ask((*words, phrase("grown-up.gesture")), answers, Form.GROWN_UP, lit=(), seconds=GROWN_UP_SECONDS)


def question_of(query: Query, seats: Sequence[int]) -> Ask:
    """`seats` are those that may answer."""
    words: tuple[Phrase, ...] = (query.question,)
    if isinstance(query, Confirm):
        lit = (query.seat,) if query.seat is not None else () if query.fact else None
        replies: dict[str, Reply] = {query.button or OK: query.yes, UNDO: query.no or never_mind}
        words += (query.how,) if query.how else ()
        return Ask(words, replies, Form.CONFIRM, lit=lit, query=query)
    if isinstance(query, Who):
        answers = {SEAT_BUTTONS[seat]: partial(query.chosen, seat) for seat in seats}
        return Ask(words, {**answers, UNDO: query.nobody or never_mind}, Form.WHO, lit=tuple(seats), query=query)
    tap, one_more = SEAT_BUTTONS[query.seat], query._replace(so_far=min(query.so_far + 1, query.most))
    undo: Reply = partial(Count._replace, query, so_far=0) if query.so_far else never_mind
    counting: dict[str, Reply] = {tap: lambda: one_more, OK: partial(query.counted, query.so_far), UNDO: undo}
    return Ask(words, counting, Form.COUNT, lit=(query.seat,), quick=(tap,), query=query)


class Asker(Protocol):
    """The activity whose question it is."""

    def backdrop(self) -> Display: ...

    def answered(self, button: str, reply: Reply) -> None: ...

    def dismissed(self, *, is_expired: bool) -> None: ...


class Floor(Protocol):
    """Where it is put: the station."""

    loop: Loop
    book: Phrasebook

    @property
    def activity(self) -> Asker: ...

    def alarm(self, action: Callable[[], object]) -> Alarm: ...

    def announce(
        self, display: Display, say: Sequence[Phrase], effects: tuple[Effect, ...] = (), *, interrupts: bool = True
    ) -> None: ...


class Dialogue:
    def __init__(self, floor: Floor) -> None:
        self._floor = floor
        self._open: list[Ask] = []
        """A list may lead to further lists, and Undo comes back through them."""
        self._expiry = floor.alarm(partial(self._dismiss, is_expired=True))

    @property
    def ask(self) -> Ask | None:
        """The one that stands."""
        return self._open[-1] if self._open else None

    def put(
        self,
        ask: Ask,
        *lead: Phrase,
        say: Sequence[Phrase] | None = None,
        effects: tuple[Effect, ...] = (Effect(Show.QUESTION),),
        interrupts: bool = True,
    ) -> None:
        """`lead` is said before its words, or `say` instead of them."""
        is_nested = ask.form is Form.LIST and self.ask is not None and self.ask.form is Form.LIST
        self._open = [*self._open, ask] if is_nested else [ask]
        self._show((*lead, *ask.said) if say is None else say, effects, interrupts=interrupts)

    def again(self, *lead: Phrase) -> None:
        if self.ask:
            self._show((*lead, *self.ask.said))

    def close(self) -> None:
        self._open = []
        self._expiry.clear()

    def press(self, button: str) -> bool:
        """Whether the question took it."""
        if (ask := self.ask) is None:
            return False
        if button == UNDO and len(self._open) > 1:
            self._open.pop()
            self.again()
        elif button in ask.answers:
            self._floor.activity.answered(button, ask.answers[button])
        elif ask.choices and button in ask.steps:
            place, last = ask.current + ask.steps[button], len(ask.choices) - 1
            self._open[-1] = ask = ask._replace(current=place % (last + 1) if ask.wraps else max(0, min(place, last)))
            self._show(ask.said[-1:])
        elif ask.choices and button == OK:
            self.choose(ask.current)
        elif ask.form is Form.LIST and button == UNDO:
            self._dismiss(is_expired=False)
        else:
            return ask.is_modal
        return True

    def choose(self, place: int) -> None:
        """Take one of the choices without stepping to it, as a screen can."""
        assert self.ask is not None
        self._floor.activity.answered(OK, self.ask.choices[place].chosen)

    def _show(self, say: Sequence[Phrase], effects: tuple[Effect, ...] = (), *, interrupts: bool = True) -> None:
        ask, backdrop = self._open[-1], self._floor.activity.backdrop()
        stepping = (*ask.steps, OK) if ask.choices else ()
        leaving = (UNDO,) if len(self._open) > 1 or (ask.form is Form.LIST and ask.seconds) else ()
        dark = (*SEAT_BUTTONS, *((GROWN_UP, *GESTURE) if GROWN_UP in ask.answers else ()))
        live = tuple(each for each in dict.fromkeys((*stepping, *ask.answers, *leaving)) if each not in dark)
        display = backdrop._replace(ask=ask.said, lit=backdrop.lit if ask.lit is None else ask.lit, live=live)
        if ask.form is Form.PAUSE:
            display = display._replace(place=None)
        self._floor.announce(display, say, effects, interrupts=interrupts)
        if ask.seconds is None:
            self._expiry.clear()
        else:
            speaking = len(self._floor.book.say_all(say).split()) / WORDS_A_SECOND
            self._expiry.set(self._floor.loop.now + max(ask.seconds, speaking + _REACHING_SECONDS))

    def _dismiss(self, *, is_expired: bool) -> None:
        self._floor.activity.dismissed(is_expired=is_expired)
