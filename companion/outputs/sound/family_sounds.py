"""Where a family keeps its own music and recordings, in the config folder."""

import os
import re
import unicodedata
from collections.abc import Callable
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from companion.base import folders
from companion.base.atomic import replacing
from companion.base.errors import BadInput

SUFFIXES = (".wav", ".mp3", ".ogg", ".oga", ".opus", ".flac", ".aif", ".aiff", ".m4a", ".aac")
MAX_BYTES = 60_000_000
EFFECTS = "effects"
_KINDS = {b"RIFF": "wav", b"RF64": "wav", b"OggS": "ogg", b"fLaC": "flac", b"FORM": "aiff"}
_UNSAFE = re.compile(r'[/\\%:*?"<>|.]')
"""A name may hold these, and a file's name on some disk may not."""


def music_folder(game: str) -> Path:
    """A file there is named for a place. The effects are kept as if they were a game's places."""
    return folders.config_dir() / "music" / game


def recordings_folder(game: str | None = None) -> Path:
    """A file there is named for a player or a phrase's key. One in a game's folder serves only that game."""
    return folders.config_dir() / "recordings" / (game or "")


def folded(name: str) -> str:
    """A Mac stores accents apart from their letters."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("\u2019", "'").split())


def sound_files(folder: Path) -> dict[str, Path]:
    """By folded name. It is read at each need, so a file that is dropped in is heard with no restart."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except (OSError, ValueError):
        return {}
    return {name_of(path): path for path in paths if path.suffix.lower() in SUFFIXES}


def name_of(path: Path) -> str:
    """Windows hides a file's ending, so people type it a second time."""
    while path.suffix.lower() in SUFFIXES:
        path = path.with_suffix("")
    return folded(unquote(path.name))


def recordings(game: str | None) -> dict[str, Path]:
    return sound_files(recordings_folder()) | (sound_files(recordings_folder(game)) if game else {})


def keep(folder: Path, name: str, sound: bytes, check: Callable[[Path], object]) -> None:
    """Save it if `check` does not raise `BadInput`. Any that it replaces is put aside."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(folder / f"{_stem(name)}.{_KINDS.get(sound[:4], 'mp3')}") as draft:
            draft.write_bytes(sound)
            check(draft)
            put_aside(folder, name)
    except OSError as error:
        raise BadInput(f"{folder}: the sound cannot be saved: {error.strerror or error}") from error


def _stem(name: str) -> str:
    return _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", name)


def rename_recording(old: str, new: str) -> None:
    """It follows a child whose name is mended, unless the new name has its own."""
    files = sound_files(recordings_folder())
    if (path := files.get(folded(old))) and folded(new) not in files:
        try:
            path.rename(path.with_name(f"{_stem(new)}{path.suffix}"))
        except OSError as error:
            raise BadInput(f"{path}: the name is mended, but its recording is not: {error.strerror}") from error


def put_aside(folder: Path, name: str) -> None:
    """It may be the only copy of somebody's voice, so it is renamed and not deleted."""
    while path := sound_files(folder).get(folded(name)):
        places = (path.with_name(f"{path.name}.removed-{number}") for number in count(1))
        try:
            path.rename(next(place for place in places if not os.path.lexists(place)))
        except OSError as error:
            raise BadInput(f"{path}: cannot be removed: {error.strerror or error}") from error
