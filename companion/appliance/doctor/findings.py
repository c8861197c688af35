"""What a check finds."""

from enum import StrEnum
from typing import NamedTuple


class Status(StrEnum):
    OK = "ok"
    SKIP = "skip"
    """The rig has no such part, or it cannot be checked until something else is mended."""
    WARN = "warn"
    FAIL = "fail"
    """A part of the rig cannot work."""


class Finding(NamedTuple):
    status: Status
    message: str
    fix: str | None = None


def ok(message: str) -> Finding:
    return Finding(Status.OK, message)


def skip(message: str) -> Finding:
    return Finding(Status.SKIP, message)


def warn(message: str, fix: str) -> Finding:
    return Finding(Status.WARN, message, fix)


def fail(message: str, fix: str) -> Finding:
    return Finding(Status.FAIL, message, fix)


def failed_part(fault: str, usual_fix: str) -> Finding:
    """A part's own message ends with its mend, after a colon, if it knows of one."""
    cause, _, mend = fault.rpartition(": ")
    is_mend = cause and cause.count("(") == cause.count(")")
    return fail(cause, mend) if is_mend else fail(fault, usual_fix)
