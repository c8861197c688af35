"""The villain and the friend: when they speak, and when they must not."""

import re
import shutil
from dataclasses import replace
from itertools import pairwise

import pytest

from companion.base import folders
from companion.base.phrasebook import open_phrasebook
from companion.games import find_game, game_names
from companion.store.box import save_missing_pieces
from tests.support import ROOT, cast_lines, narrated

STEP = 0.5


def times_of_speeches(table, seconds):
    """Counted from now, which is the first."""
    times = [0]
    for step in range(1, round(seconds / STEP)):
        before = len(table.said)
        table.wait(STEP)
        times += [step * STEP] * (len(table.said) > before)
    return times


def talk_less(table):
    station = table._bench.station
    station.settings = replace(station.settings, talk_less=True)


def test_they_say_hello_before_the_first_move(table):
    table.wait(25)
    friend, villain = cast_lines(table)
    assert "Hello, Ada, Ben and Cy! I am Zazu" in friend
    assert "I am Scar" in villain
    assert table.last_said == table.instruction


@pytest.mark.parametrize("lost", [[], ["skull", "bouncer", "dial", "launcher"]])
@pytest.mark.parametrize("place", ["graveyard", "jungle", "pond", "battle"])
def test_a_quiet_challenge_is_kept_alive_for_five_minutes_and_then_left_in_peace(open_table, place, lost):
    save_missing_pieces(find_game("lion-king"), lost)
    table = open_table(rig="[buttons]\nseat1 = 5\nseat2 = 6\nseat3 = 12\nok = 23\nundo = 26\n")
    table.reach(place, holder="Ada")
    table.press("ok")
    moves, instruction = table.moves, table.instruction
    times = times_of_speeches(table, 400)
    assert max(later - earlier for earlier, later in pairwise(times)) <= 24
    assert 295 < times[-1] < 330
    assert len(set(cast_lines(table))) == len(cast_lines(table))
    assert cast_lines(table, "villain.")
    assert cast_lines(table, "friend.")
    said = len(table.said)
    table.wait(3600)
    assert (len(table.said), table.moves, table.instruction) == (said, moves, instruction)


@pytest.mark.parametrize(
    ("game", "moves", "asks"),
    [
        ("lion-king", ["holder Ada", "spin 1", "landed challenge"], "holder"),
        ("lion-king", ["holder Ada", "spin 1", "landed nala"], "trade"),
        ("hunchback", ["crown Ada", "spin colour", "landed star"], "pick"),
        ("kingdomania", ["levels 1", "next"], "build"),
        ("kingdomania", ["levels 1", *["next"] * 5], "roll"),
    ],
)
def test_they_wait_while_the_game_asks_a_question(open_table, game, moves, asks):
    table = open_table(game)
    table.play(*moves)
    table.wait(300)
    assert (table.asks, cast_lines(table)) == (asks, [])


@pytest.mark.parametrize("buttons", [["Ada"], ["hold"], ["hold", "ok"]], ids=["question", "list", "pause"])
def test_they_wait_for_a_question_a_list_or_a_pause(table, buttons):
    table.reach("battle", holder="Ada")
    for button in buttons:
        table.hold("ok") if button == "hold" else table.press(button)
    before, standing = cast_lines(table), table.instruction
    for _ in range(120):
        table.wait(1)
        if table.instruction != standing:
            break
        assert cast_lines(table) == before
    table.press("ok") if "Paused" in standing else None
    table.wait(60)
    assert cast_lines(table) != before


def test_scar_grumbles_at_a_shield_unless_it_is_taken_back(open_table):
    for undo in (False, True):
        table = open_table()
        table.reach("graveyard", holder="Ada")
        table.wait(30)
        table.play("skull hit", *["undo"] * undo)
        table.wait(12)
        assert ("Oh, bother! That was my favourite hyena." in table.said) != undo


