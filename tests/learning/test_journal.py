"""Learning at the table, game after game."""

import pytest

from benchmarks.learning import measure
from companion.engine.moves import Header
from companion.games.lion_king.learning.dial import learned_pond
from companion.games.lion_king.pieces import Pond
from companion.station.starting import NewGame, start_game
from companion.store.boards import BoardFile
from companion.store.journal.journal import Journal
from companion.store.match import Match
from companion.store.record import Record
from hw.rig import SpinnerKind
from tests.learning.stories import HEADER, LION_KING, SPINNER, save, to_the_pond, turns
from tests.support import EXAMPLES


def first_leg(home):
    return " ".join(home.next_board().legs["graveyard"].words)


@pytest.mark.parametrize(
    ("games", "leg"),
    [
        pytest.param(["2 nala"], "...", id="one sighting"),
        pytest.param(["2 nala", "1 blank, 1 nala"], "? nala ...", id="two"),
        pytest.param(["1 blank?", "1 blank?"], "blank ...", id="two silences"),
        pytest.param(["1 nala!", "1 nala!", "1 nala"], "...", id="a board's answers are none"),
        pytest.param(["1 nala", "1 blank", "1 nala"], "...", id="a conflict"),
        pytest.param(["1 nala", "1 blank?", "1 nala"], "...", id="a forgotten press"),
        pytest.param(["1 nala", "1 blank?", "1 nala", "1 nala"], "nala ...", id="and its outweighing"),
        pytest.param(["1 nala", "1 blank?"] * 2 + ["1 blank?"] * 2, "...", id="silences are weak"),
        pytest.param(["1 nala", "1 blank?"] * 2 + ["1 nala"] * 2, "nala ...", id="presses are strong"),
        pytest.param(["number blank, 1 nala"] * 3, "...", id="no numbers"),
        pytest.param(["2 blank, 1 stop"], "...", id="one sighting of the stop"),
        pytest.param(["2 blank, 1 stop", "4 stop"], "? ?", id="two"),
        pytest.param(["2 blank, 2 stop"] * 2, "? blank ...", id="bounds that do not meet"),
        pytest.param(["2 blank, 1 stop", "3 blank, 1 stop"], "...", id="lengths that conflict"),
    ],
)
def test_what_the_next_game_knows(home, games, leg):
    home.games(*games)
    assert first_leg(home) == leg


def test_the_third_game_works_out_nala_by_itself(home):
    save(SPINNER)
    for _ in range(2):
        home.begin()
        home.spin(90)
        home.press("b")
    home.begin()
    home.spin(90)
    assert (home.head.text, home.head.source) == ("landed nala", "board")


def test_a_press_that_was_undone_is_no_sighting(home):
    home.games("2 nala")
    home.begin("spin 2", "landed nala", "undo")
    assert first_leg(home) == "..."


def test_what_was_learned_outlasts_any_number_of_games_that_add_nothing(home):
    home.games("1 nala", "1 nala")
    home.games(*["1 nala"] * 12)
    home.games(*["1 blank"] * 12, board="sample")
    assert first_leg(home) == "nala ..."


def test_a_contradiction_puts_a_learned_space_back_in_doubt(home):
    home.games("1 nala", "1 nala")
    home.begin("spin 1")
    home.press("undo")
    home.spin(30)
    assert first_leg(home) == "..."


def test_it_fills_the_gaps_in_what_was_taught_and_changes_none_of_it(home):
    text = f'# Ours\n{SPINNER}[path]\ngraveyard = ["blank", "?", "?", "..."]\n'
    path = save(text)
    home.games(*["1 nala, 1 nala"] * 5)
    assert first_leg(home) == "blank nala ? ..."
    assert home.head.board.wheel.wedges == ("1", "2", "mufasa", "3", "4", "2")
    assert path.read_text() == text


def test_a_taught_length_stands_and_a_taught_space_helps_to_learn_one(home):
    save('[path]\ngraveyard = ["blank", "?", "?"]')
    home.games("1 blank, 1 stop", "2 stop")
    assert first_leg(home) == "blank ? ?"
    save('[path]\ngraveyard = ["blank", "..."]')
    assert first_leg(home) == "blank"


@pytest.mark.parametrize("board", ["none", "sample", str(EXAMPLES / "lion-king-board.toml")])
def test_a_board_that_is_named_is_used_as_it_is(home, board):
    home.games("1 nala", "1 nala")
    home.begin("spin 1", board=board)
    assert home.head.text != "landed nala"


