"""Reading a header's level lines, and refusing a level that could not be built."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from companion.games.kingdomania.parts import (
    KIND_WORDS,
    MAX_LEVELS,
    MAX_NUMBER,
    RECIPE,
    WARP,
    Figure,
    Kind,
    Tile,
    checked,
)
from companion.games.kingdomania.referee.world import Level, World, neighbours_of, steps_from
from companion.games.kingdomania.refusals import Why
from companion.kit import Header, Reason, Refusal, SetupLine, Words, find_player, fold, phrase, quoted, write_words

ITEM, CHARACTER = "item", "character"
SHAPES = {
    "level": "level LEVEL PLAYER",
    "tile": "tile TILE NUMBER WORD...",
    "link": "link TILE TILE...",
    "character": "character NAME SYMBOL+N...",
    "locked": "locked NAME SYMBOL+N...` or `locked item NAME",
}
_NUMBER = re.compile(r"0*([0-9]{1,3})")
_BONUS = re.compile(r"(.+)\+0*([0-9]{1,3})")


@contextmanager
def blaming(line: SetupLine) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.at(refusal.line or line.number)
        raise


def by_level(lines: Iterable[SetupLine]) -> list[list[SetupLine]]:
    """A new group starts at each `level` line."""
    groups: list[list[SetupLine]] = []
    for line in lines:
        if line.words[0] == "level" or not groups:
            groups.append([])
        groups[-1].append(line)
    return groups


def read_world(header: Header) -> World:
    """Raises `Refusal`, with its line."""
    taken: set[tuple[str, str]] = set()
    levels: list[Level] = []
    for first, *rest in by_level(header.setup):
        with blaming(first):
            if first.words[0] != "level":
                raise Refusal(Why.NO_LEVEL_YET)
            if len(levels) == MAX_LEVELS:
                raise Refusal(Why.TOO_MANY_LEVELS, limit=MAX_LEVELS)
            levels.append(_read_level(first, rest, header.players, taken))
    return World(levels)


def _read_level(
    first: SetupLine, lines: Sequence[SetupLine], players: tuple[str, ...], taken: set[tuple[str, str]]
) -> Level:
    def claim(kind: str, name: str) -> None:
        if (kind, fold(checked(name))) in taken:
            raise Refusal(Reason.NAME_TWICE, name=quoted(name))
        taken.add((kind, fold(name)))

    if len(first.words) != 3:
        raise _misshapen("level")
    _, name, player = first.words
    claim("level", name)
    owner = players.index(find_player(players, (player,)))
    tiles: list[Tile] = []
    figures: dict[str, list[Figure]] = {"character": [], "locked": []}
    for line in lines:
        verb, words = line.words[0], line.words[1:]
        with blaming(line):
            if verb == "tile":
                tiles.append(read_tile(words))
                claim("tile", tiles[-1].name)
            elif verb in figures:
                figures[verb].append(_read_figure(verb, words))
                claim("figure", figures[verb][-1].name)
    links = _read_links(first, [line for line in lines if line.words[0] == "link"], tiles)
    _check_tiles(name, tiles)
    for verb, found in figures.items():
        if len(found) != 1:
            raise Refusal(Why.WRONG_FIGURES, level=name, verb=verb, given=len(found))
    level = Level(name, owner, tuple(tiles), links, figures["character"][0], figures["locked"][0])
    joined = steps_from(level.tiles_of(Kind.NEXUS)[0], neighbours_of(tiles, links).__getitem__)
    if cut_off := tuple(tile.name for tile in tiles if tile.name not in joined):
        raise Refusal(Why.CUT_OFF, level=name, tiles=cut_off)
    return level


def _misshapen(verb: str) -> Refusal:
    return Refusal(Why.LINE_SHAPE, shape=SHAPES[verb])


def read_tile(words: Words) -> Tile:
    if len(words) < 2:
        raise _misshapen("tile")
    if not (number := _NUMBER.fullmatch(words[1])):
        raise Refusal(Why.BAD_NUMBER, word=quoted(words[1]), limit=MAX_NUMBER)
    marks = dict.fromkeys(fold(checked(word)) for word in words[2:])
    kinds = [kind for kind in KIND_WORDS if kind in marks] or [Kind.OTHER]
    if len(kinds) > 1:
        raise Refusal(Why.TWO_KINDS, tile=quoted(words[0]), kinds=tuple(kinds))
    symbols = tuple(mark for mark in marks if mark not in (*KIND_WORDS, WARP))
    return Tile(words[0], int(number[1]), kinds[0], WARP in marks, symbols)


def read_bonuses(words: Iterable[str]) -> dict[str, int]:
    bonuses: dict[str, int] = {}
    for word in words:
        if not (bonus := _BONUS.fullmatch(word)):
            raise Refusal(Why.BAD_BONUS, word=quoted(word))
        symbol = fold(checked(bonus[1]))
        bonuses[symbol] = max(int(bonus[2]), bonuses.get(symbol, 0))
    return bonuses


def is_bonus(word: str) -> bool:
    return _BONUS.fullmatch(word) is not None


def figure_words(verb: str, figure: Figure) -> Words:
    """The line that reads back as this figure and no other. Raises `Refusal` if there is none."""
    if figure.is_item:
        check_item_name(figure.name)
        return (verb, ITEM, figure.name)
    mark = (CHARACTER,) if verb == "locked" and figure.name.casefold() == ITEM else ()
    return (verb, *mark, figure.name, *figure.words())


def check_item_name(name: str) -> None:
    if is_bonus(name):
        raise Refusal(Why.ITEM_LIKE_BONUS, name=quoted(name))


def check_unambiguous(line: SetupLine) -> None:
    """Only for a new game. In one that has been played, `locked item a+1` was a character, and must stay one."""
    verb, *words = line.words
    if verb == "locked" and len(words) == 2 and words[0].casefold() == ITEM and is_bonus(words[1]):
        clear = write_words((verb, CHARACTER, *words))
        raise Refusal(Why.ITEM_OR_CHARACTER, name=quoted(words[1]), shape=clear).at(line.number)


def _read_figure(verb: str, words: Words) -> Figure:
    if not words:
        raise _misshapen(verb)
    # A character may be called Item or Character, and then its bonuses give it away.
    mark = words[0].casefold() if verb == "locked" and not (words[1:] and is_bonus(words[1])) else None
    if mark == CHARACTER and words[1:]:
        words = words[1:]
    elif mark == ITEM:
        if len(words) != 2:
            raise _misshapen(verb)
        return Figure(words[1], is_item=True)
    return Figure(words[0], bonuses=read_bonuses(words[1:]))


def _read_links(first: SetupLine, lines: Iterable[SetupLine], tiles: Iterable[Tile]) -> tuple[tuple[str, str], ...]:
    names = {fold(tile.name): tile.name for tile in tiles}
    links: dict[frozenset[str], tuple[str, str]] = {}
    for line in lines:
        with blaming(line):
            if len(line.words) < 3:
                raise _misshapen("link")
            if stranger := next((word for word in line.words[1:] if fold(word) not in names), None):
                raise Refusal(Why.LINK_STRANGER, name=quoted(stranger), level=first.words[1], line=first.number)
            for one, other in pairwise(names[fold(word)] for word in line.words[1:]):
                if one == other:
                    raise Refusal(Why.LINK_TO_ITSELF, tile=one, level=first.words[1], line=first.number)
                links.setdefault(frozenset((one, other)), (one, other))
    return tuple(links.values())


def _check_tiles(level: str, tiles: Iterable[Tile]) -> None:
    counts = Counter(tile.kind for tile in tiles)
    if wrong := tuple(
        phrase("kind.count", kind=kind.spoken, given=counts[kind], wanted=wanted)
        for kind, wanted in RECIPE.items()
        if counts[kind] != wanted
    ):
        raise Refusal(Why.WRONG_TILES, level=level, counts=wrong)
