"""What is in your box? A question for each piece that the companion can replace, by buttons and voice."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.base.phrasebook import Phrasebook
from companion.engine.controls import Piece
from companion.engine.cues import Show
from companion.engine.game import Game
from companion.engine.meanings import Reply
from companion.outputs.events import Details, Display, Effect
from companion.station.dialogue import Ask
from companion.station.station import Activity, Station
from companion.store.box import missing_pieces, save_missing_pieces
from hw.events import OK, SEAT_BUTTONS, UNDO

LOST_BUTTON = "c"
LOOKING_SECONDS = 180.0
"""A check that a grown-up has walked away from is not left for children to finish."""


def box_contents(game: Game, book: Phrasebook) -> list[dict[str, Any]]:
    """Each piece as JSON, in the words of this game's phrasebook. Raises `BadInput` if `box.toml` is faulty."""
    missing = missing_pieces(game)
    return [
        {
            "name": piece.name,
            "label": book.say(_name(piece)),
            "stand_in": "printed" if piece.printed else "played",
            "offer": book.say(_offer(piece)),
            "missing": piece.name in missing,
        }
        for piece in game.controls.pieces
    ]


def _name(piece: Piece) -> Phrase:
    return phrase(f"piece.{piece.name}")


def _offer(piece: Piece) -> Phrase:
    return phrase("box.printed" if piece.printed else "box.played", piece=_name(piece))


class BoxCheck(Activity):
    """Nothing is saved until the last answer. `when_done` is given the closing words, once, in common phrases only.

    Making one raises `BadInput` if `box.toml` is faulty.
    """

    def __init__(self, station: Station, game: Game, when_done: Callable[[Phrase], object]) -> None:
        self.game_name = game.name
        self.is_saved = False
        super().__init__(station)
        self._game = game
        self._when_done = when_done
        self._pieces = game.controls.pieces
        self._lost_before = missing_pieces(game)
        self._is_lost: list[bool] = []

    def begin(self) -> None:
        if self._pieces:
            self._ask(phrase("box.welcome", title=phrase("title")))
        else:
            self._finish(phrase("box.nothing-to-check"))

    def backdrop(self) -> Display:
        standing = (phrase("box.progress", number=len(self._is_lost) + 1, total=len(self._pieces)),)
        return Display((), details=lambda: Details(standing, pictures={LOST_BUTTON: phrase("box.lost")}))

    def pressed(self, button: str) -> None:
        self.station.dialogue.again()

    def dismissed(self, *, is_expired: bool) -> None:
        self._finish(phrase("box.left"))

    def _go_back(self) -> None:
        if self._is_lost:
            self._is_lost.pop()
            self._ask(show=Show.UNDO)
        else:
            self._finish(phrase("box.left"))

    def _answer(self, *, is_lost: bool) -> None:
        piece = self._pieces[len(self._is_lost)]
        self._is_lost.append(is_lost)
        if len(self._is_lost) == len(self._pieces):
            self._save()
        elif is_lost:
            self._ask(_offer(piece), show=Show.SPARKLE)
        else:
            self._ask(phrase("box.good"))

    def _ask(self, *first: Phrase, show: Show = Show.STEP) -> None:
        piece = self._pieces[len(self._is_lost)]
        ask = phrase("box.found" if piece.name in self._lost_before else "box.have", piece=_name(piece))
        words = (ask, phrase("box.buttons"))
        answers: dict[str, Reply] = dict.fromkeys((*SEAT_BUTTONS, LOST_BUTTON), partial(self._answer, is_lost=True))
        answers |= {OK: partial(self._answer, is_lost=False), UNDO: self._go_back}
        # Once the family is answering, they know the buttons.
        say = (*first, ask) if first and self._is_lost else (*first, *words)
        question = Ask(words, answers, lit=tuple(range(len(SEAT_BUTTONS))), seconds=LOOKING_SECONDS)
        self.station.dialogue.put(question, say=say, effects=(Effect(show),))

    def _save(self) -> None:
        lost = [piece for piece, is_lost in zip(self._pieces, self._is_lost, strict=True) if is_lost]
        try:
            save_missing_pieces(self._game, (piece.name for piece in lost))
        except BadInput as error:
            self.station.warn(str(error))
            self._is_lost.pop()
            self._ask(phrase("box.not-saved"), show=Show.QUESTION)
            return
        self.is_saved = True
        # Whatever comes next may not know this game's phrases, so the pieces are put into words here.
        played, printed = (
            tuple(self.station.book.say(_name(piece)) for piece in lost if bool(piece.printed) == is_printed)
            for is_printed in (False, True)
        )
        kind = "both" if played and printed else "played" if played else "printed" if printed else "whole"
        self._finish(phrase(f"box.saved.{kind}", played=played, printed=printed))

    def _finish(self, words: Phrase) -> None:
        self.station.dialogue.close()
        self._when_done(words)
