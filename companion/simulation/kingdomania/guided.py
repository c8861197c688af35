"""Simulated players who have the guide. They play a whole game on levels that the companion never sees."""

from collections.abc import Generator

from companion.base.phrase import phrase
from companion.engine.moves import Move, move
from companion.engine.ply import Board, Ply
from companion.games.kingdomania.board import KingdomaniaBoard
from companion.games.kingdomania.die import DIE
from companion.games.kingdomania.guide.reports import Head
from companion.games.kingdomania.guide.rules import BUILD_STEPS, NEXT, NEXUS_GLITCH, NEXUS_PATCH, Tally
from companion.games.kingdomania.parts import GLITCH, PAIR
from companion.games.kingdomania.referee import options
from companion.games.kingdomania.referee.lists import Head as Cardboard
from companion.games.kingdomania.stages import Stage
from companion.simulation.family import Family, Stall
from companion.simulation.kingdomania.building import build, childs_plan, levels_in
from hw.events import OK, UNDO
from hw.gestures import Gesture

_MAX_TURNS = 1000
_STEP_SECONDS = 3.0


class GuidedFamily(Family):
    cardboard: KingdomaniaBoard
    pieces: Cardboard
    true: Head
    """The guide's game as an onlooker who missed nothing would press it."""

    def truth(self) -> dict[str, object]:
        facts = self.pieces.rules.facts(self.pieces.state)
        plugged = {str(level): count for level, count in enumerate(self.pieces.state.plugged, 1)}
        patched = [str(level + 1) for level in sorted(self.pieces.state.patched)]
        return {"outcome": facts["outcome"], "plugged": plugged, "patched": patched}

    def play(self) -> Gesture:
        first, collection = self.table.match.head, self.cardboard.collection
        levels = self.chance.randint(1, levels_in(collection))
        self.pieces = Ply.first(first.rules, Board(), build(first.header, collection, levels, self.chance))
        self.true = first.play(move("levels", levels))
        yield from self._choose_levels()
        for _ in range(BUILD_STEPS):
            yield from self._next()
        for _ in range(_MAX_TURNS):
            yield from self._act()
            yield from self.fidget()
            yield from self.put_right()
            yield from self._check()
            if self.true.is_over:
                return (yield from self.put_right())
        raise Stall(self.table.match.record())

    def _choose_levels(self) -> Gesture:
        if len(self.true.state.home) == len(self.table.match.head.state.home):
            yield from self.pushes(OK)
        else:
            yield from self.pushes("a")
            yield from self.choose(phrase("text", text=len(self.true.state.home)))

    def _next(self) -> Gesture:
        self.true = self.true.play(NEXT)
        yield from self.listen(_STEP_SECONDS)
        yield from self.press(OK)

    def _act(self) -> Gesture:
        """The actions, and the roll that ends them."""
        plan = None
        while plan != options.ROLL:
            plan = made = childs_plan(self.pieces.state, self.cardboard.collection.any_die, self.chance)
            if plan == options.ROLL:
                yield from self._next()
            if plan.verb in options.ROLLED:
                made = options.with_face(plan, (yield from self._roll()))
            self.pieces = self.pieces.play(made)
            while self.pieces.state.glitches_wait:
                self.pieces = self.pieces.play(self.chance.choice(self.pieces.prompt.options))

    def _roll(self) -> Generator[float, None, str]:
        if self.table.senses.stands_in(DIE):
            yield from self.put_right()
            yield from self.pushes(self.true.state.actor)
            face: str = self.table.match.head.move.words[0]
        else:
            face = self.chance.choice(self.cardboard.collection.any_die)
            if face == GLITCH or self.true.state.stage is Stage.ROLL:
                yield from self.press("a" if face == GLITCH else OK)
        self.true = self.true.play(move("roll", face))
        return face

    def _check(self) -> Gesture:
        pieces, tally = self.pieces.state, self.true.state
        level = tally.level
        if pieces.home(level) < tally.home[level]:
            # Somebody has pushed a Patch off again, and only the menu can say so.
            self.true = self.true.play(move("fix", "patches", level + 1, pieces.home(level)))
        news = [NEXUS_PATCH] * (pieces.home(level) - tally.home[level])
        for report in news + [NEXUS_GLITCH] * (pieces.plugged[level] - tally.plugged[level]):
            self.true = self.true.play(report)
            yield from self.press("b" if report == NEXUS_PATCH else "c")
            if self.question and self._is_second(report):
                yield from self.press(OK)
        if not self.true.is_over:
            yield from self._next()

    def _is_second(self, report: Move) -> bool:
        tally: Tally = self.true.state
        return (tally.home if report == NEXUS_PATCH else tally.plugged)[tally.level] == PAIR

    def next_fix(self) -> Gesture | None:
        head, true = self.table.match.head, self.true.state
        said: Tally = head.state
        if self.is_asked:
            return self.pushes(UNDO)
        if _heard(said) == _heard(true):
            return None
        if head.is_over:
            return self.undo()
        if said.stage is Stage.BUILD:
            return self.pushes(OK)
        if not self.true.is_over:
            return self._bring_to(head, true)
        if _heard(said) != _heard(self.true.parent.state):
            return self._bring_to(head, self.true.parent.state)
        return self.pushes("b" if self.true.move == NEXUS_PATCH else "c", OK)

    def _bring_to(self, head: Head, true: Tally) -> Gesture:
        said = head.state
        wrong = [
            (count - told, what, level, count)
            for what, tolds, trues in (("patches", said.home, true.home), ("plugged", said.plugged, true.plugged))
            for level, (told, count) in enumerate(zip(tolds, trues, strict=True))
            if told != count
        ]
        if wrong:
            _, what, level, count = min(wrong)
            return self._fix(what, level, count)
        if _heard(true) in (_heard(head.assume().state), _heard(head.assume().assume().state)):
            return self.pushes(OK)
        return self._fix("turn", true.level, true.player if true.is_shared else None)

    def _fix(self, what: str, level: int, value: str | int | None) -> Gesture:
        tally = self.true.state
        yield from self.open_menu()
        yield from self.choose(phrase(f"fix.{what}"))
        if len(tally.home) > 1:
            yield from self.choose(tally.level_name(level))
        if value is not None:
            yield from self.choose(phrase("text", text=value))


def _heard(tally: Tally) -> tuple[object, ...]:
    return tally.stage, tally.level, tally.actor, tally.home, tally.plugged
