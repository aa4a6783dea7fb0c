"""Telling the user what happened."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from engine.errors import RefusalError
from preau.ui.language import markdown_safe, say


def show(refusal: RefusalError) -> None:
    st.error(markdown_safe(say(refusal.phrase)), icon=":material/error:")


@contextmanager
def refusals() -> Iterator[None]:
    """Words a refusal where it happened, and lets the rest of the page go on."""
    try:
        yield
    except RefusalError as refusal:
        show(refusal)


def reporting_refusals(make_file: Callable[[], bytes]) -> Callable[[], bytes]:
    """A download is made outside the page, so its refusal waits for `show_failed_downloads`."""
    failed: list[RefusalError] = st.session_state.setdefault("failed-downloads", [])

    def make_or_report() -> bytes:
        try:
            return make_file()
        except RefusalError as refusal:
            failed.append(refusal)
            raise

    return make_or_report


def show_failed_downloads() -> None:
    failed: list[RefusalError] = st.session_state.get("failed-downloads", [])
    while failed:
        st.toast(markdown_safe(say(failed.pop().phrase)), icon=":material/error:", duration="infinite")


def later(message: str) -> None:
    """Confirms on the next page."""
    st.session_state["done"] = message


def done(message: str) -> None:
    """Redraws the page, then confirms."""
    later(message)
    st.rerun()


def show_done() -> None:
    if message := st.session_state.pop("done", None):
        st.toast(markdown_safe(message), icon=":material/check_circle:")
