"""When the villain and the friend speak, and which line: only in a lull, after the narrator, and not for ever."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple

from companion.base.phrase import Phrase, Slot, phrase
from companion.station.pace import BREATH_SECONDS, DESERTED_SECONDS, WORDS_A_SECOND
from companion.station.station import Station
from companion.station.table.lessons import Lessons
from companion.station.table.remembering import summing_up
from companion.store.history import Head
from companion.store.match import Match
from companion.store.memory import WON, Memory

TENSE_SECONDS = 22.0
CALM_SECONDS = 45.0
"""From one speech to the next, where the game gives the narrator nothing to say."""
STALE_SECONDS = 25.0
GAMES_A_LIST_LASTS = 6
"""Each game takes its own share of every list of lines, so that none is heard twice in so many games."""
_SMALL_TALK_SHARE = 3
"""About as many as a game uses of one list. A long quiet goes on into the next game's."""
_LINE_SECONDS = 8.0
"""The longest line, and a breath."""
_LULL_SECONDS, _FIRST_GAME_GAP_SECONDS = 8.0, 180.0
"""A first game has enough to listen to, so a remark waits for a real lull, and few are about the news."""
_ROLES = ("friend", "villain")


class _Remark(NamedTuple):
    key: str
    slots: Mapping[str, Slot]
    place: str | None = None
    """It is dropped once the story has left this place."""
    until: float = inf


