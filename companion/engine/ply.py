"""A game as a chain of moves. No link ever changes, so going back or looking ahead is only holding another one."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from companion.base.phrase import Phrase
from companion.engine.board import Board
from companion.engine.moves import Header, Move, Prompt, Reason, Refusal, Source
from companion.engine.names import split_words
from companion.engine.rules import Rules

S = TypeVar("S")
P = TypeVar("P")

_NO_MOVE = Move("")


class Ply(Generic[S, P]):
    """One move, and the game as it stands after it. The first ply has no move, and nothing `before` it."""

    __slots__ = (
        "_prompt",
        "before",
        "board",
        "depth",
        "draws",
        "header",
        "move",
        "news",
        "place",
        "rules",
        "source",
        "state",
    )

    rules: Rules[S]
    board: Board[S, P]
    header: Header
    before: "Ply[S, P] | None"
    move: Move
    source: Source
    news: tuple[Phrase, ...]
    state: S
    place: P
    depth: int
    """How many moves are in force."""
    draws: int
    """How many of them came from a stand-in."""
    _prompt: Prompt | None

    @classmethod
    def first(cls, rules: Rules[S], board: Board[S, P], header: Header) -> "Ply[S, P]":
        ply = cls()
        ply.rules, ply.board, ply.header = rules, board, header
        ply.before, ply.move, ply.source, ply.news = None, _NO_MOVE, Source.FORCED, ()
        ply.state = rules.start(header)
        ply.place = board.start(ply.state)
        ply.depth, ply.draws, ply._prompt = 0, 0, None
        return ply

    def play(self, move: Move, source: Source = Source.PERSON) -> "Ply[S, P]":
        """Raises `Refusal`."""
        if self.is_over:
            raise Refusal(Reason.GAME_OVER)
        ply: Ply[S, P] = Ply()
        ply.rules, ply.board, ply.header = self.rules, self.board, self.header
        ply.before, ply.move, ply.source = self, move, source
        ply.state, ply.news = self.rules.play(self.state, move)
        ply.place = self.board.follow(self, move, source)
        ply.depth, ply.draws, ply._prompt = self.depth + 1, self.draws + (source is Source.STAND_IN), None
        return ply

    def assume(self) -> "Ply[S, P]":
        """Play the prompt's default, which nobody reported."""
        assert self.prompt.default is not None
        return self.play(self.prompt.default, Source.ASSUMED)

    def settle(self) -> "Ply[S, P]":
        """Play all that follows by itself: the board's answers and forced moves."""
        head = self
        while not head.is_over:
            if (answer := head.board.answer(head)) is not None:
                head = head.play(answer, Source.BOARD)
            elif head.prompt.is_forced:
                head = head.play(head.prompt.options[0], Source.FORCED)
            else:
                break
        return head

    def read(self, text: str) -> Move:
        words = split_words(text)
        if not words:
            raise Refusal(Reason.UNKNOWN_MOVE)
        return self.rules.read(self.state, words)

    @property
    def prompt(self) -> Prompt:
        if self._prompt is None:
            self._prompt = self.rules.prompt(self.state)
        return self._prompt

    @property
    def is_over(self) -> bool:
        return self.rules.is_over(self.state) if self._prompt is None else self._prompt.asks is None

    @property
    def players(self) -> tuple[str, ...]:
        return self.header.players

    @property
    def parent(self) -> "Ply[S, P]":
        """`before`, for a ply that is known to have a move."""
        assert self.before is not None
        return self.before

    @property
    def text(self) -> str:
        return self.rules.write(self.move)

    def backwards(self) -> Iterator["Ply[S, P]"]:
        """The moves in force, the last first."""
        ply = self
        while ply.before is not None:
            yield ply
            ply = ply.before

    def since(self, other: "Ply[S, P]") -> tuple["Ply[S, P]", ...]:
        """The moves in force here and not there, in order."""
        plies = []
        mine = self
        while mine is not other:
            if mine.depth >= other.depth:
                plies.append(mine)
                mine = mine.parent
            else:
                other = other.parent
        return tuple(reversed(plies))

    def facts(self) -> dict[str, object]:
        """The JSON state."""
        prompt = self.prompt
        return {
            "game": self.header.game,
            "players": list(self.players),
            "asks": prompt.asks,
            "actor": None if prompt.actor is None else self.players[prompt.actor],
            "options": [self.rules.write(move) for move in prompt.options],
            "over": self.is_over,
            **self.rules.facts(self.state),
            **self.board.facts(self),
        }
