"""The public facts of a game of The Hunchback of Notre-Dame, and its stages."""

from enum import StrEnum
from typing import NamedTuple

from companion.kit import StageMachine, Transition, first_present

SCENES = 6
STRIPED_SPACES = 4
MAX_TOKENS = 4 + SCENES


class Stage(StrEnum):
    CROWN = "crown"
    SPIN = "spin"
    LANDED = "landed"
    PICK = "pick"
    CATHEDRAL = "cathedral"
    LAST_PICK = "last_pick"
    OVER = "over"

    @property
    def asks(self) -> str | None:
        return None if self is Stage.OVER else self.value.removeprefix("last_")


class Marks(NamedTuple):
    """What a space has on it. Every striped space has a star."""

    star: bool = False
    diamonds: int = 0
    striped: bool = False
    frollo: bool = False
    finish: bool = False


class State(NamedTuple):
    players: tuple[str, ...]
    finish_picks: int
    tokens: tuple[int, ...]
    """The Crown included."""
    stage: Stage = Stage.CROWN
    actor: int = 0
    """Means nothing while `crown` is asked, or when the game is over."""
    holder: int = 0
    """Who has the Crown. Means nothing while `crown` is asked."""
    marks: Marks = Marks()
    """Of the space that Quasimodo last landed on."""
    scenes: int = 0
    striped: int = 0
    is_frollo_up: bool = False
    is_inside: bool = False
    last_picks: int = 0
    away: frozenset[int] = frozenset()

    @property
    def player(self) -> str:
        return self.players[self.actor]

    @property
    def crowned(self) -> str:
        return self.players[self.holder]

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.players)) if seat not in self.away)

    def shoes(self, seat: int) -> int:
        return self.tokens[seat] - (seat == self.holder)

    def from_seat(self, seat: int) -> int:
        """Who plays when the turn comes to this seat."""
        return first_present(seat, len(self.players), self.away)


def _a_scene_is_down(state: State) -> bool:
    return state.scenes < SCENES


def _pair_is_walking(state: State) -> bool:
    return state.marks.diamonds > 0 and not state.marks.striped and not state.is_inside


def _player_has_crown(state: State) -> bool:
    return state.actor == state.holder


def _has_another_try(state: State) -> bool:
    return state.last_picks > 1 and not _player_has_crown(state)


# A guard sees the landing's marks, or the tokens after the pick.
MACHINE = StageMachine(
    Stage,
    [
        Transition("crown", Stage.CROWN, Stage.SPIN),
        Transition("spin colour", Stage.SPIN, Stage.LANDED),
        Transition("spin line", Stage.SPIN, Stage.SPIN),
        Transition("flip", Stage.LANDED, Stage.LANDED, _a_scene_is_down),
        Transition("landed plain", Stage.LANDED, Stage.SPIN),
        Transition("landed star", Stage.LANDED, Stage.PICK),
        Transition("landed striped", Stage.LANDED, Stage.PICK),
        Transition("landed diamond", Stage.LANDED, Stage.CATHEDRAL, _pair_is_walking),
        Transition("landed diamond", Stage.LANDED, Stage.SPIN),
        Transition("landed finish", Stage.LANDED, Stage.OVER, _player_has_crown),
        Transition("landed finish", Stage.LANDED, Stage.LAST_PICK),
        Transition("pick", Stage.PICK, Stage.CATHEDRAL, _pair_is_walking),
        Transition("pick", Stage.PICK, Stage.SPIN),
        Transition("cathedral", Stage.CATHEDRAL, Stage.SPIN),
        Transition("pick", Stage.LAST_PICK, Stage.LAST_PICK, _has_another_try),
        Transition("pick", Stage.LAST_PICK, Stage.OVER),
        *(
            Transition("fix turn", stage, Stage.SPIN)
            for stage in (Stage.SPIN, Stage.LANDED, Stage.PICK, Stage.CATHEDRAL)
        ),
    ],
)
