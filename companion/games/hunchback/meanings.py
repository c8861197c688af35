"""The three things that a family can tell the companion, by picture button or by reed."""

from collections.abc import Callable
from functools import partial

from companion.base.phrase import phrase
from companion.engine.controls import Spinning
from companion.engine.meanings import Confirm, Fact, Meaning, Play, Say, Who
from companion.engine.moves import Source, move
from companion.games.hunchback import catchup, notation
from companion.games.hunchback.board import At, Head, board_of
from companion.games.hunchback.catchup import Turn
from companion.games.hunchback.state import SCENES, Marks, Stage

CROWN = "crown"
GO_IN = move("fix", "inside", "yes")


def is_following(at: At) -> bool:
    """Whether the board knows where Quasimodo is, and will be told the next colour."""
    board, spot, spinning = board_of(at.head), at.head.place.spot, at.senses.spinning
    is_told = spinning is Spinning.STAND_IN or (spinning is Spinning.SENSED and board.wheel is not None)
    return is_told and spot is not None and board.path.has(spot)


def turn_of(at: At, seat: int) -> Turn:
    """The last turn if it was this seat's, and otherwise one that nobody saw."""
    turn = Turn.last(at.head)
    if turn and turn.seat == seat and not (at.has_lost_the_turn and at.head.state.stage is Stage.SPIN):
        return turn
    spin = catchup.unseen_spin(at.head, seat)
    return Turn(spin, spin)


def who_has_it(head: Head, found: Callable[[int], Meaning]) -> Meaning:
    """The Crown is not where it was thought to be."""
    others = [seat for seat in range(len(head.players)) if seat != head.state.holder]
    return found(others[0]) if len(others) == 1 else Who(phrase("look.who-crown"), found, Fact(CROWN))


def turn_question(between: Head, seat: int) -> Confirm:
    player = between.players[seat]
    fixed = Play(between.play(move("fix", "turn", player)))
    return Confirm(phrase("question.turn", player=player), lambda: fixed, seat, Fact("turn", (player,)))


def won_question(head: Head, seat: int) -> Confirm:
    player = head.players[seat]
    won = Play(catchup.won_by(head, seat))
    return Confirm(phrase("question.won", player=player), lambda: won, seat, Fact("winner", (player,)))


def ending(at: At, after: Head, if_another: Who | None = None) -> Confirm:
    """The last space ends the game if its player has the Crown. With `if_another`, who reached it is in doubt too."""
    player, last = after.state.crowned, after.parent
    seat = last.state.actor

    def moved(holder: int) -> Meaning:
        return Play(catchup.crowned(last, holder).play(notation.LANDED_FINISH))

    has_it = Confirm(
        phrase("question.top-with-crown", player=player), lambda: Play(after), seat, Fact(CROWN, (player,))
    )
    if after.move == notation.LANDED_FINISH:
        has_it = has_it._replace(no=partial(who_has_it, last, moved))
    if if_another is None:
        return has_it
    reached = Fact("last", (player,), "finish")
    is_there = Confirm(phrase("question.finish", player=player), lambda: has_it, seat, reached, lambda: if_another)
    if at.evidence.is_answering:
        return is_there
    # A table that has yet to answer anything new gets one question for both.
    return Confirm(phrase("question.won", player=player), has_it.yes, seat, Fact("winner", (player,)), lambda: is_there)


