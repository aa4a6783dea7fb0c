"""Which skill the page shows, and the way to the latest mistakes in the others."""

import streamlit as st

from engine.progress import queries
from preau.ui import session, widgets
from preau.ui.language import t
from preau.ui.progress.scope import Scope


def _key(skills: list[str]) -> str:
    return f"skill-{skills}"


def _name(skill: str) -> str:
    return t(f"skill.{skill}")


def ask_for(skill: str) -> None:
    """The page next opens on it, if there is anything in it."""
    st.session_state["skill-asked-for"] = skill


def pick(skills: list[str]) -> str:
    if (wanted := st.session_state.pop("skill-asked-for", None)) in skills:
        st.session_state[_key(skills)] = wanted
    return widgets.one_of(t("progress.skill"), skills, skills[0], _name, key=_key(skills), label_visibility="collapsed")


def point_to_others(scope: Scope, shown: str, skills: list[str]) -> None:
    for skill, count in queries.missed_elsewhere(session.store().database, list(scope.children), shown, skills).items():
        st.button(
            t("needs.elsewhere", skill=_name(skill), n=count),
            f"elsewhere-{skill}",
            icon=":material/arrow_forward:",
            on_click=st.session_state.update,
            args=[{_key(skills): skill}],
        )
