"""How Hunchback looks and sounds at the table."""

from collections.abc import Mapping
from types import MappingProxyType

from companion.games.hunchback import lessons, notation
from companion.games.hunchback.board import At, Head, Place, board_of
from companion.games.hunchback.cardboard import is_asked, is_turn_unseen
from companion.games.hunchback.controls import scenes_left_up
from companion.games.hunchback.state import SCENES, STRIPED_SPACES, Stage, State
from companion.games.hunchback.words import marks_name
from companion.kit import (
    PICTURES,
    Backdrop,
    Call,
    Cues,
    Move,
    Phrase,
    Show,
    Source,
    Spinning,
    describe_fix,
    phrase,
    turn_call,
)

_PICKING_SECONDS = 14.0
_NEARLY_THERE = 2


def odds(head: Head) -> Phrase:
    """The chance that a pick takes the Crown, in a child's words."""
    state = head.state
    if state.stage.asks == "pick" and state.actor == state.holder:
        return phrase("odds.hide", player=state.player)
    if not head.place.is_counted:
        return phrase("odds.holder", player=state.crowned)
    return phrase("odds.tokens", player=state.crowned, count=state.tokens[state.holder])


class HunchbackCues(Cues[State, Place]):
    shows = MappingProxyType(
        {
            "news.crown": Show.PRIZE,
            "news.spun": Show.STEP,
            "news.spun-count": Show.STEP,
            "news.steps": Show.STEP,
            "news.flip": Show.FLIP,
            "news.flip-this": Show.FLIP,
            "news.star": Show.SPARKLE,
            "news.striped": Show.SPARKLE,
            "news.diamonds": Show.CLICKS,
            "news.picked-shoe": Show.SWAP,
            "news.picked-crown": Show.PRIZE,
            "news.frollo": Show.ROAR,
            "news.inside": Show.ARRIVAL,
            "news.finish": Show.DRUMROLL,
            "news.won": Show.VICTORY,
        }
    )

    def set_up(self, at: At) -> tuple[Phrase, ...]:
        return (phrase("setup.scenes"), phrase("setup.pawns"), *self.opening(at))

    def opening(self, at: At) -> tuple[Phrase, ...]:
        tokens = at.head.state.tokens
        mix = phrase("setup.tokens", shoes=sum(tokens) - 1, count=tokens[0])
        spins = at.setting.spinning is Spinning.STAND_IN or at.head.header.friend is not None
        must_count = spins and not board_of(at.head).colours
        return (phrase("setup.own-spinner"), mix) if must_count else (mix,)

    def call(self, at: At) -> Call:
        return _CALLS[at.head.state.stage](at)

    def news(self, at: At, ply: Head) -> tuple[Phrase, ...]:
        """How far to move comes before the landing, since a question about that cannot be answered until he has."""
        after = next((each for each in at.head.backwards() if each.before is ply), None)
        if ply is at.head and (answer := ply.board.answer(ply)) and not at.following.doubts_the_board:
            after = ply.play(answer, Source.BOARD)
        is_landing = after is not None and after.move.verb == "landed" and after.source is Source.BOARD
        return (*self._news(at, ply), *(_steps(after) if after and is_landing else ()))

    def _news(self, at: At, ply: Head) -> tuple[Phrase, ...]:
        if ply.move.verb == "pick" and ply.is_over:
            return tuple(line for line in ply.news if line.key != "news.picked-crown")
        if ply.move.verb == "spin" and _is_first_since_lost(ply) and not is_turn_unseen(at.setting, ply):
            return (*ply.news, phrase("news.lost"))
        if ply.move == notation.FLIP and ply.source is Source.BOARD:
            return (phrase("news.flip-this", player=ply.state.player, number=ply.state.scenes),)
        if ply.move.verb == "landed" and ply.source is Source.BOARD:
            marks, opens = ply.state.marks, phrase("news.striped-diamond")
            return (
                *ply.news,
                *[opens] * bool(marks.striped and marks.diamonds and not ply.state.is_inside),
            )
        if ply.move == notation.CATHEDRAL_NO and ply.source is Source.BOARD and at.hints:
            return tuple(line for line in _steps_left(ply) if line.slots["count"] in range(_NEARLY_THERE + 1))
        if ply.move.verb == "pick" and ply.source is Source.BOARD:
            return (*_pick_for_two(at, ply.parent), *(line for line in ply.news if line.key != "news.picked-shoe"))
        return ply.news

    def describe(self, ply: Head) -> Phrase:
        (verb, words), player = ply.move, ply.parent.state.player
        if verb == "spin" and (colour := notation.colour_of(ply.move)):
            return phrase("move.spin", player=player, colour=notation.hue(colour))
        if verb == "landed":
            return phrase("move.landed", player=player, marks=marks_name(ply.state.marks))
        if verb == "pick" and ply.move != notation.PICK_NOBODY:
            return phrase(f"move.pick-{words[1]}", player=player, other=words[0])
        if verb == "fix":
            return describe_fix(ply)
        if verb == "crown":
            return phrase("move.crown", player=words[0])
        return phrase("-".join((f"move.{verb}", *words[:1])), player=player)

    def label(self, head: Head, option: Move) -> Phrase:
        verb, words = option
        if verb == "spin" and (colour := notation.colour_of(option)):
            return notation.hue(colour)
        if verb == "landed":
            return marks_name(notation.marks_of(option))
        if verb == "pick" and option != notation.PICK_NOBODY:
            return phrase(f"label.pick-{words[1]}", player=words[0])
        if verb == "crown":
            return phrase("text", text=words[0])
        if verb in ("spin", "flip", "pick", "cathedral"):
            return phrase("-".join((f"label.{verb}", *words)))
        return super().label(head, option)

    def advice(self, at: At) -> tuple[Phrase, ...]:
        return () if at.head.state.stage in (Stage.CROWN, Stage.OVER) else (odds(at.head),)

    def stand_in_show(self, ply: Head) -> Show:
        return Show.SPIN if ply.move.verb == "spin" else Show.FLIP

    def scores(self, head: Head) -> tuple[int, ...]:
        state = head.state
        if state.stage is Stage.CROWN:
            return ()
        if head.place.is_counted:
            return state.tokens
        return tuple(int(seat == state.holder) for seat in range(len(state.players)))

    def place(self, head: Head) -> Backdrop | None:
        state = head.state
        if state.stage is Stage.OVER:
            return None
        if state.stage is Stage.LAST_PICK or state.is_frollo_up:
            return Backdrop("roof", (255, 60, 20), float(state.stage is Stage.LAST_PICK))
        if state.scenes == SCENES or state.striped:
            return Backdrop("cathedral", (120, 90, 255), state.striped / STRIPED_SPACES)
        return Backdrop("town", (255, 170, 60), state.scenes / SCENES)

    def standing(self, at: At) -> tuple[Phrase, ...]:
        state = at.head.state
        if state.stage in (Stage.CROWN, Stage.OVER):
            return (phrase(f"standing.{state.stage}"),)
        return (
            phrase("standing.holder", player=state.crowned),
            phrase("standing.scenes", count=state.scenes) if state.scenes else phrase("standing.no-scenes"),
            *([phrase("standing.inside")] if state.is_inside else _steps_left(at.head)),
        )

    def seat_notes(self, at: At, seat: int) -> tuple[Phrase, ...]:
        state = at.head.state
        notes = (
            (phrase("note.tokens", count=state.tokens[seat]), at.head.place.is_counted),
            (phrase("note.crown"), seat == state.holder and state.stage is not Stage.CROWN),
            (phrase("note.away"), seat in state.away),
        )
        return tuple(note for note, is_true in notes if is_true)

    def picture_labels(self, at: At) -> Mapping[str, Phrase]:
        return {button: phrase(f"picture.{button}") for button in self.call(at).live if button in PICTURES}


