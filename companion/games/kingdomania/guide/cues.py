"""What the guide says."""

from collections.abc import Mapping

from companion.base.phrase import Phrase, phrase
from companion.engine.cues import Call, Cues
from companion.engine.moves import Move, Source
from companion.games.kingdomania import die
from companion.games.kingdomania.guide.controls import At, Head
from companion.games.kingdomania.guide.rules import NEXT, Tally
from companion.games.kingdomania.parts import PAIR
from companion.games.kingdomania.score import counts, ending
from companion.games.kingdomania.stages import Stage

_TICK = "ok"
_LESSONS_WHILE_BUILDING = {3: ("lesson.aim",), 4: ("lesson.powers",)}
"""Each is told as its pieces come out of the box, so that the first turn does not start with a lecture."""


class GuideCues(Cues[Tally, None]):
    def call(self, at: At) -> Call:
        tally = at.head.state
        if tally.outcome:
            return ending(tally.players, tally.outcome)
        if tally.stage is Stage.LEVELS:
            return Call((phrase("guide.ask.levels", count=len(tally.home)),), live=("a", _TICK))
        if tally.stage is Stage.BUILD:
            step = tally.built + 1
            lesson = tuple(map(phrase, _LESSONS_WHILE_BUILDING.get(step, ())))
            return Call((phrase(f"guide.build.{step}"),), live=(_TICK,), lesson=lesson, reminds=False)
        if tally.stage is Stage.CHECK:
            was_called = at.head.move.verb == "nexus" and at.head.parent.source is not Source.ASSUMED
            return _check(tally, is_under_way=was_called)
        how, live = ("stand-in", (_TICK,)) if die.is_lost(at) else ("real", ("a", _TICK))
        ask = phrase(f"guide.ask.{tally.stage}.{how}", player=tally.player)
        if tally.stage is Stage.ROLL:
            return Call((ask,), (tally.actor,), live)
        if at.head.move.verb == "roll":
            ask = phrase("guide.ask.act.more", player=tally.player)
        lesson = (phrase("lesson.actions"), phrase("lesson.rolls"))
        # Planning together takes as long as it takes.
        return Call((ask,), (tally.actor,), live, lesson, reminds=False)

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
        return phrase("move.fix" if verb == "fix" else f"guide.move.{words[0] if verb == 'nexus' else verb}")

    def label(self, head: Head, option: Move) -> Phrase:
        if option.verb == "levels":
            return phrase("guide.label.levels", count=int(option.words[0]))
        return phrase(
            f"guide.label.{head.state.stage}"
            if option == NEXT
            else f"guide.label.{'-'.join((option.verb, *option.words))}"
        )

    def scores(self, head: Head) -> tuple[int, ...]:
        tally = head.state
        return (
            (sum(tally.home),)
            if tally.is_shared
            else tuple(sum(tally.home[seat :: len(tally.players)]) for seat in range(len(tally.players)))
        )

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
        keys = {"a": "roll-glitch", "b": "nexus-patch", "c": "nexus-glitch"}
        return {button: phrase(f"guide.label.{keys[button]}") for button in self.call(at).live if button in keys}


def _check(tally: Tally, *, is_under_way: bool) -> Call:
    is_own = len(tally.home) == len(tally.players) > 1 and tally.actor == tally.level
    level = phrase("guide.your-level") if is_own else tally.level_name(tally.level)
    turn = () if is_under_way else (phrase("guide.ask.turn", player=tally.player, level=level),)
    if tally.is_patched:
        return Call((*turn, phrase("guide.ask.check-patched")), (tally.actor,), (_TICK,))
    is_first_sight = not (tally.home[tally.level] or tally.plugged[tally.level])
    ask = phrase("guide.ask.check" if is_first_sight else "guide.ask.check-again")
    return Call((*turn, ask), (tally.actor,), ("b", "c", _TICK), (phrase("lesson.check"),))
