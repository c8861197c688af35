"""The game record: plain text, a header and then one move a line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from companion.base.errors import BadInput, printable, quoted
from companion.base.phrase import phrase
from companion.base.phrasebook import ENGLISH, open_phrasebook
from companion.engine.game import Game
from companion.engine.moves import Header, Reason, Refusal, SetupLine, Source, Words
from companion.engine.names import INVISIBLE, fold, read_players, split_words, write_words
from companion.engine.ply import Board, Ply
from companion.games import find_game

UNDO = "undo"
_COMMENT = re.compile(r"(?:^|\s)#")
_GAPS = r"[\s_\u2010-\u2014-]+"
_MARKED = (Source.ASSUMED, Source.BOARD)
_LISTED_OPTIONS = 16
_FRIEND = "# friend: second player\n"


class RecordLine(NamedTuple):
    number: int
    text: str
    source: Source

    @property
    def verb(self) -> str:
        return self.text.split(None, 1)[0].casefold()

    @property
    def rest(self) -> str:
        return "".join(self.text.split(None, 1)[1:])


def read_line(number: int, raw: str) -> RecordLine:
    """The text is empty for a blank line or a comment."""
    raw = raw if raw.isascii() else raw.translate(INVISIBLE)
    if "#" not in raw:
        return RecordLine(number, raw.strip(), Source.PERSON)
    text, *comment = _COMMENT.split(raw, maxsplit=1)
    mark = comment[0].strip().casefold() if comment else ""
    return RecordLine(number, text.strip(), Source(mark) if mark in _MARKED else Source.PERSON)


def is_undo(text: str) -> bool:
    return text.casefold() == UNDO


def check_rule(game: Game, words: Words) -> tuple[str, str]:
    known = game.rules.house_rules
    name, value = (word.casefold() for word in words) if len(words) == 2 else ("", "")
    if value not in known.get(name, ()):
        choices = [f"{rule} {choice}" for rule, values in known.items() for choice in values]
        raise BadInput(
            f"there is no house rule {quoted(' '.join(words))}. "
            + (f"The house rules are: {', '.join(choices)}" if choices else f"{game.name} has none")
        )
    return name, value


class Record:
    """Reads the header at once, and the moves as they are replayed."""

    def __init__(self, text: str, origin: str) -> None:
        self.origin = origin
        lines = (line for number, raw in enumerate(text.split("\n"), 1) if (line := read_line(number, raw)).text)
        line = self._expect(lines, "game", "game NAME", after=0)
        try:
            self.game = find_game(re.sub(_GAPS, "-", line.rest.strip('"\u201c\u201d')))
            line = self._expect(lines, "players", "players Ada, Ben", after=line.number)
            players = read_players(line.rest, self.game.rules.seats)
            rules: dict[str, str] = {}
            setup: list[SetupLine] = []
            self._moves: Iterator[RecordLine] = iter(())
            for line in lines:
                if line.verb == "rule":
                    name, value = check_rule(self.game, split_words(line.rest))
                    if rules.setdefault(name, value) != value:
                        raise BadInput(f"the rule {name} is already {rules[name]}. Keep one of the two lines")
                elif line.verb in self.game.rules.setup_verbs:
                    setup.append(SetupLine(line.number, (line.verb, *split_words(line.rest))))
                else:
                    self._moves = chain([line], lines)
                    break
        except _PlacedError:
            raise
        except BadInput as error:
            raise self._error(line.number, str(error)) from error
        except Refusal as refusal:
            raise self._error(line.number, explain(self.game, refusal)) from refusal
        self.header = Header(self.game.name, players, rules, tuple(setup), friend=1 if _FRIEND in text else None)

    def start(self, board: Board[Any, Any] | None = None, *, is_new: bool = False) -> Ply[Any, Any]:
        """`is_new` lets the board fill in what the set-up lines leave out."""
        board = board or Board()
        try:
            return Ply.first(self.game.rules, board, board.complete(self.header) if is_new else self.header)
        except Refusal as refusal:
            raise self._error(refusal.line or 1, explain(self.game, refusal)) from refusal

    def replay(
        self, board: Board[Any, Any] | None = None, *, is_new: bool = False
    ) -> Iterator[tuple[int, Ply[Any, Any]]]:
        """The game after the header (as line 0), then after each move and each `undo`, with its line."""
        head = self.start(board, is_new=is_new)
        yield 0, head
        for line in self._moves:
            try:
                if not is_undo(line.text):
                    head = head.play(head.read(line.text), line.source)
                elif head.before is None:
                    raise Refusal(Reason.NOTHING_TO_UNDO)
                else:
                    head = head.before
            except Refusal as refusal:
                is_header = line.verb in ("game", "players", "rule", *self.game.rules.setup_verbs)
                cause = "This line belongs to the header, before the first move." if is_header else ""
                cause = f"{quoted(line.text)}: {cause or explain(self.game, refusal)} {accepted(head)}"
                raise self._error(line.number, cause) from refusal
            yield line.number, head

    def _expect(self, lines: Iterator[RecordLine], verb: str, example: str, after: int) -> RecordLine:
        line = next(lines, None)
        if line is None:
            raise self._error(after + 1, f"the record ends here. A line like `{example}` must come next")
        if line.verb != verb:
            raise self._error(line.number, f"{quoted(line.text)}: a line like `{example}` must come here")
        return line

    def _error(self, number: int, cause: str) -> BadInput:
        return _PlacedError(f"{self.origin}, line {number}: {cause}")


class _PlacedError(BadInput):
    """It names its line already."""


def explain(game: Game, refusal: Refusal) -> str:
    return printable(open_phrasebook(game.name).say(refusal.phrase))


def accepted(head: Ply[Any, Any]) -> str:
    options = [head.rules.write(move) for move in head.prompt.options] or ([UNDO] if head.before else [])
    more = ", …" if len(options) > _LISTED_OPTIONS else ""
    return f"Accepted here: {', '.join(options[:_LISTED_OPTIONS])}{more}"


def players_in(header: str) -> tuple[str, ...]:
    """Of a saved game, even one whose rules are no longer here."""
    found = re.search(r"^players (.*)", header, re.MULTILINE)
    return tuple(found[1].split(", ")) if found else ()


def children_in(header: str) -> tuple[str, ...]:
    return players_in(header)[: 1 if _FRIEND in header else None]


def write_header(header: Header) -> str:
    lines = [f"game {header.game}", f"players {', '.join(header.players)}"]
    lines += [f"rule {name} {value}" for name, value in header.rules.items()]
    lines += [write_words(line.words) for line in header.setup]
    return "".join(f"{line}\n" for line in lines)


def friend_line(header: Header) -> str:
    """For a saved game's header. An exported record does not have it, and so is one of two ordinary players."""
    return "" if header.friend is None else _FRIEND


