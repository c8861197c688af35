"""Keeping to a child's pace: a long speech comes in parts, and a timer waits for the voice."""

import re
from collections.abc import Callable, Iterator, Sequence
from math import inf
from weakref import WeakSet

from companion.base.phrase import Phrase, phrase
from companion.outputs.events import Cue
from companion.outputs.sound.cast import ROLES
from hw.loop import Alarm, Loop

MAX_WORDS = 30
WORDS_A_SECOND = 2.6
BREATH_SECONDS = 1.0
DESERTED_SECONDS = 320.0
"""With no input for so long, the room is taken to be empty."""
_POLL_SECONDS = 0.2
_LONGEST_WAIT_SECONDS = 30.0
"""Beyond its estimate, for a voice that has stuck."""
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


def _speaker(what: Phrase) -> str | None:
    return role if (role := what.key.partition(".")[0]) in ROLES else None


def _pieces(cue: Cue) -> Iterator[tuple[Phrase, int]]:
    """Each phrase and its count of words. One that is too long by itself comes as sentences."""
    for what in cue.say:
        text = cue.words(what)
        if (count := len(text.split())) <= MAX_WORDS:
            yield what, count
            continue
        for words in map(str.split, _SENTENCE_END.split(text)):
            for start in range(0, len(words), MAX_WORDS):
                piece = words[start : start + MAX_WORDS]
                yield phrase("text", text=" ".join(piece)), len(piece)


class Pace:
    """`is_busy` asks the speaker. Where there is none it gives None, and the time that speech takes is estimated."""

    def __init__(
        self, loop: Loop, is_busy: Callable[[], bool | None], tell: Callable[[Sequence[Phrase]], None]
    ) -> None:
        self.heard: set[str] = set()
        """The keys of all that has been said, and not dropped, in this activity."""
        self._loop = loop
        self._is_busy = is_busy
        self._tell = tell
        self.ends = 0.0
        """When the voice is expected to finish."""
        self._waiting: list[Phrase] = []
        self._alarms: WeakSet[Alarm] = WeakSet()
        self._next = self.alarm(self._go_on, is_own=True)

    def first_part(self, cue: Cue) -> Cue:
        """As much as may be said at once, by one speaker. The rest follows, unless play has moved on by then."""
        now: list[Phrase] = []
        rest: list[Phrase] = []
        words = 0
        for what, count in _pieces(cue):
            if rest or words + count > MAX_WORDS or _speaker(what) != _speaker(cue.say[0]):
                rest.append(what)
            else:
                now.append(what)
                words += count
        if cue.interrupts:
            self._waiting, self.ends = [], self._loop.now
        self.ends = max(self.ends, self._loop.now) + words / WORDS_A_SECOND
        self.heard.update(what.key for what in cue.say if what not in rest)
        self.say_next(*rest)
        return cue._replace(say=tuple(now), later=tuple(rest))

    def say_next(self, *phrases: Phrase) -> None:
        """After whatever is being said, as a speech of its own."""
        self._waiting += phrases
        if self._waiting:
            self._next.set(self._loop.now)

    @property
    def has_more(self) -> bool:
        return bool(self._waiting)

    def drop(self) -> None:
        self._waiting = []

    def alarm(self, action: Callable[[], object], *, is_own: bool = False) -> Alarm:
        """It rings when it is set to, or else once all has been said."""

        def ring() -> None:
            now, is_busy = self._loop.now, self._is_busy()
            if is_busy is None and now < self.ends + BREATH_SECONDS:
                alarm.set(self.ends + BREATH_SECONDS)
            elif (is_busy and now < self.ends + _LONGEST_WAIT_SECONDS) or (self._waiting and not is_own):
                alarm.set(now + _POLL_SECONDS)
            else:
                action()

        alarm = self._loop.alarm(ring)
        self._alarms.add(alarm)
        return alarm

    def next_due(self) -> float:
        """When the first of those alarms is set for. Anything that is still being said then will hold it up."""
        return min((alarm.when for alarm in self._alarms if alarm.when is not None), default=inf)

    def _go_on(self) -> None:
        waiting, self._waiting = self._waiting, []
        if waiting:
            self._tell(waiting)
