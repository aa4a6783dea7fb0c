"""Opening the lesson. Its address says the class, the week and the spelling, so that a reload finds them."""

from typing import NamedTuple

import streamlit as st

from engine.errors import RefusalError, require_choice
from engine.reading.progression import Progression
from preau.ui import session


class Place(NamedTuple):
    class_id: int | None
    method: Progression
    week: list[str]
    spelling: str


def start(class_id: int | None, method: Progression) -> None:
    """Goes to the lesson of the week's first spelling. `method` may be at another place than the class's."""
    week: list[str] = list(method.of_the_week)
    address: dict[str, str | list[str]] = {"week": week, "spelling": week[0]}
    if class_id:
        address["class"] = str(class_id)
    st.switch_page("pages/lesson.py", query_params=address)


def _class_id() -> int | None:
    if "class" not in st.query_params:
        return session.chosen_class()
    classes = {str(class_id): class_id for class_id in session.store().classes.all()}
    if st.query_params["class"] not in classes:
        raise RefusalError("no_class_for_the_lesson")
    return classes[st.query_params["class"]]


def place() -> Place:
    """What the address leaves out is as on La semaine."""
    class_id = _class_id()
    method = session.store().progression(class_id)
    week = st.query_params.get_all("week") or list(method.of_the_week)
    spelling = st.query_params.get("spelling", week[0])
    for label in (*week, spelling):
        require_choice("spelling", label, method.by_period)
    return Place(class_id, method, week, spelling)
