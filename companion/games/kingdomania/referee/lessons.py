"""The rules that a child needs next, by what they could do now."""

from companion.games.kingdomania import die
from companion.games.kingdomania.parts import GLITCH, PATCH
from companion.games.kingdomania.referee import options
from companion.games.kingdomania.referee.state import State
from companion.kit import Moment, Phrase, phrases_if


def refereed(at: Moment[State, None]) -> tuple[Phrase, ...]:
    state, world = at.head.state, at.head.state.world
    plans = options.plans(state)
    deeds = {plan.words[1] if plan.verb == "push" else plan.verb for plan in plans}
    is_trying = bool(deeds & {PATCH, GLITCH, "unlock"})
    has_glitched = any(ply.move.verb == GLITCH for ply in at.head.backwards())
    warps, is_tapped = world.open_warps(state.locked), at.setting.way.is_tapped
    is_on_warp = len(warps) > 1 and any(state.figures[each] in warps for each in state.ready)
    reached = {world.level_of[plan.words[-1]] for plan in plans if plan.verb == "move"}
    return phrases_if(
        {
            "lesson.walk": "move" in deeds,
            "lesson.push": PATCH in deeds,
            "how-to.push": is_tapped and PATCH in deeds,
            "lesson.unlock": "unlock" in deeds,
            "how-to.unlock": is_tapped and "unlock" in deeds,
            "lesson.sure": is_trying and not die.is_lost(at),
            "lesson.one-at-a-time": len(state.ready) > 1,
            "how-to.friend": is_tapped and len(state.ready) > 1,
            "lesson.danger": has_glitched,
            "lesson.guard": GLITCH in deeds or has_glitched,
            "how-to.guard": is_tapped and GLITCH in deeds,
            "lesson.referee": at.head.depth > 3 and bool(state.ready),
            "how-to.finish": is_tapped and at.head.depth > 8 and bool(state.ready),
            "lesson.check": bool(state.spent),
            "lesson.warp": len(reached) > 1 or is_on_warp,
            "how-to.level": is_tapped and len(reached) > 1,
            "lesson.items": bool(state.items),
            "lesson.throw": "throw" in deeds,
            "how-to.throw": is_tapped and "throw" in deeds,
            "tip.undo": at.head.depth > 12,
        }
    )
