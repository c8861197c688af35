"""What a screen offers in Hunchback. A turn is one tap, and any tap may have been skipped."""

from collections.abc import Callable, Iterator
from functools import partial

from companion.base.phrase import phrase
from companion.engine.controls import Spinning, Way
from companion.engine.meanings import Confirm, Fact, Meaning, Play, Reply
from companion.engine.moves import Move, Source, move
from companion.engine.tiles import Size, Tile, Tiles
from companion.games.hunchback import catchup, meanings, notation, picks
from companion.games.hunchback.board import At, Head, board_of
from companion.games.hunchback.state import SCENES, Marks, Stage

_USUAL = tuple(notation.LANDED[marks] for marks in (Marks(), Marks(star=True), Marks(star=True, striped=True)))


def offered(at: At, spin: Reply) -> Tiles:
    """`spin` is the stand-in's."""
    head, stage, has_box = at.head, at.head.state.stage, at.senses.way is not Way.NO_BOX
    if stage is Stage.CROWN and not has_box:
        return Tiles([Tile(move(notation.CROWN), None, partial(_dealt, at), Size.STAR, phrase("tile.deal"))])
    if stage in (Stage.CROWN, Stage.OVER):
        return Tiles([Tile(option) for option in head.prompt.options])
    if stage is Stage.LAST_PICK or (stage is Stage.PICK and not picks.has_nothing_to_pick(head)):
        return Tiles(list(_picks(head) if has_box else _blind_picks(at)))
    up, now = catchup.finish_turn(head).state.actor, list[Tile]()
    if stage is Stage.LANDED:
        now = list(_landings(at, head.state.actor, lambda: head))
    elif stage is Stage.CATHEDRAL:
        now = [Tile(option, head.state.actor) for option in head.prompt.options]
    if at.senses.spinning is not Spinning.STAND_IN:
        return Tiles(now, {seat: list(_turn(at, seat, is_next=bool(now))) for seat in head.present}, up)
    turn = [Tile(move("spin"), up, spin, Size.STAR, phrase("label.spin"))]
    turn += [tile._replace(size=Size.RARE) for tile in _turn(at, up, is_next=False) if has_box]
    return Tiles(now, {up: turn}, up) if now else Tiles(turn)


def _dealt(at: At) -> Play:
    players = at.head.players
    return Play(at.head.play(move(notation.CROWN, players[int(at.draw() * len(players))]), Source.STAND_IN))


def _blind_picks(at: At) -> Iterator[Tile]:
    """With no tokens on the table, the child chooses whose, and chance chooses which."""
    head, state = at.head, at.head.state

    def picked(seat: int) -> Play:
        is_crown = seat == state.holder and at.draw() * state.tokens[seat] < 1
        pick = move("pick", head.players[seat], notation.CROWN if is_crown else notation.SHOE)
        return Play(head.play(pick, Source.STAND_IN).settle())

    givers = [seat for seat, count in enumerate(state.tokens) if count and seat != state.actor]
    for seat in [seat for seat in givers if state.stage is Stage.PICK or seat == state.holder]:
        player = head.players[seat]
        yield Tile(move("pick", player), None, partial(picked, seat), label=phrase("tile.pick", player=player))
    if not givers or (state.stage is Stage.LAST_PICK and state.holder not in givers):
        yield Tile(notation.PICK_NOBODY)


def _picks(head: Head) -> Iterator[Tile]:
    state = head.state
    if state.actor != state.holder:
        yield Tile(move("pick", state.crowned, notation.CROWN))
    if state.stage is Stage.LAST_PICK:
        yield Tile(move("pick", state.crowned, notation.SHOE), None, partial(_missed, head))
        return
    for seat, player in enumerate(head.players):
        if seat != state.actor:
            yield Tile(move("pick", player, notation.SHOE), None, partial(_shoe_from, head, seat))
    yield Tile(notation.PICK_NOBODY, size=Size.SMALL)


def _shoe_from(head: Head, seat: int) -> Play:
    return Play(picks.shoe_from(head, seat))


def _missed(head: Head) -> Meaning:
    """A pick that nobody tapped may have moved the Crown, so the winner shows it."""
    after = picks.crown_stays(head)
    if not after.is_over:
        return Play(after)
    player = after.state.crowned
    moved = partial(meanings.who_has_it, head, lambda seat: Play(catchup.won_by(head, seat)))
    question, fact = phrase("question.top-with-crown", player=player), Fact(meanings.CROWN, (player,))
    return Confirm(question, lambda: Play(after), after.state.holder, fact, moved)


def _turn(at: At, seat: int, *, is_next: bool) -> Iterator[Tile]:
    """The colours, where the board knows them. Otherwise a colour tells nothing, and the space is tapped."""
    head, colours = at.head, board_of(at.head).colours
    for colour in colours:
        yield Tile(move("spin", colour), seat, partial(_spun, head, seat, colour))
    for tile in _landings(at, seat, partial(_before_landing, head, seat)):
        is_aside = tile.size is Size.BIG and bool(colours or is_next)
        is_folded = bool(colours) and tile.move in _USUAL
        yield tile._replace(size=Size.RARE if is_folded else Size.SMALL) if is_aside else tile
    if seat != head.state.holder:
        label = phrase("tile.crown")
        yield Tile(move(notation.CROWN), seat, partial(picks.crown_question, at, seat), Size.SMALL, label)


def _spun(head: Head, seat: int, colour: str) -> Play:
    return Play(catchup.unseen_spin(head, seat).parent.play(move("spin", colour)).settle())


def _before_landing(head: Head, seat: int) -> Head:
    """The child whose spin the board has just answered is putting it right. Any other has had a turn unseen."""
    is_worked_out = head.move.verb == "landed" and head.source is Source.BOARD
    if is_worked_out and head.parent.state.actor == seat != catchup.finish_turn(head).state.actor:
        return head.parent
    return catchup.unseen_spin(head, seat)


def _landings(at: At, seat: int, spun: Callable[[], Head]) -> Iterator[Tile]:
    """`spun` gives the game as this child's spin left it."""
    state = at.head.state

    def landed(landing: Move) -> Meaning:
        after = spun().play(landing).settle()
        if not after.is_over:
            return Play(after)
        ending, player = meanings.ending(at, after), after.state.crowned
        if state.scenes >= SCENES - 2:
            return ending
        # So far from the roof it may be a stray tap, and the Crown's holder would truthfully show it.
        return Confirm(
            phrase("question.finish", player=player), lambda: ending, seat, Fact("last", (player,), "finish")
        )

    def door() -> Play:
        return Play(spun().play(notation.LANDED[Marks(diamonds=1)]).play(notation.CATHEDRAL_YES))

    for landing in notation.landings_left(state)[:-1]:
        yield Tile(landing, seat, partial(landed, landing), Size.BIG if landing in _USUAL else Size.RARE)
    if state.scenes < SCENES:
        yield Tile(notation.FLIP, seat, partial(landed, notation.FLIP))
    if not state.is_inside:
        yield Tile(notation.CATHEDRAL_YES, seat, door)
    yield Tile(notation.LANDED_FINISH, seat, partial(landed, notation.LANDED_FINISH))
