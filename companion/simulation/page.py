"""The page, as simulated children find it: pictures to touch, and a badge for each of them."""

from companion.engine.reports import ME
from companion.station.station import Station
from companion.station.table.table import at_table
from hw.events import OK, SEAT_BUTTONS, UNDO


class Page:
    def __init__(self, station: Station) -> None:
        self._station = station

    @property
    def is_asking(self) -> bool:
        return self._station.dialogue.ask is not None

    def touch(self, picture: str) -> bool:
        """Whether it was on show."""
        table = at_table(self._station)
        view = table.view(lambda *_: "")
        is_on_show = (view["mayPlayOn"] or not view["question"]) and any(
            tile["move"] == picture for tile in view["tiles"]
        )
        if is_on_show:
            table.tap(picture)
        return is_on_show

    def press(self, button: str) -> None:
        """While a question stands, the tick and Undo are its answers."""
        dialogue, table = self._station.dialogue, at_table(self._station)
        if button in SEAT_BUTTONS:
            table.tap(ME, SEAT_BUTTONS.index(button))
        elif dialogue.ask:
            dialogue.press(button)
        elif button == UNDO:
            table.pressed(UNDO)
        elif tiles := table.view(lambda *_: "")["tiles"]:
            table.tap(tiles[-1 if button == OK else ord(button) % len(tiles)]["move"])
