"""Spelling out a new game's levels from the collection, so that the owner says only how the tiles were joined."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.games.kingdomania.collection import Collection
from companion.games.kingdomania.parts import Figure
from companion.games.kingdomania.referee.levels import blaming, by_level, check_unambiguous, figure_words
from companion.games.kingdomania.refusals import Why
from companion.kit import Header, Refusal, SetupLine, fold, quoted

_FIGURE_VERBS = ("character", "locked")


def complete(collection: Collection, header: Header) -> Header:
    """A line that is added carries the number of the line that called for it. Raises `Refusal`."""
    for line in header.setup:
        check_unambiguous(line)
    named = {fold(word) for line in header.setup if line.words[0] in _FIGURE_VERBS for word in line.words[1:3]}
    spare = [figure for key, figure in collection.figures.items() if key not in named]
    levels = []
    for place, lines in enumerate(by_level(header.setup)):
        if lines[0].words[0] != "level":
            lines = [SetupLine(lines[0].number, ("level",)), *lines]
        usual = ("level", str(place + 1), header.players[place % len(header.players)])
        first = lines[0]._replace(words=(*lines[0].words, *usual[len(lines[0].words) :]))
        levels.append([first, *_spelled_out(collection, lines[1:])])
    # Every level needs a character, so those are dealt before any is locked up.
    for verb in _FIGURE_VERBS:
        for lines in levels:
            figure = next((figure for figure in spare if verb == "locked" or not figure.is_item), None)
            if figure and all(line.words[0] != verb for line in lines):
                spare.remove(figure)
                lines.append(_figure_line(lines[0], verb, figure))
    return replace(header, setup=tuple(line for lines in levels for line in lines))


def _spelled_out(collection: Collection, lines: Sequence[SetupLine]) -> Iterator[SetupLine]:
    described = {fold(line.words[1]) for line in lines if line.words[0] == "tile" and len(line.words) > 2}
    wanted: dict[str, tuple[int, str]] = {}
    for number, (verb, *words) in lines:
        if verb == "link" or (verb == "tile" and len(words) == 1):
            wanted |= {
                fold(word): (number, word) for word in words if fold(word) not in described and fold(word) not in wanted
            }
    for key, (number, word) in wanted.items():
        if key not in collection.tiles:
            raise Refusal(Why.NOT_COLLECTED, name=quoted(word)).at(number)
        yield SetupLine(number, ("tile", collection.tiles[key].name, *collection.tiles[key].words()))
    for line in lines:
        verb, *words = line.words
        # A level that is written out in full stands as it is, even with a character that has no bonuses.
        if verb in _FIGURE_VERBS and wanted and collection.figures and len(words) == 1:
            if (figure := collection.figures.get(fold(words[0]))) is None:
                names = tuple(known.name for known in collection.figures.values())
                raise Refusal(Why.FIGURE_NOT_COLLECTED, name=quoted(words[0]), names=names).at(line.number)
            if verb == "character" and figure.is_item:
                raise Refusal(Why.NOT_A_CHARACTER, figure=figure.name).at(line.number)
            yield _figure_line(line, verb, figure)
        elif verb != "tile" or len(words) != 1:
            yield line


def _figure_line(cause: SetupLine, verb: str, figure: Figure) -> SetupLine:
    with blaming(cause):
        return cause._replace(words=figure_words(verb, figure))
