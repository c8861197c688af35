"""The system that is being set up. Every change goes through here, so a dry run can make none."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.base.errors import printable


class StepFailed(Exception):
    """Part of the set-up could not be done. It is safe to run again."""


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Target:
    """Paths are relative to `root`. `is_live`: it is the running system, and not an image or a scratch folder."""

    def __init__(self, root: Path, *, is_live: bool, is_dry: bool) -> None:
        self.root = root
        self.is_live = is_live
        self.is_dry = is_dry
        self.changes = 0

    @property
    def can_run(self) -> bool:
        """Whether there is a system here to run programs in."""
        return self.is_live or self.has("usr/bin/apt-get")

    @property
    def is_32_bit(self) -> bool:
        """The kernel may be 64-bit under a 32-bit system, so this asks a program's ELF header."""
        return self.read("usr/bin/env").startswith("\x7fELF\x01")

    def has(self, path: str) -> bool:
        return os.path.lexists(self.root / path)

    def read(self, path: str) -> str:
        """Empty if there is no such file. Line ends and stray bytes survive being written back."""
        try:
            return (self.root / path).read_bytes().decode(errors="surrogateescape")
        except OSError:
            return ""

    def field(self, path: str, pattern: str) -> str | None:
        found = re.search(pattern, self.read(path), re.MULTILINE)
        return found[1] if found else None

    def note(self, words: str) -> None:
        print(f"note    {printable(words)}", flush=True)

    def write(self, path: str, text: str, mode: int = 0o644, *, shows: list[str] | None = None) -> bool:
        """Whole or not at all, since a torn `config.txt` does not boot. Returns whether it differed."""
        if self.has(path) and self.read(path) == text:
            return False
        place = self.root / path
        with self._step("write", "\n          ".join([printable(str(place)), *(shows or ())])) as is_real:
            if is_real:
                place.parent.mkdir(parents=True, exist_ok=True)
                draft = place.with_name(f".{place.name}.new")
                draft.unlink(missing_ok=True)
                with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
                    file.write(text.encode(errors="surrogateescape"))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(place)
                _sync_folder(place.parent)
        return True

    def link(self, path: str, to: str) -> None:
        if not self.has(path):
            with self._step("link", printable(f"{self.root / path} -> {to}")) as is_real:
                if is_real:
                    (self.root / path).parent.mkdir(parents=True, exist_ok=True)
                    (self.root / path).symlink_to(to)

    def switch(self, path: str, to: str, folder_to: str) -> None:
        """Point a link elsewhere in one step. A real folder in its place, as the first release made, is moved."""
        place = self.root / path
        with self._step("link", printable(f"{place} -> {to}")) as is_real:
            if is_real:
                draft = place.with_name(f".{place.name}.new")
                draft.unlink(missing_ok=True)
                draft.symlink_to(to)
                if place.is_dir() and not place.is_symlink():
                    place.replace(self.root / folder_to)
                draft.replace(place)
                _sync_folder(place.parent)

    def copy(self, files: list[Path], source: Path, path: str) -> None:
        """Replace a folder with these files, which are relative to `source`."""
        with self._step("copy", printable(f"{source} to {self.root / path}")) as is_real:
            if is_real:
                with suppress(FileNotFoundError):
                    shutil.rmtree(self.root / path)
                for file in files:
                    (self.root / path / file).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(source / file, self.root / path / file)

    def move(self, path: str, to: str) -> None:
        with self._step("move", printable(f"{self.root / path} to {self.root / to}")) as is_real:
            if is_real:
                (self.root / to).parent.mkdir(parents=True, exist_ok=True)
                (self.root / path).replace(self.root / to)

    def remove(self, path: str) -> None:
        place = self.root / path
        if self.has(path):
            with self._step("remove", printable(str(place))) as is_real:
                if is_real and place.is_dir() and not place.is_symlink():
                    shutil.rmtree(place)
                elif is_real:
                    place.unlink()

    def give(self, path: str, user: str) -> None:
        """Make a folder, and all in it, the user's own."""
        ids = self.field("etc/passwd", rf"^{user}:[^:]*:(\d+:\d+):")
        if ids is None or os.geteuid() != 0 or not self.has(path):
            return
        owner, group = map(int, ids.split(":"))
        places = [self.root / path, *(self.root / path).rglob("*")]
        if strays := [place for place in places if place.lstat().st_uid != owner]:
            with self._step("chown", printable(f"{self.root / path} to {user}")) as is_real:
                for place in strays if is_real else ():
                    os.lchown(place, owner, group)

    def run(self, *command: str) -> None:
        """Run one of the system's own programs."""
        self.run_outside(*(() if self.is_live else ("chroot", str(self.root))), *command)

    def run_outside(self, *command: str) -> None:
        with self._step("run", printable(shlex.join(command))) as is_real:
            if is_real:
                # On Trixie /tmp is in memory, and a small board's does not hold what pip unpacks.
                environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive", "TMPDIR": "/var/tmp"}
                if status := subprocess.run(command, stdin=subprocess.DEVNULL, env=environment, cwd="/").returncode:
                    raise StepFailed(f"`{shlex.join(command)}` ended with status {status}")

    @contextmanager
    def _step(self, verb: str, what: str) -> Iterator[bool]:
        print(f"{verb:7} {what}", flush=True)
        self.changes += 1
        try:
            yield not self.is_dry
        except OSError as error:
            raise StepFailed(f"could not {verb} {what.splitlines()[0]}: {error.strerror or error}") from error
