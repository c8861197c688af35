"""From a plan to a move: the face is asked for, or drawn if the die is lost."""

from dataclasses import replace
from functools import partial
from typing import TypeAlias

from companion.base.phrase import phrase
from companion.engine.controls import Moment
from companion.engine.meanings import Choice, Choose, Meaning, Play
from companion.engine.moves import Move, Source
from companion.engine.ply import Ply
from companion.games.kingdomania import die
from companion.games.kingdomania.board import board_of
from companion.games.kingdomania.parts import GLITCH, succeeds
from companion.games.kingdomania.referee import wording
from companion.games.kingdomania.referee.options import ROLLED, with_face
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.stages import LOST

At: TypeAlias = Moment[State, None]
Head: TypeAlias = Ply[State, None]

REROLL = Move("effect", ("reroll",))


def played(head: Head, move: Move, source: Source = Source.PERSON) -> Play:
    return Play(head.play(move, source).settle())


def carry_out(at: At, plan: Move) -> Meaning:
    if plan.verb not in ROLLED and plan != REROLL:
        return played(at.head, plan)
    return _drawn(at, plan) if die.is_lost(at) else _which_face(at.head, plan)


def _which_face(head: Head, plan: Move) -> Choose:
    faces = board_of(head).faces
    choices = [Choice(die.face_name(face), partial(played, head, with_face(plan, face))) for face in faces]
    if plan.verb not in ("push", "unlock"):
        return Choose(phrase("pick.face"), choices)
    needs = head.state.needs(plan.words[0])
    first = next((place for place, face in enumerate(faces) if succeeds(face, needs)), 0)
    return Choose(phrase("pick.face-for", needs=wording.needs(head.state, plan.words[0])), choices, first)


def _drawn(at: At, plan: Move) -> Meaning:
    face = die.draw(at)
    roll = played(at.head, with_face(plan, face), Source.STAND_IN)
    if face != GLITCH or plan == REROLL or roll.head.state.outcome != LOST or not at.head.state.charged:
        return roll

    # With a real die a power can be used before the roll is told. Here the game would be over first.
    def again(name: str) -> Meaning:
        # As the stand-in's move it uses up the draw, so the next one is fresh.
        return _drawn(replace(at, head=at.head.play(Move("power", (name,)), Source.STAND_IN)), plan)

    rescues = [Choice(phrase("pick.rescue", figure=name), partial(again, name)) for name in at.head.state.charged]
    return Choose(phrase("pick.last-chance"), [Choice(phrase("pick.no-rescue"), lambda: roll), *rescues])
