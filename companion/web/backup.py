"""Saving a backup from the page, and restoring one."""

import json
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from companion.base import folders
from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.station.board_lesson import Lesson
from companion.station.station import Activity, Station
from companion.store.settings import load_settings
from companion.web.guards import copy_body, reply
from companion.web.requests import Declined

if TYPE_CHECKING:
    from companion.store.backup.restoring import Restore

MAX_BYTES = 500_000_000
PATIENCE_SECONDS = 900.0
_MOST_WARNINGS = 20


class Backups:
    """What is slow happens off the loop. A file is checked while the table plays on, so a bad one disturbs nothing."""

    def __init__(self, station: Station, on_loop: Callable[[Callable[[], Any]], Awaitable[Any]]) -> None:
        self._station = station
        self._on_loop = on_loop
        self._is_busy = False

    async def download(self, request: Request) -> Response:
        """It is written to no disk, and it holds the moves that the disk has refused."""
        from companion.store.backup.saving import Backup

        try:
            backup = await run_in_threadpool(Backup, await self._on_loop(lambda: self._station.journal.unsaved))
        except OSError as error:
            raise BadInput(f"{error.filename or 'the backup'}: cannot be saved: {error.strerror}") from error
        warnings = json.dumps([*backup.unreadable.values(), *backup.warnings][:_MOST_WARNINGS])
        headers = {"companion-warnings": warnings, "cache-control": "no-store"}
        return StreamingResponse(backup.blocks(), headers=headers, media_type="application/zip")

    async def upload(self, request: Request) -> Response:
        if self._is_busy:
            return self._refusal(phrase("web.backup.busy"))
        self._is_busy = True
        try:
            return await self._restore(request)
        except Declined as declined:
            return self._refusal(declined.phrase)
        except OSError as error:
            cause = f"cannot be restored, so nothing was changed: {error.strerror}"
            raise BadInput(f"{error.filename or 'the backup'}: {cause}") from error
        finally:
            self._is_busy = False

    def _refusal(self, why: Phrase) -> Response:
        return reply({"refused": self._station.book.say(why)}, 409)

    async def _restore(self, request: Request) -> Response:
        from companion.store.backup.restoring import unpacked

        self._check_free()
        with tempfile.TemporaryFile(dir=folders.data_dir()) as file, ExitStack() as opened:
            if refusal := await copy_body(request, file, MAX_BYTES, PATIENCE_SECONDS):
                return refusal
            restore = await run_in_threadpool(opened.enter_context, unpacked(file, "the file"))
            pause, told = await self._on_loop(self._clear_the_table), []
            try:
                await run_in_threadpool(restore.keep_what_is_here)
                told = await self._on_loop(partial(self._put_in_place, restore, pause))
            finally:
                await self._on_loop(partial(self._come_back, pause, told))
        return reply({"told": self._station.book.say_all(told)})

    def _check_free(self) -> None:
        if isinstance(self._station.activity, Lesson):
            raise Declined(phrase("web.lesson.under-way"))
        if self._station.journal.fault or self._station.journal.shortage:
            raise Declined(phrase("web.backup.unsaved"))

    def _clear_the_table(self) -> Activity:
        self._check_free()
        self._station.attend(Activity(self._station))
        return self._station.activity

    def _put_in_place(self, restore: "Restore", pause: Activity) -> list[Phrase]:
        station = self._station
        # Another screen has begun a game, which the copy of what was here does not have.
        if station.activity is not pause:
            raise Declined(phrase("web.backup.in-play"))
        with station.journal.let_go():
            restore.put_in_place()
        for warning in restore.contents.warnings:
            station.warn(warning)
        with suppress(BadInput):
            station.change_settings(load_settings())
        told = {"restored": True, "no-code": restore.code, "restored-but": restore.contents.warnings}
        return [phrase(f"web.backup.{key}") for key, is_so in told.items() if is_so]

    def _come_back(self, pause: Activity, told: list[Phrase]) -> None:
        if self._station.activity is pause:
            self._station.home.come_back(*told)
