"""What the follower needs of a dice game: its chances, and the questions that a child can answer by looking."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, cast

from companion.base.phrase import Phrase, phrase
from companion.engine.cardboard import Cardboard, Chance, Look, Sight, who_won
from companion.engine.dice.board import DiceBoard
from companion.engine.dice.buttons import FLAG, FLAG_BUTTON
from companion.engine.dice.go import LOST, WON, Box, Ending
from companion.engine.dice.parts import BLIND, UNSEEN, Track, name_of
from companion.engine.dice.rules import Table
from companion.engine.dice.turns import Turn
from companion.engine.meanings import Fact
from companion.engine.moves import Move, Refusal, move
from companion.engine.ply import Ply
from companion.engine.reports import ME, Habit, Signal
from companion.engine.setting import Setting, Spinning, Way
from companion.engine.wheel import LINE

Head = Ply[Table, None]

_ON_A_LINE, _REPORTED, _OVER_UNAWARES, _WRONG_BUTTON = 0.04, 0.85, 0.008, 0.02
"""Assumptions, as every rate of the follower's is."""
_OWN_TOLERANCE, _SHARED_TOLERANCE = 0.15, 0.5
"""What all share may change at any turn, so any pause puts it in doubt."""


def board_of(head: Head) -> DiceBoard:
    return cast(DiceBoard, head.board)


def is_blind(setting: Setting) -> bool:
    """Whether no face ever reaches the companion."""
    return setting.spinning is Spinning.UNSENSED


def about(form: str, box: Box, place: int, count: int) -> Phrase:
    """One number on the table, as a question to `look` at or as how the game is `standing`."""
    thing, seat = box.places[place]
    key = f"{form}.{'' if seat is None else 'own-'}{'track' if isinstance(thing, Track) else 'pile'}"
    whose = {} if seat is None else {"player": box.players[seat]}
    return phrase(key, thing=name_of(thing.name), count=count, **whose)


def fix(box: Box, place: int, value: int | str) -> Move:
    thing, seat = box.places[place]
    return move("fix", thing.name, *([] if seat is None else [box.players[seat]]), value)


def ending_move(box: Box, ending: Ending) -> Move:
    return move("winner", box.players[ending]) if isinstance(ending, int) else move("team", str(ending))


