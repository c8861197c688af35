"""The rules of Hunchback. The machine says which stage follows a move; this says what the move does."""

from enum import StrEnum
from types import MappingProxyType

from companion.games.hunchback import notation
from companion.games.hunchback.state import MACHINE, SCENES, STRIPED_SPACES, Stage, State
from companion.kit import Header, Move, Phrase, Prompt, Reason, Refusal, Rules, Step, Words, phrase


class Why(StrEnum):
    NO_MORE_SCENES = "no-more-scenes"
    NO_MORE_STRIPES = "no-more-stripes"
    FROLLO_IS_UP = "frollo-is-up"
    PICK_FROM_SELF = "pick-from-self"
    NO_SHOE = "no-shoe"
    NO_CROWN = "no-crown"
    CROWN_IS_A_TOKEN = "crown-is-a-token"


class HunchbackRules(Rules[State]):
    name = "hunchback"
    house_rules = MappingProxyType({"finish-picks": ("1", "2")})
    machine = MACHINE

    def start(self, header: Header) -> State:
        seats = len(header.players)
        return State(header.players, int(header.rules.get("finish-picks", 1)), (2 if seats == 2 else 1,) * seats)

    def prompt(self, state: State) -> Prompt:
        return notation.prompt_of(state)

    def read(self, state: State, words: Words) -> Move:
        return notation.read_move(state, words)

    def play(self, state: State, move: Move) -> Step[State]:
        if move.verb == "fix" and state.stage is not Stage.CROWN:
            state = _fix(state, *move.words)
            is_crown = move.words[0] == notation.CROWN
            return _step(state, phrase("news.picked-crown", player=state.crowned) if is_crown else phrase("news.fixed"))
        if state.stage.asks != ("landed" if move == notation.FLIP else move.verb):
            raise Refusal(Reason.NOT_NOW)
        return _EFFECTS[move.verb](state, move)

    def is_over(self, state: State) -> bool:
        return state.stage is Stage.OVER

    def away(self, state: State) -> frozenset[int]:
        return state.away

    def with_away(self, state: State, away: frozenset[int]) -> Step[State]:
        """A turn that has begun is played out. The tokens of a child who has left stay in the game."""
        state = state._replace(away=away)
        return Step(_give_turn(state, state.actor) if state.stage is Stage.SPIN else state)

    def facts(self, state: State) -> dict[str, object]:
        return {
            "crown": None if state.stage is Stage.CROWN else state.crowned,
            "tokens": dict(zip(state.players, state.tokens, strict=True)),
            "scenes": state.scenes,
            "inside": state.is_inside,
            "winner": state.crowned if state.stage is Stage.OVER else None,
            "striped": state.striped,
            "frollo": state.is_frollo_up,
            "last_picks": state.last_picks if state.stage is Stage.LAST_PICK else 0,
        }


def _step(state: State, *news: Phrase) -> Step[State]:
    return Step(state, news)


def _fire(state: State, trigger: str, otherwise: StrEnum = Reason.NOT_NOW) -> State:
    stage = MACHINE.fire(state.stage, trigger, state)
    if stage is None:
        raise Refusal(otherwise)
    return state._replace(stage=stage)


def _give_turn(state: State, seat: int) -> State:
    return state._replace(actor=state.from_seat(seat))


def _go_on(state: State, *news: Phrase) -> Step[State]:
    """Pass the turn to the left, if the machine has ended it."""
    if state.stage is Stage.OVER:
        return _step(state, *news, phrase("news.won", player=state.crowned))
    return _step(_give_turn(state, state.actor + 1) if state.stage is Stage.SPIN else state, *news)


def _go_in(state: State, *news: Phrase) -> Step[State]:
    again = () if state.actor in state.away else (phrase("news.again", player=state.player),)
    went_in = phrase("news.inside", player=state.player)
    return _step(_give_turn(state._replace(is_inside=True), state.actor), *news, went_in, *again)


def _add_tokens(state: State, seat: int, count: int) -> State:
    return state._replace(tokens=tuple(held + count * (its == seat) for its, held in enumerate(state.tokens)))


def _pass_token(state: State, giver: int, taker: int) -> State:
    return _add_tokens(_add_tokens(state, giver, -1), taker, 1)


def _crown(state: State, move: Move) -> Step[State]:
    seat = state.players.index(move.words[0])
    state = _give_turn(_fire(state, "crown")._replace(holder=seat), seat)
    return _step(state, phrase("news.crown", player=state.crowned))


