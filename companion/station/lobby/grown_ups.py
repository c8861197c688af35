"""The lobby's list of all that lasts. Only the grown-up's gesture opens it, and it closes by itself."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.engine.game import Game
from companion.engine.meanings import Choice, Choose
from companion.games import find_game, game_names
from companion.station.board_lesson import Lesson, teachable_parts
from companion.station.box_check import BoxCheck
from companion.station.dialogue import for_grown_up, list_of
from companion.station.lobby.step import Step
from companion.station.preferences import ask_volume, other_spinner, outcome
from companion.station.station import Station
from hw.events import OK, SEAT_BUTTONS

OPEN_SECONDS = 30.0

GameChoice = Callable[[str, str, Callable[[], object]], Choice]
"""From a phrase's key, the name of the game whose title goes in it, and what to do."""


def knock(station: Station, game_choice: GameChoice, others: Sequence[Choice]) -> None:
    back = station.home.come_back
    ask = for_grown_up([phrase("grown-up.only")], partial(_open, station, game_choice, others), back)
    # Any other press is a child's, who is led back to the games.
    Step.take(station, ask._replace(answers=dict.fromkeys((*SEAT_BUTTONS, OK), back) | dict(ask.answers)))


def _open(station: Station, game_choice: GameChoice, others: Sequence[Choice]) -> None:
    choices = []
    for name in game_names():
        with suppress(BadInput):
            game = find_game(name)
            if teachable_parts(game, can_type=False):
                choices.append(game_choice("lobby.teach", name, partial(_teach, station, game)))
            if game.controls.pieces:
                choices.append(game_choice("lobby.box", name, partial(_check_box, station, game)))
    label, spinner = other_spinner(station)
    usb_lessons = {"usb.teach": station.teach_buttons, "usb.teach-faces": station.teach_faces}
    choices += [
        Choice(label, lambda: outcome(station.change_settings(replace(station.settings, spinner=spinner)))),
        Choice(phrase("lobby.set-loudest"), partial(ask_volume, station, is_ceiling=True)),
        *others,
        *(Choice(phrase(key), teach) for key, teach in usb_lessons.items() if teach),
        Choice(phrase("lobby.health"), lambda: station.say(_health(station))),
    ]
    Step.take(station, list_of(Choose(phrase("grown-up.list"), choices))._replace(seconds=OPEN_SECONDS))


def _teach(station: Station, game: Game) -> None:
    station.attend(Lesson(station, game, station.home.come_back, parts=teachable_parts(game, can_type=False)))


def _check_box(station: Station, game: Game) -> None:
    station.attend(BoxCheck(station, game, station.home.come_back))


def _health(station: Station) -> Phrase:
    names = {name.key: name for name in map(station.spoken_name, station.faults)}
    return phrase("lobby.unwell", parts=tuple(names.values())) if names else phrase("lobby.well")
