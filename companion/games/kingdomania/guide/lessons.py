"""The rules that a child needs next. The guide sees no tiles, so it goes by the turns."""

from companion.games.kingdomania import die
from companion.games.kingdomania.guide import reports
from companion.games.kingdomania.guide.rules import Tally
from companion.games.kingdomania.parts import GLITCH, PAIR
from companion.kit import Moment, Phrase, phrases_if


def guided(at: Moment[Tally, None]) -> tuple[Phrase, ...]:
    tally, is_real = at.head.state, not die.is_lost(at)
    turns, has_glitched = tally.turns, any(ply.move.words == (GLITCH,) for ply in at.head.backwards())
    return phrases_if(
        {
            "lesson.walk": True,
            "lesson.push": True,
            "lesson.unlock": True,
            "lesson.die": is_real,
            "lesson.home": True,
            "lesson.count": reports.is_recount_due(at.head),
            "lesson.danger": has_glitched,
            "lesson.guard": has_glitched,
            "lesson.rolls": turns >= 1,
            "lesson.sure": turns >= 1,
            "lesson.powers": turns >= 2,
            "lesson.check": turns >= 3,
            "lesson.one-at-a-time": turns >= 3,
            "lesson.turn": turns >= 4 and len(tally.players) > 1,
            "lesson.warp": turns >= 4 or PAIR in tally.home,
            "lesson.items": turns >= 5,
            "lesson.throw": turns >= 5 and len(tally.home) > 1,
            f"lesson.help.{'real' if is_real else 'stand-in'}": turns >= 6 and not at.setting.way.is_tapped,
            "tip.undo": turns >= 6,
        }
    )
