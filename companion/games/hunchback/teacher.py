"""Being taught the owner's spinner, Quasimodo's path and the Diamond Path."""

from collections.abc import Generator, Sequence
from enum import StrEnum
from functools import partial

from companion.games.hunchback.board import HunchbackBoard
from companion.games.hunchback.notation import HUES, LANDED, MAX_SPACES, STRETCHES, hue
from companion.games.hunchback.path import ROOF, Space, is_colour, read_space
from companion.games.hunchback.state import SCENES, STRIPED_SPACES, Marks
from companion.games.hunchback.words import space_name
from companion.kit import (
    DONE,
    SKIP,
    Answer,
    Part,
    Phrase,
    Pupil,
    Question,
    ReadBack,
    Refusal,
    Teacher,
    Teaching,
    Typed,
    doubts,
    fold,
    phrase,
    quoted,
    teach_spinner,
    typed_number,
    typed_text,
)

SEAT_HUES = ("red", "blue", "green", "yellow")
"""The colours that the seats' buttons are lit in."""
# No colour starts with a sign, so these answers can never be one.
ADD_STAR, ADD_DIAMOND, OTHER, END = "+star", "+diamond", "+other", "+end"
_STRIPED = tuple(Space(None, marks) for marks in LANDED if marks.striped)
_FINISH = Space(None, Marks(finish=True))
_TYPED_LIMIT = 2000
_USUAL_STEPS = 8
_FEWEST = 3
"""Of colours on the spinner, or steps on the Diamond Path, that could make a game."""


class Why(StrEnum):
    NOT_A_COLOUR = "not-a-colour"
    NOT_A_SPACE = "not-a-space"
    NOT_ON_SPINNER = "not-on-spinner"
    TOO_MANY_SPACES = "too-many-spaces"
    TOO_MANY_STRIPES = "too-many-stripes"


def _board(pupil: Pupil) -> HunchbackBoard:
    assert isinstance(pupil.board, HunchbackBoard)
    return pupil.board


def _read_colour(line: str) -> str:
    colour = fold(typed_text().read(line)).replace(" ", "-")
    if not is_colour(colour) or colour in (DONE, SKIP) or {",", ";"} & set(colour):
        raise Refusal(Why.NOT_A_COLOUR, text=quoted(line))
    return colour


def _teach_spinner(pupil: Pupil) -> Teaching:
    faces, pictures = {colour: hue(colour) for colour in HUES}, {colour: f"hue-{colour}" for colour in HUES}
    tables = yield from teach_spinner(faces, SEAT_HUES, pupil.is_spinner_sensed, pictures, Typed(_read_colour))
    spinner, path = tables.get("spinner"), _board(pupil).path
    if not isinstance(spinner, dict):
        return tables
    wedges, colours = set(spinner["wedges"]), set(path.colours)
    if colours == wedges or (colours < wedges and not path.is_whole):
        return tables
    choices = {"keep": phrase("teach.keep-path"), "forget": phrase("teach.forget-path")}
    answer = yield Question(phrase("teach.other-colours"), choices)
    return tables | {"path": None} if answer.value == "forget" else {}


class _PathLesson:
    """One press a space where it can be: the seats give colours, and `a` and `b` mark the space just given."""

    def __init__(self, board: HunchbackBoard) -> None:
        self._is_any_colour = board.wheel is None
        self._colours = board.colours if board.wheel else tuple(dict.fromkeys((*board.colours, *HUES)))
        spare = (colour for colour in self._colours if colour not in SEAT_HUES)
        seats = (colour if colour in self._colours else next(spare, None) for colour in SEAT_HUES)
        self._seats = {number: colour for number, colour in enumerate(seats, 1) if colour}
        self._taught: list[Space] = []
        """The stretches before the one in hand."""

    def teach(self) -> Teaching:
        stretches = {}
        for stretch, name in enumerate(STRETCHES):
            if spaces := (yield from self._stretch(stretch)):
                stretches[name] = [str(space) for space in spaces]
                self._taught += spaces
        return {"path": stretches} if stretches else {}

    def _stretch(self, stretch: int) -> Generator[Question, Answer, list[Space]]:
        """Empty if it is skipped."""
        spaces: list[Space] = []
        ask = self._opening(stretch)
        while True:
            answer = yield self._question(ask, stretch, spaces)
            if answer.value == OTHER and (others := self._others(stretch, spaces)):
                answer = yield Question(phrase("teach.which-other"), others, pictures=_pictures(others))
            if answer.value in (END, SKIP):
                return [*spaces, _FINISH] if spaces and stretch == ROOF else spaces
            if answer.value in (ADD_STAR, ADD_DIAMOND):
                spaces[-1:] = [_marked(space, answer.value) for space in spaces[-1:]]
            elif answer.value != OTHER:
                spaces += _read_spaces(answer.value)
            if spaces[-1:] == [_FINISH]:
                return spaces
            if spaces:
                ask = phrase("teach.next-space", space=space_name(spaces[-1]), number=len(spaces) + 1)
            else:
                ask = phrase("teach.colour-first")

    def _opening(self, stretch: int) -> Phrase:
        if stretch == 0:
            return phrase("teach.start")
        return phrase({SCENES: "teach.last-scene", ROOF: "teach.roof"}.get(stretch, "teach.scene"), number=stretch)

    def _question(self, ask: Phrase, stretch: int, spaces: list[Space]) -> Question:
        fitting = self._fitting(stretch, spaces)
        choices = fitting | {ADD_STAR: phrase("teach.add-star"), ADD_DIAMOND: phrase("teach.add-diamond")}
        choices[OTHER] = phrase("teach.other")
        if spaces:
            choices[END] = phrase("teach.end-roof" if stretch == ROOF else "teach.end")
        buttons = {f"seat{seat}": colour for seat, colour in self._seats.items() if colour in fitting}
        buttons |= {"a": ADD_STAR, "b": ADD_DIAMOND, "c": END if spaces else SKIP, "ok": OTHER}
        pictures = _pictures(fitting) | {ADD_STAR: "mark-star", ADD_DIAMOND: "mark-diamond"}
        typed = typed_text(_TYPED_LIMIT, partial(self._check_typed, stretch, tuple(spaces)))
        seats = tuple(phrase("teach.seat", number=seat, colour=hue(colour)) for seat, colour in self._seats.items())
        pressing = phrase("teach.press.start", seats=seats) if ask.key == "teach.start" else None
        return Question(ask, choices, buttons, pictures=pictures, typed=typed, pressing=pressing)

    def _fitting(self, stretch: int, spaces: list[Space]) -> dict[str, Phrase]:
        kinds = (*map(Space, self._colours), *_STRIPED)
        return {str(kind): space_name(kind) for kind in kinds if self._fault(stretch, [*spaces, kind]) is None}

    def _others(self, stretch: int, spaces: list[Space]) -> dict[str, Phrase]:
        fitting = self._fitting(stretch, spaces)
        return {value: label for value, label in fitting.items() if value not in self._seats.values()}

    def _fault(self, stretch: int, spaces: Sequence[Space]) -> Refusal | None:
        if len([space for space in spaces if space != _FINISH]) > MAX_SPACES - (stretch == ROOF):
            return Refusal(Why.TOO_MANY_SPACES, limit=MAX_SPACES)
        striped = [space.marks for space in (*self._taught, *spaces) if space.marks.striped]
        if len(striped) > STRIPED_SPACES or sum(marks.frollo for marks in striped) > 1:
            return Refusal(Why.TOO_MANY_STRIPES)
        return None

    def _check_typed(self, stretch: int, before: Sequence[Space], line: str) -> None:
        spaces = _read_spaces(line)
        if _FINISH in (spaces[:-1] if stretch == ROOF else spaces):
            raise Refusal(Why.NOT_A_SPACE, text=quoted(_FINISH))
        for space in spaces:
            if space.colour not in (*self._colours, None) and not self._is_any_colour:
                raise Refusal(Why.NOT_ON_SPINNER, text=quoted(space.colour), colours=tuple(map(hue, self._colours)))
        if fault := self._fault(stretch, [*before, *spaces]):
            raise fault


