"""Reading the files that an owner can touch.

A command refuses a bad one by name. The service has nobody to refuse to, so while it is `forgiving` it sets a bad file
aside, goes back to the last good copy or to none, and tells of it.
"""

import os
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from fnmatch import fnmatchcase
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from companion.base import folders
from companion.base.atomic import replacing, sync_folder
from companion.base.errors import BadInput, TooNew
from companion.base.text import cannot_read, read_text, write_text
from companion.base.toml import Section, edited, mended, parse_toml

T = TypeVar("T")

LAST_GOOD = "last-good"
"""The folder of good copies. It is in the data folder, so that it outlasts the loss of the config folder."""


class Mishap(NamedTuple):
    path: Path
    message: str


_tell: Callable[[Mishap], object] | None = None
_told: set[Mishap] = set()
# The page's thread reads phrases and boards too.
_lock = threading.RLock()


@contextmanager
def forgiving(tell: Callable[[Mishap], object]) -> Iterator[None]:
    """`tell` hears of each mishap once, on the thread that met it."""
    global _tell
    before, _tell = _tell, tell
    try:
        yield
    finally:
        _tell = before
        _told.clear()


def is_forgiving() -> bool:
    return _tell is not None


def forgive(path: Path, error: BadInput, outcome: str) -> None:
    """Raises the error, unless the service is running. Then the caller goes on, as `outcome` says that it will."""
    if _tell is None:
        raise error
    if (mishap := Mishap(path, f"{error}. {outcome}")) not in _told:
        _told.add(mishap)
        _tell(mishap)


def was_forgiven(path: Path) -> bool:
    return any(mishap.path == path for mishap in list(_told))


def listed(folder: Path, pattern: str) -> list[Path]:
    """Sorted, and without hidden files, such as the `._` twin that a Mac leaves beside each file that it copies."""
    try:
        return sorted(path for path in folder.iterdir() if fnmatchcase(path.name, pattern) and path.name[0] != ".")
    except (FileNotFoundError, NotADirectoryError):
        pass
    except (OSError, ValueError) as error:
        forgive(folder, cannot_read(folder, error), "It is left out")
    return []


def read_own(path: Path, parse: Callable[[str], T], salvage: Callable[[str], str] = lambda _: "") -> T:
    """What `parse` makes of the file's text, which is empty if there is no file. It raises `BadInput` for a bad one.

    With no good copy to go back to, `salvage` picks out what is sound in the bad text.
    """
    if not is_forgiving():
        return parse(_read_if_there(path) or "")
    with _lock:
        text = None
        try:
            if (text := _read_if_there(path)) is not None:
                _check_whole(path, text)
            value = parse(text or "")
        except BadInput as error:
            return _fall_back(path, error, parse, salvage(text or ""))
        _remember(path, text)
        return value


def read_own_toml(path: Path, read: Callable[[Section], T], salvage: Callable[[str], str] = lambda _: "") -> T:
    return read_own(path, lambda text: read(parse_toml(text, str(path))), salvage)


def edit_own_toml(path: Path, changes: Mapping[str, object], read: Callable[[Section], object]) -> None:
    """Set these keys, and keep the comments. A result that `read` would refuse is not saved."""
    text = edited(_read_if_there(path) or "", str(path), changes)
    read(parse_toml(text, str(path)))
    write_own(path, text)


def write_own(path: Path, text: str) -> None:
    """For text that is known to be good."""
    with _lock:
        # What is made from the stump of a file must not take the place of its good copy.
        if last_good(path) and (old := _read_if_there(path)) is not None:
            _check_whole(path, old)
        write_text(path, text)
        # A copy that the service made must not outlive a change that a command makes.
        if is_forgiving() or last_good(path):
            _remember(path, text)


def last_good(path: Path) -> str:
    with suppress(BadInput):
        if copy := _copy_of(path):
            return _read_if_there(copy) or ""
    return ""


def good_copy(path: Path) -> Path | None:
    return _copy_of(path) if last_good(path) else None


def damage_in(path: Path) -> BadInput | None:
    """As much as can be told of a TOML file without knowing what it is for."""
    try:
        if path.suffix == ".toml":
            mended(text := read_text(path), str(path))
            _check_whole(path, text)
    except BadInput as error:
        return error
    return None


def set_aside(path: Path, replacement: str = "") -> str:
    """Rename one of the owner's files, and say so. If its replacement cannot be written, it stays."""
    if not any(path.is_relative_to(root) for root in (folders.config_dir(), folders.data_dir())):
        return "It is left as it is"
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    try:
        with ExitStack() as afterwards:
            if replacement:
                path.parent.mkdir(parents=True, exist_ok=True)
                afterwards.enter_context(replacing(path)).write_bytes(replacement.encode(errors="replace"))
            if is_there := os.path.lexists(path):
                path.rename(kept)
    except OSError:
        return "It is left as it is"
    sync_folder(path.parent)
    if is_there:
        return f"It is kept as {kept.name}"
    return "It is written again" if replacement else "It is left as it is"


def _read_if_there(path: Path) -> str | None:
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError) as error:
        raise cannot_read(path, error) from error
    # A pipe would never end.
    if not path.is_file():
        raise BadInput(f"{path}: cannot be read: it is not a file")
    return read_text(path)


def _check_whole(path: Path, text: str) -> None:
    if not text.strip():
        raise BadInput(f"{path}: it is empty. If that is on purpose, delete it")
    # Most cuts leave valid TOML: a rig with fewer buttons, or half a board.
    copy = last_good(path)
    if copy != text and copy.startswith(text) and mended(text, str(path))[1] != mended(copy, str(path))[1]:
        raise BadInput(f"{path}: it is cut short. If its end was taken off on purpose, put a comment there")


def _fall_back(path: Path, error: BadInput, parse: Callable[[str], T], salvaged: str) -> T:
    for text, what in ((last_good(path), "its last good copy"), (salvaged, "what could be read of it")):
        with suppress(BadInput):
            if text.strip():
                value = parse(text)
                _retire(path, error, text, f"{what} is used")
                return value
    _retire(path, error, "", "the companion does without it")
    return parse("")


def _retire(path: Path, error: BadInput, replacement: str, outcome: str) -> None:
    fate = "It is left as it is" if isinstance(error, TooNew) else set_aside(path, replacement)
    forgive(path, error, f"{fate}, and {outcome}")


def _copy_of(path: Path) -> Path | None:
    """The data folder's files have none: they change all the time, and an old one would mislead."""
    copies, config = folders.data_dir() / LAST_GOOD, folders.config_dir()
    if path.parent == folders.data_dir() and config != path.parent:
        return None
    for root in (config, os.path.realpath(config)):
        if path.is_relative_to(root):
            return copies / path.relative_to(root)
    if path.is_relative_to(folders.shipped()):
        return None
    return copies / "elsewhere" / os.path.abspath(path).lstrip("/")  # noqa: PTH100 - `resolve` may raise


def _remember(path: Path, text: str | None) -> None:
    with suppress(BadInput):
        if text and text != last_good(path) and (copy := _copy_of(path)):
            write_text(copy, text)
