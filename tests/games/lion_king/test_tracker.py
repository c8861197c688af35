import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

from companion.games.lion_king.tracker import MufasaSpin, Tracker, Trade

NAMES = ("A", "B", "C", "D")
A_TRADES_WITH_B = ("holder A", "spin 1", "landed nala", "trade B")


@pytest.mark.parametrize(("trades", "odds"), [(1, 2 / 3), (2, 5 / 9), (3, 14 / 27)])
def test_two_players_trade_again_and_again(trades, odds):
    tracker = Tracker.fair(2).held_by(0)
    for _ in range(trades):
        tracker = tracker.after(Trade(0, (1,)))
    assert tracker.odds()[0] == pytest.approx(odds)


@pytest.mark.parametrize(
    ("seats", "claimant", "odds"),
    [(2, 0, 2 / 5), (3, 0, 3 / 7), (4, 0, 18 / 43), (2, 1, 1 / 7), (3, 1, 3 / 19), (4, 1, 9 / 59)],
)
def test_a_claim_is_evidence(seats, claimant, odds):
    tracker = Tracker.fair(seats).held_by(0).after(Trade(0, (1,))).claimed_by(claimant)
    assert tracker.odds()[claimant] == pytest.approx(odds)


def test_the_cardboard_is_right_about_a_holder_who_was_ruled_out():
    assert Tracker.fair(3).held_by(0).held_by(2) == Tracker.fair(3).held_by(2)


def test_an_impossible_claim_keeps_the_odds():
    tracker = Tracker.fair(3).held_by(0).after(Trade(0, (1,))).claimed_by(2)
    assert tracker.claimed_by(1).odds() == pytest.approx(tracker.odds())


def swapped(hands, one, mine, other, theirs):
    hands = [list(hand) for hand in hands]
    hands[one][mine], hands[other][theirs] = hands[other][theirs], hands[one][mine]
    return tuple("".join(sorted(hand)) for hand in hands)


def holder(hands):
    return next(seat for seat, hand in enumerate(hands) if "M" in hand)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_it_agrees_with_following_every_real_hand_in_fractions(seats):
    chance, deals = random.Random(seats), Counter()
    for places in permutations(range(3 * seats), 3 if seats == 2 else 4):
        tokens = ["M" if place == places[0] else "f" if place in places else "p" for place in range(3 * seats)]
        deals[tuple("".join(sorted(tokens[3 * seat : 3 * seat + 3])) for seat in range(seats))] += Fraction(1)
    tracker = Tracker.fair(seats)
    for _ in range(30):
        seat, event, after = chance.randrange(seats), chance.choice("ttsmch"), Counter()
        others = tuple(other for other in range(seats) if other != seat)
        if event in "ts":
            partners = others if event == "s" else (chance.choice(others),)
            tracker = tracker.after(Trade(seat, partners))
            for (hands, weight), partner, mine, theirs in product(deals.items(), partners, range(3), range(3)):
                after[swapped(hands, seat, mine, partner, theirs)] += weight
        elif event == "m":
            tracker = tracker.after(MufasaSpin(seat))
            for (hands, weight), mine in product(deals.items(), range(3)):
                giver = holder(hands)
                after[swapped(hands, seat, mine, giver, hands[giver].index("M"))] += weight
        else:
            shown = "ff" if event == "c" else "M"
            if not (after := {hands: weight for hands, weight in deals.items() if shown in hands[seat]}):
                continue
            tracker = tracker.claimed_by(seat) if event == "c" else tracker.held_by(seat)
        deals, total = after, sum(after.values())
        odds = [sum(weight for hands, weight in deals.items() if holder(hands) == s) / total for s in range(seats)]
        assert tracker.odds() == pytest.approx([float(chance) for chance in odds], abs=1e-12)


def test_it_tells_the_odds_in_a_childs_words(open_table):
    table = open_table(players=NAMES[:3])
    table.play(*A_TRADES_WITH_B)
    assert "A probably has" in table.last_said
    table.play("spin 1", "landed nala", "trade A")
    assert "may be with A, or with B" in table.last_said
    table.play("spin mufasa", "spin 1", "landed challenge")
    assert "C probably has Mufasa. Who has Mufasa?" in table.last_said
    assert table.asks == "holder"