class DiceCardboard(Cardboard[Table, None, None]):
    is_obeyed = True

    def hidden(self, head: Head, *, is_lost: bool = False) -> None:
        return None

    def sights(self, head: Head) -> Sequence[Sight]:
        box = head.state.box
        endings = list(_about_the_end(box))
        return [
            Sight("winner", _ending, 0.5, lambda _: endings),
            *(_sight(box, place, is_told=self.setting.is_face_told) for place in range(len(box.places))),
        ]

    def chances(self, head: Head, hidden: None) -> Iterator[Chance]:
        state, buttons = head.state, board_of(head).buttons
        if asked := state.asked:
            yield from self._choices(buttons.for_options(asked.options), asked.name)
        else:
            yield from self._rolls(head)
        if self.setting.way is Way.NO_BOX:
            return
        for event, p in state.events:
            if p < 1:
                yield Chance(p * _REPORTED, (move("landed", event),), (Signal(buttons.of[event], None, Habit.ALWAYS),))
        likely = dict(state.endings)
        for ending in (WON, LOST) if state.box.is_team else head.present:
            made, p = (ending_move(state.box, ending),), likely.get(ending, _OVER_UNAWARES)
            yield Chance(p, made, (Signal(FLAG_BUTTON),), is_slip=ending not in likely)
            if isinstance(ending, int):
                # A winner who has not learnt the flag presses their own button.
                yield Chance(
                    p / (10 if ending in likely else 40), made, (Signal(ME, ending, Habit.ALWAYS),), is_slip=True
                )

    def picture(self, signal: Signal, chance: Chance) -> Move:
        return Move(FLAG) if signal.what == FLAG_BUTTON and signal.habit is Habit.NEWS else chance.moves[-1]

    def _rolls(self, head: Head) -> Iterator[Chance]:
        board, spinning = board_of(head), self.setting.spinning
        die, buttons = board.rules.die, board.buttons
        unseen = Chance(1, (die.move(UNSEEN),), begins_turn=True)
        is_sensed = spinning is Spinning.SENSED
        if is_sensed and board.wheel is None:
            yield unseen._replace(signals=(Signal("spin", habit=Habit.SENSED),))
            return
        if is_blind(self.setting):
            yield unseen._replace(moves=(die.move(BLIND),))
            return
        if is_sensed:
            yield Chance(_ON_A_LINE, (die.move(LINE),), (Signal(f"spin {LINE}", habit=Habit.SENSED),), begins_turn=True)
        for face, p in (board.wheel or die.wheel).shares.items():
            if spinning is Spinning.STAND_IN:
                signal = Signal(ME, head.state.seat, Habit.DRAWN)
            elif is_sensed:
                signal = Signal(f"spin {face}", habit=Habit.SENSED)
            else:
                signal = Signal(buttons.of[face] if buttons.has_faces else f"spin {face}", habit=Habit.TAPPED)
            # Some children press for an event that is certain, whether the voice has told it or not.
            events = _certain_events(head.state, face) if board.rules.events else ()
            echoes = tuple(Signal(buttons.of[event], habit=Habit.MAYBE) for event in events)
            yield Chance(p, (die.move(face),), (signal,), echoes, unseen=unseen, begins_turn=True)
            if signal.habit is Habit.TAPPED:
                yield unseen._replace(p=p * _WRONG_BUTTON, signals=(signal,), is_slip=True)

    def _choices(self, buttons: Mapping[str, str], asks: str) -> Iterator[Chance]:
        unseen, p = Chance(0, (move("choose", UNSEEN),)), 1 / len(buttons)
        for option, button in buttons.items():
            chosen = (move("choose", option),)
            if self.setting.spinning is not Spinning.STAND_IN:
                yield Chance(p, chosen, (Signal(button, None, Habit.ASKED, asks),), unseen=unseen)
                continue
            # Nobody can roll until it is answered, but the press may be that of a child who is trying to.
            signals = (Signal(button, None, Habit.ALWAYS, asks),)
            yield Chance(p, chosen, signals)
            yield unseen._replace(p=p * _WRONG_BUTTON, signals=signals, is_slip=True)


def _certain_events(state: Table, face: str) -> list[str]:
    try:
        return [event for event, p in state.turns.outcome(Turn(state.seat, state.values, face)).events if p == 1]
    except Refusal:
        return []


def _ending(state: Table) -> Ending:
    return state.ending


def _about_the_end(box: Box) -> Iterator[Look]:
    if box.is_team:
        for outcome in (WON, LOST):
            yield Look(phrase(f"question.team-{outcome}"), Fact("outcome", (outcome,)), partial(_is_ending, outcome))
        return
    yield from (who_won(box.players, seat, _ending) for seat in range(len(box.players)))
    if box.players[1:]:
        yield Look(phrase("look.who-won"), Fact("winner"), cast(Any, _ending), "who")


def _is_ending(outcome: str, state: Table) -> bool:
    return state.ending == outcome


def _sight(box: Box, place: int, *, is_told: bool) -> Sight:
    thing, seat = box.places[place]
    whose = None if seat is None else box.players[seat]

    def look(value: int) -> Look:
        def mends(state: Table, is_so: int) -> Iterator[tuple[Move, ...]]:
            if bool(is_so) != (state.known(place) == value):
                yield (fix(box, place, value if is_so else UNSEEN),)

        def allows(state: Table, is_so: int) -> float:
            return bool(is_so and value in state.values[place]) / len(state.values[place])

        words, fact = about("look", box, place, value), Fact(thing.name, (value,), whose)
        return Look(words, fact, lambda state: state.known(place) == value, seat=seat, mends=mends, allows=allows)

    def questions(state: Table) -> list[Look]:
        """Only whether what it has is right. A hunt for a lost pawn would cost more than it is worth."""
        value, is_moving = state.known(place), seat == state.seat and bool(box.players[1:])
        # Children who have left one face untold will leave more, and an answer would soon be out of date.
        is_in_vain = is_told and any(len(values) > 1 for values in state.values)
        return [] if value is None or is_moving or is_in_vain else [look(value)]

    name = thing.name if whose is None else f"{thing.name} {whose}"
    tolerance = _OWN_TOLERANCE if thing.each and box.players[1:] else _SHARED_TOLERANCE
    return Sight(name, lambda state: state.known(place), tolerance, questions, is_major=False)
