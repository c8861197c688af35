"""Whole games of The Lion King, from the Pico's pins to its pixels."""

import random

from companion.engine.moves import Source
from companion.games import find_game
from companion.simulation.children import WATCHED
from companion.simulation.games import Sitting
from hw.events import BUTTONS

GAME = find_game("lion-king")
LEGS = {"graveyard": 8, "jungle": 9, "pond": 8, "battle": 7}
"""The spaces of the sample board."""
ROLES = [
    role
    for leg, spaces in LEGS.items()
    for role in (*(f"space {leg} {space}" for space in range(1, spaces + 1)), f"stop {leg}")
]
SENSED_PATH = "\n".join(
    [
        *(f'buttons.{button} = "pico{number}"' for number, button in enumerate(BUTTONS)),
        f"matrix.rows = {[f'pico{number}' for number in range(9, 15)]}",
        f"matrix.columns = {[f'pico{number}' for number in range(15, 21)]}",
        *(f'reeds.r{number} = {{ pin = "matrix{number}", lion-king = "{role}" }}' for number, role in enumerate(ROLES)),
        'dial = { a = "pico26", b = "pico27", index = "pico28" }',
        'lights = { pin = "pico22", count = 12 }',
    ]
)


def play(desk, seed):
    sitting = Sitting(desk.station, desk.hands, GAME, random.Random(seed), care=WATCHED, seats=2)
    looks = 0
    for seconds in sitting.play():
        desk.do([seconds])
        # After the pause between two turns no show is running, so the pixels have had time to catch up.
        if seconds >= 3 and desk.loop.now - desk.drawn_at > 0.5:
            assert desk.pixels == desk.frame
            looks += 1
    result = sitting.result()
    assert (result.is_finished, result.wrong, result.fixes) == (True, (), 0)
    assert looks > 10
    assert desk.warnings == []
    return sitting


def test_a_family_plays_a_whole_game_on_the_pico_rig(desk):
    play(desk, seed=1)
    assert {event[0] for event in desk.events} >= {"spinner", "dial", "reed1", "reed2", "seat1", "seat2", "ok"}


def test_reeds_under_every_space_count_the_spins_of_a_cardboard_spinner(open_desk):
    sitting = play(open_desk(SENSED_PATH), seed=2)
    # The count of a spin that reached a stop cannot be known, since Simba stops short.
    told, true = (
        [ply.parent for ply in head.backwards() if ply.text in ("landed blank", "landed nala")]
        for head in (sitting.table.match.head, sitting.family.true)
    )
    assert [spin.text for spin in told] == [spin.text for spin in true]
    assert {spin.source for spin in told} == {Source.SENSOR}
    assert len(told) > 5
