"""The referee's moves in words."""

from itertools import pairwise

from companion.games.kingdomania import die
from companion.games.kingdomania.collection import collection_of
from companion.games.kingdomania.parts import GLITCH
from companion.games.kingdomania.referee.hints import Hint
from companion.games.kingdomania.referee.options import ROLL, ROLLED
from companion.games.kingdomania.referee.state import State
from companion.kit import Move, Phrase, Ply, Slot, Words, phrase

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
    if move.verb in ("roll", "safe"):
        return phrase("label.end-glitch" if move.words == (GLITCH,) else "label.end-safe")
    if move.verb == "effect":
        return phrase(f"effect.{move.words[0]}")
    return die.face_name(move.words[-1]) if move.verb in ROLLED else worded("plan", state, move)


def left(state: State) -> tuple[Phrase, ...]:
    return tuple(phrase("ask.left", figure=name, count=state.actions[name]) for name in state.ready)


def power(head: Ply[State, None], name: str) -> Phrase:
    printed = collection_of(head).figure(name).power
    return text(printed) if printed else phrase("news.read-tile")


def needs(state: State, name: str) -> Phrase:
    lowest = state.needs(name)
    key = "needs.anything" if lowest == 0 else "needs.luck" if lowest > _HIGHEST else "needs.number"
    return phrase(key, figure=name, number=lowest)


def hint(state: State, advice: Hint) -> Phrase:
    """It names any Warp on the way, and with several levels, which one the job is on."""
    (plan, aim, goal), world = advice, state.world
    words = phrase(f"hint.to-{aim}" if goal else f"hint.{aim}", plan=worded("plan", state, plan))
    if plan == ROLL:
        return words
    here = plan.words[0] if plan.verb == "glitch" else state.figures[plan.words[0]]
    level = world.levels[world.level_of[goal or here]].spoken
    for start, end in pairwise((here, plan.words[-1], goal) if goal else ()):
        if warp := world.warp_towards(start, end, state.locked):
            return phrase("hint.by-warp", hint=words, tile=warp, level=level)
    return phrase("hint.on-level", hint=words, level=level) if len(world.levels) > 1 else words


def fix(state: State, words: Words) -> Phrase:
    """What a `fix` move made of what."""
    what, name, *rest = words
    if what == "turn":
        return phrase("move.fix-turn", player=state.player)
    if what == "plugged":
        counted = phrase("standing.plugged", count=int(rest[0]))
        return phrase("move.fix-count", level=phrase("level-name", name=name), counted=counted)
    if what == "place":
        return phrase("move.fix-place", piece=phrase(f"token.{name}") if rest[1:] else name, tile=rest[-1])
    if what == "actions":
        return phrase("move.fix-actions", figure=name, count=int(rest[0]))
    return phrase(f"move.fix-{rest[0] if rest else what}", figure=name)
