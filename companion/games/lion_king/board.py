"""The owner's copy of The Lion King: the spinner, the Pond Dialer and the path."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self, TypeAlias

from companion.games.lion_king import drawing, notation
from companion.games.lion_king.pieces import AND_SO_ON, BLANK, MAX_SPACES, MAX_TABS, NALA, UNKNOWN, Leg, Pond
from companion.games.lion_king.state import STOPS, Phase, Stage, State
from companion.kit import Board, Moment, Move, Ply, Section, Source, Wheel, move

FACES = (*notation.NUMBERS, notation.MUFASA)


class Place(NamedTuple):
    steps: int | None = 0
    """How far Simba is from the last stop. None once the board has lost him."""
    tabs: int = 0
    """The sum of the known spins at the Pond."""
    is_dial_lost: bool = False
    is_doubted: bool = False
    """The family has found Nala on a space of this leg that was only learned."""


Head: TypeAlias = Ply[State, Place]
At: TypeAlias = Moment[State, Place]


@dataclass
class LionKingBoard(Board[State, Place]):
    keys = ("spinner", "pond", "path", "learned")

    wheel: Wheel | None = None
    pond: Pond = field(default_factory=Pond)
    legs: dict[Phase, Leg] = field(default_factory=lambda: dict.fromkeys(STOPS, Leg()))
    learned: dict[Phase, tuple[int, ...]] = field(default_factory=dict)
    """The spaces of each leg that nobody taught. Only a game's own copy of the board lists any."""

    @property
    def keyed_faces(self) -> tuple[str, ...]:
        """Mufasa has his picture already."""
        return notation.NUMBERS

    @classmethod
    def read(cls, file: Section) -> Self:
        wheel = Wheel.read(file.table("spinner"), FACES)
        if wheel and set(wheel.wedges) == {notation.MUFASA}:
            raise file.table("spinner").error("wedges", "no wedge is a number, so Simba could never move")
        path, learned = file.table("path"), file.table("learned")
        path.allow(*STOPS)
        learned.allow(*STOPS)
        return cls(
            wheel,
            _read_pond(file.table("pond")),
            {stop: _read_leg(path, stop) for stop in STOPS},
            {stop: learned.integers(stop, 1, MAX_SPACES) for stop in STOPS if stop in learned},
        )

    def tables(self) -> dict[str, object]:
        """What `read` would make this board from."""
        return {
            "spinner": {"wedges": list(self.wheel.wedges), "lines": list(self.wheel.lines)} if self.wheel else {},
            "pond": {"tabs": self.pond.tabs, "mufasa": list(self.pond.mufasa)},
            "path": {stop.value: leg.words for stop, leg in self.legs.items()},
            "learned": {stop.value: list(places) for stop, places in self.learned.items()},
        }

    def drawing(self) -> tuple[str, ...]:
        return tuple(drawing.drawing(self.pond, self.legs))

    def gaps(self) -> tuple[str, ...]:
        return tuple(drawing.gaps(self.wheel, self.pond, self.legs))

    def layout(self) -> dict[str, Any]:
        return {
            "sample": self.is_sample,
            "spinner": list(self.wheel.wedges if self.wheel else ()),
            "pond": {"tabs": self.pond.tabs, "mufasa": list(self.pond.mufasa)},
            "path": {
                stop.value: {"spaces": list(leg.spaces), "whole": leg.is_whole} for stop, leg in self.legs.items()
            },
        }

    def start(self, state: State) -> Place:
        return Place()

    def follow(self, before: Head, move: Move, source: Source) -> Place:
        place, state = before.place, before.state
        if move.verb == "spin" and notation.is_numbered(move):
            count = notation.count_of(move)
            if state.phase is Phase.POND:
                return place._replace(tabs=place.tabs + count) if count else place._replace(is_dial_lost=True)
            return place._replace(steps=place.steps + count if count and place.steps is not None else None)
        if move.verb == "landed":
            if move == notation.landed_at_stop(state):
                return place._replace(steps=0, is_doubted=False)
            if self.expected(before) not in (move, None):
                # Two silences and a child's press are both less sure than the count of spins. Twice is another matter.
                is_guess = move == notation.LANDED_NALA and place.steps in self.learned.get(state.next_stop, ())
                return place._replace(steps=place.steps if is_guess and not place.is_doubted else None, is_doubted=True)
        if move.verb == "dial" and self.expected(before) not in (move, None):
            return place._replace(is_dial_lost=True)
        return place

    def answer(self, head: Head) -> Move | None:
        # Only straight after the spin: a question that Undo has reopened is the family's to answer.
        return self.expected(head) if head.move.verb == "spin" else None

    def tabs_to_mufasa(self, place: Place) -> int | None:
        return None if place.is_dial_lost else self.pond.tabs_to_mufasa(place.tabs)

    def facts(self, head: Head) -> dict[str, Any]:
        state, place = head.state, head.place
        is_on_path = state.phase in (Phase.START, Phase.PATH)
        return {
            "steps": place.steps,
            "simba": {"leg": state.next_stop.value, "at_stop": not is_on_path},
            "turned": None if place.is_dial_lost else place.tabs,
            "tabs_to_mufasa": self.tabs_to_mufasa(place) if state.phase is Phase.POND else None,
        }

    def expected(self, head: Head) -> Move | None:
        """What this board says to `landed` or `dial`, if it knows."""
        state, place = head.state, head.place
        if state.stage is Stage.POND_DIAL:
            distance = self.tabs_to_mufasa(place)
            return None if distance is None else notation.DIAL_OTHER if distance else notation.DIAL_MUFASA
        if state.stage is not Stage.PATH_LANDED or place.steps is None:
            return None
        leg = self.legs[state.next_stop]
        if place.steps > len(leg.spaces):
            return notation.landed_at_stop(state) if leg.is_whole else None
        space = leg.spaces[place.steps - 1]
        return None if space == UNKNOWN else move("landed", space)


def board_of(head: Head) -> LionKingBoard:
    assert isinstance(head.board, LionKingBoard)
    return head.board


def _read_pond(section: Section) -> Pond:
    section.allow("tabs", "mufasa")
    tabs = section.integer("tabs", 2, MAX_TABS) if "tabs" in section else None
    # Tab 0 is the starting frog.
    return Pond(tabs, section.integers("mufasa", 1, (tabs or MAX_TABS) - 1) if "mufasa" in section else ())


def _read_leg(path: Section, stop: Phase) -> Leg:
    if stop not in path:
        return Leg()
    spaces = path.words(stop, (BLANK, NALA, UNKNOWN, AND_SO_ON))
    if AND_SO_ON in spaces[:-1]:
        raise path.error(stop, f'"{AND_SO_ON}" may only come last. Use "{UNKNOWN}" for one unknown space')
    return Leg(spaces[:-1]) if AND_SO_ON in spaces else Leg(spaces, is_whole=True)
