"""The box on the shelf, worked by its buttons alone."""

import random

import pytest

from companion.appliance.systemd import SWITCH_OFF_VARIABLE, Systemd
from companion.base import folders
from companion.base.phrase import phrase
from companion.base.phrasebook import open_phrasebook
from companion.games import find_game, game_names
from companion.simulation.bench import Bench, Listener
from companion.station.lesson import Lesson
from companion.station.lobby.lobby import SWITCH_OFF_SECONDS, Lobby
from companion.station.table.table import Table
from companion.store.box import missing_pieces
from companion.store.journal.journal import Journal
from companion.store.rigs import load_rig
from companion.store.settings import load_settings
from hw.events import BUTTONS
from hw.gestures import perform

COLOURS = {"Red": "seat1", "Blue": "seat2", "Green": "seat3", "Yellow": "seat4"}


class Box(Listener):
    def __init__(self):
        super().__init__()
        self.is_speaking = False
        self.plug_in()

    @property
    def is_busy(self):
        return self.is_speaking

    @property
    def volume(self):
        return self.last_cue.settings.volume

    def plug_in(self):
        self.journal = Journal(folders.data_dir())
        self.bench = Bench(
            load_rig("starter"),
            random.Random(0),
            self.journal,
            load_settings(),
            lambda station: Lobby(station, Systemd(station.loop)),
        )
        self.station = self.bench.station
        self.station.add_output(self)
        self.station.home.open()

    def unplug(self):
        self.bench.__exit__()
        self.journal.close()

    def power_cut(self):
        self.unplug()
        self.plug_in()

    def wait(self, seconds):
        self.bench.loop.advance(seconds)

    def press(self, *buttons, pause=2, seconds=0.08):
        for button in buttons:
            self.wait(pause)
            perform(self.bench.loop, self.bench.hands.press(COLOURS.get(button, button), seconds))

    @property
    def instruction(self):
        return self.station.book.say_all(self.station.display.ask)

    def choose(self, words):
        for _ in range(30):
            if words in self.instruction:
                return self.press("ok")
            self.press("b", pause=0.2)
        raise AssertionError(f"nothing offers {words!r}: {self.said[-12:]}")

    def start(self, title, *colours):
        self.choose(f"Play {title}.")
        self.press(*colours, "ok")

    def leave(self):
        self.press("ok", seconds=1.2)
        self.choose("Leave the game")

    @property
    def match(self):
        assert isinstance(self.station.activity, Table), self.instruction
        return self.station.activity.match

    def finish(self):
        while not (head := self.match.head).is_over:
            self.station.activity.type(head.rules.write(self.match.game.hurry(head)))
        self.wait(1)


@pytest.fixture
def switch(tmp_path, monkeypatch):
    """Only a file in a scratch folder: no unit is watching it."""
    monkeypatch.setenv(SWITCH_OFF_VARIABLE, str(tmp_path / "switch-off"))
    return tmp_path / "switch-off"


@pytest.fixture
def box(switch):
    box = Box()
    yield box
    box.unplug()


@pytest.mark.parametrize("name", game_names())
def test_two_children_choose_a_game_and_take_seats(box, name):
    assert box.said[0].startswith("Hello! What shall we do?")
    box.start(open_phrasebook(name).say(phrase("title")), "Blue", "Red")
    assert (box.match.game.name, box.match.head.players) == (name, ("Red", "Blue"))


def test_a_taken_seat_is_bright_and_a_free_one_glows(box):
    box.choose("Play The Lion King")
    box.press("Green", "Green")
    box.wait(2)
    red, blue, green, yellow = map(max, box.bench.backend.pixels[:4])
    assert 0 < max(red, blue, yellow) < green / 4


def test_the_lights_dim_in_an_idle_lobby_and_a_press_wakes_them(box):
    awake = max(map(max, box.bench.backend.pixels))
    box.wait(3600)
    assert max(map(max, box.bench.backend.pixels)) < awake / 2
    box.press("b")
    box.wait(1)
    assert max(map(max, box.bench.backend.pixels)) == awake


def test_one_child_is_not_enough_and_undo_frees_a_seat(box):
    box.choose("Play The Lion King")
    box.press("Red", "Blue", "undo", "ok")
    assert "at least 2 players" in box.said[-1]
    box.press("undo", "undo")
    assert "What shall we do?" in box.instruction
    assert box.journal.last_id() is None


def test_children_with_an_empty_seat_between_them_are_asked_to_move_up(box):
    box.choose("Play The Lion King")
    box.press("Yellow", "Red", "Green", "ok")
    assert box.said[-1].startswith("Yellow, please move to the Blue button.")
    box.press("ok", "Red")
    assert box.match.head.players == ("Red", "Blue", "Green")


def test_after_a_power_cut_it_is_at_the_same_prompt(box):
    box.start("The Lion King", "Red", "Blue")
    box.press("Blue", "Blue")
    before = box.match.head.facts()
    box.power_cut()
    assert box.match.head.facts() == before
    assert box.said[-1].startswith("Welcome back to The Lion King.")


def test_a_game_that_was_left_waits_in_the_lobby(box):
    box.start("The Lion King", "Red", "Blue")
    box.press("Blue")
    box.leave()
    box.power_cut()
    assert box.instruction.endswith("Carry on with The Lion King, for Red and Blue.")
    box.press("ok")
    assert box.match.head.facts()["actor"] == "Blue"


