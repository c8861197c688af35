"""Lays sets out on pages, as one HTML file that needs nothing else."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from companion.base import folders
from companion.base.errors import BadInput, quoted
from companion.base.phrase import phrase
from companion.base.phrasebook import ENGLISH, Phrasebook, open_phrasebook
from companion.engine.game import Game
from companion.outputs.printing.sets import CARDS, FACES, Set, printable_sets
from companion.outputs.printing.shapes import Drawing, Shape, draw

OPENING = '<!doctype html>\n<!-- Made by "companion print" -->\n'
WIDTH, HEIGHT = 188, 210
"""The room for cut-outs, in millimetres. With its heading and ruler a page fits both A4 and Letter, unscaled."""
_GAP = 3.0
_RULER = 100
_PEN = 'stroke="#3b2a3f" stroke-width="3" stroke-linecap="round" stroke-linejoin="round"'
_STYLE = """
@page { margin: 10mm }
body { margin: 0; color: #3b2a3f; font: 9pt/1.3 ui-rounded, Nunito, system-ui, sans-serif; print-color-adjust: exact }
section { width: 188mm; height: 256mm; margin: auto; break-inside: avoid }
section + section { break-before: page }
header { height: 29mm; overflow: hidden }
footer { display: flex; align-items: end; gap: 4mm; height: 17mm; overflow: hidden; font-size: 8pt }
h1 { margin: 0 0 1mm; font-size: 14pt }
p { margin: 0 0 1mm }
svg { display: block; flex: none; overflow: visible }
text { fill: #3b2a3f; stroke: none; font-weight: 800; text-anchor: middle }
@media screen { body { background: #fbe7bd } section { margin: 8mm auto; padding: 10mm; background: #fff } }
"""


def sheet(game: Game, names: Sequence[str] = (CARDS,), size: float | None = None, language: str = ENGLISH) -> str:
    """The named sets, each at `size` millimetres or else its usual size. Raises `BadInput`."""
    book = open_phrasebook(game.name, language)
    pages = [page for name in names for page in _pages(_find(game, name).sized(size), book)]
    return (
        f'{OPENING}<html lang="{escape(language)}"><meta charset="utf-8">'
        f"<title>{escape(book.say(phrase('title')))}</title><style>{_STYLE}</style>\n"
        f'<svg width="0" height="0" aria-hidden="true">{_symbols("common")}{_symbols(game.name)}</svg>\n'
        f"<main>{''.join(pages)}</main></html>\n"
    )


def _find(game: Game, name: str) -> Set:
    sets = printable_sets(game)
    if name in sets:
        return sets[name]
    choices = f"For {game.name} you can print: {', '.join(sets)}"
    if any(piece.name == name for piece in game.controls.pieces):
        raise BadInput(f"the {name} is not printed: the companion plays its part (see `companion box`). {choices}")
    if name == FACES and "spinner" in game.board.keys:
        raise BadInput(f"the spinner's faces are not known. Run `companion board teach {game.name}` first. {choices}")
    raise BadInput(f"there is no {quoted(name)} to print. {choices}")


def _symbols(name: str) -> str:
    """A sheet of art, with its ids kept apart from the other sheet's."""
    path = folders.shipped() / "art" / f"{name}.svg"
    if not path.is_file():
        return ""
    defs = path.read_text(encoding="utf-8").partition("<defs>")[2].rpartition("</defs>")[0]
    return "<defs>" + re.sub(r'( id="| href="#)', lambda found: f"{found[1]}{name}--", defs) + "</defs>"


def _pages(chosen: Set, book: Phrasebook) -> Iterator[str]:
    drawings = [draw(chosen.shape, cutout, chosen.size, book.say) for cutout in chosen.cutouts]
    # Tokens touch, so that a whole row is folded at once.
    gap = 0.0 if chosen.shape is Shape.TOKEN else _GAP
    across = int((WIDTH + gap) // (drawings[0].width + gap))
    down = int((HEIGHT + _GAP) // (drawings[0].height + _GAP))
    title = book.say(phrase("print.title", game=phrase("title"), what=chosen.title, size=f"{round(chosen.size, 1):g}"))
    words = [book.say(phrase(key)) for key in (f"print.how.{chosen.shape}", "print.small-parts")]
    for first in range(0, len(drawings), across * down):
        yield (
            f"<section><header><h1>{escape(title)}</h1>{''.join(f'<p>{escape(line)}</p>' for line in words)}</header>"
            f'<svg width="{WIDTH}mm" height="{HEIGHT}mm" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
            f'aria-label="{escape(title)}" {_PEN}>{_rows(drawings[first : first + across * down], across, gap)}</svg>'
            f"<footer>{_ruler()}<p>{escape(book.say(phrase('print.ruler')))}</p></footer></section>\n"
        )


def _rows(drawings: Sequence[Drawing], across: int, gap: float) -> str:
    return "".join(
        f'<g transform="translate({place % across * (width + gap):g} {place // across * (height + _GAP):g})">{svg}</g>'
        for place, (width, height, svg) in enumerate(drawings)
    )


def _ruler() -> str:
    marks = "".join(f"M{at} 6v-{5 if at % 50 == 0 else 3}" for at in range(0, _RULER + 1, 10))
    return (
        f'<svg class="ruler" width="{_RULER}mm" height="8mm" viewBox="0 0 {_RULER} 8" aria-hidden="true">'
        f'<path d="M0 6h{_RULER}{marks}" fill="none" stroke="#3b2a3f" stroke-width=".3"/></svg>'
    )