def _is_first_since_lost(spin: Head) -> bool:
    if spin.place.spot is not None or spin.place.colour not in board_of(spin).colours:
        return False
    before = next((ply for ply in spin.parent.backwards() if ply.move.verb in ("spin", "flip")), None)
    return before is not None and before.place.spot is not None


def _steps(landed: Head) -> tuple[Phrase, ...]:
    """How far to move, so that no child needs to tell the colours apart."""
    spin = next(ply for ply in landed.backwards() if ply.move.verb == "spin")
    if any(ply.source is not Source.BOARD for ply in landed.since(spin)):
        # The family has flipped a scene unasked, so he is on his way already.
        return ()
    start = spin.place.spot
    steps = start and landed.place.spot and board_of(landed).path.steps(start, landed.place.spot)
    return (phrase("news.steps", player=landed.parent.state.player, count=steps),) if steps else ()


def _steps_left(head: Head) -> tuple[Phrase, ...]:
    board, pair = board_of(head), head.place.pair
    if not board.has_path or board.diamond_steps is None or pair is None or pair >= board.diamond_steps:
        return ()
    return (phrase("standing.pair", count=board.diamond_steps - pair),)


def _crown(at: At) -> Call:
    ask = (*([phrase("setup.scene-up")] if scenes_left_up(at) else []), phrase("ask.crown"))
    return Call(ask, tuple(range(len(at.head.players))))


