"""A rig's wiring as a picture: each board's pins as they lie, then the circuits that need more than a wire."""

from collections.abc import Iterator
from html import escape

from companion.appliance.workshop import wiring
from companion.appliance.workshop.wiring import PINOUTS, Wire
from companion.base.errors import printable
from hw.rig import GPIO, MATRIX, Lights, Matrix, Rig

_WIDTH = 900
_ROW = 27
_INK, _FAINT, _PAPER, _BOARD = "#1d232a", "#66707a", "#ffffff", "#e3f1e4"
_POWERS = {"GND": _INK, "3V3": "#b85c00", "5V": "#c62828", "VBUS": "#c62828"}
_PARTS = {
    wiring.BUTTONS: "#1565c0",
    wiring.REEDS: "#6d4c41",
    wiring.SPINNER: "#7b1fa2",
    wiring.DIAL: "#00796b",
    wiring.LIGHTS: "#2e7d32",
    wiring.LEDS: "#9a6700",
    wiring.SOUND: "#ad1457",
}

Shapes = Iterator[str]


def diagram(rig: Rig) -> str:
    every = wiring.wires(rig)
    panels = [
        (_board(host, [wire for wire in every if wire.host == host]), 20 * _ROW + 100)
        for host in PINOUTS
        if any(wire.host == host for wire in every)
    ]
    if rig.lights:
        panels.append((_pixels(rig.lights, is_supplied=wiring.needs_own_supply(rig)), 300))
    if rig.leds:
        panels.append((_leds(rig), 170))
    if rig.matrix:
        panels.append((_matrix(rig, rig.matrix), 100 + 70 * len(rig.matrix.rows)))
    if plugged := wiring.usb_buttons(rig):
        panels.append((_heading("USB buttons", f"Nothing is wired. Plug in {plugged}."), 80))
    title = f"Wiring of the {printable(rig.name)} rig"
    shapes, top = [_text(24, 38, title, size=22, is_bold=True)], 56
    for panel, height in panels:
        shapes += [f'<g transform="translate(0 {top})">', *panel, "</g>"]
        top += height
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {top}" width="{_WIDTH}" height="{top}" '
        f'font-family="sans-serif" role="img"><title>{escape(title)}</title>'
    )
    return "\n".join([opening, _box(0, 0, _WIDTH, top, _PAPER, "none"), *shapes, "</svg>\n"])


def _text(
    x: float, y: float, words: str, colour: str = _INK, anchor: str = "start", size: int = 14, is_bold: bool = False
) -> str:
    weight = ' font-weight="bold"' if is_bold else ""
    look = f'fill="{colour}" font-size="{size}" text-anchor="{anchor}"{weight}'
    return f'<text x="{x:g}" y="{y:g}" {look}>{escape(words)}</text>'


def _line(path: str, colour: str = _INK, fill: str = "none") -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="2.5" fill="{fill}" stroke-linejoin="round"/>'


def _box(x: float, y: float, width: float, height: float, fill: str, stroke: str = _INK, radius: int = 6) -> str:
    place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius}"'
    return f'<rect {place} fill="{fill}" stroke="{stroke}" stroke-width="1.5"/>'


def _dot(x: float, y: float, colour: str = _INK) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="4" fill="{colour}"/>'


def _heading(title: str, note: str) -> Shapes:
    yield _text(24, 20, title, size=17, is_bold=True)
    yield _text(24, 40, note, _FAINT)


def _board(host: str, its: list[Wire]) -> Shapes:
    board, middle, top = PINOUTS[host], _WIDTH / 2, 76
    if host == GPIO:
        note = "From above, with the header on the right and the SD card at the top. Pin 1 has the square pad."
    else:
        note = "From above, with the chip showing and the USB socket at the top."
    yield from _heading(board.name, note)
    yield _box(middle - 110, top - 20, 220, 20 * _ROW + 13, _BOARD)
    if host != GPIO:
        yield _box(middle - 20, top - 28, 40, 22, "#cfd8dc")
        yield _text(middle, top - 12, "USB", anchor="middle", size=12)
    for place in range(1, 41):
        # The Pi's pins are numbered across its two rows, and the Pico's go round its edge.
        if host == GPIO:
            side, row, pad, name = (-1 if place % 2 else 1), (place - 1) // 2, 15, 34
        else:
            side, row, pad, name = (-1 if place <= 20 else 1), min(place - 1, 40 - place), 94, 77
        y, here = top + row * _ROW, [wire for wire in its if wire.place == place]
        colour = _POWERS.get(board.label(place), _PARTS[here[0].part]) if here else _FAINT
        outward, inward = ("end", "start") if side < 0 else ("start", "end")
        if here:
            yield _line(f"M{middle + side * (98 if host == GPIO else pad):g} {y}H{middle + side * 150:g}", colour)
            yield _text(middle + side * 158, y + 5, "; ".join(wire.to for wire in here), colour, outward)
        fill = colour if here else _PAPER
        yield _box(middle + side * pad - 11, y - 11, 22, 22, fill, colour, 2 if place == 1 else 11)
        yield _text(middle + side * pad, y + 4, str(place), _PAPER if here else _FAINT, "middle", 11, bool(here))
        anchor = outward if host == GPIO else inward
        yield _text(middle + side * name, y + 5, board.label(place), colour, anchor, 13, bool(here))


