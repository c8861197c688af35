"""What the journal keeps of an input besides its moves, so that a restart forgets nothing."""

import json
from enum import StrEnum
from typing import NamedTuple


class Noted(StrEnum):
    REPORT = "report"
    RETRACTED = "retracted"
    ANSWER = "answer"
    AGREED = "agreed"
    """An answer that is beyond doubt."""
    WHO = "who"
    SILENCE = "silence"
    UNDO = "undo"
    ASKED = "asked"
    """The follower's question stands."""
    PRESSED = "pressed"
    """The question stands that these inputs lead to. With none, no question does."""
    STEP = "step"
    """Of setting up."""


class Note(NamedTuple):
    kind: Noted
    what: str = ""
    value: int | None = None
    is_sensed: bool = False
    drawn: str | None = None
    steps: int = 0
    """Of the follower's clock, since the input before."""


def written(cause: str, note: Note | None) -> str:
    return f"{cause} {json.dumps(note, ensure_ascii=False)}" if note else cause


def note_in(cause: str) -> Note | None:
    """One that cannot be read is no note: its moves are then taken as they stand."""
    try:
        kind, *rest = json.loads(cause.partition(" ")[2])
        return Note(Noted(kind), *rest)
    except (ValueError, TypeError):
        return None
