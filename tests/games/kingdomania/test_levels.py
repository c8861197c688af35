"""Describing levels: in full, and in short from the collection."""

import re

import pytest

from companion.base.errors import BadInput
from tests.games.kingdomania.levels import ONE, SEA, START, TWO, WOOD, after
from tests.support import ROOT


def changed(old, new, header=TWO):
    assert old in header
    return header.replace(old, new, 1)


def renamed(level, suffix):
    """The same level again, with a suffix on each name."""
    keep = ("nexus", "patch", "glitch", "warp", "item", "Ben")
    lines = []
    for verb, *words in map(str.split, level.splitlines()):
        names = len(words) if verb in ("link", "locked") else 1
        words = [word + suffix if place < names and word not in keep else word for place, word in enumerate(words)]
        lines.append(" ".join((verb, *words)))
    return "\n".join(lines) + "\n"


FOUR = TWO + renamed(SEA, "2x") + renamed(SEA, "3x")


@pytest.mark.parametrize(
    ("record", "line", "cause"),
    [
        (changed("tile p2 3 patch", "tile p2 3"), 3, "1 Patch instead of 2 and 5 plain instead of 4"),
        (changed("tile w 4", "tile w 4 nexus"), 19, "2 Nexus instead of 1"),
        (changed("tile w 4", "tile w 4\ntile v 4"), 19, "5 plain instead of 4"),
        (changed("link fork g1 g2", "link g1 g2"), 3, "no path leads from the Nexus to g1 and g2"),
        (changed("lock gate", "lock"), 3, "to gate"),
        (changed("character Marlow", ""), 19, "0 `character` lines"),
        (changed("locked Tuck", "locked Tuck\nlocked item Broom"), 3, "2 `locked` lines"),
        (START + "level wood Ada\n", 3, "wrong tiles"),
        (changed("level sea Ben", "level sea Cy"), 19, "Nobody is called"),
        (changed("level sea Ben", "level WOOD Ben"), 19, "given twice"),
        (changed("level sea Ben", "level deep sea Ben"), 19, "double quotes"),
        (changed("tile w 4", "tile HOME 4"), 25, "given twice"),
        (changed("item Lantern", "item pip"), 33, "given twice"),
        (changed("item Lantern", "item"), 33, "locked item NAME"),
        (changed("item Lantern", "item Lantern star+1"), 33, "locked item NAME"),
        (changed("tile a 4", "tile a"), 9, "tile TILE NUMBER"),
        (changed("tile a 4", "tile a four"), 9, "whole number"),
        (changed("tile a 4", "tile a -4"), 9, "whole number"),
        (changed("tile a 4", "tile a ²"), 9, "whole number"),
        (changed("tile a 4", "tile a " + "9" * 5000), 9, "whole number"),
        (changed("tile a 4", "tile a 4 patch glitch"), 9, "only one"),
        (changed("tile a 4", f"tile {'a' * 41} 4"), 9, "40 characters"),
        (changed("tile a 4", "tile a,b 4"), 9, "no comma"),
        (changed("tile a 4", 'tile "a 4'), 9, "never closed"),
        (changed("link fork g1 g2", "link fork g1 g2 base"), 16, "starts on line 3, has no tile called"),
        (changed("link fork g1 g2", "link fork g1 G1 g2"), 16, "cannot link to itself"),
        (changed("link fork g1 g2", "link fork"), 16, "link TILE TILE"),
        (changed("star+1", "star"), 17, "not a bonus"),
        (changed("star+1", "+1"), 17, "not a bonus"),
        (changed("level wood Ada\n", ""), 3, "belongs to no level"),
        (FOUR + renamed(SEA, "4x"), 64, "at most 4 levels"),
        (ONE + "roll 3\n" + SEA, 20, "belongs to the header"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_an_impossible_level_is_refused_by_line(record, line, cause):
    with pytest.raises(BadInput) as refused:
        after(record)
    assert str(refused.value).startswith(f"the test, line {line}: ")
    assert cause in str(refused.value)


def test_four_levels_take_turns_in_order_whoever_owns_them():
    turns = [after(FOUR.replace("Ada, Ben", "Cy, Ben, Ada"), *["roll 1"] * n).facts() for n in range(5)]
    assert [(state["level"], state["actor"]) for state in turns] == [
        ("wood", "Ada"),
        ("sea", "Ben"),
        ("sea2x", "Ben"),
        ("sea3x", "Ben"),
        ("wood", "Ada"),
    ]


def test_a_levels_lines_come_in_any_order():
    first, *rest = WOOD.splitlines()
    assert after(START + "\n".join([first, *reversed(rest)]) + "\n", "move Pip p2").facts()["figures"]["Pip"] == "p2"


def test_names_may_be_odd_and_keep_their_first_spelling():
    record = (
        ONE.replace("Ada", '"Mary Ann"')
        .replace("wood", '"Große Wiese"')
        .replace("Pip", "“Zoë  Ünal”")
        .replace("p1", '"池 の端"')
        .replace("p2", "glitch")
        .replace("Tuck", "Item moon+1")
        .replace("star+1 heart+2", "STAR+1 Heart+2")
        .replace("tile gate 4 warp", "TILE gate 4 Warp")
    )
    head = after(record, 'MOVE "ZOE\u0308 ÜNAL" "池 の端"', 'Push "zoë ünal" PATCH Glitch 3')
    state = head.facts()
    assert (state["level"], state["actor"]) == ("Große Wiese", "Mary Ann")
    assert state["figures"] == {"Zoë Ünal": "池 の端", "Item": "lock"}
    assert state["patches"] == ["glitch", "glitch"]
    assert head.text == 'push "Zoë Ünal" patch glitch 3'


def test_a_level_a_tile_and_a_figure_may_share_a_name():
    head = after(ONE.replace("wood", "action").replace("p1", "action").replace("Pip", "action"), "move action action")
    assert head.play(head.read("power action action")).facts()["spent"] == ["action"]


JOINS = "link Tower Gate Lake Orchard Swamp\nlink Gate Bridge Cave meadow Mill Market\n"


def test_a_new_game_needs_only_how_the_tiles_were_joined(open_table):
    table = open_table(record=START + JOINS, board="sample")
    assert table.figures == {"Pip": "Gate", "Marlow": "Tower"}
    assert "Stand Pip on its Nexus, and Marlow on its Lock" in table.last_said
    assert "tile Tower 5 lock warp star heart\n" in table.record
    assert "character Pip star+2 leaf+1\n" in table.record
    assert after(table.record).facts().items() <= table.state.items()


def test_figures_are_named_and_a_tile_may_be_described_on_the_spot(open_table):
    lines = 'level "Our own" Ben\ncharacter tuck\nlocked broom\ntile Shed 6 moon\n' + JOINS.replace("Market", "Shed")
    table = open_table(record=START + lines, board="sample")
    assert (table.level, table.actor) == ("Our own", "Ben")
    assert [(figure["name"], figure["kind"]) for figure in table.cast] == [("Tuck", "character"), ("Broom", "item")]


def test_two_short_levels_are_dealt_round_with_figures_of_their_own(open_table):
    second = "level\nlink Vault Harbour Reef Volcano Lighthouse Beach Whirlpool Dunes Jetty Lagoon\ncharacter Pip\n"
    table = open_table(record=START + JOINS + second, board="sample")
    assert [level["owner"] for level in table.levels] == ["Ada", "Ben"]
    assert table.figures == {"Marlow": "Gate", "Juniper": "Tower", "Pip": "Harbour", "Tuck": "Vault"}


def test_a_level_in_full_is_left_as_it_is(open_table):
    assert open_table(record=TWO, board="sample").record == TWO


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (JOINS.replace("Mill", "Mil"), 'line 4: The collection has no tile called "Mil"'),
        (JOINS + "character Pipp", 'line 5: The collection has no figure called "Pipp"'),
        (JOINS + "character Broom", "line 5: Broom is an item"),
        (JOINS.replace("Mill", "Dunes"), "line 3: .* 1 Patch instead of 2"),
    ],
)
def test_a_bad_short_level_starts_no_game(companion, tmp_path, lines, cause):
    (tmp_path / "new.txt").write_text(START + lines)
    ran = companion("play", "--record", tmp_path / "new.txt", "--board", "sample", "--json")
    assert ran.status == 2
    assert re.search(cause, ran.err)
    assert companion("export").status == 2


@pytest.mark.parametrize("line", ["item a+1", 'ITEM "Big Sword+1"'])
def test_a_line_that_could_be_an_item_or_a_character_starts_no_game(companion, tmp_path, line):
    (tmp_path / "new.txt").write_text(changed("Tuck", line, ONE))
    ran = companion("play", "--record", tmp_path / "new.txt", "--json")
    assert ran.status == 2
    assert "line 18: This could be an item" in ran.err
    assert f"`locked character {line}`" in ran.err


@pytest.mark.parametrize(
    ("line", "figure"),
    [
        ("character item a+1", ("item", "character", {"a": 1})),
        ("Character Item", ("Item", "character", {})),
        ("item a+1 b+2", ("item", "character", {"a": 1, "b": 2})),
        ("character a+1", ("character", "character", {"a": 1})),
        ("character", ("character", "character", {})),
        ("a+1", ("a+1", "character", {})),
        ("item item", ("item", "item", {})),
        ("item character", ("character", "item", {})),
    ],
)
def test_a_locked_figure_named_like_the_notation_replays_as_itself(open_table, line, figure):
    table = open_table(record=changed("Tuck", line, ONE))
    for cast in (table.cast, open_table(record=table.record).cast):
        assert (cast[1]["name"], cast[1]["kind"], cast[1]["bonuses"]) == figure


def with_figure(entry):
    """The sample, with one more figure as its first item."""
    sample = (ROOT / "config/boards/kingdomania-sample.toml").read_text()
    return changed("[items.Lantern]", f"{entry}\n[items.Lantern]", sample)


@pytest.mark.parametrize("bonuses", ["", "bonuses.star = 1"])
def test_a_collected_character_called_item_is_written_out_as_a_character(open_table, bonuses):
    table = open_table(record=f"{START}{JOINS}locked item", board=with_figure(f"[characters.Item]\n{bonuses}"))
    assert "locked character Item" in table.record
    assert open_table(record=table.record).cast[1]["kind"] == "character"


def test_a_collected_item_named_like_a_bonus_is_refused_and_the_rest_still_play(companion, tmp_path, open_table):
    collection = with_figure('[items."Sword+1"]')
    (tmp_path / "mine.toml").write_text(collection)
    (tmp_path / "new.txt").write_text(f"{START}{JOINS}locked Sword+1")
    ran = companion("play", "--record", tmp_path / "new.txt", "--board", tmp_path / "mine.toml", "--json")
    assert 'line 5: The item "Sword+1" would be read as a bonus' in ran.err
    assert "Sword+1 cannot be played" in companion("board", "check", tmp_path / "mine.toml").out
    assert "Lantern" in open_table(record=f"{START}{JOINS}locked Lantern", board=collection).figures


def test_the_examples_in_the_docs_start_a_game(open_table):
    record, collection = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/family/referee.md").read_text(), re.DOTALL)
    assert open_table(record=record, board="sample").figures == {"Pip": "Gate", "Lantern": "Tower"}
    assert open_table("kingdomania", board=collection).asks == "levels"
