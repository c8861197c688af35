"""A child who is alone plays with the game's friend."""

import random
import re
import shutil
from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.children import SPINNERS
from companion.base import folders
from companion.base.phrase import phrase
from companion.base.phrasebook import open_phrasebook
from companion.engine.moves import Source
from companion.engine.setting import Spinning, Way
from companion.games import find_game
from companion.station.starting import NewGame, start_game
from companion.store.boards import SAMPLE, find_board
from companion.store.journal.journal import Journal
from companion.store.match import Match
from companion.store.memory import Memory
from companion.store.names import known_names
from companion.store.record import new_header
from tests.support import ROOT, answer, cast_lines, hear_out
from tests.table.alone import CHILDREN

FRIENDS = {"lion-king": "Zazu", "hunchback": "Pebble"}
BUTTONS = "buttons = { seat1 = 5, seat2 = 6, seat3 = 12, seat4 = 13, a = 16, b = 24, c = 25, ok = 23, undo = 26 }\n"


@pytest.fixture
def alone(open_table):
    def sit_down(game="lion-king", name="Ada", spinner="unsensed", **options):
        return open_table(game, (name,), rig=BUTTONS + SPINNERS[spinner], **options)

    return sit_down


def friends_tries(table):
    plies = table._table.match.head.backwards()
    return [ply for ply in plies if ply.parent.is_friends_turn and ply.move.verb in ("spin", "skull", "bug", "launch")]


@pytest.mark.parametrize("game", FRIENDS)
@pytest.mark.parametrize(("spinner", "board"), [("stand-in", "sample"), ("unsensed", "none"), ("sensed", "none")])
def test_a_child_who_only_follows_the_words_gets_to_the_right_end(alone, game, spinner, board):
    table = alone(game, spinner=spinner, board=board, seed=1)
    assert CHILDREN[game](table, 1, spinner).play() == table.winner
    assert {ply.source for ply in friends_tries(table)} == {Source.STAND_IN}
    assert not re.search(rf"(^|[.!?] ){FRIENDS[game]}, (?!you)", " ".join(table.said))


@pytest.mark.parametrize("seconds", [4, 9, 14])
def test_what_she_finds_as_she_moves_for_the_friend_is_the_friends(alone, seconds):
    table = alone("hunchback")
    table.press("Pebble")
    table.wait(45)
    table.press("Pebble")
    table.wait(seconds)
    assert table.question is None
    table.press("a")
    answer(table, crown="Pebble", place="street")
    assert (table.moves[2:], table.actor) == (["flip"], "Pebble")
    assert "Give Pebble a Shoe" in table.last_said


def test_the_friend_spins_and_tries_as_the_pieces_would(alone):
    table, spins, skulls = alone(board="sample"), Counter(), Counter()
    talk, first = table._table._talk, table._table.match.head
    path = first.play(first.read("holder Zazu"))
    graveyard = first
    for line in ("holder Ada", "spin 9", "landed challenge", "holder Zazu"):
        graveyard = graveyard.play(graveyard.read(line))
    for seed in range(1200):
        table._table.match.opening = table._table.match.opening._replace(seed=seed)
        spins[talk.with_friends_go(path).since(path)[0].move.words[0]] += 1
        skulls[talk.with_friends_go(graveyard).move.words[0]] += 1
    assert {face: count / 1200 for face, count in spins.items()} == pytest.approx(first.board.wheel.shares, abs=0.035)
    assert skulls["hit"] / 1200 == pytest.approx(3 / 4, abs=0.035)


@pytest.mark.parametrize("game", FRIENDS)
def test_the_child_wins_about_half_of_the_games(alone, game):
    """Her own pieces are the same stand-ins, drawn from the same chances."""
    table, wins = alone(game, board="sample"), 0
    match, declared = table._table.match, find_game(game).cardboard
    cardboard = declared(table._table.senses.setting._replace(way=Way.NO_BOX, spinning=Spinning.STAND_IN))
    for seed in range(200):
        head, chance = match.first, random.Random(seed)
        match.opening = match.opening._replace(seed=seed)
        while not head.is_over:
            chances = [each for each in cardboard.chances(head, cardboard.hidden(head)) if not each.is_slip]
            for made in chance.choices(chances, [each.p for each in chances])[0].moves:
                head = head.play(made)
            head = table._table._talk.with_friends_go(head.settle())
        wins += head.rules.outcome(head.state) == "Ada"
    assert 80 <= wins <= 120


