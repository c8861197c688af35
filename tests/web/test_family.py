"""What a grown-up does from the page: fixes, settings, teaching and the box."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from companion.base.phrasebook import open_phrasebook
from companion.games import find_game
from companion.store.boards import saved_board_path
from companion.store.box import missing_pieces, save_missing_pieces
from companion.store.settings import load_settings
from tests.support import ROOT
from tests.web.serving import AT_THE_JUNGLE, LION_KING, wait_until

GAME = find_game("lion-king")
LISTEN = """
    window.clips = [];
    speechSynthesis.getVoices = () => [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () { clips.push(this.buffer.duration); start.call(this); };
"""


def test_undo_and_redo_name_what_they_will_do_and_a_fix_is_a_move(served, open_page):
    served.start(f"{AT_THE_JUNGLE}bug hit")
    tablet = open_page(served)
    tablet.tap("Grown-ups", "Take back Ada's bug on the leaf")
    expect(tablet.control("Put back Ada's bug on the leaf")).to_be_visible()
    assert served.state["shields"]["Ada"] == 2
    tablet.tap("Put back Ada's bug on the leaf")
    expect(tablet.control("Nothing to put back")).to_be_disabled()
    tablet.tap("Fix somebody's shields.", "Ben", "4", within="dialog")
    expect(tablet.page.locator("#panel")).to_be_hidden()
    assert served.moves[-2:] == ["bug hit", "fix shields Ben 4"]


def test_hints_are_given_on_request_until_they_are_turned_off(served, open_page):
    served.start(f"{LION_KING}holder Ada\nspin 1\nlanded nala\ntrade Ben")
    tablet = open_page(served)
    tablet.shows("67%", ".seats")
    tablet.tap("Hint")
    tablet.shows("Ada probably has", ".remark")
    tablet.tap("Grown-ups", "Settings", "Quieter")
    tablet.page.get_by_role("switch", name="Hints and odds").tap()
    expect(tablet.page.locator("main")).not_to_contain_text(re.compile("67%|probably|Hint"))
    assert (load_settings().hints, load_settings().volume) == (False, 6)


def test_a_fault_shows_among_the_devices(serve, open_page):
    served = serve("reference")
    served.start(LION_KING)
    tablet = open_page(served)
    served.do(lambda: served.session.simulated.set_sensor(has_magnet=False))
    tablet.page.locator("[data-alert]").tap()
    expect(tablet.page.locator("[data-faulty]")).to_have_text(re.compile("Spinner.*magnet"))


def test_the_whole_page_turns_spanish(served, open_page):
    served.start(LION_KING)
    tablet = open_page(served)
    tablet.tap("Grown-ups", "Settings", "Español", "Cerrar")
    tablet.shows("Mufasa", "h1")
    expect(tablet.page.locator("html")).to_have_attribute("lang", "es")
    assert not {"the", "your", "undo", "grown-ups"} & set(tablet.page.locator("body").aria_snapshot().lower().split())


def test_in_spanish_a_faults_english_is_folded_away(served, open_page):
    served.tap("settings", language="es")
    served.do(lambda: served.station.health("dial", "its wire is loose"))
    tablet = open_page(served)
    tablet.page.locator("[data-alert]").tap()
    cause = tablet.page.locator("[data-faulty]").get_by_text("its wire is loose")
    tablet.shows("Qué ha fallado", "[data-faulty]")
    expect(cause).to_be_hidden()
    tablet.page.locator("[data-faulty] summary").tap()
    expect(cause).to_be_visible()


def test_every_phrase_that_the_page_names_exists():
    wordings = open_phrasebook(None).wordings
    sources = [path.read_text() for path in (ROOT / "companion" / "web").rglob("*.*") if path.suffix in (".js", ".py")]
    named = {key for source in sources for key in re.findall(r'"(web\.[a-z.-]+)"', source)}
    assert len(named) > 80
    assert named - {key.removesuffix(".other") for key in wordings} == set()


def test_a_spinner_is_taught_by_taps_and_an_abandoned_lesson_saves_nothing(serve, open_page):
    tablet = open_page(serve("reference"))

    def answer(*labels):
        for label in labels:
            shown = tablet.page.locator("main").inner_text()
            tablet.tap(label)
            expect(tablet.page.locator("main")).not_to_have_text(shown, use_inner_text=True)

    tablet.tap("Play The Lion King")
    tablet.fill_in("Zoë")
    tablet.page.get_by_role("radio", name="The rig's buttons").check()
    tablet.page.get_by_role("radio", name="The sample").check()
    answer("Teach me your board", "The spinner", "3", "Stop for now")
    assert not saved_board_path(GAME).exists()
    tablet.tap("Teach me your board")
    answer("Start again", "The spinner", "1", "4", "Undo", "Mufasa", "2", "Done")
    tablet.shows("Mufasa", ".answers .card")
    assert not saved_board_path(GAME).exists()
    answer("Yes, save it")
    expect(tablet.page.get_by_role("radio", name="The one that you taught me")).to_be_checked()
    assert tomllib.loads(saved_board_path(GAME).read_text())["spinner"] == {"wedges": ["1", "mufasa", "2"]}
    expect(tablet.page.get_by_role("textbox", name="Player 1")).to_have_value("Zoë")


def test_a_lost_piece_is_played_at_once_or_printed_at_the_owners_size(served, open_page):
    served.start(f"{LION_KING}holder Ada\nspin 9\nlanded challenge\nholder Ada")
    tablet = open_page(served)
    tablet.tap("Grown-ups", "What is in your box?")
    for piece in ("The Elephant Skull", "The seven shields"):
        tablet.page.get_by_role("button", name=piece).tap()
    tablet.page.get_by_label("Size of the seven shields").fill("37")
    with tablet.page.expect_popup() as opened:
        tablet.tap("Print the seven shields")
    expect(opened.value.locator("body")).to_contain_text("37 mm")
    assert missing_pieces(GAME) == {"skull", "shields"}
    tablet.tap("Done")
    tablet.answer("Spin the skull!")
    assert served.station.activity.match.head.source == "stand-in"


def test_a_tap_while_the_running_light_is_on_a_leaf_is_a_hit_however_late_it_arrives(served, open_page):
    save_missing_pieces(GAME, ["bouncer"])
    served.start(AT_THE_JUNGLE)
    tablet = open_page(served)
    tap_when = """(isLit) => new Promise(function watch(done) {
        if (Boolean(document.querySelector(".target.lit")) !== isLit) return requestAnimationFrame(() => watch(done));
        done(document.querySelector(".answer.star").dispatchEvent(new PointerEvent("pointerdown")));
    })"""
    for is_lit, result in ((True, "bug hit"), (False, "bug miss")):
        expect(tablet.control("Flip!")).to_be_enabled()
        served.skip(0.33)
        tablet.moving_on(lambda is_lit=is_lit: tablet.page.evaluate(tap_when, is_lit))
        assert served.moves[-1] == result


def test_a_magnet_on_the_virtual_rig_closes_its_reed(serve, open_page):
    served = serve("reference")
    served.start(f"{LION_KING}holder Ada\nspin 3")
    tablet = open_page(served)
    tablet.tap("Buttons")
    tablet.moving_on(tablet.control("Magnet on Nala").tap)
    assert served.moves[-1] == "landed nala"


def test_the_virtual_dial_is_dragged_round_and_the_held_tick_opens_the_menu(serve, open_page):
    served = serve("reference")
    served.start(f"{AT_THE_JUNGLE}bug hit\nbug hit\nbug hit\nspin 9\nlanded challenge\nholder Ada")
    tablet = open_page(served)
    tablet.tap("Buttons")
    tablet.moving_on(tablet.control("Flick the spinner").tap)
    knob, mouse = tablet.page.locator(".knob"), tablet.page.mouse
    knob.hover(position={"x": 50, "y": 10})
    mouse.down()
    knob.hover(position={"x": 90, "y": 58})
    mouse.up()
    wait_until(lambda: served.moves[-1] == "spin 3")
    tablet.control("Tick").hover()
    mouse.down()
    tablet.shows("Grown-up's menu", "h1")


def test_a_game_that_was_left_is_resumed_from_home_after_a_look_at_the_demo(served, open_page):
    served.start(f"{LION_KING}holder Ben")
    tablet = open_page(served)
    tablet.tap("Grown-ups", "Leave the game", "Watch a demo of The Lion King", "Stop watching")
    tablet.tap("Play on", within=".waiting")
    tablet.shows("Ben", ".whose")
    assert served.moves == ["holder Ben"]


def test_the_voice_and_effects_play_in_the_browser_once_they_are_turned_on(served, open_page):
    served.start(LION_KING)
    tablet = open_page(served, script=LISTEN)
    tablet.answer("Ada")
    assert tablet.page.evaluate("clips") == []
    tablet.tap("Sound here", "Say it again")
    wait_until(lambda: tablet.page.evaluate("clips.some((seconds) => seconds < 0.2) && clips.some((s) => s > 1)"))


def test_hunchbacks_lesson_takes_spanish_colours_and_marks(served):
    served.tap("settings", language="es")
    served.tap("teach", game="hunchback")
    for answer in ("path", "Roja, marron estrella, azul-claro diamantes, rayas Frollo", "+end", *["skip"] * 7, "save"):
        view = served.view()
        assert served.tap("lesson", sitting=view["sitting"], step=view["lesson"]["step"], answer=answer).status == 200
    saved = tomllib.loads(saved_board_path(find_game("hunchback")).read_text())
    assert saved["path"]["start"] == ["red", "brown star", "azul-claro diamonds", "striped frollo"]


def test_a_spinners_colours_may_be_typed_as_a_list(served):
    def answer(text):
        view = served.view()
        return served.tap("lesson", sitting=view["sitting"], step=view["lesson"]["step"], answer=text).status

    served.tap("settings", language="es")
    served.tap("teach", game="hunchback")
    typed = ("spinner", "rojo, oro", "roja", "Azul, verde,marrón", "done", "save")
    assert [answer(text) for text in typed] == [200, 409, 200, 200, 200, 200]
    saved = tomllib.loads(saved_board_path(find_game("hunchback")).read_text())
    assert saved["spinner"]["wedges"] == ["red", "blue", "green", "brown"]


@pytest.mark.parametrize(("wedges", "spun"), [(["red", "blue"], "spin red"), (["rojo", "azul"], "spin rojo")])
def test_a_spin_typed_in_spanish_is_the_boards_colour_and_a_name_stays_a_name(served, tmp_path, wedges, spun):
    board = tmp_path / "board.toml"
    board.write_text(f'game = "hunchback"\n[spinner]\nwedges = {wedges}')
    served.start("game hunchback\nplayers Rosa, Azul", board)
    served.tap("settings", language="es")
    for move in ("crown Rosa", "spin Rojo"):
        assert served.ask("/api/moves", {"move": move}).status == 200
    assert served.moves == ["crown Rosa", spun]
