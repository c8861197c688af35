"""Who may come in from the home network: the join code, and the pass that a browser keeps once it has given it."""

import hmac
import re
import secrets
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.own_files import read_own
from companion.base.text import write_text

DIGITS = 6
_KEY_VERSION = "1"
_KEY_BYTES = 32


class TooSoon(Exception):
    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = int(seconds) + 1


class Allowance:
    """So many times in so many seconds, counted for each name."""

    def __init__(self, times: int, seconds: float, clock: Callable[[], float]) -> None:
        self._times = times
        self._seconds = seconds
        self._clock = clock
        self._spent: deque[tuple[float, str]] = deque()

    def check(self, name: str = "") -> None:
        """Raises `TooSoon`."""
        since = self._clock() - self._seconds
        while self._spent and self._spent[0][0] <= since:
            self._spent.popleft()
        times = [when for when, whose in self._spent if whose == name]
        if len(times) >= self._times:
            raise TooSoon(times[0] - since)

    def spend(self, name: str = "") -> None:
        self._spent.append((self._clock(), name))


class Auth:
    """The code is new at each start. The pass is kept on disk, so a tablet is still in after a power cut."""

    def __init__(self, key_file: Path, clock: Callable[[], float]) -> None:
        self.code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
        self.key = _kept_key(key_file)
        self._guesses_each = Allowance(5, 60, clock)
        self._guesses_in_all = Allowance(30, 3600, clock)
        self._sayings = (Allowance(1, 10, clock), Allowance(20, 3600, clock))

    def knows(self, key: str) -> bool:
        return _is_same(key, self.key)

    def opens_to(self, guess: str, address: str) -> bool:
        """Raises `TooSoon`, even for the right code: otherwise guessing would go on at full speed."""
        self._guesses_each.check(address)
        self._guesses_in_all.check()
        if _is_same("".join(guess.replace("-", " ").split()), self.code):
            return True
        self._guesses_each.spend(address)
        self._guesses_in_all.spend()
        return False

    def allow_saying(self) -> None:
        """Anyone on the network may ask to hear the code, so nobody may ask often. Raises `TooSoon`."""
        for allowance in self._sayings:
            allowance.check()
        for allowance in self._sayings:
            allowance.spend()


def _is_same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _key_in(path: Path, text: str) -> str:
    if found := re.fullmatch(rf"({_KEY_VERSION}\s+([0-9a-f]{{{2 * _KEY_BYTES}}}))?", text.strip()):
        return found[2] or ""
    raise BadInput(f"{path}: it holds no key, so each tablet must join again")


def _kept_key(path: Path) -> str:
    """If it cannot be read or kept, browsers only have to join again."""
    with suppress(BadInput):
        if key := read_own(path, partial(_key_in, path)):
            return key
    key = secrets.token_hex(_KEY_BYTES)
    with suppress(BadInput):
        write_text(path, f"{_KEY_VERSION} {key}\n", 0o600)
    return key
