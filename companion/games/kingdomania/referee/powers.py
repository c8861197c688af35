"""Using a power or an item. Nothing is spent until the players have said all that it does."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from companion.games.kingdomania.collection import collection_of
from companion.games.kingdomania.parts import GLITCH, NUMBERS, SUCCESS, TOKENS
from companion.games.kingdomania.referee import options, wording
from companion.games.kingdomania.referee.lists import REROLL, At, Head, carry_out, on_the_map, played
from companion.games.kingdomania.referee.wording import text
from companion.kit import Choice, Choose, Meaning, Move, Phrase, Play, Refusal, Say, Words, move, phrase


def legal(head: Head, moves: Iterable[Move]) -> Iterator[Move]:
    for each in moves:
        try:
            head.rules.play(head.state, each)
        except Refusal:
            continue
        yield each


def branch(label: Phrase, title: str, choices: Sequence[Choice], picture: Move | None = None) -> list[Choice]:
    """Nothing, if it would lead to an empty list."""
    return [Choice(label, lambda: Choose(phrase(f"pick.{title}"), choices), picture)] if choices else []


def offered(at: At, seat: int | None = None) -> list[Choice]:
    """Everybody's, or one seat's."""
    head, state, printed = at.head, at.head.state, collection_of(at.head).figure
    uses = []
    for name in state.charged:
        if seat in (None, state.seat_of(state.teams[name])):
            # If the collection does not have the power, the players say whether it is an action.
            uses += [move("power", name)] * (not printed(name).is_action)
            uses += [move("power", name, "action")] * (printed(name).is_action or not printed(name).power)
    # An item works again and again, but not twice over on one roll.
    uses += [move("use", item) for item in state.items if seat is None and item != state.effect]
    choices = [Choice(wording.worded("plan", state, use), partial(_use, at, use), use) for use in legal(head, uses)]
    if seat is None and state.effect and not printed(state.effect).effect:
        choices += branch(phrase("pick.more", figure=state.effect), "effect", _effects(at), move("effect"))
    return choices


def which(at: At, seat: int | None = None) -> Meaning:
    if choices := offered(at, seat):
        return Choose(phrase("pick.power"), choices)
    return Say((phrase("pick.no-powers"),) if seat is None else ())


def _use(at: At, use: Move) -> Meaning:
    name, head = use.words[0], at.head.play(use)
    at, state, printed = replace(at, head=head), head.state, collection_of(head).figure(name)
    world, words = state.world, wording.power(head, name)
    match printed.effect.split():
        case ["bonus", amount]:
            rescue = _rescues(head, [amount])
            return played(head, rescue[0] if rescue else move("effect", "bonus", amount))
        case ["reroll"]:
            head.play(options.with_face(REROLL, SUCCESS))
            return carry_out(at, REROLL)
        case ["hop"]:
            here = state.figures[name]
            tiles = [tile.name for tile in world.levels[world.level_of[here]].tiles if tile.name != here]
            title, choices = (
                "where",
                on_the_map((move("effect", "place", name, to) for to in tiles), partial(played, head)),
            )
        case ["sweep"]:
            title, choices = "where", _sweeps(head, name)
        case [what]:
            title, choices = "who", _whom(head, what)
        case _:
            title, choices = "effect", [*_effects(at), Choice(phrase("effect.else"), lambda: Play(head), move("ok"))]
    if not choices:
        return Say((words, phrase("pick.no-use")))
    return Choose(phrase("pick.for-power", power=words, question=phrase(f"pick.{title}")), choices)


def _rescues(head: Head, amounts: Iterable[str]) -> list[Move]:
    """The bonuses that would turn the try just made from a miss into a success."""
    moves = legal(head, (move("effect", "bonus", amount, "last") for amount in amounts))
    now = head.state.patches, head.state.glitches, head.state.locked
    return [each for each in moves if ((then := head.play(each).state).patches, then.glitches, then.locked) != now]


def _sweeps(head: Head, name: str) -> list[Choice]:
    state, world = head.state, head.state.world
    backwards = {
        to: move("effect", "place", GLITCH, tile, to)
        for tile in sorted(state.glitches, key=world.distance.__getitem__, reverse=True)
        for to in world.links[tile]
        if world.distance[to] > world.distance[tile]
    }

    def sweep(step: Move) -> Play:
        return played(head.play(step), move("effect", "remove", name)) if name in state.items else played(head, step)

    return on_the_map(legal(head, backwards.values()), sweep)


def _whom(head: Head, what: str) -> list[Choice]:
    moves = legal(head, (move("effect", what, name) for name in head.state.figures))
    return [Choice(text(each.words[1]), partial(played, head, each), move("figure", each.words[1])) for each in moves]


def _effects(at: At) -> list[Choice]:
    head = at.head

    def amounts(moves: Iterable[Move]) -> list[Choice]:
        return [Choice(text(each.words[1]), partial(played, head, each), each) for each in moves]

    lists = {
        "place": ("which", pieces(head, "effect")),
        "bonus": ("how-much", amounts(legal(head, (move("effect", "bonus", amount) for amount in NUMBERS[1:])))),
        "bonus-last": ("how-much", amounts(_rescues(head, NUMBERS[1:]))),
        "action": ("who", _whom(head, "action")),
        "recharge": ("who", _whom(head, "recharge")),
        "remove": ("which", _whom(head, "remove")),
    }
    choices = [each for key in lists for each in branch(phrase(f"effect.{key}"), *lists[key], move("effect", key))]
    if any(legal(head, [options.with_face(REROLL, SUCCESS)])):
        choices.append(Choice(phrase("effect.reroll"), partial(carry_out, at, REROLL), REROLL))
    return choices


def pieces(head: Head, verb: str) -> list[Choice]:
    """Each that an `effect` or a `fix` could put elsewhere."""
    state, level = head.state, head.state.world.level_of
    found: list[tuple[Phrase, Words, str]] = [(text(name), (name,), tile) for name, tile in state.figures.items()]
    for token in TOKENS:
        tiles = dict.fromkeys(state.tokens(token))
        found += [(phrase(f"token.{token}-on", tile=tile), (token, tile), tile) for tile in tiles]

    def where(words: Words, here: str) -> Choose:
        tiles = sorted(level.keys() - {here}, key=lambda tile: (level[tile] != level[here], level[tile], tile))
        moves = legal(head, (move(verb, "place", *words, tile) for tile in tiles))
        return Choose(phrase("pick.where"), on_the_map(moves, partial(played, head)))

    return [
        Choice(label, partial(where, words, here), move("token" if words[1:] else "figure", *words))
        for label, words, here in found
        if any(legal(head, [move(verb, "place", *words, here)]))
    ]