class Banter:
    def __init__(self, station: Station, match: Match, memory: Memory, lessons: Lessons) -> None:
        self._station = station
        self._match = match
        self._memory = memory
        self._lessons = lessons
        self._cast = match.game.cast
        self._games = memory.times_heard(match.game.name)
        self._used: Counter[str] = Counter()
        self._visited = {self._place(ply) for ply in (match.first, *match.head.backwards())}
        self._remarks: list[_Remark] = []
        self._finale: list[tuple[Phrase, ...]] = []
        self._is_seen = True
        self._spoke_last = _ROLES[0]
        self._quiet_since, self._remarked = 0.0, -inf
        self._timer = station.quiet_alarm(self._speak)

    def hush(self) -> None:
        self._timer.clear()

    def hello(self) -> tuple[Phrase, ...]:
        """What they have yet to say on coming to the table."""
        station, first = self._station, self._match.first
        remarks = () if station.settings.talk_less else self._on(f"arrive.{self._place(first)}", {})
        lines = (self._line(each.key, {"players": first.header.children}, self._share(each.key)) for each in remarks)
        return tuple(line for line in lines if line.key not in station.pace.heard)

    def hear(self, news: Sequence[Phrase], *, is_revised: bool) -> None:
        """Think of what to say about a change. `lull` lets it be said."""
        head, now = self._match.head, self._station.loop.now
        self._finale = self._ending() if head.is_over else []
        keys = {self._cast.alike.get(line.key, line.key): line.slots for line in news}
        if self._lessons.is_teaching and now < self._remarked + _FIRST_GAME_GAP_SECONDS:
            keys = {}
        # One remark is enough. The other character's waits for the next time that this happens.
        fresh = [each for key, slots in keys.items() for each in self._on(key, slots, until=now + STALE_SECONDS)[-1:]]
        if fresh or is_revised:
            self._remarks = [remark for remark in self._remarks if remark.place]
        if (place := self._place(head)) not in self._visited:
            self._visited.add(place)
            fresh = [*fresh[-1:], *self._on(f"arrive.{place}", {"players": head.header.children}, place=place)]
        self._remarks += fresh[-2:]

    def lull(self, *, is_seen: bool) -> None:
        """The narrator has given the instruction. `is_seen`: the next turn will be reported, whatever comes of it."""
        self._is_seen, self._quiet_since = is_seen, self._station.loop.now
        self._wait()

    def _wait(self) -> None:
        station, head = self._station, self._match.head
        if station.settings.talk_less or head.prompt.asks in self._cast.hushed:
            self.hush()
        elif self._finale or self._still_apt():
            is_patient = self._lessons.is_teaching and not self._finale
            self._timer.set(max(station.loop.now + BREATH_SECONDS, station.pace.ends + _LULL_SECONDS * is_patient))
        elif (due := self._small_talk_due()) < inf:
            self._timer.set(due - _LINE_SECONDS)
        else:
            self.hush()

    def _speak(self) -> None:
        station = self._station
        if station.dialogue.ask or station.settings.talk_less:
            return
        now, narrator = station.loop.now, station.pace.next_due()
        if self._finale:
            speech = self._finale[0]
        elif remarks := self._still_apt():
            speech = (self._line(remarks[0].key, remarks[0].slots, self._share(remarks[0].key)),)
        elif (due := self._small_talk_due()) == inf or not (speech := self._small_talk()):
            return
        elif now < due - _LINE_SECONDS:
            self._wait()
            return
        elif now < due and not due < narrator < due + _LINE_SECONDS:
            # It comes early only if on time there would be no room for it.
            self._timer.set(due)
            return
        if now + len(station.book.say_all(speech).split()) / WORDS_A_SECOND + BREATH_SECONDS > narrator:
            self._timer.set(max(now, narrator) + BREATH_SECONDS)
            return
        del (self._finale or self._remarks)[:1]
        self._used[speech[0].key] += 1
        self._spoke_last, _, about = speech[0].key.partition(".")
        self._remarked = now if about.startswith("news") else self._remarked
        station.say(*speech, interrupts=False)
        self.lull(is_seen=self._is_seen)

    def _small_talk_due(self) -> float:
        head = self._match.head
        gap = TENSE_SECONDS if self._place(head) in self._cast.tense else inf if self._is_seen else CALM_SECONDS
        due = self._quiet_since + gap
        return inf if head.is_over or due > self._station.touched + DESERTED_SECONDS else due

    def _still_apt(self) -> list[_Remark]:
        head, now = self._match.head, self._station.loop.now
        here = (None, self._place(head))
        self._remarks = [each for each in self._remarks if each.place in here and now < each.until and not head.is_over]
        return self._remarks

    def _on(self, event: str, slots: Mapping[str, Slot], place: str | None = None, until: float = inf) -> list[_Remark]:
        is_about_friend = slots.get("player") not in (None, *self._match.head.header.children)
        keys = (f"{role}.{event}" for role in _ROLES if not (is_about_friend and role == "friend"))
        return [_Remark(key, slots, place, until) for key in keys if self._used[key] < self._share(key)]

    def _small_talk(self) -> tuple[Phrase, ...]:
        """The two take turns, each from whichever of its lists is less worn."""
        wordings, head = self._station.book.wordings, self._match.head
        for role in sorted(_ROLES, key=lambda role: role == self._spoke_last):
            if keys := [key for about in (self._place(head), "any") if (key := f"{role}.quiet.{about}") in wordings]:
                key = min(keys, key=lambda key: self._used[key] / len(wordings[key]))
                return (self._line(key, {}, _SMALL_TALK_SHARE),)
        return ()

    def _ending(self) -> list[tuple[Phrase, ...]]:
        head, station = self._match.head, self._station
        outcome = self._match.game.rules.outcome(head.state)

        def last_words(role: str) -> list[tuple[Phrase, ...]]:
            key = f"{role}.end.{WON if outcome in head.players else outcome}"
            return [(phrase(key, player=outcome, wording=self._games),)] if self._share(key) else []

        speeches = [*last_words("villain"), *summing_up(self._memory, self._match), *last_words("friend")]
        # The last thing heard is what to do next.
        return [*speeches, (station.home.after_game,)] if speeches and station.home.after_game else speeches

    def _line(self, key: str, slots: Mapping[str, Slot], share: int) -> Phrase:
        return Phrase(key, {**slots, "wording": self._games * share + self._used[key]})

    def _share(self, key: str) -> int:
        lines = self._station.book.wordings.get(key)
        return max(1, len(lines) // GAMES_A_LIST_LASTS) if lines else 0

    def _place(self, head: Head) -> str | None:
        place = self._match.game.cues.place(head)
        return place.name if place else None
