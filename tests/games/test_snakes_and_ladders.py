"""The kit's example, copied into an owner's config folder."""

import ast
import re
import shutil
from collections import Counter, defaultdict

import pytest

from benchmarks.dice import figures, tables, tally
from companion import kit
from companion.base.phrasebook import open_phrasebook
from companion.engine.moves import Header
from companion.engine.ply import Ply
from companion.engine.setting import Setting, Spinning
from companion.games import find_game
from companion.simulation.children import CAREFUL, SLOPPY
from companion.store.settings import settings_path
from companion.testing import BadInput, Refusal
from tests.games import test_every_game
from tests.support import ROOT

GAME = "snakes-and-ladders"
EXAMPLE = ROOT / "docs" / "example"
PAGE = ROOT / "docs" / "programmer" / "adding-a-game.md"
TABLES = {name: (rig, way) for name, rig, way in tables()}
OWN_SPINNER = (ROOT / "config/rigs/starter.toml").read_text().replace('kind = "none"', 'kind = "unsensed"')


@pytest.fixture(autouse=True)
def config(companion_home):
    return shutil.copytree(EXAMPLE, companion_home / "config", dirs_exist_ok=True)


@pytest.fixture
def table(open_table):
    return open_table(GAME, ("Ada", "Ben"), rig="starter")


def test_its_declared_chances_give_the_published_mean_of_spins():
    game = find_game(GAME)
    first = Ply.first(game.rules, game.board(), Header(GAME, ("Ada",)))
    cardboard = game.cardboard(Setting(spinning=Spinning.STAND_IN))
    ways = {}
    for square in range(100):
        head = first.play(first.read(f"fix squares Ada {square}"))
        spins = [chance for chance in cardboard.chances(head, None) if not chance.is_slip]
        ways[square] = [(chance.p, head.play(*chance.moves).facts()["squares"]["Ada"]) for chance in spins]
    mean, playing = 0, {0: 1.0}
    while sum(playing.values()) > 1e-9:
        mean, before, playing = mean + sum(playing.values()), playing, defaultdict(float)
        for square, share in before.items():
            for p, to in ways[square]:
                playing[to] += share * p
        playing.pop(100, None)
    assert round(mean, 3) == 39.225


def test_a_record_climbs_slides_overshoots_and_wins(companion, tmp_path):
    moves = "spin 4\nspin 1\nspin 2\nfix squares mary ann 97\nspin 4\nspin 1\nspin 3\n"
    (tmp_path / "game.txt").write_text(f"game {GAME}\nplayers Ada, Mary Ann\n{moves}")
    states = companion("replay", tmp_path / "game.txt", "--json", "--each").objects
    squares = [tuple(state["squares"].values()) for state in states]
    assert squares == [(0, 0), (14, 0), (14, 38), (6, 38), (6, 97), (6, 97), (7, 97), (7, 100)]
    assert (states[0]["options"], states[0]["actor"]) == ([f"spin {face}" for face in range(1, 7)], "Ada")
    assert (states[-1]["winner"], states[-1]["over"]) == ("Mary Ann", True)


def test_one_child_plays_alone(companion):
    played = companion("play", GAME, "--players", "Ada", "--json", stdin="spin 1\nspin 2\n").objects
    assert (played[-1]["squares"], played[-1]["actor"]) == ({"Ada": 40}, "Ada")


@pytest.mark.parametrize(
    "line", ["spin 7", "spin", "spin 1 2", "roll 3", "landed ladder", "choose 1", "team won", "fix", "winner Zed"]
    + [f"fix {what}" for what in ("turn", "turn Zed", "squares 4", "squares Ada 101", "squares Ada ²", "hats Ada 1")],
)  # fmt: skip
def test_nonsense_is_refused_in_words(table, line):
    with pytest.raises(Refusal) as refused:
        table.play(line)
    assert " " in open_phrasebook(GAME).say(refused.value.phrase)
    assert table.moves == []


def test_a_new_family_is_told_the_board_the_set_up_and_the_rules_before_it_spins(table):
    table.wait(15)
    table.press("ok", "ok")
    table.wait(15)
    heard = " ".join(table.said)
    for words in ("exactly on the last square", "1 leads to 38", "picks a pawn", "down the snakes", "Ada"):
        assert words in heard
    assert table.moves == []


def test_the_box_spins_and_says_where_the_pawn_goes_and_undo_says_what_it_took_back(table):
    table.press("Ada")
    (face,) = table.spun
    assert re.search(rf"Ada spins {face}\. \w+ to {face}\.", table.last_said)
    table.press("undo")
    assert table.last_said.startswith(f"I took back Ada spinning {face}.")
    table.press("Ada")
    assert table.spun == [face, face]


def test_a_grown_up_puts_the_turn_right_from_the_menu(table):
    table.play("spin 2")
    table.hold("ok")
    while "whose turn" not in table.last_said:
        table.press("b")
    table.press("ok", "b", "ok")
    assert (table.moves[-1], table.lit_seat) == ("fix turn Ada", "Ada")


def test_a_lost_pawn_has_no_square_until_a_ladder_proves_one(table):
    table.play("fix squares Ada 10", "spin unseen", "spin 2", "spin 5")
    assert table.squares == {"Ada": None, "Ben": 2}
    assert not re.search(r"to \d", table.last_said)
    table.play("landed snake")
    assert table.squares == {"Ada": 6, "Ben": 2}
    assert "Slide down to 6." in table.last_said


