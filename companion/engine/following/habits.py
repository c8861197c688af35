"""How children slip. Every rate is an assumption: no child has been measured."""

from itertools import product
from typing import NamedTuple

from companion.engine.reports import ROLLS, Habit, Report, Signal
from companion.engine.setting import Setting, Spinning, Way

STEP_SECONDS = 2.0


class Care(NamedTuple):
    prior: float
    forgets: float
    """To press for good news, or to answer a prompt."""
    strays: float
    """Each button, each second."""
    slips: float
    """Scales the chances that a game marks as slips."""
    ignores: float
    """A question goes unanswered."""
    errs: float
    """An answer is wrong."""
    eager: float
    """A press for my go, or for news that the voice has given."""
    fidgets: float
    """The odds that an Undo was for nothing."""


class Pace(NamedTuple):
    prior: float
    moving: float
    """Each step's chance of getting on with a turn."""
    resting: float
    """And of beginning the next."""
    lingering: float = 1.0
    """Each step's chance of going on like this with no report."""


class Family(NamedTuple):
    care: Care
    pace: Pace
    is_keen: bool
    """They press for their go, or tap each spin."""

    @property
    def prior(self) -> float:
        return self.care.prior * self.pace.prior

    def may_become(self, other: "Family") -> bool:
        """They change in one way at a time, and grow no more careful as they tire."""
        changes = sum(mine != theirs for mine, theirs in zip(self, other, strict=True))
        is_lapse = HEEDLESS in (self.care, other.care) and changes > 0 and CARELESS in (self.care, other.care)
        return (changes == 1 or is_lapse) and other.care.slips >= self.care.slips


CAREFUL = Care(0.45, forgets=0.008, strays=2e-5, slips=0.1, ignores=0.03, errs=0.004, eager=0.008, fidgets=0.02)
CARELESS = Care(0.55, forgets=0.11, strays=9e-4, slips=1.0, ignores=0.11, errs=0.025, eager=0.1, fidgets=1.0)
HEEDLESS = CARELESS._replace(prior=0.01, forgets=0.65, ignores=0.3, eager=0.03)
"""They have missed the lesson, or have stopped bothering."""
DEAF = CAREFUL._replace(prior=0.04, forgets=0.002, strays=1.5e-3, slips=0.05, ignores=0.999, eager=0.002)
"""They know the buttons, and have the sound turned down."""
FAULTLESS = Care(1.0, forgets=0.0, strays=1e-9, slips=0.0, ignores=0.5, errs=0.0, eager=0.0, fidgets=0.0)
PACES = (Pace(0.25, 0.85, 0.7), Pace(0.5, 0.6, 0.35), Pace(0.25, 0.45, 0.11))
RUSHED = Pace(1.0, 0.0, 0.0, lingering=0.5)
"""Somebody is trying the buttons, or telling all at once what has happened. Their turns take no time."""
LEAVES, RETURNS = 0.005, 0.017
"""The chance of leaving the room at any point, and each step's of coming back."""
CHANGES = 0.005
"""That a family has become careless, or more or less quick or keen, since its last report."""
HURRIES = 0.025
"""That a report comes however little time its turns would have had."""
OUT_OF_TURN = 0.001
FALSE_CLAIMS = 0.02
"""The odds that a press was not meant after all, once the tick has said that it was."""
# Reports a second that make no move.
PROMPTED = 0.05
"""For a prompt that is out of date; or the tick, to hear again what came of a press."""
MISHEARD = 0.01
"""By the wrong child, for a prompt."""
BEGGING = 0.15
"""By a winner who has not been cheered."""
MASHING, ECHOING, CHORUS = 0.06, 0.002, 0.3
"""Again, after a stray press; again, or by a copycat; and at once by another child, or after a sensor."""
LATE = 0.02
"""For news that was forgotten."""
FIDDLING = 0.2
"""With anything, while the board is set up."""
REPEAT_SECONDS, COPY_SECONDS, CLAIMING_SECONDS = 9.0, 3.0, 10.0


class Voice(NamedTuple):
    """What the companion has told the table, as far as that changes what they press."""

    asks: str | None = None
    named: int | None = None
    """Whose turn it has called."""
    announced: tuple[Signal, ...] = ()
    shown: frozenset[str | None] | None = None
    """On a page, the reports and the prompts that it has a place for. A child does not tap for any other."""


def families(setting: Setting) -> list[Family]:
    if setting.way is Way.NO_BOX:
        return [Family(FAULTLESS, RUSHED._replace(lingering=0.99), False)]
    # A family that has set up keys, and is asked for one at every turn, presses them unless it is heedless.
    keenness = (False, True) if setting.spinning is Spinning.UNSENSED else (setting.spinning is Spinning.KEYED,)
    return [
        *(Family(*each) for each in product((CAREFUL, CARELESS), PACES, keenness)),
        *(Family(CAREFUL, RUSHED, is_keen) for is_keen in keenness),
        *(Family(care, PACES[1], False) for care in (HEEDLESS, DEAF)),
    ]


def odds(signal: Signal, family: Family, voice: Voice, setting: Setting) -> tuple[float, float]:
    """The chances that a move goes ahead with this report, and without it."""
    care = family.care
    match signal.habit:
        case Habit.NEWS | Habit.TAPPED if voice.shown is not None and signal.what not in voice.shown:
            given = 0.02
        case Habit.GO if voice.shown is not None and signal.asks not in voice.shown:
            given = 0.02
        case Habit.NEWS:
            given = max(care.eager, 0.02) if signal in voice.announced else 1 - care.forgets
        case Habit.ASKED:
            given = 1 - min(care.forgets, 0.2) if voice.asks == signal.asks else 0.01
        case Habit.MAYBE:
            given = 0.3
        case Habit.SENSED:
            given = 0.999
        case Habit.TAPPED if setting.spinning is Spinning.KEYED and family.is_keen:
            given = 1 - care.forgets
        case Habit.TAPPED:
            given = max(0.3, 1 - 2 * care.forgets) if family.is_keen else 0.12
        case Habit.DRAWN:
            return 1.0, 0.002 * care.slips
        case Habit.ALWAYS:
            return 1.0, 0.0
        case Habit.GO if setting.way.is_tapped and signal.asks in ROLLS and setting.spinning is not Spinning.KEYED:
            given = 0.2
        case Habit.GO if family.is_keen and signal.asks in ROLLS and not setting.is_face_told:
            given = 0.82
        case Habit.GO:
            is_followed = setting.spinning in (Spinning.SENSED, Spinning.KEYED)
            is_called = not is_followed or signal.asks not in ROLLS or voice.named == signal.who
            given = (
                care.eager * (1 if signal.asks in ROLLS else 0.4) if is_called else 0.2 if voice.named is None else 0.6
            )
    return given, 1 - given


def stray_rate(report: Report, family: Family) -> float:
    """A dial is nudged and a pawn bumped by the most careful."""
    if not report.is_sensed:
        return family.care.strays
    if report.what.startswith("spin"):
        return family.care.strays * (1.5 if report.what == "spin" else 0.3)
    return 0.003 if report.what.startswith("dial") else 0.0003
