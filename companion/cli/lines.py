"""Moves from standard input, one a line, each answered once it is stored."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import BinaryIO

from companion.base.errors import BadInput, printable
from companion.base.phrase import phrase
from companion.base.text import MAX_BYTES, decode
from companion.cli.common import print_json
from companion.engine.moves import Refusal
from companion.station.station import Station
from companion.station.table.table import Table
from companion.store.record import accepted, read_line


def print_state(table: Table, refused: str | None = None) -> None:
    print_json(table.match.head.facts() | ({"refused": refused} if refused else {}))


def _chunks(stream: BinaryIO) -> Iterator[bytes | None]:
    """None stands for a line that is too long."""
    while chunk := stream.readline(MAX_BYTES + 1):
        if len(chunk) <= MAX_BYTES:
            yield chunk
            continue
        while chunk and not chunk.endswith(b"\n"):
            chunk = stream.readline(MAX_BYTES)
        yield None


def _refuse(station: Station, why: str, *, as_json: bool) -> None:
    table = station.activity
    if isinstance(table, Table):
        why = f"{why} {accepted(table.match.head)}"
    if not as_json:
        print(printable(why), flush=True)
    elif isinstance(table, Table):
        print_state(table, why)
    else:
        print_json({"refused": why})


def _answer(station: Station, line: str, *, as_json: bool) -> None:
    table, text = station.activity, read_line(0, line).text
    if not text:
        return
    if not isinstance(table, Table):
        _refuse(station, station.book.say(phrase("refused.no-game")), as_json=as_json)
    elif text.casefold() == "hint":
        words = station.book.say_all(table.hint())
        if as_json:
            print_json(table.match.head.facts() | {"hint": words})
    else:
        try:
            table.type(line)
        except Refusal as refusal:
            _refuse(station, station.book.say(refusal.phrase), as_json=as_json)


def read_moves(station: Station, *, as_json: bool, when_ended: Callable[[], object]) -> None:
    """Each line goes to whichever game the station is playing by then."""
    loop, answered = station.loop, threading.Semaphore(0)

    def answer(chunk: bytes | None) -> None:
        try:
            if chunk is None:
                raise BadInput(f"The line is over the limit of {MAX_BYTES:,} bytes")
            for line in decode(chunk, "standard input").split("\n"):
                _answer(station, line, as_json=as_json)
        except BadInput as error:
            _refuse(station, f"{error}.", as_json=as_json)
        answered.release()

    def read() -> None:
        # Python cannot exit cleanly while a thread is blocked in `sys.stdin` itself.
        with suppress(OSError, AttributeError), open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            for chunk in _chunks(stream):
                loop.post(partial(answer, chunk))
                answered.acquire()
        loop.post(when_ended)

    threading.Thread(target=read, name="stdin", daemon=True).start()