def test_with_a_spinner_that_it_cannot_read_it_gives_no_square_and_asks_before_it_cheers(open_table):
    table = open_table(GAME, ("Ada", "Ben"), rig=OWN_SPINNER)
    table.press("ok", "ok")
    begun = len(table.said)
    for button in ("Ada", "a", "Ben", "ok", "Ada", "b", "Ben", "c"):
        table.wait(6)
        table.press(button)
    assert not re.search(r"\d", " ".join(table.said[begun:]))
    assert (table.question["fact"], table.winner) == ("winner", None)
    table.press("Ben" if table.question["form"] == "who" else "ok")
    assert table.winner == "Ben"


def test_an_owners_snakes_and_ladders_are_taught_played_and_kept_in_the_record(companion, config, tmp_path):
    taught = companion("board", "teach", GAME, "track", stdin="30\n3 22\n27 1\ndone\n")
    assert "3 goes up to 22." in taught.out
    assert "3-22 27-1" in companion("board", "show", GAME).out
    played = companion("play", GAME, "--players", "Ada", "--json", stdin="spin 3\nspin 5\nspin 2\nspin 6\nspin 2\n")
    assert [state["squares"]["Ada"] for state in played.objects] == [0, 22, 1, 22, 28, 30]
    (tmp_path / "game.txt").write_text(companion("export").out)
    shutil.rmtree(config / "boards")
    assert companion("replay", tmp_path / "game.txt", "--json").objects[0]["winner"] == "Ada"


@pytest.mark.parametrize("jump", ["4-101", "100-3", "4-4", "0-5", "four", '4-14", "4-20'])
def test_a_jump_that_cannot_be_is_refused_by_key_and_by_line(open_table, jump):
    with pytest.raises(BadInput, match=r"track\.jumps: .* cannot be"):
        open_table(GAME, board=f'[track]\njumps = ["{jump}"]')
    with pytest.raises(BadInput, match=r"line 3: .* cannot be a jump"):
        open_table(record=f"game {GAME}\nplayers Ada\ntrack 100 " + jump.replace('", "', " "))


def test_the_box_check_and_the_printed_sheets_know_its_pieces(companion):
    pieces = companion("box", GAME, "--lost", "spinner", "--json").objects[0]["pieces"]
    assert [(piece["name"], piece["missing"]) for piece in pieces] == [("spinner", True), ("pawns", False)]
    sheet = companion("print", GAME, "cards", "pawns", "--output", "-").out
    assert all(f'href="#common--{symbol}"' in sheet for symbol in ("ladder", "snake", "flag", "seat-4"))
    assert ">a ladder<" in sheet


def test_a_demo_is_told_in_spanish(companion):
    settings_path().write_text('language = "es"')
    told = companion("demo", GAME, "--fast", "--seed", 1).out
    assert "¡Gana " in told
    assert not re.search(r"\b(the|your|to)\b|\w\.\w", told)
    english, spanish = ((EXAMPLE / f"phrases/{each}/{GAME}.toml").read_text() for each in ("en", "es"))
    assert re.findall(r"^\S+ =", english, re.MULTILINE) == re.findall(r"^\S+ =", spanish, re.MULTILINE)


def test_careful_children_are_told_every_square_when_the_box_spins():
    found = figures(tally(GAME, *TABLES["the box rolls"], CAREFUL, 2))
    assert (found["crowned"], found["told"], found["false"], found["questions"]) == (1, 1, 0, 0)


def test_sloppy_children_are_followed_to_the_true_winner_and_seldom_told_what_is_not_so():
    games = {"the box rolls": 3, "sensed": 3, "their own": 2, "tapped": 1}
    found = figures(sum((tally(GAME, *TABLES[name], SLOPPY, count) for name, count in games.items()), Counter()))
    assert (found["crowned"], found["early"], found["unanswerable"]) == (1, 0, 0)
    assert found["told"] >= 0.5
    assert found["false"] <= 0.03


def test_it_passes_the_playout_that_every_game_must(open_table):
    test_every_game.test_a_random_playout(open_table, f"game {GAME}\nplayers Ada, Mary Ann, Cy", "none")


def test_the_example_imports_only_the_kit():
    tree = ast.parse((EXAMPLE / "games" / "snakes_and_ladders.py").read_text())
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert [node.module for node in imports] == ["companion.kit"]


def test_the_kit_has_every_name_that_its_page_lists():
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", PAGE.read_text(), re.MULTILINE))
    assert len(names := set(re.findall(r"`([A-Z]\w+|dice_game|phrase)\b", first_cells))) == 19
    assert names <= set(kit.__all__)


def test_the_pages_own_game_and_test_work(open_table, config, monkeypatch):
    game, test = re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)
    names = {"shutil": shutil}
    monkeypatch.chdir(ROOT)
    exec(test, names)
    names["test_a_ladder_is_climbed"](open_table, config.parent)
    (config / "games/beach.py").write_text(game)
    (config / "phrases/en/beach.toml").write_text('title = "Beach"')
    table = open_table("beach")
    table.play("roll blue", *["roll wave"] * 4)
    assert (table.shells, table.outcome, table.shows[-1]) == (5, "lost", "defeat")


def test_a_released_board_and_record_still_open(companion, open_table):
    kept = ROOT / "tests" / "released" / "0.3.0" / "dice"
    *_, fixed, _, last = companion("replay", kept / "record.txt", "--json", "--each").objects
    assert (fixed["squares"], last["winner"]) == ({"Ada": 20, "Mary Ann": 26}, "Mary Ann")
    table = open_table(GAME, board=kept / "board.toml")
    table.press("ok")
    table.spin(3)
    assert table.squares["Ada"] == 22