def write_record(header: Header, moves: Iterable[tuple[str, Source]]) -> str:
    lines = (f"{text}  # {source}" if source in _MARKED else text for text, source in moves)
    return write_header(header) + "".join(f"{line}\n" for line in lines)


def new_header(game: Game, players: Sequence[str], rules: Iterable[Words] = (), language: str = ENGLISH) -> Header:
    """A header from names and house rules that came some other way than in a record. Raises `BadInput`."""
    try:
        checked = read_players(", ".join(players), game.seats)
    except Refusal as refusal:
        raise BadInput(f"players: {explain(game, refusal)}") from refusal
    return seated(game, Header(game.name, checked, dict(check_rule(game, words) for words in rules)), language)


def seated(game: Game, header: Header, language: str) -> Header:
    """The game's friend joins a child who would be too few, under another name if that is the child's too."""
    if len(header.players) in game.rules.seats:
        return header
    (child,), book, usual = header.players, open_phrasebook(game.name, language), phrase("cast.friend")
    is_taken = fold(child) in (fold(each.say(usual)) for each in (book, open_phrasebook(game.name)))
    name = book.say(phrase("friends-other-name", name=usual) if is_taken else usual)
    try:
        return replace(header, players=read_players(f"{child}, {name}", range(2, 3)), friend=1)
    except Refusal as refusal:
        raise BadInput(f"the phrase cast.friend: {explain(game, refusal)}") from refusal