def _pixels(lights: Lights, *, is_supplied: bool) -> Shapes:
    red, green = _POWERS["5V"], _PARTS[wiring.LIGHTS]
    board, under = PINOUTS[lights.pin.host], len(lights.buttons)
    order = f"The first {under} go under {', '.join(lights.buttons)}. " if under else ""
    title = f"The chain of {lights.count} {'four-colour ' if 'W' in lights.order else ''}pixels"
    yield from _heading(title, f"{order}They take up to {lights.max_milliamps} mA.")
    yield _text(24, 85, "own 5 V supply" if is_supplied else "5 V", red, is_bold=True)
    yield _text(24, 165, f"{board.prefix}{lights.pin.number}", green, is_bold=True)
    yield _text(24, 245, "both grounds" if is_supplied else "GND", is_bold=True)
    yield _line("M150 80H790V125M260 80V120M625 80V125", red)
    yield _line("M150 240H790V195M235 240V200M285 240V200M625 240V195")
    yield _line("M150 160H200M320 160H370M440 160H570M680 160H735", green)
    yield _box(200, 120, 120, 80, _PAPER)
    yield _text(260, 165, "74AHCT125", anchor="middle", size=13, is_bold=True)
    for x, y, pin in ((188, 152, 2), (332, 152, 3), (274, 113, 14), (225, 217, 1), (296, 217, 7)):
        yield _text(x, y, str(pin), _FAINT, "middle", 13)
    yield _box(370, 149, 70, 22, _PAPER, radius=0)
    yield _text(405, 165, "330 Ω", anchor="middle", size=13)
    # The data line passes over the capacitor's leg, and does not join it.
    yield _line("M510 80V104M494 104H526", red)
    yield _line("M494 114H526M510 114V152a8 8 0 0 1 0 16V240")
    yield _text(486, 114, "1000 µF", anchor="end", size=13)
    yield _text(532, 102, "+", red, is_bold=True)
    for x, name in ((570, "pixel 1"), (735, f"… pixel {lights.count}")):
        yield _box(x, 125, 110, 70, "#fff8e1")
        yield _text(x + 55, 147, name, anchor="middle", size=13, is_bold=True)
        yield _text(x + 6, 165, "DIN", _FAINT, size=11)
        yield _text(x + 104, 165, "DOUT", _FAINT, "end", 11)
    yield from (_dot(x, 80, red) for x in (260, 510, 625))
    yield from (_dot(x, 240) for x in (235, 285, 510, 625))
    yield _text(24, 276, "Also join the 74AHCT125's unused inputs to GND: pins 4, 5, 9, 10, 12 and 13.", _FAINT)


def _leds(rig: Rig) -> Shapes:
    amber = _PARTS[wiring.LEDS]
    yield from _heading(f"The plain LEDs, in {', '.join(rig.leds)}", "Each is wired like this, with its own resistor.")
    yield _text(24, 95, "its pin", amber, is_bold=True)
    yield _line("M90 90H200M270 90H380", amber)
    yield _box(200, 79, 70, 22, _PAPER, radius=0)
    yield _text(235, 95, "330 Ω", anchor="middle", size=13)
    yield _line("M380 74v32l28 -16z", amber, "#fff8e1")
    yield _line("M408 74v32M408 90H520")
    yield _text(372, 76, "+", amber, "end", is_bold=True)
    yield _text(530, 95, "GND", is_bold=True)
    yield _text(
        24,
        140,
        "An LED that is made for 5 V or 12 V needs a driver, such as a ULN2803, between it and the pin.",
        _FAINT,
    )


def _matrix(rig: Rig, matrix: Matrix) -> Shapes:
    brown, gap = _PARTS[wiring.REEDS], min(170, 740 // len(matrix.columns))
    names = {pin.number: wiring.switch_name(key) for key, pin in rig.inputs() if pin.host == MATRIX}
    yield from _heading("The matrix", "Each switch has a 1N4148 diode, band towards its row. Wires join only at dots.")
    for column, pin in enumerate(matrix.columns):
        yield _text(130 + column * gap, 68, f"GP{pin.number}", brown, "middle", is_bold=True)
        yield _line(f"M{130 + column * gap} 74V{70 + 70 * len(matrix.rows) - 40}", brown)
    for row, pin in enumerate(matrix.rows):
        y = 140 + 70 * row
        yield _text(24, y + 5, f"GP{pin.number}", is_bold=True)
        yield _line(f"M76 {y}H{130 + (len(matrix.columns) - 1) * gap + 60}")
        for column in range(len(matrix.columns)):
            x, number = 130 + column * gap, row * len(matrix.columns) + column
            colour = _INK if number in names else "#b0b8bf"
            yield _line(f"M{x} {y - 40}h16l24 -10M{x + 42} {y - 40}h18V{y}M{x + 52} {y - 14}h16", colour)
            yield _line(f"M{x + 53} {y - 27}h14l-7 11z", colour, colour)
            yield _dot(x, y - 40, colour) + _dot(x + 60, y, colour)
            label = names.get(number, f"matrix{number}") if gap > 140 else str(number)
            yield _text(x + 74, y - 18, label, _INK if number in names else _FAINT, size=12, is_bold=number in names)
