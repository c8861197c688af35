"""`companion card` from the page. It is a process of its own, so that making thousands of lines holds up no game."""

import json
import os
import subprocess
import sys
import threading
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.base import folders
from companion.base.own_files import listed
from companion.web.guards import address_of, error, reply
from companion.web.requests import Asked

DRIVES = ("/Volumes/*", "/media/*", "/media/*/*", "/run/media/*/*", "/mnt/*")
_OWN_BOOT = "/boot/firmware/config.txt"


def find_cards() -> list[str]:
    found = (drive for pattern in DRIVES for drive in Path("/").glob(pattern.lstrip("/")))
    # `os.path`, since `Path` raises for a drive of another user's.
    return sorted(str(drive) for drive in found if os.path.isfile(drive / "config.txt"))  # noqa: PTH113


def _rigs() -> list[str]:
    roots = (folders.shipped(), folders.config_dir())
    return sorted({file.stem for root in roots for file in listed(root / "rigs", "*.toml")})


def _is_offered(request: Request) -> bool:
    """A card is run as root, and holds all the family's files, so a tablet with the join code may not write one."""
    return ip_address(address_of(request)).is_loopback and not Path(_OWN_BOOT).exists()


class CardWriter:
    """The routes run off the table's loop. The page chooses among the cards that are found, and never names a path."""

    def __init__(self) -> None:
        self._starting = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self._news: dict[str, Any] = {"state": "idle", "warnings": []}

    def routes(self) -> list[Route]:
        return [Route("/page/card", self._show), Route("/page/card", self._start, methods=["POST"])]

    def close(self) -> None:
        if self._process:
            self._process.terminate()

    def _show(self, request: Request) -> Response:
        return reply({"cards": find_cards(), "rigs": _rigs(), **self._news} if _is_offered(request) else None)

    def _start(self, request: Request) -> Response:
        if not _is_offered(request):
            return error(403, "a card can be written only from the computer that it is in")
        asked = Asked(request.state.body)
        if (card := asked.text("card")) not in find_cards():
            return error(400, "that card is not there. Put it in again")
        rig = asked.word("rig", ["", *_rigs()])
        words = [card, *[f"--rig={rig}"] * bool(rig), *["--lan"] * asked.flag("lan")]
        with self._starting:
            if self._news["state"] != "writing":
                command = [sys.executable, "-P", "-m", "companion", "card", *words, "--json"]
                self._process = subprocess.Popen(
                    command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
                )
                self._news = {"state": "writing", "warnings": [], "step": "family", "done": 0, "total": 0}
                threading.Thread(target=self._follow, args=(self._process,), name="card", daemon=True).start()
        return self._show(request)

    def _follow(self, process: subprocess.Popen[str]) -> None:
        with process:
            for line in process.stdout or ():
                news = json.loads(line) if line.startswith("{") else {"warning": line.removeprefix("companion: ")}
                warnings = [*self._news["warnings"], news.pop("warning").strip()] if "warning" in news else None
                self._news = self._news | news | {"warnings": warnings or self._news["warnings"]}
        self._news = self._news | {"state": "failed" if process.returncode else "ready"}
