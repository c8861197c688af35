"""The `hw` commands."""

import io
import json
import signal
from dataclasses import replace

import pytest
from rich.console import Console

from companion.appliance.workshop.calibration import TABS, Calibrating, GameSpinner, counting_edges, save_calibration
from companion.appliance.workshop.display import draw
from companion.appliance.workshop.levels import LevelPanel
from companion.appliance.workshop.trial import Trial
from companion.base import folders
from companion.engine.wheel import Wheel
from companion.simulation.bench import Bench
from companion.store.rigs import load_rig
from hw.gestures import Hands, perform
from hw.rig import GPIO, Pin
from tests.appliance.fake_pi import frames
from tests.support import EXAMPLES, ROOT, expected

ENCODER_RIG = (
    'buttons = { ok = 23, undo = 26 }\nspinner = { kind = "quadrature", a = 5, b = 6, index = 7, steps = 360 }'
)


def test_decode_gives_the_examples_events(companion):
    ran = companion("hw", "decode", EXAMPLES / "controls.csv", "--rig", "reference", "--json")
    wanted = expected("controls")
    kinds = {event["event"] for event in wanted}
    assert [event for event in ran.objects if event["event"] in kinds] == [
        event | ({"value": pytest.approx(event["value"], abs=1)} if event["event"] == "spun" else {})
        for event in wanted
    ]


def test_decode_in_words_and_its_refusals(companion, tmp_path):
    trace = tmp_path / "trace.csv"
    trace.write_text("seconds,channel,value\n1,gpio5,0\n1.1,gpio5,1\n1.2,gpio14,0\n")
    assert companion("hw", "decode", trace).out.split() == ["1.005", "seat1", "press"]
    trace.write_text("seconds,channel,value\n2,gpio5,0\n1,gpio5,1\n")
    ran = companion("hw", "decode", trace)
    assert (ran.status, "line 3: time runs backwards" in ran.err) == (2, True)
    assert companion("hw", "decode", tmp_path / "gone.csv").status == 2


def test_what_is_recorded_on_a_pi_decodes_anywhere(on_a_pi, companion, tmp_path):
    recorder = on_a_pi("hw", "record", "--rig", "reference", PYTHONUNBUFFERED="1")
    recorder.hear(",angle,0")
    recorder.send("gpio 4 0")
    recorder.hear(",gpio4,0")
    for raw in (1500, 3000, 400, 1024):
        recorder.send(f"angle {raw}")
        recorder.hear(f",angle,{raw}")
    assert recorder.finish(signal.SIGINT) == 0
    rows = [line.split(",", 1)[1] for line in recorder.heard if line[0].isdigit()]
    # Timed afresh, so that a slow machine cannot turn the flick into nudges.
    timed = "".join(f"{1 + place / 100},{row}\n" for place, row in enumerate(rows))
    (tmp_path / "trace.csv").write_text(f"{recorder.heard[0]}\n{timed}")
    assert companion("hw", "decode", tmp_path / "trace.csv", "--rig", "reference", "--json").objects == [
        {"control": "reed1", "event": "closed"},
        {"control": "spinner", "event": "spun", "value": 90.0},
    ]


def test_record_notes_what_is_down_at_the_start_and_overwrites_nothing(make_pi, companion, tmp_path):
    make_pi().low = {26}
    words = ("hw", "record", tmp_path / "trace.csv", "--rig", "starter", "--seconds", "0,05")
    assert companion(*words).status == 0
    header, row = (tmp_path / "trace.csv").read_text().splitlines()
    assert (header, row.partition(",")[2]) == ("seconds,channel,value", "gpio26,0")
    ran = companion(*words)
    assert (ran.status, "exists already" in ran.err) == (2, True)
    assert "gpio26" in (tmp_path / "trace.csv").read_text()


@pytest.mark.parametrize("words", [("--seconds", "nan"), ("--seconds", "-1"), ("no/such/folder.csv", "--seconds", "0")])
def test_record_refuses(companion, words):
    ran = companion("hw", "record", *words)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("rig", ["starter", "reference", "pico"])
def test_simulated_hands_work_every_input(companion, rig):
    ran = companion("hw", "test", "--rig", rig, "--simulated", "--json")
    assert (ran.status, ran.objects[-1]) == (0, {"untried": [], "faults": {}})
    assert {"control": "undo", "event": "press"} in ran.objects
    assert {"lights": "pixel 8 of 30, under ok"} in ran.objects


