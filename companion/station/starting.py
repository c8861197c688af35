"""Sitting a family down to a new or a saved game, however they asked for it."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.base.phrase import Phrase
from companion.engine.game import Game
from companion.engine.moves import Header, Source
from companion.station.corrections import AfterGame
from companion.station.senses import RigSenses
from companion.station.station import Station
from companion.station.table.table import Table
from companion.store.boards import BoardFile, find_board
from companion.store.journal.journal import Journal
from companion.store.learned import for_new_game
from companion.store.match import Match
from companion.store.record import Record


@dataclass(frozen=True)
class NewGame:
    """Checked, but not yet stored."""

    game: Game
    header: Header
    board: BoardFile
    moves: tuple[tuple[str, Source], ...] = ()
    """Those of a record that it starts from."""

    @classmethod
    def from_record(cls, record: Record, board: BoardFile) -> "NewGame":
        (head,) = deque((head for _, head in record.replay(board.read(record.game), is_new=True)), maxlen=1)
        return cls(record.game, head.header, board, tuple((ply.text, ply.source) for ply in head.backwards())[::-1])

    def begin(self, journal: Journal, *, must_save: bool, seed: int | None = None) -> Match:
        board = for_new_game(self.game, self.board, journal, len(self.moves))
        return Match.begin(journal, self.game, self.header, board, seed=seed, must_save=must_save, moves=self.moves)


def seat(
    station: Station, game: Match | NewGame, *first_words: Phrase, must_save: bool = False, seed: int | None = None
) -> Table:
    match = game if isinstance(game, Match) else game.begin(station.journal, must_save=must_save, seed=seed)
    is_resumed = isinstance(game, Match) or match.head.depth > 0
    if isinstance(game, NewGame) and game.board.is_owners:
        first_words += _why_it_cannot_learn(station, match)
    table = Table(station, match, is_resumed=is_resumed, first_words=first_words)
    station.attend(table)
    if match.game.learner:
        AfterGame(table)
    return table


def _why_it_cannot_learn(station: Station, match: Match) -> tuple[Phrase, ...]:
    if match.game.learner is None or station.settings.talk_less:
        return ()
    why = match.game.learner().hindrance(match.head.board, RigSenses(station, match.game).spinning)
    return (why,) if why else ()


def seat_after_offer(station: Station, new: NewGame, when_seated: Callable[[Table], object] = lambda _: None) -> None:
    """Before the first game of its kind, offer to be taught the owner's copy."""
    is_untaught = any(part.is_offered for part in new.game.teacher or ()) and not new.board.text and not new.moves
    if not is_untaught or station.journal.last_id(new.game.name) is not None:
        when_seated(seat(station, new))
        return

    from companion.station.lesson import Lesson

    def after_lesson(words: Phrase) -> None:
        when_seated(seat(station, replace(new, board=find_board(new.game, None)), words))

    station.attend(Lesson(station, new.game, after_lesson, is_offer=True))
