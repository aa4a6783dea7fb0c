"""The teacher's week, and what to do next."""

from typing import Literal

import streamlit as st

from engine.reading.progression import Progression
from preau.ui import lesson, notices, pack, sample, session, widgets
from preau.ui.language import markdown_safe, t
from preau.ui.practice import starting


def has_chosen_a_week(class_id: int) -> bool:
    return session.store().progressions.get(str(class_id)) is not None


def lead_to_the_week(class_id: int) -> None:
    """For a class that is new."""
    with st.container(horizontal=True, vertical_alignment="center", key="next-step"):
        st.markdown(t("home.second_step"), width="stretch")
        if st.button(t("home.choose_the_week"), type="primary", icon=":material/flag:", key="choose-the-week"):
            session.choose_class(class_id)
            st.switch_page("pages/week.py")


def _without_a_class() -> None:
    st.subheader(t("home.three_steps"))
    st.markdown(t("home.steps"))
    with st.container(horizontal=True, gap="xsmall"):
        if st.button(t("home.create_the_class"), type="primary", icon=":material/groups:"):
            st.switch_page("pages/classes.py")
        sample.offer()


def _practise(class_id: int, look: Literal["primary", "secondary"]) -> None:
    """In the same way as last time."""
    practice = session.store().practice
    sitting = practice.sitting
    if sitting and sitting.is_open and sitting.class_id == class_id:
        if st.button(t("home.back_to_practice"), type=look, icon=":material/tablet:", key="home-practice"):
            st.switch_page("pages/practice.py")
        return
    way = practice.last_way_of_reading
    if st.button(t(f"practising.{way}"), type=look, icon=":material/tablet:", key="home-practice"):
        with notices.refusals():
            starting.open_to_tablets(class_id, way)


def _this_week(class_id: int, method: Progression, is_next: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        _practise(class_id, "primary" if is_next else "secondary")
        if st.button(t("nav.lesson"), icon=":material/co_present:", key="home-lesson"):
            lesson.start(class_id, method)
        pack.download(class_id, method, "home-pack", is_primary=False)
        if st.button(t("needs.title"), icon=":material/trending_up:", key="home-needs"):
            # The page then opens on the whole class, whoever was looked at last.
            st.session_state.pop(f"progress-{class_id}", None)
            st.switch_page("pages/progress.py")


def work() -> None:
    store = session.store()
    class_id = session.chosen_class()
    if class_id is None:
        _without_a_class()
        return
    method = store.progression(class_id)
    has_a_week = has_chosen_a_week(class_id)
    with st.container(horizontal=True, vertical_alignment="center"):
        title = t("home.this_week", label=method.of_the_week) if has_a_week else store.classes.all()[class_id]
        st.subheader(markdown_safe(title), width="content")
        if len(store.classes.all()) > 1:
            widgets.pick_class(label_visibility="collapsed", width=200)
        if has_a_week:
            st.page_link("pages/week.py", label=t("home.change_the_week"), icon=":material/flag:")
        if store.rooms.all():
            st.page_link("pages/rooms.py", label=t("home.open_room"), icon=":material/door_front:")
    sample.mark(class_id)
    if not has_a_week:
        lead_to_the_week(class_id)
    _this_week(class_id, method, is_next=has_a_week)
