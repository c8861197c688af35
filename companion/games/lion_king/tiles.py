"""What a screen offers in The Lion King. A turn is one tap, and any tap may have been skipped."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from companion.base.phrase import phrase
from companion.engine.controls import Spinning, Way
from companion.engine.meanings import Meaning, Play, Who
from companion.engine.moves import Move, Source, move
from companion.engine.tiles import Size, Tile, Tiles
from companion.games.lion_king import catchup, meanings, notation, standins
from companion.games.lion_king.board import At, Head
from companion.games.lion_king.state import AFTER_A_SPIN, Phase, Stage

_USUAL_NUMBERS = notation.NUMBERS[:6]
"""Offered until the spinner has been taught. The rest are folded away."""


def offered(at: At) -> Tiles:
    head, stage, has_box = at.head, at.head.state.stage, at.senses.way is not Way.NO_BOX
    if stage.asks == "holder" and not has_box:
        return Tiles([Tile(move("holder"), None, partial(_dealt, at), Size.STAR, phrase("tile.deal"))])
    if stage.asks in ("holder", None):
        return Tiles([Tile(option) for option in head.prompt.options])
    if standins.plays_tries(at):
        return Tiles([Tile(option, size=Size.RARE) for option in head.prompt.options if has_box])
    if stage is Stage.PATH_TRADE:
        return Tiles(list(_partners(at, has_box=has_box)))
    if stage is Stage.BATTLE_LAUNCH:
        return Tiles(list(_shots(head)), is_anybodys=True)
    if stage.phase in (Phase.GRAVEYARD, Phase.JUNGLE):
        return Tiles(list(_hits(at)), is_anybodys=True)
    return _spins(at, has_box=has_box)


def _dealt(at: At) -> Play:
    """With no tokens on the table, Mufasa turns up as often as he would have."""
    odds = at.head.state.tracker.odds()
    seat = next((seat for seat, so_far in enumerate(accumulate(odds)) if at.draw() < so_far), odds.index(max(odds)))
    return Play(at.head.play(move("holder", at.head.players[seat]), Source.STAND_IN))


def _partners(at: At, *, has_box: bool) -> Iterator[Tile]:
    head = at.head
    yield from (Tile(move("trade", player)) for player in head.players if player != head.state.player)
    if has_box:
        yield Tile(move("trade", notation.SOMEONE), size=Size.SMALL if len(head.players) > 2 else Size.RARE)
        if head.source is Source.BOARD:
            # After a skipped tap the board has Simba on the wrong space.
            for answer in (notation.LANDED_BLANK, notation.landed_at_stop(head.state)):
                yield Tile(answer, None, partial(_instead, head, answer), Size.SMALL)
        yield from _claims(head)


def _instead(head: Head, answer: Move) -> Play:
    return Play(head.parent.play(answer))


def _hits(at: At) -> Iterator[Tile]:
    head, asks = at.head, str(at.head.prompt.asks)
    for seat in head.present:
        label = phrase(f"tile.{asks}", player=head.players[seat])
        yield Tile(move(asks, "hit"), seat, partial(meanings.hit, head, seat), label=label)
    yield Tile(move("finished"), None, partial(meanings.finished, at), Size.SMALL, phrase(f"tile.no-more-{asks}"))


def _shots(head: Head) -> Iterator[Tile]:
    def won(seat: int) -> Meaning:
        return Play(catchup.up_to(head, seat).play(notation.LAUNCH_SCAR))

    yield Tile(notation.LAUNCH_SCAR, None, lambda: Who(phrase("tile.who-scar"), won))
    for option in head.prompt.options[1:-1]:
        yield Tile(option, size=Size.BIG if option == notation.LAUNCH_BOULDER else Size.SMALL)


def _claims(head: Head) -> Iterator[Tile]:
    """Children claim after their spin, so only the first claimant's is in sight."""
    for place, seat in enumerate(head.state.claimants()):
        yield Tile(move("extra", head.players[seat]), size=Size.RARE if place else Size.SMALL)


def _spins(at: At, *, has_box: bool) -> Tiles:
    head, up = at.head, catchup.finish_turn(at.head).state.actor
    is_open = head.state.stage in AFTER_A_SPIN
    now = [Tile(option, head.state.actor) for option in head.prompt.options if is_open and option.verb != "extra"]
    claims = list(_claims(head)) if has_box else []
    if standins.spinning(at) is not Spinning.STAND_IN:
        return Tiles([*now, *claims], {seat: list(_turn(at, seat)) for seat in head.present}, up)
    spin = Tile(move("spin"), up, lambda: Play(standins.spin(at)), Size.STAR, phrase("label.spin"))
    turn = [spin, *(tile._replace(size=Size.RARE) for tile in _turn(at, up) if has_box)]
    return Tiles([*now, *claims], {up: turn}, up) if is_open else Tiles([*turn, *claims])


def _turn(at: At, seat: int) -> Iterator[Tile]:
    head, wheel, is_on_path = at.head, at.head.board.wheel, at.head.state.phase is Phase.PATH
    spun = {ply.move.words[0] for ply in head.backwards() if ply.move.verb == "spin" and notation.count_of(ply.move)}
    faces = {*spun, *(wheel.wedges if wheel else (*_USUAL_NUMBERS, notation.MUFASA))}
    # At the Pond he means spin again, and his only picture is the one for the dial's window.
    for face in (*notation.NUMBERS, *([notation.MUFASA] if is_on_path else []), "number"):
        spin = move("spin", face)
        yield Tile(spin, seat, partial(_spun, head, seat, spin), Size.BIG if face in faces else Size.RARE)
    if is_on_path:
        for answer in (notation.LANDED_NALA, notation.landed_at_stop(head.state)):
            yield Tile(answer, seat, partial(_came_to, head, seat, answer), Size.SMALL)
    elif not at.senses.stands_in("dial"):
        yield Tile(notation.DIAL_MUFASA, seat, partial(_came_to, head, seat, notation.DIAL_MUFASA), Size.SMALL)


def _spun(head: Head, seat: int, spin: Move) -> Play:
    return Play(catchup.up_to(head, seat).play(spin).settle())


def _came_to(head: Head, seat: int, answer: Move) -> Play:
    """The child whose spin the board has just answered is putting it right. Any other has had a turn unseen."""
    if head.source is Source.BOARD and head.parent.state.actor == seat != head.state.actor:
        return _instead(head, answer)
    return meanings.unseen_landing(catchup.up_to(head, seat), answer)
