"""Powers, items and fixes: the players say what happens."""

import pytest

from companion.base.phrasebook import open_phrasebook
from companion.games.kingdomania.referee.cues import RefereeCues
from companion.games.kingdomania.rules import KingdomaniaRules
from tests.games.kingdomania.levels import ONE, TWO, after, choose, lose_the_die, why_not

LANTERN_FREE = ("fix free Lantern",)


def use(table, *labels):
    table.press("c")
    choose(table, *labels)


def test_a_power_whose_effect_is_known_needs_only_choosing(open_table):
    table = open_table(record=ONE + "move Pip p2", board="sample")
    use(table, "Use Pip's power")
    table.play("push Pip patch p1 1")
    assert (table.patches, table.spent) == (["p1", "p1"], ["Pip"])


@pytest.mark.parametrize(("face", "effect"), [("1", "effect bonus 2 last"), ("0", "effect bonus 2")])
def test_its_bonus_goes_to_the_try_just_missed_if_that_is_enough(open_table, face, effect):
    table = open_table(record=ONE + f"move Pip p2\npush Pip patch p1 {face}", board="sample")
    use(table, "Use Pip's power")
    assert table.moves[-1] == effect


def test_a_power_that_can_do_nothing_is_not_spent(open_table):
    table = open_table(record=TWO, board="sample")
    use(table, "Use Marlow's power")
    assert ("no roll" in table.last_said, table.spent) == (True, [])


def test_an_item_is_not_offered_twice_running_and_a_broom_sweeps_once(open_table):
    table = open_table(record=TWO + "fix free Lantern\nsafe", board="sample")
    use(table, "Use Lantern")
    with pytest.raises(AssertionError, match="not offered"):
        use(table, "Use Lantern")
    table = open_table(record=TWO.replace("Lantern", '"Broom 2"') + 'fix free "Broom 2"', board="sample")
    use(table, "Use Broom 2", "y")
    assert table.moves[1:] == ['use "Broom 2"', "effect place glitch h1 y", 'effect remove "Broom 2"']


def test_without_a_collection_the_players_read_the_tile_and_say_if_it_is_an_action(open_table):
    table = open_table(record=ONE)
    use(table, "as an action")
    assert ("Its tile says what it does." in table.last_said, table.spent) == (True, [])
    choose(table, "It moves a piece.", "the Glitch on g1", "g2")
    use(table, "More of what Pip does.", "It adds to the next try.", "2")
    assert table.moves == ["power Pip action", "effect place glitch g1 g2", "effect bonus 2"]


def test_another_player_uses_a_power_out_of_turn_with_their_own_button(open_table):
    table = open_table(record=TWO + "move Pip p1\npush Pip patch home 0", board="sample")
    table.press("Ben", "ok")
    choose(table, "the sure win")
    assert (table.spent, table.actor, table.patches[0]) == (["Marlow"], "Ada", "home")


def test_an_effect_needs_a_power_just_used():
    assert why_not(after(ONE), "effect place Pip g2") == "Use a power or an item first."
    assert why_not(after(ONE, "power Pip", "move Pip a"), "effect bonus 1") == "Use a power or an item first."


def test_a_bonus_lasts_for_one_try():
    head = after(
        ONE, "move Pip p2", "roll 1", "power Pip", "effect bonus 2", "push Pip patch p1 0", "push Pip patch p1 1"
    )
    assert head.facts()["patches"] == ["p1", "p2"]


def test_a_bonus_can_rescue_the_try_just_made():
    head = after(ONE, "move Pip p2", "push Pip patch p1 1", "power Pip", "effect bonus 2 last")
    assert (head.facts()["patches"], head.facts()["spent"]) == (["p1", "p1"], ["Pip"])
    assert why_not(head, "move Pip p1") == "Pip is done for this turn."


def test_a_roll_taken_again_puts_the_glitches_back():
    rolled = ("move Pip p2", "push Pip patch p1 glitch", "glitch g1 fork", "glitch g2 g1")
    state = after(ONE, *rolled, "power Pip", "effect reroll 3").facts()
    assert (state["glitches"], state["patches"]) == (["g1", "g2"], ["p1", "p1"])