def test_no_timer_moves_for_the_friend_and_neither_undo_nor_a_power_cut_draws_again(alone, tmp_path):
    table = alone(board="sample", spinner="stand-in", folder=tmp_path)
    table.press("Zazu")
    table.wait(600)
    assert (table.moves, table.question, table.lit_seat) == (["holder Zazu"], None, "Zazu")
    table.press("Zazu")
    drawn = table.moves
    table.press("undo")
    if table.moves != ["holder Zazu"]:
        table.press("undo")
    table.restart()
    assert "press blue" in table.instruction
    table.press("Zazu")
    assert table.moves == drawn


@pytest.mark.parametrize(("moves", "words"), [(["launch scar"], "You beat me, Ada"), (None, "I won! But only")])
def test_the_friend_is_a_good_loser_and_a_kind_winner_and_is_not_in_the_tally(alone, tmp_path, moves, words):
    table = alone(folder=tmp_path)
    table.reach("battle", holder="Ada")
    while not table.over:
        table.play(*moves or ["launch miss"])
    table.wait(90)
    assert cast_lines(table, "friend.praise")[0].count("Ada") == len(cast_lines(table, "friend.praise")) == 1
    assert table.last_said.startswith(words)
    table.close()
    with Journal(tmp_path) as journal:
        assert Memory(journal).tally() == {"lion-king": [("Ada", 1, bool(moves))]}
    assert "Ada and Zazu" not in hear_out(alone(folder=tmp_path))


def test_a_child_may_be_called_zazu(alone, open_table):
    table = alone(name="zazu")
    table.press("zazu")
    assert (table.players, table.instruction) == (["zazu", "Little Zazu"], "zazu spins next.")
    two = open_table(players=("Ada", "Zazu"))
    two.play("holder Zazu")
    assert (two.moves, two.instruction) == (["holder Zazu"], "Zazu, your spin.")


def test_mending_a_childs_name_leaves_the_friend_alone(companion):
    for players in ("Ada", "Ben,Zazu"):
        companion("play", "lion-king", "--players", players, "--json", stdin="holder Zazu\n")
    for old, new in (("Zazu", "Zara"), ("Ada", "Adah")):
        assert companion("names", "rename", old, new).status == 0
    assert sorted(game["players"] for game in companion("games", "--json").objects) == [
        ["Adah", "Zazu"],
        ["Ben", "Zara"],
    ]
    with Journal(folders.data_dir()) as journal:
        assert Match.load(journal, 1).head.header.children == ("Adah",)


def test_from_the_command_line_the_record_is_an_ordinary_one(companion, tmp_path):
    played = companion("play", "lion-king", "--players", "Ada", "--json", stdin="holder Zazu\n")
    assert (played.objects[0]["players"], known_names()) == (["Ada", "Zazu"], ("Ada",))
    record = companion("export").out
    assert record.startswith("game lion-king\nplayers Ada, Zazu\nholder Zazu\nspin ")
    (path := tmp_path / "game.txt").write_text(record, encoding="utf-8")
    assert companion("replay", path, "--json").objects[0]["mufasa"] == played.objects[-1]["mufasa"]
    resumed = companion("play", "--resume", "--json", stdin="undo\nholder Zazu\n")
    assert resumed.objects[-1] == played.objects[-1]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("game", FRIENDS)
def test_with_no_box_any_taps_on_the_two_shapes_get_to_the_end(alone, game, language):
    table, kind = alone(game), find_game(game)
    station = table._bench.station
    station.settings = replace(station.settings, language=language)
    new = NewGame(kind, new_header(kind, ["Ada"], language=language), find_board(kind, SAMPLE))
    del table.said[:]
    table._table = start_game(station, new, way=Way.NO_BOX, seed=1)
    chance = random.Random(1)
    for _ in range(600):
        if not table.over:
            table.wait(1.3)
            table._table.tap("me", chance.randrange(2))
    assert table.over
    assert station.book.say(phrase("mistake")) not in " ".join(table.said)
    assert not re.search(r"[{}]|\bpress\b|\bpulsa\b", " ".join(table.said), re.IGNORECASE)


@pytest.mark.parametrize("game", FRIENDS)
def test_each_line_for_one_child_stands_for_a_phrase(game):
    book = open_phrasebook(game)
    for key in book.wordings:
        if found := re.fullmatch(r"(?:no-box\.|solo\.(?:screen\.)?)?for-friend\.(.*)|solo\.(.*)", key):
            usual = found[1] or found[2]
            slots = book.slots(usual if usual in book.wordings else f"{usual}.other")
            assert book.slots(key) <= {*slots, "friend", "touch", "count", "player"}, key


def test_a_saved_game_of_one_child_opens_with_its_friend():
    shutil.copytree(ROOT / "tests/released/0.3.0/one-child", folders.data_dir(), dirs_exist_ok=True)
    with Journal(folders.data_dir()) as journal:
        head = Match.load(journal, 1).head
    assert (head.players, head.header.children, head.depth > 1) == (("Ada", "Zazu"), ("Ada",), True)
