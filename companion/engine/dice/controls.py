"""What the buttons and tiles of a dice game mean, and what a grown-up can put right."""

from collections.abc import Iterator, Mapping
from functools import partial

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import COLOURS, Moment, Piece
from companion.engine.dice.buttons import Buttons
from companion.engine.dice.cardboard import Head, board_of, fix
from companion.engine.dice.go import Box
from companion.engine.dice.parts import Pile, Track, name_of
from companion.engine.dice.rules import DiceRules, Table
from companion.engine.fixes import Fix
from companion.engine.meanings import Choice, Choose, Hear, Meaning, Say, playing
from companion.engine.moves import Move, move
from companion.engine.reporting import Reporting
from companion.engine.reports import Report
from companion.engine.setting import Spinning
from companion.engine.tiles import Tile

At = Moment[Table, None]

_SAME_ROLL_SECONDS = 3.0


def expected(at: At) -> set[str]:
    """The reports that would answer the prompt. With their own die they may have gone on to the next roll."""
    told, is_own = at.following.told, at.setting.spinning is Spinning.KEYED
    chances = [chance for node, chance in told.coming if (node is told or is_own) and not chance.is_slip]
    return {signal.what for chance in chances for signal in chance.signals}


def label_of(box: Box, place: int) -> Phrase:
    thing, seat = box.places[place]
    name = name_of(thing.name)
    return name if seat is None else phrase("whose", player=box.players[seat], thing=name)


class DiceControls(Reporting[Table, None]):
    @classmethod
    def of(cls, rules: DiceRules, buttons: Buttons) -> "type[DiceControls]":
        pawns, counters = list[str](), list[str]()
        for thing in rules.things:
            seats, picture = range(rules.seats[-1] if thing.each else 1), buttons.picture(thing.name)
            if isinstance(thing, Track):
                pawns += [f"common/seat-{seat + 1}" for seat in seats] if thing.each else [picture]
            elif isinstance(thing, Pile):
                counters += [picture] * thing.most * len(seats)
        printed = [Piece(name, len(each), tuple(each)) for name, each in (("pawns", pawns), ("counters", counters))]
        pieces = (Piece(rules.die.piece), *(piece for piece in printed if piece.printed))
        return type(cls.__name__, (cls,), {"pieces": pieces})

    def __init__(self) -> None:
        super().__init__()
        self._pressed = ("", float("-inf"))

    def colour(self, at: At, colour: str) -> Meaning:
        if colour in expected(at):
            return self.picture(at, colour)
        is_wrong = (asked := at.head.state.asked) and set(asked.options) & set(COLOURS)
        return Say((phrase("choose.not", option=name_of(colour)),)) if is_wrong else None

    def picture(self, at: At, button: str) -> Meaning:
        """The same face again so soon is the same roll. The follower would doubt both."""
        (last, when), self._pressed = self._pressed, (button, at.now)
        is_repeat = last == button and at.now - when < _SAME_ROLL_SECONDS and at.following.is_taken
        return Say(repeats_prompt=False) if is_repeat and not at.head.state.asked else Hear(Report(button))

    def tiles(self, at: At) -> list[Tile]:
        board = board_of(at.head)
        if asked := at.head.state.asked:
            options = board.buttons.for_options(asked.options).items()
            return [self._tile(at, move("choose", option), button) for option, button in options]
        # The pictures keep their places, whatever the told story could make of them.
        tiles = super().tiles(at)
        verb, faces = board.rules.die.verb, list(board.rules.die.faces)
        buttons = board.buttons.of if board.has_face_buttons else {face: f"spin {face}" for face in faces}
        is_own = at.setting.spinning is Spinning.KEYED and not at.head.is_over
        rolls = [self._tile(at, move(verb, face), buttons[face]) for face in faces if is_own]
        is_known = at.setting.spinning is Spinning.STAND_IN and None not in at.following.told.values[1:]
        events = () if is_known or at.head.is_over else board.rules.events
        others = (each for each in tiles if each.move.verb not in (verb, "landed"))
        return [*rolls, *(self._tile(at, move("landed", each), board.buttons.of[each]) for each in events), *others]

    def stand_ins(self, at: At) -> Mapping[str, Phrase]:
        return {} if at.head.state.asked else super().stand_ins(at)

    def fixable(self, head: Head) -> Iterator[Fix | Choice]:
        if head.present[1:]:
            yield Fix("turn", None, head.state.seat)
        for place in range(len(head.state.values)):
            yield Choice(phrase("fix.thing", thing=label_of(head.state.box, place)), partial(_numbers, head, place))

    def _tile(self, at: At, shown: Move, button: str) -> Tile:
        return Tile(shown, partial(self.picture, at, button))


def _numbers(head: Head, place: int) -> Choose:
    box, could_be = head.state.box, sorted(head.state.values[place])
    thing = box.places[place][0]
    choices = [playing(head, name_of(str(number)), fix(box, place, number)) for number in range(thing.most + 1)]
    title = phrase("fix.which-space" if isinstance(thing, Track) else "fix.how-many")
    return Choose(title, choices, could_be[len(could_be) // 2])
