"""Whether the buttons still need explaining to this family."""

from collections.abc import Sequence

from companion.base.phrase import Phrase
from companion.store.match import Match
from companion.store.memory import Memory


class Practice:
    def __init__(self, memory: Memory, match: Match) -> None:
        players = match.head.players
        knowing = len(memory.know_the_buttons(match.game.name, players))
        self._is_practised = 2 * knowing >= len(players)
        self._has_beginner = knowing < len(players)
        self._slips = 0
        self._explained: set[str] = set()

    def is_enough_for(self, ask: Sequence[Phrase], slips: int) -> bool:
        """A prompt is explained once a game: after a slip, or as it first comes up if a beginner has joined in."""
        has_slipped, self._slips = slips > self._slips, slips
        keys = {line.key for line in ask}
        if (has_slipped or self._has_beginner) and not keys <= self._explained:
            self._explained |= keys
            return False
        return self._is_practised
