"""The host of the lobby: what there is to choose, and where each choice leads."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from companion.appliance.systemd import Systemd
from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.base.phrasebook import open_phrasebook
from companion.engine.controls import Choice, Choose
from companion.engine.game import Game
from companion.engine.moves import Header
from companion.games import find_game, game_names
from companion.outputs.events import Cue, Display, Event, Output
from companion.station.box_check import BoxCheck
from companion.station.lesson import Lesson, teachable_parts
from companion.station.lobby.rooms import Lobby, Volume
from companion.station.lobby.seats import Seats
from companion.station.mashing import Taps
from companion.station.starting import NewGame, seat, seat_after_offer
from companion.station.station import Activity, Station
from companion.station.table.table import Table
from companion.store import bookmark
from companion.store.boards import BoardFile, find_board
from companion.store.journal.rows import Opening
from companion.store.match import Match
from companion.store.record import Record, new_header
from hw.events import OK, ControlEvent, Did

GOODBYE_SECONDS = 15.0
"""The longest that the voice may hold up switching off."""
SWITCH_OFF_SECONDS = 30.0
"""If systemd has not stopped the companion by now, it is not going to."""


class Host(Output):
    """It listens as an output, so that it also knows of games that a browser starts or ends."""

    def __init__(self, station: Station, systemd: Systemd, is_speaking: Callable[[], bool] = lambda: False) -> None:
        self.for_grown_ups: list[Choice] = []
        """Further choices for the grown-ups' list."""
        self._station = station
        self._systemd = systemd
        self._is_speaking = is_speaking
        self._taps = Taps()
        self._at_table: int | None = None
        self._told_of: object = None
        station.when_left = self.lobby
        station.when_finished = self._finished
        station.add_output(self)

    def open(self) -> None:
        """Go back to the prompt that the power cut off, or else to the lobby."""
        journal = self._station.journal
        try:
            self._at_table = bookmark.marked_game(journal)
            match = Match.load(journal, self._at_table) if self._at_table else None
            if match and not match.head.is_over:
                seat(self._station, match)
            else:
                self.lobby(phrase("lobby.hello"), finished=match)
        except Exception as error:  # A saved game that cannot be opened must not stop the box at every start.
            self._station.warn(str(error) if isinstance(error, BadInput) else repr(error))
            self.lobby(phrase("lobby.cannot-open"))

    def lobby(self, *first_words: Phrase, finished: Match | None = None, interrupts: bool = False) -> None:
        """Undo goes back to a `finished` game, in case it ended by mistake."""
        choices = [
            *self._saved_games(),
            *(self._choice("lobby.play", name, partial(self._take_seats, name)) for name in game_names()),
            Choice(phrase("menu.volume"), lambda: self._station.attend(Volume(self._station, self._taps, self._back))),
            Choice(phrase("lobby.grown-ups"), self._grown_ups),
            Choice(phrase("lobby.switch-off" if self._systemd.can_switch_off else "lobby.stop"), self._sure),
        ]
        undo = partial(self._guarded, partial(seat, self._station, finished)) if finished else None
        choose = Choose(phrase("lobby.ask"), choices)
        self._station.attend(Lobby(self._station, self._taps, choose, first_words, undo, interrupts=interrupts))

    def follow(self, event: Event) -> None:
        if not isinstance(event, Cue):
            return
        table = self._station.activity
        at_table = table.match.opening.id if isinstance(table, Table) else None
        if at_table != self._at_table:
            self._at_table = at_table
            bookmark.mark(self._station.journal, at_table)
        ending = (table, table.match.inputs) if isinstance(table, Table) and table.match.head.is_over else None
        if ending and ending != self._told_of:
            self._station.loop.post(partial(self._station.say, phrase("lobby.after-game"), interrupts=False))
        self._told_of = ending

    def _finished(self) -> None:
        table = self._station.activity
        assert isinstance(table, Table)
        # The table took that tick, and one that comes hard on it must not start another game.
        for did in (Did.PRESS, Did.RELEASE):
            self._taps.judge(ControlEvent(OK, did), self._station.loop.now)
        self._back(finished=table.match)

    def _back(self, *words: Phrase, finished: Match | None = None) -> None:
        """To the lobby after a press, which makes stale whatever is being said. `words` may be a game's own."""
        if words:
            self._station.say(*words)
        self.lobby(finished=finished, interrupts=not words)

    def _guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except BadInput as error:
            self._station.warn(str(error))
            self._back(phrase("lobby.cannot-open"))

    def _choice(self, key: str, game: str, action: Callable[[], object], players: tuple[str, ...] = ()) -> Choice:
        title = game
        with suppress(BadInput, KeyError):
            title = open_phrasebook(game, self._station.settings.language).say(phrase("title"))
        return Choice(phrase(key, title=title, players=players), partial(self._guarded, action))

    def _saved_games(self) -> list[Choice]:
        """The last game of each kind if it is unfinished, and the last of all to be played again."""
        latest: list[tuple[Opening, str | None]] = []
        with suppress(BadInput):
            latest = [past for name in game_names() for past in self._station.journal.past_games(1, game=name)]
        choices = []
        for place, (opening, outcome) in enumerate(sorted(latest, key=lambda past: -past[0].id)):
            if outcome is not None and place:
                continue
            with suppress(BadInput):
                record = Record(opening.header, f"saved game {opening.id}")
                if outcome is None:
                    key, action = "lobby.carry-on", partial(self._resume, opening.id)
                else:
                    key, action = "lobby.again", partial(self._start, record.game, record.header)
                choices.append(self._choice(key, opening.game, action, record.header.players))
        return choices

    def _resume(self, game_id: int) -> None:
        seat(self._station, Match.load(self._station.journal, game_id))

    def _take_seats(self, name: str) -> None:
        game = find_game(name)

        def start(players: list[str]) -> None:
            self._guarded(lambda: self._start(game, new_header(game, players)))

        self._station.attend(Seats(self._station, self._taps, game, start, self._back))

    def _start(self, game: Game, header: Header) -> None:
        try:
            board = find_board(game, None)
            board.read(game)
        except BadInput as error:
            self._station.warn(str(error))
            seat(self._station, NewGame(game, header, BoardFile()), phrase("lobby.no-board"))
        else:
            seat_after_offer(self._station, NewGame(game, header, board))

    def _grown_ups(self) -> Choose:
        station, choices = self._station, []
        for name in game_names():
            with suppress(BadInput):
                game = find_game(name)
                if teachable_parts(game, can_type=False):
                    choices.append(self._choice("lobby.teach", name, partial(self._teach, game)))
                if game.controls.pieces:
                    choices.append(self._choice("lobby.box", name, partial(self._check_box, game)))
        choices += self.for_grown_ups
        choices.append(Choice(phrase("lobby.health"), lambda: station.say(*self._health())))
        return Choose(phrase("lobby.grown-ups"), choices)

    def _teach(self, game: Game) -> None:
        self._station.attend(Lesson(self._station, game, self._back, parts=teachable_parts(game, can_type=False)))

    def _check_box(self, game: Game) -> None:
        self._station.attend(BoxCheck(self._station, game, self._back))

    def _health(self) -> tuple[Phrase, ...]:
        faults = tuple(self._station.faults)
        return (phrase("lobby.unwell", parts=faults) if faults else phrase("lobby.well"),)

    def _sure(self) -> Choose:
        return Choose(phrase("lobby.sure"), [Choice(phrase("lobby.tick-for-yes"), self._say_goodbye)])

    def _say_goodbye(self) -> None:
        station, farewell = self._station, Activity()
        deadline = station.loop.now + GOODBYE_SECONDS
        station.attend(farewell)
        goodbye = (phrase("lobby.goodbye-unplug" if self._systemd.can_switch_off else "lobby.goodbye"),)
        station.announce(Display(goodbye), goodbye)

        def when_said() -> None:
            if station.activity is not farewell:
                return
            if self._is_speaking() and station.loop.now < deadline:
                station.loop.later(0.1, when_said)
            elif self._systemd.can_switch_off:
                self._switch_off()
            else:
                station.loop.stop()

        when_said()

    def _switch_off(self) -> None:
        def give_up(why: str) -> None:
            self._systemd.stay_on()
            self._station.warn(f"cannot switch off: {why}")
            self.lobby(phrase("lobby.still-on"))

        try:
            self._systemd.switch_off()
        except OSError as error:
            give_up(f"{error.filename}: {error.strerror}")
        else:
            why = "nothing answered. Run `sudo systemctl start companion-off.path`"
            self._station.loop.later(SWITCH_OFF_SECONDS, partial(give_up, why))
