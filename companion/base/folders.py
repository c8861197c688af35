"""Where the companion's files are."""

import os
from pathlib import Path

_APP = "cardboard-companion"
CACHES = ("speech", "cache")
"""The data folder's folders that can be made again."""


def shipped() -> Path:
    """The project's `config/`: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    beside = package.parent / "config"
    return package / "_config" if (package / "_config").is_dir() else beside


def config_dir() -> Path:
    """The owner's settings, rigs, boards and phrases."""
    if chosen := os.environ.get("COMPANION_CONFIG_DIR"):
        return Path(chosen)
    from platformdirs import user_config_path

    return user_config_path(_APP)


def data_dir() -> Path:
    """The journal, and the cache of speech."""
    if chosen := os.environ.get("COMPANION_DATA_DIR"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path(_APP)


def drop_caches(data: Path) -> bool:
    """To make room for what cannot be made again. Returns whether there were any."""
    import shutil

    caches = [data / name for name in CACHES if os.path.lexists(data / name)]
    for cache in caches:
        shutil.rmtree(cache, ignore_errors=True)
    return bool(caches)
