"""A class with two levels: who is in the second group, and which group the page is about."""

from typing import NamedTuple

import streamlit as st

from preau.ui import session, widgets
from preau.ui.language import t


class Group(NamedTuple):
    """`children` is None in a class that has one group."""

    number: int = 1
    children: tuple[int, ...] | None = None

    @property
    def is_second(self) -> bool:
        return self.number > 1


def switch(class_id: int | None) -> Group:
    store = session.store()
    children = store.classes.children(class_id)
    in_the_second = store.progression(class_id).second_group
    groups = {
        1: tuple(child for child in children if child not in in_the_second),
        2: tuple(child for child in children if child in in_the_second),
    }
    if not groups[2]:
        return Group()
    number = widgets.one_of(
        t("order.which_group"),
        list(groups),
        1,
        lambda number: t("order.group", n=number),
        key=f"week-group-{class_id}",
        label_visibility="collapsed",
    )
    return Group(number, groups[number])


def members(class_id: int) -> None:
    store = session.store()
    children = store.classes.children(class_id)
    progression = store.progression(class_id)
    before = [child for child in children if child in progression.second_group]
    with st.popover(t("order.two_groups"), key=f"week-groups-{class_id}"):
        st.caption(t("order.groups_help"))
        key = f"second-group-{class_id}-{hash((tuple(children.items()), tuple(before)))}"
        chosen = widgets.some_of(
            t("order.second_group"), list(children), before, children.__getitem__, key=key, persist_state=None
        )
        if len(chosen) == len(children) > 0:
            st.warning(t("order.not_everybody"))
        elif chosen != before:
            store.keep_progression(class_id, progression.with_second_group(chosen))
            st.rerun()
