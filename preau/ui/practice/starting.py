"""The three ways in which a whole class practises, each one click away."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from engine.practice.turns import Way
from preau.ui import notices, session, slates, widgets
from preau.ui.language import t

_MINUTES = (3, 5, 8, 10, 15, 20)
_ICONS = {"turns": "tablet", "bomb": "bomb", "slates": "edit_square"}


def open_to_tablets(class_id: int, way: Way) -> None:
    session.store().practice.open(class_id, way)
    st.switch_page("pages/practice.py")


def minutes(class_id: int) -> None:
    practice = session.store().practice
    settings = practice.settings(class_id)
    chosen = widgets.pick(
        t("practising.minutes_label"),
        sorted({*_MINUTES, settings.minutes}),
        settings.minutes,
        lambda count: t("practising.minutes", n=count),
        key=f"minutes-{class_id}-{settings.minutes}",
        persist_state=None,
        label_visibility="collapsed",
        width=170,
    )
    if chosen != settings.minutes:
        practice.keep_settings(class_id, replace(settings, minutes=chosen))
        st.rerun()


def _button(name: str) -> bool:
    left, right = st.columns([11, 10], gap="xsmall", vertical_alignment="center")
    right.caption(t(f"practising.{name}_help"))
    label, icon = t(f"practising.{name}"), f":material/{_ICONS[name]}:"
    return left.button(
        label, icon=icon, type="primary" if name == "turns" else "secondary", width="stretch", key=f"way-{name}"
    )


def ways(class_id: int, group: Sequence[int] | None = None) -> None:
    """Slates are for one `group`, if the class has two. Tablets give each child their own group's week."""
    with st.container(gap="xsmall"):
        in_turn, together, on_slates = [_button(name) for name in _ICONS]
    with notices.refusals():
        if in_turn or together:
            open_to_tablets(class_id, "turns" if in_turn else "bomb")
        if on_slates:
            slates.start(class_id, group)
