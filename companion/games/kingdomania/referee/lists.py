"""From a plan to the face of its die, as lists: the buttons step through them, and a screen shows their pictures."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from companion.games.kingdomania import die
from companion.games.kingdomania.collection import collection_of
from companion.games.kingdomania.parts import GLITCH, succeeds
from companion.games.kingdomania.referee import options, wording
from companion.games.kingdomania.referee.rules import SAFE
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.stages import LOST
from companion.kit import Choice, Choose, Meaning, Moment, Move, Play, Ply, Source, move, phrase

At: TypeAlias = Moment[State, None]
Head: TypeAlias = Ply[State, None]

REROLL = move("effect", "reroll")
ROLL_GLITCH = options.with_face(options.ROLL, GLITCH)


def played(head: Head, move: Move, source: Source = Source.PERSON) -> Play:
    return Play(head.play(move, source).settle())


def on_the_map(plans: Iterable[Move], chosen: Callable[[Move], Meaning]) -> list[Choice]:
    """Each plan ends in a tile, which a screen's map lights up."""
    return [Choice(wording.text(plan.words[-1]), partial(chosen, plan), move("tile", plan.words[-1])) for plan in plans]


def carry_out(at: At, plan: Move) -> Meaning:
    if plan.verb not in options.ROLLED and plan != REROLL:
        return played(at.head, plan)
    return _drawn(at, plan) if die.is_lost(at) else _which_face(at.head, plan)


def _which_face(head: Head, plan: Move) -> Choose:
    if plan == options.ROLL:
        ends = [Choice(wording.option(head.state, end), partial(played, head, end), end) for end in (SAFE, ROLL_GLITCH)]
        return Choose(phrase("pick.glitch-or-not"), ends)
    faces = collection_of(head).faces
    rolls = {face: options.with_face(plan, face) for face in faces}
    choices = [Choice(die.face_name(face), partial(played, head, roll), roll) for face, roll in rolls.items()]
    if plan == REROLL:
        return Choose(phrase("pick.face"), choices)
    needs = head.state.needs(plan.words[0])
    first = next((place for place, face in enumerate(faces) if succeeds(face, needs)), 0)
    return Choose(phrase("pick.face-for", needs=wording.needs(head.state, plan.words[0])), choices, first)


def _drawn(at: At, plan: Move) -> Meaning:
    face, printed = die.draw(at), collection_of(at.head).figure
    roll = played(at.head, options.with_face(plan, face), Source.STAND_IN)
    free = [
        move("power", name)
        for name in at.head.state.charged
        if not printed(name).is_action and printed(name).effect in ("", "reroll")
    ]
    if face != GLITCH or plan == REROLL or roll.head.state.outcome != LOST or not free:
        return roll

    # With a real die a power can be used before the roll is told. Here the game would be over first.
    def again(power: Move) -> Meaning:
        # As the stand-in's move it uses up the draw, so the next one is fresh.
        return _drawn(replace(at, head=at.head.play(power, Source.STAND_IN)), plan)

    rescues = [Choice(phrase("pick.rescue", figure=power.words[0]), partial(again, power), power) for power in free]
    return Choose(phrase("pick.last-chance"), [Choice(phrase("pick.no-rescue"), lambda: roll, move("no")), *rescues])


def deeds(at: At, name: str, *verbs: str) -> list[Choice]:
    """A character's plans with these verbs. Those that differ only in where they lead are one deed."""
    state, groups = at.head.state, dict[Move, list[Move]]()
    for plan in options.plans_of(state, name):
        if plan.verb in verbs:
            groups.setdefault(Move(plan.verb, plan.words[:-1] or plan.words), []).append(plan)
    return [
        Choice(wording.worded("group", state, plans[0]), partial(_where, at, plans), deed)
        for deed, plans in groups.items()
    ]


def _where(at: At, plans: Sequence[Move]) -> Meaning:
    verb, words = plans[0]
    if verb == "unlock" or (verb == "push" and len(plans) == 1):
        return carry_out(at, plans[0])
    if verb == "push":
        distance = at.head.state.world.distance
        plans = sorted(plans, key=lambda plan: distance[plan.words[-1]], reverse=words[1] == GLITCH)
    return Choose(phrase("pick.where"), on_the_map(plans, partial(carry_out, at)))
