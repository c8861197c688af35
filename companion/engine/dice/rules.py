"""The rules of a dice game: its moves, and the state that they lead to."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from companion.base.errors import quoted
from companion.base.phrase import Phrase, phrase
from companion.engine.away import first_present
from companion.engine.dice.go import LOST, WON, Asked, Box, Ending, Go
from companion.engine.dice.parts import BLIND, LONGEST, UNSEEN, Die, Thing, is_jump, name_of, taught_track
from companion.engine.dice.turns import Turn, Turns, Values
from companion.engine.moves import Header, Move, Prompt, Reason, Refusal, Step, Words
from companion.engine.names import find_player, write_words
from companion.engine.rules import Rules
from companion.engine.wheel import LINE

TRACK = "track"


class Why(StrEnum):
    NOT_A_FACE = "not-a-face"
    NOT_A_FIX = "not-a-fix"
    NOT_A_TRACK = "not-a-track"
    NOT_A_JUMP = "not-a-jump"
    AWAY_ALREADY = "away-already"


class Table(NamedTuple):
    box: Box
    turns: Turns
    values: Values
    """What each number on the table could be."""
    seat: int = 0
    away: frozenset[int] = frozenset()
    ending: Ending = None
    turn: Turn | None = None
    """The last one, while more may be told of it. The next three are its outcome's."""
    asked: Asked | None = None
    events: tuple[tuple[str, float], ...] = ()
    endings: tuple[tuple[Ending, float], ...] = ()
    said: tuple[str, ...] = ()
    """Its moves and news, so that the follower can tell how sure each line is."""

    def known(self, place: int) -> int | None:
        return min(values) if len(values := self.values[place]) == 1 else None


def read_jumps(last: int, words: Iterable[str]) -> dict[int, int]:
    """From words such as `4-14`. Raises `Refusal`."""
    jumps: dict[int, int] = {}
    for word in words:
        found = re.fullmatch(r"([0-9]{1,3}) *(?:[-\u2010-\u2015>]|->|to) *([0-9]{1,3})", word)
        if not found or not is_jump(start := int(found[1]), int(found[2]), last) or start in jumps:
            raise Refusal(Why.NOT_A_JUMP, jump=quoted(word), last=last)
        jumps[start] = int(found[2])
    return jumps


def write_jumps(jumps: Mapping[int, int]) -> list[str]:
    return [f"{start}-{end}" for start, end in sorted(jumps.items())]


