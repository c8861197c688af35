"""Children who play The Lion King."""

from collections.abc import Generator

from companion.engine.wheel import LINE
from companion.games.lion_king.state import STOPS
from companion.simulation.children import Answer, Children, Room, Taps
from companion.simulation.hearing import Line
from companion.simulation.lion_king.cardboard import MUFASA, STOP, Cardboard
from hw.gestures import Gesture

_FACES = {"news.mufasa": MUFASA, "news.mufasa-stays": MUFASA, "news.mufasa-at-pond": MUFASA, "news.line": LINE}
_COUNTED = ("news.spun-on-", "news.dial-turned")
_TRIES = {
    **dict.fromkeys(("news.skull-miss", "news.bug-miss", "news.launch-miss"), "miss"),
    **dict.fromkeys(("news.shield-in-graveyard", "news.shield-in-jungle", "news.decoy"), "hit"),
    "news.scar": "scar",
}
_AIMED = {"graveyard": "skull", "jungle": "bouncer", "battle": "launcher"}
_SOUNDS_LIKE = {
    "graveyard": ("news.reached-graveyard", "ask.skull"),
    "jungle": ("news.reached-jungle", "ask.bug"),
    "pond": ("news.reached-pond", "news.spun-on-pond", "ask.dial", "ask.spin.unsensed-pond"),
    "battle": ("news.reached-battle", "ask.launch"),
    "path": ("news.finished-", "news.spun-on-path", "ask.landed", "ask.trade", "undo.done"),
}


def _face(line: Line) -> str | None:
    return str(line.number) if line.key.startswith(_COUNTED) and line.number else _FACES.get(line.key)


def _tried(line: Line) -> str | None:
    return _TRIES.get(line.key)


