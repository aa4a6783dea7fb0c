"""Boards drawn by the browser. Each is a module of web/, mounted through web/bridge.js."""

import json
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st
from streamlit.runtime.state import get_session_state

from engine import texts
from engine.errors import RefusalError
from preau.assets import ICONS, WEB
from preau.ui.language import language, say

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


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """When a newer run waits, Streamlit aborts this one at its next use of session state, even in a callback."""
    state = vars(get_session_state())
    check, state["_yield_callback"] = state["_yield_callback"], lambda: None
    try:
        yield
    finally:
        state["_yield_callback"] = check


def interactive(module: str, view: object, key: str, handle: Callable[[Event], None], words: str = "") -> None:
    """`handle` gets each event once and in order, however quickly they came.

    The browser keeps sending its numbered events until they are acknowledged.
    """
    # A new nonce after a restart keeps the browser from sending again what the old server took.
    line = st.session_state.setdefault(f"line-{key}", {"nonce": secrets.token_hex(4), "client": "", "acknowledged": 0})

    @_uninterrupted()
    def receive() -> None:
        queue = st.session_state[key].get("queue") or {}
        if queue.get("nonce") != line["nonce"]:
            return
        if queue["client"] != line["client"]:
            line.update(client=queue["client"], acknowledged=0)
        for number, event in queue["events"]:
            if number > line["acknowledged"]:
                line["acknowledged"] = number
                try:
                    handle(event)
                except RefusalError as refusal:
                    line["notice"] = [number, say(refusal.phrase)]

    _mount(key, _data(module, view, words) | {"line": line}, on_queue_change=receive)


def page_style(display: dict[str, Any]) -> None:
    st.html(WEB / "page.css")
    show("page", {"language": language(), "display": display}, "page-style", "streamlit")