def test_the_power_cut_goes_back_to_the_game_on_the_table_and_not_the_newest(box):
    box.start("The Lion King", "Red", "Blue")
    box.leave()
    box.start(open_phrasebook("hunchback").say(phrase("title")), "Red", "Blue")
    box.leave()
    box.choose("Carry on with The Lion King")
    box.power_cut()
    assert box.match.game.name == "lion-king"


@pytest.mark.parametrize("bookmark", [None, b"\0\0\0", b"version = 9", b"at_table = 77\nnewest = 2"])
def test_a_game_started_by_hand_is_resumed_whatever_the_bookmark_says(box, companion, bookmark):
    box.start("The Lion King", "Red", "Blue")
    box.leave()
    box.unplug()
    companion("play", "lion-king", "--players", "Ada,Ben", "--json")
    if bookmark:
        (folders.data_dir() / "bookmark.toml").write_bytes(bookmark)
    box.plug_in()
    assert box.match.head.players == ("Ada", "Ben")


def test_playing_again_keeps_the_names_and_house_rules(box, companion):
    box.unplug()
    companion("play", "lion-king", "--players", "Ada,Ben", "--rule", "shields=spent", "--json")
    box.plug_in()
    box.finish()
    assert box.said[-1] == "Press the tick to play again, or to choose another game."
    box.press("ok")
    assert box.instruction.endswith("Play The Lion King again, for Ada and Ben.")
    box.press("ok")
    assert (box.match.opening.id, box.match.head.depth) == (2, 0)
    assert box.match.record() == "game lion-king\nplayers Ada, Ben\nrule shields spent\n"


def test_a_mashed_tick_after_the_ending_loses_nothing(box):
    box.start("The Lion King", "Red", "Blue")
    box.finish()
    box.press("ok")
    box.press("ok", "ok", "ok", pause=0.3)
    assert box.journal.last_id() == 1
    box.press("undo", "undo")
    assert not box.match.head.is_over


def test_the_morning_after_a_finished_game_it_starts_in_the_lobby(box):
    box.start("The Lion King", "Red", "Blue")
    box.finish()
    box.power_cut()
    assert "Play The Lion King again" in box.instruction


def test_each_step_of_the_volume_is_heard_and_it_is_remembered(box):
    box.choose("Volume")
    box.press("b", pause=0.2)
    assert (box.volume, box.said[-1]) == (8, "Volume 8.")
    box.press(*"a" * 12, pause=0.2)
    box.press("ok")
    box.power_cut()
    assert box.volume == 1


def test_switching_off_waits_for_the_goodbye(box, switch):
    box.press("a", "ok")
    box.press("ok", pause=0.3)
    assert "Are you sure?" in box.instruction
    box.is_speaking = True
    box.press("ok")
    box.wait(3)
    assert ("count to ten" in box.said[-1], switch.exists()) == (True, False)
    box.is_speaking = False
    box.wait(1)
    assert switch.exists()


def test_undo_says_no_to_switching_off(box, switch):
    box.choose("Switch off")
    box.press("undo")
    assert "What shall we do?" in box.instruction
    assert not switch.exists()


def test_if_nothing_switches_it_off_it_says_so_and_plays_on(box, switch):
    box.choose("Switch off")
    box.press("ok")
    box.wait(SWITCH_OFF_SECONDS + 1)
    assert box.said[-1].startswith("I could not switch myself off.")
    assert ("companion-off.path" in box.warnings[-1], switch.exists()) == (True, False)


def test_a_grown_up_teaches_the_spinner_and_checks_the_box(box):
    box.choose("For grown-ups")
    box.choose("Teach me your copy of The Lion King")
    assert isinstance(box.station.activity, Lesson)
    box.press("undo")
    box.choose("For grown-ups")
    box.choose("Check the box of The Lion King")
    pieces = find_game("lion-king").controls.pieces
    box.press("c", *["ok"] * (len(pieces) - 1))
    assert missing_pieces(find_game("lion-king")) == {pieces[0].name}
    assert "What shall we do?" in box.instruction


def test_a_grown_up_asks_what_is_wrong(box):
    box.bench.backend.spi.is_connected = False
    box.choose("For grown-ups")
    box.choose("Is everything working?")
    assert box.said[-1] == "Something is wrong with lights."


def test_a_faulty_board_file_does_not_stop_the_game(box):
    (folders.config_dir() / "boards").mkdir()
    (folders.config_dir() / "boards/lion-king.toml").write_text("[pond]\ntabs = 0")
    box.start("The Lion King", "Red", "Blue")
    assert box.said[-1].startswith("I cannot read your board file")
    assert "pond.tabs" in box.warnings[0]
    assert box.match.head.prompt.asks == "holder"


def test_a_saved_game_that_cannot_be_opened_leaves_the_lobby_working(box):
    box.start("The Lion King", "Red", "Blue")
    (folders.config_dir() / "box.toml").write_text("lion-king = 3")
    box.power_cut()
    assert box.said[-1].startswith("I could not open that.")
    assert "box.toml" in box.warnings[0]
    (folders.config_dir() / "box.toml").unlink()
    box.choose("Carry on")
    assert box.match.opening.id == 1


@pytest.mark.parametrize("seed", range(3))
def test_a_toddler_cannot_break_it(box, seed):
    chance = random.Random(seed)
    for _ in range(300):
        button = chance.choice((*BUTTONS, "ok", "ok", "b"))
        box.press(button, pause=chance.choice((0.1, 2, 2, 35)), seconds=chance.choice((0.05, 0.05, 0.05, 1.3)))
        if chance.random() < 0.02:
            box.power_cut()
        assert box.instruction
