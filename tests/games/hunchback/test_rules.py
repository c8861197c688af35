"""Each rule and ruling, as a record."""

import pytest

from companion.base.errors import BadInput
from companion.store.record import Record


def after(moves, players="Ada, Ben, Cy", rule=""):
    """The state after these moves, in a game where Ada starts with the Crown."""
    text = "\n".join(["game hunchback", f"players {players}", rule, "crown Ada", *moves.split("; ")])
    *_, (_, head) = Record(text, "the record").replay()
    return head.facts()


PLAIN = "spin red; landed plain"
STRIPE = "spin red; landed striped; pick nobody"


@pytest.mark.parametrize(("players", "each"), [("Ada, Ben", 2), ("Ada, Ben, Cy", 1), ("Ben, Ada, Cy, Dov", 1)])
def test_the_crown_starts_and_everyone_has_their_tokens(players, each):
    state = after("", players)
    assert (state["actor"], state["crown"], set(state["tokens"].values())) == ("Ada", "Ada", {each})


@pytest.mark.parametrize("word", ["red", "TEAL", "colour", "Color", "türkis", "3", "nobody"])
def test_any_one_word_is_a_colour(word):
    assert after(f"spin {word}")["asks"] == "landed"


def test_a_spin_on_the_line_is_spun_again():
    state = after("spin line")
    assert (state["asks"], state["actor"]) == ("spin", "Ada")


def test_each_flip_brings_a_shoe_that_can_be_picked():
    state = after("spin red; flip; flip; landed plain; spin red; landed star; pick Ada shoe")
    assert (state["scenes"], state["tokens"], state["crown"]) == (2, {"Ada": 2, "Ben": 2, "Cy": 1}, "Ada")


def test_a_player_with_no_tokens_plays_on():
    state = after("spin red; landed star; pick Ben shoe; spin red; landed star; pick Ada crown")
    assert (state["crown"], state["tokens"]) == ("Ben", {"Ada": 1, "Ben": 1, "Cy": 1})


def test_only_tokens_that_are_held_are_offered():
    assert after(f"{PLAIN}; spin red; landed star")["options"] == ["pick Ada crown", "pick Cy shoe", "pick nobody"]


def test_the_pick_comes_before_the_diamonds():
    assert after("spin red; landed star diamonds")["asks"] == "pick"
    assert after("spin red; landed star diamonds; pick nobody")["asks"] == "cathedral"


def test_the_pair_goes_in_once_for_one_extra_turn():
    inside = "spin red; landed diamond; cathedral yes"
    assert (after(inside)["actor"], after(inside)["inside"]) == ("Ada", True)
    for landing in ("diamonds", "star diamond; pick nobody", "striped diamond; pick nobody"):
        state = after(f"{inside}; spin red; landed {landing}")
        assert (state["asks"], state["actor"]) == ("spin", "Ben")


def test_a_striped_diamond_takes_the_pair_in_after_the_pick():
    assert not after("spin red; landed striped diamond")["inside"]
    state = after("spin red; landed striped diamond; pick Cy shoe")
    assert (state["asks"], state["actor"], state["inside"]) == ("spin", "Ada", True)


def test_frollo_goes_up_after_the_pick():
    assert not after("spin red; landed striped frollo")["frollo"]
    state = after("spin red; landed striped frollo; pick nobody; spin red")
    assert state["frollo"]
    assert "landed striped frollo" not in state["options"]


def test_the_last_space_is_not_one_of_the_four_striped_ones():
    state = after("; ".join([STRIPE] * 4) + "; spin red")
    assert [option for option in state["options"] if "striped" in option or "finish" in option] == ["landed finish"]


@pytest.mark.parametrize("rule", ["", "rule finish-picks 2"])
def test_the_holder_wins_on_the_last_space_at_once(rule):
    state = after("spin red; landed finish", rule=rule)
    assert (state["over"], state["winner"], state["actor"], state["options"]) == (True, "Ada", None, [])


@pytest.mark.parametrize(("pick", "winner"), [("Ada crown", "Ben"), ("Cy shoe", "Ada"), ("nobody", "Ada")])
def test_anyone_else_gets_one_last_pick(pick, winner):
    assert after(f"{PLAIN}; spin red; landed finish; pick {pick}")["winner"] == winner


