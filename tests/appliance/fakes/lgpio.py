"""lgpio's calls, on the wires of `fake_pi`. Like the real one, it writes to the working folder when imported."""

import time
from pathlib import Path
from types import SimpleNamespace

from tests.appliance.fake_pi import FakePi

Path(".lgd-nfy0").touch()

SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
_IS_OUTPUT = 2
_modes = {}


class error(Exception):  # noqa: N801
    pass


def gpiochip_open(chip):
    FakePi.current.opened_chips.append(chip)
    return chip


def gpiochip_close(handle):
    FakePi.current.opened_chips.remove(handle)


def gpio_claim_input(handle, gpio, flags=0):
    if gpio in FakePi.current.busy:
        raise error("GPIO busy")
    _modes[gpio] = flags
    FakePi.current.outputs.pop(gpio, None)


def gpio_claim_output(handle, gpio):
    _modes[gpio] = _IS_OUTPUT
    FakePi.current.outputs[gpio] = False


def gpio_write(handle, gpio, level):
    assert _modes[gpio] == _IS_OUTPUT
    FakePi.current.outputs[gpio] = level


def gpio_claim_alert(handle, gpio, edges, flags=0):
    assert edges == BOTH_EDGES
    gpio_claim_input(handle, gpio, flags)


def gpio_free(handle, gpio):
    del _modes[gpio]


def gpio_get_mode(handle, gpio):
    return _modes[gpio]


def gpio_read(handle, gpio):
    return FakePi.current.level(gpio, is_pulled_up=bool(_modes[gpio] & SET_PULL_UP))


def callback(handle, gpio, edge, func):
    watchers = FakePi.current.watchers
    watchers[gpio] = lambda high: func(handle, gpio, int(high), time.monotonic_ns())
    return SimpleNamespace(cancel=lambda: watchers.pop(gpio))
