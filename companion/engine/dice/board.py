"""The owner's copy of a dice game: the order of its spinner's wedges, and where its track's jumps are."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Self

from companion.base.phrase import Phrase, phrase
from companion.base.toml import Section
from companion.engine.board_questions import (
    DONE,
    Part,
    Pupil,
    Question,
    ReadBack,
    Teacher,
    Teaching,
    doubts,
    teach_spinner,
    typed_number,
)
from companion.engine.dice.buttons import Buttons
from companion.engine.dice.parts import LONGEST, Thing, Track, name_of, taught_track
from companion.engine.dice.rules import TRACK, DiceRules, Table, read_jumps, write_jumps
from companion.engine.moves import Header, Refusal, SetupLine
from companion.engine.ply import Board
from companion.engine.wheel import Wheel

SPINNER = "spinner"
_LONGER = 20
"""A track that is longer than the declared one by more than this has to be typed."""


class DiceBoard(Board[Table, None]):
    """Each game has a subclass of its own, since a board is read before there is a game."""

    rules: ClassVar[DiceRules]
    buttons: ClassVar[Buttons]
    asks_for_faces = True
    track: Track | None = None
    """As it was taught."""

    @classmethod
    def of(cls, rules: DiceRules, buttons: Buttons) -> "type[DiceBoard]":
        keys = (SPINNER,) * (rules.die.piece == SPINNER) + rules.setup_verbs
        wedges = f"[{SPINNER}]\nwedges = {list(rules.die.wheel.wedges)}\n" * (SPINNER in keys)
        own = {"rules": rules, "buttons": buttons, "keys": keys, "roller": rules.die.piece}
        sample = f"# A made-up sample: the game as it is declared.\nsample = true\n{wedges}"
        return type(cls.__name__, (cls,), own | {"has_face_buttons": buttons.has_faces, "sample": sample})

    @property
    def keyed_faces(self) -> tuple[str, ...]:
        faces = tuple(self.rules.die.faces)
        return tuple(sorted(faces, key=int)) if all(map(str.isdigit, faces)) else ()

    @classmethod
    def read(cls, file: Section) -> Self:
        board, section = cls(), file.table(TRACK)
        board.wheel = Wheel.read(file.table(SPINNER), cls.rules.die.faces)
        section.allow("last", "jumps")
        if list(section) and (track := taught_track(cls.rules.things)):
            last = section.integer("last", 2, LONGEST, track.most)
            try:
                jumps = read_jumps(last, section.texts("jumps") if "jumps" in section else write_jumps(track.jumps))
            except Refusal as refusal:
                how = f'Write "4-14" for a jump from 4 to 14, once for each space, and within 1 to {last}'
                raise section.error("jumps", f"{refusal.phrase.slots['jump']} cannot be. {how}") from refusal
            board.track = track.with_jumps(last, jumps)
        return board

    def complete(self, header: Header) -> Header:
        if self.track is None or header.setup:
            return header
        return replace(header, setup=(SetupLine(0, (TRACK, str(self.track.most), *write_jumps(self.track.jumps))),))

    def layout(self) -> dict[str, Any]:
        track = self.track
        return self.drawn([track if track and each.name == track.name else each for each in self.rules.things])

    def drawn(self, things: Sequence[Thing]) -> dict[str, Any]:
        """All that the page needs to draw these tracks and piles."""

        def shown(thing: Thing) -> dict[str, Any]:
            jumps = list(thing.jumps.items()) if isinstance(thing, Track) else None
            return {"name": thing.name, "most": thing.most, "each": thing.each, "jumps": jumps}

        pictures = {word: self.buttons.picture(word) for word in sorted(self.rules.words)}
        return {"things": list(map(shown, things)), "pictures": pictures, "cards": self.buttons.cards}

    def drawing(self) -> tuple[str, ...]:
        if self.track is None:
            return ()
        jumps = textwrap.wrap(" ".join(write_jumps(self.track.jumps)), 100, initial_indent="  ", subsequent_indent="  ")
        return (f"The track ends at {self.track.most}. Its jumps", *(jumps or ["  none"]))

    def gaps(self) -> tuple[str, ...]:
        gaps = {
            "The spinner is not taught, so a sensor cannot read it.": SPINNER in self.keys and not self.wheel,
            "The track is not taught, so the game's own is used.": TRACK in self.keys and not self.track,
        }
        return tuple(gap for gap, holds in gaps.items() if holds)

    @classmethod
    def teacher(cls) -> Teacher:
        parts = {
            TRACK: Part(TRACK, partial(_teach_track, taught_track(cls.rules.things)), read_back=_track_heard),
            SPINNER: Part(SPINNER, partial(_teach_spinner, cls.rules)),
        }
        return tuple(part for name, part in parts.items() if name in cls.keys)


def _teach_spinner(rules: DiceRules, pupil: Pupil) -> Teaching:
    return teach_spinner({face: name_of(face) for face in rules.die.faces}, (), pupil.is_spinner_sensed)


def _teach_track(declared: Any, _: Pupil) -> Teaching:
    likely = _numbers(range(2, min(declared.most + _LONGER, LONGEST) + 1))
    last = int(
        (yield Question(phrase("teach.last"), likely, first=str(declared.most), typed=typed_number(2, LONGEST))).value
    )
    jumps: dict[int, int] = {}
    while starts := _numbers(space for space in range(1, last) if declared.jumps and space not in jumps):
        ask, pressing = (
            phrase("teach.next-jump" if jumps else "teach.jump"),
            None if jumps else phrase("teach.press.jump"),
        )
        answer = yield Question(ask, starts, {"c": DONE}, str(max(jumps, default=0) + 1), pressing=pressing)
        if answer.value == DONE:
            break
        ends = _numbers(space for space in range(last + 1) if space != int(answer.value))
        end = yield Question(phrase("teach.jump-to", count=int(answer.value)), ends, first=str(int(answer.value) + 1))
        jumps[int(answer.value)] = int(end.value)
    return {TRACK: {"last": last, "jumps": write_jumps(jumps)}}


def _numbers(numbers: Iterable[int]) -> dict[str, Phrase]:
    return {str(number): name_of(str(number)) for number in numbers}


def _track_heard(board: DiceBoard) -> ReadBack:
    assert board.track is not None
    jumps, has_jumps = board.track.jumps, any(getattr(thing, "jumps", ()) for thing in board.rules.things)
    heard = [phrase("teach.heard.last", count=board.track.most)]
    heard += [
        phrase(f"teach.heard.{'up' if end > start else 'down'}", start=start, end=end)
        for start, end in sorted(jumps.items())
    ]
    return ReadBack(heard, doubts(no_jumps=not jumps and has_jumps, chained=bool(jumps.keys() & set(jumps.values()))))
