"""What a station's rig can tell one game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from companion.base.errors import BadInput
from companion.engine.game import Game
from companion.engine.ply import Board
from companion.engine.setting import Setting, Spinning, Way
from companion.station.preferences import has_no_spinner, who_spins
from companion.station.station import Station
from companion.store.box import missing_pieces
from companion.store.settings import Spinner
from hw.events import DIAL, SEAT_BUTTONS, SPINNER
from hw.rig import Calibration


class RigSenses:
    def __init__(
        self,
        station: Station,
        game: Game,
        board: Board[Any, Any],
        buttons: tuple[str, ...] = SEAT_BUTTONS,
        lost: frozenset[str] | None = None,
        way: Way | None = None,
    ) -> None:
        """`lost` is for simulated players, whose box is not the owner's. Raises `BadInput` if `box.toml` is faulty."""
        self._lost: Callable[[], frozenset[str]] = partial(missing_pieces, game) if lost is None else lambda: lost
        self._missing = self._lost()
        self._station = station
        self._board = board
        self._rig = station.rig
        self._calibration = station.rig.spinner.calibrations.get(game.name, Calibration())
        # A reed beside a coloured button belongs to whoever sits there.
        seats = dict(zip(buttons, SEAT_BUTTONS, strict=True))
        self._roles = {
            name: " ".join(seats.get(word, word) for word in reed.roles[game.name].split())
            for name, reed in station.rig.reeds.items()
            if game.name in reed.roles
        }
        self.way = way or station.way

    @property
    def way(self) -> Way:
        return self._way

    @way.setter
    def way(self, way: Way) -> None:
        """No real box has the sample board."""
        self._way = Way.NO_BOX if way is not Way.RIG and self._board.is_sample else way

    @property
    def roles(self) -> dict[str, str]:
        return self._roles if self.way is Way.RIG else {}

    def refresh(self) -> None:
        with suppress(BadInput):
            self._missing = self._lost()

    @property
    def setting(self) -> Setting:
        board = self._board
        is_sensed = board.roller == SPINNER and self._rig.spinner.is_sensed and self._is_working(SPINNER)
        has_keys = self._station.has_faces and self.way is Way.RIG and board.keyed_faces
        is_keyed = has_keys or (board.asks_for_faces if self.way.is_tapped else board.has_face_buttons)
        spinning = Spinning.SENSED if is_sensed else Spinning.KEYED if is_keyed else Spinning.UNSENSED
        is_asked = who_spins(self._station) is Spinner.COMPANION and board.can_be_spun_for
        if is_asked or board.roller in self._missing or self.way is Way.NO_BOX or has_no_spinner(self._station):
            spinning = Spinning.STAND_IN
        has_dial = self._rig.dial is not None and self._is_working(DIAL)
        return Setting(self.way, spinning, has_dial, self._missing, frozenset(self.roles.values()))

    @property
    def line_degrees(self) -> float:
        return self._rig.spinner.line_degrees

    @property
    def is_dial_home(self) -> bool | None:
        return self._station.panel.is_closed(DIAL) if self.way is Way.RIG else None

    @property
    def is_by_ear(self) -> bool:
        return self._rig.is_unlit and not self.way.is_tapped

    def reeds(self, role: str) -> list[bool]:
        return [bool(self._station.panel.is_closed(name)) for name, its in self.roles.items() if its == role]

    def degrees(self, sensed: float) -> float:
        """From the sensor's angle to this game's spinner's."""
        return self._calibration.degrees(sensed)

    def _is_working(self, sensor: str) -> bool:
        return self.way is Way.RIG and not any(self._rig.depends_on(sensor, part) for part in self._station.faults)