def test_a_power_cannot_change_the_roll_that_gave_it():
    assert "no roll" in why_not(after(ONE, "move Pip lock", "unlock Pip 9", "power Tuck"), "effect reroll 1")
    assert "no roll" in why_not(after(ONE, "power Pip", "roll 1", "power Pip"), "effect reroll 1")


def test_a_power_may_give_an_action_or_a_recharge():
    moves = ("move Pip a", "move Pip b", "power Pip", "power Marlow", "effect action Pip", "effect recharge Pip")
    state = after(TWO, *moves, "move Pip home").facts()
    assert (state["figures"]["Pip"], state["spent"]) == ("home", ["Marlow"])


def test_an_item_works_again_and_again_but_only_on_its_level():
    assert why_not(after(TWO), "use Lantern") == "Lantern is still locked up."
    head = after(TWO, *LANTERN_FREE, "use Lantern", "effect place glitch h1 y", "use Lantern")
    assert head.facts()["glitches"] == ["g1", "g2", "y", "h2"]
    for effect in ("place glitch g1 g2", "place Pip a", "action Pip", "bonus 1"):
        assert why_not(head, f"effect {effect}") == "Lantern only works on the level where it lies."
    assert "their own level" in why_not(head, "effect place glitch y g2")


def test_a_removed_item_is_gone():
    head = after(TWO, *LANTERN_FREE, "use Lantern", "effect remove Lantern")
    assert "Lantern" not in head.facts()["figures"]
    assert why_not(head, "use Lantern") == "Lantern has been put away."


def test_a_power_can_save_the_game_from_the_stand_ins_last_glitch(open_table):
    lose_the_die()
    doomed = ONE + "fix place glitch g1 a\nfix place glitch g2 b\nmove Pip p1\nmove Pip p2"
    for seed in range(100):
        table = open_table(record=doomed, seed=seed)
        table.press("Ada")
        if "would crash the game" in table.last_said:
            break
    assert not table.over
    choose(table, "Yes, Pip's power.")
    assert table.moves[-2] == "power Pip"
    assert (table.over, table.glitches) == (False, ["a", "b"])


def test_the_grown_up_fixes_the_game_from_the_menu(open_table):
    table = open_table(record=TWO + "fix place glitch g1 home\nroll 1\nroll 1")
    for path in (
        ("Fix where a piece is.", "the Patch on p2", "home"),
        ("Unlock a figure.", "Tuck"),
        ("Fix a power.", "Tuck's power is spent"),
        ("Fix how many Glitches are plugged in.", "wood: 0 Glitches plugged in"),
        ("Fix the turn.", "sea"),
        ("Fix the actions that are left.", "Marlow has one action"),
    ):
        table.hold("ok")
        choose(table, *path)
    assert (table.patches[:2], table.spent, table.plugged["wood"]) == (["p1", "home"], ["Tuck"], 0)
    assert "home" in table.glitches
    assert table.instruction.startswith("Ben: Marlow has one action.")


BONUS_LEFT_BEHIND = """fix free Lantern
fix place Lantern home
use Lantern
effect bonus 2
fix place Pip q1
push Pip patch base 2
"""


def test_an_items_bonus_waits_for_a_try_on_its_own_level():
    assert "base" not in after(TWO + BONUS_LEFT_BEHIND).state.patches
    assert "home" in after(TWO + BONUS_LEFT_BEHIND, "fix place Pip p1", "push Pip patch home 1").state.patches


def test_a_game_saved_when_that_bonus_travelled_opens_as_it_was_played(open_table, monkeypatch):
    with monkeypatch.context() as first_release:
        first_release.setattr(KingdomaniaRules, "version", 1)
        table = open_table(record=TWO + BONUS_LEFT_BEHIND)
    table.restart()
    assert "base" in table.patches


def test_a_screen_has_a_label_for_a_roll_that_is_taken_again():
    head = after(ONE, "move Pip p1", "push Pip patch home 0", "power Pip", "effect reroll 5")
    label = RefereeCues().label(head.parent, head.move)
    assert open_phrasebook("kingdomania").say(label) == "The last roll is taken again."
