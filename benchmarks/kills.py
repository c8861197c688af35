"""`kill -9` at random moments. Every move that was answered must be there on resume, and no input half applied.

Each victim is the real command, resuming the journal that the last one left. A twin of its game, in memory, says
what each line should lead to.
"""

import argparse
import json
import random
import subprocess
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from benchmarks.setting import COMPANION, begin_match, headers, random_line, scratch_home, type_line
from companion.base import folders
from companion.store.history import History
from companion.store.journal.journal import Journal
from companion.store.match import Match

_LINES = 25
_NEW_GAME_CHANCE = 0.2
_EARLY_CHANCE = 0.2


class Standing(NamedTuple):
    record: str
    state: object
    history: History
    inputs: int

    @classmethod
    def of(cls, twin: Match) -> "Standing":
        return cls(twin.record(), json.loads(json.dumps(twin.head.facts())), twin.history, len(twin.log))


class Killer:
    def __init__(self, header: str, scratch: Path, seed: str) -> None:
        self.tally: Counter[str] = Counter()
        self._header = header
        self._record = scratch / "header.txt"
        self._record.write_text(header, encoding="utf-8")
        self._chance = random.Random(seed)
        self._twin: Match | None = None
        self._game_id: int | None = None
        self._start_seconds = 0.0

    def kill_once(self) -> None:
        chance, twin = self._chance, self._twin
        words = ["--resume"]
        if twin is None or chance.random() < _NEW_GAME_CHANCE:
            board = chance.choice(("sample", "none"))
            twin, words = begin_match(Journal(), self._header, board), ["--record", str(self._record), "--board", board]
        plan, lines = [Standing.of(twin)], []
        for _ in range(_LINES):
            lines.append(random_line(twin, chance))
            type_line(twin, lines[-1])
            plan.append(Standing.of(twin))

        answers = self._run_until_killed(words, lines)
        assert answers == [standing.state for standing in plan[: len(answers)]], "it answered with the wrong state"

        with Journal(folders.data_dir(), read_only=True) as journal:
            game_id = journal.last_id()
            stored = Match.load(journal, game_id) if game_id else None
            assert not journal.rescues, journal.rescues
        self.tally["kills"] += 1
        self.tally["moves answered"] += max(0, len(answers) - 1)
        self.tally["before the first prompt"] += not answers
        if stored is None or (twin is not self._twin and game_id == self._game_id):
            assert not answers, "a game that was announced is gone"
            return
        played = len(stored.log) - plan[0].inputs
        assert len(answers) - 1 <= played <= len(answers), f"{len(answers) - 1} were answered, {played} are stored"
        assert Standing.of(stored)[:2] == plan[played][:2], "an input was half applied"
        self.tally["between storing a move and answering it"] += 0 < played == len(answers)
        self._twin, self._game_id = begin_match(Journal(), self._header), game_id
        self._twin.history = plan[played].history
        self._twin.log = stored.log

    def _run_until_killed(self, words: list[str], lines: list[str]) -> list[object]:
        command, heard = [*COMPANION, "play", *words, "--json"], []
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as victim:
            assert victim.stdin is not None
            assert victim.stdout is not None
            assert victim.stderr is not None
            began = time.monotonic()
            victim.stdin.write("".join(f"{line}\n" for line in lines).encode())
            victim.stdin.flush()
            if self._chance.random() < _EARLY_CHANCE:
                # The first part of starting is only imports. The journal is opened in the rest.
                time.sleep(self._start_seconds * self._chance.uniform(0.4, 1))
            else:
                heard.append(victim.stdout.readline())
                self._start_seconds = time.monotonic() - began
                heard += [victim.stdout.readline() for _ in range(self._chance.randrange(_LINES - 5))]
                time.sleep(self._chance.uniform(0, 0.002))
            victim.kill()
            heard += victim.stdout.readlines()
            complaint = victim.stderr.read()
        assert not complaint, complaint.decode(errors="replace")
        return [json.loads(line) for line in heard if line.endswith(b"\n")]


def run(kills: int, seed: int = 0) -> None:
    total: Counter[str] = Counter()
    games = headers()
    for place, (name, header) in enumerate(games.items()):
        with scratch_home() as home:
            killer = Killer(header, home, f"{seed}/{name}")
            for _ in range(place, kills, len(games)):
                killer.kill_once()
        total += killer.tally
        print(f"{name}: {killer.tally['kills']} kills, nothing lost", flush=True)
    print(", ".join(f"{what}: {count:,}" for what, count in total.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    run(**vars(parser.parse_args()))
