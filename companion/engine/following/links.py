"""A story's moves, kept as a chain so that stories share their past."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from companion.engine.following.positions import Head, Moves, Node
from companion.engine.moves import Move, Source
from companion.engine.reports import Habit, Signal

_MEMORY_LINKS = 10
"""How far back one report can reach."""


class Link(NamedTuple):
    """The last moves of a story."""

    before: "Link | None"
    moves: Moves
    node: Node
    """What they came to."""
    signal: Signal | None = None
    report: int = 0
    """The number of the report that told of them, or 0."""
    start: Head | None = None
    """For the first: the game that they go on from."""


def backwards(link: Link | None, most: int) -> Iterator[Link]:
    while link and most:
        yield link
        link, most = link.before, most - 1


def descends(link: Link, told: Link) -> bool:
    return any(
        each is told or (each.before is told.before and each.node is told.node and each.start is told.start)
        for each in backwards(link, 40)
    )


def trimmed(link: Link, told: Link) -> Link:
    """Less the last moves that nobody reported, where they change nothing that can be seen."""
    while link is not told and link.before and link.before.node.values == link.node.values:
        if any(source is not Source.ASSUMED for _, source in link.moves):
            break
        link = link.before
    return link


def before_the_board(link: Link) -> Link:
    """Less the last moves, as far as the board gave them."""
    while link.before and link.moves and link.moves[-1][1] is Source.BOARD:
        link = link.before
    return link


def guesses(link: Link) -> int:
    """How much of its latest news nobody reported."""
    links = backwards(link, 2 * _MEMORY_LINKS)
    return sum(not each.report and each.signal is not None and each.signal.habit is Habit.NEWS for each in links)


def has_drawn(link: Link, report: int) -> bool:
    return any(
        each.report == report and each.moves[-1][1] is Source.STAND_IN for each in backwards(link, _MEMORY_LINKS)
    )


def fresh_plies(head: Head, link: Link, report: int) -> list[Head]:
    """Those that it told of, and those that the companion then gave."""
    plies, fresh, given = head.backwards(), list[Head](), list[Head]()
    for each in backwards(link, _MEMORY_LINKS):
        own = list(islice(plies, len(each.moves)))
        if report and each.report == report:
            fresh, given = fresh + given + own, []
        else:
            given = given + own if own and own[0].source in (Source.BOARD, Source.STAND_IN) else []
    return fresh[::-1]


def moves_of(link: Link) -> tuple[Head, Moves]:
    links = list(backwards(link, -1))[::-1]
    assert links[0].start is not None
    return links[0].start, tuple(each for part in links for each in part.moves)


def played(head: Head, start: Head, moves: Moves) -> Head:
    """A game of these moves from `start`, which shares all that it can with `head`. Raises `Refusal`."""
    wanted = [*((ply.move, ply.source) for ply in start.since(head)), *moves]
    after = start
    for _ in start.since(head):
        after = after.parent
    shared = head.since(after)
    for place, (made, source) in enumerate(wanted):
        is_shared = place < len(shared) and shared[place].before is after and shared[place].move == made
        after = shared[place] if is_shared and shared[place].source is source else after.play(made, source)
    return after


def telling_of(link: Link, made: Move, report: int) -> tuple[Link, Moves] | None:
    """If this report told of this move, or of any with this bare verb: the link before, and the moves between."""
    for each in backwards(link, _MEMORY_LINKS):
        if 0 < each.report < report:
            break
        moves = [move if made.words else Move(move.verb) for move, _ in each.moves]
        if each.before and each.report == report and made in moves:
            return each.before, each.moves[: len(moves) - 1 - moves[::-1].index(made)]
    return None


def doer(link: Link, made: Move, report: int) -> int | None:
    found = telling_of(link, made, report)
    return found and found[0].node.after(found[1]).head.prompt.actor
