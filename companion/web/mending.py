"""Mending the children's names and the past games, from the page."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from companion.base.phrase import phrase
from companion.engine.names import fold
from companion.outputs.sound.family_sounds import rename_recording
from companion.station.starting import resume_game
from companion.station.station import Station
from companion.store.match import Match
from companion.store.memory import Memory
from companion.store.names import add_names, every_nickname, known_names, remove_names
from companion.store.renaming import Renaming
from companion.web.guards import reply
from companion.web.requests import Asked


class Mending:
    def __init__(
        self, station: Station, on_loop: Callable[[Callable[[], Any]], Awaitable[Any]], when_mended: Callable[[], None]
    ) -> None:
        self._station = station
        self._on_loop = on_loop
        self._when_mended = when_mended

    async def names(self, request: Request) -> Response:
        if request.method == "POST":
            asked = Asked(request.state.body)
            what, name = asked.word("do", ("add", "remove", "rename")), asked.text("name")
            if what == "rename":
                await self._rename(Renaming(self._station.journal, name, asked.text("to")))
            else:
                await self._on_loop(partial(add_names if what == "add" else remove_names, [name]))
            await self._on_loop(self._when_mended)
        return reply(await self._on_loop(partial(self._names, with_others="all" in request.query_params)))

    async def remove_game(self, request: Request) -> Response:
        await self._on_loop(partial(self._remove, Asked(request.state.body).integer("number", 1, 2**62)))
        return reply({})

    def _names(self, *, with_others: bool) -> dict[str, Any]:
        """The others are only in past games."""
        names = known_names()
        if not with_others:
            return {"names": names}
        taken = every_nickname() | set(map(fold, names))
        others = {key: name for past in Memory(self._station.journal).games for key, name in past.players.items()}
        return {"names": names, "others": [name for key, name in others.items() if key not in taken]}

    async def _rename(self, renaming: Renaming) -> None:
        for number in await self._on_loop(renaming.games):
            await self._on_loop(partial(renaming.prepare, number))
        await self._on_loop(partial(self._finish, renaming))

    def _finish(self, renaming: Renaming) -> None:
        station, match = self._station, self._station.activity.match
        try:
            renaming.finish()
            rename_recording(renaming.old, renaming.new)
        finally:
            # Even if the list could not be saved, the table must not go on storing moves under the old name.
            if match and station.journal.amendments.opening(match.opening) != match.opening:
                if match.head.is_over:
                    station.home.come_back()
                else:
                    resume_game(station, Match.load(station.journal, match.opening.id), station.activity.way)
        self._offer_afresh()

    def _remove(self, number: int) -> None:
        station = self._station
        station.journal.remove(number)
        if station.activity.match and station.activity.match.opening.id == number:
            station.home.come_back(phrase("web.home.removed"))
        else:
            self._offer_afresh()
        self._when_mended()

    def _offer_afresh(self) -> None:
        """The lobby's list names the saved games and their players."""
        if self._station.dialogue.ask and not self._station.activity.game_name:
            self._station.home.come_back()
