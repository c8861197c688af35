"""What every game must do. A new game is picked up by its name, and its example records by their prefix."""

import random

import pytest

from companion.base.phrasebook import open_phrasebook
from companion.engine.moves import Refusal
from companion.games import find_game, game_names
from companion.store.boards import SAMPLE, find_board
from companion.store.record import Record, write_header
from tests.support import EXAMPLES, assert_state, expected

RECORDS = sorted(path for name in game_names() for path in EXAMPLES.glob(f"{name}-*.txt"))
MOVES = 120


def headers():
    for name in game_names():
        for seats in find_game(name).rules.seats:
            yield pytest.param(
                f"game {name}\nplayers {', '.join(['Ada', 'Mary Ann', 'Zoë', 'Dov'][:seats])}", id=f"{name}-{seats}"
            )
    for path in RECORDS:
        if (header := Record(path.read_text(encoding="utf-8"), path.name).header).setup:
            yield pytest.param(write_header(header), id=path.stem)


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_an_example_record_gives_its_expected_states(companion, path):
    states = companion("replay", path, "--json", "--each").objects
    for state, wanted in zip(states, expected(path.stem), strict=True):
        assert_state(state, wanted)


@pytest.mark.parametrize("board", ["none", "sample"])
@pytest.mark.parametrize("header", list(headers()))
def test_a_random_playout(open_table, header, board):
    chance = random.Random(header)
    table = open_table(record=header, board=board)
    match = table._table.match
    book = open_phrasebook(match.game.name)
    seen = {"nonsense", "spin 0"}
    for _ in range(MOVES):
        before, head = table.state, match.head
        assert table.instruction
        table.wait(0.2)
        assert set(table.lit_buttons) - {"undo"}
        details = table._bench.station.display.details()
        book.say_all(
            [*details.standing, *details.pictures.values(), *(note for seat in details.seat_notes for note in seat)]
        )
        *_, (_, replayed) = Record(table.record, "the export").replay(find_board(match.game, board).read(match.game))
        assert replayed.facts() == before
        if before["over"]:
            assert before["options"] == []
            break

        for option in before["options"]:
            assert book.say(match.game.cues.describe(head.play(head.read(option))))
        seen.update(before["options"])
        other = chance.choice(sorted(seen - set(before["options"])))
        try:
            table.play(other)
        except Refusal as refusal:
            why = book.say(refusal.phrase)
        else:
            why = None
            table.play("undo")
            while table.state != before:
                table.play("undo")
        assert why != ""
        assert table.state == before

        option = chance.choice(before["options"])
        table.play(option)
        after = table.state
        table.play("undo")
        if match.head is head:
            table.play("redo")
        else:
            # The first undo only reopened the board's answer.
            table.play("undo")
            assert match.head is head
            table.play("redo", "redo")
        assert table.state == after
    final = table.state
    table.restart()
    assert table.state == final


@pytest.mark.parametrize("name", [name for name in game_names() if find_game(name).board.keys])
def test_a_shipped_board_is_labelled_as_made_up(name):
    game = find_game(name)
    board = find_board(game, SAMPLE)
    assert board.read(game).is_sample
    assert "made-up sample" in board.text.partition("\n")[0]
