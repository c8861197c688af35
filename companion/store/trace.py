"""The pin trace: CSV, one row for each change of a pin or of the spinner's angle."""

import csv
import io
import math
import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple, TextIO

from companion.base.errors import BadInput, quoted
from companion.base.text import cannot_read, marked_encoding
from hw.decoders.angles import AS5600_STEPS
from hw.loop import Loop
from hw.rig import Pin

MAX_BYTES = 200_000_000
MAX_SECONDS = 1e10
HEADER = ("seconds", "channel", "value")
ANGLE = "angle"
_MAX_LINE = 1000
_MAX_TITLE_LINES = 20
_MAX_ENDINGS = 5000
_PIN_CHANNEL = re.compile(r"(gpio|pico|matrix|usb)\s?([0-9]{1,2})")
_THOUSANDS = re.compile(r"([1-9])([.,'\u2019\s])([0-9]{3})([.,]0+)?")
_GROUPED = re.compile(r"[0-9]{1,3}([.,'\u2019\s])[0-9]{3}(?:\1[0-9]{3})*(?!\1)[.,][0-9]+")
"""Thousands that are marked off, before a decimal mark of another kind."""
_WRAPPING = " \t\r\n\xa0\u202f\ufeff\u200b\x1a\"'\u201c\u201d"


class Row(NamedTuple):
    seconds: float
    pin: Pin | None
    """None for the angle."""
    value: int


