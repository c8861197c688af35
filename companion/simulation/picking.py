"""Children for a game that declares only its rules. They pick among the options that the picture buttons give."""

from typing import Any

from companion.engine.controls import PICTURES
from companion.engine.ply import Ply
from companion.simulation.children import Answer, Children, Room
from companion.simulation.hearing import Line
from hw.gestures import Gesture


class Pickers(Children):
    BEGINS = ("ask.",)

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.true: Ply[Any, Any] = Ply.first(room.game.rules, room.cardboard, room.header)

    def truth(self) -> dict[str, object]:
        return self.seen_in(self.true)

    def seen_in(self, head: Ply[Any, Any]) -> dict[str, object]:
        return {self.ENDING: head.rules.outcome(head.state) if head.is_over else None}

    def answer(self, line: Line) -> Answer:
        return None

    def take_turn(self) -> Gesture:
        button, option = self.chance.choice(list(zip(PICTURES, self.true.prompt.options, strict=False)))
        yield 1.0
        self.true = self.true.play(option).settle()
        self.actor = self.players[self.true.prompt.actor or 0]
        if not self.maybe(self.care.forgets):
            yield from self.push(button)
