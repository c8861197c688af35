"""Simulated players of Kingdomania. They ask for the referee if the companion knows their collection."""

import random

from companion.engine.moves import Header
from companion.engine.ply import Board
from companion.games.kingdomania.board import KingdomaniaBoard
from companion.games.kingdomania.rules import Either
from companion.simulation.family import Family
from companion.simulation.kingdomania.building import build, levels_in
from companion.simulation.kingdomania.guided import GuidedFamily
from companion.simulation.kingdomania.refereed import RefereedFamily


class KingdomaniaFamily(GuidedFamily):
    @classmethod
    def set_up(cls, header: Header, told: Board[Either, None], chance: random.Random) -> tuple[type[Family], Header]:
        assert isinstance(told, KingdomaniaBoard)
        if most := levels_in(told.collection):
            return RefereedFamily, build(header, told.collection, chance.randint(1, most), chance)
        return cls, header


FAMILY = KingdomaniaFamily
