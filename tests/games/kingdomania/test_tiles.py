"""What the referee offers a screen."""

import random

from companion.engine.meanings import Choose, Confirm, Play
from companion.engine.moves import Refusal
from companion.games.kingdomania.referee import options, wording
from tests.games.kingdomania.levels import TWO


def reached(meant, head):
    """The first move of every way through the questions that follow."""
    try:
        meaning = meant()
    except Refusal:
        return
    if isinstance(meaning, Play):
        yield meaning.head.since(head)[0].move
    elif isinstance(meaning, Confirm):
        yield from reached(meaning.yes, head)
    elif isinstance(meaning, Choose):
        pictures = [choice.move for choice in meaning.choices]
        assert all(pictures)
        assert len(set(pictures)) == len(pictures)
        for choice in meaning.choices:
            yield from reached(choice.chosen, head)


def test_pictures_lead_to_every_legal_action_and_no_other(open_table):
    chance, verbs = random.Random(3), set()
    table = open_table(record=TWO + "fix free Tuck\nfix free Lantern\nfix place Pip vault", board="sample")
    for _ in range(40):
        at = table._table.moment()
        head, tiles = at.head, table._table._controls.tiles(at)
        moves = {wording.plan_of(each) for tile in tiles for each in reached(tile.meant, head)}
        plans = {plan for plan in moves if plan.verb not in ("power", "use", "safe")}
        legal = set(options.plans(head.state))
        assert plans == legal or (head.state.own_glitches and plans and plans < legal)
        verbs |= {plan.verb for plan in moves}
        table.play(head.rules.write(chance.choice(head.prompt.options)))
        if table.over:
            break
    assert verbs >= {"move", "push", "throw", "glitch", "power", "use", "roll", "safe"}


def test_with_actions_left_no_one_tap_ends_the_turn(open_table):
    table = open_table(record=TWO)._table
    tiles = {tile.move: tile for tile in table._controls.tiles(table.moment())}
    assert [(each.verb, tile.size) for each, tile in tiles.items() if each.verb in ("roll", "safe")] == [
        ("roll", "small")
    ]
    assert isinstance(tiles[options.ROLL].meant(), Confirm)
