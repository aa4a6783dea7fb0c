"""Who is at the computer: a teacher, a therapist or a student."""

import streamlit as st

from preau.menus import DOORS
from preau.ui import session
from preau.ui.language import t

_ICONS = {"teacher": "school", "therapist": "record_voice_over", "student": "backpack"}


def _button(door: str, is_first_time: bool) -> None:
    st.button(
        t(f"home.{door}"),
        type="primary" if is_first_time else "secondary",
        icon=f":material/{_ICONS[door]}:",
        key=f"door-of-{door}",
        width="stretch" if is_first_time else "content",
        on_click=session.choose_door,
        args=[door],
    )


def to_choose() -> None:
    """The first time, each says what lies behind it."""
    with st.container(key="home-doors"):
        columns = st.columns(len(DOORS))
    for column, door in zip(columns, DOORS, strict=True):
        with column.container(border=True, key=f"card-door-{door}", height="stretch"):
            _button(door, is_first_time=True)
            st.write(t(f"home.for_{door}"))


def to_change() -> None:
    with st.container(horizontal=True, gap="xsmall", width="content", key=f"behind-{session.door()}"):
        for door in DOORS:
            _button(door, is_first_time=False)
