"""A class's week, on the pages that follow it. It is set on La semaine, or in place when the menu lacks that page."""

import streamlit as st

from engine.reading.progression import Progression
from preau import menus
from preau.ui import session
from preau.ui.language import markdown_safe, t
from preau.ui.reading import progression, week


def _is_set_on_the_week_page(class_id: int | None) -> bool:
    return bool(class_id) and any("week" in entry.tabs for entry in menus.menu(session.role(), session.door()))


def _line(words: str, link: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        st.markdown(markdown_safe(words), width="content")
        st.page_link("pages/week.py", label=link, icon=":material/flag:")


def taught(class_id: int | None, method: Progression) -> None:
    """`method` comes from `progression.current`."""
    words = t("method.we_are_at", label=method.of_the_week)
    if _is_set_on_the_week_page(class_id):
        _line(words, t("week.change"))
        return
    with st.popover(markdown_safe(words), icon=":material/flag:", key="method"):
        progression.spellings(class_id, method)
        progression.options(class_id, method)


def present(class_id: int) -> None:
    if not _is_set_on_the_week_page(class_id):
        week.present(class_id)
        return
    store = session.store()
    children = store.classes.children(class_id)
    here = store.tic_tac_boum.plan_of(class_id).present(children)
    _line(t("week.present", n=len(here)), t("week.mark_absent"))
    if absent := [name for child, name in children.items() if child not in here]:
        st.caption(markdown_safe(t("week.absent", names=absent)))
