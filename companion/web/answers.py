"""Taps that answer the prompt of a game. The prompt is known by now to be the one that was tapped."""

from collections.abc import Callable
from typing import Any

from companion.base.phrase import phrase
from companion.engine.meanings import Choose, Meaning
from companion.engine.reports import ME
from companion.engine.setting import Way
from companion.engine.tiles import TAP
from companion.station.dialogue import GROWN_UP
from companion.station.station import Station
from companion.station.table.table import Table
from companion.web.requests import Asked, Declined
from hw.events import OK, SEAT_BUTTONS, UNDO

_MAX_CHOICES = 10_000

Reply = dict[str, Any] | None


def _move(table: Table, asked: Asked) -> None:
    if table.way is Way.PADS:
        table.turn_to(Way.BOX)
    if asked.text("move") == ME and "seat" not in asked:
        # A prize in the scene belongs to nobody.
        table.station.say(phrase("shape.whose"))
    else:
        table.tap(asked.text("move"), asked.integer("seat", 0, len(SEAT_BUTTONS) - 1) if "seat" in asked else None)


def _stand_in(table: Table, asked: Asked) -> None:
    elapsed = asked.number("elapsed", 0, 1e9) if "elapsed" in asked else None
    table.stand_in(asked.word("stem", table.stand_ins()), elapsed)


def reply(station: Station, asked: Asked) -> None:
    """To any activity's question. With no answer in it, the question is passed over."""
    dialogue = station.dialogue
    if (ask := dialogue.ask) is None:
        raise Declined(phrase("web.stale"))
    if ask.choices and "choice" in asked:
        dialogue.choose(asked.integer("choice", 0, len(ask.choices) - 1))
        return
    yes = GROWN_UP if GROWN_UP in ask.answers else OK
    if not ("yes" in asked and dialogue.press(yes if asked.flag("yes") else UNDO)):
        station.activity.dismissed(is_expired=False)


def _fix(table: Table, asked: Asked) -> Reply:
    """`path` is the choice made in each list so far. The reply is the next list, until one of them is a fix."""
    meaning: Meaning = Choose(phrase("web.fix.what"), table.fixes())
    for place in asked.integers("path", 0, _MAX_CHOICES):
        if not isinstance(meaning, Choose) or place >= len(meaning.choices):
            raise Declined(phrase("web.stale"))
        meaning = meaning.choices[place].chosen()
    if not isinstance(meaning, Choose):
        table.take(meaning, TAP)
        return None
    say = table.station.book.say
    return {"title": say(meaning.title), "choices": [say(each.label) for each in meaning.choices]}


def _hint(table: Table, asked: Asked) -> None:
    table.hint()


ANSWERS: dict[str, Callable[[Table, Asked], Reply]] = {
    "move": _move,
    "stand-in": _stand_in,
    "undo": lambda table, _: table.pressed(UNDO),
    "redo": lambda table, _: table.redo(TAP),
    "fix": _fix,
    "again": lambda table, _: table.again(),
    "hint": _hint,
    "pause": lambda table, _: table.pause(),
    "leave": lambda table, _: table.leave(),
}
