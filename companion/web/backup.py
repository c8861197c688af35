"""Saving a backup from the page, and restoring one."""

import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from companion.base import folders
from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.station.lesson import Lesson
from companion.station.station import Activity, Station
from companion.store.settings import load_settings
from companion.web.guards import copy_body, reply
from companion.web.requests import Declined

if TYPE_CHECKING:
    from companion.store.archive import Unpacked

MAX_BYTES = 500_000_000
PATIENCE_SECONDS = 900.0
_BLOCK_BYTES = 65_536


def download(request: Request) -> Response:
    from companion.store.archive import write_archive

    with ExitStack() as opened:
        try:
            # The family's music may not fit in a Pi's memory.
            file = opened.enter_context(tempfile.TemporaryFile())
            write_archive(file)
            size = file.tell()
            file.seek(0)
        except OSError as error:
            raise BadInput(f"{error.filename or 'the backup'}: cannot be saved: {error.strerror}") from error
        opened.pop_all()

    def blocks() -> Iterator[bytes]:
        with file:
            yield from iter(partial(file.read, _BLOCK_BYTES), b"")

    headers = {"content-length": str(size), "cache-control": "no-store"}
    return StreamingResponse(blocks(), headers=headers, media_type="application/zip")


class Restorer:
    """The file is unpacked and checked while the table plays on, so a bad one disturbs nothing."""

    def __init__(self, station: Station, on_loop: Callable[[Callable[[], str]], Awaitable[str]]) -> None:
        self._station = station
        self._on_loop = on_loop
        self._is_busy = False

    async def upload(self, request: Request) -> Response:
        if self._is_busy:
            return self._refusal(phrase("web.backup.busy"))
        self._is_busy = True
        try:
            return await self._restore(request)
        except Declined as declined:
            return self._refusal(declined.phrase)
        except OSError as error:
            raise BadInput(f"{error.filename or 'the backup'}: cannot be restored: {error.strerror}") from error
        finally:
            self._is_busy = False

    def _refusal(self, why: Phrase) -> Response:
        return reply({"refused": self._station.book.say(why)}, 409)

    async def _restore(self, request: Request) -> Response:
        from companion.store.archive import unpacked

        self._check_free()
        with tempfile.TemporaryFile(dir=folders.data_dir()) as file, ExitStack() as opened:
            if refusal := await copy_body(request, file, MAX_BYTES, PATIENCE_SECONDS):
                return refusal
            backup = await run_in_threadpool(opened.enter_context, unpacked(file, "the file"))
            return reply({"told": await self._on_loop(partial(self._put_in_place, backup))})

    def _check_free(self) -> None:
        if isinstance(self._station.activity, Lesson):
            raise Declined(phrase("web.lesson.under-way"))
        if self._station.journal.fault:
            raise Declined(phrase("web.backup.unsaved"))

    def _put_in_place(self, backup: "Unpacked") -> str:
        """Code is left out, or whoever had the join code could run their own on this machine."""
        self._check_free()
        station, told = self._station, []
        moves = {
            staged: target for staged, target in backup.moves.items() if not target.suffix.lower().startswith(".py")
        }
        station.attend(Activity(station))
        try:
            with station.journal.let_go():
                backup._replace(moves=moves).put_in_place()
            told = [phrase("web.backup.restored"), *[phrase("web.backup.no-code")] * (moves != backup.moves)]
            for warning in backup.contents.warnings:
                station.warn(warning)
            with suppress(BadInput):
                station.change_settings(load_settings())
        finally:
            station.home.come_back(*told)
        return station.book.say_all(told)
