"""Boot Debian under QEMU from what `companion card` wrote, play on it, and cut its power. Run it as root.

It needs Debian's mmdebstrap, qemu-system-x86, qemu-user-static, e2fsprogs, dosfstools, mtools and espeak-ng.
"""

import argparse
import os
import random
import shutil
import statistics
import sys
import time
from pathlib import Path

from benchmarks.vm.arm import try_arm
from benchmarks.vm.box import Box, check
from benchmarks.vm.image import CHECKOUT, Image
from benchmarks.vm.machine import Failure

_TOOLS = ("mmdebstrap", "qemu-system-x86_64", "qemu-aarch64-static", "mke2fs", "mkfs.vfat", "mcopy", "espeak-ng")
# What the installer prints as a step begins, and how long after that the power may go.
_APT, _VENV, _PIP, _DONE = ("^Unpacking", 2), ("-m venv", 15), ("pip install", 45), ("^Done", 0)
_HALF_WAY = (" half-way$", 30)
PLAY, PRESS, VOLUME, BOOT = "after a move", "during a press", "during a change of volume", "during a boot"
INSTALL, UPGRADE = "during the first install", "during an upgrade"
_ROUND = (PRESS, PLAY, PRESS, BOOT, VOLUME, PLAY, PRESS, BOOT, PLAY, VOLUME)
_began = time.monotonic()


def tell(words: str) -> None:
    print(f"{(time.monotonic() - _began) / 60:5.1f} min  {words}", flush=True)


def install(box: Box, cuts: int) -> None:
    """Nobody logs in. It is always cut half-way, when the program is there and the family's files may be."""
    for step in (*(_APT, _VENV, _PIP)[: cuts // 16], _HALF_WAY):
        with box.powered(INSTALL):
            if not box.cuts:
                tell(f"cloud-init began the install, and with no network it said so: {box.wait_with_no_network()}")
            box.install_from_the_card(*step)
        tell(f"cut {box.cuts.total()}: {INSTALL}, at `{step[0]}`")
    with box.powered():
        box.install_from_the_card(" done$", 0)
        check(box.machine.has_halted(600), "it did not restart")
    tell(f"it restarted itself. The log, read from outside: {' '.join(box.read_the_log())}")


def use(box: Box, *, is_whole: bool) -> None:
    with box.powered():
        box.wake()
        if "big button" in box.family.heard[0]:
            tell(f"its first prompt: {box.family.heard[0]}")
            tell(box.check_the_card())
            box.family.teach()
            tell("the USB keyboard was taught by voice")
        if not is_whole:
            return
        tell(f"a whole game: {box.play_game()}")
        tell(f"the speaker: {box.check_sound()}")
        box.replug()
        tell("the keyboard was unplugged and moved, and play went on")
        tell(f"Buzz buzzers through hid-sony, with lamps: {box.try_buzzers()}")
        box.switch_off()
        tell("it switched itself off from the lobby")


def cut_the_power(box: Box, cuts: int, seed: int) -> None:
    """Each boot checks what the cut before it left."""
    upgrades, chance = [_DONE, _PIP, _VENV][box.cuts[UPGRADE] :], random.Random(seed)
    while box.cuts.total() < cuts:
        others = box.cuts.total() - box.cuts[INSTALL] - box.cuts[UPGRADE]
        kind = UPGRADE if upgrades and others >= 5 * (1 + box.cuts[UPGRADE]) else _ROUND[others % len(_ROUND)]
        with box.powered(kind):
            if kind == BOOT:
                time.sleep(chance.uniform(0.3, 0.95) * min(box.boots, default=30))
            else:
                box.wake()
            if kind == UPGRADE:
                box.upgrade(*upgrades.pop(0))
            elif kind == PLAY:
                box.make_a_move()
            elif kind == PRESS:
                box.cut_during_a_press()
            elif kind == VOLUME:
                box.cut_during_a_change_of_volume()
        tell(f"cut {box.cuts.total()}: {kind}")
    with box.powered():
        box.wake()


def main() -> None:
    parser = argparse.ArgumentParser(prog="make vm", description=__doc__)
    parser.add_argument("--cuts", type=int, default=50, help="how many power cuts, in all (default: 50)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=("card", "machine", "arm64"), help="run one part; `card` ends at the lobby")
    parser.add_argument("--go-on", action="store_true", help="go on from a run that stopped after its install")
    parser.add_argument("--folder", type=Path, default=CHECKOUT / "build/vm", help="for the images and console.log")
    arguments = parser.parse_args()
    if os.geteuid() != 0 or not all(map(shutil.which, _TOOLS)):
        sys.exit(__doc__)
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for line in try_arm(folder, "trixie") if arguments.only in (None, "arm64") else ():
            tell(line)
        if arguments.only == "arm64":
            return
        image = Image(folder)
        image.build()
        box = Box(image, arguments.seed)
        tell(f"the image is built, and runs with {' '.join(box.cpu)}")
        if arguments.go_on:
            box.go_on()
        else:
            image.new_card(box.card)
            install(box, arguments.cuts)
        if box.cuts.keys() == {INSTALL}:
            use(box, is_whole=arguments.only != "card")
        if arguments.only == "card":
            return
        cut_the_power(box, arguments.cuts, arguments.seed)
    except Failure as failure:
        sys.exit(f"FAILED: {failure}\nSee {folder / 'console.log'}")
    tell(f"{box.cuts.total()} cuts, and no announced move lost: {dict(box.cuts)}")
    tell(f"{len(box.boots)} boots reached a prompt, in a median of {statistics.median(box.boots):.0f} s")


if __name__ == "__main__":
    main()
