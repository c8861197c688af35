"""Children who have the guide. They play a whole game on levels that the companion never sees."""

from collections.abc import Generator

from companion.base.phrase import phrase
from companion.engine.moves import Move
from companion.games.kingdomania.parts import DIE_BUTTON, GLITCH, PAIR, PATCH_BUTTON, PLUG_BUTTON
from companion.games.kingdomania.referee import options
from companion.games.kingdomania.stages import WON
from companion.simulation.children import Answer, Room
from companion.simulation.hearing import Line
from companion.simulation.kingdomania.cardboard import build, childs_plan, laid_out, levels_in
from companion.simulation.kingdomania.team import Team
from hw.events import OK, UNDO
from hw.gestures import Gesture

_WHOLE = ("guide.ask.whole", "guide.ask.rest")
_TAUGHT = {"move": ("walk",), "unlock": ("roll", "unlock"), "push": ("roll", "push"), "throw": ("throws",)}
_ACTION_SECONDS = (3, 10)
_COUNTED = {
    "guide.count.nothing": {PATCH_BUTTON: 0, PLUG_BUTTON: 0},
    "guide.count.patch": {PATCH_BUTTON: 1, PLUG_BUTTON: 0},
    "guide.count.glitch": {PATCH_BUTTON: 0, PLUG_BUTTON: 1},
    "guide.count.both": {PATCH_BUTTON: 1, PLUG_BUTTON: 1},
    "guide.look.first": {PLUG_BUTTON: 0},
    "guide.look.second": {PLUG_BUTTON: 1},
}
_PRESSES_TO_CATCH_UP = 16


