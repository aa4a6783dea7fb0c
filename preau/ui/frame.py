"""What every page has around it: styles, the language switch, and the last guard against tracebacks."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import cache

import streamlit as st

from engine import phonics, texts
from engine.errors import RefusalError
from preau.ui import components, notices, session
from preau.ui.language import language, t

_logger = logging.getLogger(__name__)


@cache
def _warm_up() -> None:
    """Once the first page is out, loads what a game will need while the teacher reads it."""
    timer = threading.Timer(1, phonics.find_words, ["a"])
    timer.daemon = True
    timer.start()


def _remember_language() -> None:
    with suppress(RefusalError):
        session.store().settings.put("language", {"language": language()})


def explain(error: Exception) -> None:
    if isinstance(error, RefusalError):
        notices.show(error)
    else:
        _logger.error("A page failed", exc_info=error)
        st.error(t("common.crash"), icon=":material/error:")


@contextmanager
def around_page() -> Iterator[None]:
    # With no icon here, the browser would fetch the page's Material icon from an outside host.
    st.set_page_config(page_icon="preau/pictures/logo.svg", layout="wide")
    try:
        if "language" not in st.session_state and session.role() != "stranger":
            st.session_state["language"] = (session.store().settings.get("language") or {}).get("language", "fr")
        yield
    except Exception as error:
        explain(error)


def run(page: st.Page) -> None:
    st.set_page_config(page_title=f"{page.title} · Préau")
    if not st.session_state.get("language"):
        st.session_state["language"] = language()
    with st.container(key="frame"):
        components.page_style({} if session.role() == "stranger" else asdict(session.store().display()))
        st.segmented_control(
            t("common.language"),
            texts.LANGUAGES,
            format_func=str.upper,
            key="language",
            required=True,
            on_change=_remember_language,
            label_visibility="collapsed",
        )
    notices.show_done()
    notices.show_failed_downloads()
    if "elsewhere" in st.query_params:
        del st.query_params["elsewhere"]
        st.toast(t("common.elsewhere"), icon=":material/info:", duration="long")
    st.session_state["arrived"] = st.session_state.get("page") != page.url_path
    st.session_state["page"] = page.url_path
    st.session_state["language-changed"] = st.session_state.get("shown-in", language()) != language()
    st.session_state["shown-in"] = language()
    page.run()
    _warm_up()
