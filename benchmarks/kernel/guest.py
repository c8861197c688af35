"""The first process of the kernel: it makes a Pi's header, and works its pins while the companion plays."""

import json
import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from smbus2 import SMBus

from benchmarks.kernel import hands
from hw.drivers.as5600 import ADDRESS, MAGNET_FOUND, STATUS

COMPANION = (sys.executable, "-B", "-m", "companion")
RESULT = "result: "
_LINES = Path("/sys/devices/platform/gpio-sim.0/gpiochip0")
_PI_4 = "Revision\t: c03114\nModel\t\t: Raspberry Pi 4 Model B Rev 1.4\n"


def play_words(rig: Path) -> list[str]:
    return ["play", "lion-king", "--players=Ada,Ben,Cy,Dov", f"--board={hands.BOARD}", f"--rig={rig}", "--json"]


def _be_a_pi(folder: Path) -> None:
    for kind, place in (("proc", "/proc"), ("sysfs", "/sys"), ("configfs", "/sys/kernel/config"), ("tmpfs", "/run")):
        subprocess.run(["mount", "-n", "-t", kind, kind, place], check=True)
    Path("/run/cpuinfo").write_text(_PI_4)
    subprocess.run(["mount", "-n", "--bind", "/run/cpuinfo", "/proc/cpuinfo"], check=True)
    (bank := Path("/sys/kernel/config/gpio-sim/pi/bank")).mkdir(parents=True)
    for name, value in (("num_lines", "28"), ("label", "pinctrl-bcm2711"), ("../live", "1")):
        (bank / name).write_text(value)
    subprocess.run(["insmod", folder / "i2c-stub.ko", f"chip_addr={ADDRESS}"], check=True)
    Path("/dev/i2c-1").symlink_to("i2c-0")


def _lit() -> set[str]:
    return {name for name, pin in hands.LEDS.items() if (_LINES / f"sim_gpio{pin}/value").read_text() == "1\n"}


def _play(folder: Path, kind: str) -> dict[str, object]:
    rows, bus, lightings, lit = hands.trace(kind), SMBus(1), Counter[str](), set[str]()

    def carry_out(row: hands.Row) -> None:
        if row.channel == "angle":
            bus.write_i2c_block_data(ADDRESS, STATUS, [MAGNET_FOUND, *row.value.to_bytes(2)])
        else:
            (_LINES / f"sim_{row.channel}/pull").write_text("pull-up" if row.value else "pull-down")

    carry_out(rows[0])
    states = Path("/run/states")
    with states.open("w") as out:
        game = subprocess.Popen([*COMPANION, *play_words(folder / f"{kind}.toml")], stdin=subprocess.PIPE, stdout=out)
    while not states.stat().st_size and game.poll() is None:
        time.sleep(0.1)
    began = time.monotonic()
    for row in rows:
        while (wait := began + row.seconds - time.monotonic()) > 0.15:
            before, lit = lit, _lit()
            lightings.update(lit - before)
            time.sleep(0.1)
        time.sleep(max(0, wait))
        carry_out(row)
    time.sleep(3)
    game.communicate()
    record = subprocess.run([*COMPANION, "export"], capture_output=True, text=True).stdout
    state = json.loads(states.read_text().splitlines()[-1])
    return {"status": game.returncode, "record": record, "state": state, "lightings": lightings, "lit": sorted(_lit())}


if __name__ == "__main__":
    _be_a_pi(Path(sys.argv[1]))
    os.chdir("/run")
    print(RESULT, json.dumps(_play(Path(sys.argv[1]), sys.argv[2])), flush=True)
    time.sleep(1)
