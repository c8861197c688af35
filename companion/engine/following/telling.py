"""Choosing the story to tell. A child is taken at their word, and a told story is not dropped lightly."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import NamedTuple

from companion.engine.following.links import Link, descends, doer, guesses, has_drawn, trimmed
from companion.engine.following.positions import Node, Position
from companion.engine.following.stories import Stories, Story
from companion.engine.moves import Move

SURE = 0.9
_TURN_KNOWN = 0.6
_GUESSED = 0.1
"""A story with news that nobody reported is so much less fit to be told."""
_AT_THEIR_WORD, _TO_CHANGE, _TO_RECOUNT = 2.5, 1.2, 12.0
"""How many times likelier another story must be: to overrule what a child has reported; to change what has been told;
and to change a lesser fact, which nobody would be told of."""

Held = list[tuple[Position, Story]]


class Tale(NamedTuple):
    position: Position
    link: Link
    is_taken: bool = False
    """Whether it takes the last report for what it says."""


class Occasion(NamedTuple):
    """What has just come in."""

    is_report: bool = False
    is_drawn: bool = False
    """It made a stand-in play, and that has to be said, whatever is thought of the press."""
    made: Move | None = None
    """An answer has said who made this move."""
    asks: str | None = None
    """The prompt that stood."""


class Telling:
    def __init__(self, stories: Stories, nodes: Mapping[Node, float], told: Tale, occasion: Occasion) -> None:
        self._told, self._occasion, self._number, self._all = told, occasion, stories.reports, list(stories)
        self._sights = told.position.node.graph.sights
        self._facts: list[dict[Hashable, float]] = [defaultdict(float) for _ in self._sights]
        self._turns: dict[Hashable, float] = defaultdict(float)
        for node, weight in nodes.items():
            self._turns[node.up] += weight
            for odds, value in zip(self._facts, node.values, strict=True):
                odds[value] += weight
        loyalties = [_TO_CHANGE if sight.is_major else _TO_RECOUNT for sight in self._sights]
        self._told_facts = list(zip(self._facts, told.position.node.values, loyalties, strict=True))
        self._held = [
            (position, story)
            for position, story in stories
            if not position.needs and (not occasion.is_drawn or has_drawn(story.link, self._number))
        ]
        took = sum(story.weight for _, story in self._held if story.took == self._number)
        self._is_explained = occasion.is_drawn or (occasion.is_report and took > 0.5)

    def __iter__(self) -> Iterator[Tale]:
        """What the report says on its face, then no change, then what most stories agree on: the first that holds."""
        if self._occasion.is_report:
            yield from self._on_its_face()
        if self._still_holds():
            yield self._told
        yield from self._agreed()
        yield self._told

    def _on_its_face(self) -> Iterator[Tale]:
        took = [each for each in (self._held if self._occasion.is_drawn else self._all) if each[1].took == self._number]
        plain = [each for each in took if descends(each[1].link, self._told.link)]
        asks = _likeliest_value(plain, lambda position, _: position.node.head.prompt.asks)
        ready = _merged([each for each in plain if not each[0].needs])
        for position, story, _ in sorted(ready, key=lambda each: each[0].node.head.prompt.asks != asks)[:1]:
            node, signal = position.node, story.link.signal
            is_answer = signal is not None and signal.asks == self._occasion.asks
            facts = [
                (odds, value, max(_AT_THEIR_WORD, loyalty if value == was else 0))
                for (odds, was, loyalty), value in zip(self._told_facts, node.values, strict=True)
            ]
            facts += [] if is_answer else [(self._turns, node.up, _AT_THEIR_WORD)]
            is_likely = is_answer or sum(story.weight for _, story in plain) > 0.1
            if is_likely and all(map(_holds, facts)):
                yield Tale(position, story.link, True)

    def _still_holds(self) -> bool:
        told = self._told.position.node
        is_likeliest = all(map(_holds, self._told_facts))
        has_turn_moved = max(self._turns.values()) > _TURN_KNOWN and self._turns[told.up] < 0.15
        is_doer = self._doer(self._told.link) == _likeliest_value(self._all, lambda _, story: self._doer(story.link))
        return is_likeliest and is_doer and not self._is_explained and not has_turn_moved

    def _agreed(self) -> Iterator[Tale]:
        """Fact by fact, so that no one story need be likely."""
        agreed, told = self._held, self._told.position.node
        for at, sight in enumerate(self._sights):
            if sight.name == "winner" and all(p < SURE for seat, p in self._facts[at].items() if seat is not None):
                agreed = [each for each in agreed if not each[0].node.is_over] or agreed
            agreed = _likeliest(agreed, _fact(at), *self._told_facts[at][1:])
        agreed = _likeliest(agreed, lambda _, story: self._doer(story.link))
        if self._is_explained:
            agreed = _likeliest(agreed, lambda _, story: story.took == self._number)
        for position, story, _ in _merged(_likeliest(agreed, lambda position, _: position.node.up))[:3]:
            is_taken = story.took == self._number
            is_whole = (self._occasion.is_report and is_taken) or self._turns[position.node.up] > _TURN_KNOWN
            link = story.link if is_whole else trimmed(story.link, self._told.link)
            yield Tale(position if link is story.link else told.graph.position(link.node), link, is_taken)

    def _doer(self, link: Link) -> int | None:
        return doer(link, self._occasion.made, self._number) if self._occasion.made else None


def _holds(fact: tuple[Mapping[Hashable, float], Hashable, float]) -> bool:
    odds, value, loyalty = fact
    return odds.get(value, 0) * loyalty >= max(odds.values())


def _fact(at: int) -> Callable[[Position, Story], Hashable]:
    return lambda position, _: position.node.values[at]


def _merged(held: Held) -> list[tuple[Position, Story, float]]:
    """The likeliest state first, each with its likeliest story."""
    weights: dict[Node, float] = defaultdict(float)
    best: dict[Node, tuple[Position, Story]] = {}
    for position, story in sorted(held, key=lambda each: each[1].weight):
        weights[position.node] += story.weight * _GUESSED ** guesses(story.link)
        best[position.node] = position, story
    return sorted(((*best[node], weight) for node, weight in weights.items()), key=lambda each: -each[2])


def _likeliest_value(
    held: Held, value: Callable[[Position, Story], Hashable], told: Hashable = ..., loyalty: float = 1
) -> Hashable:
    odds: dict[Hashable, float] = defaultdict(float)
    for position, story in held:
        odds[value(position, story)] += story.weight
    return max(odds, key=lambda each: odds[each] * (loyalty if each == told else 1), default=None)


def _likeliest(
    held: Held, value: Callable[[Position, Story], Hashable], told: Hashable = ..., loyalty: float = 1
) -> Held:
    best = _likeliest_value(held, value, told, loyalty)
    return [each for each in held if value(*each) == best]
