import random
import sqlite3
from contextlib import closing

import pytest

from benchmarks.setting import begin_match, headers, random_line, type_line
from companion.base import folders
from companion.engine.moves import Refusal, Source
from companion.games import find_game
from companion.store.boards import BoardFile
from companion.store.journal.journal import BACKUP_FILE, FILE, Journal
from companion.store.match import Match
from companion.store.notes import note_in
from companion.store.record import new_header

HEADERS = headers()
LION_KING = "game lion-king\nplayers Ada, Ben\n"


@pytest.fixture
def journal():
    with Journal(folders.data_dir()) as journal:
        yield journal


def finish(match):
    while not match.head.is_over:
        match.play(match.head.play(match.game.hurry(match.head)), "typed")


@pytest.mark.parametrize("board", ["none", "sample"])
@pytest.mark.parametrize("game", HEADERS)
def test_a_loaded_game_undoes_and_redoes_as_the_live_one_would(game, board):
    with Journal() as journal:
        match, chance = begin_match(journal, HEADERS[game], board), random.Random(game)
        for _ in range(80):
            if match.history.can_redo and chance.random() < 0.3:
                match.redo("menu")
            else:
                type_line(match, random_line(match, chance, undos=0.3))
        live, loaded = match.history, Match.load(journal, 1).history
    assert live.can_redo == loaded.can_redo
    while live.can_undo:
        assert live.head.facts() == loaded.head.facts()
        live, loaded = live.undo()[1], loaded.undo()[1]
    assert not loaded.can_undo


def test_one_input_is_one_row_with_each_moves_source(open_table):
    table = open_table(folder=folders.data_dir())
    table.reach("graveyard", holder="Ada")
    table.press("Cy", "undo")
    with Journal(folders.data_dir(), read_only=True) as journal:
        *_, press, undo = journal.load(1)[1]
    assert (press.kind, press.cause.split()[0], note_in(press.cause)[:3]) == ("play", "seat3", ("report", "me", 2))
    assert press.moves == (("skull miss", "assumed"), ("skull miss", "assumed"), ("skull hit", "person"))
    assert (undo.kind, undo.taken_back, undo.moves) == ("undo", 3, ())


def test_a_game_keeps_its_own_copy_of_the_board(companion, tmp_path):
    board = tmp_path / "board.toml"
    board.write_text('[path]\ngraveyard = ["blank", "nala"]')
    companion("play", "lion-king", "--board", board, "--json", stdin="holder Red")
    board.unlink()
    assert companion("play", "--resume", "--json", stdin="spin 2").objects[-1]["asks"] == "trade"


def test_a_record_is_stored_whole_or_not_at_all(journal):
    game = find_game("lion-king")
    moves = [("holder Ada", Source.PERSON), ("landed nala", Source.PERSON)]
    with pytest.raises(Refusal):
        Match.begin(journal, game, new_header(game, ["Ada", "Ben"]), BoardFile(), moves=moves)
    assert journal.last_id() is None


def test_past_games_come_newest_first_with_their_outcomes(journal):
    for _ in range(3):
        match = begin_match(journal, LION_KING)
        finish(match)
    winner = match.head.facts()["winner"]
    match.undo("undo")
    assert [(opening.id, outcome) for opening, outcome in journal.past_games(2)] == [(3, None), (2, winner)]
    assert [opening.id for opening, _ in journal.past_games(5, before_id=2)] == [1]
    assert journal.past_games(5, before_id=10**30, game="chess") == []


def test_no_row_can_be_changed(journal):
    match, twin = begin_match(journal, LION_KING), Match.load(journal, 1)
    type_line(match, "holder Ada")
    with pytest.raises(Refusal, match="holds other moves"):
        twin.play(twin.after_typing("holder Ben"), "typed", must_save=True)
    with closing(sqlite3.connect(folders.data_dir() / FILE)) as database:
        for change in ("DELETE FROM entries", "UPDATE games SET seed = 0"):
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                database.execute(change)
    assert Match.load(journal, 1).record() == match.record()


def test_starting_adds_nothing_to_the_backup_even_after_a_long_board():
    game = find_game("lion-king")
    with Journal(folders.data_dir()) as journal:
        Match.begin(journal, game, new_header(game, ["Ada", "Ben"]), BoardFile("# A long note.\n" * 5000))
    before = (folders.data_dir() / BACKUP_FILE).read_bytes()
    Journal(folders.data_dir()).close()
    assert (folders.data_dir() / BACKUP_FILE).read_bytes() == before


def test_a_backup_that_was_deleted_is_written_again_whole(companion):
    for players in ("Ada,Ben", "Cy,Dov"):
        companion("play", "lion-king", "--players", players, "--json")
    (folders.data_dir() / BACKUP_FILE).unlink()
    companion("play", "--resume", "--json")
    (folders.data_dir() / FILE).unlink()
    assert companion("export", "--number", 1).out == LION_KING


def test_an_older_game_can_be_played_on_and_is_backed_up(journal):
    first, second = begin_match(journal, LION_KING), begin_match(journal, LION_KING)
    for match in (second, first):
        type_line(match, "holder Ada")
    journal.close()
    (folders.data_dir() / FILE).unlink()
    with Journal(folders.data_dir()) as again:
        assert [Match.load(again, number).record() for number in (1, 2)] == [first.record(), second.record()]
