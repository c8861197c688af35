"""Every rule that a child must act on is taught once, when its event comes or is next."""

import re

import pytest

from companion.base.phrasebook import open_phrasebook
from tests.games.kingdomania.levels import TWO

AT_ONCE = ("We win by pushing both Patches", "I am Bolt", "we are the Glitches")
GUIDED = [
    ("", AT_ONCE),
    ("ok", ("ten tiles",)),
    ("ok", ("dotted path", "will not fit")),
    ("ok", ("every Patch tile a Patch",)),
    ("ok", ("a character on each Nexus", "on each Lock")),
    ("ok", ("walk one or two tiles", "to push it one tile", "your friend, who acts too", "Whenever you roll a Glitch")),
    ("ok", ()),
    ("a", ("crash the game", "push a Glitch", "best bonus", "always works")),
    ("c ok ok", ("Turn it over, and leave it", "good in anyone's turn unless it takes an action")),
    ("ok", ("gets its power back", "finish one before")),
    ("ok", ("Warp to Warp", "not for a push", "Warp must be unlocked")),
    ("ok", ("works again and again", "throws it to a Warp")),
]
REFEREED = [
    ("", (*AT_ONCE, "walk one or two tiles")),
    ("move Pip p1", ("to push it one tile", "always works")),
    ("move Pip lock, safe, safe", ("your friend, who acts too", "the plug is for powers", "Warp to Warp")),
    ("unlock Pip 9", ("finish one before",)),
    ("power Pip", ("gets its power back",)),
    ("roll glitch, glitch h1 x", ("crash the game", "push a Glitch")),
    ("move Marlow vault, unlock Marlow 9, safe", ("works again and again",)),
    ("safe", ("throws it to a Warp",)),
]


def taught_at_each(table, steps, do):
    """Which of all the rules are heard after each step, however long the table then stays quiet."""
    rules, before = [rule for _, rules in steps for rule in rules], 0
    for step, _ in steps:
        do(step)
        table.wait(70)
        heard, before = " ".join(table.said[before:]), len(table.said)
        yield step, tuple(rule for rule in rules for _ in range(heard.count(rule)))


def test_the_guide_teaches_each_rule_once(open_table):
    table = open_table("kingdomania", ("Ada", "Ben"), rig="starter")
    assert list(taught_at_each(table, GUIDED, lambda step: table.press(*step.split()))) == GUIDED
    assert max(len(line.split()) for line in table.said) <= 30


def test_the_referee_teaches_each_rule_once(open_table):
    table = open_table(record=TWO)
    assert list(taught_at_each(table, REFEREED, lambda step: table.play(*filter(None, step.split(", "))))) == REFEREED


@pytest.mark.parametrize(
    ("moves", "rule"), [("", "walk one or two"), ("move Pip p1", "push it"), ("move Pip lock", "Lock")]
)
def test_the_referees_tick_gives_help_about_this_tile(open_table, moves, rule):
    table = open_table(record=TWO + moves)
    table.wait(60)
    table.press("ok")
    assert rule in table.last_said


@pytest.mark.parametrize("language", ["en", "es"])
def test_no_button_is_named_by_its_letter(language):
    common, all_of_it = (open_phrasebook(game, language).wordings for game in (None, "kingdomania"))
    own = [text for key, texts in all_of_it.items() if key not in common for text in texts]
    assert [text for text in own if re.search(r"\b[BC]\b", text)] == []
