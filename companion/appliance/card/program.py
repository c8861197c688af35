"""This companion as a zip file that is laid out as a clone, whether it runs from one or is installed."""

import zipfile
from pathlib import Path

from companion.base import folders

_PACKAGE = Path(__file__).parents[2]
_MAIN = "from companion.appliance.card.first_boot import main\n\nmain()\n"


def source(name: str) -> Path:
    """A file or folder at the top of a clone. pyproject.toml says where a wheel keeps those that are not code."""
    if name == "config":
        return folders.shipped()
    return kept if (kept := _PACKAGE / "_source" / name).exists() else _PACKAGE.parent / name


def unix_bytes(file: Path) -> bytes:
    """Git on Windows may have changed the line ends, and then no script would run."""
    return file.read_bytes().replace(b"\r\n", b"\n")


def pack_program(path: Path) -> None:
    """Python can run it as it is."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("__main__.py", _MAIN)
        for name in ("pyproject.toml", "README.md", "companion", "hw", "firmware_bridge", "config", "systemd"):
            top = source(name)
            for file in filter(Path.is_file, [top, *sorted(top.rglob("*"))]):
                parts = file.relative_to(top).parts
                if not any(part in ("__pycache__", "_config", "_source") or part.startswith(".") for part in parts):
                    archive.writestr(
                        "/".join([name, *parts]), unix_bytes(file) if name == "systemd" else file.read_bytes()
                    )
