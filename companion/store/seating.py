"""How a family sat down: each player's coloured button, and the way of playing. A game knows only its seats, from 0.

They are stored as comments in the saved game's header, so they last as long as the game, and no record shows them.
"""

import re
from collections.abc import Sequence

from companion.base.errors import BadInput
from companion.engine.setting import Way
from companion.store.journal.rows import Opening
from hw.events import SEAT_BUTTONS

_MARK = "# buttons:"
_LINE = re.compile(rf"^{_MARK}((?: seat[1-4])+)$", re.MULTILINE)
_WAY = re.compile(rf"^# way: ({'|'.join(Way)})$", re.MULTILINE)


def all_buttons(taken: Sequence[str]) -> tuple[str, ...]:
    """The players' buttons, and then the free ones."""
    return tuple(dict.fromkeys((*taken, *SEAT_BUTTONS)))


def seating_line(taken: Sequence[str]) -> str:
    """Nothing for players who sit in a row from the first button. Raises `BadInput`."""
    if len(set(taken) & set(SEAT_BUTTONS)) < len(taken):
        raise BadInput(f"buttons: give each player a different one of {', '.join(SEAT_BUTTONS)}")
    return "" if all_buttons(taken) == SEAT_BUTTONS else f"{_MARK} {' '.join(taken)}\n"


def buttons_of(opening: Opening) -> tuple[str, ...]:
    found = _LINE.search(opening.header)
    return all_buttons(found[1].split() if found else ())


def way_line(way: Way | None) -> str:
    return f"# way: {way}\n" if way else ""


def way_of(opening: Opening) -> Way | None:
    """None for a game that was begun with no choice of way."""
    found = _WAY.search(opening.header)
    return Way(found[1]) if found else None
