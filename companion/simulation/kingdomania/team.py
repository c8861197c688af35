"""What children share whether they have the guide or the referee: one outcome, a die, and the spoken lists."""

from collections.abc import Generator
from typing import ClassVar

from companion.base.phrase import Phrase
from companion.games.kingdomania.parts import GLITCH, PATCH_BUTTON, SUCCESS
from companion.simulation.children import Children, Room
from companion.simulation.hearing import Line
from companion.simulation.kingdomania.cardboard import Pieces
from hw.events import OK

_LONGEST_LIST = 45


class Team(Children):
    ENDING = "outcome"
    REQUESTS: ClassVar[tuple[str, ...]] = ("guide.ask.", "ending.")
    pieces: Pieces

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.collection = room.cardboard.collection
        self.is_die_lost = "die" in room.lost

    def notice(self, line: Line) -> None:
        if line.key == "question.sure":
            # Any question can sound like this one.
            asked = self.room.ears.language.understand(f"{line.text.partition('?')[0]}?")
            line = next((each for each in asked if each.key == "question.turn"), line)
        super().notice(line)
        if line.key.startswith(self.REQUESTS):
            self.cheered = line.key.removeprefix("ending.") if line.key.startswith("ending.") else None

    @property
    def asked(self) -> str:
        return self.request.key if self.request else ""

    def within(self, line: Line, slot: str) -> list[Line]:
        return list(self.room.ears.language.understand(line.slots.get(slot, "")))

    def face_in(self, line: Line) -> str | None:
        if line.key != "news.die":
            return GLITCH if line.key in ("news.glitch", "news.glitch-stuck") else None
        return line.slots["face"] if line.slots["face"].isdigit() else SUCCESS

    def choose(self, label: Phrase) -> Generator[float, None, bool]:
        """Step through a spoken list until they hear this. False if they never do."""
        for _ in range(_LONGEST_LIST if self.heard else 0):
            if self.heard[-1].text == self.room.ears.language.book.say(label):
                yield from self.push(OK)
                return True
            if not self.asked.startswith(("pick.", "guide.how-many")):
                break
            yield from self.push(PATCH_BUTTON)
        return False
