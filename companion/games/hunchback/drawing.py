"""A board file as its owner sees it: as JSON for a picture, as lines of text, and what it leaves out."""

from collections.abc import Iterator
from typing import Any

from companion.games.hunchback.notation import STRETCHES
from companion.games.hunchback.path import Path, Space
from companion.games.hunchback.state import STRIPED_SPACES
from companion.kit import Wheel

_WIDTH = 80
_MARGIN = 9


def layout(wheel: Wheel | None, path: Path, diamond_steps: int | None) -> dict[str, Any]:
    return {
        "spinner": wheel and {"wedges": list(wheel.wedges), "lines": list(wheel.lines)},
        "path": [
            {"name": name, "spaces": None if spaces is None else list(map(_json, spaces))}
            for name, spaces in zip(STRETCHES, path.stretches, strict=True)
        ],
        "diamond_steps": diamond_steps,
    }


def lines(path: Path, diamond_steps: int | None) -> tuple[str, ...]:
    rows = []
    for name, spaces in zip(STRETCHES, path.stretches, strict=True):
        rows.append(name.ljust(_MARGIN))
        for drawn in ["not known"] if spaces is None else map(_drawn, spaces):
            if len(rows[-1]) + len(drawn) >= _WIDTH:
                rows.append(" " * _MARGIN)
            rows[-1] += f" {drawn}"
    steps = f"{'◇ ' * diamond_steps}{diamond_steps} to the Cathedral" if diamond_steps else "not known"
    return (*rows, f"{'diamonds':<{_MARGIN}} {steps}")


def gaps(wheel: Wheel | None, path: Path, diamond_steps: int | None) -> Iterator[str]:
    if wheel is None:
        yield "There is no spinner, so a sensed spin has no colour, and cannot be followed along the path."
    if unknown := [name for name, spaces in zip(STRETCHES, path.stretches, strict=True) if spaces is None]:
        yield f"The path has no {', '.join(unknown)}, so there the family must press the pictures."
    else:
        striped = [space.marks for _, space in path.spaces() if space.marks.striped]
        # The last space may be one of the rulebook's four.
        if len(striped) < STRIPED_SPACES - 1:
            yield f"Only {len(striped)} of the game's {STRIPED_SPACES} striped spaces are listed. Is one left out?"
        if not any(marks.frollo for marks in striped):
            yield 'No space is "striped frollo", so Frollo is never sent to the roof.'
    if diamond_steps is None:
        yield "The Diamond Path has no length, so the family must say when the pair reaches the Cathedral."


def _json(space: Space) -> dict[str, object]:
    return {"colour": space.colour, **space.marks._asdict()}


def _drawn(space: Space) -> str:
    marks = space.marks
    name = space.colour or ("FINISH" if marks.finish else "FROLLO" if marks.frollo else "STRIPED")
    signs = "★" * marks.star + "◆" * marks.diamonds
    return f"[{name} {signs}]" if signs else f"[{name}]"
