"""Any input at any time: the table never crashes or stalls, and the journal always replays to the live game."""

import random
from contextlib import suppress

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from benchmarks.setting import headers
from companion.engine.moves import Refusal
from companion.store.box import save_missing_pieces
from companion.store.match import Match
from companion.store.record import Record
from companion.testing import SimulatedTable
from hw.events import BUTTONS, OK, UNDO
from tests.faults.harm import SOAK

PRESSES_TO_FINISH = 4000
NUMBERS = st.integers(0, 1000)


class AnyInput(RuleBasedStateMachine):
    table = None

    def __init__(self, header):
        super().__init__()
        self.header = header

    @property
    def match(self):
        return self.table._table.match

    @initialize(
        rig=st.sampled_from(["reference", "starter"]),
        board=st.sampled_from(["sample", "none"]),
        lost=st.sets(st.integers(0, 15)),
        players=st.sampled_from(["Ada, Ben", "Ada, Mary Ann, Zoë", "Ada, Ben, Cy, Dov"]),
        seed=NUMBERS,
    )
    def sit_down(self, rig, board, lost, players, seed):
        record = Record(self.header, "the header")
        pieces = record.game.controls.pieces
        save_missing_pieces(record.game, [piece.name for place, piece in enumerate(pieces) if place in lost])
        header = self.header if record.header.setup else f"game {record.game.name}\nplayers {players}"
        self.table = SimulatedTable(record=header, rig=rig, board=board, seed=seed)
        self.chance = random.Random(seed)

    @rule(buttons=st.lists(st.sampled_from([*BUTTONS, OK]), min_size=1, max_size=6), at_once=st.booleans())
    def press(self, buttons, at_once):
        self.table.press(*buttons, at_once=at_once)

    @rule(times=st.integers(1, 5))
    def undo(self, times):
        self.table.press(*[UNDO] * times)

    @rule(button=st.sampled_from(BUTTONS), seconds=st.sampled_from([1.1, 20]))
    def lean_on(self, button, seconds):
        self.table.hold(button, seconds)

    @rule(steps=st.lists(st.integers(0, 8), max_size=4))
    def wander_in_the_menu(self, steps):
        self.table.hold(OK)
        for count in steps:
            self.table.press(*"b" * count, OK)

    @rule(degrees=st.integers(0, 359), at_once=st.booleans())
    def spin(self, degrees, at_once):
        self.table.spin(degrees=degrees, at_once=at_once)

    @rule(tabs=st.integers(-12, 12), to_index=st.booleans())
    def turn_the_dial(self, tabs, to_index):
        self.table.turn_dial(tabs, to_index=to_index)

    @rule(reed=st.sampled_from(["reed1", "reed2"]), is_closed=st.booleans())
    def move_a_magnet(self, reed, is_closed):
        if reed in self.table._rig.reeds:
            (self.table.close_reed if is_closed else self.table.open_reed)(reed)

    @rule(is_there=st.booleans())
    def knock_the_spinners_magnet(self, is_there):
        self.table.set_magnet(is_there)

    @rule(seconds=st.sampled_from([0.5, 4, 11, 70]))
    def wait(self, seconds):
        self.table.wait(seconds)

    @rule(count=st.integers(1, 25), is_hurried=st.booleans())
    def type_moves(self, count, is_hurried):
        for _ in range(count):
            if not self.table.over:
                hurried = self.match.game.rules.write(self.match.game.hurry(self.match.head))
                self.table.play(hurried if is_hurried else self.chance.choice(self.table.options))

    @rule(line=st.sampled_from(["undo", "redo", "away Ada", "back Ada"]))
    def type_something_else(self, line):
        with suppress(Refusal):
            self.table.play(line)

    @rule()
    def ask_for_a_hint(self):
        assert self.table._bench.station.book.say_all(self.table._table.hint())

    @rule()
    def restart(self):
        state = self.table.state
        self.table.restart()
        assert self.table.state == state

    @invariant()
    def the_journal_and_the_record_replay_to_the_live_state(self):
        state = self.table.state
        assert Match.load(self.table._journal, 1).head.facts() == state
        *_, (_, replayed) = Record(self.table.record, "the export").replay()
        rules = self.match.game.rules
        assert (rules.facts(replayed.state), replayed.prompt) == (
            rules.facts(self.match.head.state),
            self.match.head.prompt,
        )
        assert self.table.instruction

    def finish_with_the_buttons(self):
        """From wherever things stand, a child who presses anything but Undo gets to the end."""
        table = self.table
        for _ in range(PRESSES_TO_FINISH):
            if table.over:
                return
            table.press(self.chance.choice([button for button in (*BUTTONS, OK, OK) if button != UNDO]))
        pytest.fail(f"The buttons did not finish this game:\n{table.record}")

    def teardown(self):
        if self.table:
            with self.table:
                self.finish_with_the_buttons()


@pytest.mark.parametrize("game", headers())
def test_any_input_at_any_time(game):
    # Shrinking a failure takes minutes, as each try plays its game out.
    options = settings(max_examples=3 * SOAK, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(lambda: AnyInput(headers()[game]), settings=options)
