"""Children who play Hunchback."""

from companion.engine.wheel import LINE
from companion.games.hunchback.notation import CROWN
from companion.games.hunchback.state import SCENES
from companion.simulation.children import Answer, Children, Room
from companion.simulation.hearing import Line
from companion.simulation.hunchback.cardboard import Cardboard
from hw.events import OK
from hw.gestures import Gesture

_HAS_THE_CROWN = ("look.crown", "question.crown", "question.stayed", "question.top-with-crown")


class HunchbackFamily(Children):
    IN_STEP = ("crown",)
    COUNTS = ("tokens",)

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.pieces = Cardboard(room.cardboard, self.players, self.chance)
        self.actor = self.pieces.holder
        self._giver = ""
        """Whose token was picked in the last turn."""
        self._named = ""
        """Who the voice says is to be picked from, on the last space."""

    def truth(self) -> dict[str, object]:
        pieces = self.pieces
        tokens = {player: len(hand) for player, hand in pieces.hands.items()}
        board = {"scenes": pieces.scenes, "inside": pieces.is_inside}
        return {"winner": self.winner, "crown": pieces.holder, "tokens": tokens, **board}

    def notice(self, line: Line) -> None:
        super().notice(line)
        if line.key in ("news.won", "ending.frollo"):
            self.cheered = line.player
        elif line.key == "ask.last-chances":
            self._named = line.slots.get("other", "")

    def answer(self, line: Line) -> Answer:
        pieces, player = self.pieces, line.player
        answers: dict[str, Answer] = {
            "ask.crown": [pieces.holder],
            "ask.pick": [self._giver] if self._giver else [],
            "ask.last-pick": [OK if self._named == self.winner else self.winner] if self.winner else [],
            "look.crown-moved": pieces.holder != player,
            "question.won": self.winner == player,
            **dict.fromkeys(("look.who-crown", "question.crown-or-shoe"), pieces.holder),
            **dict.fromkeys(_HAS_THE_CROWN, pieces.holder == player),
            "look.at-the-top": pieces.place in ("roof-end", "over"),
            "question.no-pick": not self._giver,
            **{f"question.{what}": self.last(what) == player for what in ("scene", "door", "finish")},
            **{f"question.who-{what}": self.last(what) for what in ("scene", "door", "finish")},
        }
        return answers.get(line.key)

    def lay_out(self) -> Gesture:
        for role in ("door", *(f"scene {number}" for number in range(1, SCENES + 1))):
            yield from self.set_reeds(role, closed=True)

    def take_turn(self) -> Gesture:
        pieces, player = self.pieces, self.actor
        self._giver, scenes, was_inside = "", pieces.scenes, pieces.is_inside
        face = yield from self.spin(pieces.wheel, self._face)
        self.actor = self.left_of(player)
        marks = pieces.move_quasimodo(player, face)
        for number in range(scenes + 1, pieces.scenes + 1):
            self.did("scene", player)
            yield from self._show(f"scene {number}", "a", "scene", "news.flip", number - scenes)
        if marks.finish:
            pieces.place = "roof-end"
            self.did("finish", player)
            if player == pieces.holder:
                pieces.place, self.winner = "over", player
            yield from self._show("finish", "c", "last space", "news.finish")
        if (marks.star or marks.striped or marks.finish) and not self.winner:
            yield from self._pick(player)
        pieces.move_pair(marks)
        if pieces.is_inside and not was_inside:
            self.actor = player
            self.did("door", player)
            yield from self._show("door", "b", "cathedral", "news.inside")

    def _face(self, line: Line) -> str | None:
        if line.key == "news.spun":
            hues = self.room.ears.language.understand(line.slots.get("colour", ""))
            return next((hue.key.removeprefix("hue.") for hue in hues if hue.key.startswith("hue.")), None)
        return {"news.spun-count": str(line.number), "news.line": LINE}.get(line.key)

    def _show(self, role: str, picture: str, name: str, news: str, times: int = 1) -> Gesture:
        """A scene's magnet and the door's leave their reeds, and Quasimodo's comes to the last space's."""
        yield from self.set_reeds(role, closed=role == "finish")
        yield from self.heed()
        told = sum(line.key.startswith(news) for line in self.heard)
        yield from self.report(picture, name, "press", is_news=told < times)

    def _pick(self, player: str) -> Gesture:
        pieces = self.pieces
        yield 3.0
        yield from self.listen()
        self._giver, token = pieces.pick(player) or ("", "")
        if pieces.place == "roof-end":
            pieces.place, self.winner = "over", pieces.holder
        if self.request and self.request.key in ("ask.pick", "ask.last-pick"):
            # Only now can it be answered.
            self.is_answered = False
            yield from self.attend()
        elif token == CROWN:
            yield from self.report(player, "pick", "crown", "press your button")


FAMILY = HunchbackFamily
