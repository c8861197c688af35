"""Being taught the owner's copy of a game: by buttons and voice, by typing, or from a page."""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import Any, NamedTuple

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.engine.controls import Spinning
from companion.engine.cues import Show
from companion.engine.game import Game
from companion.engine.meanings import Choice, Reply
from companion.engine.moves import Refusal
from companion.engine.teaching import Answer, Part, Pupil, Question, Tables, Why
from companion.outputs.events import Details, Display, Effect
from companion.station.corrections import last_games_corrections
from companion.station.dialogue import STEPS, Ask
from companion.station.senses import RigSenses
from companion.station.station import Activity, Station
from companion.store.boards import changed_board, playable_board, save_board
from hw.events import OK, PICTURE_BUTTONS, SEAT_BUTTONS, UNDO

_EVERYTHING = "everything"


class _Given(NamedTuple):
    part: str | None
    question: Question
    answer: Answer


def _can_step(question: Question) -> bool:
    return bool(question.choices) and not STEPS.keys() & question.buttons.keys()


def teachable_parts(game: Game, *, can_type: bool = True) -> tuple[Part, ...]:
    return tuple(part for part in game.teacher or () if can_type or not part.needs_typing)


class Lesson(Activity):
    """Nothing is saved until the last answer. `when_done` is given the closing words, once.

    With several `parts` (all of the game's, unless they are given) it first asks which. Making one raises `BadInput`
    if the saved board is faulty. Every change is announced through the station. `reads_arrow` is false where a sensed
    spinner is only simulated, so that nobody can point it.
    """

    def __init__(
        self,
        station: Station,
        game: Game,
        when_done: Callable[[Phrase], object],
        *,
        parts: Sequence[Part] | None = None,
        reads_arrow: bool = True,
    ) -> None:
        self.game_name = game.name
        self.question: Question | None = None
        """None before it begins and once it has ended."""
        self.step = 0
        """It rises with each new question, so that a page can tell a stale answer."""
        self.is_saved = False
        super().__init__(station)
        self._game = game
        self._when_done = when_done
        self._saved = playable_board(game, None)
        self._senses = RigSenses(station, game, self._saved.read(game))
        self._is_sensed = reads_arrow and self._senses.spinning is Spinning.SENSED
        self._parts = teachable_parts(game) if parts is None else parts
        self._corrections = last_games_corrections(game, station.journal) if len(self._parts) > 1 else None
        self._given: list[_Given] = []
        self._part: str | None = None
        self._course = self._teach()

    def begin(self) -> None:
        self.station.expect_spin(True)
        self._start_again()

    def answer(self, text: str) -> None:
        """Take a choice, by its value or its label, or else a typed answer. Raises `Refusal`."""
        question = self._asked()
        folded, say = " ".join(text.split()).casefold(), self.station.book.say
        spellings = {say(label).casefold(): value for value, label in question.options.items()}
        spellings |= {value.casefold(): value for value in question.options}
        if folded in spellings:
            self._take(Answer(spellings[folded]))
        elif question.typed:
            self._take(Answer(question.typed.read(text), is_typed=True))
        else:
            raise Refusal(Why.NOT_A_CHOICE, choices=", ".join(question.options))

    def undo(self) -> None:
        """Take back the last answer. With none to take back, leave."""
        if self.question is not None and self._given:
            self._given.pop()
            self._start_again()
        else:
            self.abandon()

    def abandon(self) -> None:
        if self.question is not None:
            self._finish(phrase("teach.nothing"))

    def asked(self) -> dict[str, Any]:
        """The question that stands, as JSON in the family's language. Raises `Refusal` once the lesson has ended."""
        question, say = self._asked(), self.station.book.say
        buttons = {value: button for button, value in reversed(list(question.buttons.items()))}
        return {
            "game": self._game.name,
            "step": self.step,
            "part": self._part,
            "ask": say(question.ask),
            "options": [
                {**self._shown(question, Answer(value)), "value": value, "button": buttons.get(value)}
                for value in question.options
            ],
            "current": self._current(question),
            "typed": question.typed and ("number" if question.typed.is_number else "text"),
            "so_far": [
                self._shown(asked, answer) for part, asked, answer in self._given if part and part == self._part
            ],
            "can_undo": bool(self._given),
        }

    def view(self, words: Callable[..., str]) -> dict[str, Any]:
        return {"kind": "lesson", "lesson": self.asked()} if self.question else super().view(words)

    def backdrop(self) -> Display:
        question = self._asked()
        pictures = {"a": phrase("teach.back"), "b": phrase("teach.next")} if _can_step(question) else {}
        pictures |= {button: question.options[value] for button, value in question.buttons.items()}
        return Display((), details=lambda: Details(pictures=pictures))

    def pressed(self, button: str) -> None:
        if button == OK and self.question:
            self.station.say(self.question.ask, *([phrase("teach.type-it")] if self.question.typed else []))

    def _teach(self) -> Generator[Question, Answer, list[Tables]]:
        self._part, parts = None, self._parts
        if len(parts) > 1:
            courses = {part.name: [part] for part in [self._corrections] if part}
            courses |= {_EVERYTHING: list(parts)} | {part.name: [part] for part in parts}
            names = {name: phrase(f"teach.part.{name}") for name in courses}
            parts = courses[(yield Question(phrase("teach.which-part"), names)).value]
        changes: list[Tables] = []
        for part in parts:
            self._part = part.name
            board = changed_board(self._game, self._saved, *changes).read(self._game)
            if tables := (yield from part.teach(Pupil(board, self._is_sensed))):
                changes.append(tables)
        return changes

    def _asked(self) -> Question:
        if self.question is None:
            raise Refusal(Why.ENDED)
        return self.question

    def _current(self, question: Question) -> str | None:
        """The choice that the tick would take."""
        ask = self.station.dialogue.ask
        return list(question.choices)[ask.current] if ask and _can_step(question) else None

    def _shown(self, question: Question, answer: Answer) -> dict[str, str | None]:
        if answer.is_typed:
            return {"label": answer.value, "picture": None}
        label = self.station.book.say(question.options[answer.value])
        return {"label": label, "picture": question.pictures.get(answer.value)}

    def _take(self, answer: Answer) -> None:
        if self._is_sensed:
            answer = answer._replace(degrees=self._senses.degrees(self.station.panel.arrow_degrees))
        self._given.append(_Given(self._part, self._asked(), answer))
        self._go_on(answer)

    def _start_again(self) -> None:
        self._course = self._teach()
        self._go_on(None, *(given.answer for given in self._given))

    def _go_on(self, *answers: Answer | None) -> None:
        try:
            for answer in answers:
                question = next(self._course) if answer is None else self._course.send(answer)
        except StopIteration as finished:
            self._save(finished.value)
        except BadInput as error:
            self._not_saved(error)
        else:
            self.question, self.step = question, self.step + 1
            self._put(question)

    def _put(self, question: Question) -> None:
        values = list(question.choices) if _can_step(question) else []
        choices = [
            Choice(phrase("teach.choice", choice=question.choices[value]), partial(self._take, Answer(value)))
            for value in values
        ]
        answers: dict[str, Reply] = {
            each: partial(self._take, Answer(value)) for each, value in question.buttons.items()
        }
        is_first_list = values and not any(_can_step(given.question) for given in self._given)
        pressing = [*([phrase("teach.press.step")] if is_first_list else []), *filter(None, [question.pressing])]
        # Spaces are entered at speed, but a tick that comes hard on the one that began this part is mashing.
        is_under_way = any(part and part == self._part for part, _, _ in self._given[-1:])
        quick = (*SEAT_BUTTONS, *PICTURE_BUTTONS, UNDO, *([OK] if is_under_way else []))
        current = values.index(question.first) if question.first in values else 0
        ask = Ask(
            (question.ask, *pressing), {**answers, UNDO: self.undo}, choices=choices, current=current, quick=quick
        )
        self.station.dialogue.put(ask, effects=(Effect(Show.STEP),))

    def _save(self, changes: list[Tables]) -> None:
        try:
            if changes:
                save_board(self._game, *changes)
        except BadInput as error:
            self._not_saved(error)
            return
        self.is_saved = bool(changes)
        self._finish(phrase("teach.saved" if changes else "teach.nothing"))

    def _not_saved(self, error: BadInput) -> None:
        """Five minutes of answers are worth keeping, so the last question comes back."""
        self.station.warn(str(error))
        if not self._given:
            self._finish(phrase("teach.not-saved"))
            return
        self.undo()
        self.station.say(phrase("teach.not-saved"), phrase("teach.try-again"))

    def _finish(self, words: Phrase) -> None:
        self.question, self.step = None, self.step + 1
        self.station.dialogue.close()
        self.station.expect_spin(False)
        self._when_done(words)
