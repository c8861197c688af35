"""How fast it answers, beside Mission Pinball Framework and bare gpiozero, on Linux. See docs/figures.md."""

import argparse
import compileall
import os
import platform
import re
import shutil
import signal
import statistics
import subprocess
import sys
import sysconfig
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.setting import ROOT, cpu_seconds, scratch_home, status
from benchmarks.subjects.peer import write_machine
from benchmarks.subjects.running import Browser, Running, cpu_shares, free_port, peer_python
from companion.station.mashing import BUTTON_REPEAT_SECONDS

PLAY = (str(Path(sys.executable).with_name("companion")), "play", "lion-king", "--rig", "reference", "--simulated")
SERVE = (PLAY[0], "serve", *PLAY[3:])
OURS = (sys.executable, "-m", "benchmarks.subjects.ours")
FLOOR = (sys.executable, "-m", "benchmarks.subjects.floor")
BROWSERS = 5
_SPEAKING_SECONDS = 10
_ROUND_SECONDS = 0.2
"""Eight buttons in turn at this pace are not mashing, so each press is taken as a child's would be."""
_SETTLING_SECONDS = 70
"""After a quiet minute, a box makes the lines of every game. It does so once, and that is not what is measured."""


def settle(home: Path) -> None:
    clips, changed = 0, time.monotonic()
    while time.monotonic() < changed + _SETTLING_SECONDS:
        time.sleep(5)
        if clips != (clips := len(list(home.glob("*/speech/*")))):
            changed = time.monotonic()


def spread(seconds: Sequence[float]) -> str:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return f"p50 {1000 * cuts[49]:.3f} ms, p99 {1000 * cuts[98]:.3f} ms"


def verdict(what: str, ours: float, other: float, target: float) -> None:
    print(f"  {what}: {ours / other:.2f} (target {target}: {'met' if ours <= target * other else 'MISSED'})")


