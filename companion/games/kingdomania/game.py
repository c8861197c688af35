"""Kingdomania, put together."""

from companion.engine.game import Game
from companion.engine.moves import Move
from companion.games.kingdomania.board import KingdomaniaBoard
from companion.games.kingdomania.controls import KingdomaniaControls
from companion.games.kingdomania.cues import Head, KingdomaniaCues
from companion.games.kingdomania.guide.rules import NEXUS_PATCH
from companion.games.kingdomania.parts import SUCCESS
from companion.games.kingdomania.referee import hints, options
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.rules import KingdomaniaRules
from companion.games.kingdomania.teacher import PARTS


def _hurry(head: Head) -> Move:
    if isinstance(head.state, State):
        plan = hints.best(head.state, (SUCCESS,)).plan
        return options.with_face(plan, SUCCESS) if plan.verb in options.ROLLED else plan
    return NEXUS_PATCH if NEXUS_PATCH in head.prompt.options else head.prompt.options[0]


GAME = Game(KingdomaniaRules(), KingdomaniaBoard, KingdomaniaControls, KingdomaniaCues(), PARTS, _hurry)
