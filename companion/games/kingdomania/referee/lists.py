"""The spoken lists by which buttons alone can play the referee's game, from a plan to the face of its die."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from companion.games.kingdomania import die
from companion.games.kingdomania.collection import collection_of
from companion.games.kingdomania.parts import GLITCH, NUMBERS, SUCCESS, TOKENS, succeeds
from companion.games.kingdomania.referee import options, wording
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.referee.wording import text
from companion.games.kingdomania.stages import LOST
from companion.kit import (
    Choice,
    Choose,
    Meaning,
    Moment,
    Move,
    Phrase,
    Play,
    Ply,
    Refusal,
    Say,
    Source,
    Words,
    move,
    phrase,
    playing,
)

At: TypeAlias = Moment[State, None]
Head: TypeAlias = Ply[State, None]

REROLL = Move("effect", ("reroll",))


def played(head: Head, move: Move, source: Source = Source.PERSON) -> Play:
    return Play(head.play(move, source).settle())


def carry_out(at: At, plan: Move) -> Meaning:
    if plan.verb not in options.ROLLED and plan != REROLL:
        return played(at.head, plan)
    return _drawn(at, plan) if die.is_lost(at) else _which_face(at.head, plan)


def _which_face(head: Head, plan: Move) -> Choose:
    faces = collection_of(head).faces
    choices = [Choice(die.face_name(face), partial(played, head, options.with_face(plan, face))) for face in faces]
    if plan.verb not in ("push", "unlock"):
        return Choose(phrase("pick.face"), choices)
    needs = head.state.needs(plan.words[0])
    first = next((place for place, face in enumerate(faces) if succeeds(face, needs)), 0)
    return Choose(phrase("pick.face-for", needs=wording.needs(head.state, plan.words[0])), choices, first)


def _drawn(at: At, plan: Move) -> Meaning:
    face = die.draw(at)
    roll = played(at.head, options.with_face(plan, face), Source.STAND_IN)
    free = [name for name in at.head.state.charged if not collection_of(at.head).figure(name).is_action]
    if face != GLITCH or plan == REROLL or roll.head.state.outcome != LOST or not free:
        return roll

    # With a real die a power can be used before the roll is told. Here the game would be over first.
    def again(name: str) -> Meaning:
        # As the stand-in's move it uses up the draw, so the next one is fresh.
        return _drawn(replace(at, head=at.head.play(Move("power", (name,)), Source.STAND_IN)), plan)

    rescues = [Choice(phrase("pick.rescue", figure=name), partial(again, name)) for name in free]
    return Choose(phrase("pick.last-chance"), [Choice(phrase("pick.no-rescue"), lambda: roll), *rescues])


def _is_legal(head: Head, move: Move) -> bool:
    try:
        head.rules.play(head.state, move)
    except Refusal:
        return False
    return True


def _choices(head: Head, moves: Iterable[tuple[Phrase, Move]]) -> list[Choice]:
    return [playing(head, label, move) for label, move in moves if _is_legal(head, move)]


def _branch(label: Phrase, title: str, choices: Sequence[Choice]) -> list[Choice]:
    """Nothing, if it would lead to an empty list."""
    return [Choice(label, lambda: Choose(phrase(f"pick.{title}"), choices))] if choices else []


def what_to_do(at: At) -> Choose:
    """The last choice ends the turn, so it is one step back from the first."""
    state = at.head.state
    groups: dict[tuple[str, Words], list[Move]] = {}
    for name in state.ready:
        for plan in options.plans_of(state, name):
            groups.setdefault((plan.verb, plan.words[:-1] or plan.words), []).append(plan)
    choices = [
        Choice(wording.worded("group", state, plans[0]), partial(_where, at, plans)) for plans in groups.values()
    ]
    if state.effect or state.charged or state.items:
        choices.append(Choice(phrase("pick.powers"), partial(powers, at)))
    choices.append(Choice(wording.worded("group", state, options.ROLL), partial(carry_out, at, options.ROLL)))
    return Choose(phrase("pick.what"), choices)


def _where(at: At, plans: Sequence[Move]) -> Meaning:
    verb, words = plans[0]
    if verb == "unlock":
        return carry_out(at, plans[0])
    if verb == "push":
        distance = at.head.state.world.distance
        plans = sorted(plans, key=lambda plan: distance[plan.words[-1]], reverse=words[1] == GLITCH)
    return Choose(phrase("pick.where"), [Choice(text(plan.words[-1]), partial(carry_out, at, plan)) for plan in plans])


def glitch_steps(head: Head) -> Choose:
    steps = ((wording.worded("plan", head.state, step), step) for step in head.prompt.options)
    return Choose(phrase("pick.glitch"), _choices(head, steps))


def powers(at: At, seat: int | None = None) -> Meaning:
    """Everybody's, or one seat's. After a power is used, its effects come first."""
    head, state = at.head, at.head.state
    names = [name for name in state.charged if seat in (None, state.seat_of(state.teams[name]))]
    moves = [use for name in names for use in uses(head, name)]
    moves += [move("use", item) for item in state.items if seat is None]
    choices = _choices(head, ((wording.worded("plan", state, use), use) for use in moves))
    if state.effect and seat is None:
        return Choose(phrase("pick.effect"), [*_effects(at), *_branch(phrase("pick.another"), "power", choices)])
    return (
        Choose(phrase("pick.power"), choices) if choices else Say((phrase("pick.no-powers"),) if seat is None else ())
    )


def uses(head: Head, name: str) -> Iterator[Move]:
    """If the collection does not have the power, the players say whether it is an action."""
    printed = collection_of(head).figure(name)
    if not printed.is_action:
        yield move("power", name)
    if printed.is_action or not printed.power:
        yield move("power", name, "action")


def walk_or_effect(head: Head, walk: Move) -> Meaning:
    """A tile tapped just after a power may be where that power puts the character."""
    placing = move("effect", "place", *walk.words)
    if not _is_legal(head, placing):
        return played(head, walk)
    meanings = ((phrase("effect.place"), placing), (wording.worded("plan", head.state, walk), walk))
    return Choose(phrase("pick.effect"), _choices(head, meanings))


def _effects(at: At) -> list[Choice]:
    head, state = at.head, at.head.state

    def each(key: str, title: str, what: str, words: Iterable[str], *after: str) -> list[Choice]:
        moves = ((text(word), move("effect", what, word, *after)) for word in words)
        return _branch(phrase(f"effect.{key}"), title, _choices(head, moves))

    can_reroll = _is_legal(head, options.with_face(REROLL, SUCCESS))
    return [
        Choice(phrase("effect.place"), partial(_which_piece, head, "effect")),
        *each("bonus", "how-much", "bonus", NUMBERS[1:]),
        *each("bonus-last", "how-much", "bonus", NUMBERS[1:], "last"),
        *([Choice(phrase("effect.reroll"), partial(carry_out, at, REROLL))] if can_reroll else []),
        *each("action", "who", "action", state.actions),
        *each("recharge", "who", "recharge", state.teams),
        *each("remove", "which", "remove", state.items),
    ]


def _which_piece(head: Head, verb: str) -> Meaning:
    state = head.state
    pieces: list[tuple[Phrase, Words, str]] = [(text(name), (name,), tile) for name, tile in state.figures.items()]
    for token in TOKENS:
        pieces += [
            (phrase(f"token.{token}-on", tile=tile), (token, tile), tile) for tile in dict.fromkeys(state.tokens(token))
        ]

    def where(words: Words, here: str) -> Choose:
        level = state.world.level_of
        tiles = sorted(level.keys() - {here}, key=lambda tile: (level[tile] != level[here], level[tile], tile))
        return Choose(
            phrase("pick.where"), _choices(head, ((text(tile), move(verb, "place", *words, tile)) for tile in tiles))
        )

    choices = [
        Choice(label, partial(where, words, here))
        for label, words, here in pieces
        if _is_legal(head, move(verb, "place", *words, here))
    ]
    return Choose(phrase("pick.which"), choices) if choices else Say()


def fixes(head: Head) -> list[Choice]:
    state = head.state
    if head.is_over or state.glitches_wait:
        return []
    levels = [level.name for level in state.world.levels]
    flips = {name: "ready" if name in state.spent else "spent" for name in state.teams}
    lists: dict[str, list[tuple[Phrase, Words]]] = {
        "turn": [(text(level), (level,)) for level in levels],
        "actions": [
            (phrase("fix.has-actions", figure=name, count=count), (name, str(count)))
            for name in state.actions
            for count in (2, 1, 0)
        ],
        "power": [(phrase(f"fix.is-{flip}", figure=name), (name, flip)) for name, flip in flips.items()],
        "free": [(text(name), (name,)) for name in state.figures],
        "plugged": [
            (
                phrase("fix.has-plugged", level=level, plugged=phrase("standing.plugged", count=1 - count)),
                (level, str(1 - count)),
            )
            for level, count in zip(levels, state.plugged, strict=True)
        ],
    }
    choices = [Choice(phrase("fix.place"), partial(_which_piece, head, "fix"))]
    for what, entries in lists.items():
        moves = ((label, move("fix", what, *words)) for label, words in entries)
        choices += _branch(phrase(f"fix.{what}"), "which", _choices(head, moves))
    return choices
