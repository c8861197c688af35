"""Two small made-up levels, and a way to play on them with no table.

Ada's:  p2 - p1 - home - lock(warp) - gate(warp)      Ben's:  q2 - q1 - base - vault - dock(warp)
                   | \\                                                  |
                   a   b    (both lead to fork)                       w - x - h1 - y - h2
                   fork - g1 - g2
"""

from companion.engine.moves import Refusal
from companion.games import find_game
from companion.store.box import save_missing_pieces
from companion.store.record import Record, explain

WOOD = """\
level wood Ada
tile home 4 nexus
tile p1 5 patch star heart
tile p2 3 patch
tile lock 5 lock warp
tile gate 4 warp
tile a 4
tile b 4
tile fork 4
tile g1 4 glitch
tile g2 4 glitch
link p2 p1 home lock gate
link home a fork b home
link fork g1 g2
character Pip star+1 heart+2 moon+5
locked Tuck
"""
SEA = """\
level sea Ben
tile base 4 nexus
tile q1 4 patch
tile q2 4 patch
tile vault 4 lock
tile dock 4 warp
tile w 4
tile x 4
tile y 4
tile h1 4 glitch
tile h2 4 glitch
link q2 q1 base vault dock
link base w x h1 y h2
character Marlow
locked item Lantern
"""
START = "game kingdomania\nplayers Ada, Ben\n"
ONE, TWO = START + WOOD, START + WOOD + SEA


def after(header, *moves):
    *_, (_, head) = Record(header + "\n".join(moves), "the test").replay()
    return head


def why_not(head, move):
    try:
        head.play(head.read(move))
    except Refusal as refusal:
        return explain(find_game("kingdomania"), refusal)
    raise AssertionError(f"`{move}` was accepted")


def choose(table, *labels):
    """Step through spoken lists, choosing what ends in each of these words."""
    for label in labels:
        for _ in range(50):
            if table.instruction.endswith(label):
                break
            table.press("b")
        else:
            raise AssertionError(f"{label} is not offered: {table.said[-50:]}")
        table.press("ok")


def lose_the_die():
    save_missing_pieces(find_game("kingdomania"), ["die"])
