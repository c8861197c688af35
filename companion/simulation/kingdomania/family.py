"""Children who play Kingdomania. They ask for the referee if the companion knows their collection."""

import random
from typing import Any

from companion.engine.moves import Header
from companion.simulation.children import Children
from companion.simulation.kingdomania.cardboard import build, levels_in
from companion.simulation.kingdomania.guided import GuidedFamily
from companion.simulation.kingdomania.refereed import RefereedFamily


class KingdomaniaFamily(GuidedFamily):
    @classmethod
    def set_up(cls, header: Header, told: Any, chance: random.Random) -> tuple[type[Children], Header]:
        if most := levels_in(told.collection):
            return RefereedFamily, build(header, told.collection, chance.randint(1, most), chance)
        return cls, header


FAMILY = KingdomaniaFamily
