"""The grown-up's spoken menu."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.base.phrase import phrase
from companion.engine.meanings import Choice, Choose, Meaning, Reply, Say
from companion.station.station import Station
from companion.store.settings import MAX_VOLUME


def grown_ups_menu(station: Station, first: Sequence[Choice], leave: Reply) -> Choose:
    """`first` are the choices that are about the game."""
    settings = station.settings

    def setting(**change: Any) -> Meaning:
        is_saved = station.change_settings(replace(settings, **change))
        return Say((phrase("menu.done" if is_saved else "trouble.settings"),))

    # The menu is spoken, so it does not offer silence.
    volumes = [Choice(phrase("text", text=n), partial(setting, volume=n)) for n in range(1, MAX_VOLUME + 1)]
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
        Choice(
            phrase("menu.volume"),
            lambda: Choose(phrase("menu.how-loud"), volumes, max(0, settings.volume - 1), wraps=False),
        ),
        Choice(phrase("menu.leave"), leave),
    ]
    return Choose(phrase("menu.title"), choices)
