"""How the game stands and how it ends, in the words that the guide and the referee share."""

from collections.abc import Sequence

from companion.kit import Call, Phrase, phrase


def counts(level: Phrase, home: int, plugged: int, *, is_patched: bool) -> Phrase:
    if is_patched:
        return phrase("standing.patched", level=level)
    patches, glitches = phrase("standing.home", count=home), phrase("standing.plugged", count=plugged)
    return phrase("standing.level", level=level, home=patches, plugged=glitches)


def ending(players: Sequence[str], outcome: str | None) -> Call:
    """Everybody wins or loses together."""
    return Call((phrase(f"ending.{outcome}", players=tuple(players)),), tuple(range(len(players))), reminds=False)
