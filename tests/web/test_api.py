import pytest

from companion.base import folders
from companion.games import find_game
from companion.outputs.events import Output
from companion.store.box import box_path, save_missing_pieces
from companion.store.journal.journal import Journal
from companion.store.match import Match
from companion.store.settings import load_settings
from companion.web.demo import Demo
from tests.faults.harm import full_disk
from tests.support import EXAMPLES, assert_state, expected
from tests.web.serving import AT_THE_BATTLE, AT_THE_JUNGLE, LION_KING, Stream, wait_until

NEW = {"game": "lion-king", "players": ["Ada", "Ben"], "rules": [], "board": "none", "lines": []}


def test_a_script_plays_a_record_through_the_api_and_each_move_is_stored_before_its_answer(served):
    lines = (EXAMPLES / "hunchback-two.txt").read_text().splitlines()
    served.start("\n".join(lines[:2]))
    first, *states = expected("hunchback-two")
    assert_state(served.ask("/api/state").json, first)
    for line, state in zip(lines[2:], states, strict=True):
        answer = served.ask("/api/moves", {"move": line})
        assert answer.status == 200
        assert_state(answer.json, state)
        with Journal(folders.data_dir(), read_only=True) as journal:
            assert Match.load(journal, 1).head.facts() == answer.json


@pytest.mark.parametrize("move", ["spin 3", "holder Zed", "dance", "", "# a comment", "undo", 'holder "Ada'])
def test_a_move_that_does_not_fit_gets_409_with_the_same_state(served, move):
    served.start(LION_KING)
    before, answer = served.ask("/api/state").json, served.ask("/api/moves", {"move": move})
    state = answer.json
    assert answer.status == 409
    assert "holder Ada" in state.pop("refused")
    assert state == before


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not JSON"),
        (b"holder Ada", "not JSON"),
        (b"\xff\xfe\xfd", "not JSON"),
        (b"[" * 50_000, "not JSON"),
        (b'["holder Ada"]', "JSON object"),
        (b"{}", '"move" is missing'),
        (b'{"move": 3}', "one line of text"),
        (b'{"move": "holder Ada\\nspin 3"}', "one line of text"),
        (b'{"move": "holder \\ud800"}', "one line of text"),
    ],
    ids=range(9),
)
def test_a_bad_body_gets_400_with_its_cause(served, body, cause):
    served.start(LION_KING)
    answer = served.ask("/api/moves", body)
    assert (answer.status, served.moves) == (400, [])
    assert cause in answer.json["error"]


def test_with_no_game_the_api_says_so(served):
    assert "no game" in served.ask("/api/state").json["error"]
    assert served.ask("/api/moves", {"move": "spin 3"}).status == 409


def test_a_wrong_route_or_method_is_explained(served):
    assert "/api/state" in served.ask("/api/status").json["error"]
    assert "POST" in served.ask("/api/moves").json["error"]


def test_a_tap_on_a_prompt_that_has_changed_is_refused_even_if_it_would_fit_the_next(served):
    served.start(AT_THE_JUNGLE)
    hit = {"do": "move", "move": "me", "seat": 0, "stamp": served.view()["stamp"]}
    assert [served.ask("/page/taps", hit).status for _ in range(2)] == [200, 409]
    served.play("undo")
    assert "moved on" in served.ask("/page/taps", hit).json["refused"]
    assert served.state["actor"] == "Ada"


def test_a_yes_to_one_question_does_not_answer_another(served):
    served.start(AT_THE_BATTLE)
    served.press("seat1")
    about_ada = served.view()
    assert about_ada["question"] == "confirm"
    served.press("undo")
    served.press("seat2")
    assert served.ask("/page/taps", {"do": "reply", "yes": True, "stamp": about_ada["stamp"]}).status == 409
    assert served.tap("reply", yes=True).status == 200
    assert served.state["winner"] == "Ben"


def test_a_reminder_does_not_make_a_tap_stale(served):
    served.start(LION_KING)
    stamp, said = served.view()["stamp"], len(served.heard.said)
    served.skip(31)
    assert len(served.heard.said) == said + 1
    assert served.ask("/page/taps", {"do": "move", "move": "me", "seat": 1, "stamp": stamp}).status == 200


def test_the_voice_calls_the_next_child_and_nothing_moves_on_the_page(serve):
    served = serve("reference")
    served.start(f"{LION_KING}holder Ada")
    served.tap("move", move="spin 3")
    before = served.view()
    wait_until(lambda: served.skip(3) or "Ben" in served.heard.said[-1])
    assert [served.view()[key] for key in ("stamp", "ask", "tiles")] == [
        before[key] for key in ("stamp", "ask", "tiles")
    ]


def test_a_tap_plays_on_when_the_disk_is_full_but_a_script_is_never_told_that_it_was_saved(served):
    served.start(LION_KING)
    with full_disk():
        assert "could not be saved" in served.ask("/api/moves", {"move": "holder Ada"}).json["refused"]
        assert served.tap("move", move="me", seat=1).status == 200
    assert served.moves == ["holder Ben"]
    assert [part["part"] for part in served.view()["health"] if part["faults"]] == ["storage"]


