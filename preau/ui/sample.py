"""Offering the sample class, and marking it."""

import streamlit as st

from engine.school import sample
from preau.ui import notices, session
from preau.ui.language import language, t


def offer() -> None:
    if st.button(t("sample.offer"), icon=":material/visibility:", key="sample-offer"):
        session.choose_class(sample.add(session.store(), language()))
        st.switch_page("pages/progress.py")


def mark(class_id: int | None) -> None:
    """If that is the sample class."""
    if not class_id or class_id != sample.class_id(session.store()):
        return
    with st.container(horizontal=True, vertical_alignment="center", key="sample-mark"):
        st.markdown(t("sample.mark"), width="stretch")
        if st.button(t("sample.remove"), icon=":material/delete:", key="sample-remove"):
            staying = sample.remove(session.store())
            notices.done(t("sample.staying", names=staying) if staying else t("common.deleted"))
