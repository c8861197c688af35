"""The wire protocol, for both ends. docs/programmer/bridge-protocol.md describes it.

The Pico runs this very file, so it keeps to what MicroPython has: no `typing`, `enum` or dataclasses.
"""

from binascii import a2b_base64, b2a_base64, crc32

VERSION = 2
MAX_LINE = 399
"""With its newline. The Pico's input ring holds 512 bytes."""

# These three keep their form in every version, so that any host can name and replace any firmware.
HI = "HI"
HELLO = "HELLO"
REBOOT = "REBOOT"

RIG = "RIG"
FAIL = "FAIL"
READ = "READ"
ACK = "ACK"
LIGHT = "LIGHT"
BYE = "BYE"

# A reading's channel. Below FIRST_CROSSING it is the number of a pin.
FIRST_CROSSING = 32
READY = 100
SPINNER_EDGES = 101
SPINNER_INDEX = 102
DIAL_EDGES = 103
ANGLE_FOUND = 104
ANGLE_MOVED = 105
SENSOR = 106

# The values of a SENSOR reading.
WORKING = 0
NO_ANSWER = 1
NO_MAGNET = 2
MIRRORED = 3

MAX_GAP_MS = 60000
MAX_VALUE = 30000
READINGS_A_LINE = 18
PIXEL_BYTES_A_LINE = 240

_CHECK_LENGTH = 9
_MAX_DIGITS = 15
_FIELDS = {HI: 0, REBOOT: 0, ACK: 2, BYE: 1}


class Garbled(ValueError):
    """A line whose checksum is right, but whose fields are not."""


def encode(kind: str, *fields: object) -> bytes:
    body = " ".join([kind] + [str(field) for field in fields]).encode()
    return body + f"*{crc32(body):08x}\n".encode()


def decode(line: bytes) -> list[str] | None:
    """A line's type and fields, or None if it is damaged."""
    line = line.rstrip(b"\r")
    body = line[:-_CHECK_LENGTH]
    if not body or line[-_CHECK_LENGTH:] != f"*{crc32(body):08x}".encode() or min(body) < 32 or max(body) > 126:
        return None
    words = body.decode().split()
    return words if words and _FIELDS.get(words[0], len(words) - 1) == len(words) - 1 else None


class Lines:
    """Cuts a stream of bytes into good lines. Noise costs the line that it touches, and no memory."""

    def __init__(self) -> None:
        self._begun = b""

    def feed(self, data: bytes) -> list[list[str]]:
        lines = (self._begun + data).split(b"\n")
        self._begun = lines.pop()[:MAX_LINE]
        return [words for words in [decode(line) for line in lines if len(line) < MAX_LINE] if words]


def numbers(words: list[str], fewest: int = 0) -> list[int]:
    if len(words) < fewest:
        raise Garbled
    for word in words:
        # The two Pythons disagree on what else `int` accepts.
        if len(word) > _MAX_DIGITS or not (word[1:] if word[:1] == "-" else word).isdigit():
            raise Garbled
    return [int(word) for word in words]


class Wiring:
    """What the Pico needs to know of a rig. Each list is of pin numbers, and is empty for a part that is left out."""

    def __init__(self) -> None:
        self.switches: list[int] = []
        self.rows: list[int] = []
        self.columns: list[int] = []
        self.spinner: list[int] = []
        """Line A, then the index. Line B is the pin after A."""
        self.dial: list[int] = []
        """Line A."""
        self.sensor: list[int] = []
        """The AS5600's SDA, then its SCL."""
        self.lights: list[int] = []
        """The pin, then the pixels' bytes in threes."""
        self.leds: list[int] = []

    def lists(self) -> list[list[int]]:
        return [self.switches, self.rows, self.columns, self.spinner, self.dial, self.sensor, self.lights, self.leds]


def write_rig(session: int, boot: int, wiring: Wiring) -> bytes:
    return encode(RIG, session, boot, *[",".join(map(str, pins)) or "-" for pins in wiring.lists()])


def read_rig(fields: list[str]) -> tuple[int, int, Wiring]:
    wiring = Wiring()
    lists = wiring.lists()
    if len(fields) != 2 + len(lists):
        raise Garbled
    session, boot = numbers(fields[:2])
    for place, field in enumerate(fields[2:]):
        if field != "-":
            lists[place].extend(numbers(field.split(",")))
    return session, boot, wiring


def write_light(frame: int, session: int, colours: bytes) -> list[bytes]:
    """`colours` is the pixels' bytes, in the order that they take them, and then a byte for each plain LED."""
    return [
        encode(LIGHT, frame, session, start, b2a_base64(colours[start : start + PIXEL_BYTES_A_LINE]).decode().strip())
        for start in range(0, len(colours), PIXEL_BYTES_A_LINE)
    ]


def read_light(fields: list[str]) -> tuple[int, int, int, bytes]:
    """The frame's number, the session, and where in the frame these colours start."""
    if len(fields) != 4:
        raise Garbled
    frame, session, start = numbers(fields[:3])
    try:
        return frame, session, start, a2b_base64(fields[3])
    except ValueError:
        raise Garbled  # noqa: B904 - MicroPython prints a warning on the wire for `raise ... from`


class Report:
    """The oldest readings that the host has not acknowledged, and how the Pico stands."""

    def __init__(
        self, first: int, session: int, shown: int, left: int, age: int, readings: list[tuple[int, int, int]]
    ) -> None:
        self.first = first
        """How many readings came before these."""
        self.session = session
        self.shown = shown
        """The number of the frame on the pixels, or 0."""
        self.left = left
        """How many more readings are waiting."""
        self.age = age
        """The milliseconds since the last of these, or with none, since the one before."""
        self.readings = readings
        """Each is the milliseconds since the one before, a channel and a value."""


def write_report(report: Report) -> bytes:
    readings = [f"{gap},{channel},{value}" for gap, channel, value in report.readings]
    return encode(READ, report.first, report.session, report.shown, report.left, report.age, *readings)


def read_report(fields: list[str]) -> Report:
    first, session, shown, left, age = numbers(fields[:5], 5)
    if min(first, left, age) < 0 or (age > MAX_GAP_MS and not left):
        raise Garbled
    return Report(first, session, shown, left, age, [_read_reading(field) for field in fields[5:]])


def _read_reading(field: str) -> tuple[int, int, int]:
    parts = numbers(field.split(","))
    if len(parts) != 3 or not 0 <= parts[0] <= MAX_GAP_MS or abs(parts[2]) > MAX_VALUE:
        raise Garbled
    return parts[0], parts[1], parts[2]
