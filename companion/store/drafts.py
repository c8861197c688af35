"""The answers of a lesson that has not been finished, so that neither a restart nor another screen loses them."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.base import folders
from companion.base.errors import BadInput
from companion.base.own_files import listed
from companion.base.text import read_text, write_text
from companion.engine.board_questions import Answer

VERSION = 1


class Draft(NamedTuple):
    parts: tuple[str, ...]
    """Those that the lesson offered."""
    answers: tuple[Answer, ...]


def _path(game: str) -> Path:
    return folders.data_dir() / "lessons" / f"{game}.json"


def unfinished_lessons() -> list[str]:
    """The games' names."""
    return [path.stem for path in listed(folders.data_dir() / "lessons", "*.json")]


def load_draft(game: str) -> Draft | None:
    """Raises `BadInput` for one that is there and cannot be read."""
    if not (path := _path(game)).is_file():
        return None
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        if (draft := json.loads(read_text(path)))["version"] == VERSION:
            answers = (
                Answer(str(value), None if degrees is None else float(degrees), bool(is_typed))
                for value, degrees, is_typed in draft["answers"]
            )
            return Draft(tuple(map(str, draft["parts"])), tuple(answers))
    raise BadInput(f"{path}: it is not an unfinished lesson that this companion can read, so the lesson starts afresh")


def save_draft(game: str, parts: Sequence[str], answers: Sequence[Answer]) -> bool:
    """With no answers, there is no draft. Returns whether there is one now."""
    with suppress(BadInput, OSError):
        if not answers:
            _path(game).unlink(missing_ok=True)
            return False
        write_text(_path(game), json.dumps({"version": VERSION, "parts": parts, "answers": answers}) + "\n")
        return True
    return False
