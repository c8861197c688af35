"""The follower's questions, as the dialogue puts them."""

from collections.abc import Callable
from functools import partial

from companion.base.phrase import Phrase, phrase
from companion.engine.cardboard import Deed, Look
from companion.engine.following import asking
from companion.engine.meanings import Confirm, Count, Fact, Meaning, Query, Reply, Who
from companion.store.history import Head
from companion.store.notes import Note, Noted
from hw.events import SEAT_BUTTONS

_MOST_COUNTED = 12


def query_of(asked: Look | Deed, head: Head, weigh: Callable[[Note], Meaning]) -> Query:
    key = asking.key(asked)

    def answer(value: int | None, kind: Noted = Noted.ANSWER) -> Meaning:
        return weigh(Note(kind, key, value))

    if isinstance(asked, Deed):
        who = partial(answer, kind=Noted.WHO)
        return Who(asked.words, who, Fact("last", of=asked.name), partial(who, None))
    if asked.form == "who":
        return Who(asked.words, answer, asked.fact, partial(answer, None) if asked.fact.name == "winner" else None)
    if asked.form == "count":
        assert asked.seat is not None
        return Count(asked.words, answer, asked.seat, _MOST_COUNTED, asked.fact)
    yes: Reply = partial(answer, True)
    if head.is_over:
        yes = partial(if_the_winner_agrees, head, asked.fact, partial(answer, True, Noted.AGREED))
    return Confirm(asked.words, yes, asked.seat, asked.fact, partial(answer, False), how=phrase("answer.yes-no"))


def if_the_winner_agrees(head: Head, fact: Fact, then: Reply) -> Meaning:
    """A win is taken back only by the child who was cheered. `fact` names the true winner, or nobody."""
    cheered, (other,) = head.rules.outcome(head.state), fact.values
    if cheered not in head.players:
        return Confirm(phrase("question.agree-team"), then, None, fact, how=phrase("answer.yes-no"))
    seat = head.players.index(cheered)
    words: Phrase = phrase("question.agree-not-over", player=cheered)
    if other:
        words = phrase("question.agree-other-won", player=cheered, other=str(other))
    return Confirm(words, then, seat, fact, button=SEAT_BUTTONS[seat])
