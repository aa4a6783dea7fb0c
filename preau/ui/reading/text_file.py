"""Opening a file as the text to work on."""

from typing import NamedTuple

import streamlit as st

from engine.files import office, prose
from preau.ui import encoding_choice, notices, session, widgets
from preau.ui.language import t
from preau.ui.reading.my_texts import Form


class _Opened(NamedTuple):
    """A plain text file, kept while its text is unchanged so that it can be read again in another encoding."""

    file: bytes
    encoding: str | None
    text: str


def _note(file: bytes, encoding: str | None, text: str) -> None:
    st.session_state["text-opened"] = _Opened(file, encoding, text) if encoding_choice.is_needed(file) else None


def chooser(form: Form) -> None:
    """The file is opened as a new text."""
    key = f"{form.key('menu')}-file"
    with st.popover(t("texts.open_file"), icon=":material/upload:", key=f"{key}-menu"):
        if not (file := widgets.upload(t("texts.upload"), key, office.MAX_MEGABYTES)):
            return
        with notices.refusals():
            encoding = encoding_choice.pick(file, "text")
            text = prose.read_text(file, encoding=encoding)
            form.opened.open_new(session.store(), text)
            form.refill()
            _note(file, encoding, text)
            widgets.forget_upload(key)
            st.rerun()


def accents(form: Form) -> None:
    """Offers another encoding for the opened file, until its text is edited."""
    source: _Opened | None = st.session_state.get("text-opened")
    if source is None or source.text != form.opened.text.body:
        st.session_state.pop("text-opened", None)
        return
    encoding = encoding_choice.pick(source.file, "text")
    if encoding != source.encoding:
        with notices.refusals():
            text = prose.read_text(source.file, encoding=encoding)
            form.opened.change(session.store(), form.opened.text.edited(text))
            form.refill()
            _note(source.file, encoding, text)
            st.rerun()
