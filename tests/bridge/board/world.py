"""What is outside the chip: the wires and the time. The test says how far time may run, and what changes first.

This folder runs in MicroPython, in place of the modules that only a real Pico has.
"""

import json
import select
import sys

_ORDERS, _REPLIES = (open(int(fd), mode) for fd, mode in zip(sys.argv[1:], ("rb", "wb")))  # noqa: B905, PTH123, SIM115
_BUSY_US = 20_000
_DOZE_US = 50_000
_stdin = select.poll()
_stdin.register(sys.stdin, select.POLLIN)


class Reset(BaseException):
    pass


now = until = busy_until = 0
grounded = set()
crossings = set()
"""The row and the column of each closed switch in the matrix."""
driven_low = set()
machines = {}
sensor = {"raw": 0, "has_magnet": True, "is_connected": True, "hangs": False}
seen = {"pixels": "", "frames": 0, "outputs": {}, "is_interruptible": True, "is_at_prompt": False}
"""What the test is told after each run."""
bites_at = None


def level(number):
    if number in grounded:
        return 0
    for row in driven_low:
        if (row, number) in crossings:
            return 0
    return 1


def has_input():
    return bool(_stdin.poll(0))


def sleep(microseconds, may_doze=True):
    """When nothing has happened lately it oversleeps, as any sleep may, so that a long game is quick."""
    global now
    wake = now + microseconds
    while wake > until:
        now = max(now, until)
        _exchange()
    now = wake if not may_doze or now < busy_until or has_input() else max(wake, min(until, now + _DOZE_US))
    if bites_at is not None and now > bites_at:
        raise Reset


def _exchange():
    global until, busy_until
    _REPLIES.write(json.dumps(seen).encode() + b"\n")
    line = _ORDERS.readline()
    if not line:
        sys.exit()
    microseconds, changes = json.loads(line)
    until += microseconds
    for kind, what, value in changes:
        busy_until = now + _BUSY_US
        if kind == "sensor":
            sensor[what] = value
        elif kind == "crossing":
            (crossings.discard if value else crossings.add)(tuple(what))
        elif kind == "pin":
            (grounded.discard if value else grounded.add)(what)
            for machine in machines.values():
                machine.settle()
    if changes and changes[-1][0] == "ctrl-c":
        raise KeyboardInterrupt
