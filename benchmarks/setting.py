"""What the measurements of the whole product share: scratch folders, the games to play, and a process's vital signs."""

import os
import random
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.games import game_names
from companion.store.boards import NONE, BoardFile, find_board
from companion.store.journal.journal import Journal
from companion.store.match import Match
from companion.store.record import Record, is_undo, write_header

ROOT = Path(__file__).parent.parent
COMPANION = (sys.executable, "-m", "companion")
_FOLDERS = ("COMPANION_DATA_DIR", "COMPANION_CONFIG_DIR")


@contextmanager
def scratch_home() -> Iterator[Path]:
    """Empty `data` and `config` folders, for this process and all that it starts.

    They are under `build/`, since a temporary folder may be in memory, where storing a move costs nothing.
    """
    before = dict(os.environ)
    (ROOT / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=ROOT / "build") as name:
        os.environ.update(zip(_FOLDERS, (f"{name}/data", f"{name}/config"), strict=True), SDL_AUDIODRIVER="dummy")
        try:
            yield Path(name)
        finally:
            os.environ.clear()
            os.environ.update(before)


def headers() -> dict[str, str]:
    """A record's header for every game, and one with set-up lines for each game that has an example of them."""
    found = {}
    for name in game_names():
        found[name] = f"game {name}\nplayers Ada, Mary Ann, Zoë\n"
        for path in sorted((ROOT / "tests" / "examples").glob(f"{name}-*.txt")):
            if (header := Record(path.read_text(encoding="utf-8"), path.name).header).setup:
                found[f"{name}-set-up"] = write_header(header)
    return found


def begin_match(journal: Journal, header: str, board: str = NONE) -> Match:
    record = Record(header, "the header")
    file: BoardFile = find_board(record.game, board)
    return Match.begin(journal, record.game, record.start(file.read(record.game), is_new=True).header, file, seed=1)


def random_line(match: Match, chance: random.Random, undos: float = 0.15) -> str:
    """One that the game will take."""
    if match.head.is_over or (match.history.can_undo and chance.random() < undos):
        return "undo"
    return match.game.rules.write(chance.choice(match.head.prompt.options))


def type_line(match: Match, line: str) -> None:
    if is_undo(line):
        match.undo("typed")
    else:
        match.play(match.after_typing(line), "typed")


def status(pid: int, key: str) -> int:
    """A number from Linux's account of a process. Sizes are in kB."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{key}:"))


def cpu_seconds(pid: int) -> float:
    """Of the threads that are alive, to the nanosecond."""
    return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9
