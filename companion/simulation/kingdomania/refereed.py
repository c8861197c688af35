"""Children who have the referee, and only the buttons and its spoken lists to reach it by."""

import re
from collections.abc import Generator, Iterator

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import PICTURES
from companion.engine.moves import Move, move
from companion.games.kingdomania import die
from companion.games.kingdomania.parts import DIE_BUTTON, GLITCH, PLUG_BUTTON
from companion.games.kingdomania.referee import options, wording
from companion.simulation.children import Answer, Room
from companion.simulation.hearing import Line
from companion.simulation.kingdomania.cardboard import Pieces, childs_plan, laid_out
from companion.simulation.kingdomania.team import Team
from hw.events import OK, UNDO
from hw.gestures import Gesture

_MOST_STEPS = 8
_ADDS = re.compile(r"Add ([1-9]) ")
"""The one kind of power that these children understand."""


class RefereedFamily(Team):
    """One of their turns is one action, with any Glitch steps. What the voice takes back, they put back."""

    REQUESTS = (*Team.REQUESTS, "ask.action", "ask.glitch", "pick.what", "pick.where", "pick.face", "pick.glitch")
    REQUESTS += ("pick.power", "pick.last-chance")
    QUESTIONS = (*Team.QUESTIONS, "hint.")
    BEGINS = ("ask.action",)
    IN_STEP = ("level", "figures")
    COUNTS = ("patches", "glitches", "plugged")

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.pieces = laid_out(room.header)
        self._before: list[Pieces] = []
        """The cardboard before each thing that the referee was told."""
        self._strays = 0
        """Moves that a stray press has made, and that they have yet to take back."""
        self._is_telling = False
        self._ways: list[tuple[str, ...]] = []
        """A Glitch's steps, in the order in which the pictures were named for them."""

    def truth(self) -> dict[str, object]:
        return self.pieces.rules.facts(self.pieces.state)

    def notice(self, line: Line) -> None:
        super().notice(line)
        if line.key == "undo.done" and self._strays:
            self._strays -= 1
        elif line.key == "undo.done" and self._before:
            self.pieces = self._before.pop()
        elif line.key in ("ask.glitch", "ask.glitch-list"):
            self._ways = []
        elif line.key == "ask.glitch-way":
            self._ways.append((line.slots["tile"], line.slots["to"]))

    def tap(self, button: str) -> Gesture:
        """They hear out whatever comes of a press."""
        before, is_said_again = len(self.heard), button == OK and self.asked == "ask.action"
        yield from super().tap(button)
        yield from self.listen()
        if self._is_telling or is_said_again or not any(line.key.startswith("news.") for line in self.heard[before:]):
            return
        face = next(filter(None, map(self.face_in, self.heard[before:])), None)
        if face and self.is_die_lost and not (self.pieces.state.ready or self.pieces.state.glitches_wait):
            # Only the roll was left, and now it has been made.
            self._play(options.with_face(options.ROLL, face))
        else:
            self._strays += 1

    def _play(self, move: Move) -> None:
        self._before.append(self.pieces)
        self.pieces = self.pieces.play(move).settle()

    def answer(self, line: Line) -> Answer:
        """Any question between their turns comes of a stray press."""
        return [UNDO] if line.key.startswith(self.QUESTIONS) else None

    def take_turn(self) -> Gesture:
        yield from self.listen()
        if self._strays or self.asked.startswith(("pick.", *self.QUESTIONS)):
            yield from self.push(UNDO)
            return
        self._is_telling = True
        for _ in range(_MOST_STEPS):
            yield from self._take_step()
            if not self.pieces.state.glitches_wait:
                break
        self._is_telling = False

    def _take_step(self) -> Gesture:
        self.heard.clear()
        state, plan = self.pieces.state, self._plan()
        is_rolled, self.actor = plan.verb in options.ROLLED, state.player
        face = self.chance.choice(self.collection.any_die) if is_rolled and not self.is_die_lost else None
        if (yield from self._tell(plan, face)):
            if is_rolled and self.is_die_lost:
                face = next(filter(None, map(self.face_in, self.heard)), None)
            if face or not is_rolled:
                self._play(options.with_face(plan, face) if face else plan)
            if plan.verb == "power":
                self.pieces = self.pieces.play(move("effect", "bonus", self._bonus(plan.words[0]) or ""))

    def _plan(self) -> Move:
        state = self.pieces.state
        plan = childs_plan(state, self.collection.any_die, self.chance)
        helpers = [name for name in state.charged if plan.verb == "push" and self._bonus(name)]
        # After a miss a bonus would go to that try, which these children do not expect.
        return move("power", helpers[0]) if helpers and self.pieces.move.verb == "move" else plan

    def _bonus(self, name: str) -> str | None:
        found = _ADDS.match(self.collection.figure(name).power)
        return found and found[1]

    def _tell(self, plan: Move, face: str | None) -> Generator[float, None, bool]:
        """Whether the voice offered all that they had to say."""
        for step in self._steps(plan, face) if self.request else ():
            if isinstance(step, str):
                yield from self.push(step)
            elif not (yield from self.choose(step)):
                return False
        if self.asked in ("question.sure", "pick.last-chance"):
            yield from self.push(OK)
        return not self.asked.startswith(("pick.", "question."))

    def _steps(self, plan: Move, face: str | None) -> Iterator[str | Phrase]:
        """The buttons to press, and the choices to listen for."""
        state = self.pieces.state
        if plan == options.ROLL and not state.ready:
            yield DIE_BUTTON if face == GLITCH else OK
            return
        if plan.verb == "glitch" and plan.words in self._ways:
            yield PICTURES[self._ways.index(plan.words)]
        elif plan.verb in ("glitch", "power"):
            yield PLUG_BUTTON if plan.verb == "power" else state.player
            yield wording.worded("plan", state, plan)
        else:
            yield from (state.player, wording.worded("group", state, plan))
            if self.asked == "pick.where":
                yield wording.text(plan.words[-1])
        if face and plan == options.ROLL:
            yield phrase("label.end-glitch" if face == GLITCH else "label.end-safe")
        elif face:
            yield die.face_name(face)
