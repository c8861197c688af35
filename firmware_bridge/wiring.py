"""A rig's parts, in the numbers of the wire protocol."""

import math

from firmware_bridge import protocol
from hw.rig import BRIDGED, MATRIX, PICO, Pin, Rig


def channel(pin: Pin) -> int:
    return pin.number + (protocol.FIRST_CROSSING if pin.host == MATRIX else 0)


def inputs(rig: Rig) -> dict[int, Pin]:
    """The pins that are read through the Pico, by their channels."""
    return {channel(pin): pin for _, pin in rig.inputs() if pin.host in BRIDGED}


def leds(rig: Rig) -> dict[str, Pin]:
    return {button: pin for button, pin in rig.leds.items() if pin.host == PICO}


def wiring_of(rig: Rig) -> protocol.Wiring:
    wiring = protocol.Wiring()
    counted: list[Pin] = []
    if (encoder := rig.spinner.encoder) and encoder.a.host == PICO:
        wiring.spinner = [pin.number for pin in (encoder.a, encoder.index) if pin]
        counted += encoder.pins.values()
    if rig.dial and rig.dial.a.host == PICO:
        wiring.dial = [rig.dial.a.number]
        counted += rig.dial.a, rig.dial.b
    wiring.switches = [pin.number for _, pin in rig.inputs() if pin.host == PICO and pin not in counted]
    if rig.matrix and MATRIX in rig.hosts:
        wiring.rows = [pin.number for pin in rig.matrix.rows]
        wiring.columns = [pin.number for pin in rig.matrix.columns]
    if rig.spinner.bus:
        wiring.sensor = [pin.number for pin in rig.spinner.bus]
    if rig.lights and rig.lights.pin.host == PICO:
        # The Pico only passes the bytes on, so to it four-colour pixels are a longer chain.
        wiring.lights = [rig.lights.pin.number, math.ceil(rig.lights.count * len(rig.lights.order) / 3)]
    wiring.leds = [pin.number for pin in leds(rig).values()]
    return wiring
