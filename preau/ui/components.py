"""Boards drawn by the browser. Each is a module of web/, mounted through web/bridge.js."""

import json
import secrets
from collections.abc import Iterator
from typing import Any

import streamlit as st

from engine import texts
from preau.assets import ICONS, WEB
from preau.ui.language import language

Event = dict[str, Any]
_BRIDGE = (WEB / "bridge.js").read_text(encoding="utf-8")


def _mount(key: str, data: dict[str, Any], **callbacks: Any) -> None:
    # Given a dictionary, Streamlit loads pandas to look for tables in it.
    encoded = json.dumps(data, ensure_ascii=False).encode()
    st.components.v2.component("preau", js=_BRIDGE, isolate_styles=False)(key=key, data=encoded, **callbacks)


def _data(module: str, view: object, words: str) -> dict[str, Any]:
    return {"module": module, "view": view, "icons": ICONS, "texts": texts.section(words, language())}


def show(module: str, view: object, key: str, words: str = "") -> None:
    """`words` is the section of the texts that the module uses."""
    _mount(key, _data(module, view, words))


def _channel(key: str) -> dict[str, Any]:
    # A new nonce after a restart keeps the browser from sending again what the old server took.
    new = {"nonce": secrets.token_hex(4), "client": "", "acknowledged": 0}
    channel: dict[str, Any] = st.session_state.setdefault(f"line-{key}", new)
    return channel


def events(key: str) -> Iterator[Event]:
    """What an interactive module sent, each once and in order, however quickly they came. Ask before showing it.

    The browser sends its numbered events until they are acknowledged. Streamlit may end a run at any use of session
    state, so work that must not be lost makes none: it changes objects that it was handed.
    """
    channel = _channel(key)
    queue = (st.session_state.get(key) or {}).get("queue") or {}
    if queue.get("nonce") != channel["nonce"]:
        return
    if queue["client"] != channel["client"]:
        channel.update(client=queue["client"], acknowledged=0)
    for number, event in queue["events"]:
        if number > channel["acknowledged"]:
            channel["acknowledged"] = number
            yield event


def interactive(module: str, view: object, key: str, words: str = "") -> None:
    _mount(key, _data(module, view, words) | {"line": _channel(key)}, on_queue_change=lambda: None)


def live(key: str, hello: dict[str, str], drawn_for: dict[str, object] | None = None, **extra: object) -> None:
    """A board that talks to the server over our websocket. `extra` joins its view.

    It has the page drawn again when its game no longer stands as `drawn_for` says.
    """
    hello = hello | {"language": language(), "guest": st.session_state.get("guest", "")}
    interactive("live", {"hello": hello, "drawnFor": drawn_for or {}, "extra": extra}, key, "join")


def page_style(display: dict[str, Any]) -> None:
    st.html(WEB / "page.css")
    list(events("page-style"))
    interactive("page", {"language": language(), "display": display}, "page-style", "streamlit")
