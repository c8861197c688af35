import pytest

from companion.testing import Refusal
from tests.support import hear_out

TO_THE_GRAVEYARD = ("holder Ada", "spin 3", "landed challenge")


def refusal(table, move):
    before = table.state
    with pytest.raises(Refusal) as refused:
        table.play(move)
    assert table.state == before
    return refused.value.reason


def test_a_line_is_spun_again_and_mufasa_ends_the_turn(table):
    table.play("holder Ada", "spin line")
    assert (table.asks, table.actor) == ("spin", "Ada")
    table.play("spin 2", "landed blank", "spin mufasa")
    assert table.actor == "Cy"
    assert table.mufasa == {"Ada": 0, "Ben": 1, "Cy": 0}


def test_the_stops_come_in_their_order(table):
    table.play("holder Ada", "spin 3")
    assert refusal(table, "landed battle") == "battle-too-soon"
    table.reach("pond", holder="Ada")
    table.play("spin 1", "dial mufasa", "spin 1")
    assert refusal(table, "landed challenge") == "no-more-challenges"


def test_nobody_trades_with_themselves(table):
    table.play("holder Ada", "spin 3", "landed nala")
    assert refusal(table, "trade Ada") == "trade-with-self"
    assert refusal(table, "trade Zed") == "unknown-player"


@pytest.mark.parametrize(("rules", "next_up"), [({}, "Ada"), ({"resume": "lander"}, "Ben")])
def test_who_goes_on_after_a_challenge(open_table, rules, next_up):
    table = open_table(rules=rules)
    table.play(*TO_THE_GRAVEYARD, "holder Ada", "skull hit", "skull hit", "skull hit")
    assert (table.phase, table.actor) == ("path", next_up)


def test_mufasa_at_the_pond_is_spun_again_and_moves_no_token(table):
    table.reach("pond", holder="Ada")
    table.play("spin 2", "dial other", "spin mufasa")
    assert (table.asks, table.actor, table.mufasa["Ada"]) == ("spin", "Ben", 1)


@pytest.mark.parametrize(("rules", "second_turn"), [({}, 4), ({"shields": "spent"}, 1)])
def test_shields_give_shots(open_table, rules, second_turn):
    table = open_table(rules=rules)
    table.reach("battle", holder="Ada")
    assert table.shots == 1 + table.shields["Ada"] == 4
    table.play(*["launch miss"] * (3 + 7))
    assert (table.actor, table.shots) == ("Ada", second_turn)


def test_fallen_decoys_stay_out(table):
    table.reach("battle", holder="Ada")
    table.play("launch boulder")
    assert refusal(table, "launch boulders") == "too-few-decoys"
    table.play("launch boulder")
    assert table.options == ["launch miss", "launch scar"]
    table.play("launch scar")
    assert (table.winner, table.actor, table.asks) == ("Ada", None, None)
    assert refusal(table, "launch miss") == "game-over"


def test_a_late_claim_counts_exactly_as_a_timely_one(open_table):
    opening = ("holder Ada", "spin 1", "landed nala", "trade Ben")
    turn = ("spin 2", "landed nala", "trade Cy")
    states = []
    for place in range(len(turn) + 1):
        table = open_table()
        table.play(*opening, *turn[:place], "extra Ben", *turn[place:])
        states.append(table.state)
    assert states[0]["actor"] == "Ben"
    assert all(state == states[0] for state in states)


@pytest.mark.parametrize(
    "moves",
    [
        ["extra Ada"],
        ["extra Ada", "spin 1", "landed blank"],
        ["extra Ada", "spin 1", "landed blank", "spin mufasa"],
        ["spin mufasa", "spin line"],
        ["spin mufasa", "extra Ben"],
    ],
    ids=["twice", "during the extra turn", "after it", "after the next spin", "after the next claim"],
)
def test_a_claim_is_refused(table, moves):
    table.play("holder Ada", *moves)
    assert refusal(table, "extra Ada") == "cannot-claim"


def test_an_extra_turn_lapses_at_a_stop(table):
    table.play("holder Ada", "extra Ada", "spin 3", "landed challenge", "holder Ben", *["skull hit"] * 3)
    assert table.actor == "Ben"
    assert refusal(table, "extra Ada") == "cannot-claim"


def test_the_youngest_gets_extra_shots_in_every_battle_turn(table):
    table.play("fix extra-shots Ben 2")
    table.reach("battle", holder="Ben")
    shots = 1 + table.shields["Ben"] + 2
    assert table.shots == shots
    assert f"Ben has {shots} shots" in hear_out(table)


def test_a_child_who_leaves_has_their_turns_passed_until_they_are_back(table):
    table.play("holder Ada", "away Ben", "spin mufasa")
    assert table.actor == "Cy"
    table.play("spin mufasa", "back Ben", "spin mufasa")
    assert table.actor == "Ben"


def test_a_child_who_leaves_in_the_middle_of_a_turn_finishes_it(table):
    table.play("holder Ada", "extra Ada", "spin 2", "away Ada", "landed blank")
    assert table.actor == "Ben"
    assert refusal(table, "extra Ada") == "cannot-claim"


def test_mufasa_may_lie_at_an_empty_seat(table):
    table.play(*TO_THE_GRAVEYARD, "away Ada", "holder Ada")
    assert (table.actor, table.mufasa["Ada"]) == ("Ben", 1)


def test_the_last_child_cannot_leave_but_plays_on_alone(table):
    table.play("holder Ada", "away Ada", "away Cy")
    assert refusal(table, "away Ben") == "last-player"
    assert refusal(table, "away Ada") == "away-already"
    assert refusal(table, "back Ben") == "not-away"
    table.play("spin mufasa")
    assert table.actor == "Ben"
    assert table.options.count("extra Ben") == 1
