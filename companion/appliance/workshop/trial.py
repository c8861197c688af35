"""Trying a rig: every input is shown, the lights are walked, and the speaker names each button."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from companion.appliance.workshop.levels import LevelPanel
from companion.base.phrase import Phrase, phrase
from companion.engine.cues import Show
from companion.outputs.events import Display, Effect
from companion.outputs.shows import WHITE
from companion.station.rigging import LIGHTS
from companion.station.station import Activity, Station
from hw.devices import Colour, PartError, Strip
from hw.drivers.pixels import DARK, dimmed
from hw.events import DIAL, OK, SEAT_BUTTONS, SPINNER, UNDO, ControlEvent, Did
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
    return phrase(f"rig-test.{button}") if button in (OK, UNDO) else phrase("text", text=button.upper())


class Trial(Activity):
    def __init__(self, station: Station, panel: LevelPanel, strip: Strip | None) -> None:
        self.inputs = inputs_of(station.rig)
        self.panel = panel
        self.showing = ""
        """What the lights should look like just now."""
        self.walks = 0
        self.when_heard: Callable[[ControlEvent], object] = lambda _: None
        self.when_shown: Callable[[str], object] = lambda _: None
        super().__init__(station)
        self._strip = strip

    @property
    def untried(self) -> list[str]:
        return [name for name, part in self.inputs.items() if not part.uses]

    def begin(self) -> None:
        station = self.station
        station.expect_spin(True)
        station.announce(Display(()), (phrase("rig-test.begin"),), (Effect(Show.PRIZE),))
        if self._strip and station.rig.lights:
            begin(station.loop, self._walk(self._strip, station.rig.lights))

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

    def _walk(self, strip: Strip, lights: Lights) -> Gesture:
        while True:
            for showing, frame, seconds in light_walk(lights):
                self.showing = showing
                try:
                    strip.show(dimmed(frame, lights))
                    self.station.health(LIGHTS, None)
                except PartError as error:
                    self.station.health(LIGHTS, str(error))
                if not self.walks:
                    self.when_shown(self.showing)
                yield seconds
            self.walks += 1