def test_on_a_pi_it_walks_the_lights_plays_a_sound_and_names_what_was_never_tried(on_a_pi, tmp_path):
    heard = tmp_path / "heard.raw"
    speaker = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(heard)}
    trial = on_a_pi("hw", "test", "--rig", "reference", "--json", "--sound", **speaker)
    trial.hear("pixel 3 of 30")
    trial.press(5, until='"seat1"')
    trial.send("magnet 0")
    trial.hear("finds no magnet")
    trial.wait_until(lambda: heard.exists() and any(heard.read_bytes()))
    assert trial.finish(signal.SIGINT) == 1
    verdict = json.loads(trial.heard[-1])
    assert (verdict["untried"][:2], list(verdict["faults"])) == (["seat2", "seat3"], ["spinner"])
    lit = [[place for place, colour in enumerate(frame) if any(colour)] for frame in frames(trial.root)]
    assert (lit[:3], lit[-1]) == ([[0], [1], [2]], [])


def test_the_live_display_shows_a_dial_with_one_dead_wire():
    with Bench(load_rig("reference")) as bench:
        station = bench.station
        panel = LevelPanel(station.rig, bench.loop, station)
        trial = Trial(station, panel, None)
        station.attend(trial)
        panel.found(Pin(GPIO, 27), True)
        for high in (False, True) * 3:
            panel.changed(Pin(GPIO, 17), high)
        panel.changed(Pin(GPIO, 5), False)
        panel.angle(1024)
        bench.loop.advance(0.1)
        screen = Console(file=io.StringIO(), width=80)
        screen.print(draw(trial, "[bold] rig", ["lights: [red]off"]))
    lines = [" ".join(line.split()) for line in screen.file.getvalue().splitlines()]
    for line in ("[bold] rig", "✓ seat1 gpio5: 0 1 press", "· dial gpio17: 1 gpio27: 1 6 0", "· spinner 90.0°"):
        assert line in lines
    assert "! lights: [red]off" in lines


class Builder:
    """`real` is how the parts are really fitted, whatever the rig file says."""

    def __init__(self, rig, real=None, wheel=None):
        self.bench = Bench(counting_edges(rig))
        self.hands, self.found = Hands(real or rig, self.bench.backend), []
        spinners = [GameSpinner("lion-king", "The Lion King", wheel)]
        station = self.bench.station
        station.attend(Calibrating(station, spinners, self.found.append, list, has_dial=bool(rig.dial)))

    def do(self, gesture, button="ok"):
        perform(self.bench.loop, gesture)
        perform(self.bench.loop, self.hands.press(button))
        self.bench.loop.advance(2)

    def point(self, *angles):
        for degrees in angles:
            self.do(self.hands.flick(degrees))

    @property
    def instruction(self):
        return self.bench.station.book.say_all(self.bench.station.display.ask)


@pytest.fixture
def builder():
    builders = []
    yield lambda *arguments, **options: builders.append(Builder(*arguments, **options)) or builders[-1]
    for each in builders:
        each.bench.__exit__()


@pytest.mark.parametrize(("first", "second"), [(350, 80), (10, 280), (200, 120)])
@pytest.mark.parametrize("wheel", [None, Wheel(("2", "mufasa", "1"), (40.0, 100.0, 300.0))])
def test_however_the_sensor_sits_the_first_line_is_found_again(builder, first, second, wheel):
    sam = builder(load_rig("reference"), wheel=wheel)
    assert ("2, mufasa and 1" in sam.instruction) == bool(wheel)
    sam.point(first, second)
    save_calibration("reference", sam.found[0])
    calibration, line = load_rig("reference").spinner.calibrations["lion-king"], wheel.lines[0] if wheel else 0
    assert (calibration.degrees(first) - line + 180) % 360 == pytest.approx(180, abs=0.2)
    assert calibration.degrees(second) - line == pytest.approx(85, abs=6)


def test_a_slip_or_a_lost_magnet_starts_that_spinner_again(builder):
    sam = builder(load_rig("reference"))
    sam.point(10, 15)
    assert "not about a quarter" in sam.instruction
    sam.bench.backend.set_sensor(has_magnet=False)
    sam.point(10)
    assert "cannot feel the spinner" in sam.instruction
    sam.bench.backend.set_sensor(has_magnet=True)
    sam.point(45, 135)
    assert sam.found == [{"spinner": {"games": {"lion-king": {"zero": 45.0, "reversed": False}}}}]


