"""What has been put right since it was stored. It is kept as the entries of game 0, and so as safely as any move."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from companion.engine.moves import Source
from companion.store.journal.rows import Entry, Kind, Opening, Summary

AMENDMENTS = 0
"""Their game's number."""


class Amendment(NamedTuple):
    """To one game. Whatever is None stays as it was."""

    game_id: int
    is_removed: bool | None = None
    header: str | None = None
    entries: tuple[Entry, ...] | None = None
    """They stand in for those of the same numbers."""
    resumed_after: int | None = None
    """The family went back to it, when this game was the newest."""

    def entry(self, number: int) -> Entry:
        changes = {key: value for key, value in self._asdict().items() if value is not None}
        return Entry(AMENDMENTS, number, Kind.PLAY, json.dumps(changes, ensure_ascii=False), 0, (), None)


class Amendments:
    """All of them, the later winning."""

    def __init__(self, stored: Iterable[Entry]) -> None:
        self.removed: set[int] = set()
        self.resumed: Amendment | None = None
        """The last that tells of going back."""
        self._headers: dict[int, str] = {}
        self._entries: dict[tuple[int, int], Entry] = {}
        for entry in stored:
            self._add(Amendment(**json.loads(entry.cause)))

    def opening(self, stored: Opening) -> Opening:
        return stored._replace(header=self._headers.get(stored.id, stored.header))

    def entry(self, stored: Entry) -> Entry:
        return self._entries.get(stored[:2], stored)

    def summary(self, stored: Summary) -> Summary:
        if stored.id not in self._headers:
            return stored
        last = self._entries.get((stored.id, stored.inputs), stored)
        return stored._replace(header=self._headers[stored.id], outcome=stored.outcome and last.outcome)

    def _add(self, amendment: Amendment) -> None:
        game_id, is_removed, header, entries, resumed_after = amendment
        if is_removed is not None:
            (self.removed.add if is_removed else self.removed.discard)(game_id)
        if header is not None:
            self._headers[game_id] = header
        if resumed_after is not None:
            self.resumed = amendment
        for _, number, kind, cause, taken_back, moves, outcome in entries or ():
            made = tuple((text, Source(source)) for text, source in moves)
            self._entries[game_id, number] = Entry(game_id, number, Kind(kind), cause, taken_back, made, outcome)
