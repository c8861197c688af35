"""The public facts of a game of The Lion King, and its stages."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from companion.games.lion_king.tracker import Swap, Tracker
from companion.kit import StageMachine, Transition, first_present

HITS_TO_FINISH = 3
BOULDERS = 3
SHIELDS = 7
MAX_EXTRA_SHOTS = 5


class Phase(StrEnum):
    START = "start"
    PATH = "path"
    GRAVEYARD = "graveyard"
    JUNGLE = "jungle"
    POND = "pond"
    BATTLE = "battle"
    OVER = "over"


STOPS = (Phase.GRAVEYARD, Phase.JUNGLE, Phase.POND, Phase.BATTLE)


class Stage(StrEnum):
    """A phase and what it asks."""

    START_HOLDER = "start_holder"
    PATH_SPIN = "path_spin"
    PATH_LANDED = "path_landed"
    PATH_TRADE = "path_trade"
    GRAVEYARD_HOLDER = "graveyard_holder"
    GRAVEYARD_SKULL = "graveyard_skull"
    JUNGLE_HOLDER = "jungle_holder"
    JUNGLE_BUG = "jungle_bug"
    POND_HOLDER = "pond_holder"
    POND_SPIN = "pond_spin"
    POND_DIAL = "pond_dial"
    BATTLE_HOLDER = "battle_holder"
    BATTLE_LAUNCH = "battle_launch"
    OVER = "over"

    def __init__(self, value: str) -> None:
        phase, _, asks = value.partition("_")
        self.phase = Phase(phase)
        self.asks = asks or None


AFTER_A_SPIN = (Stage.PATH_LANDED, Stage.PATH_TRADE, Stage.POND_DIAL)


class Claim(Enum):
    """How the turn on the path stands with the extra turn."""

    OPEN = auto()
    CLAIMED = auto()
    EXTRA = auto()
    """This is the extra turn, and it earns no other."""


class LastTurn(NamedTuple):
    """A finished turn whose player may still claim, late."""

    seat: int
    tracker: Tracker
    """As that turn started."""
    swap: Swap | None


class State(NamedTuple):
    players: tuple[str, ...]
    resumes_after_lander: bool
    spends_shields: bool
    tracker: Tracker
    shields: tuple[int, ...]
    extra_shots: tuple[int, ...]
    """A helping hand for the youngest, in each of their battle turns."""
    stage: Stage = Stage.START_HOLDER
    actor: int = 0
    """Means nothing while `holder` is asked. When the game is over, it is the winner."""
    claim: Claim = Claim.OPEN
    last_turn: LastTurn | None = None
    challenges_won: int = 0
    lander: int = 0
    hits: int = 0
    boulders: int = BOULDERS
    shots: int = 0
    have_shot: frozenset[int] = frozenset()
    """The seats that have had a turn in the battle."""
    away: frozenset[int] = frozenset()

    @property
    def phase(self) -> Phase:
        return self.stage.phase

    @property
    def player(self) -> str:
        return self.players[self.actor]

    @property
    def next_stop(self) -> Phase:
        return STOPS[self.challenges_won]

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.players)) if seat not in self.away)

    def taker_of(self, seat: int) -> int:
        """Who takes a turn that falls to this seat."""
        return first_present(seat, len(self.players), self.away)

    def left_of(self, seat: int) -> int:
        return self.taker_of(seat + 1)

    def shots_for(self, seat: int) -> int:
        """In a battle turn that starts now."""
        is_spent = self.spends_shields and seat in self.have_shot
        return 1 + self.extra_shots[seat] + (0 if is_spent else self.shields[seat])

    def claimants(self) -> tuple[int, ...]:
        """Who may claim an extra turn now."""
        if self.phase is not Phase.PATH:
            return ()
        late = (self.last_turn.seat,) if self.last_turn and self.last_turn.seat != self.actor else ()
        return (*late, self.actor) if self.claim is Claim.OPEN else late


def _graveyard_is_next(state: State) -> bool:
    return state.next_stop is Phase.GRAVEYARD


def _jungle_is_next(state: State) -> bool:
    return state.next_stop is Phase.JUNGLE


def _pond_is_next(state: State) -> bool:
    return state.next_stop is Phase.POND


def _battle_is_next(state: State) -> bool:
    return state.next_stop is Phase.BATTLE


def _third_hit(state: State) -> bool:
    return state.hits == HITS_TO_FINISH - 1


def _a_decoy_stands(state: State) -> bool:
    return state.boulders > 1


def _both_decoys_stand(state: State) -> bool:
    return state.boulders == BOULDERS


def _stays(stage: Stage, *triggers: str) -> list[Transition[Stage]]:
    return [Transition(trigger, stage, stage) for trigger in triggers]


MACHINE = StageMachine(
    Stage,
    [
        Transition("holder", Stage.START_HOLDER, Stage.PATH_SPIN),
        Transition("spin number", Stage.PATH_SPIN, Stage.PATH_LANDED),
        *_stays(Stage.PATH_SPIN, "spin line", "spin mufasa", "extra"),
        Transition("landed blank", Stage.PATH_LANDED, Stage.PATH_SPIN),
        Transition("landed nala", Stage.PATH_LANDED, Stage.PATH_TRADE),
        Transition("landed challenge", Stage.PATH_LANDED, Stage.GRAVEYARD_HOLDER, _graveyard_is_next),
        Transition("landed challenge", Stage.PATH_LANDED, Stage.JUNGLE_HOLDER, _jungle_is_next),
        Transition("landed challenge", Stage.PATH_LANDED, Stage.POND_HOLDER, _pond_is_next),
        Transition("landed battle", Stage.PATH_LANDED, Stage.BATTLE_HOLDER, _battle_is_next),
        *_stays(Stage.PATH_LANDED, "extra"),
        Transition("trade", Stage.PATH_TRADE, Stage.PATH_SPIN),
        *_stays(Stage.PATH_TRADE, "extra"),
        Transition("holder", Stage.GRAVEYARD_HOLDER, Stage.GRAVEYARD_SKULL),
        Transition("skull hit", Stage.GRAVEYARD_SKULL, Stage.PATH_SPIN, _third_hit),
        *_stays(Stage.GRAVEYARD_SKULL, "skull hit", "skull miss"),
        Transition("holder", Stage.JUNGLE_HOLDER, Stage.JUNGLE_BUG),
        Transition("bug hit", Stage.JUNGLE_BUG, Stage.PATH_SPIN, _third_hit),
        *_stays(Stage.JUNGLE_BUG, "bug hit", "bug miss"),
        Transition("holder", Stage.POND_HOLDER, Stage.POND_SPIN),
        Transition("spin number", Stage.POND_SPIN, Stage.POND_DIAL),
        *_stays(Stage.POND_SPIN, "spin line", "spin mufasa"),
        Transition("dial other", Stage.POND_DIAL, Stage.POND_SPIN),
        Transition("dial mufasa", Stage.POND_DIAL, Stage.PATH_SPIN),
        Transition("holder", Stage.BATTLE_HOLDER, Stage.BATTLE_LAUNCH),
        *_stays(Stage.BATTLE_LAUNCH, "launch miss"),
        Transition("launch boulder", Stage.BATTLE_LAUNCH, Stage.BATTLE_LAUNCH, _a_decoy_stands),
        Transition("launch boulders", Stage.BATTLE_LAUNCH, Stage.BATTLE_LAUNCH, _both_decoys_stand),
        Transition("launch scar", Stage.BATTLE_LAUNCH, Stage.OVER),
        Transition("fix turn", Stage.PATH_LANDED, Stage.PATH_SPIN),
        Transition("fix turn", Stage.PATH_TRADE, Stage.PATH_SPIN),
        Transition("fix turn", Stage.POND_DIAL, Stage.POND_SPIN),
        *_stays(Stage.PATH_SPIN, "fix turn"),
        *_stays(Stage.GRAVEYARD_SKULL, "fix turn", "fix hits"),
        *_stays(Stage.JUNGLE_BUG, "fix turn", "fix hits"),
        *_stays(Stage.POND_SPIN, "fix turn"),
        *_stays(Stage.BATTLE_LAUNCH, "fix turn", "fix boulders"),
    ],
)