def _spin(state: State, move: Move) -> Step[State]:
    if move == notation.SPIN_LINE:
        return _step(_fire(state, "spin line"), phrase("news.line"))
    state, colour = _fire(state, "spin colour"), notation.colour_of(move)
    if colour is None:
        return _step(state)
    if colour in notation.COUNTS:
        return _step(state, phrase("news.spun-count", player=state.player, count=int(colour)))
    return _step(state, phrase("news.spun", player=state.player, colour=notation.hue(colour)))


def _flip(state: State, move: Move) -> Step[State]:
    state = _add_tokens(_fire(state, "flip", Why.NO_MORE_SCENES), state.actor, 1)
    return _step(state._replace(scenes=state.scenes + 1), phrase("news.flip", player=state.player))


def _landed(state: State, move: Move) -> Step[State]:
    marks = notation.marks_of(move)
    if marks.striped and state.striped == STRIPED_SPACES:
        raise Refusal(Why.NO_MORE_STRIPES)
    if marks.frollo and state.is_frollo_up:
        raise Refusal(Why.FROLLO_IS_UP)
    kind = move.words[0].replace("diamonds", "diamond")
    state = _fire(state._replace(marks=marks, striped=state.striped + marks.striped), f"landed {kind}")
    if marks.finish:
        return _go_on(state._replace(last_picks=state.finish_picks), phrase("news.finish", player=state.player))
    if marks.star:
        return _go_on(state, phrase(f"news.{kind}", player=state.player))
    return _go_on(state, *_walk(state))


def _walk(state: State) -> tuple[Phrase, ...]:
    if state.stage is not Stage.CATHEDRAL:
        return ()
    return (phrase("news.diamonds", player=state.player, count=state.marks.diamonds),)


def _pick(state: State, move: Move) -> Step[State]:
    state, news = _step(state) if move == notation.PICK_NOBODY else _take(state, *move.words)
    state = _fire(state, "pick")
    if state.marks.finish:
        return _go_on(state._replace(last_picks=state.last_picks - 1), *news)
    if state.marks.frollo:
        return _go_on(state._replace(is_frollo_up=True), *news, phrase("news.frollo"))
    if state.marks.striped and state.marks.diamonds and not state.is_inside:
        return _go_in(state, *news)
    return _go_on(state, *news, *_walk(state))


def _take(state: State, name: str, token: str) -> Step[State]:
    seat = state.players.index(name)
    if seat == state.actor:
        raise Refusal(Why.PICK_FROM_SELF)
    if token == notation.CROWN and seat != state.holder:
        raise Refusal(Why.NO_CROWN, player=name, other=state.crowned)
    if token == notation.SHOE and not state.shoes(seat):
        raise Refusal(Why.NO_SHOE, player=name)
    state = _pass_token(state, seat, state.actor)
    news = phrase(f"news.picked-{token}", player=state.player, other=name)
    return _step(state._replace(holder=state.actor) if token == notation.CROWN else state, news)


def _cathedral(state: State, move: Move) -> Step[State]:
    state = _fire(state, "cathedral")
    return _go_in(state) if move == notation.CATHEDRAL_YES else _go_on(state)


def _fix(state: State, what: str, *values: str) -> State:
    """Only a fix of the turn changes the stage, so the machine has no arrow for the others."""
    match what, values:
        case "turn", [name]:
            return _give_turn(_fire(state, "fix turn"), state.players.index(name))
        case "crown", [name]:
            seat = state.players.index(name)
            return _pass_token(state, state.holder, seat)._replace(holder=seat)
        case "tokens", [name, count]:
            seat = state.players.index(name)
            if seat == state.holder and not int(count):
                raise Refusal(Why.CROWN_IS_A_TOKEN, player=name)
            return _add_tokens(state, seat, int(count) - state.tokens[seat])
        case "scenes", [count]:
            return state._replace(scenes=int(count))
        case "space", [stretch, _]:
            return state._replace(scenes=min(notation.STRETCHES.index(stretch), SCENES))
        case "inside", [answer]:
            return state._replace(is_inside=answer == "yes")
    # Where the pawns stand matters only to a board.
    return state


_EFFECTS = {
    "crown": _crown,
    "spin": _spin,
    "flip": _flip,
    "landed": _landed,
    "pick": _pick,
    "cathedral": _cathedral,
}
