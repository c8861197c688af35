"""RPi.GPIO's calls, on the wires of `fake_pi`. Like the real one, it fails on a Pi 5, and its edges need /sys."""  # noqa: N999

from tests.appliance.fake_pi import FakePi

BCM, IN, OUT, I2C, SPI, HARD_PWM, SERIAL, UNKNOWN, PUD_UP, PUD_DOWN, PUD_OFF, BOTH, RISING, FALLING = range(14)
_pulls = {}


def setmode(mode):
    assert mode == BCM


def setwarnings(is_on):
    pass


def setup(gpio, direction, pull=PUD_OFF):
    if "Pi 5" in FakePi.current.model.name:
        raise RuntimeError("Cannot determine SOC peripheral base address")
    assert direction == IN
    _pulls[gpio] = pull


def gpio_function(gpio):
    return IN


def input(gpio):
    return FakePi.current.level(gpio, is_pulled_up=_pulls[gpio] == PUD_UP)


def add_event_detect(gpio, edges, callback, bouncetime):
    if FakePi.current.kernel >= (6, 6) or FakePi.current.is_sandboxed:
        raise RuntimeError("Failed to add edge detection")
    assert edges == BOTH
    FakePi.current.watchers[gpio] = lambda high: callback(gpio)


def remove_event_detect(gpio):
    FakePi.current.watchers.pop(gpio, None)


def cleanup(gpio=None):
    pass
