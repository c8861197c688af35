"""One thing to cut out, as SVG in millimetres.

Anything with two sides is folded over: no home printer lines up its two sides well enough for a secret token.
"""

from collections.abc import Callable
from enum import StrEnum
from html import escape
from typing import NamedTuple

from companion.base.phrase import Phrase

SMALLEST = 12
_BLEED = 1.5
"""Colour runs this far past a token's edge, so that a wobbly cut does not mark its back."""
_PAWN_WIDTH, _PAWN_FOOT = 0.86, 0.3
_CREAM = "#fff7e6"
_CUT = 'class="cut" fill="none" stroke-width=".2"'
_FOLD = 'fill="none" stroke-width=".25" stroke-dasharray="1.5 1.5"'


class Shape(StrEnum):
    CARD = "card"
    CAP = "cap"
    TOKEN = "token"
    PAWN = "pawn"

    @property
    def largest(self) -> int:
        """The size at which one still fits a page."""
        return {Shape.TOKEN: 100, Shape.PAWN: 80}.get(self, 180)


class Cutout(NamedTuple):
    face: str
    """A symbol as `sheet/id`, a colour as `#rrggbb`, or text."""
    back: str = ""
    caption: Phrase | None = None
    corner: str = ""


class Drawing(NamedTuple):
    width: float
    height: float
    svg: str


def draw(shape: Shape, cutout: Cutout, size: float, say: Callable[[Phrase], str]) -> Drawing:
    match shape:
        case Shape.CARD:
            return _card(cutout, size, say(cutout.caption) if cutout.caption else "")
        case Shape.CAP:
            return _cap(cutout, size)
        case Shape.TOKEN:
            return _token(cutout, size)
        case Shape.PAWN:
            return _pawn(cutout, size)


def _stamp(symbol: str, x: float, y: float, size: float) -> str:
    if symbol.startswith("#"):
        disc = f'cx="{x:g}" cy="{y:g}" r="{size * 0.45:g}" stroke-width="{size * 0.04:g}"'
        return f'<circle {disc} fill="{escape(symbol)}"/>'
    if "/" not in symbol:
        return f'<text x="{x:g}" y="{y + size * 0.28:g}" font-size="{size * 0.8:g}">{escape(symbol)}</text>'
    place = f'x="{x - size / 2:g}" y="{y - size / 2:g}" width="{size:g}" height="{size:g}"'
    return f'<use href="#{escape(symbol.replace("/", "--"))}" {place}/>'


def _folded_over(side: str, width: float, fold: float) -> str:
    return f'<g transform="rotate(180 {width / 2:g} {fold:g})">{side}</g>'


def _card(cutout: Cutout, size: float, caption: str) -> Drawing:
    middle = size / 2
    # A long caption gets smaller letters, which are about 0.62 of their height wide.
    letters = size * min(0.1, 0.84 / (0.62 * max(1, len(caption))))
    parts = (
        f'<rect x="{size * 0.04:g}" y="{size * 0.04:g}" width="{size * 0.92:g}" height="{size * 0.92:g}" '
        f'rx="{size * 0.1:g}" fill="{_CREAM}" stroke-width="{size * 0.014:g}"/>',
        _stamp(cutout.face, middle, size * (0.44 if caption else 0.5), size * 0.66),
        _stamp(cutout.corner, size * 0.15, size * 0.15, size * 0.16) if cutout.corner else "",
        f'<text x="{middle:g}" y="{size * 0.89:g}" font-size="{letters:g}">{escape(caption)}</text>',
        f'<rect width="{size:g}" height="{size:g}" {_CUT}/>',
    )
    return Drawing(size, size, "".join(parts))


def _cap(cutout: Cutout, size: float) -> Drawing:
    middle = size / 2
    corner = _stamp(cutout.corner, middle, size * 0.885, size * 0.17) if cutout.corner else ""
    face = _stamp(cutout.face, middle, size * (0.46 if corner else 0.5), size * 0.66)
    return Drawing(size, size, f'{face}{corner}<circle cx="{middle:g}" cy="{middle:g}" r="{middle:g}" {_CUT}/>')


def _token(cutout: Cutout, size: float) -> Drawing:
    side = size + 2 * _BLEED
    x, y = side / 2, side * 1.5

    def disc(symbol: str) -> str:
        paper = f'<circle cx="{x:g}" cy="{y:g}" r="{side / 2:g}" fill="{_CREAM}" stroke="none"/>'
        return paper + _stamp(symbol, x, y, size * 0.74)

    parts = (
        _folded_over(disc(cutout.back), side, side),
        disc(cutout.face),
        f'<circle cx="{x:g}" cy="{y:g}" r="{size / 2:g}" {_CUT}/>',
        f'<path d="M0 {side:g}h{side:g}" {_FOLD}/>',
    )
    return Drawing(side, 2 * side, "".join(parts))


def _pawn(cutout: Cutout, size: float) -> Drawing:
    """A tent: foot, back, front, foot."""
    width, foot = size * _PAWN_WIDTH, size * _PAWN_FOOT
    top, height = foot + size, 2 * (foot + size)

    def side(symbol: str) -> str:
        return _stamp(symbol, width / 2, top + size * 0.54, width * 0.96)

    folds = "".join(f"M0 {y:g}h{width:g}" for y in (foot, top, top + size))
    parts = (
        f'<rect y="{foot:g}" width="{width:g}" height="{2 * size:g}" fill="{_CREAM}" stroke="none"/>',
        _folded_over(side(cutout.back), width, top),
        side(cutout.face),
        f'<path d="{folds}" {_FOLD}/><rect width="{width:g}" height="{height:g}" {_CUT}/>',
    )
    return Drawing(width, height, "".join(parts))
