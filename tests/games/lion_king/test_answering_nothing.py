"""A table that answers no question, but whose reports are clean and whole."""

import random

from tests.support import EXAMPLES

BOARD = EXAMPLES / "lion-king-board.toml"
_RARE = ("someone", "boulders")


def play(open_table, seed):
    """The true game is typed at another table. A miss takes no time, and now and then a child fidgets."""
    chance = random.Random(seed)
    players = ("Ada", "Ben", "Cy", "Dov")[: 2 + seed % 3]
    true, table = (open_table(players=players, board=BOARD) for _ in range(2))

    def press(*buttons):
        table.wait(chance.uniform(3, 8))
        table.press(*buttons)

    while not true.over:
        asks, actor = true.asks, true.actor
        extras = [option for option in true.options if option.startswith("extra") and option != f"extra {actor}"]
        made = chance.choice([each for each in true.options if each.startswith(asks) and not each.endswith(_RARE)])
        if asks == "spin":
            made = f"spin {chance.choice(['1', '2', 'mufasa', '3', '4', '2'])}"
            made = extras[0] if extras and chance.random() < 0.08 else made
        elif asks in ("skull", "bug", "launch") and chance.random() < 0.3:
            made = f"{asks} miss"
        verb, word = made.split()
        if verb == "spin":
            if true.phase == "path" and not extras and chance.random() < 0.1:
                press(chance.choice(players))
            table.wait(chance.uniform(3, 10))
            table.spin(word)
            if true.phase == "pond" and word.isdigit():
                table.wait(chance.uniform(3, 6))
                table.turn_dial(int(word))
        elif verb in ("holder", "trade", "extra"):
            press(word, *["ok"] * (verb == "extra"))
        elif word == "hit" and chance.random() < 0.15:
            table.wait(chance.uniform(3, 8))
            table.spin()
            table.press(actor, at_once=True)
        elif word != "miss":
            press(*{"hit": [actor], "boulder": ["a"], "scar": [actor, "ok"]}[word])
        true.play(made)
    return true, table


def test_the_right_child_wins_and_the_counts_are_seldom_wrong(open_table):
    games = [play(open_table, seed) for seed in range(20)]
    assert [table.winner for _, table in games] == [true.winner for true, _ in games]
    assert sum((table.shields, table.boulders) == (true.shields, true.boulders) for true, table in games) >= 18