def read_trace(path: Path) -> Iterator[Row]:
    """Read a row at a time, so that the file's size costs no memory."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise _too_big(path)
        with path.open("rb") as raw:
            # All that matters in a trace is ASCII, so a title in any other encoding may be garbled.
            encoding = marked_encoding(raw.peek(2))
            yield from _rows(_lines(io.TextIOWrapper(raw, encoding, errors="replace"), path), path)
    except OSError as error:
        raise cannot_read(path, error) from error


def _lines(file: TextIO, path: Path) -> Iterator[tuple[int, str]]:
    size = 0
    for number, line in enumerate(iter(partial(file.readline, _MAX_LINE + 1), ""), 1):
        # A pipe has no size to look at beforehand.
        size += len(line)
        if size > MAX_BYTES:
            raise _too_big(path)
        if len(line) > _MAX_LINE:
            raise BadInput(f"{path}, line {number}: it is over {_MAX_LINE} characters, so this is not a trace")
        yield number, line


def _too_big(path: Path) -> BadInput:
    return BadInput(f"{path}: it is over the limit of 200 MB for a trace")


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True)) if '"' in line else None
    return [cell.strip(_WRAPPING) for cell in cells or line.split(separator)]


def _find_header(lines: Iterator[tuple[int, str]], path: Path) -> tuple[str, list[int], int]:
    titles: list[int] = []
    for number, line in lines:
        for separator in ",;\t|":
            names = [cell.casefold() for cell in _cells(line, separator)]
            if all(names.count(name) == 1 for name in HEADER):
                return separator, [names.index(name) for name in HEADER], len(names)
        if line.strip(f"{_WRAPPING},;|"):
            titles.append(number)
        if len(titles) > _MAX_TITLE_LINES:
            break
    raise BadInput(
        f"{path}, line {min(titles, default=1)}: there is no header. A trace starts with the line `{','.join(HEADER)}`"
    )


def _rows(lines: Iterator[tuple[int, str]], path: Path) -> Iterator[Row]:
    separator, columns, width = _find_header(lines, path)
    is_usual = columns == [0, 1, 2] and width == 3
    endings: dict[str, tuple[Pin | None, int]] = {}
    """What each `channel,value` has come to. Most rows repeat one, and then only the time needs reading."""
    before = 0.0
    for number, line in lines:
        time, _, ending = line.partition(separator)
        if ending in endings and before <= (seconds := _number(time)) <= MAX_SECONDS:
            row = Row(seconds, *endings[ending])
        else:
            try:
                found = _row(line, separator, columns, width, before)
            except BadInput as error:
                raise BadInput(f"{path}, line {number}: {error}") from None
            if found is None:
                continue
            row = found
            if is_usual and len(endings) < _MAX_ENDINGS and _number(time) == row.seconds:
                endings[ending] = row[1:]
        before = row.seconds
        yield row


def _row(line: str, separator: str, columns: list[int], width: int, before: float) -> Row | None:
    """None for a blank row, a comment, or the header again where two files were joined."""
    cells = _cells(line, separator)
    if not any(cells) or cells[0].startswith("#"):
        return None
    if len(cells) <= max(columns) or any(cells[width:]):
        is_split = separator == "," and len(cells) > width and cells[columns[0] + 1].isdigit()
        advice = ". A decimal comma needs quotes round the number, or semicolons between columns" if is_split else ""
        raise BadInput(f"{quoted(line.strip())} should have {width} columns, like `1.25,gpio5,0`{advice}")
    seconds, channel, value = cells[columns[0]], cells[columns[1]].lower(), cells[columns[2]]
    if channel == HEADER[1]:
        return None
    pin = None if channel == ANGLE else _channel(channel)
    # A spreadsheet may write 3459 as "3,459" or "3.459", with whichever mark is not its decimal one.
    if pin is None and (grouped := _THOUSANDS.fullmatch(value)) and (grouped[4] or grouped[2] != _mark(seconds)):
        value = grouped[1] + grouped[3]
    return Row(_seconds(seconds, before), pin, _value(value, AS5600_STEPS - 1 if pin is None else 1))


def _mark(number: str) -> str:
    return next((character for character in reversed(number) if character in ".,"), "")


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan


def _seconds(text: str, before: float) -> float:
    grouped = _GROUPED.fullmatch(text)
    seconds = _number(text.replace(grouped[1], "") if grouped else text)
    if not 0 <= seconds <= MAX_SECONDS:
        raise BadInput(f"{quoted(text)} is not a time. Give seconds from the start, like 1.25")
    if seconds < before:
        raise BadInput(f"time runs backwards, from {before} to {seconds}. Rows must be in time order")
    return seconds


def _channel(text: str) -> Pin:
    match = _PIN_CHANNEL.fullmatch(text)
    if not match or (match[1] == "gpio" and int(match[2]) > 27):
        raise BadInput(f"{quoted(text)} is not a channel. Give {ANGLE}, or a pin from gpio0 to gpio27")
    return Pin(match[1], int(match[2]))


def _value(text: str, highest: int) -> int:
    value = _number(text)
    if not 0 <= value <= highest or value != int(value):
        wanted = "0 or 1" if highest == 1 else f"a whole number from 0 to {highest}"
        raise BadInput(f"{quoted(text)} is not a value for this channel. Give {wanted}")
    return int(value)


class TraceWriter:
    """The `Signals` that write down what they are told."""

    def __init__(
        self, loop: Loop, when_failed: Callable[[str, str], object], active_high: Collection[Pin] = ()
    ) -> None:
        self._loop = loop
        self._active_high = active_high
        self._when_failed = when_failed
        self._start = loop.now
        self._file: TextIO | None = None

    def begin(self, file: TextIO) -> None:
        """Call it before the loop runs."""
        self._file = file
        print(*HEADER, sep=",", file=file, flush=True)

    def found(self, pin: Pin, high: bool) -> None:
        if not high or pin in self._active_high:
            self.changed(pin, high)

    def changed(self, pin: Pin, high: bool) -> None:
        self._write(str(pin), int(high))

    def angle(self, raw: int) -> None:
        self._write(ANGLE, raw)

    def health(self, part: str, fault: str | None) -> None:
        if fault:
            self._when_failed(part, fault)

    def _write(self, channel: str, value: int) -> None:
        print(f"{self._loop.now - self._start:.6f},{channel},{value}", file=self._file)
