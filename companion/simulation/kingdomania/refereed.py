"""Simulated players who have the referee, and only the buttons and the spoken lists to reach it by."""

import re
from collections.abc import Iterator

from companion.base.phrase import phrase
from companion.engine.controls import PICTURES
from companion.engine.moves import Move, move
from companion.games.kingdomania import die
from companion.games.kingdomania.board import KingdomaniaBoard
from companion.games.kingdomania.parts import GLITCH
from companion.games.kingdomania.referee import hints, options, wording
from companion.games.kingdomania.referee.lists import Head
from companion.games.kingdomania.referee.state import State
from companion.simulation.family import Family, Stall
from companion.simulation.kingdomania.building import childs_plan
from hw.events import OK, UNDO
from hw.gestures import Gesture

_MAX_MOVES = 5000
_THINKING_SECONDS = 3.0
_ASK_FOR_HINT_CHANCE = 0.7
_ADDS = re.compile(r"Add ([1-9]) ")
"""The one kind of power that these players can read."""


class RefereedFamily(Family):
    cardboard: KingdomaniaBoard
    true: Head
    """The game on the cardboard, which is ahead when nobody has told the companion."""

    def truth(self) -> dict[str, object]:
        return self.true.rules.facts(self.true.state)

    def play(self) -> Gesture:
        self.true = self.table.match.head
        for _ in range(_MAX_MOVES):
            level = self.true.state.level
            for plan in self._plans():
                yield from self.listen(_THINKING_SECONDS)
                yield from self._carry_out(plan)
            if self.true.is_over or self.true.state.level != level or self.true.move.verb == "roll":
                yield from self.fidget()
                yield from self.put_right()
            if self.true.is_over:
                return
        raise Stall(self.table.match.record())

    def _plans(self) -> Iterator[Move]:
        state = self.true.state
        plan = childs_plan(state, self.cardboard.collection.any_die, self.chance)
        for name in state.charged if plan.verb == "push" else ():
            if bonus := _ADDS.match(self.cardboard.collection.figure(name).power):
                yield from (move("power", name), move("effect", "bonus", bonus[1]))
        yield plan

    def _carry_out(self, plan: Move) -> Gesture:
        before, is_rolled = self.true, plan.verb in options.ROLLED
        if is_rolled and self.table.senses.stands_in(die.DIE):
            yield from self.put_right()
            yield from self._enter(before, plan, None)
            self.true = self.table.match.head
            return
        face = self.chance.choice(self.cardboard.collection.any_die) if is_rolled else None
        self.true = before.play(options.with_face(plan, face) if face else plan).settle()
        # A child who hears the wrong prompt leaves it to the grown-up.
        if not self.is_asked and self._is_told(before) and self.chance.random() >= self.care.forgets:
            yield from self._enter(before, plan, face)

    def _is_told(self, head: Head) -> bool:
        told: State = self.table.match.head.state
        return told._replace(last_roll=None) == head.state._replace(last_roll=None)

    def next_fix(self) -> Gesture | None:
        if self.is_asked:
            return self.pushes(UNDO)
        if self._is_told(self.true):
            return None
        missed = next((ply for ply in self.true.backwards() if self._is_told(ply.parent)), None)
        if missed is None:
            return self.undo()
        plan = wording.plan_of(missed.move)
        return self._enter(missed.parent, plan, None if plan == missed.move else missed.move.words[-1])

    def _enter(self, head: Head, plan: Move, face: str | None) -> Gesture:
        state = head.state
        if plan == options.ROLL and not state.ready:
            yield from self.pushes("a" if face == GLITCH else OK)
            face = None
        elif plan.verb == "glitch" and len(head.prompt.options) <= len(PICTURES):
            yield from self.pushes(PICTURES[head.prompt.options.index(plan)])
        elif plan.verb in ("glitch", "power"):
            yield from self.pushes("c" if plan.verb == "power" else state.actor)
            if plan.verb == "power" and state.effect:
                yield from self.choose(phrase("pick.another"))
            yield from self.choose(wording.worded("plan", state, plan))
        elif plan.verb == "effect":
            yield from self.pushes("c")
            yield from self.choose(phrase("effect.bonus"), wording.text(plan.words[1]))
        elif self._asks_for_hint(state, plan):
            yield from self.pushes("b", OK)
        else:
            yield from self.pushes(state.actor)
            yield from self.choose(wording.worded("group", state, plan))
            if plan.verb not in ("unlock", "roll"):
                yield from self.choose(wording.text(plan.words[-1]))
        if face:
            yield from self.choose(die.face_name(face))
        if self.is_asked:
            # "Are you sure?", or whether a power could save the game.
            yield from self.pushes(OK)

    def _asks_for_hint(self, state: State, plan: Move) -> bool:
        is_asking = self.table.station.settings.hints and self.chance.random() < _ASK_FOR_HINT_CHANCE
        return is_asking and hints.best(state, self.cardboard.collection.any_die).plan == plan
