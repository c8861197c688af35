"""The page's button that saves a backup. Restoring is left to the command: a backup may hold a game's own code."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from companion.base.errors import BadInput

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
