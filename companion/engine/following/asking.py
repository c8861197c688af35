"""Choosing the question. One is asked only when being wrong would cost more."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator
from enum import Enum, auto
from functools import partial
from typing import Any

from companion.base.phrase import phrase
from companion.engine.cardboard import Deed, Look
from companion.engine.following.follower import Follower
from companion.engine.following.positions import Head
from companion.engine.following.telling import SURE
from companion.engine.meanings import Fact
from companion.engine.moves import Move
from companion.engine.reports import ME, ROLLS
from companion.engine.setting import Spinning

_LEAST_GAIN = 0.03
_PUZZLING = 0.1
"""A press that was not taken at its word is asked about, if it is so likely to have been meant."""
_GRAVE_DOUBT = 0.3
"""It is worth holding up a child's go for, or asking twice."""
WHO_SPUN = Deed("spin", Move("spin"), phrase("question.who-spun"), 0)
"""It shows whether a spin went untapped, and so whether the board's word can be given."""


class Urgency(Enum):
    """What has just happened."""

    MOVING = auto()
    """A turn has begun. Only news that is in doubt is worth holding it up for."""
    TOLD = auto()
    ANSWERED = auto()
    PUZZLED = auto()
    """A report has made no sense."""
    QUIET = auto()


def key(asked: Look | Deed) -> str:
    return " ".join([asked.words.key, *map(str, asked.words.slots.values())])


def still_playing(winner: Callable[[Any], Hashable]) -> Look:
    return Look(phrase("look.playing"), Fact("winner", (None,)), lambda state: winner(state) is None)


def _is_up(head: Head, seat: int, state: object) -> bool:
    return head.rules.prompt(state).actor == seat


def about_the_turn(head: Head) -> Iterator[Look]:
    for seat, player in enumerate(head.players):
        words, fact = phrase("question.turn", player=player), Fact("turn", (player,))
        yield Look(words, fact, partial(_is_up, head, seat), seat=seat)


def due(follower: Follower, heard: tuple[object, ...], asked: Collection[str], urgency: Urgency) -> Look | Deed | None:
    """`heard` are the sights' values as the voice last gave them. `asked` are the keys of questions not to repeat."""
    told, last, sights = follower.told, follower.last, follower.graph.sights
    seat = last.who if last and last.what == ME and urgency is not Urgency.QUIET else None
    if told.is_over:
        playing = still_playing(follower.graph.winner)
        return playing if follower.odds(lambda node: node.is_over)[False] > 0.3 and key(playing) not in asked else None
    if follower.doubts_the_board and key(WHO_SPUN) not in asked:
        return WHO_SPUN
    if urgency is not Urgency.QUIET and (deed := _deed(follower, asked, 0.8)):
        return deed
    for at, sight in enumerate(sights):
        is_news = sight.is_major and told.values[at] != heard[at]
        tolerance = sight.tolerance
        if sight.name == "winner":
            if urgency is Urgency.QUIET:
                # A winner does not keep quiet.
                continue
            winners = follower.odds(lambda node: node.winner)
            seat = next((each for each, p in winners.items() if isinstance(each, int) and p > 0.5), seat)
        if not sight.is_major:
            tolerance = tolerance if urgency in (Urgency.QUIET, Urgency.ANSWERED) else 1
        elif is_news or urgency is Urgency.PUZZLED:
            tolerance = min(tolerance, 1 - SURE)
        elif urgency is Urgency.MOVING:
            tolerance = 1 if follower.called is None else max(tolerance, _GRAVE_DOUBT)
        if (doubt := follower.doubt(at)) > tolerance:
            is_just_said = sight.is_major and any(key(each) in asked for each in sight.questions(told.head.state))
            if (doubt > _GRAVE_DOUBT or is_news or not is_just_said) and (question := _best(follower, at, asked, seat)):
                return question
    if urgency is Urgency.PUZZLED and seat not in (None, told.up) and told.head.prompt.asks in ROLLS:
        turn = list(about_the_turn(told.head))[seat]
        if key(turn) not in asked and follower.odds(lambda node: node.up)[seat] > _PUZZLING:
            return turn
    return None if urgency is Urgency.QUIET else _deed(follower, asked, 0.5)


def _deed(follower: Follower, asked: Collection[str], least: float) -> Deed | None:
    """One whose maker is in doubt, if the last report is so likely to have told of it."""
    # One child moves for both seats, so unless her spins are seen, the time cannot say whose move it was.
    is_alone = (
        follower.head.header.friend is not None and follower.graph.cardboard.setting.spinning is Spinning.UNSENSED
    )
    for deed in follower.graph.cardboard.deeds if follower.last and follower.last.who is None else ():
        odds = follower.doers(deed.move)
        done = 1 - odds.pop(None, 0)
        is_open = key(deed) not in asked and deed.matters(follower.told.head.state)
        may_be_friends = is_alone and odds.get(follower.head.header.friend, 0) > 0
        if is_open and done > least and (may_be_friends or max(odds.values()) < (1 - deed.tolerance) * done):
            return deed
    return None


def _best(follower: Follower, at: int, asked: Collection[str], seat: int | None) -> Look | None:
    """The one whose answer would settle most. A child who has just pressed is asked about themselves."""
    state = follower.told.head.state
    before = sum(weight**2 for weight in follower.odds(lambda node: node.values[at]).values())
    waiting = next((chance.signals[0].who for _, chance in follower.told.coming if chance.is_drawn), None)
    scored: list[tuple[bool, float, Look]] = []
    for each in follower.graph.sights[at].questions(state):
        if key(each) in asked or (each.form == "count" and each.seat in (waiting, follower.head.header.friend)):
            continue
        joint: dict[tuple[object, object], float] = defaultdict(float)
        for node, weight in follower.nodes().items():
            joint[each.answer(node.head.state), node.values[at]] += weight
        answers: dict[object, float] = defaultdict(float)
        for (answer, _), weight in joint.items():
            answers[answer] += weight
        gain = sum(weight**2 / answers[answer] for (answer, _), weight in joint.items() if weight) - before
        is_news = answers[each.answer(state)] < 0.5
        is_theirs = seat is not None and each.seat == seat and each.form == "yes-no" and answers[True] > _PUZZLING
        if gain > _LEAST_GAIN or is_news or (is_theirs and follower.doubt(at) > 0.5):
            scored.append((is_theirs, gain + 0.01 * is_news + 0.001 * (each.form == "yes-no"), each))
    return max(scored, key=lambda each: each[:2])[2] if scored else None