def starts(home: Path, commands: Mapping[str, Sequence[str]], rounds: int) -> None:
    """CPU time is what is judged, since it depends far less than the clock on what else the machine is doing."""
    measured: dict[str, list[tuple[float, float, float]]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            with Running(command, home / "start") as subject:
                os.kill(subject.pid, signal.SIGSTOP)
                measured[name].append((cpu_seconds(subject.pid), subject.start_seconds, peak_megabytes(subject)))
    medians = {name: [statistics.median(each) for each in zip(*rows, strict=True)] for name, rows in measured.items()}
    print(f"Start to first prompt, and peak memory by then (medians of {rounds})")
    for name, (cpu, seconds, megabytes) in medians.items():
        print(f"  {name}: {1000 * cpu:.0f} ms of CPU, {1000 * seconds:.0f} ms by the clock, {megabytes:.1f} MB")
    for name in ("the service", "play --json"):
        verdict(f"CPU, {name} / peer", medians[name][0], medians["peer"][0], 1)
        verdict(f"memory, {name} / peer", medians[name][2], medians["peer"][2], 0.8)
    print(f"Peak memory after {_SPEAKING_SECONDS} s more")
    for name, flags in {
        "with no sound": ["--no-sound"],
        "speaking": [],
        "with the page too": ["--web", "--port", "0"],
    }.items():
        with Running((*SERVE, *flags), home / "start") as subject:
            time.sleep(_SPEAKING_SECONDS)
            verdict(f"the service {name}, {(peak := peak_megabytes(subject)):.1f} MB", peak, medians["peer"][2], 0.8)


def peak_megabytes(subject: Running) -> float:
    return status(subject.pid, "VmHWM") * 1024 / 1e6


def presses(subjects: Mapping[str, Running], rounds: int) -> None:
    seconds: dict[str, list[float]] = {name: [] for name in subjects}
    for number in range(rounds):
        for name, subject in subjects.items():
            time.sleep(_ROUND_SECONDS / len(subjects))
            seconds[name].append(subject.ask("press", number))
    print(f"A debounced press to its light ({rounds} each)")
    for name in subjects:
        print(f"  {name}: {spread(seconds[name])}")
    p50 = {name: statistics.median(seconds[name]) for name in subjects}
    verdict("ours / peer", p50["ours"], p50["peer"], 0.75)
    verdict("ours busy / ours", p50["ours busy"], p50["ours"], 2)
    print(f"  ours / floor: {p50['ours'] / p50['floor']:.2f}")


def waits(quiet: Running, busy: Running, rounds: int) -> None:
    edges: list[float] = []
    sounds: dict[str, list[float]] = {"effect": [], "speech": []}
    for number in range(rounds):
        busy.ask("restart")
        for _ in range(round(BUTTON_REPEAT_SECONDS / _ROUND_SECONDS) + 1):
            time.sleep(_ROUND_SECONDS)
            edges.append(quiet.ask("edge", len(edges)))
        kind = list(sounds)[number % 2]
        sounds[kind].append(busy.ask(kind))
    print("What a child waits for")
    print(f"  pin to light, debounce included: {spread(edges)}")
    print(f"  storing a move: p50 {1000 * quiet.ask('store', 50):.2f} ms, p99 {1000 * quiet.ask('store', 99):.2f} ms")
    for kind, seconds in sounds.items():
        print(f"  pin to {kind} handed to the mixer: p50 {1000 * statistics.median(seconds):.0f} ms")


def edges(quiet: Running) -> None:
    print("Quadrature during a game, 3 s at each rate, every edge counted")
    for rate in (20_000, 60_000):
        print(f"  {rate:,} edges a second: done {1000 * quiet.ask('turn', rate):.1f} ms after the last was due")


def rest(home: Path, peer: Sequence[str], seconds: int) -> None:
    port = free_port()
    commands = {
        "between games, no sound": (*SERVE, "--no-sound"),
        "between games, with sound": SERVE,
        "between games, with sound and the web server": (*SERVE, "--web", "--port", str(port)),
        "a game waiting, no sound": OURS,
        "the same, with an AS5600 and no spin expected": OURS,
        "the same, with an AS5600 and a spin expected": OURS,
        "peer": peer,
    }
    with ExitStack() as opened:
        subjects = [opened.enter_context(Running(c, home / f"rest{n}")) for n, c in enumerate(commands.values())]
        subjects[4].ask("poll", 0)
        subjects[5].ask("poll", 1)
        settle(home)
        print(f"CPU at rest, over {seconds} s (target between games 0.05% of a core)")
        for name, share in zip(commands, cpu_shares(subjects, seconds), strict=True):
            print(f"  {name}: {share:.3%}")


def answers(home: Path, peer: Sequence[str], rounds: int) -> None:
    port = free_port()
    commands = {"peer": peer, "ours": OURS, "ours busy": (*OURS, "--port", str(port)), "floor": FLOOR}
    with ExitStack() as opened:
        subjects = {name: opened.enter_context(Running(command, home / name)) for name, command in commands.items()}
        browsers = [Browser(port) for _ in range(BROWSERS)]
        settle(home)
        began, before = time.monotonic(), [cpu_seconds(subjects[name].pid) for name in ("ours", "ours busy")]
        presses(subjects, rounds)
        assert all(browser.events > rounds for browser in browsers), "the browsers were not watching"
        for name, was in zip(("ours", "ours busy"), before, strict=True):
            share = (cpu_seconds(subjects[name].pid) - was) / (time.monotonic() - began)
            memory = peak_megabytes(subjects[name])
            print(f"  {name}, at five presses a second: {share:.1%} of a core, {memory:.0f} MB")
        waits(subjects["ours"], subjects["ours busy"], max(2, rounds // 25))
        edges(subjects["ours"])


def instructions(home: Path, commands: Mapping[str, Sequence[str]]) -> None:
    """Counts do not depend on the machine's speed or load, so they are what an estimate for a Pi can start from."""
    if not shutil.which("valgrind"):
        print("Instructions: install valgrind to count them")
        return

    def count(command: Sequence[str], orders: str = "") -> int:
        valgrind = ("valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={home}/counted")
        environment = os.environ | {"PYTHONHASHSEED": "0", "TMPDIR": str(home), "COMPANION_DATA_DIR": mkdtemp(dir=home)}
        ran = subprocess.run([*valgrind, *command], input=orders, capture_output=True, text=True, env=environment)
        return int(re.findall(r"I\s+refs:\s+([\d,]+)", ran.stderr)[-1].replace(",", ""))

    print("Instructions")
    for name, command in commands.items():
        print(f"  {name}, start and stop: {count(command) / 1e6:.0f} million")
    for name, orders, times in (("flash", "flashes", 500), ("move", "moves", 200), ("edge", "edges", 10_000)):
        # Each run has a journal of its own, and the short one takes out the cost of starting.
        each = (count(OURS, f"{orders} {20 + times}\n") - count(OURS, f"{orders} 20\n")) / times
        print(f"  ours, one {name}: {each / 1e3:.0f} thousand")


def main() -> None:
    parts = ("starts", "answers", "rest", "instructions")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--presses", type=int, default=500)
    arguments = parser.parse_args()
    chosen = [arguments.only] if arguments.only else parts
    # As pip does when it installs, so that neither side is timed compiling.
    for package in ("companion", "hw", "firmware_bridge", "benchmarks", sysconfig.get_path("purelib")):
        compileall.compile_dir(ROOT / package, quiet=2)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with scratch_home() as home:
        write_machine(home / "machine")
        peer = (peer_python(), "-m", "benchmarks.subjects.peer", str(home / "machine"))
        commands = {"peer": peer, "the service": SERVE, "play --json": (*PLAY, "--json"), "floor": FLOOR}
        # The first start only fills the caches.
        for command in commands.values():
            with Running(command, home / "start"):
                pass
        runs = {
            "starts": lambda: starts(home, commands, 30),
            "answers": lambda: answers(home, peer, arguments.presses),
            "rest": lambda: rest(home, peer, 20),
            "instructions": lambda: instructions(
                home, {name: each for name, each in commands.items() if each != SERVE}
            ),
        }
        for part in chosen:
            runs[part]()
            print(f"  (load average {os.getloadavg()[0]:.1f})", flush=True)


if __name__ == "__main__":
    main()