def _spin(at: At, head: Head | None = None) -> Call:
    head = head or at.head
    state, how = head.state, Spinning.STAND_IN if head.is_friends_turn else at.setting.spinning
    call = turn_call(at, phrase(f"ask.spin.{how}", player=state.player), state.actor, how)
    return call._replace(lesson=lessons.before_a_spin(at), help=lessons.about_the_street(at))


def _next_turn(at: At) -> Call:
    return _spin(at, at.head.assume_while(lambda ply: ply.state.stage in (Stage.LANDED, Stage.PICK, Stage.CATHEDRAL)))


def _where_to(head: Head) -> tuple[Phrase, ...]:
    """Part of the prompt, so that the tick says it again. It names the player, since Undo may bring it back too."""
    colour = notation.colour_of(head.move) if head.move.verb == "spin" else None
    if colour in notation.COUNTS:
        return (phrase("ask.by-count", player=head.state.player, count=int(colour)),)
    return (phrase("ask.to-colour", player=head.state.player, colour=notation.hue(colour)),) if colour else ()


def _landed(at: At) -> Call:
    """The board could not say where the spin led. Silence means that nothing happened."""
    state, head = at.head.state, at.head
    is_reopened = head.board.answer(head) not in (None, notation.LANDED_FINISH) and not is_turn_unseen(at.setting, head)
    ask = (phrase("ask.reopened"),) if is_reopened else (*_where_to(head), phrase("ask.landed", player=state.player))
    lesson = () if is_reopened or _where_to(head) else lessons.on_landing(at)
    lit = () if at.has_lost_the_turn and not head.is_friends_turn else (state.actor,)
    call = Call(ask if lit else ask[-1:], lit, at.pictures, lesson, expects_spin=True, then=_next_turn(at))
    return call._replace(help=lessons.about_the_street(at))


def _pick_for_two(at: At, head: Head) -> tuple[Phrase, ...]:
    state = head.state
    if head.prompt.options == (notation.PICK_NOBODY,) and head.place.is_counted:
        return (phrase("ask.nothing-to-pick", player=state.player),)
    pick = phrase("ask.pick-from", player=state.player, other=state.players[1 - state.actor])
    is_open = state.actor != state.holder and not (head.place.is_counted and not state.shoes(state.holder))
    return (*[odds(head)] * at.hints, pick, *[phrase("ask.if-crown", player=state.player)] * is_open)


def _pick(at: At) -> Call:
    head, state = at.head, at.head.state
    seats = [seat for seat in range(len(state.players)) if seat != state.actor]
    lit = tuple(seat for seat in seats if state.tokens[seat] or not head.place.is_counted) or (state.actor,)
    ask = (phrase("ask.pick", player=state.player),)
    if at.has_cardboard and is_asked(head):
        names = {"player": state.player, "other": state.crowned}
        return Call((phrase("ask.pick-from", **names), phrase("ask.last-pick", **names)), (state.actor,), ("ok",))
    if len(seats) == 1 and at.has_cardboard:
        return Call(_pick_for_two(at, head), (state.actor,), expects_spin=True, then=_next_turn(at))
    return Call(ask, lit, hint=(odds(head),), expects_spin=True, patience=_PICKING_SECONDS, help=lessons.PICKING)


def _cathedral(at: At) -> Call:
    return Call((phrase("ask.cathedral"),), (at.head.state.actor,), ("b",), expects_spin=True, then=_next_turn(at))


def _last_pick(at: At) -> Call:
    state = at.head.state
    chances = phrase("ask.last-chances", player=state.player, other=state.crowned, count=state.last_picks)
    hint = (odds(at.head),) if at.head.place.is_counted else ()
    ask = (chances, phrase("ask.last-pick", player=state.player, other=state.crowned))
    return Call(ask, (state.actor if at.has_cardboard else state.holder,), ("ok",), hint=hint, help=lessons.PICKING)


def _ending(at: At) -> Call:
    state = at.head.state
    others = tuple(name for name in state.players if name != state.crowned)
    finale = (
        phrase("ending.frollo", player=state.crowned),
        phrase("ending.square"),
        phrase("ending.thanks", players=others),
    )
    return Call(finale, (state.holder,), reminds=False)


_CALLS = {
    Stage.CROWN: _crown,
    Stage.SPIN: _spin,
    Stage.LANDED: _landed,
    Stage.PICK: _pick,
    Stage.CATHEDRAL: _cathedral,
    Stage.LAST_PICK: _last_pick,
    Stage.OVER: _ending,
}
