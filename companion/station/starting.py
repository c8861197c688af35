"""The one way to start a game, or go on with one, however the family asked for it."""

from collections import deque
from dataclasses import dataclass
from typing import Any

from companion.base.phrase import Phrase, phrase
from companion.base.phrasebook import open_phrasebook
from companion.engine.game import Game
from companion.engine.moves import Header, Source
from companion.engine.ply import Board
from companion.engine.setting import Spinning, Way
from companion.station.sensors import RigSenses
from companion.station.station import Station
from companion.station.table.table import Table
from companion.store.boards import BoardFile
from companion.store.learned import for_new_game
from companion.store.match import Match
from companion.store.record import Record
from companion.store.seating import all_buttons, way_of
from companion.store.settings import Spinner


@dataclass(frozen=True)
class NewGame:
    """What a family has asked to play. Nothing is stored yet."""

    game: Game
    header: Header
    board: BoardFile
    moves: tuple[tuple[str, Source], ...] = ()
    """Those of a record that it starts from."""
    buttons: tuple[str, ...] = ()
    """Each player's, unless they sit in a row from the first."""

    @classmethod
    def from_record(cls, record: Record, board: BoardFile) -> "NewGame":
        (head,) = deque((head for _, head in record.replay(board.read(record.game), is_new=True)), maxlen=1)
        return cls(record.game, head.header, board, tuple((ply.text, ply.source) for ply in head.backwards())[::-1])


def start_game(
    station: Station,
    new: NewGame,
    *first_words: Phrase,
    must_save: bool = False,
    seed: int | None = None,
    lost: frozenset[str] | None = None,
    by_children: bool = False,
    way: Way | None = None,
) -> Table:
    """Checks everything, and only then stores the game. Raises `BadInput`, and then nothing has changed.

    `lost` is for simulated players, whose box is not the owner's. Children are spared a remark that only a grown-up
    could act on.
    """
    game, journal = new.game, station.journal
    senses = _checked(station, game, new.board.read(game), all_buttons(new.buttons), lost, way)
    board = for_new_game(game, new.board, journal, len(new.moves))
    header = new.header if new.moves or new.header.setup else board.read(game).complete(new.header)
    match = Match.begin(
        journal, game, header, board, seed=seed, must_save=must_save, moves=new.moves, buttons=new.buttons, way=way
    )
    if new.board.is_owners and game.learner and not (station.settings.talk_less or by_children or senses.way.is_tapped):
        hindrance = game.learner().hindrance(match.head.board, senses.setting.spinning)
        first_words += (hindrance,) if hindrance else ()
    is_declined = station.settings.spinner is Spinner.COMPANION and not match.head.board.can_be_spun_for
    if is_declined and senses.setting.spinning is not Spinning.STAND_IN:
        first_words += (phrase("spinner.untaught"),)
    return _sit_down(Table(station, match, senses, first_words, is_resumed=bool(new.moves)))


def resume_game(station: Station, match: Match, way: Way | None = None) -> Table:
    """In its own way, unless that needs a page and there is none. Raises `BadInput`, and then nothing has changed."""
    way = way or (way_of(match.opening) if station.has_page else None)
    senses = _checked(station, match.game, match.head.board, match.buttons, None, way)
    station.journal.go_back_to(match.opening.id)
    return _sit_down(Table(station, match, senses, (), is_resumed=True))


def _checked(
    station: Station,
    game: Game,
    board: Board[Any, Any],
    buttons: tuple[str, ...],
    lost: frozenset[str] | None,
    way: Way | None,
) -> RigSenses:
    open_phrasebook(game.name, station.settings.language)
    return RigSenses(station, game, board, buttons, lost, way)


def _sit_down(table: Table) -> Table:
    table.station.attend(table)
    return table
