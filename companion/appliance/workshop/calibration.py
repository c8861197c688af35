"""Finding how the sensors sit on the cardboard: each spinner's zero and direction, and the dial's steps."""

from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeAlias

from companion.base import folders
from companion.base.phrase import Phrase, phrase
from companion.base.text import read_text, write_text
from companion.base.toml import edited, parse_toml
from companion.engine.cues import Show
from companion.engine.wheel import Wheel
from companion.outputs.events import Display, Effect
from companion.station.dialogue import Ask
from companion.station.station import Activity, Station
from companion.store.rigs import read_rig, rig_path
from hw.decoders.dial import STILL_SECONDS
from hw.events import DIAL, OK, SPINNER, UNDO, ControlEvent, Did
from hw.gestures import Gesture, Hands
from hw.rig import Rig

TABS = 5
_QUARTER = (40, 140)
"""How far a hand's quarter turn may be, in degrees."""

Changes: TypeAlias = dict[str, object]


class GameSpinner(NamedTuple):
    """A game whose spinner is to be calibrated."""

    game: str
    title: str
    wheel: Wheel | None


class _Step(NamedTuple):
    say: tuple[Phrase, ...]
    waits_for: Did = Did.PRESS


def counting_edges(rig: Rig) -> Rig:
    """The rig with a dial that reports each edge as a tab, the way that it is wired."""
    return replace(rig, dial=replace(rig.dial, steps=1, reversed=False)) if rig.dial else rig


def save_calibration(name: str, changes: Mapping[str, object]) -> Path:
    """A rig that we ship is first copied to the owner's folder, where it wins over ours."""
    path = rig_path(name)
    text = edited(read_text(path), str(path), changes)
    if folders.shipped().resolve() in path.resolve().parents:
        path = folders.config_dir() / "rigs" / path.name
    read_rig(parse_toml(text, str(path)), path.stem)
    write_text(path, text)
    return path


def described(changes: Mapping[str, object], prefix: str = "") -> Iterator[str]:
    for key, value in changes.items():
        if isinstance(value, Mapping):
            yield from described(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key} = {str(value).lower()}"


def rehearsal(rig: Rig, hands: Hands, spinners: int) -> Gesture:
    """What a builder would do, for the simulated rig. `rig` is as its file has it."""
    for _ in range(spinners):
        if rig.spinner.encoder:
            yield from hands.flick(0)
        for degrees in (30, 120):
            yield from hands.flick(degrees)
            yield from hands.press(OK)
    for tabs in (0, TABS) if rig.dial else ():
        yield from hands.turn_dial(tabs)
        yield from hands.press(OK)
        yield 2 * STILL_SECONDS


class Calibrating(Activity):
    """The station's rig must come from `counting_edges`. `when_found` is given each part's keys as they are found."""

    def __init__(
        self,
        station: Station,
        spinners: list[GameSpinner],
        when_found: Callable[[Changes], object],
        when_done: Callable[[], object],
        *,
        has_dial: bool,
    ) -> None:
        super().__init__(station)
        self._when_found = when_found
        self._when_done = when_done
        self._parts = [*map(self._spinner, spinners), *([self._dial()] if has_dial else [])]
        self._step = _Step(())
        self._edges = 0
        self._settling = station.loop.alarm(self._go_on)

    def begin(self) -> None:
        self.station.expect_spin(True)
        self._go_on()

    def end(self) -> None:
        self._settling.clear()

    def control(self, event: ControlEvent) -> None:
        if event.event is Did.TURNED:
            self._edges += int(event.value or 0)
        elif event.event is Did.SPUN is self._step.waits_for and self._parts:
            self._go_on()

    def _skip(self) -> None:
        self._settling.clear()
        self._parts.pop(0)
        self._go_on()

    def _tick(self) -> None:
        if self._step.waits_for is Did.PRESS:
            self._go_on()
        elif not self._settling.is_set:
            # The dial is reported only once it has been still.
            self._settling.set(self.station.loop.now + 1.2 * STILL_SECONDS)

    def _go_on(self) -> None:
        while self._parts:
            try:
                self._step = next(self._parts[0])
            except StopIteration as finished:
                self._parts.pop(0)
                self._when_found(finished.value)
            else:
                answers = {UNDO: self._skip} if self._step.waits_for is Did.SPUN else {OK: self._tick, UNDO: self._skip}
                self.station.dialogue.put(Ask(self._step.say, answers, quick=answers), effects=(Effect(Show.STEP),))
                return
        self.station.dialogue.close()
        self.station.announce(Display(()), (phrase("calibrate.done"),), (Effect(Show.PRIZE),))
        self._when_done()

    def _spinner(self, spinner: GameSpinner) -> Generator[_Step, None, Changes]:
        station, (game, title, wheel) = self.station, spinner
        lead: tuple[Phrase, ...] = (phrase("calibrate.fit", title=title),)
        if station.rig.spinner.encoder:
            # It knows its angle only once it has passed its index.
            yield _Step((*lead, phrase("calibrate.spin")), Did.SPUN)
            lead = ()
        zero = phrase("calibrate.zero-known", wedges=wheel.wedges[:3]) if wheel else phrase("calibrate.zero")
        while True:
            yield _Step((*lead, zero))
            start, is_felt = station.panel.arrow_degrees, self._is_felt
            if is_felt:
                yield _Step((phrase("calibrate.quarter"),))
            turned = (station.panel.arrow_degrees - start + 180) % 360 - 180
            if is_felt and self._is_felt and _QUARTER[0] <= abs(turned) <= _QUARTER[1]:
                break
            lead = (phrase("calibrate.not-a-quarter" if is_felt and self._is_felt else "calibrate.no-sensor"),)
        # A board that has been taught keeps its angles, however the sensor has been put back.
        line = wheel.lines[0] if wheel else 0.0
        degrees = round(start + (line if turned < 0 else -line), 1) % 360
        return {SPINNER: {"games": {game: {"zero": round(degrees, 1), "reversed": turned < 0}}}}

    @property
    def _is_felt(self) -> bool:
        return not any(self.station.rig.depends_on(SPINNER, part) for part in self.station.faults)

    def _dial(self) -> Generator[_Step, None, Changes]:
        lead: tuple[Phrase, ...] = ()
        while True:
            yield _Step((*lead, phrase("calibrate.dial-start")), Did.TURNED)
            self._edges = 0
            yield _Step((phrase("calibrate.dial-turn", count=TABS),), Did.TURNED)
            steps = round(abs(self._edges) / TABS)
            # Further off than this, the decoder would take the dial to be between two tabs.
            if steps and abs(abs(self._edges) - steps * TABS) * 4 < steps:
                return {DIAL: {"steps": steps, "reversed": self._edges < 0}}
            lead = (phrase("calibrate.dial-unclear", edges=abs(self._edges), count=TABS),)
