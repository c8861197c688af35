"""Keeping what was parsed from shipped files beside them, as Python does its bytecode, since a Pi starts slowly."""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

Texts = dict[str, tuple[str, ...]]


def precompiled(kept: Path, sources: Sequence[Path], parse: Callable[[], Texts]) -> Texts:
    """A kept copy that is stale, damaged or cannot be written only costs the time to parse."""
    stamps = [f"{path.name} {(stat := path.stat()).st_size} {stat.st_mtime_ns}" for path in sources]
    with suppress(OSError, ValueError, TypeError, AttributeError):
        were, texts = json.loads(kept.read_bytes())
        if were == stamps:
            return {key: tuple(each) for key, each in texts.items()}
    parsed = parse()
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        draft = kept.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps([stamps, parsed]))
        draft.replace(kept)
    return parsed
