"""The guide, from the buttons alone."""

import pytest

from companion.testing import Refusal
from tests.games.kingdomania.levels import START, choose, lose_the_die

BUILD = ("ok",) * 5
BUILT = "next\n" * 4


@pytest.fixture
def built(open_table):
    def build(*players):
        table = open_table("kingdomania", players, rig="starter")
        table.press(*BUILD)
        return table

    return build


def test_the_first_turn_has_no_check(built):
    table = built("Ada")
    assert (table.mode, table.asks, table.lit_seat) == ("guide", "act", "Ada")


def test_after_a_turn_each_a_quiet_turn_is_one_press_and_a_short_line(built):
    table = built("Ada", "Ben")
    table.press(*["ok"] * 4)
    words = []
    for player in ("Ada", "Ben") * 6:
        assert table.actor == player
        table.wait(30)
        table.press("ok")
        words.append(len(table.last_said.split()))
    # The first few teach a rule, and every other round says what has been counted.
    assert max(words[6:]) <= 16


def test_the_next_childs_button_is_their_go_and_any_other_is_asked_about(built):
    table = built("Ada", "Ben", "Cy")
    table.press(*["ok"] * 6, "Ben")
    assert (table.actor, table.question) == ("Ben", None)
    table.press("Ada")
    assert (table.actor, table.question["fact"]) == ("Ben", "turn")


def test_a_glitch_does_not_end_a_quick_turn_and_each_level_is_then_checked(built):
    table = built("Ada", "Ben")
    table.press(*["ok"] * 4)
    assert "Nexus" not in table.instruction
    table.press("a", "a")
    assert table.actor == "Ada"
    for player in ("Ben", "Ada"):
        table.press("ok")
        assert (table.actor, "Nexus" in table.instruction, "No Glitch" in table.last_said) == (player, True, False)


def test_a_glitch_in_the_actions_goes_on_with_the_turn_and_one_at_the_end_passes_it(built):
    table = built("Ada", "Ben")
    table.press("a")
    assert "On Ada's level, move both Glitches one tile nearer the Nexus. On Ben's level, pick one" in table.last_said
    table.press("ok", "a")
    assert (table.asks, table.actor) == ("check", "Ben")


def test_it_never_infers_a_loss(built):
    table = built("Ada")
    table.press(*["a"] * 30)
    assert (table.over, table.plugged) == (False, {"1": 0})


def test_the_second_glitch_needs_the_tick(built):
    table = built("Ada")
    table.press("ok", "a", "c", "c")
    assert (table.over, table.plugged) == (False, {"1": 1})
    table.press("ok")
    assert table.outcome == "lost"
    assert "Bravely played, Ada" in table.last_said


def test_a_patch_that_is_counted_again_wins_nothing_by_itself(built):
    table = built("Ada")
    table.press("ok", "ok", "b", "ok")
    assert "I count one Patch home" in table.instruction
    table.press("b")
    table.wait(25)
    table.press("ok")
    assert (table.home, table.asks) == ({"1": 1}, "check")


def test_every_level_must_be_patched(built):
    table = built("Ada", "Ben")
    table.press("ok", "ok", "b", "ok", "b", "ok")
    assert (table.patched, table.over) == (["2"], False)
    table.press("a")
    assert table.plugged == {"1": 0, "2": 0}
    assert "Ben's level" not in table.last_said
    table.press("ok", "b", "b", "ok")
    assert (table.outcome, table.shows[-1]) == ("won", "victory")


def test_a_plug_on_a_level_that_was_mended_by_mistake_reopens_it(open_table):
    table = open_table(record=f"{START}levels 2\n{BUILT}fix patches 2 2\nnext\nnext")
    table.press("c", "undo", "c", "ok")
    assert (table.home["2"], table.plugged["2"]) == (1, 1)


def test_a_picture_fills_in_the_ticks_that_were_forgotten(built):
    table = built("Ada", "Ben")
    table.press("ok", "c")
    assert "Nexus of Ben's level?" in table.instruction
    table.press("ok")
    assert table.plugged == {"1": 0, "2": 1}
    assert "Ben" in table.instruction
    assert "next  # assumed" in table.record
    table.press("undo")
    assert (table.asks, table.actor) == ("roll", "Ada")


@pytest.mark.parametrize("players", [("Ada",), ("Ada", "Ben")])
@pytest.mark.parametrize(("ticks", "asks"), [(0, "act"), (1, "roll")])
def test_adas_patch_is_cheered_at_once_on_her_own_level_and_her_turn_goes_on(built, players, ticks, asks):
    table = built(*players)
    table.press(*["ok"] * ticks, "b")
    assert (table.asks, table.actor, table.home["1"], sum(table.home.values())) == (asks, "Ada", 1, 1)
    assert table.shows[-1] == "arrival"


def test_a_helpers_patch_goes_to_a_level_that_needs_it(open_table):
    table = open_table(record=f"{START}levels 3\n{BUILT}fix patches 1 2\n")
    table.press("b")
    assert table.instruction.startswith("Is there a Patch on the Nexus of level 2?")
    table.press("undo", "ok")
    assert (table.home, table.moves[-1]) == ({"1": 2, "2": 0, "3": 1}, "nexus patch 3")


def test_a_patch_that_ada_pushed_home_on_bens_level_ends_up_counted_there(built):
    table = built("Ada", "Ben")
    table.press("ok", "ok", "ok", "ok", "b", "ok")
    assert "I count nothing" in table.instruction
    table.press("b")
    assert table.instruction.startswith("Is there a Patch on the Nexus of Ada's level?")
    table.press("undo")
    assert table.home == {"1": 0, "2": 1}


