"""All that reaches simulated children: the text that is spoken, and which buttons are lit."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from companion.base.phrasebook import open_phrasebook, shipped_english
from companion.outputs.events import Cue, Event, Output
from companion.outputs.lights import is_bright
from companion.station.pace import BREATH_SECONDS, MAX_WORDS, WORDS_A_SECOND
from hw.events import BUTTONS

_SLOT = re.compile(r"\{(\w+)\}")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_BRIEF = "brief."


class Line(NamedTuple):
    """A sentence or a few, understood."""

    key: str
    """Less any `.one` or `.other`. It is empty for words that are in no phrase."""
    slots: Mapping[str, str]
    gist: str
    """The same in English, in lower case, with the slots unfilled."""
    text: str

    @property
    def player(self) -> str:
        return self.slots.get("player", "")

    @property
    def number(self) -> int:
        return int(self.slots.get("count", 0))


@cache
def _pattern(wording: str, names: str) -> re.Pattern[str]:
    kinds = {"player": names, "other": names, "count": r"\d+"}
    parts, seen = _SLOT.split(wording), set()
    for place, part in enumerate(parts):
        if place % 2 == 0:
            parts[place] = re.escape(part)
        else:
            parts[place] = f"(?P={part})" if part in seen else f"(?P<{part}>{kinds.get(part, '[^.!?]+?')})"
            seen.add(part)
    return re.compile("".join(parts) + (r"(?: |$)" if wording[-1] in ".!?" else "$"))


@cache
def _forms(wording: str) -> list[tuple[str, str]]:
    """Each way that it can be heard, with its longest run of fixed text. A long one comes a sentence at a time."""
    forms = [wording, *(_SENTENCE_END.split(wording) if len(_SLOT.sub("x x x", wording).split()) > MAX_WORDS else ())]
    return [(form, fixed) for form in forms if (fixed := max(_SLOT.split(form)[::2], key=len)).strip()]


class Language:
    """Knowing the family's language: what each wording in its phrasebook means."""

    def __init__(self, game: str, language: str, players: Sequence[str], rewordings: Sequence[str] = ()) -> None:
        """`rewordings` are those of their way of playing."""
        english = {**open_phrasebook(game).wordings, **shipped_english(game)}.items()
        self._english = {key: wordings for key, wordings in english if not key.startswith(("screen.", "no-box."))}
        self._names = "|".join(map(re.escape, players))
        self.book = open_phrasebook(game, language, *rewordings)
        full = self.book.wordings
        brief = open_phrasebook(game, language, *rewordings, "brief.screen" if rewordings else "brief").wordings
        known = [
            (key, wordings) for key, wordings in full.items() if key in self._english and not key.startswith(_BRIEF)
        ]
        known += [(_BRIEF + key, brief[key]) for key, wordings in known if brief[key] != wordings]
        self._forms = [
            (fixed, form, key, number)
            for key, wordings in known
            for number, wording in enumerate(wordings)
            for form, fixed in _forms(wording)
        ]

    def understand(self, text: str) -> Iterator[Line]:
        """The wording with the most fixed text wins. Phrases that sound the same are all given."""
        forms = [form for form in self._forms if form[0] in text]
        while text := text.strip():
            fits = [
                (len(_SLOT.sub("", form)), found, key, number)
                for _, form, key, number in forms
                if (found := _pattern(form, self._names).match(text))
            ]
            best = max((fit[0] for fit in fits), default=0)
            lines = [self._line(found, key, number) for fixed, found, key, number in fits if fixed == best]
            lines = lines or [Line("", {}, "", _SENTENCE_END.split(text)[0])]
            yield from lines
            text = text[len(lines[0].text) :]

    def lessons(self) -> list[str]:
        """The gist of all that a first game teaches."""
        english = self._english
        return [
            texts[0].lower() for key, texts in english.items() if "lesson" in key.split(".") or _BRIEF + key in english
        ]

    def _line(self, found: re.Match[str], key: str, number: int) -> Line:
        english = self._english.get(key) or self._english[key.removeprefix(_BRIEF)]
        key = key.removeprefix(_BRIEF)
        slots = ({"count": "1"} if key.endswith(".one") else {}) | found.groupdict()
        return Line(re.sub(r"\.(one|other)$", "", key), slots, english[number % len(english)].lower(), found[0].strip())


class Ears(Output):
    """A line is heard once the voice has had time to say it, and never if it is cut off before that."""

    def __init__(self, language: Language, clock: Callable[[], float], is_speaking: Callable[[], bool]) -> None:
        """`is_speaking` is for a real voice, which may be slower than the estimate."""
        self.language = language
        self.lit: list[str] = []
        self._clock = clock
        self._is_speaking = is_speaking
        self._lines: deque[tuple[float, Line]] = deque()
        self._ends = -BREATH_SECONDS

    def follow(self, event: Event) -> None:
        if not isinstance(event, Cue):
            return
        now, last = self._clock(), None
        self.lit = [button for button in BUTTONS if is_bright(event.display, button)]
        if event.interrupts:
            self._lines = deque(each for each in self._lines if each[0] <= now)
        self._ends = now if event.interrupts else max(now, self._ends)
        for line in self.language.understand(event.words(*event.say)):
            is_another_meaning = last is not None and line.text == last.text and line.key != last.key
            self._ends += 0 if is_another_meaning else len(line.text.split()) / WORDS_A_SECOND
            self._lines.append((self._ends, line))
            last = line

    def seconds_to_quiet(self) -> float:
        """Until it is plain that the voice has finished, and is not only taking a breath."""
        seconds = self._ends + BREATH_SECONDS + 0.05 - self._clock()
        return seconds + 0.05 if seconds > 0 else 0.2 * self._is_speaking()

    def take(self) -> Iterator[Line]:
        while self._lines and self._lines[0][0] <= self._clock():
            yield self._lines.popleft()[1]
