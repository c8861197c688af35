"""The real pieces of a simulated game: secret hands, Simba, the dial and the shields."""

import random
from collections.abc import Sequence

from companion.games.lion_king.board import LionKingBoard
from companion.games.lion_king.state import STOPS, Phase
from companion.games.lion_king.tracker import HAND, friends_in_play, paws_in_play

STOP, MUFASA = "stop", "mufasa"


class Cardboard:
    def __init__(self, board: LionKingBoard, players: Sequence[str], chance: random.Random) -> None:
        tokens = [MUFASA] + ["friend"] * friends_in_play(len(players)) + ["paw"] * paws_in_play(len(players))
        chance.shuffle(tokens)
        assert board.wheel is not None
        self.wheel = board.wheel
        self.shields = dict.fromkeys(players, 0)
        self.place, self.space = "path", STOP
        self.stops_passed = self.steps = self.tab = 0
        self.left = 0
        """Hyenas standing, leaves empty or boulders standing."""
        self._board = board
        self._hands = {player: tokens[seat * HAND : (seat + 1) * HAND] for seat, player in enumerate(players)}
        self._chance = chance

    @property
    def holder(self) -> str:
        return next(player for player, hand in self._hands.items() if MUFASA in hand)

    @property
    def next_stop(self) -> Phase:
        return STOPS[self.stops_passed]

    def has_two_friends(self, player: str) -> bool:
        return self._hands[player].count("friend") >= 2

    def trade(self, player: str, partner: str, taking: str | None = None) -> None:
        mine, theirs = self._hands[player], self._hands[partner]
        given = self._chance.randrange(HAND)
        taken = theirs.index(taking) if taking else self._chance.randrange(HAND)
        mine[given], theirs[taken] = theirs[taken], mine[given]

    def take_mufasa(self, player: str) -> None:
        if player != self.holder:
            self.trade(player, self.holder, MUFASA)

    def move_simba(self, count: int) -> str:
        """Returns the space that he lands on."""
        self.steps += count
        spaces = self._board.legs[self.next_stop].spaces
        self.space = spaces[self.steps - 1] if self.steps <= len(spaces) else STOP
        if self.space == STOP:
            self.place, self.left = self.next_stop.value, 1 if self.next_stop is Phase.POND else 3
        return self.space

    def turn_dial(self, count: int) -> bool:
        """Returns whether Mufasa is in the window."""
        assert self._board.pond.tabs is not None
        self.tab = (self.tab + count) % self._board.pond.tabs
        return self.tab in self._board.pond.mufasa

    def win_shield(self, player: str) -> None:
        self.shields[player] += 1
        self.left -= 1
        if not self.left:
            self.leave_stop()

    def leave_stop(self) -> None:
        self.place, self.stops_passed, self.steps = "path", self.stops_passed + 1, 0
