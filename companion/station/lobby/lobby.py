"""The lobby: what there is to choose, and where each choice leads."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.base.phrasebook import open_phrasebook
from companion.engine.game import Game
from companion.engine.meanings import Choice, Choose
from companion.engine.moves import Header
from companion.games import find_game, game_names
from companion.outputs.events import Event, Output, Stored
from companion.station.box_check import BoxCheck
from companion.station.dialogue import Ask, list_of
from companion.station.farewell import Farewell
from companion.station.lesson import Lesson, teachable_parts
from companion.station.lobby.seats import Seats
from companion.station.lobby.volume import Volume
from companion.station.starting import NewGame, resume_game, start_game
from companion.station.station import Activity, Home, Station
from companion.store import bookmark
from companion.store.boards import BoardFile, playable_board
from companion.store.journal.journal import Journal
from companion.store.journal.rows import Opening
from companion.store.match import Match
from companion.store.record import Record, new_header
from hw.events import UNDO

SWITCH_OFF_SECONDS = 30.0
"""If the companion has not been stopped by now, it is not going to be."""


class Power(Protocol):
    """Whatever can switch the box off."""

    @property
    def can_switch_off(self) -> bool: ...

    def switch_off(self) -> None:
        """Raises `OSError`."""

    def stay_on(self) -> None: ...


class _Choosing(Activity):
    def __init__(self, station: Station, ask: Ask, first_words: tuple[Phrase, ...], *, interrupts: bool) -> None:
        super().__init__(station)
        self._begin = partial(station.dialogue.put, ask, *first_words, effects=(), interrupts=interrupts)

    def begin(self) -> None:
        self.station.expect_spin(False)
        self._begin()

    def pressed(self, button: str) -> None:
        self.station.dialogue.again()


class _Bookmark(Output):
    """Keeps which game is on the table, whoever put it there."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._marked: int | None = -1

    def follow(self, event: Event) -> None:
        if isinstance(event, Stored) and (at_table := event.match.opening.id if event.match else None) != self._marked:
            self._marked = at_table
            bookmark.mark(self._journal, at_table)


class Lobby(Home):
    after_game = phrase("lobby.after-game")

    def __init__(self, station: Station, power: Power, for_grown_ups: Sequence[Choice] = ()) -> None:
        """`for_grown_ups` are further choices for the grown-ups' list."""
        super().__init__(station)
        self._power = power
        self._for_grown_ups = for_grown_ups
        station.add_output(_Bookmark(station.journal))

    def open(self) -> None:
        """Go back to the prompt that the power cut off, or else to the lobby."""
        journal = self.station.journal
        try:
            at_table = bookmark.marked_game(journal)
            match = Match.load(journal, at_table) if at_table else None
            if match and not match.head.is_over:
                resume_game(self.station, match)
            else:
                self._offer(phrase("lobby.hello"), finished=match)
        except Exception as error:  # A saved game that cannot be opened must not stop the box at every start.
            self.station.warn(str(error) if isinstance(error, BadInput) else repr(error))
            self._offer(phrase("lobby.cannot-open"))

    def come_back(self, *words: Phrase, finished: Match | None = None) -> None:
        if words:
            self.station.say(*words)
        self._offer(finished=finished, interrupts=not words)

    def _offer(self, *first_words: Phrase, finished: Match | None = None, interrupts: bool = False) -> None:
        """Undo goes back to a `finished` game, in case it ended by mistake."""
        station = self.station
        choices = [
            *self._saved_games(),
            *(self._choice("lobby.play", name, partial(self._take_seats, name)) for name in game_names()),
            Choice(phrase("menu.volume"), lambda: station.attend(Volume(station))),
            Choice(phrase("lobby.grown-ups"), self._grown_ups),
            Choice(phrase("lobby.switch-off" if self._power.can_switch_off else "lobby.stop"), self._sure),
        ]
        undo = {UNDO: partial(self._guarded, partial(resume_game, station, finished))} if finished else {}
        ask = list_of(Choose(phrase("lobby.ask"), choices))._replace(answers=undo, is_modal=False)
        station.attend(_Choosing(station, ask, first_words, interrupts=interrupts))

    def _guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except BadInput as error:
            self.station.warn(str(error))
            self.come_back(phrase("lobby.cannot-open"))

    def _choice(self, key: str, game: str, action: Callable[[], object], players: tuple[str, ...] = ()) -> Choice:
        title = game
        with suppress(BadInput, KeyError):
            title = open_phrasebook(game, self.station.settings.language).say(phrase("title"))
        return Choice(phrase(key, title=title, players=players), partial(self._guarded, action))

    def _saved_games(self) -> list[Choice]:
        """The last game of each kind if it is unfinished, and the last of all to be played again."""
        latest: list[tuple[Opening, str | None]] = []
        with suppress(BadInput):
            latest = [past for name in game_names() for past in self.station.journal.past_games(1, game=name)]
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
        resume_game(self.station, Match.load(self.station.journal, game_id))

    def _take_seats(self, name: str) -> None:
        game = find_game(name)

        def start(players: list[str]) -> None:
            self._guarded(lambda: self._start(game, new_header(game, players)))

        self.station.attend(Seats(self.station, game, start, self.come_back))

    def _start(self, game: Game, header: Header) -> None:
        try:
            board = playable_board(game, None)
        except BadInput as error:
            self.station.warn(str(error))
            start_game(self.station, NewGame(game, header, BoardFile()), phrase("lobby.no-board"))
        else:
            start_game(self.station, NewGame(game, header, board))

    def _grown_ups(self) -> Choose:
        station, choices = self.station, []
        for name in game_names():
            with suppress(BadInput):
                game = find_game(name)
                if teachable_parts(game, can_type=False):
                    choices.append(self._choice("lobby.teach", name, partial(self._teach, game)))
                if game.controls.pieces:
                    choices.append(self._choice("lobby.box", name, partial(self._check_box, game)))
        choices += self._for_grown_ups
        choices.append(Choice(phrase("lobby.health"), lambda: station.say(*self._health())))
        return Choose(phrase("lobby.grown-ups"), choices)

    def _teach(self, game: Game) -> None:
        self.station.attend(Lesson(self.station, game, self.come_back, parts=teachable_parts(game, can_type=False)))

    def _check_box(self, game: Game) -> None:
        self.station.attend(BoxCheck(self.station, game, self.come_back))

    def _health(self) -> tuple[Phrase, ...]:
        faults = tuple(self.station.faults)
        return (phrase("lobby.unwell", parts=faults) if faults else phrase("lobby.well"),)

    def _sure(self) -> Choose:
        return Choose(phrase("lobby.sure"), [Choice(phrase("lobby.tick-for-yes"), self._say_goodbye)])

    def _say_goodbye(self) -> None:
        can_switch_off = self._power.can_switch_off
        goodbye = phrase("lobby.goodbye-unplug" if can_switch_off else "lobby.goodbye")
        self.station.attend(
            Farewell(self.station, (goodbye,), self._switch_off if can_switch_off else self.station.loop.stop)
        )

    def _switch_off(self) -> None:
        def give_up(why: str) -> None:
            self._power.stay_on()
            self.station.warn(f"cannot switch off: {why}")
            self._offer(phrase("lobby.still-on"))

        try:
            self._power.switch_off()
        except OSError as error:
            give_up(f"{error.filename}: {error.strerror}")
        else:
            why = "nothing answered. Run `sudo systemctl start companion-off.path`"
            self.station.loop.later(SWITCH_OFF_SECONDS, partial(give_up, why))