def test_an_encoder_is_spun_past_its_index_first(builder, tmp_path):
    (tmp_path / "rig.toml").write_text(ENCODER_RIG)
    sam = builder(load_rig(str(tmp_path / "rig.toml")))
    sam.do(iter(()))
    assert "Spin the arrow once" in sam.instruction
    perform(sam.bench.loop, sam.hands.flick(5))
    sam.point(100, 190)
    assert sam.found[0]["spinner"]["games"]["lion-king"] == {"zero": pytest.approx(100, abs=1), "reversed": False}


@pytest.mark.parametrize(("steps", "is_reversed"), [(4, False), (2, True), (24, True)])
def test_the_dials_steps_and_direction(builder, steps, is_reversed):
    rig = load_rig("reference")
    sam = builder(rig, real=replace(rig, dial=replace(rig.dial, steps=steps, reversed=is_reversed)))
    sam.do(iter(()), "undo")
    sam.do(sam.hands.turn_dial(1))
    sam.do(iter(()))
    assert "I counted 0 steps" in sam.instruction
    sam.do(iter(()))
    # The tick comes before the dial has been still for long enough to be reported.
    sam.do(min(seconds, 0.05) for seconds in sam.hands.turn_dial(TABS))
    assert sam.found == [{"dial": {"steps": steps, "reversed": is_reversed}}]


def test_saving_keeps_every_comment_and_leaves_the_shipped_rig_alone():
    shipped = (ROOT / "config/rigs/reference.toml").read_text()
    for zero in (12.5, 300.0):
        path = save_calibration("reference", {"spinner": {"games": {"lion-king": {"zero": zero, "reversed": True}}}})
        path.write_text(f"# Sam's, {zero}\n{path.read_text()}")
    save_calibration("reference", {"dial": {"steps": 8, "reversed": True}})
    assert path == folders.config_dir() / "rigs/reference.toml"
    assert set(shipped.splitlines()) - set(path.read_text().splitlines()) == {"steps = 4"}
    assert path.read_text().startswith("# Sam's, 300.0\n# Sam's, 12.5\n")
    rig = load_rig("reference")
    assert (rig.spinner.calibrations["lion-king"].zero, rig.dial.steps) == (300.0, 8)
    assert (ROOT / "config/rigs/reference.toml").read_text() == shipped


@pytest.mark.parametrize(
    "text",
    [
        'spinner = { kind = "as5600" } # mine\n',
        'spinner.kind = "as5600" # mine\n[buttons]\nok = 5\n',
        "\ufeff[Spinner] # mine\r\nKind = \u201cAS5600\u201d\r\n",
    ],
)
def test_saving_into_a_rig_as_people_write_them(tmp_path, text):
    (tmp_path / "mine.toml").write_bytes(text.encode())
    for game in ("lion-king", "hunchback"):
        save_calibration(str(tmp_path / "mine.toml"), {"spinner": {"games": {game: {"zero": 9.5, "reversed": False}}}})
    assert {each.zero for each in load_rig(str(tmp_path / "mine.toml")).spinner.calibrations.values()} == {9.5}
    assert "# mine" in (tmp_path / "mine.toml").read_text()


def test_calibrating_on_a_pi_saves_each_part_as_it_is_found(on_a_pi):
    sam = on_a_pi("hw", "calibrate", "lion-king", "--rig", "reference", "--no-sound")
    sam.hear("Point the arrow")
    sam.press(26, until="Rest the dial")
    sam.press(23, until="Now turn the dial")
    for line in ("gpio 27 0", "gpio 17 0", "gpio 27 1", "gpio 17 1") * TABS:
        sam.send(line)
    sam.send("gpio 23 0")
    sam.hear("That is all")
    assert sam.finish() == 0
    assert sam.heard[-1].startswith("dial.steps = 4, dial.reversed = true (")
    assert load_rig("reference").dial.reversed


def test_calibrating_a_simulated_rig_saves_nothing(companion):
    ran = companion("hw", "calibrate", "--rig", "reference", "--simulated")
    assert "spinner.games.hunchback.zero = 30.0" in ran.out
    assert "dial.steps = 4" in ran.out
    assert not list(folders.config_dir().iterdir())


@pytest.mark.parametrize("words", [(), ("--rig", "starter"), ("kingdomania", "--rig", "reference")])
def test_with_nothing_to_calibrate_it_says_so(companion, words):
    ran = companion("hw", "calibrate", *words)
    assert (ran.status, "nothing to calibrate" in ran.err) == (2, True)
