"""The routes. `/` and `/api/` are public interface; the rest belong to the page, and change with it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar

import fontpkg_nunito
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from companion.base import folders
from companion.base.errors import BadInput, quoted
from companion.base.phrase import phrase
from companion.base.phrasebook import ENGLISH, open_phrasebook
from companion.engine.moves import Refusal
from companion.games import find_game, game_names
from companion.web import backup, home, lasting, past
from companion.web.auth import Auth, TooSoon
from companion.web.card import CardWriter
from companion.web.feed import MAX_STREAMS
from companion.web.guards import BACKUP, COOKIE, address_of, error, reply, too_soon
from companion.web.mending import Mending
from companion.web.page_api import PageApi
from companion.web.presence import Presence
from companion.web.requests import Asked

T = TypeVar("T")

_PACKAGE = Path(__file__).parent.parent
_PATIENCE_SECONDS = 30.0
_PASS_SECONDS = 365 * 24 * 3600


def _folders() -> dict[str, Path]:
    """Those whose files are served, by their paths on the site."""
    scenes = {f"/games/{path.parent.name.replace('_', '-')}": path for path in _PACKAGE.glob("games/*/web")}
    return scenes | {
        "/static": _PACKAGE / "web" / "static",
        "/scenery": _PACKAGE / "scenery",
        "/art": folders.shipped() / "art",
        "/fonts": fontpkg_nunito.ROOT / "files",
    }


class Site(Protocol):
    """Where the routes are served, and who may come in."""

    auth: Auth | None

    def address(self) -> str: ...

    def link(self) -> str: ...

    def say_code(self) -> None: ...


class Routes:
    def __init__(self, web: Site, page_api: PageApi) -> None:
        self._web = web
        self._page_api = page_api
        self._station = page_api.station
        self._folders = _folders()
        backups = backup.Backups(self._station, partial(self._on_loop, seconds=backup.PATIENCE_SECONDS))
        mending = Mending(self._station, self._on_loop, page_api.mended)
        cards = CardWriter()
        self._station.opened.callback(cards.close)
        routes = [
            Route("/api/state", self._state),
            Route("/api/moves", self._move, methods=["POST"]),
            Route("/join", self._join, methods=["POST"]),
            Route("/join/say", self._say_code, methods=["POST"]),
            Route("/words", self._words),
            Route("/page/events", self._events),
            Route(lasting.TAPS, self._tap, methods=["POST"]),
            Route("/page/games", self._games),
            Route("/page/here", lambda _: reply({}), methods=["POST"]),
            Route("/page/past", self._past),
            Route("/page/past", mending.remove_game, methods=["DELETE"]),
            Route("/page/names", mending.names, methods=["GET", "POST"]),
            Route("/page/story", self._story),
            Route("/page/record", self._record),
            Route(BACKUP, backups.download),
            Route(BACKUP, backups.upload, methods=["POST"]),
            Route("/page/invitation", self._invitation),
            Route("/page/print", self._print),
            *page_api.sound.routes(),
            *page_api.sounds_panel.routes(),
            *cards.routes(),
            Route("/", lambda _: FileResponse(self._folders["/static"] / "index.html")),
            *(Mount(path, StaticFiles(directory=folder)) for path, folder in self._folders.items()),
        ]
        errors: dict[Any, Any] = dict.fromkeys((HTTPException, TooSoon, Exception), _explain)
        errors[BadInput] = self._refuse
        self.app = Starlette(routes=routes, exception_handlers=errors)
        self.app.router.redirect_slashes = False
        self.app.add_middleware(Presence, self._station)

    async def _on_loop(self, action: Callable[[], T], seconds: float | None = None) -> T:
        """Whatever it raises comes back here, so no request can stop the table."""
        done: Future[T] = Future()

        def run() -> None:
            if done.set_running_or_notify_cancel():
                try:
                    done.set_result(action())
                except Exception as problem:
                    done.set_exception(problem)

        self._station.loop.post(run)
        try:
            return await asyncio.wait_for(asyncio.wrap_future(done), seconds or _PATIENCE_SECONDS)
        except TimeoutError:
            raise HTTPException(503, "the table is not answering") from None

    def _refuse(self, request: Request, problem: BadInput) -> Response:
        """For the page, in its language. A script is told in English."""
        language, why = self._station.settings.language, str(problem)
        if language != ENGLISH and request.scope["path"].startswith("/page/"):
            cause = problem.__cause__
            said = problem.phrase or (
                cause.phrase if isinstance(cause, Refusal) else phrase("web.in-english-is", why=why)
            )
            game = getattr(request.state, "game", None)
            with suppress(BadInput):
                why = open_phrasebook(game if game in game_names() else None, language).say(said)
        return error(400, why)

    async def _state(self, request: Request) -> Response:
        state = await self._on_loop(self._page_api.state)
        return reply(state) if state else error(404, "no game is being played. Start one on the page at /")

    async def _move(self, request: Request) -> Response:
        line = Asked(request.state.body).text("move")
        state = await self._on_loop(lambda: self._page_api.type(line))
        return reply(state, 409 if "refused" in state else 200)

    async def _tap(self, request: Request) -> Response:
        asked = Asked(request.state.body)
        if lasting.HEADER not in request.headers and await self._on_loop(
            partial(lasting.is_lasting_tap, self._station, asked)
        ):
            return lasting.needs_grown_up()
        request.state.game = asked.text("game") if "game" in asked else None
        answer = await self._on_loop(lambda: self._page_api.tap(asked))
        return reply(answer, 409 if "refused" in answer else 200)

    async def _events(self, request: Request) -> Response:
        feed = self._page_api.feed
        if feed.is_full:
            return error(503, f"{MAX_STREAMS} pages are open already, which is the limit. Close one")
        if request.method == "HEAD":
            return reply({})
        events = feed.stream(lambda: self._station.loop.post(self._page_api.catch_up))
        return StreamingResponse(events, headers={"cache-control": "no-store"}, media_type="text/event-stream")

    async def _join(self, request: Request) -> Response:
        auth, joined = self._web.auth, reply({})
        if auth:
            if not auth.opens_to(Asked(request.state.body).text("code"), address_of(request)):
                return error(403, "that is not the join code")
            joined.set_cookie(COOKIE, auth.key, _PASS_SECONDS, httponly=True, samesite="strict")
        return joined

    async def _say_code(self, request: Request) -> Response:
        if self._web.auth:
            self._web.auth.allow_saying()
            await self._on_loop(self._web.say_code)
        return reply({})

    def _invitation(self, request: Request) -> Response:
        if self._web.auth is None:
            return reply({})
        import segno

        squares = [list(row) for row in segno.make_qr(self._web.link()).matrix]
        return reply({"address": self._web.address(), "code": self._web.auth.code, "squares": squares})

    def _words(self, request: Request) -> Response:
        game = request.query_params.get("game")
        book = open_phrasebook(find_game(game).name if game else None, self._station.settings.language)
        return reply({"language": book.language, "words": {key: texts[0] for key, texts in book.wordings.items()}})

    def _games(self, request: Request) -> Response:
        names = request.query_params.getlist("game")[:1] or game_names()
        return reply(home.shelf(names, self._station.settings.language, self._folders))

    async def _past(self, request: Request) -> Response:
        before = _number(request, "before") if "before" in request.query_params else None
        page = await self._on_loop(lambda: past.read_page(self._station, before))
        return reply(await run_in_threadpool(past.describe_page, self._station, page))

    async def _story(self, request: Request) -> Response:
        number = _number(request, "number")
        return reply(
            await self._on_loop(lambda: past.story(self._page_api.match(number), self._station.settings.language))
        )

    async def _record(self, request: Request) -> Response:
        number = _number(request, "number")
        record = await self._on_loop(lambda: self._page_api.match(number).record())
        headers = {"content-disposition": f'attachment; filename="game-{number}.txt"', "cache-control": "no-store"}
        return Response(record, headers=headers, media_type="text/plain")

    def _print(self, request: Request) -> Response:
        from companion.outputs.printing import read_size, sheet

        query, language = request.query_params, self._station.settings.language
        size = read_size(query["size"]) if query.get("size") else None
        page = sheet(find_game(query.get("game", "")), [query.get("set", "")], size, language)
        policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
        return Response(page, headers={"content-security-policy": policy}, media_type="text/html")


def _number(request: Request, key: str) -> int:
    text = request.query_params.get(key, "")
    if not (text.isascii() and text.isdigit() and len(text) < 16):
        raise BadInput(f"{key}: {quoted(text)} should be a game's number")
    return int(text)


async def _explain(request: Request, problem: Exception) -> Response:
    if isinstance(problem, TooSoon):
        return too_soon(problem)
    if not isinstance(problem, HTTPException):
        return error(500, "something went wrong in the companion. The game is safe")
    causes = {
        404: f"there is nothing at {quoted(request.scope['path'])}. The routes are /, /api/state and /api/moves",
        405: f"{request.method} is not accepted here. Use {(problem.headers or {}).get('Allow')}",
    }
    return error(problem.status_code, causes.get(problem.status_code, problem.detail), problem.headers)
