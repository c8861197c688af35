"""Mending a child's name, in the list of names and in every saved game."""

import re
from collections.abc import Iterator
from contextlib import suppress

from companion.base.errors import BadInput, quoted
from companion.base.phrase import phrase
from companion.base.phrasebook import worded
from companion.engine.moves import Reason, Refusal, Source
from companion.engine.names import fold, split_words, write_words
from companion.store.history import Head
from companion.store.journal.amendments import Amendment, Amendments
from companion.store.journal.journal import Journal
from companion.store.journal.rows import Entry, Opening
from companion.store.match import Match
from companion.store.names import checked_name, known_names, replace_name
from companion.store.notes import Noted, note_in, written
from companion.store.record import Record, children_in, players_in, read_line


class Renaming:
    """The new name may be one that is known, and then the two are one child. It changes all or nothing.

    Every step raises `BadInput`. Only `finish` stores anything.
    """

    def __init__(self, journal: Journal, old: str, new: str) -> None:
        self.old, self.new = checked_name(old), checked_name(new)
        self._journal = journal
        self._ready: dict[tuple[int, int, Amendments], Amendment] = {}

    def games(self) -> list[int]:
        """Those that the child played in."""
        old, new, numbers = fold(self.old), fold(self.new), []
        for opening, _ in self._journal.past_games():
            if old in map(fold, children_in(opening.header)):
                if new != old and new in map(fold, players_in(opening.header)):
                    raise worded(phrase("refused.rename-together", old=self.old, new=self.new, number=opening.id))
                numbers.append(opening.id)
        if old not in map(fold, known_names()) and not numbers:
            raise worded(phrase("refused.name-unknown", name=quoted(self.old), names=known_names() or "-"))
        return numbers

    def prepare(self, number: int) -> Amendment:
        """Playing hundreds of games through takes a while, so a running table asks for one at a time."""
        journal = self._journal
        # The game may have been played on, or amended, since. Rows that wait for the disk are not counted.
        key = (number, sum(journal.causes(number).values()), journal.amendments)
        if key not in self._ready or journal.shortage or journal.fault:
            if (loaded := journal.load(number, even_removed=True)) is None:
                raise journal.not_found(number)
            try:
                self._ready[key] = self._amendment(*loaded)
            except (BadInput, Refusal) as error:
                raise worded(phrase("refused.rename-unreadable", number=number)) from error
        return self._ready[key]

    def finish(self) -> list[int]:
        numbers = self.games()
        self._journal.amend(*map(self.prepare, numbers), *self._removed())
        replace_name(self.old, self.new)
        return numbers

    def _removed(self) -> Iterator[Amendment]:
        """A removed game may be brought back, so it is mended too if it can be, but it stands in no rename's way."""
        for number in sorted(self._journal.amendments.removed):
            with suppress(BadInput):
                loaded = self._journal.load(number, even_removed=True)
                if loaded and fold(self.old) in map(fold, children_in(loaded[0].header)):
                    yield self.prepare(number)

    def _amendment(self, opening: Opening, entries: list[Entry]) -> Amendment:
        """It plays the game through under the new name, so that what is stored is known to open."""
        old = next(name for name in players_in(opening.header) if fold(name) == fold(self.old))
        spelt = re.compile(rf'(?<!\S)"?{re.escape(old)}"?(?!\S)')
        opening = opening._replace(header=self._header(opening.header))
        head, changed = Match.restored(self._journal, opening, ()).head, []
        for entry in entries:
            for _ in range(entry.taken_back):
                head = head.parent
            moves = []
            for text, source in entry.moves:
                head = self._played(head, text, source, spelt)
                moves.append((head.text, source))
            cause = entry.cause
            # A question's key names the child whom it is about. A report has only their seat.
            if (note := note_in(cause)) and note.kind is not Noted.REPORT and spelt.search(note.what):
                cause = written(cause.partition(" ")[0], note._replace(what=spelt.sub(lambda _: self.new, note.what)))
            outcome = entry.outcome and head.rules.outcome(head.state)
            if (mended := entry._replace(cause=cause, moves=tuple(moves), outcome=outcome)) != entry:
                changed.append(mended)
        return Amendment(opening.id, header=opening.header, entries=tuple(changed))

    def _played(self, head: Head, text: str, source: Source, spelt: re.Pattern[str]) -> Head:
        """A child may share a name with a colour, a number or a figure, so a move changes only if it must."""

        def readings() -> Iterator[str]:
            yield text
            yield from (f'{text[: at.start()]}"{self.new}"{text[at.end() :]}' for at in spelt.finditer(text))
            yield spelt.sub(lambda _: f'"{self.new}"', text)

        for reading in readings():
            with suppress(Refusal):
                return head.play(head.read(reading), source)
        raise Refusal(Reason.UNKNOWN_MOVE)

    def _header(self, header: str) -> str:
        """Its comments stay. In a set-up line that the rules now refuse, the last word that fits is the child."""
        lines = header.split("\n")
        players = (self.new if fold(name) == fold(self.old) else name for name in players_in(header))
        lines[[read_line(0, line).text.partition(" ")[0] for line in lines].index("players")] = (
            f"players {', '.join(players)}"
        )
        while True:
            record = Record("\n".join(lines), "a saved game")
            try:
                record.game.rules.for_header(record.header).start(record.header)
            except Refusal as refusal:
                words = list(split_words(lines[refusal.line - 1])) if refusal.line else []
                places = [at for at, word in enumerate(words) if fold(word) == fold(self.old) != fold(self.new)]
                if not (places and refusal.line):
                    raise
                words[places[-1]] = self.new
                lines[refusal.line - 1] = write_words(words)
            else:
                return "\n".join(lines)
