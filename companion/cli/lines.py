"""Moves from standard input, one a line, each answered once it is stored."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import BinaryIO

from companion.base.errors import BadInput, printable
from companion.base.spool import wait_for_reader
from companion.base.text import MAX_BYTES, decode
from companion.cli.common import print_json
from companion.engine.moves import Refusal
from companion.outputs.events import Event, Stored
from companion.outputs.text import Warnings
from companion.station.station import Station
from companion.station.table.table import at_table
from companion.store.record import accepted, read_line


class States(Warnings):
    """Prints the JSON state of each game that comes to the table, and again whenever it has changed."""

    def follow(self, event: Event) -> None:
        if isinstance(event, Stored) and event.match:
            print_json(event.match.head.facts())
        super().follow(event)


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
    match = station.activity.match
    why = f"{why} {accepted(match.head)}" if match else why
    if as_json:
        print_json((match.head.facts() if match else {}) | {"refused": why})
    else:
        print(printable(why), flush=True)


def _answer(station: Station, line: str, *, as_json: bool) -> None:
    if not (text := read_line(0, line).text):
        return
    try:
        table = at_table(station)
        if text.casefold() != "hint":
            table.type(line)
        elif (words := station.book.say_all(table.hint())) and as_json:
            print_json(table.match.head.facts() | {"hint": words})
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
                wait_for_reader()
        loop.post(when_ended)

    threading.Thread(target=read, name="stdin", daemon=True).start()
