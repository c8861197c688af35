"""Trying a rig: every input is shown, the lights are walked, and the speaker names each button."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from companion.appliance.workshop.levels import LevelPanel
from companion.base.phrase import Phrase, phrase
from companion.engine.cues import Show
from companion.outputs.events import Display, Effect
from companion.outputs.shows import WHITE
from companion.station.rigging import LAMPS, LIGHTS
from companion.station.station import Activity, Station
from hw.devices import Colour, Lamps, PartError, Strip
from hw.drivers.pixels import DARK, dimmed
from hw.events import DIAL, OK, POWER, SEAT_BUTTONS, SPINNER, UNDO, ControlEvent, Did
from hw.gestures import Gesture, Hands, begin
from hw.rig import Lights, Pin, Rig

PIXEL_SECONDS = 0.15
COLOUR_SECONDS = 1.0
_COLOURS: dict[str, Colour] = {"red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255)}
_PROOFS = (Did.PRESS, Did.CLOSED, Did.OPENED, Did.SPUN, Did.TURNED, Did.HOME, Did.AWAY)
_INDEX = "dial index"


@dataclass
class Input:
    pins: tuple[Pin, ...]
    uses: int = 0
    last: str = ""


class _Step(NamedTuple):
    part: str
    showing: str
    show: Callable[[], object]
    seconds: float


def inputs_of(rig: Rig) -> dict[str, Input]:
    inputs = {name: Input((pin,)) for name, pin in rig.buttons.items()}
    inputs |= {name: Input((reed.pin,)) for name, reed in rig.reeds.items()}
    if rig.spinner.is_sensed:
        inputs[SPINNER] = Input(tuple(rig.spinner.encoder.pins.values()) if rig.spinner.encoder else ())
    if rig.dial:
        inputs[DIAL] = Input((rig.dial.a, rig.dial.b))
    if rig.dial and rig.dial.index:
        inputs[_INDEX] = Input((rig.dial.index,))
    return inputs


def light_walk(lights: Lights) -> Iterator[tuple[str, list[Colour], float]]:
    """What should be seen, the frame, and for how long. Whole colours show up a wrong `order`."""
    for pixel in range(lights.count):
        place = f", under {lights.buttons[pixel]}" if pixel < len(lights.buttons) else ""
        frame = [WHITE if other == pixel else DARK for other in range(lights.count)]
        yield f"pixel {pixel + 1} of {lights.count}{place}", frame, PIXEL_SECONDS * (3 if place else 1)
    for name, colour in _COLOURS.items():
        yield f"all {name}", [colour] * lights.count, COLOUR_SECONDS
    if "W" in lights.order:
        yield "all white, from the white LEDs alone", [WHITE] * lights.count, COLOUR_SECONDS


def try_everything(rig: Rig, hands: Hands) -> Gesture:
    """What a builder would do, for the simulated rig."""
    for button in rig.buttons:
        yield 0.3
        yield from hands.press(button)
    for reed in rig.reeds:
        yield from hands.set_reed(reed, closed=True)
        yield from hands.set_reed(reed, closed=False)
    if rig.spinner.is_sensed:
        yield from hands.flick(90)
    yield from hands.turn_dial(2, ends_on_index=True)


def _name(button: str) -> Phrase:
    if button in SEAT_BUTTONS:
        return phrase(f"colour.{button}")
    return phrase(f"rig-test.{button}") if button in (OK, UNDO, POWER) else phrase("text", text=button.upper())


class Trial(Activity):
    def __init__(self, station: Station, panel: LevelPanel, strip: Strip | None, lamps: Sequence[Lamps] = ()) -> None:
        self.inputs = inputs_of(station.rig)
        self.panel = panel
        self.showing = ""
        """What the lights should look like just now."""
        self.walks = 0
        self.when_heard: Callable[[ControlEvent], object] = lambda _: None
        self.when_shown: Callable[[str], object] = lambda _: None
        super().__init__(station)
        self._strip = strip
        self._lamps = lamps

    @property
    def untried(self) -> list[str]:
        return [name for name, part in self.inputs.items() if not part.uses]

    def begin(self) -> None:
        station = self.station
        station.expect_spin(True)
        station.announce(Display(()), (phrase("rig-test.begin"),), (Effect(Show.PRIZE),))
        if steps := list(self._steps()):
            begin(station.loop, self._walk(steps))

    def control(self, event: ControlEvent) -> None:
        control, did, value = event
        part = self.inputs[_INDEX if did in (Did.HOME, Did.AWAY) else control]
        part.uses += did in _PROOFS
        part.last = did if value is None else f"{did} {value:g}"
        if did is Did.PRESS:
            self.station.say(_name(control))
        elif did in _PROOFS:
            self.station.announce(Display(()), (), (Effect(Show.STEP),))
        self.when_heard(event)

    def _steps(self) -> Iterator[_Step]:
        rig = self.station.rig
        if self._strip and rig.lights:
            for showing, frame, seconds in light_walk(rig.lights):
                yield _Step(LIGHTS, showing, partial(self._strip.show, dimmed(frame, rig.lights)), seconds)
        if self._lamps:
            # Lamps that the rig file does not list are in the seats' buttons, as Buzz buzzers' are.
            for button in rig.leds or SEAT_BUTTONS:
                yield _Step(LAMPS, f"the LED in {button}", partial(self._light, button), COLOUR_SECONDS)
            yield _Step(LAMPS, "no LED", self._light, PIXEL_SECONDS)

    def _light(self, *buttons: str) -> None:
        for lamps in self._lamps:
            lamps.show(buttons)

    def _walk(self, steps: list[_Step]) -> Gesture:
        while True:
            for part, self.showing, show, seconds in steps:
                try:
                    show()
                    self.station.health(part, None)
                except PartError as error:
                    self.station.health(part, str(error))
                if not self.walks:
                    self.when_shown(self.showing)
                yield seconds
            self.walks += 1
