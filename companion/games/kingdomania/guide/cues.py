"""What the guide says."""

from collections.abc import Mapping

from companion.games.kingdomania import die
from companion.games.kingdomania.guide import explanations
from companion.games.kingdomania.guide.reports import At, Head
from companion.games.kingdomania.guide.rules import NEXT, ROLL_GLITCH, Tally
from companion.games.kingdomania.parts import DIE_BUTTON, PAIR, PATCH_BUTTON, PLUG_BUTTON, TICK
from companion.games.kingdomania.score import counts, ending
from companion.games.kingdomania.stages import Stage
from companion.games.kingdomania.table import KingdomaniaCues, backdrop
from companion.kit import Backdrop, Call, Move, Phrase, Source, phrase

_JOINING, _TOKENS = 2, 3
"""Steps of building."""
_LATER_LESSONS = (
    "lesson.home",
    "tip.undo",
    "lesson.sure",
    "lesson.turn",
    "lesson.rolls",
    "lesson.guard",
    "lesson.powers",
    "lesson.warp",
    "tip.menu",
)
_TURNS_BEFORE_RECHARGING = 6
_PLANNING_SECONDS = 100.0
"""Working out a turn together takes a while."""


class GuideCues(KingdomaniaCues[Tally]):
    def call(self, at: At) -> Call:
        tally = at.head.state
        how = "stand-in" if die.is_lost(at) else "real"
        match tally.stage:
            case Stage.LEVELS:
                return Call((phrase("guide.ask.levels", count=len(tally.home)),), live=(DIE_BUTTON, TICK))
            case Stage.BUILD:
                return _build(at)
            case Stage.CHECK:
                return _check(at.head)
            case Stage.ACT:
                return _act(at, how)
            case Stage.ROLL:
                ask = phrase(f"guide.ask.roll.{how}", player=tally.player)
                live = (TICK,) if die.is_lost(at) else (DIE_BUTTON, TICK)
                return Call((ask,), (tally.actor,), live, (phrase("lesson.danger"),))
        return ending(tally.players, tally.outcome)

    def advice(self, at: At) -> tuple[Phrase, ...]:
        tally = at.head.state
        if tally.stage in (Stage.LEVELS, Stage.BUILD, Stage.OVER):
            return ()
        if tally.is_patched:
            return (phrase("guide.hint.help"),)
        if tally.plugged[tally.level]:
            return (phrase("guide.hint.guard"),)
        return (
            phrase("guide.hint.last-patch" if tally.home[tally.level] else "guide.hint.start"),
            phrase("lesson.rolls"),
        )

    def describe(self, ply: Head) -> Phrase:
        verb, words = ply.move
        player = ply.parent.state.player
        if verb == "next":
            return phrase(f"guide.move.next-{ply.parent.state.stage}", player=player)
        if verb == "roll":
            return phrase("move.roll", player=player, face=die.face_name(words[0]))
        if verb == "fix":
            what, level, *count = words
            name, tally = ply.state.level_name(int(level) - 1), ply.state
            if what == "turn":
                return phrase("move.fix-turn", player=tally.player)
            counted = phrase("standing.home" if what == "patches" else "standing.plugged", count=int(count[0]))
            return phrase("move.fix-count", level=name, counted=counted)
        return phrase(f"guide.move.{words[0] if verb == 'nexus' else verb}")

    def label(self, head: Head, option: Move) -> Phrase:
        verb, words = option
        if verb == "levels":
            return phrase("guide.label.levels", count=int(words[0]))
        if verb == "roll" and option != ROLL_GLITCH:
            return phrase("guide.label.roll")
        if words[1:]:
            return phrase("guide.label.patch-on", level=head.state.level_name(int(words[1]) - 1))
        return phrase(f"guide.label.{head.state.stage}" if option == NEXT else f"guide.label.{verb}-{words[0]}")

    def scores(self, head: Head) -> tuple[int, ...]:
        tally = head.state
        return (
            (sum(tally.home),)
            if tally.is_shared
            else tuple(sum(tally.home[seat :: len(tally.players)]) for seat in range(len(tally.players)))
        )

    def place(self, head: Head) -> Backdrop | None:
        tally = head.state
        if not tally.is_built:
            return Backdrop("building", (255, 200, 80))
        return None if tally.outcome else backdrop(tally.home, tally.plugged)

    def standing(self, at: At) -> tuple[Phrase, ...]:
        tally = at.head.state
        if tally.stage in (Stage.LEVELS, Stage.BUILD):
            return (phrase("standing.building"),)
        return tuple(
            counts(tally.level_name(level), home, plugged, is_patched=home == PAIR)
            for level, (home, plugged) in enumerate(zip(tally.home, tally.plugged, strict=True))
        )

    def picture_labels(self, at: At) -> Mapping[str, Phrase]:
        if at.head.state.stage is Stage.LEVELS:
            return {"a": phrase("guide.label.other-levels")}
        keys = {"a": "help" if die.is_lost(at) else "roll-glitch", "b": "nexus-patch", "c": "nexus-glitch"}
        return {button: phrase(f"guide.label.{keys[button]}") for button in self.call(at).live if button in keys}


