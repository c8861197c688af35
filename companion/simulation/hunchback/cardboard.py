"""The real pieces of a simulated game: the face-down tokens, the scenes and the two pawns."""

import random

from companion.games.hunchback.board import HunchbackBoard
from companion.games.hunchback.notation import COUNTS, CROWN, SHOE
from companion.games.hunchback.path import Spot
from companion.games.hunchback.state import SCENES, Marks


class Cardboard:
    """It moves Quasimodo a space at a time, as a child does, and so checks the board's own reckoning."""

    def __init__(self, board: HunchbackBoard, seats: int, chance: random.Random) -> None:
        each = 2 if seats == 2 else 1
        tokens = [CROWN] + [SHOE] * (each * seats - 1)
        chance.shuffle(tokens)
        assert board.diamond_steps is not None
        self.hands = [tokens[seat * each : (seat + 1) * each] for seat in range(seats)]
        self.spot = Spot()
        self.scenes = 0
        self.pair = 0
        self._door = board.diamond_steps
        self._ahead = board.path.spaces()
        self._chance = chance

    @property
    def holder(self) -> int:
        return next(seat for seat, hand in enumerate(self.hands) if CROWN in hand)

    @property
    def is_inside(self) -> bool:
        return self.pair >= self._door

    def move_quasimodo(self, seat: int, face: str) -> Marks:
        for steps, (spot, space) in enumerate(self._ahead, 1):
            self.spot = spot
            if self.scenes < spot.stretch <= SCENES:
                self.scenes += 1
                self.hands[seat].append(SHOE)
            if space.colour in (face, None) or (face in COUNTS and steps == int(face)):
                return space.marks
        raise AssertionError("Quasimodo has walked off the roof")

    def move_pair(self, marks: Marks) -> None:
        self.pair += self._door if marks.striped and marks.diamonds else marks.diamonds

    def pick(self, seat: int) -> tuple[int, str] | None:
        """From the Crown's holder, who picks from anyone who has a token. Returns whose it was, and which."""
        others = [other for other, hand in enumerate(self.hands) if hand and other != seat]
        if not others:
            return None
        giver = self._chance.choice(others) if seat == self.holder else self.holder
        token = self.hands[giver].pop(self._chance.randrange(len(self.hands[giver])))
        self.hands[seat].append(token)
        return giver, token
