"""Play a whole Lion King through a real kernel's GPIO and I2C, the real lgpio and gpiozero.

It needs x86-64 Debian, with gcc, make, flex, bison, bc and kmod.
"""

import difflib
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.kernel import hands
from benchmarks.kernel.build import build
from benchmarks.kernel.guest import COMPANION, RESULT, play_words
from benchmarks.vm.image import CHECKOUT, run

_FOLDER = CHECKOUT / "build/kernel"
_PATH = "/usr/sbin:/usr/bin:/sbin:/bin"
_TOOLS = ("gcc", "make", "flex", "bison", "bc", "insmod", "apt-get")
# Its clock stands while it computes and skips while it sleeps, so a busy host loses no edge, and a game takes minutes.
_KERNEL_FLAGS = ("mem=512M", "rootfstype=hostfs", "ro", "quiet", "time-travel=inf-cpu", "con=null", "con0=null,fd:1")
_PATIENCE_SECONDS = 3600


def _simulated(kind: str) -> str:
    """The record that the same trace gives on the simulated backend."""
    with tempfile.TemporaryDirectory() as home:
        lines = (f"{row.seconds:.6f},{row.channel},{row.value}\n" for row in hands.trace(kind))
        (trace := Path(home, "trace.csv")).write_text("seconds,channel,value\n" + "".join(lines))
        companion = ("env", f"COMPANION_CONFIG_DIR={home}/config", f"COMPANION_DATA_DIR={home}/data", *COMPANION)
        run(*companion, *play_words(_FOLDER / f"{kind}.toml"), "--trace", trace)
        return run(*companion, "export")


def _play(kind: str) -> str:
    (_FOLDER / f"{kind}.toml").write_text(hands.rig(kind))
    wanted = _simulated(kind)
    settings = [f"PATH={_PATH}", f"PYTHONPATH={CHECKOUT}:{_FOLDER}/site", "HOME=/run"]
    guest = ["env", *settings, sys.executable, "-B", "-m", "benchmarks.kernel.guest", str(_FOLDER), kind]
    (init := _FOLDER / "init").write_text(f"#!/bin/sh\nexec {shlex.join(guest)}\n")
    init.chmod(0o755)
    command = [str(_FOLDER / "linux"), *_KERNEL_FLAGS, f"uml_dir={_FOLDER}", f"init={init}"]
    # It signals its whole process group as it halts.
    ran = subprocess.run(
        command, input="", capture_output=True, text=True, timeout=_PATIENCE_SECONDS, start_new_session=True
    )
    results = [line.removeprefix(RESULT) for line in ran.stdout.splitlines() if line.startswith(RESULT)]
    if not results:
        sys.exit(f"FAILED with the {kind} spinner:\n{ran.stdout[-4000:]}{ran.stderr[-2000:]}")
    got = json.loads(results[0])
    winner = json.loads(hands.EXAMPLE.with_suffix(".jsonl").read_text().splitlines()[-1])["winner"]
    faults = [
        *difflib.unified_diff(wanted.splitlines(), got["record"].splitlines(), "simulated", "kernel", lineterm=""),
        *(line for line in ran.stdout.splitlines() if line.startswith("companion: ")),
        *[f"it ended with status {got['status']}"] * bool(got["status"]),
        *[f"the winner is {got['state']['winner']}, not {winner}"] * (got["state"]["winner"] != winner),
        *(f"the LED in {name} was never lit" for name in hands.LEDS if name not in got["lightings"]),
        *(f"the LED in {name} was left on" for name in got["lit"]),
    ]
    if faults:
        sys.exit("\n".join([f"FAILED with the {kind} spinner:", *faults]))
    changes, moves, lightings = len(hands.trace(kind)), len(wanted.splitlines()) - 2, sum(got["lightings"].values())
    return f"{kind}: {changes:,} changes, the same {moves} moves as simulated, {winner} won, {lightings} LEDs lit"


def main() -> None:
    if not all(shutil.which(tool, path=_PATH) for tool in _TOOLS):
        sys.exit(__doc__)
    _FOLDER.mkdir(parents=True, exist_ok=True)
    build(_FOLDER)
    if not (_FOLDER / "site").exists():
        # Apart, since the tests stand a fake in its place.
        run(sys.executable, "-m", "pip", "install", "--target", _FOLDER / "site", "lgpio>=0.2.2")
    for kind in hands.KINDS:
        print(_play(kind), flush=True)


if __name__ == "__main__":
    main()