@dataclass(eq=False)
class DiceRules(Rules[Table]):
    name: str
    turn: Callable[[Go, Any], None]
    die: Die
    things: Sequence[Thing]
    events: Sequence[str]
    is_team: bool
    words: frozenset[str]
    """All that it has declared."""

    def __post_init__(self) -> None:
        self.setup_verbs = (TRACK,) * bool(taught_track(self.things))

    def start(self, header: Header) -> Table:
        things = self.things
        for line in header.setup:
            last, track = "".join(line.words[1:2]), taught_track(self.things)
            try:
                if line is not header.setup[0] or not (track and _is_number(last, 2, LONGEST)):
                    raise Refusal(Why.NOT_A_TRACK, most=LONGEST)
                taught = track.with_jumps(int(last), read_jumps(int(last), line.words[2:]))
                things = [taught if thing is track else thing for thing in things]
            except Refusal as refusal:
                raise refusal.at(line.number) from None
        chosen = {rule: values[0] for rule, values in self.house_rules.items()} | dict(header.rules)
        box = Box(replace(header, rules=chosen), things, self.words, is_team=self.is_team)
        turns = Turns(self.name, box, self.turn, self.die, self.events)
        return Table(box, turns, tuple(frozenset([thing.start]) for thing, _ in box.places))

    @cached_property
    def _rolls(self) -> tuple[Move, ...]:
        return tuple(map(self.die.move, self.die.faces))

    def prompt(self, state: Table) -> Prompt:
        if state.ending is not None:
            return Prompt(None)
        if asked := state.asked:
            return Prompt(asked.name, state.seat, tuple(Move("choose", (option,)) for option in asked.options))
        return Prompt(self.die.verb, state.seat, self._rolls)

    def read(self, state: Table, words: Words) -> Move:
        verb, rest = super().read(state, words)
        if verb == "winner" and rest:
            return Move(verb, (find_player(state.box.players, words[1:]),))
        if verb == "fix" and rest[:1] == ("turn",) and rest[1:]:
            return Move(verb, ("turn", find_player(state.box.players, words[2:])))
        if verb == "fix" and rest[2:]:
            return Move(verb, (rest[0], find_player(state.box.players, words[2:-1]), rest[-1]))
        return Move(verb, rest)

    def write(self, move: Move) -> str:
        return write_words((move.verb, *move.words))

    def play(self, state: Table, move: Move) -> Step[Table]:
        after, news = self._play(state, move)
        return Step(after._replace(said=(*after.said, str(move))), news)

    def _play(self, state: Table, move: Move) -> Step[Table]:
        verb, turn, players = move.verb, state.turn, state.box.players
        match move.words:
            case words if verb == self.die.verb and not state.asked:
                face = " ".join(words)
                if face == LINE and self.die.piece == "spinner":
                    return Step(state._replace(said=()), (phrase("news.line"),))
                if face == BLIND:
                    state, face = state._replace(values=state.box.anything), UNSEEN
                if face not in (*self.die.faces, UNSEEN):
                    raise Refusal(Why.NOT_A_FACE, faces=tuple(self.die.faces))
                return self._after(state._replace(said=()), Turn(state.seat, state.values, face))
            case [choice] if verb == "choose" and turn and state.asked and choice in (*state.asked.options, UNSEEN):
                return self._after(state, turn._replace(choices=(*turn.choices, choice)))
            case [event] if verb == "landed" and turn and dict(state.events).get(event, 1) < 1:
                return self._after(state, turn._replace(events=(*turn.events, event)))
            case [name] if verb == "winner" and not self.is_team:
                return self._ended(state, players.index(name))
            case [outcome] if verb == "team" and self.is_team and outcome in (WON, LOST):
                return self._ended(state, outcome)
            case _ if verb == "fix":
                fixed = self._fixed(state._replace(said=()), move.words)
                whose = [phrase("news.turn", player=players[fixed.seat])] * (move.words[0] == "turn")
                return Step(fixed, (phrase("news.fixed"), *whose))
        raise Refusal(Reason.NOT_NOW if verb in (self.die.verb, "choose", "landed") else Reason.UNKNOWN_MOVE)

    def facts(self, state: Table) -> dict[str, object]:
        """A number that the companion has lost track of is null."""
        facts: dict[str, Any] = defaultdict(dict)
        for place, (thing, seat) in enumerate(state.box.places):
            if seat is None:
                facts[thing.name] = state.known(place)
            else:
                facts[thing.name][state.box.players[seat]] = state.known(place)
        if self.is_team:
            return {**facts, "outcome": state.ending}
        return {**facts, "winner": state.box.players[state.ending] if isinstance(state.ending, int) else None}

    def away(self, state: Table) -> frozenset[int]:
        return state.away

    def with_away(self, state: Table, away: frozenset[int]) -> Step[Table]:
        state = state._replace(away=away)
        if state.seat in away:
            state = _closed(state)._replace(seat=first_present(state.seat, len(state.box.players), away))
        return Step(state)

    def _after(self, state: Table, turn: Turn) -> Step[Table]:
        """The table once this much has been told of a turn."""
        outcome, players = state.turns.outcome(turn), state.box.players
        news = [*outcome.news, *_cheer(players, outcome.ending)]
        if turn.face != UNSEEN:
            key = "news.spun" if self.die.verb == "spin" else "news.rolled"
            news.insert(0, phrase(key, player=players[turn.seat], face=name_of(turn.face)))
        for said in state.said:
            news = _without(news, said)
        stays = outcome.asked or outcome.is_again or outcome.ending is not None
        is_open = outcome.asked or outcome.endings or any(p < 1 for _, p in outcome.events)
        after = state._replace(
            values=tuple([outcome.values.get(place, each) for place, each in enumerate(turn.before)]),
            seat=first_present(turn.seat + (not stays), len(players), state.away),
            ending=outcome.ending,
            turn=turn if is_open else None,
            asked=outcome.asked,
            events=outcome.events,
            endings=outcome.endings,
            said=(*state.said, *map(gist, news)),
        )
        return Step(after, tuple(news))

    def _ended(self, state: Table, ending: Ending) -> Step[Table]:
        if state.turn and ending in dict(state.endings):
            return self._after(state, state.turn._replace(ending=ending))
        # The cardboard is right, so the numbers that were held were not.
        after = _closed(state)._replace(values=state.box.anything, ending=ending, said=())
        return Step(after, _cheer(state.box.players, ending))

    def _fixed(self, state: Table, words: Words) -> Table:
        box = state.box
        match words:
            case ["turn", name]:
                if (seat := box.players.index(name)) in state.away:
                    raise Refusal(Why.AWAY_ALREADY, player=name)
                return _closed(state)._replace(seat=seat)
            case [what, *whose, number]:
                place = box.numbers.get((what, box.players.index(whose[0]) if whose else None))
                if place is not None and (number == UNSEEN or _is_number(number, 0, box.places[place][0].most)):
                    fixed = box.anything[place] if number == UNSEEN else frozenset([int(number)])
                    values = (*state.values[:place], fixed, *state.values[place + 1 :])
                    if state.turn and state.asked:
                        return self._asked_again(state._replace(values=values), state.turn)
                    return _closed(state)._replace(values=values)
        fixes = [f"fix {each.name}{' NAME' * each.each} 0 to {each.most}" for each in box.things]
        raise Refusal(Why.NOT_A_FIX, fixes=("fix turn NAME", *fixes))

    def _asked_again(self, state: Table, turn: Turn) -> Table:
        """A number has been put right in the middle of a turn, which may change what there is to choose from."""
        return self._after(state, turn._replace(before=state.values, choices=())).state


def gist(line: Phrase) -> str:
    """Whether the name in a line is sure is weighed apart from the rest of it."""
    return str([line.key, *(slot for name, slot in line.slots.items() if name != "player")])


def _without(news: list[Phrase], said: str) -> list[Phrase]:
    first = next((place for place, line in enumerate(news) if gist(line) == said), len(news))
    return news[:first] + news[first + 1 :]


def _closed(state: Table) -> Table:
    return state._replace(turn=None, asked=None, events=(), endings=())


def _cheer(players: Sequence[str], ending: Ending) -> tuple[Phrase, ...]:
    if isinstance(ending, int):
        return (phrase("news.won", player=players[ending]),)
    return (phrase(f"news.team-{ending}"),) if ending else ()


def _is_number(word: str, low: int, high: int) -> bool:
    return re.fullmatch("[0-9]{1,3}", word) is not None and low <= int(word) <= high
