"""The pixels: whose turn it is, the scores, the buttons that mean something now, and the shows."""

from collections import deque
from collections.abc import Callable

from companion.engine.runner import Runner
from companion.outputs.events import Cue, Display, Effect, Event, Flash, Frame, Output
from companion.outputs.shows import GOLD, LEAF, PATTERNS, SEAT_COLOURS, VIOLET, WHITE, shade
from hw.devices import Colour, PartError, Strip
from hw.drivers.pixels import DARK, dimmed, milliamps
from hw.events import OK, SEAT_BUTTONS, UNDO
from hw.loop import Loop
from hw.rig import Lights

FRAME_SECONDS = 1 / 30
FLASH_SECONDS = 0.12
IDLE_SECONDS = 300.0
# Pixels keep what they last took, so a frame that was garbled on the wire would stay until the next change.
RESEND_SECONDS = 1.0
_IDLE_RESEND_SECONDS = 10.0
_IDLE_LEVEL = 0.15
_GLOW = 0.06
_PLACE_GLOW = 0.15
_BUTTON_COLOURS = SEAT_COLOURS | {OK: (0, 255, 90), UNDO: VIOLET}
_PICTURE: Colour = (255, 220, 160)


def is_bright(display: Display, button: str) -> bool:
    """A button is bright if it means something now, so that colour is never the only signal."""
    return button in display.live or (button in SEAT_BUTTONS and display.buttons.index(button) in display.lit)


def button_colour(display: Display, button: str) -> Colour:
    colour = _BUTTON_COLOURS.get(button, _PICTURE)
    seat = display.buttons.index(button) if button in SEAT_BUTTONS else None
    if is_bright(display, button):
        return colour
    return shade(colour, _GLOW) if button == OK or seat in range(len(display.players)) else DARK


def strip_colours(display: Display, length: int) -> list[Colour]:
    """A pixel for each point scored, in seat order. The rest glows in the colour of whoever's turn it is.

    The place's colour comes in from the far end, and reaches the middle as the game ends.
    """
    pips = [
        pip
        for button, score in zip(display.buttons, display.scores, strict=False)
        if score
        for pip in (*[SEAT_COLOURS[button]] * score, DARK)
    ]
    glow = shade(SEAT_COLOURS[display.buttons[display.lit[0]]] if len(display.lit) == 1 else WHITE, _GLOW)
    rest = [glow] * length
    if display.place:
        far = round(length * (1 + display.place.nearness) / 4)
        rest[length - far :] = [shade(display.place.colour, _PLACE_GLOW)] * far
    return (pips + rest[len(pips) :])[:length]


def runner_colours(runner: Runner, elapsed: float, length: int) -> list[Colour]:
    """The targets glow, and the running light is much brighter than they are."""
    strip = [DARK if runner.target_at((pixel + 0.5) / length) is None else shade(LEAF, 0.25) for pixel in range(length)]
    if strip:
        strip[min(length - 1, int(runner.place(elapsed) * length))] = WHITE
    return strip


class LightsOutput(Output):
    """It draws only while something moves. At rest it only sends the last frame again."""

    def __init__(
        self,
        loop: Loop,
        strip: Strip,
        lights: Lights,
        report: Callable[[str | None], None],
        publish: Callable[[Event], None],
    ) -> None:
        self._publish = publish
        self._loop = loop
        self._strip = strip
        self._lights = lights
        self._report = report
        self._length = lights.count - len(lights.buttons)
        self._still = [DARK] * lights.count
        self._frame: list[Colour] = []
        self._shown: list[Colour] = []
        """The frame as the pixels have it, dimmed."""
        self._flash_colour = shade(WHITE, lights.brightness)
        self._has_spare_current = False
        self._effects: deque[Effect] = deque()
        self._effect_began = 0.0
        self._flashes: dict[str, float] = {}
        self._is_failed = False
        self._display = Display(())
        self._alarm = loop.alarm(self._draw)
        self._idle = loop.alarm(self._draw)
        self._resend = loop.alarm(lambda: self._write(self._shown))

    def follow(self, event: Event) -> None:
        if isinstance(event, Flash):
            self._flash(event.button)
        elif isinstance(event, Cue):
            self._tell(event)

    def _tell(self, cue: Cue) -> None:
        buttons = [button_colour(cue.display, button) for button in self._lights.buttons]
        self._still = buttons + strip_colours(cue.display, self._length)
        if cue.effects:
            self._effects, self._effect_began = deque(cue.effects), self._loop.now
        self._display = cue.display
        self._wake()

    def _flash(self, button: str) -> None:
        if self._has_spare_current and button in self._lights.buttons:
            # The child is waiting for this one pixel, so it goes out before the rest of the frame is worked out.
            shown = self._shown.copy()
            shown[self._lights.buttons.index(button)] = self._flash_colour
            self._write(shown)
        self._flashes[button] = self._loop.now + FLASH_SECONDS
        self._wake()

    def close(self) -> None:
        self._alarm.clear()
        self._idle.clear()
        self._resend.clear()
        self._strip.close()

    def _wake(self) -> None:
        self._idle.set(self._loop.now + IDLE_SECONDS)
        self._draw()

    def _draw(self) -> None:
        now, buttons = self._loop.now, self._lights.buttons
        moving = self._show(now) or self._runner(now)
        frame = self._still[: len(buttons)] + (moving or self._still[len(buttons) :])
        if not self._idle.is_set:
            frame = [shade(colour, _IDLE_LEVEL) for colour in frame]
        self._flashes = {button: until for button, until in self._flashes.items() if until > now}
        for button in self._flashes:
            if button in buttons:
                frame[buttons.index(button)] = WHITE
        if frame != self._frame:
            self._send(frame)
        if self._effects or moving:
            self._alarm.set(now + FRAME_SECONDS)
        elif self._flashes:
            self._alarm.set(min(self._flashes.values()))

    def _runner(self, now: float) -> list[Colour]:
        runner = self._display.runner if self._idle.is_set else None
        return runner_colours(runner, now - self._display.runner_began, self._length) if runner else []

    def _show(self, now: float) -> list[Colour]:
        while self._effects:
            show, seat = self._effects[0]
            seconds, paint = PATTERNS[show]
            if now - self._effect_began < seconds:
                time, colour = (
                    (now - self._effect_began) / seconds,
                    GOLD if seat is None else SEAT_COLOURS[self._display.buttons[seat]],
                )
                return [paint(time, (pixel + 0.5) / self._length, colour) for pixel in range(self._length)]
            self._effect_began += seconds
            self._effects.popleft()
        return []

    def _send(self, frame: list[Colour]) -> None:
        self._frame = frame
        if (shown := dimmed(frame, self._lights)) != self._shown or self._is_failed:
            self._write(shown)
        self._publish(Frame(tuple(frame)))

    def _write(self, shown: list[Colour]) -> None:
        self._shown, fault = shown, None
        try:
            self._strip.show(shown)
        except PartError as error:
            fault = str(error)
        self._resend.set(self._loop.now + (RESEND_SECONDS if self._idle.is_set else _IDLE_RESEND_SECONDS))
        if bool(fault) != self._is_failed:
            self._is_failed = bool(fault)
            self._report(fault)
        self._has_spare_current = milliamps([*shown, self._flash_colour]) <= self._lights.max_milliamps
