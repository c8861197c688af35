"""What the grown-up finds on Home: games to go on with, their stories, lessons and the demo."""

import pytest
from playwright.sync_api import expect

from companion.engine.setting import Way
from companion.games import find_game
from companion.store.boards import saved_board_path
from companion.store.settings import load_settings
from companion.web.lessons import Lessons
from tests.support import EXAMPLES
from tests.web.chromium import PHONE, TABLET
from tests.web.serving import AT_THE_JUNGLE, LION_KING
from tests.web.tablet import IN_A_HURRY

FINISHED = (EXAMPLES / "lion-king-two.txt").read_text()


def teach(served, *answers):
    served.tap("teach", game="lion-king")
    for answer in answers:
        view = served.view()
        assert served.tap("lesson", sitting=view["sitting"], step=view["lesson"]["step"], answer=answer).status == 200


def test_home_offers_the_game_played_last_and_keeps_up_with_another_screen(served, open_page):
    served.start(AT_THE_JUNGLE)
    served.start("game hunchback\nplayers Cy, Dot")
    served.tap("resume", number=1)
    served.play("bug hit")
    served.tap("leave")
    tablet = open_page(served, path="#home")
    tablet.shows("The Lion King is waiting", ".waiting")
    tablet.shows("We are in the Jungle", ".pasts")
    served.tap("resume", number=2)
    tablet.tap("Home: The Hunchback of Notre-Dame")
    served.play("crown Dot")
    tablet.shows("Dot has the Crown", ".pasts")


def test_a_past_game_is_a_story_in_the_chosen_language_and_its_ending_can_be_reopened(served, open_page):
    served.start(FINISHED)
    winner = served.state["winner"]
    served.tap("leave")
    served.tap("settings", language="es")
    phone = open_page(served, PHONE, script=IN_A_HURRY)
    phone.tap("La historia")
    phone.shows(f"{winner} apuntó, y Scar cayó.", ".story")
    phone.check_access()
    with phone.page.expect_download() as download:
        phone.tap("Descargar el registro")
    assert download.value.path().read_text().endswith("launch scar\n")
    phone.tap("Inicio", within=".story")
    phone.tap("¿No acabó así? Reabrir")
    expect(phone.control(winner, ".seats")).to_be_visible()
    assert not served.state["over"]


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (f"{AT_THE_JUNGLE}fix shields Ben 4", "Ben's shields to 4"),
        ("game hunchback\nplayers Ada, Ben\ncrown Ada\nfix tokens Ben 3", "Ben's tokens to 3"),
    ],
)
def test_history_says_whose_count_was_fixed_and_to_what(served, record, words):
    served.start(record)
    assert words in served.view()["history"][0]["words"]


@pytest.mark.parametrize("start", ["game lion-king\n{}\nholder Ada", "game hunchback\n{}\ncrown Ada"])
def test_fix_the_turn_offers_nobody_who_is_away(served, start):
    served.start(start.format("players Ada, Ben, Cy") + "\naway Ben")
    place = served.tap("fix", path=[]).json["choices"].index("Fix the turn.")
    assert served.tap("fix", path=[place]).json["choices"] == ["Ada", "Cy"]


def test_a_game_in_progress_is_offered_the_board_that_has_just_been_taught(served, open_page):
    served.start(f"{LION_KING}holder Ada\nspin 2\nlanded blank")
    tablet = open_page(served)
    tablet.tap("Grown-ups", "Teach me your board")
    tablet.shows("Teach me your copy")
    teach(served, "spinner", "1", "2", "mufasa", "3", "done", "save")
    tablet.tap("Play on with the new board")
    expect(tablet.page.locator(".table")).to_be_visible()
    assert served.view()["wheel"]["wedges"] == ["1", "2", "mufasa", "3"]
    assert served.moves == ["holder Ada", "spin 2", "landed blank"]
    assert [game["number"] for game in served.ask("/page/past").json["games"]] == [2]


def test_a_lesson_is_not_taken_by_another_screen_and_is_found_again_after_a_restart(serve, open_page):
    served = serve()
    teach(served, "spinner", "1", "2")
    tablet = open_page(served)
    tablet.shows("2", ".so-far")
    assert "lesson is under way" in served.tap("demo", game="hunchback").json["refused"]
    served.close()
    serve(port=served.port)
    tablet.shows("Your answers are kept", ".waiting")
    assert not saved_board_path(find_game("lion-king")).exists()


def test_watching_takes_nobody_out_of_a_game_and_is_stopped_from_home(served, open_page):
    served.start(LION_KING)
    watcher, other = open_page(served, path="#home"), open_page(served, path="#new/hunchback")
    watcher.tap("Watch a demo of Kingdomania")
    watcher.shows("A game is being played")
    assert served.view()["game"] == "lion-king"
    watcher.tap("Leave the game", "Watch a demo of The Lion King", "Home: The Lion King", "Stop watching")
    watcher.shows("The Lion King is waiting")
    other.shows("How are you playing?")


def test_whose_spinner_is_asked_once(served, open_page):
    tablet = open_page(served, script=IN_A_HURRY)
    tablet.start("The Lion King", board="You spin for us")
    tablet.answer("We are all set up", "Red", "Spin!")
    assert load_settings().spinner == "companion"
    tablet.tap("Home: The Lion King", "Play The Lion King")
    tablet.shows("How are you playing?")
    expect(tablet.page.get_by_text("Who spins?")).to_be_hidden()


