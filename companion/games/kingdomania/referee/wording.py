"""The referee's moves in words."""

from companion.base.phrase import Phrase, Slot, phrase
from companion.engine.moves import Move
from companion.games.kingdomania import die
from companion.games.kingdomania.parts import GLITCH, SUCCESS
from companion.games.kingdomania.referee.hints import Hint
from companion.games.kingdomania.referee.options import ROLLED
from companion.games.kingdomania.referee.state import State

_HIGHEST = 9


def text(words: str | int) -> Phrase:
    return phrase("text", text=words)


def plan_of(move: Move) -> Move:
    return Move(move.verb, move.words[:-1]) if move.verb in ROLLED else move


def worded(table: str, state: State, plan: Move) -> Phrase:
    """The plan as one of the phrase files' tables has it: `plan`, `group` or `move`."""
    verb, words = plan
    slots: dict[str, Slot] = {"player": state.player}
    if verb == "glitch":
        slots |= {"tile": words[0], "to": words[1]}
    elif verb in ("move", "push", "throw", "unlock", "power", "use"):
        slots["figure"] = words[0]
    if verb in ("move", "push", "throw") and table != "group":
        slots["to"] = words[-1]
    if verb == "push":
        verb = f"push-{words[1]}"
    elif verb == "throw":
        slots["item"] = words[1]
    elif verb == "unlock":
        slots["other"] = state.world.locks[state.figures[words[0]]]
    elif verb == "power" and words[1:]:
        verb = "power-action"
    return Phrase(f"{table}.{verb}", slots)


def option(state: State, move: Move) -> Phrase:
    if move.verb == "roll" and move.words != (SUCCESS,):
        return phrase("label.end-glitch" if move.words == (GLITCH,) else "label.end-safe")
    plan = worded("plan", state, plan_of(move))
    return phrase("label.rolled", plan=plan, face=die.face_name(move.words[-1])) if move.verb in ROLLED else plan


def needs(state: State, name: str) -> Phrase:
    lowest = state.needs(name)
    key = "needs.anything" if lowest == 0 else "needs.luck" if lowest > _HIGHEST else "needs.number"
    return phrase(key, figure=name, number=lowest)


def hint(state: State, advice: Hint) -> Phrase:
    plan, aim = advice
    key = f"hint.to-{aim}" if plan.verb == "move" else f"hint.{aim}"
    return phrase(key, plan=worded("plan", state, plan))