def test_the_house_rule_gives_a_second_pick_unless_the_first_finds_the_crown():
    finish, rule = f"{PLAIN}; spin red; landed finish", "rule finish-picks 2"
    assert after(f"{finish}; pick Cy shoe", rule=rule)["asks"] == "pick"
    assert after(f"{finish}; pick Cy shoe; pick Ada crown", rule=rule)["winner"] == "Ben"
    assert after(f"{finish}; pick Cy shoe; pick nobody", rule=rule)["winner"] == "Ada"
    assert after(f"{finish}; pick Ada crown", rule=rule)["winner"] == "Ben"


def test_names_may_hold_spaces_and_the_games_own_words():
    moves = 'spin red; landed star; PICK mary  ann SHOE; spin red; landed star; pick "Crown" shoe'
    assert after(moves, "Ada, Mary Ann, Crown")["tokens"] == {"Ada": 2, "Mary Ann": 1, "Crown": 0}


def test_a_child_who_leaves_is_passed_and_can_still_be_picked_from():
    state = after("away Ben; spin red; landed star; pick Ben shoe")
    assert (state["actor"], state["away"], state["tokens"]["Ben"]) == ("Cy", ["Ben"], 0)
    assert after(f"away Ben; {PLAIN}; back Ben; {PLAIN}; {PLAIN}")["actor"] == "Ben"


def test_a_turn_that_has_begun_is_played_out_but_its_extra_turn_is_passed():
    assert after("away Ada")["actor"] == "Ben"
    assert after("spin red; away Ada")["actor"] == "Ada"
    assert after("spin red; away Ada; landed diamond; cathedral yes")["actor"] == "Ben"


@pytest.mark.parametrize(
    ("fix", "wanted"),
    [
        ("fix crown Cy", {"crown": "Cy", "tokens": {"Ada": 0, "Ben": 1, "Cy": 2}}),
        ("fix turn cy", {"actor": "Cy", "asks": "spin"}),
        ("fix tokens Ben 4", {"tokens": {"Ada": 1, "Ben": 4, "Cy": 1}}),
        ("fix scenes 5", {"scenes": 5}),
        ("fix inside yes", {"inside": True, "asks": "landed"}),
        ("fix space roof 2", {"scenes": 6}),
        ("fix pair 3", {"inside": False}),
    ],
)
def test_a_fix_is_a_move_that_needs_no_board(fix, wanted):
    assert wanted.items() <= after(f"spin red; {fix}").items()


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ("crown Ben", "not what the game is asking"),
        ("flip", "not what the game is asking"),
        ("spin red; spin red", "not what the game is asking"),
        ("spin red; landed plain; cathedral yes", "not what the game is asking"),
        ("spin", "not a move"),
        ("spin light blue", "not a move"),
        ('spin "light blue"', "not a move"),
        ('spin "#f00"', "not a move"),
        (f"spin {'x' * 41}", "limit of 40"),
        ("spin red; landed frollo", "not a move"),
        ("spin red; landed star; pick Ben", "not a move"),
        ("spin red; landed star; pick Eve shoe", 'Nobody is called "Eve"'),
        ("spin red; landed star; pick Ada crown", "own token"),
        ("spin red; landed star; pick Ben crown", "Ben does not have the Crown. Ada does"),
        (f"{PLAIN}; spin red; landed star; pick Ada shoe", "Ada has no Shoe"),
        ("spin red" + "; flip" * 7, "All six scenes"),
        ("; ".join([STRIPE] * 4) + "; spin red; landed striped diamond", "all four striped"),
        ("spin red; landed striped frollo; pick nobody; spin red; landed striped frollo", "on the roof already"),
        ("spin red; landed finish; spin red", "game is over"),
        ("fix tokens Ada 0", "that is one token"),
        ("fix scenes 7", "not a move"),
        ("away Ada; away Ben; away Cy", "last one playing"),
    ],
)
def test_a_wrong_move_is_refused_by_its_line(moves, why):
    with pytest.raises(BadInput, match=rf"line {5 + moves.count('; ')}: .*{why}"):
        after(moves)
