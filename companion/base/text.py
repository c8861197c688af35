"""Text files, however they were saved."""

import codecs
import os
import re
from pathlib import Path

from companion.base import folders
from companion.base.atomic import replacing
from companion.base.atomic import sync_folder as sync_folder
from companion.base.errors import NO_ROOM, BadInput

MAX_BYTES = 1_000_000
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


def cannot_read(path: Path, error: OSError | ValueError) -> BadInput:
    return BadInput(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}")


def marked_encoding(start: bytes) -> str | None:
    """The encoding that a file's first bytes give away."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    if start[1:4:2] == b"\0\0" and b"\0" not in start[0:4:2]:
        return "utf-16-le"
    if start[0:4:2] == b"\0\0" and b"\0" not in start[1:4:2]:
        return "utf-16-be"
    return None


def decode(data: bytes, origin: str) -> str:
    """The text, with every line end as a newline."""
    marked = marked_encoding(data[:4])
    for encoding in [marked] if marked else ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            before = data[: error.start].decode(encoding, errors="replace")
            continue
        if "\0" not in text:
            # Files that were joined carry a byte-order mark in the middle, and DOS editors end with Ctrl-Z.
            return _LINE_END.sub("\n", text).replace("\ufeff", "").removesuffix("\x1a")
        before = text[: text.index("\0")]
    line = len(_LINE_END.findall(before)) + 1
    raise BadInput(f"{origin}, line {line}: this is not text. Save it as UTF-8, UTF-16 or Windows-1252")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise cannot_read(path, error) from error
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path}: it is over the limit of {MAX_BYTES:,} bytes")
    return decode(data, str(path))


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