def test_a_request_that_fails_is_told_in_plain_words_and_can_be_tried_again(served, open_page):
    tablet = open_page(served)
    tablet.shows("What shall we play?")
    # One route for both: a route that is added during a reload may miss its request.
    failing = []
    tablet.page.route("**/page/{games?*,taps}", lambda route: route.abort() if failing else route.continue_())
    for words, again in (("Play The Lion King", "Try again"), ("Let's play!", "Let's play!")):
        expect(tablet.control(words)).to_be_visible()
        failing.append(words)
        tablet.tap(words)
        tablet.shows("reach the table")
        failing.clear()
        expect(tablet.page.locator("body")).not_to_contain_text("fetch")
        tablet.tap(again)
    expect(tablet.page.locator(".table")).to_be_visible()


def test_try_again_is_taken_down_once_the_tap_has_gone_through(served, open_page):
    served.start(LION_KING)
    tablet = open_page(served)
    tablet.shows("Say it again")
    notices = tablet.page.evaluate(
        """async (stamp) => {
          const { tap } = await import("/static/link.js");
          const [working, told] = [window.fetch, []];
          for (const fetch of [() => Promise.reject(), working]) {
            window.fetch = fetch;
            await tap("again", { stamp });
            told.push(document.getElementById("notices").textContent);
          }
          return told;
        }""",
        served.view()["stamp"],
    )
    assert "reach the table" in notices[0]
    assert notices[1] == ""


def test_a_saved_game_comes_back_in_its_own_way_even_after_a_restart(serve, open_page):
    served = serve()
    served.start(LION_KING, way="rig")
    served.start("game hunchback\nplayers Cy, Dot", way="box")
    served.tap("resume", number=1)
    served.close()
    served = serve()
    tablet = open_page(served, script=IN_A_HURRY)
    tablet.tap("Play Kingdomania")
    tablet.fill_in(board="No box, just trying")
    tablet.tap("Home: Kingdomania")
    tablet.shows("The Lion King is waiting", ".waiting")
    tablet.tap("Play on", within=".waiting")
    expect(tablet.page.locator(".table")).to_be_visible()
    assert served.view()["way"] == "rig"
    served.tap("resume", number=2)
    assert served.view()["way"] == "box"


def test_a_test_game_is_removed_from_every_screen_and_from_the_table(served, open_page):
    served.start(LION_KING)
    served.start("game hunchback\nplayers Test, Red")
    tablet, other = (open_page(served, path="#home", script=IN_A_HURRY) for _ in range(2))
    other.shows("Test", ".pasts")
    tablet.control("Remove this game").first.tap()
    for screen in (tablet, other):
        screen.shows("The Lion King is waiting", ".waiting")
        expect(screen.page.locator("main")).not_to_contain_text("Test")
    assert "has been removed" in served.ask("/page/story?number=2").json["error"]


def test_a_lesson_on_one_screen_leaves_the_others_playing(served, open_page):
    served.start(LION_KING, way="box")
    children, grown_up = open_page(served), open_page(served, PHONE, path="#new/hunchback", script=IN_A_HURRY)
    grown_up.tap("Teach me your board", "The spinner", "Red")
    grown_up.shows("red", ".so-far")
    said = len(served.heard.said)
    served.play("holder Ben")
    children.catch_up()
    assert len(served.heard.said) > said
    grown_up.tap("Blue", "Green", "Done", "Yes, save it")
    grown_up.shows("How are you playing?")
    assert '["red", "blue", "green"]' in saved_board_path(find_game("hunchback")).read_text()
    assert not any("wedge" in speech for speech in served.heard.said)
    children.catch_up()
    assert (children.page.url, served.moves) == (served.url, ["holder Ben"])


def test_a_lesson_that_needs_the_arrow_gives_the_table_back_to_the_game(serve):
    served = serve("reference")
    served.start(LION_KING, way="rig")
    lessons = Lessons(served.station, lambda: None)
    served.do(lambda: lessons.begin(find_game("lion-king"), Way.RIG))
    assert served.view()["kind"] == "lesson"
    served.do(lessons.lesson.abandon)
    assert [served.view()[key] for key in ("kind", "number", "way")] == ["table", 1, "rig"]


def test_a_lesson_with_no_game_in_play_leaves_only_its_own_screen_on_the_form(served, open_page):
    idle, reading = open_page(served), open_page(served, path="#new/kingdomania")
    grown_up = open_page(served, path="#new/lion-king", script=IN_A_HURRY)
    grown_up.tap("Teach me your board", "Stop for now")
    grown_up.shows("How are you playing?")
    idle.shows("What shall we play?")
    assert [screen.page.url.partition("#")[2] for screen in (reading, grown_up)] == ["new/kingdomania", "new/lion-king"]


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_seven_quick_taps_along_a_path_teach_seven_spaces(served, open_page, size):
    teach(served, "path")
    tablet = open_page(served, size)
    kinds = ["blank", "blank", "nala", "blank", "blank", "blank", "nala"]
    expect(tablet.page.locator('[data-key="blank"]')).to_be_enabled()
    boxes = {kind: tablet.page.locator(f'[data-key="{kind}"]').bounding_box() for kind in set(kinds)}
    for box in map(boxes.get, kinds):
        tablet.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(tablet.page.locator(".so-far li")).to_have_count(7)
    assert [each["picture"] == "nala" for each in served.view()["lesson"]["so_far"]] == [k == "nala" for k in kinds]
    assert tablet.page.locator('[data-key="blank"]').bounding_box()["y"] == pytest.approx(boxes["blank"]["y"], abs=8)
