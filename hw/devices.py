"""One small interface for each kind of device."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from hw.loop import Loop
from hw.rig import Lights, Pin, Rig

Colour = tuple[int, int, int]
Frame = Sequence[Colour]


class PartError(Exception):
    """A part of the rig cannot be used. The message says why, and what would mend it."""


class Signals(Protocol):
    """Where a backend reports raw readings. Call these on the loop only, through `Loop.post`."""

    def found(self, pin: Pin, high: bool) -> None:
        """A pin's level when watching began. It is no edge."""

    def changed(self, pin: Pin, high: bool) -> None: ...

    def angle(self, raw: int) -> None:
        """The AS5600's reading, 0-4095."""

    def health(self, part: str, fault: str | None) -> None:
        """A part has failed, for this reason, or is working again (None)."""


@runtime_checkable
class Decoding(Signals, Protocol):
    """`Signals` that can time the Pico's parts by the Pico's clock, so that a stalled cable makes no hold or spin."""

    def follow_bridge(self, clock: Loop) -> None:
        """Decode those parts afresh, by this clock. Their levels follow, through `found`."""

    def counted(self, control: str, edges: int) -> None:
        """The spinner's or the dial's encoder has made this many edges, with A leading if it is positive."""


class Strip(Protocol):
    def show(self, frame: Frame) -> None:
        """Light the chain with exactly these colours. Raises `PartError`."""

    def close(self) -> None: ...


class Lamps(Protocol):
    """Lights in the buttons that are only on or off."""

    def show(self, lit: Collection[str]) -> None:
        """Light these buttons, if they have a lamp, and no others. Raises `PartError`."""

    def close(self) -> None: ...


class Levels(NamedTuple):
    """Each from 0 to 1."""

    speech: float
    effect: float
    music: float


class Speaker(Protocol):
    """Clips are WAV files, as bytes."""

    def effect(self, clip: bytes) -> None: ...

    def speak(self, clip: bytes) -> float:
        """Replace whatever is being said, and return the clip's length in seconds."""

    def hush(self) -> None: ...

    def music(self, clip: bytes | None) -> None:
        """Fade to this loop, or to none."""

    def set_levels(self, levels: Levels) -> None:
        """Of what is playing, and what will be."""

    def close(self) -> None: ...


class Backend(Protocol):
    """Serves those parts of a rig that are on its own pins."""

    @property
    def hosts(self) -> tuple[str, ...]:
        """The values of `Pin.host` that it serves."""

    def watch(self, rig: Rig, signals: Signals) -> None:
        """Start reporting. Raises `PartError` if none of its pins can be read."""

    def expect_spin(self, expected: bool) -> None:
        """A spinner's sensor may be read less often while no spin is expected."""

    def open_strip(self, lights: Lights) -> Strip: ...

    def open_lamps(self, rig: Rig) -> Lamps | None:
        """None if it serves none. Raises `PartError`."""

    def close(self) -> None: ...


class I2CBus(Protocol):
    def read_i2c_block_data(self, address: int, register: int, length: int, /) -> Sequence[int]: ...

    def close(self) -> None: ...


class SpiBus(Protocol):
    """The part of CircuitPython's `busio.SPI` that the NeoPixel library uses."""

    def try_lock(self) -> bool: ...

    def unlock(self) -> None: ...

    def configure(self, *, baudrate: int, polarity: int, phase: int) -> None: ...

    def write(self, data: bytes, /) -> None: ...