@pytest.mark.parametrize(("elapsed", "result"), [(1.0, "bug hit"), (0.66, "bug miss")])
def test_a_timed_tap_is_judged_by_the_light_that_was_on_show_however_late_it_arrives(served, elapsed, result):
    save_missing_pieces(find_game("lion-king"), ["bouncer"])
    served.start(AT_THE_JUNGLE)
    served.skip(4.3)
    served.tap("stand-in", stem="bug", elapsed=elapsed)
    assert served.moves[-1] == result


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"players": ["Ada", "ada"]}, "given twice"),
        ({"players": ["Ada, Ben", "Cy"]}, "no comma"),
        ({"players": [*"ABCDE"]}, "1 to 4"),
        ({"players": ["A" * 41, "Ben"]}, "40"),
        ({"rules": ["shields lost"]}, "no house rule"),
        ({"board": str(EXAMPLES / "lion-king-board.toml")}, "not one of"),
        ({"lines": ["holder Ada"]}, "not a set-up line"),
        ({"game": "chess"}, "no game"),
        ({"game": "kingdomania", "board": "sample", "lines": ["link Gate Lake"]}, "line 3"),
    ],
)
def test_a_game_that_cannot_start_says_why_and_stores_nothing(served, change, cause):
    answer = served.tap("start", **NEW | change).json
    assert cause in (answer.get("refused") or answer["error"])
    assert served.ask("/page/past").json["games"] == []


def test_a_faulty_box_file_is_shown_and_no_game_is_left_half_begun(served):
    box_path().write_text("[lion-king]\nmissing = 'lid'")
    assert "box.toml" in served.tap("start", **NEW).json["error"]
    assert served.ask("/page/past").json["games"] == []
    assert "lid" in served.ask("/page/games").json[-1]["boxProblem"]


def test_past_games_come_a_page_at_a_time_with_winners_and_records(served):
    finished = (EXAMPLES / "lion-king-two.txt").read_text()
    served.start(finished)
    winner, moves = served.state["winner"], served.moves
    for _ in range(20):
        served.start(LION_KING)
    assert served.ask("/page/past").json["hasMore"]
    (oldest,) = served.ask("/page/past?before=2").json["games"]
    assert oldest["winner"] == winner
    assert served.ask("/page/record?number=1").body.decode().splitlines()[-len(moves) :] == moves
    assert served.ask("/page/record?number=99").status == served.ask("/page/record?number=x").status == 400


def test_settings_from_the_page_are_saved(served):
    served.tap("settings", volume=3, hints=False, language="es")
    saved = load_settings()
    assert (saved.volume, saved.hints, saved.language) == (3, False, "es")
    assert served.tap("settings", volume=11).status == served.tap("settings", language="../en").status == 400


def test_a_virtual_button_whose_page_vanishes_is_let_go(served):
    served.start(LION_KING)
    served.tap("rig", part="seat2", finger="down")
    wait_until(lambda: served.moves == ["holder Ben"])
    served.skip(3)
    wait_until(lambda: not served.do(lambda: served.station.panel.is_closed("seat2")))


def test_the_starter_rig_has_no_arrow_to_flick(served):
    assert "not one of" in served.tap("rig", part="spinner", degrees=10).json["error"]


@pytest.mark.parametrize("game", ["lion-king", "hunchback", "kingdomania"])
def test_the_demo_plays_to_the_end_whatever_the_box_has_lost_saves_nothing_and_goes_home(served, game):
    save_missing_pieces(find_game(game), [piece.name for piece in find_game(game).controls.pieces])
    demo = served.do(lambda: Demo(served.session, Output(), find_game(game), seed=1))
    served.do(lambda: served.station.attend(demo))
    assert served.ask("/api/moves", {"move": "undo"}).status == 409
    wait_until(lambda: served.skip(60) or served.station.activity is not demo, pause=0)
    assert demo.table.match.head.is_over
    assert served.view()["kind"] == "home"
    assert served.ask("/page/past").json["games"] == []


def test_a_demo_that_is_interrupted_says_no_more(served):
    served.tap("demo", game="lion-king")
    served.skip(60)
    served.start(LION_KING)
    said = len(served.heard.said)
    served.skip(25)
    assert (len(served.heard.said), served.moves) == (said, [])


def test_the_page_can_fetch_only_speech_that_the_table_has_given(served):
    with Stream(served) as stream:
        stream.next()
        served.start(LION_KING)
        serial = stream.next("cue", lambda cue: "Mufasa" in cue["sentences"][-1])["serial"]
    assert served.ask(f"/page/voice/{serial}/0").body.startswith(b"RIFF")
    assert served.ask(f"/page/voice/{serial + 1}/0").status == served.ask(f"/page/voice/{serial}/99").status == 204
