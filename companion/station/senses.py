"""What a station's rig can tell one game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from companion.base.errors import BadInput
from companion.engine.controls import Spinning, Way
from companion.engine.game import Game
from companion.engine.ply import Board
from companion.station.station import Station
from companion.store.box import missing_pieces
from companion.store.settings import Spinner
from hw.events import DIAL, SEAT_BUTTONS, SPINNER
from hw.rig import Calibration, SpinnerKind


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
    def spinning(self) -> Spinning:
        if self.stands_in(SPINNER) or self._is_asked_to_spin():
            return Spinning.STAND_IN
        return Spinning.SENSED if self._rig.spinner.is_sensed and self._is_working(SPINNER) else Spinning.UNSENSED

    @property
    def line_degrees(self) -> float:
        return self._rig.spinner.line_degrees

    @property
    def has_dial(self) -> bool:
        return self._rig.dial is not None and self._is_working(DIAL)

    @property
    def is_dial_home(self) -> bool | None:
        return self._station.panel.is_closed(DIAL) if self.way is Way.RIG else None

    @property
    def is_by_ear(self) -> bool:
        return self._rig.is_unlit and not self.way.is_tapped

    def reeds(self, role: str) -> list[bool]:
        return [bool(self._station.panel.is_closed(name)) for name, its in self.roles.items() if its == role]

    def stands_in(self, piece: str) -> bool:
        return piece in self._missing or self.way is Way.NO_BOX

    def degrees(self, sensed: float) -> float:
        """From the sensor's angle to this game's spinner's."""
        return self._calibration.degrees(sensed)

    def _is_asked_to_spin(self) -> bool:
        if (chosen := self._station.settings.spinner) is Spinner.UNSET:
            return self._rig.spinner.kind is SpinnerKind.STAND_IN
        return chosen is Spinner.COMPANION and self._board.can_be_spun_for

    def _is_working(self, sensor: str) -> bool:
        return self.way is Way.RIG and not any(self._rig.depends_on(sensor, part) for part in self._station.faults)
