"""The web application: Streamlit's pages, and the files that they show."""

from functools import cache
from pathlib import Path

import streamlit
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import net_util

from engine import resources

WEB = Path(__file__).parent / "ui" / "web"
# The browser itself then refuses to contact any other host, whatever a page holds.
_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'self'"


class _Headers:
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
                    if scope["path"].endswith(".js"):
                        # Windows may have registered another type, which browsers refuse for a module.
                        headers["Content-Type"] = "text/javascript; charset=utf-8"
            await send(message)

        await self._app(scope, receive, with_headers)


def never_look_outside() -> None:
    """Streamlit asks outside hosts for this machine's address, at start-up and when it meets a foreign origin."""
    for look_up in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, look_up, lambda: None)


def picture_url(code: str) -> str:
    return f"preau/pictures/openmoji/{code}.svg"


class _PageName(StringConvertor):
    regex = "[a-z_]+"


@cache
def _index() -> str:
    page = (Path(streamlit.__file__).parent / "static" / "index.html").read_text(encoding="utf-8")
    return page.replace("<head>", '<head><script src="preau/web/base-url.js"></script>', 1)


async def _deep_link(request: Request) -> HTMLResponse:
    return HTMLResponse(_index(), headers={"Cache-Control": "no-cache"})


def routes() -> list[BaseRoute]:
    register_url_convertor("page", _PageName())
    folders = {"web": WEB, "fonts": resources.CONTENT / "fonts", "pictures": resources.CONTENT / "pictures"}
    files = [Mount(f"/preau/{name}", StaticFiles(directory=folder)) for name, folder in folders.items()]
    return [*files, Route("/{name:page}", _deep_link)]


def middleware() -> list[Middleware]:
    return [Middleware(_Headers)]
