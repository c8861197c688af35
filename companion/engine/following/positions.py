"""A game's declared chances as a graph, with the waits between them. Each part is worked out once, if needed."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property, partial
from typing import Any, cast

from companion.engine.cardboard import Cardboard, Chance, Sight
from companion.engine.following.habits import OUT_OF_TURN
from companion.engine.moves import Move, Refusal, Source, move
from companion.engine.ply import Ply
from companion.engine.reports import ME, ROLLS, TICK, Habit, Report, Signal
from companion.engine.setting import Spinning

Head = Ply[Any, Any]
Moves = tuple[tuple[Move, Source], ...]
Signals = tuple[Signal, ...]

_SOURCES = {Habit.SENSED: Source.SENSOR, Habit.DRAWN: Source.STAND_IN}
_COMING = 14
_PLAYED_FOR = 0.03
"""Against a stand-in's being passed over for a child: that one child takes the friend's turn with her own pieces."""


class Wait(IntEnum):
    NONE = 0
    """The companion gives the next move itself."""
    MOVING = 1
    RESTING = 2
    """Until the next child begins."""
    READY = 3
    """They have begun."""
    AWAY = 4
    ASKED = 5
    """They must hear the prompt out, and do what it says."""


_IN_A_TURN = (Wait.MOVING, Wait.ASKED)


class Node:
    """One state of the table."""

    def __init__(self, graph: "Graph", head: Head, hidden: Any) -> None:
        self.graph, self.head, self.hidden = graph, head, hidden
        self.values: tuple[Hashable, ...] = tuple([sight.value(head.state) for sight in graph.sights])
        self.look = graph.number(self.values)
        self.stratum = graph.number(
            tuple(each for each, by in zip(self.values, graph.sights, strict=True) if by.is_major)
        )
        """States with the same number look alike to a child: in all ways, and in those that matter most."""
        self.is_over = head.is_over
        self.winner = cast("int | None", graph.winner(head.state))

    @cached_property
    def chances(self) -> tuple[Chance, ...]:
        return () if self.is_over else tuple(self.graph.cardboard.chances(self.head, self.hidden))

    @cached_property
    def coming(self) -> list[tuple["Node", Chance]]:
        """What may happen in this turn and the next, short of anything that would change the scene."""
        nodes, queue, coming = {self: 0}, [self], list[tuple[Node, Chance]]()
        for node in queue:
            for chance in node.chances:
                coming.append((node, chance))
                turns = nodes[node] + chance.begins_turn
                if node.head.prompt.actor is not None and not chance.is_slip and turns < 2 and len(nodes) < _COMING:
                    after = node.after(
                        tuple((each, chance.source or Source.PERSON) for each in chance.moves), chance.hidden
                    )
                    if after.stratum == node.stratum and after not in nodes:
                        nodes[after] = turns
                        queue.append(after)
        return coming

    @cached_property
    def up(self) -> int | None:
        """Whose go it is, or will be once this turn has come to nothing more."""
        prompt = self.head.prompt
        if prompt.default is None or any(chance.begins_turn for chance in self.chances):
            return prompt.actor
        return self.after(((prompt.default, Source.ASSUMED),)).up

    @cached_property
    def asked_for(self) -> set[str]:
        """The reports that would answer its prompt."""
        return {each.what for chance in self.chances for each in chance.signals[:1] if each.habit is Habit.ASKED}

    def after(self, moves: Moves, hidden: Any = None) -> "Node":
        """Raises `Refusal`."""
        head = self.head
        for made, source in moves:
            head = self.graph.played(head, made, source)
        return self.graph.node(head, self.hidden if hidden is None else hidden)


class Edge:
    """One way on from a position. Where it leads is worked out only if a story goes that way."""

    def __init__(
        self, p: float, signal: Signal | None, to: "Callable[[], Position]", moves: Moves = (), *, is_slip: bool = False
    ) -> None:
        self.p, self.signal, self.moves, self.is_slip, self._to = p, signal, moves, is_slip, to

    @cached_property
    def to(self) -> "Position | None":
        """None if the rules refuse it."""
        try:
            return self._to()
        except Refusal:
            return None


class Position:
    """A state, with the reports that are still to come of it: `needs` before it can be told, and `echoes` after."""

    def __init__(self, node: Node, needs: Signals, echoes: Signals, wait: Wait) -> None:
        self.node, self.needs, self.echoes, self.wait = node, needs, echoes, wait
        self._heard: dict[Hashable, list[Edge]] = {}

    @cached_property
    def silent(self) -> list[Edge]:
        """The ways on with no report."""
        if self.wait is Wait.AWAY:
            return [Edge(1.0, None, partial(self.node.graph.position, self.node, self.needs, self.echoes))]
        edges: dict[Hashable, Edge] = {}
        for chance in self._chances():
            first = chance.signals[0] if chance.signals and self.wait is not Wait.NONE else None
            made = chance.unseen or chance if first else chance
            if first is None or first.habit is not Habit.ALWAYS:
                needs = made.signals[1:] if first and made is chance else made.signals
                if first and made is chance:
                    made = made._replace(echoes=tuple(each for each in made.echoes if each.what != TICK))
                edge = self._edge(chance, first, made, needs, made.source or Source.ASSUMED)
                if chance.is_drawn and self.node.head.is_friends_turn:
                    has_no_spinner = self.node.graph.cardboard.setting.spinning is Spinning.STAND_IN
                    edge.p *= 0 if has_no_spinner and chance.moves[-1].verb in ROLLS else _PLAYED_FOR
                # Those that differ only in a report that never came are one.
                key = (made[1:], chance.is_slip, first and first.habit)
                edge.p += edges[key].p if key in edges else 0
                edges[key] = edge
        return [*self._waiting(), *edges.values()]

    @cached_property
    def away(self) -> "Position | None":
        return self._with(Wait.AWAY) if self.wait in _IN_A_TURN and not self.node.is_over else None

    def heard(self, report: Report) -> list[Edge]:
        """The ways on with this report."""
        if (edges := self._heard.get(report[:2])) is None:
            edges = self._heard[report[:2]] = [
                edge for edge in self._waiting() if edge.signal and edge.signal.fits(report)
            ]
            for chance in self._chances():
                if chance.signals and (first := chance.signals[0]).fits(report):
                    source = _SOURCES.get(first.habit, Source.PERSON)
                    edges.append(self._edge(chance, first, chance, chance.signals[1:], source))
            head, seat = self.node.head, report.who
            if self.wait is Wait.RESTING and seat is not None and seat in head.present and seat != head.prompt.actor:
                fix = ((move("fix", "turn", head.players[seat]), Source.ASSUMED),)
                to = partial(self._after, fix, None, (), (), Wait.READY)
                edges.append(Edge(OUT_OF_TURN, Signal(ME, seat, Habit.ALWAYS), to, fix, is_slip=True))
        return edges

    @property
    def is_for_stand_in(self) -> bool:
        """Whether the next child is waiting for the companion to play a piece."""
        return self.wait in (Wait.RESTING, Wait.READY) and self._go() is None

    def _with(self, wait: Wait) -> "Position":
        return self.node.graph.position(self.node, self.needs, self.echoes, wait)

    def _after(
        self, moves: Moves, hidden: Any, needs: Signals, echoes: Signals, wait: Wait | None = None
    ) -> "Position":
        return self.node.graph.position(self.node.after(moves, hidden), needs, echoes, wait)

    def _edge(self, chance: Chance, first: Signal | None, made: Chance, needs: Signals, source: Source) -> Edge:
        moves = (*[(each, Source.ASSUMED) for each in made.moves[:-1]], (made.moves[-1], source))
        # A report that is still to come will make it more than assumed.
        hoped = (*moves[:-1], (made.moves[-1], Source.PERSON)) if needs and source is Source.ASSUMED else moves
        to = partial(self._after, hoped, made.hidden, needs, self.echoes + made.echoes)
        return Edge(chance.p, first, to, moves, is_slip=chance.is_slip)

    def _chances(self) -> Sequence[Chance]:
        if self.wait is Wait.NONE:
            return self.node.chances
        if self.needs or self.echoes or self.wait not in (*_IN_A_TURN, Wait.READY):
            return ()
        return [chance for chance in self.node.chances if chance.begins_turn == (self.wait is Wait.READY)]

    def _waiting(self) -> Iterator[Edge]:
        """The ways on that make no move."""
        node, position = self.node, self.node.graph.position
        if self.wait is Wait.RESTING:
            yield Edge(1.0, self._go(), partial(self._with, Wait.READY))
        elif self.wait not in _IN_A_TURN:
            return
        elif self.needs:
            yield Edge(1.0, self.needs[0], partial(position, node, self.needs[1:], self.echoes))
        elif self.echoes:
            yield Edge(1.0, self.echoes[0], partial(position, node, (), self.echoes[1:]))
        elif any(chance.begins_turn for chance in node.chances):
            sooner = sum(chance.p for chance in node.chances if not chance.begins_turn and not chance.is_slip)
            yield Edge(1 - sooner, None, partial(self._with, Wait.RESTING))

    def _go(self) -> Signal | None:
        prompt, is_drawn = self.node.head.prompt, any(chance.is_drawn for chance in self.node.chances)
        # A child who is alone is not taught to press for their go.
        asks = prompt.asks if self.node.head.header.friend is None else None
        return None if is_drawn else Signal(ME, prompt.actor, Habit.GO, asks)


class Graph:
    def __init__(self, cardboard: Cardboard[Any, Any, Any], head: Head) -> None:
        self.cardboard = cardboard
        self.sights: tuple[Sight, ...] = tuple(cardboard.sights(head))
        self.winner = next(sight.value for sight in self.sights if sight.name == "winner")
        self._numbers: dict[Hashable, int] = {}
        self._nodes: dict[Hashable, Node] = {}
        self._positions: dict[Hashable, Position] = {}
        self._played: dict[Hashable, Head] = {}

    def __len__(self) -> int:
        return len(self._positions)

    def number(self, values: Hashable) -> int:
        return self._numbers.setdefault(values, len(self._numbers))

    def played(self, head: Head, made: Move, source: Source) -> Head:
        key = (head.state, head.place, made, source)
        if (after := self._played.get(key)) is None:
            after = self._played[key] = head.play(made, source)
        return after

    def node(self, head: Head, hidden: Any) -> Node:
        state, place = self.cardboard.small(head, hidden)
        if (node := self._nodes.get(key := (state, place, hidden))) is None:
            node = self._nodes[key] = Node(self, head.sketch(state, place), hidden)
        return node

    def position(self, node: Node, needs: Signals = (), echoes: Signals = (), wait: Wait | None = None) -> Position:
        if wait is None:
            is_asked = needs[0].asks if needs else node.asked_for and not echoes
            is_known = not needs and any(chance.source for chance in node.chances)
            wait = Wait.NONE if is_known else Wait.ASKED if is_asked else Wait.MOVING
        if (position := self._positions.get(key := (node, needs, echoes, wait))) is None:
            position = self._positions[key] = Position(*key)
        return position
