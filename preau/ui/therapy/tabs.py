"""The tabs of a patient's page. Only the open one is computed."""

from collections.abc import Callable

import streamlit as st

from engine.school.clinic import Clinic
from preau.ui import widgets
from preau.ui.language import t
from preau.ui.therapy import at_home, records, screening, targets, written

# Draws itself for a patient, given by id and name.
Tab = Callable[[Clinic, int, str], None]


def _targets_tab(clinic: Clinic, child: int, _name: str) -> None:
    with st.container(border=True, key="card-targets"):
        targets.editor(clinic, child)


# In the order of the work. Their titles are the texts of `patient_tab`.
_TABS: dict[str, Tab] = {
    "screening": screening.tab,
    "targets": _targets_tab,
    "visit": records.visit_tab,
    "written": written.tab,
    "home": at_home.tab,
    "follow_up": records.follow_up_tab,
}


def choose(clinic: Clinic, child: int) -> Tab:
    """A patient opens on the first tab, or on the visit if they have targets. Then each keeps their open tab."""
    names = list(_TABS)
    fitting = "visit" if clinic.patient(child).targets.cards else names[0]
    # Choosing a first target must not move the page to another tab.
    first = st.session_state.setdefault(f"first-tab-{child}", fitting)
    chosen = widgets.one_of(
        t("common.section"),
        names,
        first,
        lambda name: t(f"patient_tab.{name}"),
        key=f"patient-tab-{child}",
        label_visibility="collapsed",
    )
    return _TABS[chosen]
