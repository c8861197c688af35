"""How a game asks the owner about their copy of the box. The same questions serve buttons, a terminal and a page."""

from collections.abc import Callable, Generator, Mapping, Sequence
from enum import StrEnum
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from companion.base.phrase import Phrase, phrase
from companion.engine.moves import Refusal
from companion.engine.ply import Board
from companion.engine.wheel import MAX_WEDGES

DONE = "done"
SKIP = "skip"
NAME_LIMIT = 40
_SAME_LINE_DEGREES = 5


class Why(StrEnum):
    NOT_A_CHOICE = "teach-not-a-choice"
    NOT_A_NUMBER = "teach-not-a-number"
    EMPTY = "teach-empty"
    TOO_LONG = "teach-too-long"
    UNPRINTABLE = "teach-unprintable"
    ENDED = "teach-ended"


class Typed(NamedTuple):
    """An answer that no list could hold."""

    read: Callable[[str], str]
    """Gives the answer in its proper spelling, or raises `Refusal`."""
    is_number: bool = False


def typed_text(limit: int = NAME_LIMIT, check: Callable[[str], object] = lambda _: None) -> Typed:
    """One line of the owner's own words. `check` may raise `Refusal`, for a name that is taken, say."""

    def read(line: str) -> str:
        text = " ".join(line.split())
        if not text:
            raise Refusal(Why.EMPTY)
        if len(text) > limit:
            raise Refusal(Why.TOO_LONG, limit=limit)
        if any(c < " " or "\x7f" <= c <= "\x9f" or "\ud800" <= c <= "\udfff" for c in text):
            raise Refusal(Why.UNPRINTABLE)
        check(text)
        return text

    return Typed(read)


def typed_number(low: int, high: int) -> Typed:
    def read(line: str) -> str:
        digits = line.strip().removeprefix("+")
        if not (digits.isdecimal() and len(digits) < 10 and low <= int(digits) <= high):
            raise Refusal(Why.NOT_A_NUMBER, low=low, high=high)
        return str(int(digits))

    return Typed(read, is_number=True)


class Question(NamedTuple):
    ask: Phrase
    choices: Mapping[str, Phrase] = MappingProxyType({})
    """Each answer and its label. `a` and `b` step through them and the tick chooses."""
    buttons: Mapping[str, str] = MappingProxyType({})
    """Answers that one press gives. Naming `a` or `b` here ends stepping. `DONE` and `SKIP` need no label."""
    first: str | None = None
    """The choice that stepping starts from."""
    pictures: Mapping[str, str] = MappingProxyType({})
    """For any choice, the name of a symbol in the game's art."""
    typed: Typed | None = None
    """Takes whatever is typed that is none of the choices."""
    pressing: Phrase | None = None
    """What the `buttons` mean, in words. It is spoken after `ask`; a screen labels them instead."""
    takes_list: bool = False
    """The next question has the same choices, so several may be typed at once, with commas between."""

    @property
    def options(self) -> dict[str, Phrase]:
        """Every answer that can be picked, with its label."""
        plain = (value for value in self.buttons.values() if value not in self.choices)
        return {**self.choices, **{value: phrase(f"teach.{value}") for value in plain}}


class Answer(NamedTuple):
    value: str
    degrees: float | None = None
    """Where the arrow lay, if the spinner is sensed."""
    is_typed: bool = False
    """It came through `Question.typed`, so it is no choice even if it is spelled like one."""


class Pupil(NamedTuple):
    """The companion, as one part of a lesson finds it."""

    board: Board[Any, Any]
    """The saved board, with what this lesson's earlier parts have taught."""
    is_spinner_sensed: bool


Tables: TypeAlias = dict[str, object]
"""Changes to the board file. A mapping is merged into its table, None removes a key, and the rest is kept."""
Teaching: TypeAlias = Generator[Question, Answer, Tables]
"""Yields questions and returns changes. It is run again from the start to undo an answer."""


class ReadBack(NamedTuple):
    """One part of a board, in words."""

    heard: Sequence[Phrase]
    doubts: Sequence[Phrase] = ()
    """Each way in which it is unlike any box that was sold."""


class Part(NamedTuple):
    """Something that can be taught by itself. Its label is the phrase `teach.part.NAME`."""

    name: str
    teach: Callable[[Pupil], Teaching]
    needs_typing: bool = False
    read_back: Callable[[Any], ReadBack] | None = None
    """It is given the board that would be saved. Without it, the answers themselves are read back."""


Teacher: TypeAlias = tuple[Part, ...]


def ask_number(ask: Phrase, low: int, high: int, first: int | None = None) -> Generator[Question, Answer, int]:
    """A small number, which the buttons can give too."""
    numbers = {str(number): phrase("text", text=number) for number in range(low, high + 1)}
    answer = yield Question(ask, numbers, first=None if first is None else str(first), typed=typed_number(low, high))
    return int(answer.value)


def teach_spinner(
    faces: Mapping[str, Phrase],
    quick: Sequence[str],
    is_sensed: bool,
    pictures: Mapping[str, str] = MappingProxyType({}),
    typed: Typed | None = None,
) -> Teaching:
    """Go once round the spinner. The seats' buttons give the `quick` faces, and `c` ends it."""
    seats = {f"seat{seat}": face for seat, face in enumerate(quick, 1)}
    how = "sensed" if is_sensed else "unsensed"
    wedges: list[str] = []
    lines: list[float] = []
    ask = phrase(f"teach.first-wedge.{how}")
    while len(wedges) < MAX_WEDGES:
        last = wedges[-1] if wedges and wedges[-1] in faces else None
        buttons = seats | {"c": DONE if wedges else SKIP}
        pressing = (
            phrase("teach.press.next-wedge" if wedges else "teach.press.first-wedge") if len(wedges) < 2 else None
        )
        answer = yield Question(ask, faces, buttons, last, pictures, typed, pressing, takes_list=not is_sensed)
        if answer.value in (DONE, SKIP):
            break
        if answer.degrees is not None and len(lines) == len(wedges):
            if _is_next_line(lines, answer.degrees):
                lines.append(round(answer.degrees, 1) % 360)
            elif len(lines) > 1:
                ask = phrase("teach.arrow-not-moved")
                continue
            else:
                # The arrow has stayed on the first line, which is all that equal wedges need.
                how = "equal"
        wedges.append(answer.value)
        ask = phrase(f"teach.next-wedge.{how}", face=faces.get(answer.value, answer.value))
        how = "unsensed" if how == "equal" else how
    if not wedges:
        return {}
    if 0 < len(lines) < len(wedges):
        lines = [round(lines[0] + 360 * place / len(wedges), 1) % 360 for place in range(len(wedges))]
    return {"spinner": {"wedges": wedges, "lines": lines or None}}


def doubts(**is_doubted: bool) -> list[Phrase]:
    """The phrase `teach.doubt.NAME` for each that holds."""
    return [phrase(f"teach.doubt.{name.replace('_', '-')}") for name, holds in is_doubted.items() if holds]


def _is_next_line(lines: Sequence[float], degrees: float) -> bool:
    if not lines:
        return True
    round_so_far, last = (degrees - lines[0]) % 360, (lines[-1] - lines[0]) % 360
    return last + _SAME_LINE_DEGREES < round_so_far < 360 - _SAME_LINE_DEGREES
