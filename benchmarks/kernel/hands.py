"""The example family's game as pin changes, with pawns on reeds added, for an AS5600 or an optical spinner."""

import csv
import tomllib
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from benchmarks.vm.image import CHECKOUT
from hw.decoders.angles import AS5600_STEPS, nearest
from hw.decoders.quadrature import CLOCKWISE

EXAMPLE = CHECKOUT / "tests/examples/lion-king-family"
BOARD = EXAMPLE.with_name("lion-king-board.toml")
LEDS = {"seat1": 7, "seat2": 8, "seat3": 9, "seat4": 10, "ok": 11}
_REEDS = {"landed stop": "gpio4", "landed nala": "gpio15"}
_A, _B, _INDEX, _STEPS = 18, 19, 20, 240
_EDGE_SECONDS = 0.0025
"""The simulated interrupts come on the kernel's tick, which is 1 ms."""
_SPINNERS = {
    "as5600": 'kind = "as5600"',
    "quadrature": f'kind = "quadrature", a = {_A}, b = {_B}, index = {_INDEX}, steps = {_STEPS}',
}
KINDS = tuple(_SPINNERS)


class Row(NamedTuple):
    seconds: float
    channel: str
    value: int


class _Spin(NamedTuple):
    began: float
    ended: float
    rest: int


def rig(kind: str) -> str:
    """The reference rig's inputs, with plain LEDs on the pins of its pixels."""
    return f"""buttons = {{ seat1 = 5, seat2 = 6, seat3 = 12, seat4 = 13, a = 16, b = 24, c = 25, ok = 23, undo = 26 }}
leds = {{ {", ".join(f"{button} = {pin}" for button, pin in LEDS.items())} }}
spinner = {{ {_SPINNERS[kind]} }}
dial = {{ a = 17, b = 27 }}
reeds = {{ reed1 = {{ pin = 4, lion-king = "stop" }}, reed2 = {{ pin = 15, lion-king = "nala" }} }}
"""


def trace(kind: str) -> list[Row]:
    with EXAMPLE.with_suffix(".csv").open() as file:
        rows = [Row(float(seconds), channel, int(value)) for seconds, channel, value in list(csv.reader(file))[1:]]
    spins = list(_spins([row for row in rows if row.channel == "angle"]))
    if kind == "quadrature":
        rows = [*(row for row in rows if row.channel != "angle"), *_edges(spins)]
    return sorted([*rows, *_pawns(spins)], key=lambda row: row.seconds)


def _spins(angles: list[Row]) -> Iterator[_Spin]:
    began, moved, turned = 0.0, 0.0, 0
    for before, row in pairwise([*angles, angles[-1]._replace(seconds=1e9)]):
        if row.seconds - moved > 1:
            if abs(turned) >= AS5600_STEPS:
                yield _Spin(began, moved, before.value)
            began, turned = row.seconds, 0
        if abs(step := nearest(row.value - before.value)) > 16:
            moved, turned = row.seconds, turned + step


def _pawns(spins: list[_Spin]) -> Iterator[Row]:
    """A pawn comes down on its reed with a bounce, and stays for two seconds."""
    moves = [line.partition("#")[0].strip() for line in EXAMPLE.with_suffix(".txt").read_text().splitlines()]
    wedges, unused = tomllib.loads(BOARD.read_text())["spinner"]["wedges"], iter(spins)
    for move, landing in (pair for pair in pairwise(moves) if pair[0].startswith("spin")):
        # The children also flick the arrow when it is nobody's spin.
        faces = ((spin, wedges[spin.rest * len(wedges) // AS5600_STEPS]) for spin in unused)
        spin = next(spin for spin, face in faces if move in ("spin line", f"spin {face}"))
        for place, after in enumerate((1.0, 1.004, 1.008, 3.0) if landing in _REEDS else ()):
            yield Row(spin.ended + after, _REEDS[landing], place % 2)


def _edges(spins: list[_Spin]) -> Iterator[Row]:
    """Each spin ends where and when it did, after a little over a turn."""
    count = 1
    yield Row(0.0, f"gpio{_A}", int(CLOCKWISE[count][0]))
    for spin in spins:
        edges = _STEPS + 4 + (round(spin.rest * _STEPS / AS5600_STEPS) - count - 4) % _STEPS
        for left in reversed(range(edges)):
            count, at = count + 1, spin.ended - left * _EDGE_SECONDS
            for pin, old, new in zip((_A, _B), CLOCKWISE[(count - 1) % 4], CLOCKWISE[count % 4], strict=True):
                if old != new:
                    yield Row(at, f"gpio{pin}", int(new))
            if count % _STEPS < 2:
                yield Row(at + _EDGE_SECONDS / 2, f"gpio{_INDEX}", count % _STEPS)
