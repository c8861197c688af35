"""The lobby: what there is to choose, and where each choice leads."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.base.phrasebook import title_of
from companion.engine.game import Game
from companion.engine.meanings import Choice, Reply
from companion.engine.moves import Header
from companion.engine.setting import Way
from companion.games import find_game, game_names
from companion.outputs.events import Event, Output, Stored
from companion.station.dialogue import Ask
from companion.station.lobby import grown_ups
from companion.station.lobby.getting_ready import ask_who_spins, put_out_cards
from companion.station.lobby.power import Power, Switch
from companion.station.lobby.seats import Seats
from companion.station.lobby.step import Step, one_at_a_time
from companion.station.preferences import ask_volume
from companion.station.starting import NewGame, resume_game, start_game
from companion.station.station import Home, Station
from companion.store import bookmark
from companion.store.boards import BoardFile, playable_board
from companion.store.journal.journal import Journal
from companion.store.journal.rows import Opening
from companion.store.match import Match
from companion.store.record import Record, new_header
from companion.store.seating import buttons_of
from hw.events import OK, SEAT_BUTTONS, UNDO

_SURE_SECONDS = 20.0


class _Bookmark(Output):
    """Keeps which game is on the table, whoever put it there."""

    def __init__(self, journal: Journal) -> None:
        self.cards_out: str | None = None
        """The game that was last on the table since switching on."""
        self._journal = journal
        self._marked: int | None = -1

    def follow(self, event: Event) -> None:
        if isinstance(event, Stored) and (at_table := event.match.opening.id if event.match else None) != self._marked:
            self._marked = at_table
            self.cards_out = event.match.game.name if event.match else self.cards_out
            bookmark.mark(self._journal, at_table)


class Lobby(Home):
    after_game = phrase("lobby.after-game")

    def __init__(self, station: Station, power: Power, for_grown_ups: Sequence[Choice] = ()) -> None:
        """`for_grown_ups` are further choices for the grown-ups' list."""
        super().__init__(station)
        self._switch = Switch(station, power)
        self._for_grown_ups = for_grown_ups
        self._bookmark = _Bookmark(station.journal)
        station.add_output(self._bookmark)

    def open(self) -> None:
        """Go back to the prompt that the power cut off, or else to the lobby."""
        journal = self.station.journal
        try:
            at_table = bookmark.marked_game(journal)
            match = Match.load(journal, at_table) if at_table else None
            if match and not match.head.is_over:
                resume_game(self.station, match)
                # The plug may have been pulled yesterday, and today's children want another game.
                if not ((ask := self.station.dialogue.ask) and ask.query):
                    self.station.pace.say_next(phrase("lobby.way-out"))
            else:
                self._offer(phrase("lobby.hello"), finished=match)
        except Exception as error:  # A saved game that cannot be opened must not stop the box at every start.
            self.station.warn(str(error) if isinstance(error, BadInput) else repr(error))
            self._offer(phrase("lobby.cannot-open"))

    def come_back(self, *words: Phrase, finished: Match | None = None) -> None:
        if words:
            self.station.dialogue.close()
            self.station.say(*words)
        self._offer(finished=finished, interrupts=not words)

    def switch_off(self) -> None:
        self._switch.say_goodbye()

    def _offer(self, *first_words: Phrase, finished: Match | None = None, interrupts: bool = False) -> None:
        """A `finished` game can be gone back to, in case it ended by mistake."""
        station = self.station
        back = (
            [self._choice("lobby.go-back", finished.game.name, partial(resume_game, station, finished, Way.RIG))]
            if finished
            else []
        )
        choices = [
            *self._saved_games(),
            *(self._choice("lobby.play", name, partial(self._take_seats, name)) for name in game_names()),
            *back,
            Choice(phrase("lobby.volume"), partial(ask_volume, station)),
            Choice(phrase("lobby.grown-ups"), partial(grown_ups.knock, station, self._choice, self._for_grown_ups)),
            Choice(self._switch.label, self._ask_if_sure),
        ]
        Step.take(station, one_at_a_time(choices), *first_words, interrupts=interrupts)

    def _guarded(self, action: Callable[[], object]) -> Reply:
        def attempt() -> None:
            try:
                action()
            except BadInput as error:
                self.station.warn(str(error))
                self.come_back(phrase("lobby.cannot-open"))

        return attempt

    def _choice(self, key: str, game: str, action: Callable[[], object], players: tuple[str, ...] = ()) -> Choice:
        title = game
        with suppress(BadInput):
            title = title_of(game, self.station.settings.language)
        return Choice(phrase(key, title=title, players=players), self._guarded(action))

    def _saved_games(self) -> list[Choice]:
        """The game that was played last, to carry on or play again, and the newest of each kind if it is unfinished."""
        journal, choices = self.station.journal, []
        latest: dict[Opening, str | None] = {}
        with suppress(BadInput):
            newest = [past for name in game_names() for past in journal.past_games(1, game=name)]
            last = journal.past_games(1, before_id=(journal.last_played() or 0) + 1)
            latest = dict([*last, *sorted(newest, key=lambda past: -past[0].id)])
        for place, (opening, outcome) in enumerate(latest.items()):
            if outcome is not None and place:
                continue
            with suppress(BadInput):
                record = Record(opening.header, f"saved game {opening.id}")
                if outcome is None:
                    key, action = "lobby.carry-on", partial(self._resume, opening.id)
                else:
                    again = partial(self._get_ready, record.game, record.header, buttons_of(opening), self.come_back)
                    key, action = "lobby.again", again
                choices.append(self._choice(key, opening.game, action, record.header.players))
        return choices

    def _resume(self, game_id: int) -> None:
        match = Match.load(self.station.journal, game_id)
        self._with_cards(match.game, partial(resume_game, self.station, match, Way.RIG), self.come_back)

    def _take_seats(self, name: str, taken: Mapping[str, str] | None = None) -> None:
        game = find_game(name)

        def seated(players: dict[str, str]) -> None:
            undone = partial(self._take_seats, name, players)
            header = partial(new_header, game, [*players.values()], language=self.station.settings.language)
            self._guarded(lambda: self._get_ready(game, header(), (*players,), undone))()

        self.station.attend(Seats(self.station, game, seated, taken))

    def _get_ready(self, game: Game, header: Header, buttons: tuple[str, ...], undone: Reply) -> None:
        start = partial(self._start, game, header, buttons)
        ask_who_spins(self.station, game, partial(self._with_cards, game, start, undone), undone)

    def _with_cards(self, game: Game, play: Callable[[], object], undone: Reply) -> None:
        if self._bookmark.cards_out == game.name:
            self._guarded(play)()
        else:
            put_out_cards(self.station, game, self._guarded(play), undone)

    def _start(self, game: Game, header: Header, buttons: tuple[str, ...]) -> None:
        try:
            board, words = playable_board(game, None), []
        except BadInput as error:
            self.station.warn(str(error))
            board, words = BoardFile(), [phrase("lobby.no-board")]
        start_game(self.station, NewGame(game, header, board, buttons=buttons), *words, by_children=True, way=Way.RIG)

    def _ask_if_sure(self) -> None:
        answers: dict[str, Reply] = {**dict.fromkeys((*SEAT_BUTTONS, UNDO), self.come_back), OK: self.switch_off}
        Step.take(self.station, Ask((phrase("lobby.sure"), phrase("lobby.ask")), answers, seconds=_SURE_SECONDS))
