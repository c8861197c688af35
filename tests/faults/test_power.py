"""The power is pulled in the middle of a turn."""

import random
import shutil

import pytest

from benchmarks.kills import Killer
from benchmarks.setting import begin_match, headers, random_line, type_line
from companion.base import folders
from companion.outputs.events import Cue, Output
from companion.store.journal.journal import BACKUP_FILE, Journal
from companion.store.match import Match

HEADERS = headers()


@pytest.mark.parametrize("game", HEADERS)
def test_no_answered_move_is_lost_to_kill_9(game, tmp_path):
    killer = Killer(HEADERS[game], tmp_path, seed=game)
    while killer.tally["kills"] < 2 or not killer.tally["moves answered"]:
        killer.kill_once()


@pytest.mark.parametrize("game", HEADERS)
def test_it_boots_into_the_same_prompt_and_says_where_the_game_stands(open_table, game):
    table, chance = open_table(record=HEADERS[game], folder=folders.data_dir()), random.Random(1)
    for _ in range(4):
        table.play(chance.choice(table.options))
    state, instruction, lit = table.state, table.instruction, table.lit_seat
    table.restart()
    assert (table.state, table.instruction, table.lit_seat) == (state, instruction, lit)
    game = table._table.match.game
    standing = game.cues.standing(table._table.moment())
    assert standing
    assert any(table._bench.station.book.say(standing[0], variant) in table.last_said for variant in range(6))
    assert "Welcome back" in table.last_said


def test_a_press_is_announced_only_once_another_process_could_read_it(open_table):
    table, found = open_table(folder=folders.data_dir()), []

    class Onlooker(Output):
        def follow(self, event):
            if not isinstance(event, Cue):
                return
            with Journal(folders.data_dir(), read_only=True) as journal:
                found.append(Match.load(journal, 1).record())

    table._bench.station.add_output(Onlooker())
    table.press("Ben")
    assert found[0].endswith("holder Ben\n")


def test_every_transaction_waits_for_the_disk():
    for _ in range(2):
        with Journal(folders.data_dir()) as journal:
            assert journal._database.execute("PRAGMA synchronous").fetchone() == (2,)


@pytest.mark.parametrize("lost", [lambda data: data[:-150], lambda data: data[:-150] + bytes(150), lambda data: b""])
def test_the_backups_unsynced_end_is_made_good_at_the_next_start(tmp_path, lost):
    after_cut, chance = tmp_path / "after", random.Random(2)
    with Journal(folders.data_dir()) as journal:
        match = begin_match(journal, HEADERS["lion-king"])
        for _ in range(20):
            type_line(match, random_line(match, chance))
        shutil.copytree(folders.data_dir(), after_cut)
    (after_cut / BACKUP_FILE).write_bytes(lost((after_cut / BACKUP_FILE).read_bytes()))
    with Journal(after_cut) as journal:
        assert journal.rescues == []
    for path in after_cut.glob("journal.sqlite3*"):
        path.unlink()
    with Journal(after_cut) as journal:
        assert Match.load(journal, 1).record() == match.record()
