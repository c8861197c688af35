"""One question between games."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.base.phrase import Phrase, phrase
from companion.engine.meanings import Choice, Choose, Reply, Say
from companion.outputs.events import Effect
from companion.station.dialogue import PICTURE_STEPS, Ask, list_of
from companion.station.station import Activity, Station
from hw.events import SEAT_BUTTONS, UNDO, ControlEvent

REMINDER_SECONDS = 15.0
REMINDERS = 2


def one_at_a_time(choices: Sequence[Choice], undone: Reply | None = None) -> Ask:
    """A list for children: each choice is a question, the tick is yes, and any colour is no.

    Undo is no as well, as it is in a game, unless there is somewhere to go back to.
    """
    return list_of(Choose(phrase("lobby.ask"), choices))._replace(
        answers={UNDO: undone} if undone else {},
        steps={**PICTURE_STEPS, **dict.fromkeys((*SEAT_BUTTONS, UNDO), 1)},
        lit=tuple(range(len(SEAT_BUTTONS))),
        is_modal=False,
    )


class Step(Activity):
    """A press that is no answer has it said again, and so does a quiet, twice."""

    def __init__(self, station: Station, game_name: str | None = None) -> None:
        super().__init__(station)
        self.game_name = game_name
        self._first: Callable[[], object] = lambda: None
        self._reminders = 0
        self._quiet = station.quiet_alarm(self._remind)

    @classmethod
    def take(
        cls, station: Station, ask: Ask, *lead: Phrase, game_name: str | None = None, interrupts: bool = True
    ) -> None:
        step = cls(station, game_name)
        step._first = partial(step.put, ask, *lead, *_in_full(ask), interrupts=interrupts)
        station.attend(step)

    def begin(self) -> None:
        self.station.expect_spin(False)
        self._first()

    def end(self) -> None:
        self._quiet.clear()

    def put(self, ask: Ask, *say: Phrase, effects: tuple[Effect, ...] = (), interrupts: bool = True) -> None:
        self.station.dialogue.put(ask, say=say, effects=effects, interrupts=interrupts)
        self._wait()

    def control(self, event: ControlEvent) -> None:
        self._reminders = 0
        self._wait()

    def pressed(self, button: str) -> None:
        if ask := self.station.dialogue.ask:
            self.station.say(*_in_full(ask))

    def answered(self, button: str, reply: Reply) -> None:
        if isinstance(meaning := reply(), Say):
            self.station.home.come_back(*meaning.say)

    def dismissed(self, *, is_expired: bool) -> None:
        self.station.home.come_back()

    def _wait(self) -> None:
        if self._reminders < REMINDERS:
            self._quiet.set(self.station.loop.now + REMINDER_SECONDS)

    def _remind(self) -> None:
        ask = self.station.dialogue.ask
        # One that closes by itself is for a grown-up, who needs no reminding.
        if ask and ask.seconds is None:
            self._reminders += 1
            self.station.say(*_in_full(ask), interrupts=False)
            self._wait()


def _in_full(ask: Ask) -> tuple[Phrase, ...]:
    """A child hears the question first, and then how to answer it."""
    return (ask.said[-1], *ask.words) if ask.choices and ask.seconds is None else ask.said
