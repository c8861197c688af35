"""Being taught the owner's spinner, Pond Dialer and path."""

from collections.abc import Generator

from companion.base.phrase import phrase
from companion.engine.teaching import DONE, SKIP, Answer, Part, Pupil, Question, Teacher, Teaching, teach_spinner
from companion.games.lion_king.board import FACES
from companion.games.lion_king.notation import MUFASA, NUMBERS
from companion.games.lion_king.pieces import BLANK, MAX_SPACES, MAX_TABS, NALA
from companion.games.lion_king.state import STOPS, Phase


def _teach_spinner(pupil: Pupil) -> Teaching:
    faces = {face: phrase("text", text=face) for face in FACES} | {MUFASA: phrase("teach.mufasa")}
    return teach_spinner(faces, NUMBERS[:4], pupil.is_spinner_sensed, {MUFASA: MUFASA})


def _teach_dial(pupil: Pupil) -> Teaching:
    faces = {MUFASA: phrase("teach.mufasa"), "other": phrase("teach.not-mufasa")}
    mufasa: list[int] = []
    tab, ask = 1, phrase("teach.first-tab")
    while tab <= MAX_TABS:
        ending = DONE if mufasa else SKIP
        labels = faces | ({DONE: phrase("teach.first-frog")} if mufasa else {})
        buttons, pictures = {"a": MUFASA, "b": "other", "c": ending}, {MUFASA: MUFASA, DONE: "frog"}
        pressing = phrase("teach.press.dial") if tab == 1 else None
        answer = yield Question(ask, labels, buttons, pictures=pictures, pressing=pressing)
        if answer.value == ending:
            return {"pond": {"tabs": tab, "mufasa": mufasa}} if mufasa else {}
        if answer.value == MUFASA:
            mufasa.append(tab)
        tab, ask = tab + 1, phrase("teach.next-tab", count=tab + 1)
    return {}


def _teach_path(pupil: Pupil) -> Teaching:
    legs: dict[str, list[str]] = {}
    for stop in STOPS:
        if spaces := (yield from _teach_leg(stop)):
            legs[stop.value] = spaces
    return {"path": legs} if legs else {}


def _teach_leg(stop: Phase) -> Generator[Question, Answer, list[str]]:
    """Empty if it is skipped. `b` and `c` mean what they do in play: Nala, and the stop."""
    kinds = {BLANK: phrase("teach.blank"), NALA: phrase("teach.nala")}
    name = phrase(f"teach.stop.{stop}")
    spaces: list[str] = []
    ask = phrase(f"teach.leg.{stop}")
    while len(spaces) < MAX_SPACES:
        labels = kinds | ({DONE: name} if spaces else {})
        buttons = {"a": BLANK, "b": NALA, "c": DONE if spaces else SKIP}
        pictures = {BLANK: "stone", NALA: NALA, DONE: stop.value}
        pressing = phrase("teach.press.path") if stop is STOPS[0] and not spaces else None
        answer = yield Question(ask, labels, buttons, pictures=pictures, pressing=pressing)
        if answer.value in (DONE, SKIP):
            break
        spaces.append(answer.value)
        ask = phrase("teach.next-space", kind=kinds[answer.value], number=len(spaces) + 1)
    return spaces


TEACHER: Teacher = (
    Part("spinner", _teach_spinner),
    Part("dial", _teach_dial),
    Part("path", _teach_path),
)
