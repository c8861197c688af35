"""Whole games of The Lion King, from the Pico's pins to its pixels."""

import random

from companion.engine.moves import Header, Source
from companion.games import find_game
from companion.simulation.games import family_of, is_same
from companion.station.starting import NewGame, start_game
from companion.store.boards import SAMPLE, find_board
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
    sample = find_board(GAME, SAMPLE)
    table = start_game(desk.station, NewGame(GAME, Header(GAME.name, ("Ada", "Ben")), sample), seed=seed)
    match = table.match
    family = family_of(GAME)(table, desk.hands, sample.read(GAME), random.Random(seed))
    looks = 0
    for seconds in family.play():
        desk.do([seconds])
        # After the pause between two turns no show is running, so the pixels have had time to catch up.
        if seconds >= 3 and desk.loop.now - desk.drawn_at > 0.5:
            assert desk.pixels == desk.frame
            looks += 1
    facts = match.head.facts()
    assert facts["over"]
    assert all(is_same(value, facts[key]) for key, value in family.truth().items())
    assert looks > 10
    assert desk.warnings == []
    return family


def test_a_family_plays_a_whole_game_on_the_pico_rig(desk):
    family = play(desk, seed=1)
    assert family.fixes == 0
    assert {event[0] for event in desk.events} >= {"spinner", "dial", "reed1", "reed2", "seat1", "seat2", "ok"}


def test_reeds_under_every_space_count_the_spins_of_a_cardboard_spinner(open_desk):
    family = play(open_desk(SENSED_PATH), seed=2)

    def spins_on_the_path(head):
        """Less each spin that reached a stop, whose count cannot be known since Simba stops short."""
        return [landing.parent for landing in head.backwards() if landing.text in ("landed blank", "landed nala")]

    told, true = spins_on_the_path(family.table.match.head), spins_on_the_path(family.true)
    assert [spin.text for spin in told] == [spin.text for spin in true]
    assert {spin.source for spin in told} == {Source.SENSOR}
    assert len(told) > 5