def test_at_the_end_scar_sulks_and_each_child_hears_what_they_did(table):
    table.play("holder Ada", "spin 1", "landed nala", "trade Cy")
    table.play("spin 1", "landed challenge", "holder Ben", "skull hit", "skull miss", "skull miss", "skull hit")
    table.play("skull hit")
    table.reach("battle", holder="Ada")
    table.play("launch scar")
    first = len(table.said)
    table.wait(120)
    sulk, ben, cy, ada, goodbye = cast_lines(table)[-5:]
    assert table.said[first:][-5:] == [sulk, ben, cy, ada, goodbye]
    assert "Well done, Ada" in sulk
    assert f"You won {table.shields['Ben']} shields." in ben
    assert "You beat a hyena." in cy
    assert re.search(r"Ada! You knocked Scar down!", ada)
    assert "hyena" not in ada
    assert [speech.count("You ") for speech in (ben, cy, ada)] == [3, 3, 3]


def test_a_shield_that_was_put_right_is_not_said_to_be_a_hyena(table):
    table.reach("graveyard", holder="Ben")
    table.play("skull hit", "fix shields Ben 0")
    table.reach("battle", holder="Ada")
    table.play("fix shields Ben 0", "launch scar")
    table.wait(120)
    (ben,) = (speech for speech in cast_lines(table) if "Ben! You" in speech)
    assert not re.search("hyena|shield|leaf|Pond", ben)


@pytest.mark.parametrize("game", game_names())
def test_every_game_sums_up_for_every_child_and_undo_stops_it(open_table, game):
    table = open_table(game)
    table.reach("over")
    table.wait(120)
    for name in table.players:
        (story,) = (speech for speech in cast_lines(table, "friend.praise") if name in speech)
        assert len(re.findall(r"[.!](?: |$)", story)) in (3, 4)
    heard = cast_lines(table, "friend.praise")
    table.play("undo", "redo", "undo")
    table.wait(120)
    assert cast_lines(table, "friend.praise") == heard


@pytest.mark.parametrize("game", game_names())
def test_talk_less_silences_them(open_table, game):
    table = open_table(game)
    table.wait(30)
    del table.said[:]
    talk_less(table)
    table.reach("battle", holder="Ada") if game == "lion-king" else None
    table.wait(100)
    table.reach("over")
    table.wait(100)
    assert narrated(table) == table.said


def test_a_family_can_give_them_lines_of_its_own(open_table):
    own = folders.config_dir() / "phrases/en/lion-king.toml"
    own.parent.mkdir(parents=True)
    own.write_text('villain.arrive.path = "Boo!"')
    table = open_table()
    table.press("Ada")
    table.wait(60)
    assert "Boo!" in table.said


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("game", game_names())
def test_their_lines_are_short_and_name_no_button(game, language):
    wordings = open_phrasebook(game, language).wordings
    lines = [text for key, texts in wordings.items() if key.startswith(("villain.", "friend.")) for text in texts]
    assert [line for line in lines if len(line.split()) > 18] == []
    assert [line for line in lines if re.search(r"\b(press|button|tick|undo|pulsa|botón)\b", line, re.I)] == []
    assert len(set(lines)) == len(lines)


def test_a_screen_says_who_is_speaking(companion):
    lines = companion("demo", "lion-king", "--fast").out.splitlines()
    assert any(line.startswith("Scar: And I am Scar.") for line in lines)
    assert any(line.startswith("Zazu: Hello") for line in lines)


def test_an_owners_game_gets_a_villain_from_its_phrases_alone(open_table, companion_home):
    config = shutil.copytree(ROOT / "docs/example", companion_home / "config", dirs_exist_ok=True)
    with (config / "phrases/en/last-biscuit.toml").open("a") as phrases:
        phrases.write('\n[villain.end]\nwon = "Those were my biscuits, {player}!"\n')
    table = open_table("last-biscuit", ("Ada", "Ben"))
    table.reach("over")
    table.wait(30)
    assert table.last_said == f"Those were my biscuits, {table.winner}!"
