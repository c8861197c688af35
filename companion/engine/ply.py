"""A game as a chain of moves on a board. No link ever changes, so going back is only holding another one."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, Self, TypeVar, cast

from companion.base.phrase import Phrase
from companion.base.toml import Section
from companion.engine import away
from companion.engine.moves import Header, Move, Prompt, Reason, Refusal, Source
from companion.engine.names import find_player, split_words
from companion.engine.rules import Rules
from companion.engine.wheel import Wheel

S = TypeVar("S")
P = TypeVar("P")

_NO_MOVE = Move("")


class Board(Generic[S, P]):
    """The answerer that works from the owner's board file. This base class knows nothing.

    `P` is a frozen value for where things stand on this board.
    """

    keys: tuple[str, ...] = ()
    """The file's top-level keys."""
    is_sample = False
    sample = ""
    """The text of its sample, if none is shipped as a file."""
    wheel: Wheel | None = None
    """The spinner's wedges, if the file has them."""
    roller = "spinner"
    """The piece that begins a turn. No sensor can read a `die`."""
    asks_for_faces = False
    """Whether a page's prompt asks for each face, so that few go untold."""
    has_face_buttons = False
    """Whether the colours and pictures of the nine buttons can give each of its faces."""

    @property
    def faces(self) -> tuple[str, ...]:
        """What its file says can be spun."""
        return self.wheel.wedges if self.wheel else ()

    @property
    def keyed_faces(self) -> tuple[str, ...]:
        """What the spinner's keys stand for, from the first. A key reports `spin FACE`."""
        return ()

    @property
    def can_be_spun_for(self) -> bool:
        """Whether a stand-in could spin, and leave the game as its rules have it."""
        return True

    @classmethod
    def read(cls, file: Section) -> Self:
        """A game with no board file gets an empty section."""
        return cls()

    def complete(self, header: Header) -> Header:
        """Spell out a new game's set-up lines from this file, so that its record stands alone. Raises `Refusal`."""
        return header

    def layout(self) -> dict[str, Any]:
        """What the file knows, as JSON for a picture of the board."""
        return {}

    def drawing(self) -> tuple[str, ...]:
        """The same as lines of plain text, but for the spinner."""
        return ()

    def gaps(self) -> tuple[str, ...]:
        """A plain sentence on each thing that a faultless file leaves out, or that looks like a slip."""
        return ()

    def start(self, state: S) -> P:
        return cast(P, None)

    def follow(self, before: "Ply[S, P]", move: Move, source: Source) -> P:
        """Where things stand after a move, whoever gave it."""
        return before.place

    def answer(self, head: "Ply[S, P]") -> Move | None:
        """The move that the board can work out for the prompt, if any."""
        return None

    def facts(self, head: "Ply[S, P]") -> dict[str, Any]:
        """What it adds to the JSON state of a game in play."""
        return {}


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
        ply.rules, ply.board, ply.header = rules.for_header(header), board, header
        state = ply.rules.start(header)
        return ply.sketch(state, board.start(state))

    def play(self, move: Move, source: Source = Source.PERSON) -> "Ply[S, P]":
        """Raises `Refusal`."""
        if self.is_over:
            raise Refusal(Reason.GAME_OVER)
        ply: Ply[S, P] = Ply()
        ply.rules, ply.board, ply.header = self.rules, self.board, self.header
        ply.before, ply.move, ply.source = self, move, source
        if away.is_coming_or_going(self.rules, self.state, move.verb):
            ply.state, ply.news = away.play(self.rules, self.state, self.players, move)
        else:
            ply.state, ply.news = self.rules.play(self.state, move)
        ply.place = self.board.follow(self, move, source)
        ply.depth, ply.draws, ply._prompt = self.depth + 1, self.draws + (source is Source.STAND_IN), None
        return ply

    def sketch(self, state: S, place: P) -> "Ply[S, P]":
        """The same game in another state, with no history."""
        ply: Ply[S, P] = Ply()
        ply.rules, ply.board, ply.header = self.rules, self.board, self.header
        ply.before, ply.move, ply.source, ply.news = None, _NO_MOVE, Source.FORCED, ()
        ply.state, ply.place, ply.depth, ply.draws, ply._prompt = state, place, 0, 0, None
        return ply

    def assume(self) -> "Ply[S, P]":
        """Play the prompt's default, which nobody reported."""
        assert self.prompt.default is not None
        return self.play(self.prompt.default, Source.ASSUMED)

    def assume_while(self, is_open: "Callable[[Ply[S, P]], bool]") -> "Ply[S, P]":
        """Play the defaults, and whatever the board makes of them."""
        head = self
        while is_open(head):
            head = head.assume().settle()
        return head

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
        if words[1:] and away.is_coming_or_going(self.rules, self.state, verb := words[0].casefold()):
            return Move(verb, (find_player(self.players, words[1:]),))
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
    def is_friends_turn(self) -> bool:
        return self.header.friend is not None and self.prompt.actor == self.header.friend

    @property
    def players(self) -> tuple[str, ...]:
        return self.header.players

    @property
    def present(self) -> tuple[int, ...]:
        """The seats of the players who have not left the table."""
        empty = self.rules.away(self.state) or ()
        return tuple(seat for seat in range(len(self.players)) if seat not in empty)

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
        prompt, empty = self.prompt, self.rules.away(self.state)
        return {
            "game": self.header.game,
            "players": list(self.players),
            "asks": prompt.asks,
            "actor": None if prompt.actor is None else self.players[prompt.actor],
            "options": [self.rules.write(move) for move in prompt.options],
            "over": self.is_over,
            **self.rules.facts(self.state),
            **({} if empty is None else {"away": [self.players[seat] for seat in sorted(empty)]}),
            **self.board.facts(self),
        }
