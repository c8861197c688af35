"""What a tap on a screen means."""

from typing import Any

from companion.engine.controls import Controls, Moment, Way
from companion.engine.meanings import Meaning
from companion.engine.moves import Reason, Refusal


def tapped(controls: Controls[Any, Any], line: str, seat: int | None, at: Moment[Any, Any]) -> Meaning:
    """A tile is known by its move and the child whom it showed. Any other move is a scene's. Raises `Refusal`."""
    tiles = controls.tiles(at)
    for tile in tiles.every:
        if (at.head.rules.write(tile.move), tile.seat) == (line, seat):
            return tile.meant() if tile.meant else controls.tapped(at, tile.move)
    if seat is not None or (at.senses.way is Way.NO_BOX and not tiles.is_plain):
        raise Refusal(Reason.NOT_NOW)
    return controls.tapped(at, at.head.read(line))
