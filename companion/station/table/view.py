"""The table as a screen draws it, as JSON that is already in the family's words."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any

from companion.base.phrase import Phrase
from companion.engine.controls import Moment
from companion.engine.cues import Call
from companion.engine.meanings import Count
from companion.engine.moves import Source
from companion.engine.reports import ROLLS, TICK
from companion.engine.tiles import Tile
from companion.outputs.events import Display
from companion.station.dialogue import Ask, Form
from companion.station.station import Station
from companion.station.table.announcer import Announcer, describe_move
from companion.store.history import Head
from companion.store.match import Match

HISTORY_LINES = 40

View = dict[str, Any]


def table_view(
    station: Station,
    match: Match,
    at: Moment[Any, Any],
    tiles: Sequence[Tile],
    stand_ins: Mapping[str, Phrase],
    announcer: Announcer,
    words: Callable[..., str],
) -> View:
    display, cues, ask = station.display, match.game.cues, station.dialogue.ask
    head, wheel, follower = at.head, at.head.board.wheel, at.follower
    is_sure = follower is None or follower.is_sure
    # The voice may have gone on to the next seat, but these answers are to the prompt itself.
    call = cues.call(at)
    asked = (display.lit if len(display.lit) == 1 else (None,))[0] if ask else _whose(head, call, display, tiles)

    drawn = [
        {"move": head.rules.write(move), "label": words(label or cues.label(head, move)), "size": size}
        for move, _, size, label in tiles
        if not (ask and move.verb == TICK)
    ]
    on_tiles = {tile["move"] for tile in drawn}
    return {
        "kind": "table",
        "isDemo": False,
        "state": head.facts(),
        "layout": cues.layout(at),
        "isSample": head.board.is_sample,
        "ask": words(*(display if display.is_question else call).ask),
        "question": ask and ask.form,
        "mayPlayOn": follower is not None and ask is not None and ask.form in (Form.CONFIRM, Form.WHO),
        "list": _list(head, ask, words) if ask and ask.choices else None,
        "standing": words(*cues.standing(at)) if is_sure else "",
        "isGuess": not is_sure and ask is not None,
        "seats": [
            {
                "name": name,
                "notes": [words(note) for note in cues.seat_notes(at, seat)],
                "isAway": seat not in head.present,
            }
            for seat, name in enumerate(head.players)
        ],
        "asksOf": asked,
        "awaited": display.lit if ask or call.reminds else (),
        "counted": ask.query.so_far if ask and isinstance(ask.query, Count) else None,
        "tiles": drawn,
        "step": ask.words[0].key if ask and ask.form is Form.STEP else None,
        "unsure": [each.name for each in follower.graph.sights if not follower.is_sure_of(each.name)]
        if follower
        else [],
        "standIns": [
            {"stem": stem, "label": words(label)} for stem, label in stand_ins.items() if stem not in on_tiles
        ],
        "standsInFor": (call.then or call).lit,
        "runner": display.runner and {**display.runner._asdict(), "elapsed": at.since_move},
        "wheel": wheel and {"wedges": wheel.wedges, "lines": wheel.lines},
        **_history(match, announcer, words),
    }


def _whose(head: Head, call: Call, display: Display, tiles: Sequence[Tile]) -> int | None:
    """The child who is up. Turns that nobody reports go round the table unseen, so then it is nobody."""
    is_tapped = any(tile.move.verb in ROLLS for tile in tiles)
    is_next = call.then is not None and display.ask == call.then.ask
    is_seen = head.is_over or ((is_next or display.lit == (head.prompt.actor,)) and (call.reminds or is_tapped))
    return display.lit[0] if is_seen and len(display.lit) == 1 else None


def _list(head: Head, ask: Ask, words: Callable[..., str]) -> View:
    return {
        "title": words(*ask.words),
        "choices": [words(each.label) for each in ask.choices],
        "moves": [each.move and head.rules.write(each.move) for each in ask.choices],
        "current": ask.current,
    }


def _history(match: Match, announcer: Announcer, words: Callable[..., str]) -> View:
    return {
        "number": match.opening.id,
        "undo": words(announcer.describe(match.next_undo())) if match.history.can_undo else None,
        "redo": words(announcer.describe(match.next_redo())) if match.history.can_redo else None,
        "history": [
            {"number": ply.depth, "words": words(describe_move(match.game.cues, ply)), "source": ply.source}
            for ply in islice(match.head.backwards(), HISTORY_LINES)
            if ply.source is not Source.FORCED
        ],
    }
