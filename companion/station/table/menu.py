"""The grown-up's spoken menu."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.base.phrase import phrase
from companion.engine.controls import Choice, Choose, Meaning, Say
from companion.store.settings import MAX_VOLUME

if TYPE_CHECKING:
    from companion.station.table.table import Table


def grown_ups_menu(table: "Table") -> Choose:
    station = table.station
    settings = station.settings

    def setting(**change: Any) -> Meaning:
        is_saved = station.change_settings(replace(settings, **change))
        return Say((phrase("menu.done" if is_saved else "trouble.settings"),))

    # The menu is spoken, so it does not offer silence.
    volumes = [Choice(phrase("text", text=n), partial(setting, volume=n)) for n in range(1, MAX_VOLUME + 1)]
    choices = [Choice(phrase("menu.pause"), table.pause)]
    if table.match.history.can_redo:
        what = table.announcer.describe(table.match.next_redo())
        choices.append(Choice(phrase("menu.redo", what=what), partial(table.redo, "menu")))
    choices += table.fixes()
    if settings.hints:
        choices.append(Choice(phrase("menu.hint"), lambda: Say(table.advice())))
    choices += [
        Choice(
            phrase("menu.talk-more" if settings.talk_less else "menu.talk-less"),
            partial(setting, talk_less=not settings.talk_less),
        ),
        Choice(
            phrase("menu.hints-off" if settings.hints else "menu.hints-on"),
            partial(setting, hints=not settings.hints),
        ),
        Choice(
            phrase("menu.volume"),
            lambda: Choose(phrase("menu.how-loud"), volumes, max(0, settings.volume - 1)),
        ),
        Choice(phrase("menu.leave"), table.leave),
    ]
    return Choose(phrase("menu.title"), choices)