def _build(at: At) -> Call:
    step = at.head.state.built + 1
    call = Call((phrase(f"guide.build.{step}"),), live=(TICK,), reminds=False)
    if step == _JOINING:
        return call._replace(then=call._replace(ask=(phrase("guide.build.misfit"),)))
    if explanations.is_choosing_figures(at) and at.head.state.is_shared:
        call = call._replace(lesson=(phrase("lesson.shared"),))
    if explanations.is_choosing_figures(at) and explanations.powers(at):
        return call._replace(then=call._replace(ask=(phrase("guide.build.powers"),)))
    return call._replace(lesson=(phrase("lesson.aim"),)) if step == _TOKENS else call


def _check(head: Head) -> Call:
    tally, lit = head.state, (head.state.actor,)
    is_own = len(tally.home) == len(tally.players) > 1 and tally.actor == tally.level
    level = phrase("guide.your-level") if is_own else tally.level_name(tally.level)
    is_under_way = head.move.verb == "nexus" and head.parent.source is not Source.ASSUMED
    turn = () if is_under_way else (phrase("guide.ask.turn", player=tally.player, level=level),)
    if tally.is_patched:
        return Call((*turn, phrase("guide.ask.check-patched")), lit, (TICK,))
    # Saying what has been counted lets a child see what has not.
    counted = {"patch": tally.home[tally.level], "glitch": tally.plugged[tally.level]}
    known = tuple(phrase(f"guide.one-{token}") for token, count in counted.items() if count)
    ask = phrase("guide.ask.check-again", known=known) if known else phrase("guide.ask.check")
    lesson = (phrase("lesson.check"),) if tally.turns >= _TURNS_BEFORE_RECHARGING else ()
    return Call((*turn, ask), lit, (PATCH_BUTTON, PLUG_BUTTON, TICK), lesson)


def _act(at: At, how: str) -> Call:
    tally, step, led = at.head.state, explanations.presses(at), explanations.lead_length(at)
    call = Call((), (tally.actor,), (DIE_BUTTON, PATCH_BUTTON, TICK))
    has_acted = at.head.move.verb in ("roll", "nexus") and not at.notes[at.head]
    if step < led:
        onwards = phrase(f"guide.lead.next.{how}")
        before = () if step else (phrase("guide.lead.start", player=tally.player),)
        after = (phrase(f"guide.lead.die.{how}"),) if step else ()
        return call._replace(
            ask=(onwards,) if has_acted else (*before, phrase(explanations.LEAD[step]), *after, onwards)
        )
    call = call._replace(patience=_PLANNING_SECONDS)
    if has_acted or step > led:
        return call._replace(ask=(phrase("guide.ask.act.more", player=tally.player),))
    if led:
        return call._replace(ask=(phrase("lesson.home"), phrase("guide.lead.end")))
    lessons = (
        *explanations.LEAD,
        f"lesson.help.{how}",
        *_LATER_LESSONS,
        *(["lesson.throw"] if len(tally.home) > 1 else []),
    )
    return call._replace(ask=(phrase(f"guide.ask.act.{how}", player=tally.player),), lesson=tuple(map(phrase, lessons)))
