"""What the page draws, as JSON that is already in the family's words."""

from itertools import islice
from typing import Any

from companion.engine.controls import Choose, Confirm, Spinning, Who
from companion.engine.moves import Move, Source, move
from companion.engine.wheel import LINE
from companion.station.lesson import Lesson
from companion.station.station import STORAGE, Station
from companion.station.table.table import Table
from companion.store.history import Head
from companion.web.demo import Demo
from companion.web.screen import Screen, table_on_show
from hw.events import DIAL, SPINNER

HISTORY_LINES = 40
_SPIN = "spin"

View = dict[str, Any]


def activity_view(station: Station, screen: Screen) -> View:
    """`kind` is `table`, `lesson`, `home`, or `buttons` for an activity that the page knows only by its cues."""
    activity, display, table = station.activity, station.display, table_on_show(station)
    view: View = {
        "kind": "buttons" if activity.game_name else "home",
        "game": activity.game_name,
        "sitting": screen.sitting,
        "stamp": screen.stamp,
        "ask": screen.words(*display.ask),
        "news": screen.cue.words(*(what for what in screen.cue.say if what not in screen.cue.display.ask)),
        "remark": screen.remark,
        "lit": display.lit,
        "live": display.live,
        "pictures": {button: screen.words(label) for button, label in display.details().pictures.items()},
    }
    if table:
        view |= {"kind": "table", "isDemo": isinstance(activity, Demo), **_table(table, screen)}
    elif isinstance(activity, Lesson) and activity.question:
        view |= {"kind": "lesson", "lesson": activity.view()}
    return view


def _table(table: Table, screen: Screen) -> View:
    at, display, cues, words = table.moment(), table.station.display, table.match.game.cues, screen.words
    head, wheel = at.head, at.head.board.wheel
    # The voice may have gone on to the next seat, but these answers are to the prompt itself.
    call, away = cues.call(at), head.rules.away(head.state) or ()
    options = [
        {"move": head.rules.write(option), "label": words(cues.label(head, option)), "isRare": is_rare}
        for option, is_rare in _options(head)
    ]
    return {
        "state": head.facts(),
        "layout": cues.layout(at),
        "isSample": head.board.is_sample,
        "ask": words(*(display if display.is_question else call).ask),
        "question": _question(table),
        "list": table.listed and _list(table.listed, screen),
        "standing": words(*cues.standing(at)),
        "seats": [
            {"name": name, "notes": [words(note) for note in cues.seat_notes(at, seat)], "isAway": seat in away}
            for seat, name in enumerate(head.players)
        ],
        "options": options,
        "standIns": [{"stem": stem, "label": words(label)} for stem, label in table.controls.stand_ins(at).items()],
        "standsInFor": (call.then or call).lit,
        "runner": display.runner and {**display.runner._asdict(), "elapsed": at.since_move},
        "wheel": wheel and {"wedges": wheel.wedges, "lines": wheel.lines},
        "readsSpin": call.expects_spin and table.senses.spinning is Spinning.SENSED,
        **_history(table, screen),
    }


def _options(head: Head) -> list[tuple[Move, bool]]:
    """Each with whether it is rare. Where the spinner is known, its own faces come first."""
    wheel, options = head.board.wheel, head.prompt.options
    if wheel is None or head.prompt.asks != _SPIN:
        return [(option, False) for option in options]
    faces = [move(_SPIN, face) for face in (*sorted(set(wheel.wedges)), LINE)]
    others = [(option, option.verb == _SPIN) for option in options if option not in faces]
    return [(face, False) for face in faces] + others


def _question(table: Table) -> str | None:
    if not table.station.display.is_question:
        return None
    if isinstance(table.question, Confirm | Who):
        return "confirm" if isinstance(table.question, Confirm) else "who"
    return "pause" if table.is_paused else "list"


def _list(listed: Choose, screen: Screen) -> View:
    labels = [screen.words(choice.label) for choice in listed.choices]
    return {"title": screen.words(listed.title), "choices": labels, "current": listed.first}


def _history(table: Table, screen: Screen) -> View:
    match, announcer = table.match, table.announcer
    return {
        "number": match.opening.id,
        "undo": screen.words(announcer.describe(match.next_undo())) if match.history.can_undo else None,
        "redo": screen.words(announcer.describe(match.next_redo())) if match.history.can_redo else None,
        "history": [
            {"number": ply.depth, "words": screen.words(announcer.describe_move(ply)), "source": ply.source}
            for ply in islice(match.head.backwards(), HISTORY_LINES)
            if ply.source is not Source.FORCED
        ],
    }


def health(station: Station) -> list[View]:
    """Each part of the rig, with whatever is wrong with it, and then any other fault."""
    rig, faults = station.rig, dict(station.faults)
    parts = {
        "buttons": tuple(rig.buttons),
        SPINNER: (SPINNER,) if rig.spinner.is_sensed else (),
        DIAL: (DIAL,) if rig.dial else (),
        "reeds": tuple(rig.reeds),
        "lights": ("lights",) if rig.lights else (),
        "sound": ("sound",) if rig.sound else (),
        STORAGE: (STORAGE,),
    }
    rows = []
    for part, names in parts.items():
        own = {name: faults.pop(name) for name in list(faults) if name.partition(".")[0] in names}
        if names:
            rows.append({"part": part, "faults": [why if at == part else f"{at}: {why}" for at, why in own.items()]})
    return rows + [{"part": part, "faults": [why]} for part, why in faults.items()]
