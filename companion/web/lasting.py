"""Which of the page's requests change what lasts. They need the grown-up's long press, for which the page then asks.

It keeps out a child's tap, and not an intruder: that is the join code's job.
"""

from starlette.requests import Request
from starlette.responses import Response

from companion.station.board_lesson import SAVE, START_AGAIN
from companion.station.station import Station
from companion.store.settings import Spinner
from companion.web.answers import ANSWERS
from companion.web.requests import Asked

HEADER = "companion-grown-up"
TAPS = "/page/taps"
_HARMLESS_PATHS = (TAPS, "/page/here")
_HARMLESS_TAPS = (*ANSWERS, "demo", "stop", "press", "pad", "reply", "way", "rig")


def needs_grown_up() -> Response:
    return Response('{"error": "that needs a grown-up\'s long press"}', 428, media_type="application/json")


def is_lasting_request(request: Request) -> bool:
    path = request.scope["path"]
    return request.method not in ("GET", "HEAD") and path.startswith("/page/") and path not in _HARMLESS_PATHS


def is_lasting_tap(station: Station, asked: Asked) -> bool:
    """Any that is not known to be harmless."""
    match what := asked.text("do"):
        case "start":
            return "spinner" in asked and station.settings.spinner is not Spinner.UNSET
        case "resume":
            is_waiting = asked.integer("number", 1, 2**62) == station.journal.last_played()
            return not is_waiting or "reopen" in asked or "newBoard" in asked
        case "lesson":
            return "answer" in asked and asked.text("answer") in (SAVE, START_AGAIN)
        case "settings":
            return not asked.keys <= {"do", "stamp", "volume"}
    return what not in _HARMLESS_TAPS
