"""The real pieces of a simulated game: the face-down tokens, the scenes and the two pawns."""

import random
from collections.abc import Sequence

from companion.games.hunchback.board import HunchbackBoard
from companion.games.hunchback.notation import COUNTS, CROWN, SHOE
from companion.games.hunchback.state import SCENES, Marks


class Cardboard:
    """It moves Quasimodo a space at a time, as a child does, and so checks the board's own reckoning."""

    def __init__(self, board: HunchbackBoard, players: Sequence[str], chance: random.Random) -> None:
        each = 2 if len(players) == 2 else 1
        tokens = [CROWN] + [SHOE] * (each * len(players) - 1)
        chance.shuffle(tokens)
        assert board.diamond_steps is not None
        assert board.wheel is not None
        self.wheel = board.wheel
        self.hands = {player: tokens[seat * each : (seat + 1) * each] for seat, player in enumerate(players)}
        self.place = "street"
        self.scenes = 0
        self.pair = 0
        self._door = board.diamond_steps
        self._ahead = board.path.spaces()
        self._chance = chance

    @property
    def holder(self) -> str:
        return next(player for player, hand in self.hands.items() if CROWN in hand)

    @property
    def is_inside(self) -> bool:
        return self.pair >= self._door

    def move_quasimodo(self, player: str, face: str) -> Marks:
        for steps, (spot, space) in enumerate(self._ahead, 1):
            self.place = "roof" if spot.stretch > SCENES else "street"
            if self.scenes < spot.stretch <= SCENES:
                self.scenes += 1
                self.hands[player].append(SHOE)
            if space.colour in (face, None) or (face in COUNTS and steps == int(face)):
                return space.marks
        raise AssertionError("Quasimodo has walked off the roof")

    def move_pair(self, marks: Marks) -> None:
        self.pair += self._door if marks.striped and marks.diamonds else marks.diamonds

    def pick(self, player: str) -> tuple[str, str] | None:
        """From the Crown's holder, who picks from anyone who has a token. Returns whose it was, and which."""
        others = [other for other, hand in self.hands.items() if hand and other != player]
        if not others:
            return None
        giver = self._chance.choice(others) if player == self.holder else self.holder
        token = self.hands[giver].pop(self._chance.randrange(len(self.hands[giver])))
        self.hands[player].append(token)
        return giver, token
