"""What the server adds to Streamlit: the app's own files, the websockets, and protective headers."""

import gc
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache
from http import HTTPStatus
from importlib import import_module

from starlette.concurrency import run_in_threadpool
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from engine import resources
from engine.errors import RefusalError
from preau import access, menus, ranges, streamlit_patches, tablet_listener, tablet_opening, upkeep
from preau.assets import WEB

# The browser itself then refuses to contact any other host, whatever a page holds.
_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'self'"
# Windows's registry may give others, which browsers refuse.
_CONTENT_TYPES = {"svg": "image/svg+xml", "woff": "font/woff", "mp3": "audio/mpeg"} | {
    suffix: f"text/{kind}; charset=utf-8" for suffix, kind in (("js", "javascript"), ("css", "css"), ("html", "html"))
}
_FOR_THE_HOME_PAGE = ("frame", "recovery", "saved_games", "classroom.reach", "home.games")
_SWITCH_SECONDS = 0.0002


class _Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY
                headers["Referrer-Policy"] = "no-referrer"
                if "/preau/web/" in scope["path"]:
                    headers["Cache-Control"] = "no-cache"
                if (
                    message["status"] == HTTPStatus.OK
                    and (kind := _CONTENT_TYPES.get(scope["path"].rpartition(".")[2]))
                    and "/media/" not in scope["path"]
                ):
                    headers["Content-Type"] = kind
            await send(message)

        # Another ASGI server may listen on the network whatever Streamlit's settings say.
        reached_at = (scope.get("server") or ("",))[0]
        if (
            scope["type"] == "lifespan"
            or tablet_listener.MARK in scope
            or not access.launched_for_this_machine()
            or access.is_loopback(reached_at)
        ):
            await self._app(scope, receive, with_headers)
        elif scope["type"] == "http":
            await PlainTextResponse("preau --class", HTTPStatus.FORBIDDEN)(scope, receive, send)
        else:
            await send({"type": "websocket.close"})


def _load() -> None:
    usual = sys.getswitchinterval()
    # Streamlit's script goes out in many small pieces, and each would wait 5 ms for this thread to give way.
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        for name in _FOR_THE_HOME_PAGE:
            import_module(f"preau.ui.{name}")
    finally:
        sys.setswitchinterval(usual)
    # What is loaded by now stays for good, so no collection need look at it.
    gc.freeze()
    gc.enable()


@cache
def load_in_background() -> threading.Thread:
    """The engine loads while the browser fetches Streamlit's scripts. Join this thread before using it."""
    thread = threading.Thread(target=_load, daemon=True)
    thread.start()
    return thread


async def _sign_in(request: Request) -> Response:
    await run_in_threadpool(load_in_background().join)
    from preau.classroom.sign_in import sign_in

    return await sign_in(request)


async def _tablet(socket: WebSocket) -> None:
    await run_in_threadpool(load_in_background().join)
    from preau.classroom.connection import serve_tablet

    await serve_tablet(socket)


async def _board(socket: WebSocket) -> None:
    await run_in_threadpool(load_in_background().join)
    from preau.classroom.connection import serve_board

    await serve_board(socket)


@asynccontextmanager
async def lifespan(app: ASGIApp) -> AsyncIterator[None]:
    tablet_listener.LISTENER.fit(app)
    shut_to_tablets = tablet_opening.start(load_in_background().join)
    stop = upkeep.start(load_in_background().join)
    try:
        yield
    finally:
        await run_in_threadpool(shut_to_tablets)
        stop()


class _PageName(StringConvertor):
    regex = "[a-z_]*"


def _role(request: Request) -> access.Role:
    if not access.is_private(request.headers):
        load_in_background().join()
    return access.role(request.headers, request.cookies)


async def _page(request: Request) -> Response:
    name = request.path_params["name"]
    if name and not menus.has_an_address(role := await run_in_threadpool(_role, request), name):
        is_the_first = role == "stranger" or name == menus.pages(role)[0]
        return RedirectResponse(f"./?{request.url.query if is_the_first else 'elsewhere=1'}".removesuffix("?"))
    response = HTMLResponse(streamlit_patches.index_page(), headers={"Cache-Control": "no-cache"})
    if not access.is_private(request.headers) and not access.guest_id(request.cookies):
        response.set_cookie(access.GUEST_COOKIE, access.new_guest_id())
    return response


async def _join(request: Request) -> Response:
    return FileResponse(WEB / "classroom" / "join.html", media_type="text/html", headers={"Cache-Control": "no-cache"})


def _own_media(request: Request) -> Response:
    """A user's picture or recording. Its code cannot be guessed, and only a screen that shows it is told it."""
    load_in_background().join()
    code = request.path_params["code"]
    body = b""
    with suppress(RefusalError):
        body = access.store(request.headers, request.cookies, str).media.body(code)
    body = body or access.main_store().media.body(code)
    headers = {"X-Content-Type-Options": "nosniff", "Cache-Control": "private, max-age=3600"}
    if not body:
        return Response(status_code=HTTPStatus.NOT_FOUND, headers=headers)
    media_type = "audio/wav" if body.startswith(b"RIFF") else "image/jpeg"
    return ranges.response(body, request.headers.get("range", ""), headers, media_type)


def routes() -> list[BaseRoute]:
    register_url_convertor("page", _PageName())
    content = resources.CONTENT
    folders = {"web": WEB, "fonts": content / "fonts", "pictures": content / "pictures", "voice": resources.CLIPS}
    return [
        *(Mount(f"/preau/{name}", StaticFiles(directory=folder)) for name, folder in folders.items()),
        Route("/preau/own/{code}", _own_media),
        Route("/preau/sign-in", _sign_in, methods=["POST"]),
        WebSocketRoute("/preau/tablet", _tablet),
        WebSocketRoute("/preau/board", _board),
        Route("/join", _join),
        Route("/{name:page}", _page),
    ]


def middleware() -> list[Middleware]:
    return [Middleware(_Guard)]
