"""Whether the buttons still need explaining to this family."""

from collections import Counter
from collections.abc import Sequence

from companion.base.phrase import Phrase
from companion.station.station import Station
from companion.store.match import Match
from companion.store.memory import Memory

_EXPLANATIONS = 2


class Practice:
    def __init__(self, station: Station, match: Match, memory: Memory) -> None:
        players = match.head.header.children
        knowing = len(memory.know_the_buttons(match.game.name, players))
        self._station = station
        self._times = 0 if knowing == len(players) else 1 if 2 * knowing >= len(players) else _EXPLANATIONS
        self._slips = 0
        self._explained: Counter[str] = Counter()

    @property
    def is_learning(self) -> bool:
        return self._times == _EXPLANATIONS

    def is_enough_for(self, ask: Sequence[Phrase], slips: int) -> bool:
        """A prompt is explained twice to beginners, once if one has joined in, and once more after a slip."""
        has_slipped, self._slips = slips > self._slips, slips
        full, brief = self._station.book, self._station.brief_book
        keys = [line.key for line in ask if full.say(line) != brief.say(line)]
        if all(self._explained[key] >= self._times + has_slipped for key in keys):
            return True
        self._explained.update(keys)
        return False