def _about_that_spin(at: At, what: str, report: Callable[[Turn], Head]) -> Meaning:
    """A report that would end the game, or that the board disagrees with, needs the tick."""
    state, last = at.head.state, Turn.last(at.head)
    is_unseen = at.senses.spinning is Spinning.UNSENSED and not _was_just_told(at, last)

    def who() -> Who:
        return Who(phrase(f"question.who-{what}"), partial(of, is_told=True), Fact("last", of=what))

    def of(seat: int, *, is_told: bool = False) -> Meaning:
        turn = turn_of(at, seat)
        after = report(turn)
        if after.is_over:
            # A spinner whose lines are not known may have been spun twice in one turn.
            is_counted = at.senses.spinning is not Spinning.SENSED or at.head.board.wheel is not None
            is_sure = is_told or (is_counted and state.scenes == SCENES and not at.evidence.slips)
            return ending(at, after, None if is_sure else who())
        if turn.is_worked_out:
            player = after.players[seat]
            fact = Fact("last", (player,), what)
            return Confirm(phrase(f"question.{what}", player=player), lambda: Play(after), seat, fact)
        return Play(after)

    if not is_unseen:
        return of(last.seat if last else state.actor)
    if what != "finish" and at.evidence.is_answering:
        # With no turns to follow, no tokens are counted, so it does not matter who it was.
        return Play(at.head.play(move("fix", "scenes", state.scenes + 1) if what == "scene" else GO_IN))
    return who()


def _was_just_told(at: At, turn: Turn | None) -> bool:
    """A spin that was typed, or sensed before the sensor failed, says whose turn it is."""
    is_told = turn is not None and turn.spin.source is not Source.ASSUMED and at.head.state.stage is not Stage.SPIN
    return is_told and not at.has_lost_the_turn


def scene(at: At, source: Source, number: int | None = None) -> Meaning:
    """A scene has gone up. A reed knows which."""
    head, last = at.head, Turn.last(at.head)
    flip = last and last.ply("flip")
    if number is None and flip and flip.source is not Source.PERSON and not at.has_lost_the_turn:
        # The board or a reed has told of it already.
        return Say()
    if head.state.scenes >= (number or SCENES):
        return None

    def report(turn: Turn) -> Head:
        missed = [move("fix", "scenes", number - 1)] if number and number - 1 > head.state.scenes else []
        return turn.with_first(*((fix, Source.ASSUMED) for fix in missed), (notation.FLIP, source))

    if last and (landed := last.ply("landed")) and landed.parent.state.scenes != head.state.scenes:
        # The count has been fixed since that landing, so there is no going back to it.
        return Play(head.play(move("fix", "scenes", number or head.state.scenes + 1), source))
    return _about_that_spin(at, "scene", report)


def door(at: At, source: Source) -> Meaning:
    """The pair has reached the Cathedral."""
    head = at.head
    if head.state.is_inside:
        return None
    if head.state.stage is Stage.CATHEDRAL:
        return Play(head.play(notation.CATHEDRAL_YES, source))
    if head.state.stage is Stage.PICK and catchup.finish_turn(head).state.is_inside:
        # It is true, but the pick comes first.
        return Say()

    def report(turn: Turn) -> Head:
        marks = turn.marks if turn.marks.diamonds else turn.marks._replace(diamonds=1, frollo=False)
        after = turn.with_marks(marks, source)
        if after.state.stage is Stage.PICK:
            told = turn.ply("pick")
            is_kept = told is not None and told.move in after.prompt.options
            after = after.play(told.move, told.source) if told and is_kept else after.assume()
        if after.state.stage is Stage.CATHEDRAL:
            after = after.play(notation.CATHEDRAL_YES, source)
        after = turn.keeping(after)
        return after if after.state.is_inside else head.play(GO_IN, source)

    return _about_that_spin(at, "door", report)


def finish(at: At, source: Source) -> Meaning:
    """Quasimodo is on the last space."""

    def report(turn: Turn) -> Head:
        landed = turn.ply("landed")
        if turn.head.state.holder == (landed.parent if landed else turn.head).state.holder:
            return turn.keeping(turn.with_marks(Marks(finish=True), source))
        if turn.head.state.holder == turn.seat and turn.ply("pick"):
            # The pick that won the Crown was reported first, and it was the last one.
            after = turn.with_marks(Marks(finish=True), source)
            return after.play(move("pick", after.state.crowned, notation.CROWN))
        spin = catchup.unseen_spin(turn.head, turn.head.state.from_seat(turn.seat))
        return spin.play(notation.LANDED_FINISH, source)

    return _about_that_spin(at, "finish", report)
