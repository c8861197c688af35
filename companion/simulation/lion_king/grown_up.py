"""A simulated grown-up, who has only the buttons and knows only what the voice and the lights have said."""

from typing import TYPE_CHECKING

from companion.engine.controls import Spinning
from companion.engine.meanings import Confirm
from companion.games.lion_king import catchup
from companion.games.lion_king.controls import ECHO_SECONDS
from companion.games.lion_king.state import Phase, Stage, State
from hw.events import OK
from hw.gestures import Gesture

if TYPE_CHECKING:
    from companion.simulation.lion_king.family import LionKingFamily


def _progress(state: State) -> tuple[int, int]:
    if state.phase in (Phase.START, Phase.OVER):
        return (-1, 0) if state.phase is Phase.START else (4, 0)
    return state.challenges_won, 0 if state.phase is Phase.PATH else 1 if state.stage.asks == "holder" else 2


def next_fix(family: "LionKingFamily") -> Gesture | None:
    head, true = family.table.match.head, family.true.state
    said: State = head.state
    is_crowned_wrongly = head.is_over and said.actor != true.actor
    has_false_shield = any(told > won for told, won in zip(said.shields, true.shields, strict=True))
    if _progress(said) > _progress(true) or has_false_shield or is_crowned_wrongly:
        return family.undo()
    if _progress(said) < _progress(true):
        return _catch_up(family, said, true)
    if true.stage.asks != "spin" or family.table.senses.spinning is Spinning.UNSENSED:
        return None
    if said.stage is Stage.PATH_TRADE:
        # Either a partner has forgotten to press, or Simba is not on Nala at all.
        return family.pushes(family.partner) if family.partner not in (None, said.actor) else family.undo()
    if catchup.finish_turn(head).state.actor != true.actor:
        return family.pushes(true.actor, OK)
    return None


def _catch_up(family: "LionKingFamily", said: State, true: State) -> Gesture:
    owed = [seat for seat, (told, won) in enumerate(zip(said.shields, true.shields, strict=True)) if told < won]
    if said.stage.asks == "holder":
        yield from family.pushes(family.pieces.holder)
        yield ECHO_SECONDS
    elif said.phase is Phase.BATTLE:
        yield from family.pushes(true.actor, OK)
    elif said.phase is Phase.PATH:
        yield from family.pushes("c")
        if question := family.question:
            yield from family.pushes(OK if isinstance(question, Confirm) else true.lander)
    else:
        yield from family.pushes("c", owed[0])
