"""Which rules this family has yet to hear. Each is taught once, with the news or the prompt that needs it."""

from collections.abc import Iterable, Iterator

from companion.base.phrase import Phrase
from companion.station.station import Station
from companion.store.match import Match
from companion.store.memory import Memory


class Lessons:
    def __init__(self, station: Station, match: Match, memory: Memory) -> None:
        self._station = station
        # A try on the made-up sample has put no cardboard in their hands.
        earlier = memory.finished(match.game.name, match.head.header.children)
        self._is_new_family = all(past.is_sample and not match.head.board.is_sample for past in earlier)

    @property
    def is_teaching(self) -> bool:
        return self._is_new_family and not self._station.settings.talk_less

    def about(self, lines: Iterable[Phrase]) -> Iterator[Phrase]:
        """The rule that goes with the line KEY is the phrase `lesson.KEY`, if there is one."""
        for key, slots in lines:
            if (lesson := f"lesson.{key.removeprefix('unnamed.')}") in self._station.book.wordings:
                yield Phrase(lesson, slots)

    def untold(self, lessons: Iterable[Phrase]) -> tuple[Phrase, ...]:
        """One that was dropped for a child who ran ahead has not been told."""
        heard = self._station.pace.heard
        return tuple({each.key: each for each in lessons if self.is_teaching and each.key not in heard}.values())

    def after_each(self, news: Iterable[Phrase]) -> tuple[Phrase, ...]:
        """The news, with each line followed by its rule."""
        told: list[Phrase] = []
        for line in news:
            told += [line, *(each for each in self.untold(self.about([line])) if each not in told)]
        return tuple(told)

    def pass_over(self, lessons: Iterable[Phrase]) -> None:
        """They were taught before the game was put away."""
        self._station.pace.heard.update(each.key for each in lessons)
