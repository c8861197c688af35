"""Playing a game's `turn` function on a table that is only partly known.

Each number on the table is held as the set of values that it could have. When the function reads one, it is run again
for each of them. So it sees only plain numbers, and what all its runs agree on is certain.
"""

import traceback
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from companion.base.errors import BadInput
from companion.base.phrase import Phrase
from companion.engine.dice.go import Asked, Box, Ending, Go, Stop
from companion.engine.dice.parts import UNSEEN, Die
from companion.engine.moves import Reason, Refusal

K = TypeVar("K", bound=Hashable)

Values = tuple[frozenset[int], ...]
Read = tuple[tuple[int, int], ...]
"""The places that a run has read, each with its value."""
_HERE = Path(__file__).parent
_REMEMBERED = 20_000
_MOST_VALUES = 12
"""A number that could be more things than this could be anything, so that stories that have lost it agree."""


class Turn(NamedTuple):
    """All that has been told of one turn."""

    seat: int
    before: Values
    face: str
    choices: tuple[str, ...] = ()
    events: tuple[str, ...] = ()
    ending: Ending = None


class Outcome(NamedTuple):
    """What follows from that."""

    news: tuple[Phrase, ...]
    asked: Asked | None = None
    """It has stopped for a choice, and nothing has changed yet."""
    values: Mapping[int, frozenset[int]] = {}
    """By place, for those that it touched."""
    is_again: bool = False
    ending: Ending = None
    events: tuple[tuple[str, float], ...] = ()
    endings: tuple[tuple[Ending, float], ...] = ()
    """These two are what it may have come to, each with its chance."""


class _Run(NamedTuple):
    """One way that a turn could have gone."""

    values: Mapping[int, int]
    news: tuple[Phrase, ...]
    asked: Asked | None
    is_again: bool
    ending: Ending

    def has(self, event: str) -> bool:
        return any(line.key == f"news.{event}" for line in self.news)


Runs = Sequence[tuple[float, _Run]]


class Turns:
    """One game's, each worked out once."""

    def __init__(self, name: str, box: Box, play: Callable[[Go, Any], None], die: Die, events: Sequence[str]) -> None:
        self._name, self._box, self._play, self._die, self._events = name, box, play, die, events
        self._run = lru_cache(_REMEMBERED)(self._once)
        self._outcomes: dict[Hashable, Outcome] = {}
        self._touched: dict[int, list[int]] = defaultdict(list)
        """The places that each seat's turns have had to do with. No other can change how one goes."""

    def outcome(self, turn: Turn) -> Outcome:
        """Raises `Refusal` if it could not have gone so."""

        def key() -> Hashable:
            return turn.seat, turn[2:], *(turn.before[place] for place in self._touched[turn.seat])

        if (outcome := self._outcomes.get(key())) is None:
            if len(self._outcomes) > _REMEMBERED:
                self._outcomes.clear()
            outcome = self._agreed(turn)
            self._outcomes[key()] = outcome
        return outcome

    def _agreed(self, turn: Turn) -> Outcome:
        runs = [(p, run) for p, run in self._runs(turn) if all(map(run.has, turn.events))]
        if not (runs := [(p, run) for p, run in runs if turn.ending in (None, run.ending)]):
            raise Refusal(Reason.NOT_NOW)
        first = runs[0][1]
        news = tuple(line for line in first.news if all(line in run.news for _, run in runs))
        if first.asked:
            options = dict.fromkeys(option for _, run in runs if run.asked for option in run.asked.options)
            return Outcome(news, first.asked._replace(options=tuple(options)))
        endings = _shares(runs, lambda run: run.ending)
        ending = None if endings.pop(None, 0) else max(endings, key=endings.__getitem__)
        runs = [(p, run) for p, run in runs if run.ending == ending]
        values = {}
        for place in {place for _, run in runs for place in run.values}:
            after = {run.values[place] for _, run in runs if place in run.values}
            after |= turn.before[place] if any(place not in run.values for _, run in runs) else set()
            values[place] = frozenset(after) if len(after) <= _MOST_VALUES else self._box.anything[place]
        if ending is not None:
            return Outcome(news, None, values, ending=ending)
        is_again = _shares(runs, lambda run: run.is_again)[True] > 0.5
        total = sum(p for p, _ in runs)
        events = {each: sum(p for p, run in runs if run.has(each)) / total for each in self._events}
        likely = tuple((each, p) for each, p in events.items() if p and each not in turn.events)
        return Outcome(news, None, values, is_again, None, likely, tuple(endings.items()))

    def _runs(self, turn: Turn) -> Runs:
        """Each with its weight. They all stop for the same choice, or none does."""
        if UNSEEN not in (turn.face, *turn.choices):
            runs = list(self._branches(turn, 1.0, is_blind=False))
            if len({run.asked and run.asked.name for _, run in runs}) == 1:
                return runs
        faces = self._die.wheel.shares if turn.face == UNSEEN else {turn.face: 1.0}
        turn = turn._replace(choices=tuple(choice for choice in turn.choices if choice != UNSEEN))
        return [run for face, p in faces.items() for run in self._branches(turn._replace(face=face), p, is_blind=True)]

    def _branches(self, turn: Turn, weight: float, *, is_blind: bool) -> Iterator[tuple[float, _Run]]:
        """`is_blind` tries every option of a choice."""
        waiting: list[tuple[float, tuple[str, ...], Read]] = [(weight, turn.choices, ())]
        for p, choices, read in waiting:
            try:
                run = self._run(turn.seat, turn.face, choices, read)
            except Exception as error:
                # Numbers that could each be true may be impossible together, and the function need not expect that.
                if all(len(values) == 1 for values in turn.before):
                    frames = traceback.extract_tb(error.__traceback__)
                    where = next((each for each in frames if Path(each.filename).parent != _HERE), frames[-1])
                    cause = f"{Path(where.filename).name}, line {where.lineno}: {error!r}"
                    raise BadInput(f"{self._name}: its turn fails for {turn.face}, in {cause}") from error
                continue
            if isinstance(run, int):
                values = turn.before[run]
                waiting += [(p / len(values), choices, (*read, (run, value))) for value in values]
            elif run and run.asked and is_blind:
                waiting += [(p / len(run.asked.options), (*choices, option), read) for option in run.asked.options]
            elif run:
                yield p, run

    def _once(self, seat: int, face: str, choices: tuple[str, ...], read: Read) -> _Run | int | None:
        """Or the place of a number that it needs, or None if these choices could not have been made."""
        values, asked = dict(read), None
        go = Go(self._box, seat, values, choices)
        try:
            self._play(go, self._die.faces[face])
        except Stop as stop:
            if not isinstance(stop.wanted, Asked):
                return stop.wanted
            asked = stop.wanted if stop.wanted.options else None
        finally:
            self._touched[seat] += [place for place in values if place not in self._touched[seat]]
        return _Run(values, tuple(go.news), asked, go.is_again, go.ending)


def _shares(runs: Runs, of: Callable[[_Run], K]) -> dict[K, float]:
    total, shares = sum(p for p, _ in runs), defaultdict[K, float](float)
    for p, run in runs:
        shares[of(run)] += p / total
    return shares
