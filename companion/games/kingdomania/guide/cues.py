"""What the guide says."""

from collections.abc import Mapping

from companion.games.kingdomania import die
from companion.games.kingdomania.collection import collection_of
from companion.games.kingdomania.guide import lessons, reports
from companion.games.kingdomania.guide.reports import At, Head
from companion.games.kingdomania.guide.rules import BUILD_STEPS, NEXT, ROLL_GLITCH, Tally
from companion.games.kingdomania.parts import DIE_BUTTON, PAIR, PATCH_BUTTON, PLUG_BUTTON, TICK
from companion.games.kingdomania.score import counts, ending
from companion.games.kingdomania.stages import Stage
from companion.games.kingdomania.table import PLANNING_SECONDS, KingdomaniaCues, backdrop
from companion.kit import Backdrop, Call, Move, Phrase, phrase, phrases_if

_JOINING = 2
"""A step of building."""
_COUNTS = (("nothing", "glitch"), ("patch", "both"))


class GuideCues(KingdomaniaCues[Tally]):
    def call(self, at: At) -> Call:
        tally = at.head.state
        how = "stand-in" if die.is_lost(at) else "real"
        match tally.stage:
            case Stage.LEVELS:
                return Call((phrase("guide.ask.levels", count=len(tally.home)),), live=(DIE_BUTTON, TICK))
            case Stage.BUILD:
                return _build(at)
            case Stage.CHECK | Stage.ACT:
                return _turn(at, how)
            case Stage.ROLL:
                ask = phrase(f"guide.ask.roll.{how}", player=tally.player)
                live = (TICK,) if die.is_lost(at) else (DIE_BUTTON, TICK)
                return Call((ask,), (tally.actor,), live, lessons.guided(at), help=help_for(at))
        return ending(tally.players, tally.outcome)

    def news(self, at: At, ply: Head) -> tuple[Phrase, ...]:
        """The tick that ends a whole turn does not say what was rolled."""
        return () if ply.move == NEXT and ply.parent.state.is_quick else super().news(at, ply)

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
            return die.face_name(words[0])
        if option == NEXT:
            return phrase("guide.label.roll" if head.state.stage is Stage.ROLL else "guide.label.build")
        return phrase(f"guide.label.{verb}-{words[0]}")

    def scores(self, head: Head) -> tuple[int, ...]:
        tally = head.state
        return (
            (sum(tally.home),)
            if tally.is_shared
            else tuple(sum(tally.home[seat :: len(tally.players)]) for seat in range(len(tally.players)))
        )

    def place(self, head: Head) -> Backdrop | None:
        tally = head.state
        if tally.stage is Stage.BUILD:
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


def help_for(at: At) -> tuple[Phrase, ...]:
    """About where they are now, the most useful first."""
    tally, figures = at.head.state, collection_of(at.head).figures.values()
    powers = tuple(
        phrase("guide.power-action" if figure.is_action else "guide.power", figure=figure.name, power=figure.power)
        for figure in figures
        if figure.power
    )
    if tally.stage is Stage.BUILD:
        return powers if tally.built + 1 == BUILD_STEPS else ()
    rules = {
        "lesson.danger": tally.stage is Stage.ROLL,
        "lesson.warp": tally.is_patched,
        "lesson.guard": tally.plugged[tally.level] and not tally.is_patched,
        "lesson.actions": True,
        "lesson.rolls": True,
    }
    return *phrases_if(rules), *(powers or [phrase("lesson.powers")]), phrase("lesson.goal")


def _build(at: At) -> Call:
    tally = at.head.state
    step, is_last = tally.built + 1, tally.built + 1 == BUILD_STEPS
    more = phrases_if({"guide.build.misfit": step == _JOINING, "guide.build.powers": help_for(at)})
    ask = (phrase(f"guide.build.{step}"), *more, phrase("guide.build.next"))
    lesson = phrases_if({"lesson.shared": is_last and tally.is_shared})
    return Call(ask, (), (TICK,), lesson, reminds=False, help=help_for(at))


def _turn(at: At, how: str) -> Call:
    head, tally = at.head, at.head.state
    live = (DIE_BUTTON, PATCH_BUTTON, *[PLUG_BUTTON] * (tally.stage is Stage.CHECK), TICK)
    call = Call((), (tally.actor,), live, lessons.guided(at), patience=PLANNING_SECONDS, help=help_for(at))
    if head.move.verb in ("roll", "nexus") and head.parent.state.turns == tally.turns:
        more = "rest" if tally.is_quick else "act.more"
        return call._replace(ask=(phrase(f"guide.ask.{more}", player=tally.player),))
    ask = [phrase("guide.turn", player=tally.player)]
    if len(tally.home) not in (1, len(tally.players)) or (tally.actor != tally.level and not tally.is_shared):
        ask.append(phrase("guide.on-level", level=tally.level_name(tally.level)))
    if reports.is_glitch_due(head):
        ask.append(phrase("guide.look.second" if tally.plugged[tally.level] else "guide.look.first"))
    if reports.is_recount_due(head):
        # Saying what has been counted lets a child see what has not.
        counted = _COUNTS[tally.home[tally.level]][tally.plugged[tally.level]]
        ask.append(phrase(f"guide.count.{counted}"))
    return call._replace(ask=(*ask, phrase(f"guide.ask.{'whole' if tally.is_quick else 'act'}.{how}")))
