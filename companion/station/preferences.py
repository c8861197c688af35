"""Changing a setting by ear, in the same way from the lobby and from a game's menu."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.engine.cues import Show
from companion.engine.game import Game
from companion.engine.meanings import Choice, Meaning, Say
from companion.outputs.events import Effect
from companion.station.dialogue import STEPS, Ask, Form
from companion.station.station import Station
from companion.store.box import missing_pieces
from companion.store.settings import MAX_VOLUME, Spinner
from hw.events import SEAT_BUTTONS, SPINNER
from hw.rig import SpinnerKind

VOLUME_SECONDS = 30.0


def outcome(is_saved: bool) -> Say:
    return Say((phrase("menu.done" if is_saved else "trouble.settings"),))


def ask_volume(station: Station, *, is_ceiling: bool = False) -> None:
    """Each step is heard at its own loudness, and only the tick keeps one. A spoken list cannot offer silence."""
    settings = station.settings
    now, top = (settings.loudest, MAX_VOLUME) if is_ceiling else (settings.volume, settings.loudest)

    def keep(level: int) -> Meaning:
        changed = replace(station.settings, loudest=level) if is_ceiling else replace(station.settings, volume=level)
        return outcome(station.change_settings(changed))

    levels = [Choice(phrase("lobby.loudness", count=level), partial(keep, level)) for level in range(1, top + 1)]
    red, blue = map(station.heard_as, SEAT_BUTTONS[:2])
    ask = Ask(
        (phrase("lobby.loudest" if is_ceiling else "menu.how-loud"), phrase("lobby.how-loud")),
        form=Form.LIST,
        choices=levels,
        current=max(0, now - 1),
        wraps=False,
        lit=(SEAT_BUTTONS.index(red), SEAT_BUTTONS.index(blue)),
        quick=station.dialogue.ask.quick if station.dialogue.ask else (),
        seconds=VOLUME_SECONDS,
        is_modal=True,
        steps={**STEPS, red: -1, blue: 1},
        is_volume=True,
    )
    station.dialogue.put(ask, effects=(Effect(Show.STEP),))


def has_own_spinner(game: Game) -> bool:
    """Whether the game comes with one, or with a die in its place, and it is not lost."""
    with suppress(BadInput):
        return game.board.roller in {piece.name for piece in game.controls.pieces} - missing_pieces(game)
    return False


def has_no_spinner(station: Station) -> bool:
    """A rig's file may say that the table has none, until the family says otherwise."""
    return station.settings.spinner is Spinner.UNSET and station.rig.spinner.kind is SpinnerKind.STAND_IN


def who_spins(station: Station) -> Spinner:
    """Until the family has chosen, the companion does, unless the rig's file speaks of their spinner."""
    if station.settings.spinner is not Spinner.UNSET:
        return station.settings.spinner
    return Spinner.COMPANION if station.rig.spinner.kind in (SpinnerKind.NONE, SpinnerKind.STAND_IN) else Spinner.OWN


def other_spinner(station: Station, roller: str = SPINNER) -> tuple[Phrase, Spinner]:
    """The choice that is not in force, with its label."""
    other = Spinner.OWN if who_spins(station) is Spinner.COMPANION else Spinner.COMPANION
    return phrase(f"{roller}.use-{other}"), other
