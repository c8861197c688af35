"""What the journal remembers of a family: who has played, who has won, and who knows the buttons.

Only the latest games are read, so the cost does not grow with the journal. Simulated players keep their own.
"""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.base.errors import BadInput
from companion.engine.names import fold
from companion.store.journal.journal import Journal
from companion.store.record import Record
from hw.events import BUTTONS, UNDO

GAMES_REMEMBERED = 500
WON = "won"
"""The outcome of a game that the whole team has won."""
_GOOD_GAMES, _ANY_GAMES = 2, 4
"""A child knows the buttons after so many games with few presses of Undo, or so many with any number."""
_FEW_UNDOS = 0.15
_FALSE_START_INPUTS = 5
_SAMPLE = re.compile(r"""^\s*["']?sample["']?\s*=\s*true""", re.MULTILINE)


class Past(NamedTuple):
    id: int
    game: str
    players: dict[str, str]
    """Each name as it was spelt, by its folded form."""
    is_sample: bool
    inputs: int
    outcome: str | None
    """None unless it was played to its end here. An ending that was copied from a record is not."""

    @property
    def winner(self) -> str | None:
        """Folded."""
        return fold(self.outcome) if self.outcome and self.outcome in self.players.values() else None

    def has_any(self, players: Iterable[str]) -> bool:
        return any(fold(name) in self.players for name in players)

    def is_won_by(self, player: str) -> bool:
        return self.winner == fold(player) if self.winner else self.outcome == WON and self.has_any([player])


class Score(NamedTuple):
    name: str
    played: int
    won: int


class Memory:
    """Of every game but the one that is numbered `now`. A journal that cannot be read is remembered as empty."""

    def __init__(
        self, journal: Journal, now: int | None = None, is_nickname: Callable[[str], bool] = lambda _: False
    ) -> None:
        self.is_nickname = is_nickname
        """A colour or an animal may have been any child in an earlier game, and this child any name."""
        self._journal = journal
        self._now = now
        self.games: list[Past] = []
        """The newest first."""
        self.is_whole = False
        """Whether these are all the games that there have been. If not, nothing can be called a first."""
        with suppress(BadInput):
            rows = journal.summaries(GAMES_REMEMBERED)
            headers = {header: _players(header) for header in {row.header for row in rows}}
            self.games = [
                Past(number, game, headers[header], bool(_SAMPLE.search(board)), inputs, outcome)
                for number, game, header, board, inputs, outcome in rows
                if number != now and headers[header]
            ]
            self.is_whole = (
                all(headers.values())
                and len(rows) + len(journal.amendments.removed) == journal.next_id() - 1
                and not (journal.fault or journal.shortage)
            )

    def finished(self, game: str, players: Sequence[str]) -> list[Past]:
        """Those that any of these children may have played, on any board."""
        games = [past for past in self.games if past.game == game and past.outcome]
        return (
            games
            if games and any(map(self.is_nickname, players))
            else [past for past in games if past.has_any(players)]
        )

    def times_heard(self, game: str) -> int:
        """How many games' worth of its lines have been used. Past what is remembered, it only has to keep rising."""
        if self._now and self._now > GAMES_REMEMBERED:
            return self._now
        return sum(past.game == game and bool(past.outcome or past.inputs > _FALSE_START_INPUTS) for past in self.games)

    def know_the_buttons(self, game: str, players: Sequence[str]) -> list[str]:
        """Those of these children who do. A game that was typed or tapped shows nothing."""
        undos: dict[int, float | None] = {}
        known = []
        for player in players:
            latest = [past.id for past in self.finished(game, [player])[:_ANY_GAMES]]
            undos |= {number: self._share_of_undos(number) for number in latest if number not in undos}
            shares = [share for number in latest if (share := undos[number]) is not None]
            if len(shares) == _ANY_GAMES or sum(share <= _FEW_UNDOS for share in shares) >= _GOOD_GAMES:
                known.append(player)
        return known

    def tally(self, nicknames: Container[str] = ()) -> dict[str, list[Score]]:
        """Each game's children, in the order of their names so that nobody comes last. The sample is only a try."""
        names: dict[str, dict[str, str]] = {}
        played, won = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for past in self.games:
            for key, name in past.players.items() if past.outcome and not past.is_sample else ():
                if key in nicknames:
                    continue
                names.setdefault(past.game, {}).setdefault(key, name)
                played[past.game, key] += 1
                won[past.game, key] += past.is_won_by(name)
        return {
            game: [Score(name, played[game, key], won[game, key]) for key, name in sorted(spelt.items())]
            for game, spelt in names.items()
        }

    def _share_of_undos(self, number: int) -> float | None:
        with suppress(BadInput):
            causes = Counter[str]()
            for cause, count in self._journal.causes(number).items():
                causes[cause.partition(" ")[0]] += count
            if causes.keys() & {*BUTTONS} - {UNDO}:
                return causes[UNDO] / causes.total()
        return None


def _players(header: str) -> dict[str, str]:
    """Nobody, for a game that cannot be read."""
    with suppress(BadInput):
        return {fold(name): name for name in Record(header, "a saved game").header.children}
    return {}
