"""The real pieces of a simulated game: secret hands, Simba, the dial and the shields."""

import random

from companion.games.lion_king.board import LionKingBoard
from companion.games.lion_king.state import STOPS, Phase
from companion.games.lion_king.tracker import FRIENDS_FOR_EXTRA_TURN, HAND, friends_in_play, paws_in_play

STOP = "stop"


class Cardboard:
    def __init__(self, board: LionKingBoard, seats: int, chance: random.Random) -> None:
        tokens = ["mufasa"] + ["friend"] * friends_in_play(seats) + ["paw"] * paws_in_play(seats)
        chance.shuffle(tokens)
        self.board = board
        self.shields = [0] * seats
        self.stops_passed = 0
        self.steps = 0
        self.tab = 0
        self._hands = [tokens[seat * HAND : (seat + 1) * HAND] for seat in range(seats)]
        self._chance = chance

    @property
    def holder(self) -> int:
        return next(seat for seat, hand in enumerate(self._hands) if "mufasa" in hand)

    @property
    def next_stop(self) -> Phase:
        return STOPS[self.stops_passed]

    def earns_extra_turn(self, seat: int) -> bool:
        return self._hands[seat].count("friend") >= FRIENDS_FOR_EXTRA_TURN

    def trade(self, seat: int, partner: int, taking: str | None = None) -> None:
        mine, theirs = self._hands[seat], self._hands[partner]
        given, taken = (
            self._chance.randrange(HAND),
            theirs.index(taking) if taking else self._chance.randrange(HAND),
        )
        mine[given], theirs[taken] = theirs[taken], mine[given]

    def take_mufasa(self, seat: int) -> None:
        if seat != self.holder:
            self.trade(seat, self.holder, "mufasa")

    def move_simba(self, count: int) -> str:
        """Returns the space that he lands on."""
        self.steps += count
        spaces = self.board.legs[self.next_stop].spaces
        return spaces[self.steps - 1] if self.steps <= len(spaces) else STOP

    def turn_dial(self, count: int) -> bool:
        """Returns whether Mufasa is in the window."""
        assert self.board.pond.tabs is not None
        self.tab = (self.tab + count) % self.board.pond.tabs
        return self.tab in self.board.pond.mufasa

    def leave_stop(self) -> None:
        self.stops_passed, self.steps = self.stops_passed + 1, 0
