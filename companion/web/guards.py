"""What every request passes on its way in: its host, its origin, the join code and the size of its body."""

import asyncio
import io
import json
import re
import socket
from collections.abc import Mapping
from typing import IO

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.base.errors import quoted
from companion.web import lasting
from companion.web.auth import Auth, TooSoon

MAX_BODY_BYTES = 65_536
BODY_SECONDS = 10.0
UPLOADS = "/page/sounds/own"
MAX_UPLOAD_BYTES = 10_000_000
UPLOAD_SECONDS = 120.0
BACKUP = "/page/backup"
COOKIE = "companion"
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
_HOST = re.compile(r"(\[[0-9a-f:]+\]|[a-z0-9._-]+?)\.?(:[0-9]{1,5})?")
_NEEDS_CODE = ("/api/", "/page/")
_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


def reply(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps(value), status, {"cache-control": "no-store", **(headers or {})}, "application/json")


def error(status: int, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    return reply({"error": cause}, status, headers)


def too_soon(wait: TooSoon) -> Response:
    return error(429, f"too many tries. Wait {wait.seconds} s", {"retry-after": str(wait.seconds)})


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


class Guards:
    """With no `auth`, the server is on loopback and needs no code."""

    def __init__(self, app: ASGIApp, auth: Auth | None) -> None:
        self._app = app
        self._auth = auth
        name = socket.gethostname().lower()
        self._names = (*_LOOPBACK_NAMES, *((name, f"{name.partition('.')[0]}.local") if auth else ()))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope, receive)
        refusal = self._foreign(request) or self._not_joined(request) or await _read_body(request)
        if not refusal and lasting.is_lasting_request(request) and lasting.HEADER not in request.headers:
            refusal = lasting.needs_grown_up()
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _foreign(self, request: Request) -> Response | None:
        """Another site's page can reach this port through the family's own browser, by our name or by its own."""
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        named = _HOST.fullmatch(host)
        own_address = (request.scope.get("server") or ("",))[0]
        if not named or named[1] not in (*self._names, own_address):
            return error(403, f"the Host {quoted(host)} is not this companion. Use the address that it printed")
        if origin is not None and origin.lower() != f"http://{host}":
            return error(403, f"the Origin {quoted(origin)} is not this companion's own page")
        if request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and request.scope["path"] != "/":
            return error(403, "only this companion's own page may ask for that")
        return None

    def _not_joined(self, request: Request) -> Response | None:
        auth = self._auth
        if not auth or not request.scope["path"].startswith(_NEEDS_CODE):
            return None
        if auth.knows(request.cookies.get(COOKIE, "")):
            return None
        scheme, _, code = request.headers.get("authorization", "").partition(" ")
        try:
            if scheme.lower() == "bearer" and auth.opens_to(code, address_of(request)):
                return None
        except TooSoon as wait:
            return too_soon(wait)
        cause = "the join code is needed. Open the page and enter it, or send `Authorization: Bearer CODE`"
        return error(401, cause, {"www-authenticate": "Bearer"})


async def _read_body(request: Request) -> Response | None:
    """Leaves it in `request.state.body`. A backup may not fit in a Pi's memory, and is left for its route."""
    if (request.method, request.scope["path"]) == ("POST", BACKUP):
        return None
    is_upload, body = request.scope["path"] == UPLOADS, io.BytesIO()
    limit, seconds = (MAX_UPLOAD_BYTES, UPLOAD_SECONDS) if is_upload else (MAX_BODY_BYTES, BODY_SECONDS)
    refusal = await copy_body(request, body, limit, seconds)
    request.state.body = body.getvalue()
    return refusal


async def copy_body(request: Request, file: IO[bytes], limit: int, seconds: float) -> Response | None:
    """Returns the refusal of one that is too big or too slow."""
    too_big = error(413, f"the body is over the limit of {limit:,} bytes")
    if int(request.headers.get("content-length", "0").partition(",")[0]) > limit:
        return too_big
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                file.write(chunk)
                if file.tell() > limit:
                    return too_big
    except (TimeoutError, ClientDisconnect):
        return error(408, f"the body did not arrive within {seconds:g} s", {"connection": "close"})
    return None
