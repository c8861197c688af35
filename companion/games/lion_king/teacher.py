"""Being taught the owner's spinner, Pond Dialer and path."""

from collections.abc import Generator

from companion.games.lion_king.board import FACES, LionKingBoard
from companion.games.lion_king.notation import MUFASA, NUMBERS
from companion.games.lion_king.pieces import BLANK, MAX_SPACES, MAX_TABS, NALA
from companion.games.lion_king.state import STOPS, Phase
from companion.kit import (
    DONE,
    SKIP,
    Answer,
    Part,
    Pupil,
    Question,
    ReadBack,
    Teacher,
    Teaching,
    doubts,
    phrase,
    teach_spinner,
)

_FEWEST_TABS = 5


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


def _read_spinner(board: LionKingBoard) -> ReadBack:
    wedges = board.wheel.wedges if board.wheel else ()
    faces = tuple(phrase("teach.mufasa") if face == MUFASA else face for face in wedges)
    heard = phrase("teach.heard.spinner", count=len(faces), wedges=faces)
    return ReadBack([heard], doubts(no_mufasa=MUFASA not in wedges, few_numbers=len(set(wedges) - {MUFASA}) < 2))


def _read_dial(board: LionKingBoard) -> ReadBack:
    tabs, mufasa = board.pond.tabs or 0, board.pond.mufasa
    heard = phrase("teach.heard.dial", count=tabs, tabs=tuple(map(str, mufasa)))
    return ReadBack([heard], doubts(few_tabs=tabs < _FEWEST_TABS, much_mufasa=2 * len(mufasa) > tabs))


def _read_path(board: LionKingBoard) -> ReadBack:
    legs = {stop: leg.spaces for stop, leg in board.legs.items() if leg.is_whole}
    heard = []
    for stop, spaces in legs.items():
        places = tuple(str(place) for place, space in enumerate(spaces, 1) if space == NALA)
        nala = phrase("teach.heard.nala", spaces=places) if places else phrase("teach.heard.no-nala")
        heard.append(phrase("teach.heard.leg", leg=phrase(f"learn.leg.{stop}"), count=len(spaces), nala=nala))
    every = [space for spaces in legs.values() for space in spaces]
    return ReadBack(
        heard,
        doubts(
            short_leg=any(len(spaces) < 2 for spaces in legs.values()),
            no_nala=len(legs) == len(STOPS) and NALA not in every,
            much_nala=2 * every.count(NALA) > len(every),
        ),
    )


TEACHER: Teacher = (
    Part("spinner", _teach_spinner, read_back=_read_spinner),
    Part("dial", _teach_dial, read_back=_read_dial),
    Part("path", _teach_path, read_back=_read_path),
)
