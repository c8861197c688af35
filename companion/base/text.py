"""Text files, however they were saved."""

import codecs
import math
import os
import re
from pathlib import Path

from companion.base import folders
from companion.base.atomic import replacing
from companion.base.errors import NO_ROOM, BadInput

MAX_BYTES = 1_000_000
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# A damaged file that starts with a byte-order mark would pass for Windows-1252.
_NOT_TEXT = re.compile("\0|^(ÿþ|þÿ|ï»¿)")
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


def cannot_read(path: Path, error: OSError | ValueError) -> BadInput:
    return BadInput(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}")


def marked_encoding(start: bytes) -> str:
    """For what cannot go to `decode`: a file that is read a row at a time, or before any library is installed."""
    return "utf-16" if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def decode(data: bytes, origin: str) -> str:
    """The text, with every line end as a newline."""
    from charset_normalizer import from_bytes

    # With a sample of one character it judges no text by its looks, and takes the first encoding that fits all of it.
    found = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if found is None or _NOT_TEXT.search(str(found)):
        before = re.split("[\0\ufffd]", data.decode(marked_encoding(data), errors="replace"))[0]
        line = len(_LINE_END.findall(before)) + 1
        raise BadInput(f"{origin}, line {line}: this is not text. Save it as UTF-8, UTF-16 or Windows-1252")
    return tidied(str(found))


def tidied(text: str) -> str:
    """Files that were joined carry a byte-order mark in the middle, and DOS editors end with Ctrl-Z."""
    return _LINE_END.sub("\n", text).replace("\ufeff", "").removesuffix("\x1a")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise cannot_read(path, error) from error
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path}: it is over the limit of {MAX_BYTES:,} bytes")
    return data


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def write_text(path: Path, text: str, mode: int | None = None) -> None:
    """Whole or not at all. A link stays a link."""
    path = Path(os.path.realpath(path))
    for may_make_room in (True, False):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path, mode) as draft:
                draft.write_bytes(text.encode(errors="replace"))
            return
        except OSError as error:
            if not (may_make_room and error.errno in NO_ROOM and folders.drop_caches(folders.data_dir())):
                raise BadInput(f"{path}: cannot be saved: {error.strerror or error}") from error
