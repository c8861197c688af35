"""A spinner's wedges: the `[spinner]` table of a board file."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.base.toml import Section

LINE = "line"
MAX_WEDGES = 36


@dataclass(frozen=True)
class Wheel:
    wedges: tuple[str, ...]
    lines: tuple[float, ...]
    """Where each wedge starts, in degrees clockwise."""

    @classmethod
    def even(cls, wedges: Iterable[str]) -> "Wheel":
        faces = tuple(wedges)
        return cls(faces, tuple(360 * place / len(faces) for place in range(len(faces))))

    @classmethod
    def read(cls, section: Section, faces: Iterable[str] | None = None) -> "Wheel | None":
        """`faces` are the words that a wedge may be; without them it may be any."""
        section.allow("wedges", "lines")
        if not list(section):
            return None
        wedges = section.words("wedges", faces) if faces else tuple(map(str.casefold, section.texts("wedges")))
        if not 1 <= len(wedges) <= MAX_WEDGES:
            raise section.error("wedges", f"it lists {len(wedges)} wedges. List from 1 to {MAX_WEDGES}, clockwise")
        if "lines" not in section:
            return cls.even(wedges)
        wheel = cls(wedges, tuple(line % 360 for line in section.numbers("lines", 0, 360)))
        if len(wheel.lines) != len(wedges):
            raise section.error("lines", f"it has {len(wheel.lines)} angles. Give one for each of {len(wedges)} wedges")
        if len(set(wheel.lines)) < len(wedges) or round(sum(wheel.widths)) != 360:
            raise section.error("lines", "the angles must rise clockwise, once round the spinner")
        return wheel

    @property
    def widths(self) -> tuple[float, ...]:
        ends = (*self.lines[1:], self.lines[0])
        return tuple((end - start) % 360 or 360 for start, end in zip(self.lines, ends, strict=True))

    @property
    def shares(self) -> dict[str, float]:
        """Each face's chance."""
        shares = dict.fromkeys(self.wedges, 0.0)
        for face, width in zip(self.wedges, self.widths, strict=True):
            shares[face] += width / 360
        return shares

    def face(self, degrees: float, line_degrees: float = -1) -> str:
        """The wedge under the arrow, or `LINE` within `line_degrees` of an edge."""
        if any(abs((degrees - line + 180) % 360 - 180) <= line_degrees for line in self.lines):
            return LINE
        return min(zip(((degrees - line) % 360 for line in self.lines), self.wedges, strict=True))[1]

    def middle(self, face: str) -> float:
        """An angle at which the arrow shows this face."""
        if face == LINE:
            return self.lines[0]
        place = self.wedges.index(face)
        return (self.lines[place] + self.widths[place] / 2) % 360