class LionKingFamily(Children):
    IN_STEP = ("phase", "challenges_won")
    COUNTS = ("shields",)

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.pieces = Cardboard(room.cardboard, self.players, self.chance)
        self.actor = self.pieces.holder
        self.walked: list[int] = []
        """Each spin that ended short of a stop."""
        self._voice_at = "path"
        self._extra = self._partner = ""
        self._reeds: tuple[str, ...] = ()

    def truth(self) -> dict[str, object]:
        pieces = self.pieces
        truth = {"phase": pieces.place, "challenges_won": pieces.stops_passed, "shields": pieces.shields}
        if self.winner:
            truth |= {"boulders": pieces.left, "mufasa": {each: each == pieces.holder for each in self.players}}
        return truth | {"winner": self.winner}

    def notice(self, line: Line) -> None:
        super().notice(line)
        self._voice_at = next((at for at, keys in _SOUNDS_LIKE.items() if line.key.startswith(keys)), self._voice_at)
        if line.key == "ending.winner":
            self.cheered = line.player

    def answer(self, line: Line) -> Answer:
        pieces, player = self.pieces, line.player
        answers: dict[str, Answer] = {
            "ask.holder": [pieces.holder],
            **dict.fromkeys(("ask.trade", "ask.trade-with"), [self._partner] if self._partner else []),
            "look.shields": Taps(player, pieces.shields[player]) if player else None,
            "question.scar": self.winner == player,
            "question.extra": self._extra == player,
            "question.missed-spin": self.last("spin") == player,
            **dict.fromkeys(("question.missing-shields", "question.who-pond"), self.last("shield")),
            **{f"question.who-{what}": self.last(what) for what in ("mufasa", "nala", STOP)},
        }
        for number, stop in enumerate(STOPS):
            is_finished = pieces.stops_passed > number
            is_reached = is_finished or (pieces.stops_passed == number and pieces.place != "path")
            looks = {"reached": is_reached, "on-the-way": not is_reached, "finished": is_finished}
            answers |= {f"look.{look}-{stop}": is_so for look, is_so in looks.items()}
        return answers.get(line.key)

    def lay_out(self) -> Gesture:
        return self.room.hands.turn_dial(0, ends_on_index=True)

    def take_turn(self) -> Gesture:
        place = self.pieces.place
        if place != "path" and self._voice_at == "path" and self.maybe(0.3):
            # Somebody notices that the voice is behind.
            yield from self.report("c", "big rock", "picture")
        yield from {"path": self._path_turn, "pond": self._pond_turn, "battle": self._battle}.get(place, self._try)()

    def _path_turn(self) -> Gesture:
        pieces, player = self.pieces, self.actor
        may_claim = not self._extra and pieces.has_two_friends(player) and self.were_taught("extra")
        self._partner = ""
        face = yield from self.spin(pieces.wheel, _face)
        self._extra = player if may_claim and self.maybe(0.9) else ""
        self.actor = self._extra or self.left_of(player)
        if face == MUFASA:
            pieces.take_mufasa(player)
            self.did("mufasa", player)
            yield from self.report("a", "mufasa", "picture", is_news=not self.has_heard("news.mufasa"))
        else:
            yield from self._move_simba(player, int(face))
        yield from self.attend()
        if self._extra and not self.spins_for_us:
            yield from self.report(player, "extra", "press")

    def _move_simba(self, player: str, steps: int) -> Gesture:
        pieces = self.pieces
        leg, space = pieces.next_stop, pieces.move_simba(steps)
        self.did(space, player)
        if space == STOP:
            self.actor, self._extra = pieces.holder, ""
        else:
            self.walked.append(steps)
        if space == "nala":
            self._partner = self.chance.choice([other for other in self.players if other != player])
            pieces.trade(player, self._partner)
        for role in self._reeds:
            yield from self.set_reeds(role, closed=False)
        self._reeds = (STOP, f"stop {leg}") if space == STOP else (space, f"space {leg} {pieces.steps}")
        for role in self._reeds:
            yield from self.set_reeds(role, closed=True)
        yield from self.heed()
        if space == STOP:
            yield from self.report("c", "big rock", "picture", is_news=self._voice_at != leg)
        elif space == "nala":
            yield from self.report("b", "nala", "picture", is_news=not self.has_heard("ask.trade"))

    def _aim(self, hits: float, scar: float = 0.0) -> Generator[float, None, tuple[str, bool]]:
        """What came of one try, and whether the voice knows already."""
        if _AIMED[self.pieces.place] in self.room.lost and (told := (yield from self.stand_in(_tried))):
            return told, True
        yield from self.pause(4)
        return ("scar" if self.maybe(scar) else "hit") if self.maybe(hits) else "miss", False

    def _try(self) -> Gesture:
        pieces, player = self.pieces, self.actor
        thing = "hyena" if pieces.place == "graveyard" else "leaf"
        if _AIMED[pieces.place] not in self.room.lost:
            yield from self.press_if_lit()
        result, is_known = yield from self._aim(pieces.left / 4 if thing == "hyena" else 0.3)
        self.actor = self.left_of(player)
        if result != "miss":
            self._win_shield(player)
        if result != "miss" and not is_known:
            yield from self.report(player, thing, "press your button")

    def _pond_turn(self) -> Gesture:
        pieces, player = self.pieces, self.actor
        while (face := (yield from self.spin(pieces.wheel, _face))) == MUFASA:
            yield from self.spin_again()
        self.actor = self.left_of(player)
        if "dial" in self.room.lost and self.has_heard("news.dial-turned"):
            if self.has_heard("news.shield-in-pond"):
                self._win_shield(player)
            return
        if is_mufasa := pieces.turn_dial(int(face)):
            self._win_shield(player)
        if "dial" not in self.room.lost:
            yield from self.room.hands.turn_dial(int(face), ends_on_index=pieces.tab == 0)
        yield from self.heed()
        if is_mufasa:
            yield from self.report("a", "mufasa", "picture", is_news=not self.has_heard("news.shield-in-pond"))

    def _win_shield(self, player: str) -> None:
        self.pieces.win_shield(player)
        self.did("shield", player)

    def _battle(self) -> Gesture:
        pieces, player = self.pieces, self.actor
        if "launcher" not in self.room.lost:
            yield from self.press_if_lit()
        for _ in range(1 + pieces.shields[player]):
            result, is_known = yield from self._aim(0.35, scar=1 / pieces.left)
            if result == "scar":
                pieces.place, self.winner = "over", player
                return
            if result == "hit" and pieces.left > 1:
                pieces.left -= 1
                if not is_known:
                    yield from self.report("a", "boulder", "picture")
        self.actor = self.left_of(player)


FAMILY = LionKingFamily
