"""Connecting a station to its rig, real or simulated."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.base.errors import BadInput
from companion.outputs.lamps import LampsOutput
from companion.outputs.lights import LightsOutput
from companion.station.station import Station
from hw.devices import Backend, Lamps, PartError, Signals, Strip
from hw.drivers.pixels import PatientStrip
from hw.loop import Loop
from hw.rig import GPIO, USB, Lights, Rig

if TYPE_CHECKING:
    from hw.simulated import SimulatedBackend

LIGHTS = "lights"
LAMPS = "lamps"
PINS = "pins"
_TRY_AGAIN_SECONDS = 5.0


def real_backends(loop: Loop, rig: Rig, *, is_patient: bool = False) -> list[Backend]:
    """Only those that the rig has parts on, so that each costs nothing at start-up to a rig without it."""
    backends: list[Backend] = []
    if GPIO in rig.hosts:
        from hw.pi import PiBackend

        backends.append(PiBackend(loop))
    if rig.has_bridge:
        from firmware_bridge.backend import BridgeBackend

        backends.append(BridgeBackend(loop, is_patient=is_patient))
    if USB in rig.hosts:
        from companion.store.usb_buttons import load_keys
        from hw.usb.backend import UsbBackend

        backends.append(UsbBackend(loop, load_keys()))
    return backends


def simulated_backend(loop: Loop, rig: Rig) -> "SimulatedBackend":
    from hw.simulated import SimulatedBackend

    return SimulatedBackend(loop, rig)


def watch(backend: Backend, rig: Rig, signals: Signals) -> None:
    try:
        backend.watch(rig, signals)
    except PartError as error:
        raise BadInput(
            f"the rig {rig.name} asks for {'USB buttons' if backend.hosts == (USB,) else 'real pins'}, but {error}. "
            "To play without them, add --simulated"
        ) from error


def _watch_when_possible(station: Station, backend: Backend) -> None:
    part = USB if USB in backend.hosts else PINS
    try:
        watch(backend, station.rig, station.panel)
    except BadInput as error:
        _report(station, part, str(error))
        station.alarm(partial(_watch_when_possible, station, backend)).set(station.loop.now + _TRY_AGAIN_SECONDS)
    else:
        if GPIO in backend.hosts:
            _report(station, part, None)


def connect(station: Station, backends: Sequence[Backend], *, is_patient: bool = False) -> None:
    """A rig whose lights fail plays on without them. One whose pins cannot be read is refused.

    With `is_patient` it is not: there is nobody to read a refusal, so the station says it, and keeps trying.
    """
    if USB in station.rig.hosts:
        from companion.station.usb.buttons import fit_usb

        fit_usb(station, backends)
    for backend in backends:
        station.opened.callback(backend.close)
        station.backends.append(backend)
        if is_patient:
            _watch_when_possible(station, backend)
        else:
            watch(backend, station.rig, station.panel)
    for lamps in open_lamps(station):
        station.add_output(LampsOutput(station.loop, lamps, partial(_report, station, LAMPS)))
    if lights := station.rig.lights:
        strip = PatientStrip(partial(_open_strip, station, lights), station.loop.clock)
        report = partial(_report, station, LIGHTS)
        station.add_output(LightsOutput(station.loop, strip, lights, report, station.publish))


def open_strip(station: Station) -> Strip | None:
    lights = station.rig.lights
    if lights is None:
        return None
    try:
        return _open_strip(station, lights)
    except PartError as error:
        _report(station, LIGHTS, str(error))
        return None


def _open_strip(station: Station, lights: Lights) -> Strip:
    return next(backend for backend in station.backends if lights.pin.host in backend.hosts).open_strip(lights)


def open_lamps(station: Station) -> Iterator[Lamps]:
    for backend in station.backends:
        try:
            if lamps := backend.open_lamps(station.rig):
                yield lamps
        except PartError as error:
            _report(station, LAMPS, str(error))


def _report(station: Station, part: str, fault: str | None) -> None:
    station.loop.post(lambda: station.health(part, fault))
