"""Inputs at and past each stated limit, under a 1 GB memory cap, and start-up with 10,000 games in the journal."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, cycle
from pathlib import Path
from typing import NamedTuple

from benchmarks.setting import ROOT, begin_match, headers, random_line, scratch_home, type_line
from companion.base import folders, text
from companion.games import game_names
from companion.store import trace
from companion.store.journal.journal import Journal
from companion.store.record import Record

MEMORY_CAP = 10**9
GAMES = 10_000
_TRACE_BYTES = 20_000_000
_WORST_GROWTH = 20
"""Tenfold input may take this many times as long before the run fails. It leaves room for a busy machine."""
_FOUR = "game lion-king\nplayers Ada, Ben, Cy, Dov\nholder Ada\n"
# The peak memory that the kernel reports of a child includes its parent's, so the child reports its own.
_CAPPED = f"""
import resource, sys, time
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY_CAP}, {MEMORY_CAP}))
from companion.cli import main
report, status = open(sys.argv.pop(1), "w"), main()
print(time.process_time(), open("/proc/self/status").read().split("VmHWM:")[1].split()[0], file=report, flush=True)
sys.exit(status)
"""


class Cost(NamedTuple):
    seconds: float
    """Of CPU, so that a busy machine or a slow disk matters less."""
    megabytes: float
    complaint: str


def cost(*words: object, status: int = 0) -> Cost:
    with tempfile.NamedTemporaryFile("r") as report:
        command = [sys.executable, "-c", _CAPPED, report.name, *map(str, words)]
        ran = subprocess.run(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        )
        assert ran.returncode == status, f"{words} ended with {ran.returncode}: {ran.stderr}"
        seconds, kilobytes = map(float, report.read().split())
    return Cost(seconds, kilobytes * 1024 / 1e6, ran.stderr)


def refusals(home: Path) -> None:
    def sparse(name: str, size: int) -> Path:
        with (home / name).open("wb") as file:
            file.truncate(size)
        return home / name

    (home / "name.txt").write_text("game lion-king\nplayers Ada, e" + "\u0301\u0316" * 240_000, encoding="utf-8")
    (home / "key.toml").write_text("a." * 490_000 + "a = 1")
    cases = {
        "a record one byte over": ("replay", sparse("over.txt", text.MAX_BYTES + 1)),
        "a record of 5 GB": ("replay", sparse("huge.txt", 5 * 10**9)),
        "an endless record": ("replay", "/dev/zero"),
        "a board of 5 GB": ("play", "lion-king", "--json", "--board", home / "huge.txt"),
        "a rig of 5 GB": ("play", "lion-king", "--json", "--rig", home / "huge.txt"),
        "a trace one byte over": ("hw", "decode", sparse("over.csv", trace.MAX_BYTES + 1)),
        "a name of 480,000 accents": ("replay", home / "name.txt"),
        "a key of 490,000 parts": ("play", "lion-king", "--json", "--board", home / "key.toml"),
    }
    print("Refusals")
    for name, words in cases.items():
        spent = cost(*words, status=2)
        assert "over the limit" in spent.complaint, spent.complaint
        print(f"  {name}: {spent.seconds:.2f} s", flush=True)


def _endless_game(header: str, _: int) -> Iterator[str]:
    """Random moves, but never one that ends the game."""
    chance, head = random.Random(0), Record(header, "the header").start()
    yield header
    while True:
        after = head.play(chance.choice(head.prompt.options))
        if not after.is_over:
            head = after
            yield f"{head.text}\n"
        elif chance.random() < 0.2:
            for _ in range(min(head.depth, chance.randint(1, 8))):
                head = head.parent
                yield "undo\n"


def _long_trace() -> Iterator[str]:
    header, *rows = (ROOT / "tests" / "examples" / "lion-king-family.csv").read_text().splitlines(keepends=True)
    yield header
    for lap in range(10**6):
        for row in rows:
            seconds, rest = row.split(",", 1)
            yield f"{float(seconds) + 10_000 * lap:.6f},{rest}"


def _fill(path: Path, size: int, lines: Iterator[str], ending: str = "") -> Path:
    with path.open("wb") as file:
        for line in map(str.encode, lines):
            if file.tell() + len(line) + len(ending) > size:
                break
            file.write(line)
        file.write(ending.encode())
    return path


def _compare(name: str, costs: Iterable[Cost], idle: float) -> None:
    small, large = costs
    growth = (large.seconds - idle) / max(idle, small.seconds - idle)
    print(
        f"  {name}: {small.seconds:.2f} to {large.seconds:.2f} s ({growth:.1f} times past start-up), "
        f"{small.megabytes:.0f} to {large.megabytes:.0f} MB",
        flush=True,
    )
    assert growth < _WORST_GROWTH, name


def growth(home: Path) -> None:
    records: dict[str, Callable[[int], Iterator[str]]] = {
        "trades": lambda _: chain([_FOUR], cycle(["spin 1\nlanded nala\ntrade someone\n"])),
        "a move and its undo": lambda _: chain([_FOUR], cycle(["spin mufasa\nundo\n"])),
        "moves, then as many undos": lambda size: chain([_FOUR], ["spin line\n"] * (n := size // 16), ["undo\n"] * n),
    }
    for game, header in headers().items():
        records[game] = partial(_endless_game, header)
    sizes = (text.MAX_BYTES // 10, text.MAX_BYTES)
    idle = min(cost("replay", _fill(home / "short.txt", 100, iter([_FOUR]))).seconds for _ in range(3))
    print("A record of 100 kB, and of 1 MB")
    for name, lines in records.items():
        paths = [_fill(home / f"{size}.txt", size, lines(size)) for size in sizes]
        _compare(f"replay, {name}", (cost("replay", path, "--json") for path in paths), idle)
        if name == "trades" or name in headers():
            runs = [(cost("play", "--record", path, "--json"), cost("play", "--resume", "--json")) for path in paths]
            for command, *costs in zip(("play --record", "play --resume"), *runs, strict=True):
                _compare(f"{command}, {name}", costs, idle)
            for path in folders.data_dir().iterdir():
                path.unlink()

    print("A board of 100 kB, and of 1 MB")
    spaces = (chain(["[path]\ngraveyard = ["], cycle(['"blank", "nala", '])) for _ in sizes)
    paths = [_fill(home / f"{size}.toml", size, lines, "]") for size, lines in zip(sizes, spaces, strict=True)]
    _compare("play", (cost("play", "lion-king", "--board", path, "--json") for path in paths), idle)

    print("A trace of 2 MB, and of 20 MB")
    paths = [_fill(home / f"{size}.csv", size, _long_trace()) for size in (_TRACE_BYTES // 10, _TRACE_BYTES)]
    small, large = (cost("hw", "decode", path, "--rig", "reference", "--json") for path in paths)
    _compare("hw decode", (small, large), idle)
    assert large.megabytes < small.megabytes + 2


def many_games(home: Path) -> None:
    chance = random.Random(0)
    with Journal() as journal:
        for name in game_names():
            match = begin_match(journal, headers()[name], "sample")
            for _ in range(60):
                type_line(match, random_line(match, chance))
        games = [loaded for number in range(len(game_names())) if (loaded := journal.load(number + 1))]
    for count in (len(games), GAMES):
        with Journal(home / f"{count}-games") as journal:
            for number, (opening, entries) in zip(range(1, count + 1), cycle(games), strict=False):
                rows = (entry._replace(game_id=number) for entry in entries)
                journal.append(opening._replace(id=number), *rows, must_save=True)
    size = sum(path.stat().st_size for path in (home / f"{GAMES}-games").iterdir())
    print(f"Start-up with {len(games)} games of 60 inputs in the journal, and with {GAMES:,} ({size / 1e6:.0f} MB)")
    for words in (("play", "lion-king", "--resume", "--json"), ("play", "lion-king", "--json"), ("export",)):
        seconds: dict[int, list[float]] = {len(games): [], GAMES: []}
        for count in [*seconds] * 9:
            os.environ["COMPANION_DATA_DIR"] = str(home / f"{count}-games")
            seconds[count].append(cost(*words).seconds)
        few, many = map(statistics.median, seconds.values())
        print(f"  {' '.join(words)}: {few:.3f} and {many:.3f} s", flush=True)
        assert many < 1.5 * few
    print(f"A backup of those {GAMES:,}, another over it, and its restore")
    for word in ("backup", "backup", "restore"):
        spent = cost(word, home / "family.zip")
        print(f"  {word}: {spent.seconds:.1f} s, {spent.megabytes:.0f} MB", flush=True)


def run() -> None:
    for part in (refusals, growth, many_games):
        with scratch_home() as home:
            part(home)


if __name__ == "__main__":
    run()