def _read_spaces(line: str) -> list[Space]:
    """One space, or several with commas between."""
    spaces = []
    for text in [text for text in line.replace(";", ",").split(",") if text.strip()] or [line]:
        if (space := read_space(text)) is None:
            raise Refusal(Why.NOT_A_SPACE, text=quoted(text.strip()))
        spaces.append(space)
    return spaces


def _marked(space: Space, mark: str) -> Space:
    """As it was, if it cannot take one more."""
    marks = space.marks
    marks = marks._replace(star=True) if mark == ADD_STAR else marks._replace(diamonds=marks.diamonds + 1)
    return space._replace(marks=marks) if marks in LANDED else space


def _pictures(choices: dict[str, Phrase]) -> dict[str, str]:
    symbols = {colour: f"hue-{colour}" for colour in HUES}
    symbols |= {str(space): f"mark-{str(space).replace(' ', '-')}" for space in _STRIPED}
    return {value: symbols[value] for value in choices if value in symbols}


def _teach_diamonds(pupil: Pupil) -> Teaching:
    numbers = {str(steps): phrase("text", text=steps) for steps in range(1, MAX_SPACES + 1)}
    first = str(_board(pupil).diamond_steps or _USUAL_STEPS)
    typed, pressing = typed_number(1, MAX_SPACES), phrase("teach.press.steps")
    answer = yield Question(phrase("teach.steps"), numbers, {"c": SKIP}, first, typed=typed, pressing=pressing)
    return {} if answer.value == SKIP else {"diamonds": {"steps": int(answer.value)}}


def _read_spinner(board: HunchbackBoard) -> ReadBack:
    wedges = board.wheel.wedges if board.wheel else ()
    heard = phrase("teach.heard.spinner", count=len(wedges), wedges=tuple(map(hue, wedges)))
    return ReadBack([heard], doubts(few_colours=len(set(wedges)) < _FEWEST))


def _read_path(board: HunchbackBoard) -> ReadBack:
    path = board.path
    heard = [
        phrase(
            {0: "teach.heard.start", ROOF: "teach.heard.roof"}.get(stretch, "teach.heard.scene"),
            number=stretch,
            spaces=tuple(map(space_name, spaces)),
        )
        for stretch, spaces in enumerate(path.stretches)
        if spaces
    ]
    marks = [space.marks for _, space in path.spaces()]
    return ReadBack(
        heard,
        doubts(
            no_star=path.is_whole and not any(each.star for each in marks),
            no_frollo=path.is_whole and not any(each.frollo for each in marks),
            no_diamond=path.is_whole and not any(each.diamonds for each in marks),
        ),
    )


def _read_diamonds(board: HunchbackBoard) -> ReadBack:
    steps = board.diamond_steps or 0
    return ReadBack([phrase("teach.heard.steps", count=steps)], doubts(few_steps=steps < _FEWEST))


TEACHER: Teacher = (
    Part("spinner", _teach_spinner, read_back=_read_spinner),
    Part("path", lambda pupil: _PathLesson(_board(pupil)).teach(), read_back=_read_path),
    Part("diamonds", _teach_diamonds, read_back=_read_diamonds),
)
