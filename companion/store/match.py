"""One game from its first move to its last, kept in the journal. It has no clock and no rig."""

import os
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.base.errors import BadInput
from companion.engine.game import Game
from companion.engine.moves import Header, Reason, Refusal, Source
from companion.engine.ply import Ply
from companion.engine.setting import Way
from companion.store.boards import BoardFile
from companion.store.history import Head, History
from companion.store.journal.journal import CannotSave, Journal
from companion.store.journal.rows import Entry, Kind, Opening
from companion.store.notes import Note, note_in, written
from companion.store.record import Record, explain, friend_line, write_header, write_record
from companion.store.seating import buttons_of, seating_line, way_line


class Change(NamedTuple):
    kind: Kind
    taken_back: tuple[Head, ...]
    added: tuple[Head, ...]
    told: tuple[Head, ...]
    """Those of them that are news. The rest fill in, or put right, what is past."""


def _change(kind: Kind, before: History, after: History) -> Change:
    added = after.head.since(before.head)
    return Change(kind, before.head.since(after.head), added, added)


class Match:
    def __init__(self, journal: Journal, opening: Opening, game: Game, first: Head) -> None:
        self.game = game.for_rules(first.rules)
        self.opening = opening
        self.buttons = buttons_of(opening)
        """The real button of each of the game's seats."""
        self.history = History.starting(first)
        self.first = first
        self.log: list[tuple[Note | None, Head]] = []
        """Each stored input, and the game as it left it."""
        self._journal = journal

    @classmethod
    def begin(
        cls,
        journal: Journal,
        game: Game,
        header: Header,
        board: BoardFile,
        *,
        seed: int | None = None,
        must_save: bool = False,
        moves: Iterable[tuple[str, Source]] = (),
        buttons: Sequence[str] = (),
        way: Way | None = None,
    ) -> "Match":
        """`moves` are those of a record that it starts from. They are stored with the opening, all or none."""
        first = Ply.first(game.rules, board.read(game), header)
        seed = int.from_bytes(os.urandom(6)) if seed is None else seed
        started = time.strftime("%Y-%m-%dT%H:%M:%S%z")
        text = write_header(header) + seating_line(buttons) + way_line(way) + friend_line(header)
        opening = Opening(journal.next_id(), game.name, game.rules.version, text, board.text, seed, started)
        match, entries = cls(journal, opening, game, first), []
        for text, source in moves:
            after = match.history.played(match.head.play(match.head.read(text), source))
            entries.append(match._entry(_change(Kind.PLAY, match.history, after), after, "record"))
            match._reach(after, None)
        journal.append(opening, *entries, must_save=must_save)
        return match

    @classmethod
    def load(cls, journal: Journal, game_id: int | None) -> "Match":
        loaded = None if game_id is None else journal.load(game_id)
        if loaded is None:
            raise journal.not_found(game_id)
        return cls.restored(journal, *loaded)

    @classmethod
    def restored(cls, journal: Journal, opening: Opening, entries: Iterable[Entry]) -> "Match":
        """It reads nothing from the journal, so any thread may call it."""
        origin = f"saved game {opening.id}"
        record = Record(opening.header, origin)
        if opening.rules_version > record.game.rules.version:
            raise BadInput(f"{origin}: it is from a newer companion's rules. Upgrade to open it")
        record.header = replace(record.header, version=opening.rules_version)
        board = BoardFile(opening.board, f"the board of {origin}").read(record.game)
        match = cls(journal, opening, record.game, record.start(board))
        for entry in entries:
            try:
                match._reach(_replayed(match.history, entry), note_in(entry.cause))
            except Refusal as refusal:
                raise BadInput(f"{origin}, input {entry.number}: {explain(record.game, refusal)}") from refusal
        return match

    @property
    def head(self) -> Head:
        return self.history.head

    def record(self) -> str:
        moves = [(ply.text, ply.source) for ply in self.head.backwards()]
        return write_record(self.head.header, reversed(moves))

    def after_typing(self, text: str, source: Source = Source.PERSON) -> Head:
        """Where a typed move leads. It must fit the prompt, or replace the answer that the board has just given."""
        head = self.head
        move = head.read(text)
        try:
            return head.play(move, source).settle()
        except Refusal:
            answer = self.history.boards_answer(move.verb)
            if answer is None or answer.move.verb != move.verb:
                raise
            return answer.parent.play(move, source).settle()

    def next_undo(self) -> Change:
        kind, after = self.history.undo()
        return _change(kind, self.history, after)

    def next_redo(self) -> Change:
        return _change(Kind.REDO, self.history, self.history.redo())

    def play(self, head: Head, cause: str, *, must_save: bool = False, note: Note | None = None) -> Change:
        return self._store(Kind.PLAY, self.history.played(head), cause, must_save, note)

    def note(self, cause: str, note: Note) -> None:
        """Store an input that has changed no move."""
        self._store(Kind.PLAY, self.history, cause, False, note)

    def undo(self, cause: str, *, must_save: bool = False, note: Note | None = None) -> Change:
        return self._store(*self.history.undo(), cause, must_save, note)

    def redo(self, cause: str, *, must_save: bool = False) -> Change:
        return self._store(Kind.REDO, self.history.redo(), cause, must_save)

    def _store(self, kind: Kind, after: History, cause: str, must_save: bool, note: Note | None = None) -> Change:
        change = _change(kind, self.history, after)
        entry = self._entry(change, after, written(cause, note))
        try:
            self._journal.append(entry, must_save=must_save)
        except CannotSave as error:
            raise Refusal(Reason.NOT_SAVED, cause=str(error)) from error
        self._reach(after, note)
        return change

    def _reach(self, history: History, note: Note | None) -> None:
        self.history = history
        self.log.append((note, history.head))

    def _entry(self, change: Change, after: History, cause: str) -> Entry:
        outcome = self.game.rules.outcome(after.head.state) if after.head.is_over else None
        number = len(self.log) + 1
        return Entry(self.opening.id, number, change.kind, cause, len(change.taken_back), _moves(change), outcome)


def _moves(change: Change) -> tuple[tuple[str, Source], ...]:
    return tuple((ply.text, ply.source) for ply in change.added)


def _replayed(history: History, entry: Entry) -> History:
    """The stored moves are the truth. An entry's kind only rebuilds the undo stack, where the two agree."""
    if history.can_redo if entry.kind is Kind.REDO else entry.kind is not Kind.PLAY and history.can_undo:
        after = history.redo() if entry.kind is Kind.REDO else history.undo()[1]
        change = _change(entry.kind, history, after)
        if (len(change.taken_back), _moves(change)) == (entry.taken_back, entry.moves):
            return after
    if not (entry.taken_back or entry.moves):
        return history
    head = history.head
    for _ in range(entry.taken_back):
        head = head.parent
    for text, source in entry.moves:
        head = head.play(head.read(text), source)
    return history.played(head)
