"""The owner's copy of Hunchback: the spinner, Quasimodo's path and the Diamond Path."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeAlias

from companion.games.hunchback import drawing, notation
from companion.games.hunchback.notation import STRETCHES
from companion.games.hunchback.path import ROOF, Path, Space, Spot, is_colour
from companion.games.hunchback.state import SCENES, Marks, Stage, State
from companion.kit import Board, Moment, Move, Ply, Section, Source, Wheel, fold, quoted


class Place(NamedTuple):
    spot: Spot | None
    """Quasimodo's. None while the board has lost him."""
    pair: int | None
    """The steps taken on the Diamond Path, if every diamond has been seen."""
    is_counted: bool
    """Whether every star has been seen, so that the token counts are worth showing."""
    colour: str | None = None
    """The last one spun, if it is known."""


Head: TypeAlias = Ply[State, Place]
At: TypeAlias = Moment[State, Place]


@dataclass
class HunchbackBoard(Board[State, Place]):
    keys = ("spinner", "path", "diamonds")

    wheel: Wheel | None = None
    path: Path = field(default_factory=Path)
    diamond_steps: int | None = None

    @classmethod
    def read(cls, file: Section) -> Self:
        wheel, path, diamonds = (
            _read_wheel(file.table("spinner")),
            Path.read(file.table("path")),
            file.table("diamonds"),
        )
        diamonds.allow("steps")
        if wheel:
            _check_colours(file, wheel, path)
        return cls(wheel, path, diamonds.integer("steps", 1, notation.MAX_SPACES) if "steps" in diamonds else None)

    @cached_property
    def colours(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.wheel.wedges)) if self.wheel else self.path.colours

    @property
    def faces(self) -> tuple[str, ...]:
        return self.colours

    @property
    def keyed_faces(self) -> tuple[str, ...]:
        """Not in the spinner's order, so that teaching it again from another wedge moves no cap."""
        return tuple(sorted(self.colours, key=lambda colour: ((*notation.HUES, colour).index(colour), colour)))

    @property
    def can_be_spun_for(self) -> bool:
        return bool(self.colours)

    @cached_property
    def has_path(self) -> bool:
        return any(self.path.stretches)

    def start(self, state: State) -> Place:
        return Place(Spot(), 0, True) if self.has_path else Place(None, 0, False)

    def follow(self, before: Head, move: Move, source: Source) -> Place:
        place = before.place
        if move.verb == "spin":
            is_counted = place.is_counted and source is not Source.ASSUMED
            return place._replace(colour=notation.colour_of(move), is_counted=is_counted)
        if move == notation.FLIP:
            # However lost he was, he is now at the beginning of this scene.
            is_counted = place.is_counted and (source is not Source.PERSON or self.expected(before) in (move, None))
            return place._replace(spot=Spot(before.state.scenes + 1) if self.has_path else None, is_counted=is_counted)
        if move.verb == "landed":
            return self._landed(before, notation.marks_of(move), is_seen=source is not Source.ASSUMED)
        if move.verb == "pick" and source is Source.ASSUMED:
            # Nobody has said whose token it was.
            return place._replace(is_counted=False)
        if move.verb == "fix" and move.words[0] == "tokens" and source is Source.ASSUMED:
            # Nobody has counted. It only makes room for a pick that the counts said could not be.
            return place._replace(is_counted=False)
        if move.verb == "cathedral" and self.expected(before) not in (move, None):
            return place._replace(pair=None)
        return self._fixed(before, move) if move.verb == "fix" else place

    def answer(self, head: Head) -> Move | None:
        # Not after a fix: a question that Undo has reopened is the family's to answer.
        return self.expected(head) if head.move.verb in ("spin", "flip", "landed", "pick") else None

    def facts(self, head: Head) -> dict[str, Any]:
        spot, pair, is_counted, colour = head.place
        return {
            "quasimodo": spot and {"stretch": STRETCHES[spot.stretch], "space": spot.number},
            "pair": None if self.diamond_steps is None or pair is None else min(pair, self.diamond_steps),
            "colour": None if colour in notation.COUNTS else colour,
            "counted": is_counted,
        }

    def layout(self) -> dict[str, Any]:
        return {"sample": self.is_sample, **drawing.layout(self.wheel, self.path, self.diamond_steps)}

    def drawing(self) -> tuple[str, ...]:
        return drawing.lines(self.path, self.diamond_steps)

    def gaps(self) -> tuple[str, ...]:
        return tuple(drawing.gaps(self.wheel, self.path, self.diamond_steps))

    def _next_spot(self, head: Head) -> Spot | None:
        spot, colour = head.place.spot, head.place.colour
        return self.path.walk(spot, colour) if spot and colour and colour in self.colours else None

    def expected(self, head: Head) -> Move | None:
        if head.state.stage is Stage.CATHEDRAL and self.diamond_steps and head.place.pair is not None:
            return notation.CATHEDRAL_YES if head.place.pair >= self.diamond_steps else notation.CATHEDRAL_NO
        if head.state.stage is not Stage.LANDED or (spot := self._next_spot(head)) is None:
            return None
        expected = notation.LANDED[self.path[spot].marks] if spot.number else notation.FLIP
        # The family may have reported a striped space early, and used up the one that comes now.
        return expected if expected in head.prompt.options else None

    def _landed(self, before: Head, marks: Marks, *, is_seen: bool) -> Place:
        place, spot = before.place, self._next_spot(before)
        if spot is None or not spot.number or self.path[spot].marks != marks:
            spot = self._landmark(before.state.scenes, marks)
            if not is_seen:
                return Place(spot, None, False, place.colour)
        return place._replace(spot=spot, pair=None if place.pair is None else place.pair + marks.diamonds)

    def _landmark(self, scenes: int, marks: Marks) -> Spot | None:
        """The one space within reach that these marks can mean, if they are of the kind that stops him."""
        reach = (scenes, ROOF) if scenes == SCENES or marks.finish else (scenes,)
        spots = [spot for spot, space in self.path.spaces() if spot.stretch in reach and space == Space(None, marks)]
        return spots[0] if len(spots) == 1 else None

    def _fixed(self, before: Head, fix: Move) -> Place:
        place = before.place
        if fix.words[0] in ("crown", "scenes") or (fix.words[0] == "turn" and before.state.stage is not Stage.SPIN):
            # Whatever put that wrong has very likely given a token to the wrong child too.
            place = place._replace(is_counted=False)
        match fix.words:
            case ["space", stretch, number]:
                spot = Spot(STRETCHES.index(stretch), int(number))
                return place._replace(spot=spot if self.path.has(spot) else None)
            case ["space", _]:
                return place._replace(spot=None)
            case ["scenes", count] if int(count) != before.state.scenes:
                return place._replace(spot=None)
            case ["turn", _] if before.state.stage is Stage.LANDED:
                return place._replace(spot=None)
            case ["pair", steps]:
                return place._replace(pair=int(steps))
            case ["inside", "no"] if before.state.is_inside:
                return place._replace(pair=None)
            case ["tokens", _, _]:
                return place._replace(is_counted=self.has_path)
        return place


