"""Reading a rig or the settings before the library that tells encodings apart is installed."""

from pathlib import Path

from companion.base.text import marked_encoding, read_bytes, tidied


def read_text(path: Path) -> str:
    data = read_bytes(path)
    try:
        return tidied(data.decode(marked_encoding(data)))
    except UnicodeDecodeError:
        return tidied(data.decode("cp1252", errors="replace"))
