"""Good files, spoilt at random. Each must work, or be refused with one message. None may crash."""

import contextlib
import random
import re

import pytest

from benchmarks.setting import headers
from companion.base import folders
from companion.engine.moves import Refusal
from companion.games import game_names
from tests.faults.harm import SOAK, garbled
from tests.support import EXAMPLES

ODD_NUMBERS = "0 1 -1 2.5 1e999 nan inf 007 99999999999999999999 ² ٣ 1979-05-27"
ODD_WORDS = "true undo redo someone nobody away back fix rule game players level tile ß İ 小"
ODD_MARKS = "[] {} [[1]] {a=1} ... ? = [ ] . , ; # \" ' \\ + % {player}"
ODD = [
    *f"{ODD_NUMBERS} {ODD_WORDS} {ODD_MARKS}".split(),
    *("", '""', " ", "\t", "\n", "\r", "\0", "\x1b[2J", "\u202e", "\ufeff", "\u0301", "x" * 50, "9" * 5000),
]
CASES = 30 * SOAK


def spoilt(text, chance):
    """Words and lines are swapped about, which gets much further into a reader than noise does."""
    if chance.random() < 0.1:
        return garbled(text.encode(chance.choice(("utf-8", "utf-16"))), chance)
    for _ in range(chance.choice((1, 1, 2, 4))):
        is_by_line = chance.random() < 0.3
        parts = text.splitlines(keepends=True) if is_by_line else re.findall(r'"[^"\n]*"|[\w+-]+|\W', text)
        place = chance.choice([n for n, part in enumerate(parts) if part.strip()] or [0])
        other = chance.choice(parts if parts and chance.random() < 0.6 else ODD)
        old = "".join(parts[place : place + 1])
        parts[place : place + 1] = [chance.choice((other, other, f'"{other}"', f"{old} {other}", old + old, ""))]
        text = "".join(parts)
    return text.encode()


def without_comments(path):
    return re.sub(r"(?m)^#.*\n| +#.*", "", path.read_text(encoding="utf-8"))


@pytest.fixture
def fuzz(companion, tmp_path):
    def run(text, *words, path=tmp_path / "spoilt.toml", cases=CASES):
        for seed in range(cases):
            path.write_bytes(spoilt(text, random.Random(f"{seed}{text[:200]}")))
            try:
                ran = companion(*(path if word == "FILE" else word for word in words), "--json")
            except BaseException as error:
                error.add_note(f"The file was: {path.read_bytes()[:3000]!r}")
                raise
            assert ran.status in (0, 2)
            assert all(isinstance(state, dict) for state in ran.objects)
            if ran.status:
                assert re.fullmatch(r"companion: [^\x00-\x1f]{10,2000}\n", ran.err), ran.err
                assert path.name in ran.err

    return run


@pytest.mark.parametrize(
    "path", [p for name in game_names() for p in EXAMPLES.glob(f"{name}-*.txt")], ids=lambda p: p.stem
)
def test_records(fuzz, path):
    fuzz(without_comments(path), "replay", "FILE")


def test_traces(fuzz):
    rows = (EXAMPLES / "controls.csv").read_text().splitlines(keepends=True)
    fuzz("".join(rows[:1] + rows[1::60]), "hw", "decode", "FILE", "--rig", "reference")


@pytest.mark.parametrize("path", sorted(folders.shipped().glob("boards/*.toml")), ids=lambda path: path.stem)
def test_boards(fuzz, path):
    fuzz(without_comments(path), "play", path.stem.partition("-sample")[0], "--board", "FILE", cases=CASES // 2)


@pytest.mark.parametrize("path", sorted(folders.shipped().glob("rigs/*.toml")), ids=lambda path: path.stem)
def test_rigs(fuzz, path):
    fuzz(without_comments(path), "play", "lion-king", "--rig", "FILE", "--simulated", cases=CASES // 3)


@pytest.mark.parametrize("game", headers())
def test_typed_lines_are_each_played_or_refused(open_table, game):
    chance = random.Random(game)
    table = open_table(record=headers()[game], board="sample", rig="starter")
    seen = [line for path in EXAMPLES.glob(f"{table.game}-*.txt") for line in without_comments(path).splitlines()]
    seen += ["away Ada", "back Ada", "fix turn Zoë"]
    for _ in range(5 * CASES):
        option = chance.choice(table.options or ["undo"])
        line = spoilt(chance.choice((option, chance.choice(seen))), chance).decode(errors="replace")
        with contextlib.suppress(Refusal):
            table.play(option if chance.random() < 0.3 else line)
    state = table.state
    table.restart()
    assert table.state == state
