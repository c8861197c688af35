"""What the seats' buttons say about tokens: whose was picked, and where the Crown is now."""

from companion.base.phrase import phrase
from companion.engine.controls import SAME_TURN_SECONDS, Spinning
from companion.engine.meanings import Confirm, Fact, Meaning, Play
from companion.engine.moves import Source, move
from companion.games.hunchback import notation
from companion.games.hunchback.board import At, Head
from companion.games.hunchback.catchup import Turn, crowned
from companion.games.hunchback.meanings import is_following, turn_of
from companion.games.hunchback.state import MAX_TOKENS, Stage


def has_nothing_to_pick(head: Head) -> bool:
    return head.place.is_counted and head.prompt.options == (notation.PICK_NOBODY,)


def shoe_from(head: Head, seat: int) -> Head:
    """The cardboard is right: if this seat had no Shoe by the count, an unseen pick must have brought it one."""
    state = head.state
    if not state.shoes(seat) and head.place.is_counted:
        richest = max(range(len(state.players)), key=state.shoes)
        if state.shoes(richest):
            head = _recount(head, richest, -1)
    if not state.shoes(seat):
        head = _recount(head, seat, 1)
    return head.play(move("pick", state.players[seat], notation.SHOE)).settle()


def _recount(head: Head, seat: int, by: int) -> Head:
    count = min(head.state.tokens[seat] + by, MAX_TOKENS)
    return head.play(move("fix", "tokens", head.players[seat], count), Source.ASSUMED)


def take_crown(head: Head) -> Head:
    """The actor's pick was the Crown."""
    return head.play(move("pick", head.state.crowned, notation.CROWN)).settle()


def crown_stays(head: Head) -> Head:
    """The last pick has missed. Nobody picks there but from the Crown's holder."""
    state = head.state
    if head.place.is_counted and state.actor != state.holder:
        return shoe_from(head, state.holder)
    return head.play(notation.PICK_NOBODY)


def _has_crown(head: Head, seat: int) -> Fact:
    return Fact("crown", (head.players[seat],))


def crown_question(at: At, seat: int) -> Meaning:
    claim, last = Play(_claim(at, seat)), Turn.last(at.head)
    is_seen = at.senses.spinning is not Spinning.UNSENSED and at.since_move < SAME_TURN_SECONDS
    if at.evidence.is_answering and not claim.head.is_over and last and last.seat == seat and is_seen:
        return claim
    question = phrase("question.crown", player=at.head.players[seat])
    return Confirm(question, lambda: claim, seat, _has_crown(at.head, seat))


def no_pick_question(at: At) -> Confirm:
    """For the Crown's holder, who has no need to pick. The next seat cannot spin on: its press claims the token."""
    head = at.head
    question = phrase("question.no-pick", player=head.state.player)
    return Confirm(question, lambda: Play(head.play(notation.PICK_NOBODY).settle()), head.state.actor)


def last_pick(at: At, seat: int) -> Meaning:
    head, state = at.head, at.head.state
    if seat == state.holder:
        return Confirm(
            phrase("question.stayed", player=state.crowned),
            lambda: Play(crown_stays(head)),
            seat,
            _has_crown(head, seat),
        )
    return None if seat in state.away and seat != state.actor else crown_question(at, seat)


def _claim(at: At, seat: int) -> Head:
    head, state, last = at.head, at.head.state, Turn.last(at.head)
    if state.stage.asks == "pick" and seat == state.actor:
        return take_crown(head)
    if state.stage is Stage.LAST_PICK:
        # The companion had the turn wrong, and it was this player who reached the top.
        return crowned(head, seat).play(notation.PICK_NOBODY)
    if _counted_pick(head, seat) or (is_following(at) and not (last and last.seat == seat)):
        # Playing the turns since over again would have the voice move the pawns twice, or lose Quasimodo.
        return found_with(head, seat)
    turn = turn_of(at, seat)
    landed = turn.with_marks(turn.marks._replace(star=True), Source.PERSON)
    if landed.state.holder != state.holder:
        # The Crown has been fixed since that landing.
        return crowned(head, seat)
    after = take_crown(landed)
    if (door := turn.ply("cathedral")) and after.state.stage is Stage.CATHEDRAL:
        after = after.play(door.move, door.source)
    return crowned(turn.keeping(after), seat)


def found_with(head: Head, seat: int) -> Head:
    """This player has the Crown, so their last pick was not the Shoe that it was taken for."""
    pick = _counted_pick(head, seat) if seat != head.state.holder else None
    return crowned(_shoe_given_back(head, pick) if pick else head, seat)


def _counted_pick(head: Head, seat: int) -> Head | None:
    """This player's pick, if their last turn had one and the tokens are being counted."""
    for ply in head.backwards() if head.place.is_counted else ():
        if ply.move.verb in ("pick", "spin") and ply.parent.state.actor == seat:
            return ply if ply.move.verb == "pick" else None
    return None


def _shoe_given_back(head: Head, pick: Head) -> Head:
    seat = pick.parent.state.actor
    if pick.move.words[-1] != notation.SHOE or not head.state.shoes(seat):
        return head
    return _recount(_recount(head, seat, -1), head.players.index(pick.move.words[0]), 1)
