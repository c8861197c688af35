"""Kingdomania, put together. A game's header chooses the guide or the referee."""

from dataclasses import replace

from companion.games.kingdomania.board import KingdomaniaBoard
from companion.games.kingdomania.cast import KingdomaniaCast
from companion.games.kingdomania.guide.controls import GuideControls
from companion.games.kingdomania.guide.cues import GuideCues
from companion.games.kingdomania.guide.rules import NEXUS_PATCH, Tally
from companion.games.kingdomania.parts import SUCCESS
from companion.games.kingdomania.referee import hints, options
from companion.games.kingdomania.referee.controls import RefereeControls
from companion.games.kingdomania.referee.cues import RefereeCues
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.rules import GuideRules, RefereeRules
from companion.games.kingdomania.teacher import PARTS
from companion.kit import Game, Move, Ply


def _hurry_guide(head: Ply[Tally, None]) -> Move:
    return NEXUS_PATCH if NEXUS_PATCH in head.prompt.options else head.prompt.options[0]


def _hurry_referee(head: Ply[State, None]) -> Move:
    plan = hints.best(head.state, (SUCCESS,)).plan
    return options.with_face(plan, SUCCESS) if plan.verb in options.ROLLED else plan


_GUIDE = Game(GuideRules(), KingdomaniaBoard, GuideControls, GuideCues(), PARTS, _hurry_guide, cast=KingdomaniaCast())
_REFEREE = replace(_GUIDE, rules=RefereeRules(), controls=RefereeControls, cues=RefereeCues(), hurry=_hurry_referee)
GAME = replace(_GUIDE, variants=(_REFEREE,))
