"""Being taught the owner's copy of a game: by buttons and voice, by typing, or from a page."""

from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.base.typed_words import in_english
from companion.engine.board_questions import DONE, SKIP, Answer, Part, Pupil, Question, ReadBack, Tables, Why
from companion.engine.cues import Show
from companion.engine.game import Game
from companion.engine.meanings import Choice, Reply
from companion.engine.moves import Refusal
from companion.engine.ply import Board
from companion.engine.setting import Spinning, Way
from companion.outputs.events import Details, Display, Effect
from companion.station.corrections import last_games_corrections
from companion.station.dialogue import STEPS, Ask, for_grown_up
from companion.station.sensors import RigSenses
from companion.station.station import Activity, Station
from companion.store.boards import changed_board, playable_board, save_board
from companion.store.drafts import Draft, load_draft, save_draft
from hw.events import OK, PICTURE_BUTTONS, SEAT_BUTTONS, UNDO

_EVERYTHING = "everything"
SAVE, CARRY_ON, START_AGAIN = "save", "carry-on", "start-again"
LEFT_SECONDS = 300.0
"""A lesson by buttons that a grown-up has walked away from is put by, so that children find the lobby."""
_KEEP = Question(phrase("teach.keep"), {value: phrase(f"teach.{value}") for value in (SAVE, START_AGAIN)})
_RESUME = Question(phrase("teach.unfinished"), {value: phrase(f"teach.{value}") for value in (CARRY_ON, START_AGAIN)})


class _Given(NamedTuple):
    part: str | None
    question: Question
    answer: Answer


class _Result(NamedTuple):
    changes: list[Tables]
    board: Board[Any, Any]
    words: ReadBack


def _can_step(question: Question) -> bool:
    return bool(question.choices) and not STEPS.keys() & question.buttons.keys()


def teachable_parts(game: Game, *, can_type: bool = True) -> tuple[Part, ...]:
    return tuple(part for part in game.teacher or () if can_type or not part.needs_typing)


