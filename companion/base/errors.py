"""The errors that a person is meant to read."""

import errno
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.base.phrase import Phrase

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class BadInput(Exception):
    """Something given to the companion cannot be used. The message says where, why and what would be accepted."""

    phrase: "Phrase | None" = None
    """The same for a page, which may be in another language."""

    def said_as(self, phrase: "Phrase") -> "BadInput":
        self.phrase = phrase
        return self


class TooNew(BadInput):
    """A file is from a newer companion, so it is never taken for a damaged one."""


def printable(text: str) -> str:
    """The text with control characters spelled out, so that it cannot steer a terminal."""
    return "".join(c if c >= " " and not "\x7f" <= c <= "\x9f" else repr(c)[1:-1] for c in text)


def quoted(text: object, limit: int = 60) -> str:
    """A piece of the user's input, fit for a message."""
    shown = str(text)
    return f'"{printable(shown[:limit])}{"…" if len(shown) > limit else ""}"'
