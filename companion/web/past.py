"""The games that have been played: how far each has got, and its story."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.base.phrasebook import Phrasebook, open_phrasebook
from companion.engine.controls import Moment
from companion.engine.moves import Header, Source
from companion.engine.names import fold
from companion.station.sensors import RigSenses
from companion.station.station import Station
from companion.station.table.announcer import describe_move
from companion.store.drafts import unfinished_lessons
from companion.store.history import Head
from companion.store.journal.rows import Entry, Opening
from companion.store.learned import note_of
from companion.store.match import Match
from companion.store.memory import Memory
from companion.store.names import every_nickname
from companion.store.record import Record

PAGE = 20


class Saved(NamedTuple):
    opening: Opening
    outcome: str | None
    entries: list[Entry]
    """Read only for a game that is unfinished."""


class Page(NamedTuple):
    games: list[Saved]
    has_more: bool
    last: Saved | None
    memory: Memory


def read_page(station: Station, before: int | None) -> Page:
    """On the loop, which owns the journal. Playing the games through is left to `describe_page`."""
    journal = station.journal

    def saved(opening: Opening, outcome: str | None) -> Saved:
        loaded = None if outcome else journal.load(opening.id)
        return Saved(opening, outcome, loaded[1] if loaded else [])

    rows, last = journal.past_games(PAGE + 1, before), journal.last_played()
    played = journal.past_games(1, last + 1) if last else []
    games = [saved(*row) for row in rows[:PAGE]]
    return Page(games, len(rows) > PAGE, saved(*played[0]) if played else None, Memory(journal))


def describe_page(station: Station, page: Page) -> dict[str, Any]:
    every = [*page.games, *filter(None, [page.last])]
    books = {name: open_phrasebook(name, station.settings.language) for name in {each.opening.game for each in every}}
    nicknames = every_nickname()
    # A game that went on with a newly taught board did so as a copy, which stands for it.
    copies = {
        (each.header, note.copied): each.id for each, *_ in sorted(every) if (note := note_of(each)) and note.copied
    }

    def described(saved: Saved) -> dict[str, Any] | None:
        opening, outcome, entries = saved
        book, header, standing = books[opening.game], Header(opening.game, ()), {"standing": "", "isSample": False}
        with suppress(BadInput):
            header = Record(opening.header, f"saved game {opening.id}").header
            if not outcome:
                match = Match.restored(station.journal, opening, entries)
                if copies.get((opening.header, match.head.depth), 0) > opening.id:
                    return None
                senses = RigSenses(station, match.game, match.head.board)
                at = Moment(match.head, senses, 0, 0, opening.seed, hints=False)
                standing = {"standing": book.say_all(match.game.cues.standing(at)), "isSample": at.head.board.is_sample}
        is_winner = outcome in header.players
        return standing | {
            "number": opening.id,
            "game": opening.game,
            "title": book.said("title", opening.game),
            "players": header.players,
            "typed": ["" if fold(name) in nicknames else name for name in header.children],
            "rules": header.rules,
            "started": opening.started,
            "winner": outcome if is_winner else None,
            "outcome": outcome and (outcome if is_winner else book.said(f"outcome.{outcome}", outcome)),
        }

    games = [game for saved in page.games if (game := described(saved))]
    last = page.last and described(page.last)
    lessons, tally = list(unfinished_lessons()), _tally(page.memory, nicknames)
    return {"games": games, "hasMore": page.has_more, "last": last, "lessons": lessons, "tally": tally}


def _tally(memory: Memory, nicknames: set[str]) -> dict[str, Any]:
    games = {game: [score._asdict() for score in scores] for game, scores in memory.tally(nicknames).items()}
    return {"games": games, "latest": None if memory.is_whole else len(memory.games)}


def story(match: Match, language: str) -> dict[str, Any]:
    """A paragraph for each place that the game went through."""
    game, head, book = match.game, match.head, open_phrasebook(match.game.name, language)
    chapters = []
    for _, plies in groupby(reversed(list(head.backwards())), lambda ply: _place(match, ply.parent)):
        if lines := [book.say(line) for ply in plies for line in _told(book, match, ply)]:
            chapters.append(lines)
    outcome = game.rules.outcome(head.state) if head.is_over else None
    if outcome in head.players:
        chapters.append([book.say(phrase("story.winner", player=outcome))])
    elif outcome:
        chapters.append([book.said(f"story.{outcome}", outcome)])
    return {
        "number": match.opening.id,
        "game": game.name,
        "title": book.said("title", game.name),
        "players": head.players,
        "chapters": chapters,
        "outcome": outcome,
    }


def _place(match: Match, head: Head) -> str | None:
    place = match.game.cues.place(head)
    return place and place.name


def _told(book: Phrasebook, match: Match, ply: Head) -> Iterator[Phrase]:
    """A move is worth telling if its description has a twin under `story`. A game with no twins tells every move."""
    if ply.source is Source.ASSUMED:
        return
    what = describe_move(match.game.cues, ply)
    if (key := f"story.{what.key}") in book.wordings:
        yield what._replace(key=key)
    elif not any(key.startswith("story.move.") for key in book.wordings):
        yield phrase("story.then", what=what)
