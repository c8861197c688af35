"""A family at the machine's USB keyboard. They go by what the box says, and there is no cardboard."""

import random
import re
import time
from collections.abc import Callable
from queue import Empty

from benchmarks.vm.machine import PATIENCE_SECONDS, Failure, Machine

KEYS = {
    "Red": "r",
    "Blue": "l",
    "Green": "g",
    "Yellow": "y",
    "the tick": "ret",
    "Undo": "u",
    "A": "a",
    "B": "b",
    "C": "c",
}
_PICTURES = {"the first picture": "A", "the middle picture": "B", "the last picture": "C"}
PLAYERS = ("Red", "Blue")
TICK, UNDO = "the tick", "Undo"
_PAUSE_SECONDS = 1.8
"""Longer than the filter for mashing."""
_ANSWER_SECONDS = 20.0


def answer(words: str, chance: random.Random) -> str:
    """The button for these words during a game. Every few turns, Simba reaches a big rock."""
    named = re.findall("|".join(PLAYERS), words)
    if re.search(r"tick for yes|[Tt]ick when|[Tt]hen (press )?the tick", words):
        return TICK
    if not named or re.search(r"Who|Whoever", words):
        return chance.choice((*PLAYERS, *PLAYERS, TICK))
    return "C" if chance.random() < 0.3 else str(named[-1])


class Family:
    def __init__(self, machine: Machine, chance: random.Random) -> None:
        self.machine = machine
        self.heard: list[str] = []
        self._chance = chance

    def listen(self, pattern: str = ".", seconds: float = PATIENCE_SECONDS) -> str:
        """The next line that matches."""
        deadline = time.monotonic() + seconds
        while True:
            try:
                self.heard.append(self.machine.said.get(timeout=max(0.0, deadline - time.monotonic())))
            except Empty:
                raise Failure(f"it never said `{pattern}`. Its last words: {self.heard[-3:]}") from None
            if re.search(pattern, self.heard[-1]):
                return self.heard[-1]

    def pause(self, seconds: float = _PAUSE_SECONDS) -> str:
        """Returns the last thing that has been said."""
        time.sleep(seconds)
        while not self.machine.said.empty():
            self.listen()
        return self.heard[-1]

    def press(self, button: str) -> str:
        """Returns as soon as it is answered. A press that fits nothing gets a sound, and no words."""
        self.pause()
        self.machine.tap(KEYS[button])
        try:
            return self.listen(seconds=_ANSWER_SECONDS)
        except Failure:
            return ""

    def teach(self) -> None:
        asked = r"(\w+), press your big button|to be (the tick|Undo|the \w+ picture)|(the tick) to keep"
        for _ in range(3 * len(KEYS)):
            if not (found := re.search(asked, self.pause())):
                self.listen(asked)
            elif self.press(found[1] or _PICTURES.get(found[2], found[2]) or found[3]) and found[3]:
                return
        raise Failure(f"the teaching never ended: {self.heard[-3:]}")

    def choose(self, wanted: str) -> str:
        """Step through a spoken list."""
        for _ in range(30):
            if re.search(wanted, self.pause(), re.IGNORECASE):
                return self.press(TICK)
            self.press("B")
        raise Failure(f"no choice was `{wanted}`: {self.heard[-10:]}")

    def start_game(self, has_begun: Callable[[], bool]) -> None:
        self.choose("Play The Lion King")
        for _ in range(20):
            if has_begun():
                return
            for button in (*PLAYERS, TICK) if "Who is playing" in self.pause() else (TICK,):
                self.press(button)
        raise Failure(f"no game began: {self.heard[-10:]}")

    def next_button(self) -> str:
        return answer(self.pause(), self._chance)
