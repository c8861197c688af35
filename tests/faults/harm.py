"""Ways to harm a disk or a file, and how hard the fault tests try."""

import ctypes
import os
import resource
import subprocess
from contextlib import contextmanager

from benchmarks.setting import COMPANION

SOAK = int(os.environ.get("COMPANION_SOAK", "1"))
"""`make soak` multiplies each fault test's cases by this."""
_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH = 24, 1, 2


@contextmanager
def full_disk(room=0):
    """The kernel refuses this process, and any that it starts, each write past `room` bytes of a file."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    modes = {path: path.stat().st_mode for path in (folder, *folder.iterdir())}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def limits(megabytes=1000):
    """For `preexec_fn`: a memory cap, and permissions that bind even if the tests run as root."""
    prctl = ctypes.CDLL(None).prctl if os.geteuid() == 0 else None

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 10**6, megabytes * 10**6))
        if prctl:
            prctl(_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE, 0, 0, 0)
            prctl(_PR_CAPBSET_DROP, _CAP_DAC_READ_SEARCH, 0, 0, 0)

    return limit


def run_companion(*words, stdin="", megabytes=1000):
    """The real command, under those limits."""
    limit = limits(megabytes)
    # Python would leave its compiled files cut short on a full disk.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    command = [*COMPANION, *map(str, words)]
    return subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", env=environment, preexec_fn=limit, timeout=300
    )


def garbled(data, chance):
    """Cut short, or with bits, bytes or whole sectors spoilt."""
    data = bytearray(data)
    how = chance.choice(("cut", "bits", "head", "zeros", "noise", "swap"))
    if how == "cut" or not data:
        return bytes(data[: chance.choice((0, 100, 4096, chance.randrange(len(data) + 1)))])
    if how in ("bits", "head"):
        # Most of a small database is empty, so aim at what is written.
        places = [place for place, byte in enumerate(data[: 120 if how == "head" else None]) if byte or place < 120]
        for place in chance.choices(places, k=chance.choice((1, 1, 3, 40))):
            data[place] ^= 1 << chance.randrange(8)
        return bytes(data)
    size = min(len(data), chance.choice((16, 512, 4096)))
    start, other = (chance.randrange(len(data) // size) * size for _ in range(2))
    fills = {"zeros": bytes(size), "noise": chance.randbytes(size), "swap": data[other : other + size]}
    data[start : start + size] = fills[how]
    return bytes(data)
