"""Offering to put the owner's board right, once a game in which the family contradicted it is over."""

from contextlib import suppress
from functools import partial
from typing import Any

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.engine.board_questions import SKIP, Part, Pupil, Question, Teaching
from companion.engine.game import Game
from companion.engine.learning import Correction
from companion.engine.meanings import Say
from companion.engine.ply import Board
from companion.station.dialogue import for_grown_up
from companion.station.station import Station
from companion.store.boards import BoardFile, changed_board, find_board, save_board
from companion.store.journal.journal import Journal
from companion.store.learned import note_of
from companion.store.match import Match

PAUSE_SECONDS = 15.0
"""Long enough for the ending to be heard, and for an unanswered question to close."""
PART = "corrections"
_YES = "yes"


def corrections_of(match: Match, taught: Board[Any, Any] | None = None) -> list[Correction]:
    """Those that the owner's board still needs. A game on any other board has none."""
    game, note = match.game, note_of(match.opening)
    if game.learner and note and note.is_owners and not match.head.board.is_sample:
        with suppress(BadInput):
            return game.learner().corrections(match.head, taught or find_board(game, None).read(game))
    return []


class AfterGame:
    """Puts each correction to a grown-up. Silence and Undo both leave the board as it is."""

    def __init__(self, station: Station, match: Match) -> None:
        self._station = station
        self._match = match
        self._asked: list[Phrase] = []
        self._due = 0.0
        self._alarm = station.quiet_alarm(self._offer)

    def wait(self) -> None:
        if self._match.head.is_over and self._match.game.learner:
            # It looks at once, so that the cast need not leave room for a question that will never come.
            self._due = self._station.loop.now + PAUSE_SECONDS
            self._alarm.set(self._station.loop.now)
        else:
            self.hush()
            self._asked.clear()

    def hush(self) -> None:
        self._alarm.clear()

    def _offer(self) -> None:
        correction = next((one for one in corrections_of(self._match) if one.question not in self._asked), None)
        if correction is None:
            return
        if self._station.loop.now < self._due:
            self._alarm.set(self._due)
            return
        if self._station.dialogue.ask is None:
            self._asked.append(correction.question)
            ask = for_grown_up([correction.question], partial(self._accept, correction.question))
            self._station.dialogue.put(ask)
        self.wait()

    def _accept(self, question: Phrase) -> Say:
        match = self._match
        try:
            save_board(match.game, *(one.tables for one in corrections_of(match) if one.question == question))
        except BadInput as error:
            self._station.warn(str(error))
            return Say((phrase("teach.not-saved"),))
        return Say((phrase("teach.saved"),))


def last_games_corrections(game: Game, journal: Journal) -> Part | None:
    """A part for a lesson, so that an offer that went unheard can be taken up until the next game."""
    if game.learner is None:
        return None
    try:
        match = Match.load(journal, journal.last_id(game.name))
        saved = find_board(game, None)
    except BadInput:
        return None
    return Part(PART, partial(_teach, match, saved)) if corrections_of(match) else None


def _teach(match: Match, saved: BoardFile, pupil: Pupil) -> Teaching:
    answers = {_YES: phrase("learn.yes"), SKIP: phrase("learn.no")}
    changes: dict[str, Any] = {}
    for correction in corrections_of(match, pupil.board):
        if (yield Question(correction.question, answers)).value != _YES:
            continue
        # Two may touch one list, so each is made on the board as the last one left it.
        board = changed_board(match.game, saved, changes).read(match.game)
        for fresh in corrections_of(match, board):
            if fresh.question == correction.question:
                for name, table in fresh.tables.items():
                    changes[name] = changes.get(name, {}) | table
    return changes
