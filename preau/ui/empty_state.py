"""A screen that has nothing to show yet."""

import streamlit as st

from preau.ui.language import t


def _lead_to(page: str, sentence: str, label: str, icon: str) -> None:
    with st.container(border=True, key="card-empty"):
        st.write(sentence)
        if st.button(label, type="primary", icon=f":material/{icon}:"):
            st.switch_page(f"pages/{page}.py")


def needs_a_class(sentence: str) -> None:
    _lead_to("classes", sentence, t("classes.new"), "groups")


def needs_the_week(sentence: str) -> None:
    _lead_to("week", sentence, t("week.go"), "flag")
