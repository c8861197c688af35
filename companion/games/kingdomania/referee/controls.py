"""What the buttons mean to the referee."""

from collections.abc import Mapping
from functools import partial

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import PICTURES, Controls
from companion.engine.meanings import Choice, Confirm, Meaning, Say
from companion.engine.moves import Move
from companion.games.kingdomania import die
from companion.games.kingdomania.board import board_of
from companion.games.kingdomania.parts import GLITCH
from companion.games.kingdomania.referee import hints, lists, options, wording
from companion.games.kingdomania.referee.notation import SAFE
from companion.games.kingdomania.referee.rolling import At, carry_out, played
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.stages import Stage


class RefereeControls(Controls[State, None]):
    def seat(self, at: At, seat: int) -> Meaning:
        state = at.head.state
        if at.head.is_over:
            return None
        if state.glitches_wait:
            return lists.glitch_steps(at.head)
        if seat != state.actor:
            return lists.powers(at, seat)
        return lists.what_to_do(at) if state.ready else carry_out(at, options.ROLL)

    def picture(self, at: At, button: str) -> Meaning:
        head, state = at.head, at.head.state
        if state.stage is not Stage.ACTION:
            step = dict(zip(PICTURES, head.prompt.options, strict=False)).get(button)
            return _unless_it_ends(at, step, wording.worded("plan", state, step)) if step else None
        if button == "b":
            return _hint(at) if at.hints else Say((phrase("hint.off"),))
        if button == "c":
            return lists.powers(at)
        if die.is_lost(at):
            return None
        roll = options.with_face(options.ROLL, GLITCH)
        if state.ready:
            return Confirm(phrase("question.end-with-glitch", player=state.player), partial(played, head, roll))
        return _unless_it_ends(at, roll, phrase("question.glitch-rolled"))

    def tick(self, at: At) -> Meaning:
        state = at.head.state
        if state.stage is not Stage.ACTION or state.ready:
            return Say()
        return carry_out(at, options.ROLL) if die.is_lost(at) else played(at.head, SAFE)

    def stand_ins(self, at: At) -> Mapping[str, Phrase]:
        return {stem: wording.worded("plan", at.head.state, plan) for stem, plan in _drawn_plans(at).items()}

    def stand_in(self, at: At, stem: str) -> Meaning:
        plan = _drawn_plans(at).get(stem)
        return carry_out(at, plan) if plan else None

    def fixes(self, at: At) -> list[Choice]:
        return lists.fixes(at.head)


def _drawn_plans(at: At) -> dict[str, Move]:
    plans = options.plans(at.head.state) if die.is_lost(at) else []
    return {at.head.rules.write(plan): plan for plan in plans if plan.verb in options.ROLLED}


def _unless_it_ends(at: At, move: Move, what: Phrase) -> Meaning:
    """One stray press must not end the game."""
    meaning = played(at.head, move)
    return Confirm(phrase("question.sure", what=what), lambda: meaning) if meaning.head.is_over else meaning


def _hint(at: At) -> Confirm:
    hint = hints.best(at.head.state, board_of(at.head).die)
    return Confirm(phrase("question.hint", hint=wording.hint(at.head.state, hint)), partial(carry_out, at, hint.plan))