class Lesson(Activity):
    """Nothing is saved until the result has been read back and accepted. `when_done` is given the closing words, once.

    With several `parts` (all of the game's, unless they are given) it first asks which. Making one raises `BadInput`
    if the saved board is faulty. Every change is announced through the station. Only on the rig is the arrow read.
    """

    def __init__(
        self,
        station: Station,
        game: Game,
        when_done: Callable[[Phrase], object],
        *,
        parts: Sequence[Part] | None = None,
        way: Way | None = Way.RIG,
        keeps_draft: bool = True,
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
        self._senses = RigSenses(station, game, self._saved.read(game), way=way)
        self._is_sensed = self._senses.setting.spinning is Spinning.SENSED
        self._parts = teachable_parts(game) if parts is None else parts
        self._corrections = last_games_corrections(game, station.journal) if len(self._parts) > 1 else None
        self._given: list[_Given] = []
        self.part: str | None = None
        self._course = self._teach()
        self._keeps_draft = keeps_draft
        self._is_by_buttons = self._has_draft = False
        self._draft: Draft | None = None
        self._result: _Result | None = None

    @property
    def way(self) -> Way:
        return self._senses.way

    def begin(self) -> None:
        self.station.expect_spin(True)
        try:
            self._draft = load_draft(self._game.name) if self._keeps_draft else None
        except BadInput as error:
            self.station.warn(str(error))
        if self._draft:
            self._has_draft = True
            self._put(_RESUME)
        else:
            self._replay(())

    def end(self) -> None:
        """Something else has taken the table."""
        if self.question is not None and (self._has_draft or any(given.part for given in self._given)):
            # Posted, so that it follows whatever the newcomer says first.
            self.station.loop.post(partial(self.station.pace.say_next, self._put_by()))
        self.question = None

    def answer(self, text: str) -> None:
        """Take a choice, by its value or its label, or else a typed answer. Raises `Refusal`."""
        question = self._asked()
        folded, say = " ".join(text.split()).casefold(), self.station.book.say
        spellings = {say(label).casefold(): value for value, label in question.options.items()}
        spellings |= {value.casefold(): value for value in question.options}
        several = [spellings.get(each.strip(), "") for each in folded.split(",")]
        if folded in spellings:
            self._take(Answer(spellings[folded]))
        elif question.takes_list and all(each in question.choices for each in several):
            self._is_by_buttons = False
            self._go_on([Answer(each) for each in several])
        elif question.typed:
            self._take(Answer(question.typed.read(in_english(self.station.book, text)), is_typed=True))
        else:
            raise Refusal(Why.NOT_A_CHOICE, choices=", ".join(question.options))

    def undo(self) -> None:
        """Take back the last answer. With none to take back, leave."""
        if self.question is not None and self._given:
            self._replay([given.answer for given in self._given[:-1]])
        else:
            self.abandon()

    def abandon(self) -> None:
        if self.question is not None:
            self._finish(self._put_by() if self._has_draft else phrase("teach.nothing"))

    def asked(self) -> dict[str, Any]:
        """The question that stands, as JSON in the family's language. Raises `Refusal` once the lesson has ended."""
        question, say = self._asked(), self.station.book.say
        buttons = {value: button for button, value in reversed(list(question.buttons.items()))}
        return {
            "game": self._game.name,
            "step": self.step,
            "part": self.part,
            "ask": say(question.ask),
            "options": [
                {**self._shown(question, Answer(value)), "value": value, "button": buttons.get(value)}
                for value in question.options
            ],
            "current": self._current(question),
            # A path has several spaces of one kind in a row, and they are given as fast as a finger goes.
            "repeats": bool(question.buttons) and not question.takes_list,
            "typed": question.typed and ("number" if question.typed.is_number else "text"),
            "so_far": [self._shown(asked, answer) for part, asked, answer in self._given if part and part == self.part],
            "can_undo": bool(self._given),
            "result": self._result
            and {
                "heard": [say(line) for line in self._result.words.heard],
                "doubts": [say(line) for line in self._result.words.doubts],
                "layout": self._result.board.layout(),
            },
        }

    def view(self, words: Callable[..., str]) -> dict[str, Any]:
        return {"kind": "lesson", "lesson": self.asked()} if self.question else super().view(words)

    def backdrop(self) -> Display:
        question = self._asked()
        pictures = {"a": phrase("teach.back"), "b": phrase("teach.next")} if self._current(question) else {}
        pictures |= {button: question.options[value] for button, value in question.buttons.items()}
        return Display((), details=lambda: Details(pictures=pictures))

    def pressed(self, button: str) -> None:
        if self._result:
            self.station.dialogue.again()
        elif button == OK and self.question:
            self.station.say(self.question.ask, *([phrase("teach.type-it")] if self.question.typed else []))

    def held(self) -> bool:
        self.abandon()
        return True

    def dismissed(self, *, is_expired: bool) -> None:
        self.abandon()

    def _teach(self) -> Generator[Question, Answer, list[tuple[Part, Tables]]]:
        self.part, parts = None, self._parts
        if len(parts) > 1:
            courses = {part.name: [part] for part in [self._corrections] if part}
            courses |= {_EVERYTHING: list(parts)} | {part.name: [part] for part in parts}
            names = {name: phrase(f"teach.part.{name}") for name in courses}
            parts = courses[(yield Question(phrase("teach.which-part"), names)).value]
        taught: list[tuple[Part, Tables]] = []
        for part in parts:
            self.part = part.name
            board = changed_board(self._game, self._saved, *(tables for _, tables in taught)).read(self._game)
            if tables := (yield from part.teach(Pupil(board, self._is_sensed))):
                taught.append((part, tables))
        return taught

    def _asked(self) -> Question:
        if self.question is None:
            raise Refusal(Why.ENDED)
        return self.question

    def _current(self, question: Question) -> str | None:
        """The choice that the tick would take."""
        ask = self.station.dialogue.ask
        return list(question.choices)[ask.current] if ask and ask.choices else None

    def _shown(self, question: Question, answer: Answer) -> dict[str, str | None]:
        if answer.is_typed:
            return {"label": answer.value, "picture": None}
        label = self.station.book.say(question.options[answer.value])
        return {"label": label, "picture": question.pictures.get(answer.value)}

    def _press(self, value: str) -> None:
        self._take(Answer(value), is_pressed=True)

    def _take(self, answer: Answer, *, is_pressed: bool = False) -> None:
        question, self._is_by_buttons = self._asked(), is_pressed
        self.station.touch()
        if question is _KEEP and answer.value == SAVE:
            self._save()
        elif question is _RESUME and answer.value == CARRY_ON and self._draft:
            parts = {part.name: part for part in teachable_parts(self._game)}
            self._parts = [parts[name] for name in self._draft.parts if name in parts]
            self._replay(self._draft.answers)
        elif question is _KEEP or question is _RESUME:
            self._replay(())
        else:
            degrees = self._senses.degrees(self.station.panel.arrow_degrees) if self._is_sensed else None
            self._go_on([answer._replace(degrees=degrees)])

    def _replay(self, answers: Sequence[Answer]) -> None:
        self._course, self._given, self._result, self.question = self._teach(), [], None, None
        self._go_on(answers)

    def _go_on(self, answers: Sequence[Answer]) -> None:
        try:
            question = self.question or next(self._course)
            for answer in answers:
                # The board may have changed since a draft was made, and its questions with it.
                if not _fits(question, answer):
                    break
                self._given.append(_Given(self.part, question, answer))
                question = self._course.send(answer)
        except StopIteration as finished:
            self._read_back(finished.value)
        except BadInput as error:
            self._not_saved(error)
        else:
            self._put(question)

    def _put(self, question: Question) -> None:
        self.question, self.step = question, self.step + 1
        if self._keeps_draft and question is not _RESUME:
            # Saying only which part is nothing to come back to.
            answers = [given.answer for given in self._given] if any(given.part for given in self._given) else []
            self._has_draft = save_draft(self._game.name, [part.name for part in self._parts], answers)
        if self._result:
            heard, doubts = self._result.words
            ask = for_grown_up((*doubts, *heard, question.ask, phrase("teach.press.back")), self._save, self.undo)
        else:
            ask = self._by_buttons(question)
        seconds = LEFT_SECONDS if self._is_by_buttons and self._keeps_draft else None
        self.station.dialogue.put(ask._replace(seconds=seconds), effects=(Effect(Show.STEP),))

    def _by_buttons(self, question: Question) -> Ask:
        values = list(question.choices) if _can_step(question) else []
        choices = [
            Choice(phrase("teach.choice", choice=question.choices[value]), partial(self._press, value))
            for value in values
        ]
        answers: dict[str, Reply] = {each: partial(self._press, value) for each, value in question.buttons.items()}
        is_first_list = values and not any(_can_step(given.question) for given in self._given)
        pressing = [*([phrase("teach.press.step")] if is_first_list else []), *filter(None, [question.pressing])]
        # Spaces are entered at speed, but a tick that comes hard on the one that began this part is mashing.
        is_under_way = any(part and part == self.part for part, _, _ in self._given[-1:])
        quick = (*SEAT_BUTTONS, *PICTURE_BUTTONS, UNDO, *([OK] if is_under_way else []))
        current = values.index(question.first) if question.first in values else 0
        return Ask(
            (question.ask, *pressing), {**answers, UNDO: self.undo}, choices=choices, current=current, quick=quick
        )

    def _read_back(self, taught: list[tuple[Part, Tables]]) -> None:
        if not (changes := [tables for _, tables in taught]):
            self._close(phrase("teach.nothing"))
            return
        try:
            board = changed_board(self._game, self._saved, *changes).read(self._game)
        except BadInput as error:
            self._not_saved(error)
            return
        parts = [part.read_back(board) if part.read_back else self._answers_to(part) for part, _ in taught]
        heard, doubts = ([line for lines in each for line in lines] for each in zip(*parts, strict=True))
        self._result = _Result(changes, board, ReadBack(heard, doubts))
        self._put(_KEEP)

    def _answers_to(self, part: Part) -> ReadBack:
        given = (each for each in self._given if each.part == part.name and each.answer.value not in (DONE, SKIP))
        labels = tuple(answer.value if answer.is_typed else asked.options[answer.value] for _, asked, answer in given)
        return ReadBack([phrase("teach.heard.answers", part=phrase(f"teach.part.{part.name}"), answers=labels)])

    def _save(self) -> None:
        assert self._result is not None
        try:
            save_board(self._game, *self._result.changes)
        except BadInput as error:
            self._not_saved(error)
            return
        self.is_saved = True
        self._close(phrase("teach.saved"), *(() if self.question is _KEEP else self._result.words.doubts))

    def _not_saved(self, error: BadInput) -> None:
        """Five minutes of answers are worth keeping, so the last question comes back."""
        self.station.warn(str(error))
        if not self._given:
            self._finish(phrase("teach.not-saved"))
            return
        if self.question is not _KEEP:
            self._replay([given.answer for given in self._given[:-1]])
        self.station.say(phrase("teach.not-saved"), phrase("teach.try-again"))

    def _put_by(self) -> Phrase:
        return phrase("teach.put-by" if self._has_draft else "teach.dropped")

    def _close(self, words: Phrase, *doubts: Phrase) -> None:
        """It has run its course, so there is nothing to come back to."""
        if self._keeps_draft:
            save_draft(self._game.name, (), ())
        self._finish(phrase("text", text=self.station.book.say_all((words, *doubts))) if doubts else words)

    def _finish(self, words: Phrase) -> None:
        self.question, self._result, self.step = None, None, self.step + 1
        self.station.dialogue.close()
        self.station.expect_spin(False)
        self._when_done(words)


def _fits(question: Question, answer: Answer) -> bool:
    if not answer.is_typed:
        return answer.value in question.options
    with suppress(Refusal):
        return question.typed is not None and bool(question.typed.read(answer.value))
    return False
