import world


class Pin:
    IN, OUT, OPEN_DRAIN = range(3)
    PULL_UP, PULL_DOWN = 1, 2

    def __init__(self, number, mode=None, pull=None, *, value=None):
        if not 0 <= number < 30:
            raise ValueError("invalid pin")
        self.number, self._mode, self._pull = number, mode, pull
        world.driven_low.discard(number)
        world.seen["outputs"].pop(str(number), None)
        if value is not None:
            self.value(value)

    def value(self, level=None):
        if level is None:
            return world.level(self.number) if self._pull == Pin.PULL_UP else 0
        if self._mode != Pin.IN:
            (world.driven_low.discard if level else world.driven_low.add)(self.number)
        if self._mode == Pin.OUT:
            world.seen["outputs"][str(self.number)] = level
        return None


class I2C:
    """With an AS5600 on it. It has no way to write, since a write could burn the sensor."""

    def __init__(self, unit, *, sda, scl, freq, timeout):
        if (sda.number % 4, scl.number % 4) != (2 * unit, 2 * unit + 1):
            raise ValueError("bad SDA pin")

    def readfrom_mem_into(self, address, register, buffer):
        sensor = world.sensor
        while sensor["hangs"]:
            world.sleep(1000)
        if (address, register) != (0x36, 0x0B) or not sensor["is_connected"]:
            raise OSError(5)
        buffer[0], buffer[1], buffer[2] = 0x20 * sensor["has_magnet"], sensor["raw"] >> 8, sensor["raw"] & 0xFF


class WDT:
    def __init__(self, *, timeout):
        if timeout > 8388:
            raise ValueError("timeout too large")
        self._timeout = timeout
        self.feed()

    def feed(self):
        world.bites_at = world.now + 1000 * self._timeout


def reset():
    raise world.Reset