def test_starting_twice_from_one_record_is_not_two_sightings(home):
    for _ in range(2):
        record = Record("\n".join(HEADER + turns("1 nala")), "the record")
        start_game(home.station, NewGame.from_record(record, BoardFile(is_owners=True)))
    assert first_leg(home) == "..."


def test_a_new_game_opens_only_the_one_before_it(home, monkeypatch):
    home.games(*["1 nala"] * 20)
    opened, load = [], home.station.journal.load
    monkeypatch.setattr(home.station.journal, "load", lambda game_id: opened.append(game_id) or load(game_id))
    assert first_leg(home) == "nala ..."
    assert opened == [20]


def test_a_garbled_tally_is_passed_over(home):
    home.games("1 nala", "1 nala", "")
    garbled = BoardFile('\n# seen before this game: {"version":1,"tally":[3]}\n')
    Match.begin(home.station.journal, LION_KING, Header("lion-king", ("Ada", "Ben")), garbled)
    assert first_leg(home) == "nala ..."


def test_a_resumed_game_keeps_the_board_that_it_began_with(open_home, tmp_path):
    with Journal(tmp_path / "data") as journal:
        open_home(journal=journal).games("1 nala", "1 nala", "")
    save('[path]\ngraveyard = ["blank"]')
    with Journal(tmp_path / "data") as journal:
        assert Match.load(journal, 3).after_typing("spin 1").text == "landed nala"


def test_headless_games_learn_too_and_show_draws_it(companion):
    def play(*moves):
        return companion("play", "lion-king", "--json", stdin="\n".join(["holder Red", *moves])).objects[-1]

    assert [play("spin 2", "landed nala")["asks"] for _ in range(2)] == ["trade"] * 2
    assert play("spin 2")["asks"] == "trade"
    assert "? N ..." in companion("board", "show", "lion-king").out.partition("learned from play")[2]


def test_mufasas_tab_is_learned_before_the_size_of_the_dial(home):
    for story in ["1 other?, 2 mufasa", "2 other?, 1 mufasa"] * 2:
        home.begin(*to_the_pond(), *turns(story))
    assert home.next_board().pond == Pond(None, (3,))


def test_the_size_is_learned_from_games_that_went_round(home):
    stories = ["1 other?, 1 other?, 2 other?, 1 other?, 1 other?, 1 other?, 1 other?, 1 mufasa", "3 mufasa"]
    stories.append("2 other?, 2 other?, 1 other?, 2 other?, 1 other?, 2 other?, 1 other?, 2 other?, 2 mufasa")
    for story in stories * 2:
        home.begin(*to_the_pond(), *turns(story))
    assert home.next_board().pond == Pond(6, (3,))


def test_half_a_taught_dial_is_finished_and_a_whole_one_is_left_alone():
    seen = {turned: "MM" if turned % 5 == 2 else "oo" for turned in range(1, 16)}
    assert learned_pond(Pond(5), seen) == learned_pond(Pond(None, (2,)), seen) == Pond(5, (2,))
    assert learned_pond(Pond(7, (1,)), seen) == Pond(7, (1,))
    assert learned_pond(Pond(5), {1: "oo", 2: "MM"}) == Pond(5)


@pytest.mark.parametrize(
    ("kind", "board", "words"),
    [
        (SpinnerKind.UNSENSED, SPINNER, "I cannot see the numbers"),
        (SpinnerKind.AS5600, "[pond]\ntabs = 9", "until you teach me your spinner"),
        (SpinnerKind.AS5600, SPINNER, None),
        (SpinnerKind.STAND_IN, "[pond]\ntabs = 9", None),
        (SpinnerKind.UNSENSED, (EXAMPLES / "lion-king-board.toml").read_text(), None),
    ],
)
def test_it_says_when_it_cannot_learn(open_home, kind, board, words):
    save(board)
    home = open_home(kind=kind)
    home.sit_down()
    assert words in home.said[-1] if words else "cannot learn" not in home.said[-1]


def test_a_sloppy_family_has_taught_it_most_of_the_board_by_the_tenth_game():
    first, *_, tenth = measure(boards=3, games=10, seed=1)
    assert first["worked out"] == 0
    assert tenth["worked out"] > 0.7 * tenth["landings"]
    assert tenth["wrong"] <= 1


def test_turns_that_the_companion_lost_track_of_teach_nothing(home):
    home.games(*["2 nala, 1 blank?, 3 blank?, number? stop"] * 3)
    assert home.next_board().legs["graveyard"].known == {2: "nala"}
