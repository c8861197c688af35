"""How the game stands and how it ends, in the words that the guide and the referee share."""

from collections.abc import Sequence

from companion.base.phrase import Phrase, phrase
from companion.engine.cues import Call
from companion.engine.meanings import Confirm, TakeBack


def counts(level: Phrase, home: int, plugged: int, *, is_patched: bool) -> Phrase:
    if is_patched:
        return phrase("standing.patched", level=level)
    patches, glitches = phrase("standing.home", count=home), phrase("standing.plugged", count=plugged)
    return phrase("standing.level", level=level, home=patches, plugged=glitches)


def ending(players: Sequence[str], outcome: str | None) -> Call:
    """Everybody wins or loses together."""
    return Call((phrase(f"ending.{outcome}", players=tuple(players)),), tuple(range(len(players))), reminds=False)


def reopening(outcome: str) -> Confirm:
    """What a child means who goes on pressing after the end."""
    return Confirm(phrase(f"question.not-{outcome}"), TakeBack)
