"""Making sure that a stop stops. It acts only when the process is the companion's own, and not a caller's."""

import _thread
import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

SIGNALS = tuple(kind for kind in signal.Signals if kind.name in ("SIGINT", "SIGTERM", "SIGHUP"))
"""Windows has no SIGHUP."""
_GRACE_SECONDS = 2.5

is_own_process = False
exit_status = 0
"""For a process that has to be ended."""


@contextmanager
def on_signals(action: Callable[..., Any] | signal.Handlers = signal.default_int_handler) -> Iterator[None]:
    """As it stands, a kill or a dropped connection tidies up as Ctrl-C does. Under `nohup` the latter stays ignored."""
    before = {kind: old for kind in SIGNALS if (old := signal.getsignal(kind)) is not signal.SIG_IGN}
    for kind in before:
        signal.signal(kind, action)
    try:
        yield
    finally:
        for kind, old in before.items():
            signal.signal(kind, old)


def insist() -> bool:
    """Ignore further signals, which would break off the tidying, and end the process if that hangs.

    Returns whether it did this.
    """
    if is_own_process:
        for kind in SIGNALS:
            signal.signal(kind, signal.SIG_IGN)
        # `threading` takes locks, which the code that a signal has interrupted may be holding.
        _thread.start_new_thread(_end_soon, ())
    return is_own_process


def _end_soon() -> None:
    time.sleep(_GRACE_SECONDS)
    os._exit(exit_status)