def test_powers_are_read_out_while_choosing_and_while_acting(open_table):
    table = open_table("kingdomania", ("Ada",), board="sample")
    table.press(*BUILD[1:])
    assert "hear the powers" in table.instruction
    table.press("Ada")
    assert table.last_said == "Pip: Add 2 to a roll."
    table.press("ok", *["Ada"] * 5)
    assert table.last_said.startswith("Juniper, for one action: Hop to any tile")
    table.press("ok")
    assert table.asks == "roll"


def test_help_is_about_where_they_are(open_table):
    for fix, first in (("patches 1 0", "Walk one or two"), ("plugged 1 1", "push a Glitch"), ("patches 1 2", "Warp")):
        table = open_table(record=f"{START}levels 2\n{BUILT}fix {fix}")
        table.press("Ada")
        assert first in table.last_said


def test_a_glitch_pressed_first_does_not_turn_a_win_into_a_loss(open_table):
    table = open_table(record=f"{START}levels 1\n{BUILT}nexus patch\nfix plugged 1 1\nnext\nnext\n")
    table.press("c")
    table.press("ok")
    assert table.instruction.startswith("Patches count first. Is one still missing")
    table.press("undo")
    assert table.outcome == "won"


@pytest.mark.parametrize("ending", ["nexus patch\nnexus patch", "nexus glitch\nnexus glitch"])
def test_a_seat_after_the_end_reopens_it_only_on_a_yes(open_table, ending):
    table = open_table(record=f"{START}levels 1\n{BUILT}next\nnext\n{ending}")
    table.press("Ben", "undo")
    assert table.over
    table.press("Ada")
    assert table.over
    assert table.instruction.startswith(("Is a Patch still missing", "Was I wrong about the crash?"))
    table.press("ok")
    assert table.asks == "check"


def test_a_level_that_was_counted_too_soon_is_looked_at_when_the_win_is_denied(open_table):
    table = open_table(record=f"{START}levels 2\n{BUILT}fix patches 2 2\nnexus patch")
    table.press("b")
    assert "every level" in table.instruction
    table.press("undo")
    assert table.instruction.startswith("Are both Patches on the Nexus of Ben's level?")
    table.press("undo", "b", "ok")
    assert (table.home, table.over) == ({"1": 2, "2": 1}, False)


def test_a_plug_with_no_glitch_ever_rolled_is_asked_about_first(built):
    table = built("Ada")
    table.press("ok", "ok", "c")
    assert table.instruction.startswith("Is there a Glitch on the Nexus")
    assert table.plugged == {"1": 0}
    table.press("ok")
    assert table.plugged == {"1": 1}


def test_a_long_quiet_in_the_actions_brings_a_reminder_and_moves_nothing(built):
    table = built("Ada")
    table.wait(130)
    assert table.last_said.endswith("and then press the tick.")
    assert table.asks == "act"
    table.press("ok")
    assert table.asks == "roll"


def test_history_says_what_a_fix_changed_and_the_turn_is_offered_to_nobody_away(built):
    table = built("Ada", "Ben")
    table.play("fix patches 2 1", "undo")
    assert "the fix of Ben's level to 1 Patch home" in table.last_said
    table.play("away Ben")
    table.hold("ok")
    choose(table, "Fix the turn.", "level 2")
    assert (table.level, table.actor) == ("2", "Ada")


def test_ben_says_that_it_is_his_turn(built):
    table = built("Ada", "Ben")
    table.press("Ben", "ok")
    assert (table.asks, table.actor, table.level) == ("check", "Ben", "2")


def test_three_children_share_one_level(open_table):
    table = open_table("kingdomania", ("Ada", "Ben", "Cy"))
    table.press("a", "a", "ok", *BUILD[1:])
    turns = []
    for _ in range(4):
        turns.append((table.actor, table.level))
        table.press("ok", "ok")
    assert turns == [("Ada", "1"), ("Ben", "1"), ("Cy", "1"), ("Ada", "1")]


def test_a_child_who_leaves_is_passed_over(built):
    table = built("Ada", "Ben", "Cy")
    table.play("away Ben")
    table.press("ok", "ok")
    assert table.actor == "Cy"
    table.press("ok", "ok")
    assert table.actor == "Ada"


def test_a_child_who_is_away_and_presses_twice_is_still_asked_back(built):
    table = built("Ada", "Ben")
    table.play("away Ben")
    table.press("Ben", "Ben", "ok")
    assert (table.away, table.actor) == ([], "Ada")


def test_a_count_is_fixed_from_the_menu_but_no_fix_ends_the_game(built):
    table = built("Ada", "Ben")
    table.hold("ok")
    choose(table, "Fix how many Patches are home.", "Ben's level", "2")
    assert table.patched == ["2"]
    for move in ("fix patches 1 2", "fix plugged 1 2", "move Pip home"):
        with pytest.raises(Refusal):
            table.play(move)


def test_the_companion_rolls_for_a_lost_die(built):
    lose_the_die()
    table = built("Ada", "Ben")
    assert "made-up one" in " ".join(table.said)
    table.press("Ada")
    rolled = table.moves[-1]
    assert (rolled.split()[0], table.asks, "roll" in table.shows) == ("roll", "act", True)
    table.press("undo", "Ada")
    assert table.moves[-1] == rolled
    table.press("ok", "Ada")
    assert table.actor == "Ben"
    table.press("ok", "Ben", "ok")
    assert (table.actor, table.moves[-1].split()[0]) == ("Ben", "roll")
