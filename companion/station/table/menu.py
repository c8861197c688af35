"""The grown-up's spoken menu."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.base.phrase import phrase
from companion.engine.meanings import Choice, Choose, Say
from companion.station.dialogue import for_grown_up
from companion.station.preferences import ask_volume, has_own_spinner, other_spinner, outcome
from companion.station.station import Station
from companion.store.settings import Spinner


def grown_ups_menu(station: Station, first: Sequence[Choice]) -> Choose:
    """`first` are the choices that are about the game."""
    settings = station.settings

    def setting(**change: Any) -> None:
        """A child can open this menu by leaning on the tick, so a change lasts only if a grown-up keeps it."""
        station.settings = changed = replace(settings, **change)
        keep = for_grown_up(
            [phrase("grown-up.for-today")], lambda: outcome(station.keep_settings(settings, changed)), Say
        )
        station.dialogue.put(keep)

    choices = [
        *first,
        Choice(
            phrase("menu.talk-more" if settings.talk_less else "menu.talk-less"),
            partial(setting, talk_less=not settings.talk_less),
        ),
        Choice(
            phrase("menu.hints-off" if settings.hints else "menu.hints-on"),
            partial(setting, hints=not settings.hints),
        ),
        Choice(
            phrase("menu.music-off" if settings.music else "menu.music-on"),
            partial(setting, music=not settings.music),
        ),
        *_spinner(station, setting),
        Choice(phrase("menu.volume"), partial(ask_volume, station)),
    ]
    return Choose(phrase("menu.title"), choices)


def _spinner(station: Station, setting: Callable[..., None]) -> list[Choice]:
    if (match := station.activity.match) and has_own_spinner(match.game):
        label, other = other_spinner(station, match.head.board.roller)
        if other is Spinner.OWN or match.head.board.can_be_spun_for:
            return [Choice(label, partial(setting, spinner=other))]
    return []