def board_of(head: Head) -> HunchbackBoard:
    assert isinstance(head.board, HunchbackBoard)
    return head.board


def _read_wheel(section: Section) -> Wheel | None:
    wheel = Wheel.read(section)
    if wheel is None:
        return None
    for number, wedge in enumerate(wheel.wedges, 1):
        if not is_colour(fold(wedge)):
            cause = 'is not a colour. Give one word of up to 40 letters, like "red" or "light-blue"'
            raise section.error("wedges", f"{quoted(wedge)} (item {number}) {cause}")
    return Wheel(tuple(map(fold, wheel.wedges)), wheel.lines)


def _check_colours(file: Section, wheel: Wheel, path: Path) -> None:
    for spot, space in path.spaces():
        if space.colour not in (*wheel.wedges, None):
            wedges = ", ".join(dict.fromkeys(wheel.wedges))
            cause = f"{quoted(space.colour)} (item {spot.number}) is not on the spinner. Its colours are: {wedges}"
            raise file.table("path").error(STRETCHES[spot.stretch], cause)
    if path.is_whole and (unused := [wedge for wedge in wheel.wedges if wedge not in path.colours]):
        cause = f"no space is {quoted(unused[0])}. The path's colours are: {', '.join(path.colours) or 'none'}"
        raise file.table("spinner").error("wedges", cause)
