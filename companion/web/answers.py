"""Taps that answer the prompt of a game. The prompt is known by now to be the one that was tapped."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.base.phrase import phrase
from companion.engine.controls import Choose, Confirm, Meaning, Say, Who
from companion.station.table.table import Table
from companion.web.requests import Asked, Declined

CAUSE = "browser"
_MAX_CHOICES = 10_000

Reply = dict[str, Any] | None


def _wait_for_the_answer(table: Table) -> None:
    """At the buttons, silence means that nothing happened. A family that taps will say so, and is not hurried on."""
    if table.match.game.cues.call(table.moment()).then:
        table.announcer.hush()


def _move(table: Table, asked: Asked) -> Reply:
    table.type(asked.text("move"), CAUSE, must_save=False)
    _wait_for_the_answer(table)
    return None


def _stand_in(table: Table, asked: Asked) -> Reply:
    at = table.moment()
    stem = asked.word("stem", table.controls.stand_ins(at))
    if "elapsed" in asked:
        # The page draws the running light itself, a little late. The tap is judged by the light that the child saw.
        at = replace(at, since_move=asked.number("elapsed", 0, 1e9))
    table.take(table.controls.stand_in(at, stem), CAUSE)
    _wait_for_the_answer(table)
    return None


def _reply(table: Table, asked: Asked) -> Reply:
    question = table.question
    if table.listed and "choice" in asked:
        choices = table.listed.choices
        table.take(choices[asked.integer("choice", 0, len(choices) - 1)].chosen(), CAUSE)
    elif isinstance(question, Who) and "seat" in asked:
        table.take(question.chosen(asked.integer("seat", 0, len(table.match.head.players) - 1)), CAUSE)
    elif isinstance(question, Confirm) and asked.flag("yes"):
        table.take(question.yes(), CAUSE)
    else:
        table.take(Say((phrase("undo.never-mind"),) if question else ()), CAUSE)
    return None


def _fix(table: Table, asked: Asked) -> Reply:
    """`path` is the choice made in each list so far. The reply is the next list, until one of them is a fix."""
    meaning: Meaning = Choose(phrase("web.fix.what"), table.fixes())
    for place in asked.integers("path", 0, _MAX_CHOICES):
        if not isinstance(meaning, Choose) or place >= len(meaning.choices):
            raise Declined(phrase("web.stale"))
        meaning = meaning.choices[place].chosen()
    if not isinstance(meaning, Choose):
        table.take(meaning, CAUSE)
        return None
    say = table.station.book.say
    return {"title": say(meaning.title), "choices": [say(each.label) for each in meaning.choices]}


def _again(table: Table, asked: Asked) -> Reply:
    table.take(table.question or Say(), CAUSE, in_full=True)
    return None


def _hint(table: Table, asked: Asked) -> Reply:
    table.hint()
    return None


ANSWERS: dict[str, Callable[[Table, Asked], Reply]] = {
    "move": _move,
    "stand-in": _stand_in,
    "reply": _reply,
    "fix": _fix,
    "again": _again,
    "hint": _hint,
    "pause": lambda table, _: table.pause(),
    "leave": lambda table, _: table.leave(),
}
