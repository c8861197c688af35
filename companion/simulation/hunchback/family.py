"""Simulated players of Hunchback."""

from collections.abc import Generator

from companion.engine.controls import Spinning
from companion.engine.meanings import Confirm, Who
from companion.engine.moves import Move, Source, move
from companion.engine.ply import Board, Ply
from companion.engine.wheel import LINE
from companion.games.hunchback import notation
from companion.games.hunchback.board import Head, HunchbackBoard
from companion.games.hunchback.state import SCENES, Stage
from companion.simulation.family import Family, Stall
from companion.simulation.hunchback import grown_up
from companion.simulation.hunchback.cardboard import Cardboard
from hw.events import OK, UNDO
from hw.gestures import Gesture

_MAX_TURNS = 1000
_TURN_SECONDS = 8.0
"""Beyond the spin and the presses."""


class HunchbackFamily(Family):
    pieces: Cardboard
    true: Head
    """The game as an onlooker who missed nothing would record it."""
    giver: int | None = None
    """Whose token was picked in the last turn."""

    @property
    def told(self) -> Head:
        """What the voice and the lights have said."""
        return self.table.match.head

    def truth(self) -> dict[str, object]:
        pieces, facts = self.pieces, self.true.facts()
        truth: dict[str, object] = {
            "winner": self.players[pieces.holder],
            "scenes": pieces.scenes,
            "inside": pieces.is_inside,
            "tokens": dict(zip(self.players, map(len, pieces.hands), strict=True)),
        }
        assert truth.items() <= facts.items()
        return {key: value for key, value in truth.items() if key != "tokens" or self.told.place.is_counted}

    def next_fix(self) -> Gesture | None:
        return grown_up.next_fix(self)

    def play(self) -> Gesture:
        assert isinstance(self.cardboard, HunchbackBoard)
        self.pieces = Cardboard(self.cardboard, len(self.players), self.chance)
        self.true = Ply.first(self.told.rules, Board(), self.told.header)
        for role in ("door", *(f"scene {number}" for number in range(1, SCENES + 1))):
            yield from self.set_reeds(role, closed=True)
        yield from self.listen(_TURN_SECONDS)
        self._note(move("crown", self.players[self.pieces.holder]))
        yield from self.press(self.pieces.holder)
        for _ in range(_MAX_TURNS):
            yield from self.listen(_TURN_SECONDS)
            yield from self.fidget()
            yield from self.put_right()
            if self.true.is_over:
                return
            yield from self._turn(self.true.state.actor)
        raise Stall(self.table.match.record())

    def _note(self, made: Move) -> None:
        self.true = self.true.play(made)

    def _turn(self, seat: int) -> Gesture:
        self.giver = None
        face = yield from self._spin(seat)
        self._note(move("spin", face))
        if face == LINE:
            return
        was_inside, marks = self.pieces.is_inside, self.pieces.move_quasimodo(seat, face)
        while self.true.state.scenes < self.pieces.scenes:
            self._note(notation.FLIP)
            yield from self.set_reeds(f"scene {self.true.state.scenes}", closed=False)
            yield from self._report("a", seat, is_news=self.told.state.scenes < self.true.state.scenes)
        self._note(notation.LANDED[marks])
        if marks.finish:
            yield from self.set_reeds("finish", closed=True)
            yield from self._report("c", seat, is_news=self.told.state.stage not in (Stage.LAST_PICK, Stage.OVER))
        while self.true.prompt.asks == "pick":
            yield from self._pick(seat)
        self.pieces.move_pair(marks)
        if self.true.state.stage is Stage.CATHEDRAL:
            self._note(notation.CATHEDRAL_YES if self.pieces.is_inside else notation.CATHEDRAL_NO)
        if self.pieces.is_inside and not was_inside:
            yield from self.set_reeds("door", closed=False)
            is_coming = self.told.state.stage is Stage.PICK and self.giver is None
            yield from self._report("b", seat, is_news=not self.told.state.is_inside and not is_coming)

    def _spin(self, seat: int) -> Generator[float, None, str]:
        """Returns the face, which is `LINE` if the player must go again."""
        before = self.told
        if self.table.senses.spinning is Spinning.STAND_IN:
            yield from self.press(seat)
            drawn = [ply for ply in self.told.since(before) if ply.source is Source.STAND_IN]
            return drawn[0].move.words[0] if drawn else LINE
        assert self.cardboard.wheel is not None
        face, degrees = self.pick_wedge(self.cardboard.wheel)
        yield from self.flick(degrees)
        if face == LINE and self.told is not before and self.told.move == notation.SPIN_COLOUR:
            yield from self.press(UNDO)
        return face

    def _report(self, picture: str, seat: int, *, is_news: bool) -> Gesture:
        """Press a picture, unless the board or a reed has got there first, and answer what it asks."""
        if is_news and self.question is None:
            yield from self.press(picture)
        if is_news and isinstance(self.question, Who):
            yield from self.press(seat)
        if is_news and isinstance(self.question, Confirm):
            yield from self.press(OK)

    def _pick(self, seat: int) -> Gesture:
        is_last, picked = self.true.state.stage is Stage.LAST_PICK, self.pieces.pick(seat)
        if picked is None:
            self._note(notation.PICK_NOBODY)
            return
        self.giver, token = picked
        self._note(move("pick", self.players[self.giver], token))
        if self.told.state.stage is Stage.PICK:
            yield from self.press(self.giver)
            if self.question:
                yield from self.press(self.pieces.holder)
        elif token == notation.CROWN:
            yield from self.press(seat, OK)
        elif is_last:
            yield from self.press(OK)


FAMILY = HunchbackFamily
