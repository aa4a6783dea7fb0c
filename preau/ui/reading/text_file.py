"""Opening a file as the text to work on."""

from typing import NamedTuple

import streamlit as st

from engine.files import office, prose
from preau.ui import encoding_choice, notices, widgets
from preau.ui.language import t


class _Opened(NamedTuple):
    """A plain text file, kept while its text is unchanged so that it can be read again in another encoding."""

    file: bytes
    encoding: str | None
    text: str


def _open(file: bytes, encoding: str | None) -> None:
    text = prose.read_text(file, encoding=encoding)
    st.session_state["text-given"] = text
    st.session_state["text-opened"] = _Opened(file, encoding, text) if encoding_choice.is_needed(file) else None
    widgets.start_afresh("text")


def chooser(key: str) -> None:
    """The file's text takes the place of the present one."""
    if not (file := widgets.upload(t("texts.upload"), key, office.MAX_MEGABYTES)):
        return
    with notices.refusals():
        _open(file, encoding_choice.pick(file, "text"))
        widgets.forget_upload(key)
        st.rerun()


def accents(text: str) -> None:
    """Offers another encoding for the opened file, until its text is edited."""
    opened: _Opened | None = st.session_state.get("text-opened")
    if opened is None or opened.text != text:
        st.session_state.pop("text-opened", None)
        return
    encoding = encoding_choice.pick(opened.file, "text")
    if encoding != opened.encoding:
        with notices.refusals():
            _open(opened.file, encoding)
            st.rerun()