class GuidedFamily(Team):
    REQUESTS = (*Team.REQUESTS, "guide.build.next", "guide.how-many")
    BEGINS = ("guide.turn",)
    IN_STEP = ("actor", "level")
    COUNTS = ("home", "plugged")

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.levels = self.chance.randint(1, levels_in(self.collection))
        header = build(room.header, self.collection, self.levels, self.chance)
        self.pieces = laid_out(header)
        self._step = "act"
        self._called = (self.actor, 0)
        """The player and the level that the voice last named."""
        self._is_played = False
        """Whether they have played the turn that it last called. A lone child cannot tell that by the name."""
        self._counted: dict[str, int] = {}
        """What it has just said is on that Nexus, under the button for one more."""

    def truth(self) -> dict[str, object]:
        """With every Patch home, no check can go against them."""
        state, names = self.pieces.state, [str(level + 1) for level in range(self.levels)]
        home = [state.home(level) for level in range(self.levels)]
        outcome = WON if min(home) == PAIR else state.outcome
        turn = {"actor": None, "level": None} if outcome else {"actor": self.actor, "level": names[state.level]}
        counts = {"home": dict(zip(names, home, strict=True)), "plugged": dict(zip(names, state.plugged, strict=True))}
        return {"outcome": outcome, **turn, **counts}

    def notice(self, line: Line) -> None:
        super().notice(line)
        if line.key == "guide.turn":
            self._called, self._counted = (line.player, self.players.index(line.player) % self.levels), {}
            self._is_played = False
        elif line.key == "guide.on-level":
            self._called = self._called[0], self._level_in(line)
        elif line.key in _COUNTED:
            self._counted |= _COUNTED[line.key]
        elif line.key.startswith("guide.ask.") and line.player not in ("", self._called[0]):
            # An Undo has gone back into the turn before.
            self._called = line.player, (self._called[1] - 1) % self.levels

    def _level_in(self, line: Line) -> int:
        for name in self.within(line, "level"):
            if name.key == "level-name":
                return (int(name.slots["name"]) - 1) % self.levels
            if name.key == "guide.players-level":
                return self.players.index(name.player) % self.levels
        return 0

    def answer(self, line: Line) -> Answer:
        state, level, outcome = self.pieces.state, self._level_in(line), self.truth()["outcome"]
        home, plugged = state.home(level), state.plugged[level]
        answers: dict[str, Answer] = {
            "question.is-patch": home > 0,
            "question.second-patch": home == PAIR,
            "question.last-patch": outcome == WON,
            "question.is-glitch": plugged > 0,
            "question.early-glitch": plugged > 0 and self._step != "roll",
            "question.both-glitches": plugged == PAIR,
            "question.patch-missing": home < PAIR,
            "question.not-won": outcome != WON,
            "question.not-lost": outcome in (None, WON),
        }
        return answers.get(line.key)

    def lay_out(self) -> Gesture:
        yield from self._follow("act")

    def take_turn(self) -> Gesture:
        yield from self._follow("act")
        while (plan := childs_plan(self.pieces.state, self.collection.any_die, self.chance)) != options.ROLL:
            if not self.were_taught(*_TAUGHT[plan.verb]):
                self.tally["untold"] += plan.verb != "throw"
                break
            before = self.truth()["home"]
            yield self.chance.uniform(*_ACTION_SECONDS)
            yield from self.heed()
            self._play(options.with_face(plan, (yield from self._roll())) if plan.verb in options.ROLLED else plan)
            if self.truth()["home"] != before:
                yield from self.report(PATCH_BUTTON, "patch reaches the nexus", "press")
            if self.truth()["outcome"]:
                return
        yield from self._follow("roll", may_forget=not self.is_die_lost)
        self._is_played = True
        self._play(options.with_face(options.ROLL, (yield from self._roll(is_last=True))))
        is_shared = self.levels < len(self.players)
        self.actor = self.left_of(self.actor) if is_shared else self.pieces.state.player
        yield from self._follow("act", may_forget=True)

    def _play(self, move: Move) -> None:
        self.pieces = self.pieces.play(move)
        while self.pieces.state.glitches_wait:
            self.pieces = self.pieces.play(self.chance.choice(self.pieces.prompt.options))

    def _roll(self, *, is_last: bool = False) -> Generator[float, None, str]:
        if self.is_die_lost and is_last and self.asked.startswith(_WHOLE):
            before = len(self.heard)
            yield from self.push(OK)
            if drawn := next(filter(None, map(self.face_in, self.heard[before:])), None):
                return drawn
        if self.is_die_lost and (drawn := (yield from self.stand_in(self.face_in))):
            return drawn
        face: str = self.chance.choice(self.collection.any_die)
        if face == GLITCH:
            yield from self.report(DIE_BUTTON, "glitch", "press the die picture")
        return face

    def wait_for_the_cheer(self) -> Gesture:
        for _ in range(3):
            self._errs.clear()
            yield from self.pause(4)
            if self.cheered != self.truth()["outcome"]:
                self.tally["begs"] += 1
                yield from self._follow("over")

    def _follow(self, step: str, *, may_forget: bool = False) -> Gesture:
        """Do as the voice says, until it has come to this step of the turn that they are playing."""
        self._step = step
        for _ in range(0 if may_forget and self.maybe(self.care.forgets) else _PRESSES_TO_CATCH_UP):
            yield from self.heed()
            if self.asked.startswith(self.QUESTIONS):
                yield from self.pause(6)
            elif self.asked == "guide.ask.levels" and self.room.page:
                self.room.page.touch(f"levels {self.levels}")
                yield 1
            elif self.asked == "guide.how-many-levels":
                yield from self.choose(phrase("text", text=self.levels))
            elif button := self._press_for(step):
                yield from self.push(button)
            else:
                return

    def _press_for(self, step: str) -> str | None:
        line, outcome = self.request, self.truth()["outcome"]
        if line is None or (self.cheered and self.cheered == outcome):
            return None
        if self.cheered:
            return self.actor
        if line.key == "guide.ask.levels":
            return OK if line.number == self.levels else DIE_BUTTON
        (player, level), state = self._called, self.pieces.state
        if not line.key.startswith("guide.ask."):
            return OK
        seen = {PATCH_BUTTON: state.home(level), PLUG_BUTTON: state.plugged[level]}
        if outcome and step == "over" and PAIR in seen.values() and self.maybe(0.5):
            # They can see how it has ended, and do not wait to be asked.
            return PATCH_BUTTON if seen[PATCH_BUTTON] == PAIR else PLUG_BUTTON
        for button in seen:
            if seen[button] > self._counted.pop(button, PAIR):
                return button
        is_rolling = line.key.startswith("guide.ask.roll")
        if not (outcome or self._is_played) and (player, level) == (self.actor, state.level):
            if is_rolling and step == "act":
                return UNDO if self.were_taught("wrong", "press undo") else OK
            return OK if step == "roll" and line.key.startswith("guide.ask.act") else None
        is_next = self.left_of(player) == self.actor
        if player != self.actor and not (outcome or is_next) and self.were_taught("wrong name"):
            return self.actor
        return OK
