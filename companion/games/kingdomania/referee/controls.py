"""What the buttons mean to the referee."""

from collections.abc import Mapping
from functools import partial

from companion.games.kingdomania import die
from companion.games.kingdomania.collection import collection_of
from companion.games.kingdomania.parts import GLITCH, PATCH_BUTTON, PLUG_BUTTON
from companion.games.kingdomania.referee import hints, lists, options, wording
from companion.games.kingdomania.referee.lists import At, carry_out, played
from companion.games.kingdomania.referee.rules import SAFE
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.stages import Stage
from companion.games.kingdomania.table import KingdomaniaControls
from companion.kit import PICTURES, Choice, Confirm, Meaning, Move, Phrase, Say, TakeBack, Tile, Tiles, phrase


class RefereeControls(KingdomaniaControls[State]):
    def seat(self, at: At, seat: int) -> Meaning:
        state = at.head.state
        if state.outcome:
            return Confirm(phrase(f"question.not-{state.outcome}"), TakeBack)
        if state.glitches_wait:
            return lists.glitch_steps(at.head)
        if seat != state.actor:
            return lists.powers(at, seat)
        return lists.what_to_do(at) if state.ready else carry_out(at, options.ROLL)

    def picture(self, at: At, button: str) -> Meaning:
        head, state = at.head, at.head.state
        if state.stage is not Stage.ACTION:
            step = dict(zip(PICTURES, head.prompt.options, strict=False)).get(button)
            return step and _unless_it_ends(at, step, wording.worded("plan", state, step))
        if button == PATCH_BUTTON:
            return _hint(at) if at.hints else Say((phrase("hint.off"),))
        if button == PLUG_BUTTON:
            return lists.powers(at)
        if die.is_lost(at):
            return None
        roll = options.with_face(options.ROLL, GLITCH)
        if state.ready:
            question = phrase("question.end-with-glitch", player=state.player)
            return Confirm(question, partial(played, head, roll))
        return _unless_it_ends(at, roll, phrase("question.glitch-rolled"))

    def tick(self, at: At) -> Meaning:
        state = at.head.state
        if state.stage is not Stage.ACTION or state.ready:
            return Say()
        return carry_out(at, options.ROLL) if die.is_lost(at) else played(at.head, SAFE)

    def tiles(self, at: At) -> Tiles:
        offered = [each for each in at.head.prompt.options if each.verb != "power" or each == _as_printed(at, each)]
        return Tiles([Tile(option) for option in offered], is_plain=True)

    def tapped(self, at: At, move: Move) -> Meaning:
        if move.verb == "move" and at.head.move.verb in ("power", "use"):
            return lists.walk_or_effect(at.head, move)
        return played(at.head, _as_printed(at, move) if move.verb == "power" else move)

    def stand_ins(self, at: At) -> Mapping[str, Phrase]:
        return {stem: wording.worded("plan", at.head.state, plan) for stem, plan in _drawn_plans(at).items()}

    def stand_in(self, at: At, stem: str) -> Meaning:
        plan = _drawn_plans(at).get(stem)
        return carry_out(at, plan) if plan else None

    def fixes(self, at: At) -> list[Choice]:
        return lists.fixes(at.head)


def _as_printed(at: At, power: Move) -> Move:
    """Whether a power takes an action is the collection's to say, if it has that power."""
    uses = list(lists.uses(at.head, power.words[0]))
    return power if power in uses else uses[0]


def _drawn_plans(at: At) -> dict[str, Move]:
    plans = options.plans(at.head.state) if die.is_lost(at) else []
    return {at.head.rules.write(plan): plan for plan in plans if plan.verb in options.ROLLED}


def _unless_it_ends(at: At, move: Move, what: Phrase) -> Meaning:
    """One stray press must not end the game."""
    meaning = played(at.head, move)
    return Confirm(phrase("question.sure", what=what), lambda: meaning) if meaning.head.is_over else meaning


def _hint(at: At) -> Confirm:
    hint = hints.best(at.head.state, collection_of(at.head).any_die)
    question = phrase("question.hint", hint=wording.hint(at.head.state, hint))
    return Confirm(question, partial(carry_out, at, hint.plan))
