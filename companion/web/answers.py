"""Taps that answer the prompt of a game. The prompt is known by now to be the one that was tapped."""

from collections.abc import Callable
from typing import Any

from companion.base.phrase import phrase
from companion.engine.meanings import Choose, Meaning
from companion.station.table.table import Table
from companion.web.requests import Asked, Declined
from hw.events import OK, SEAT_BUTTONS, UNDO

CAUSE = "browser"
_MAX_CHOICES = 10_000

Reply = dict[str, Any] | None


def _move(table: Table, asked: Asked) -> None:
    table.type(asked.text("move"), CAUSE, must_save=False)
    table.wait_for_the_answer()


def _stand_in(table: Table, asked: Asked) -> None:
    elapsed = asked.number("elapsed", 0, 1e9) if "elapsed" in asked else None
    table.stand_in(asked.word("stem", table.stand_ins()), CAUSE, elapsed)
    table.wait_for_the_answer()


def _reply(table: Table, asked: Asked) -> None:
    dialogue = table.station.dialogue
    if dialogue.ask and dialogue.ask.choices and "choice" in asked:
        dialogue.choose(asked.integer("choice", 0, len(dialogue.ask.choices) - 1))
        return
    if "seat" in asked:
        button = SEAT_BUTTONS[asked.integer("seat", 0, len(SEAT_BUTTONS) - 1)]
    else:
        button = OK if "yes" in asked and asked.flag("yes") else UNDO
    if not (dialogue.ask and button in dialogue.ask.answers and dialogue.press(button)):
        table.dismissed(is_expired=False)


def _fix(table: Table, asked: Asked) -> Reply:
    """`path` is the choice made in each list so far. The reply is the next list, until one of them is a fix."""
    meaning: Meaning = Choose(phrase("web.fix.what"), table.fixes())
    for place in asked.integers("path", 0, _MAX_CHOICES):
        if not isinstance(meaning, Choose) or place >= len(meaning.choices):
            raise Declined(phrase("web.stale"))
        meaning = meaning.choices[place].chosen()
    if not isinstance(meaning, Choose):
        table.fix(meaning, CAUSE)
        return None
    say = table.station.book.say
    return {"title": say(meaning.title), "choices": [say(each.label) for each in meaning.choices]}


def _hint(table: Table, asked: Asked) -> None:
    table.hint()


ANSWERS: dict[str, Callable[[Table, Asked], Reply]] = {
    "move": _move,
    "stand-in": _stand_in,
    "reply": _reply,
    "fix": _fix,
    "again": lambda table, _: table.again(),
    "hint": _hint,
    "pause": lambda table, _: table.pause(),
    "leave": lambda table, _: table.leave(),
}
