"""The board as the companion knows it: what the owner taught, and in its gaps what the journal's games have shown.

A new game's copy of its board ends in a comment that holds the tally of all the games before it. So the next game
reads only that one, however long the journal is, and nothing that was learned lives outside the journal.

The tally maps a leg (or `dial`) and a place to letters, newest last: `b`lank, `n`ala, `s`top, `m`ufasa or `o`ther, in
capitals if reported.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from companion.base.errors import BadInput
from companion.engine.game import Game
from companion.engine.learning import Tally
from companion.store.boards import BoardFile, board_text, find_board
from companion.store.journal.journal import Journal
from companion.store.journal.rows import Opening
from companion.store.match import Match

VERSION = 1
_MARK = "\n# seen before this game: "
_GAMES_WITHOUT_NOTE = 10
"""How far back to look for a note. Every game that is played at a table has one."""


class Note(NamedTuple):
    tally: Tally
    is_owners: bool = False
    """The game was played on the owner's board, and not on one that was named for it."""
    copied: int = 0
    """How many moves came from a record. They may be in the journal already, so they are not sightings."""

    def write(self) -> str:
        return f"{_MARK}{json.dumps({'version': VERSION, **self._asdict()}, separators=(',', ':'))}\n"


def note_of(opening: Opening) -> Note | None:
    _, mark, text = opening.board.rpartition(_MARK)
    with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
        if mark and (note := json.loads(text))["version"] == VERSION:
            tracks = note["tally"].items()
            tally = {track: {int(place): str(seen) for place, seen in places.items()} for track, places in tracks}
            return Note(tally, bool(note["is_owners"]), int(note["copied"]))
    return None


def tally_of(game: Game, journal: Journal) -> Tally:
    """A game that cannot be opened, or was played on the made-up sample, adds nothing."""
    if game.learner is None:
        return {}
    learner, recent = game.learner(), list(_back_to_a_note(game, journal))
    tally = recent[-1][1].tally if recent else {}
    for game_id, note in reversed(recent):
        with suppress(BadInput):
            head = Match.load(journal, game_id).head
            if not head.board.is_sample:
                tally = learner.count(tally, head, note.copied)
    return tally


def _back_to_a_note(game: Game, journal: Journal) -> Iterator[tuple[int, Note]]:
    with suppress(BadInput):
        if (last := journal.last_id(game.name)) is None:
            return
        for _ in range(_GAMES_WITHOUT_NOTE):
            if not (past := journal.past_games(1, last + 1, game.name)):
                return
            opening = past[0][0]
            note, last = note_of(opening), opening.id - 1
            yield opening.id, note or Note({})
            if note:
                return


def _filled_in(game: Game, file: BoardFile, tally: Tally) -> BoardFile:
    if game.learner is None or not tally or not file.is_owners:
        return file
    taught = file.read(game)
    tables = None if taught.is_sample else game.learner().fill_in(taught, tally)
    return file if tables is None else replace(file, text=board_text(game, tables))


def known_board(game: Game, journal: Journal) -> BoardFile:
    """The board that a new game would have. Raises `BadInput` if the owner's file is faulty."""
    return _filled_in(game, find_board(game, None), tally_of(game, journal))


def for_new_game(game: Game, file: BoardFile, journal: Journal, copied: int = 0) -> BoardFile:
    """Only the owner's board is filled in, but every game carries the tally on."""
    if game.learner is None:
        return file
    note = Note(tally_of(game, journal), file.is_owners, copied)
    known = _filled_in(game, file, note.tally)
    return replace(known, text=known.text + note.write())
