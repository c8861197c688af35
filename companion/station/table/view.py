"""The table as a screen draws it, as JSON that is already in the family's words."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any

from companion.base.phrase import Phrase
from companion.engine.controls import Moment, Spinning
from companion.engine.moves import Move, Source, move
from companion.engine.wheel import LINE
from companion.station.dialogue import Ask
from companion.station.station import Station
from companion.station.table.announcer import Announcer
from companion.store.history import Head
from companion.store.match import Match

HISTORY_LINES = 40
_SPIN = "spin"

View = dict[str, Any]


def table_view(
    station: Station,
    match: Match,
    at: Moment[Any, Any],
    stand_ins: Mapping[str, Phrase],
    announcer: Announcer,
    words: Callable[..., str],
) -> View:
    display, cues, ask = station.display, match.game.cues, station.dialogue.ask
    head, wheel = at.head, at.head.board.wheel
    # The voice may have gone on to the next seat, but these answers are to the prompt itself.
    call = cues.call(at)
    options = [
        {"move": head.rules.write(option), "label": words(cues.label(head, option)), "isRare": is_rare}
        for option, is_rare in _options(head)
    ]
    return {
        "kind": "table",
        "isDemo": False,
        "state": head.facts(),
        "layout": cues.layout(at),
        "isSample": head.board.is_sample,
        "ask": words(*(display if display.is_question else call).ask),
        "question": ask and ask.form,
        "list": _list(ask, words) if ask and ask.choices else None,
        "standing": words(*cues.standing(at)),
        "seats": [
            {
                "name": name,
                "notes": [words(note) for note in cues.seat_notes(at, seat)],
                "isAway": seat not in head.present,
            }
            for seat, name in enumerate(head.players)
        ],
        "options": options,
        "standIns": [{"stem": stem, "label": words(label)} for stem, label in stand_ins.items()],
        "standsInFor": (call.then or call).lit,
        "runner": display.runner and {**display.runner._asdict(), "elapsed": at.since_move},
        "wheel": wheel and {"wedges": wheel.wedges, "lines": wheel.lines},
        "readsSpin": call.expects_spin and at.senses.spinning is Spinning.SENSED,
        **_history(match, announcer, words),
    }


def _options(head: Head) -> list[tuple[Move, bool]]:
    """Each with whether it is rare. Where the spinner is known, its own faces come first."""
    wheel, options = head.board.wheel, head.prompt.options
    if wheel is None or head.prompt.asks != _SPIN:
        return [(option, False) for option in options]
    faces = [move(_SPIN, face) for face in (*sorted(set(wheel.wedges)), LINE)]
    others = [(option, option.verb == _SPIN) for option in options if option not in faces]
    return [(face, False) for face in faces] + others


def _list(ask: Ask, words: Callable[..., str]) -> View:
    return {"title": words(*ask.words), "choices": [words(each.label) for each in ask.choices], "current": ask.current}


def _history(match: Match, announcer: Announcer, words: Callable[..., str]) -> View:
    return {
        "number": match.opening.id,
        "undo": words(announcer.describe(match.next_undo())) if match.history.can_undo else None,
        "redo": words(announcer.describe(match.next_redo())) if match.history.can_redo else None,
        "history": [
            {"number": ply.depth, "words": words(announcer.describe_move(ply)), "source": ply.source}
            for ply in islice(match.head.backwards(), HISTORY_LINES)
            if ply.source is not Source.FORCED
        ],
    }
