"""Making sure that a stop stops. It acts only when the process is the companion's own, and not a caller's."""

import _thread
import os
import signal
import time

SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_GRACE_SECONDS = 2.5

is_own_process = False
exit_status = 0
"""For a process that has to be ended."""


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
