import datetime

import streamlit as st

from engine.clinic import Clinic
from engine.store import names
from engine.therapy.activity import KIND
from engine.tictacboum.naming import Naming
from preau.ui import notices, session, widgets
from preau.ui.language import t
from preau.ui.therapy import lock, records, room, targets

store = session.store()
clinic = Clinic(store)

if not lock.is_open():
    st.title(t("nav.visit"))
    lock.ask()
    st.caption(t("lock.forgotten"))
    st.stop()
# The address alone says whether a visit is on, so that the menu and Back lead to the patients.
if "game" in st.query_params and (live := session.current_game(KIND, Naming.format.kind)):
    room.show(clinic, live)
    st.stop()


def new_patient() -> None:
    with st.form("new-patient", border=False, width=420):
        name = st.text_input(t("visit.name"), max_chars=names.MAX_LENGTH, key=f"new-patient-{len(everyone)}")
        adding = st.form_submit_button(t("visit.add"), type="primary")
    if adding:
        with notices.refusals():
            st.session_state["patient"] = clinic.admit(name)
            st.rerun()


everyone = clinic.everyone()
with st.container(horizontal=True, vertical_alignment="center", gap="small"):
    st.title(t("nav.visit"), width="content")
    if everyone:
        wanted = st.session_state.get("patient")
        key = f"patient-{wanted}-{hash(tuple(everyone.items()))}"
        child = widgets.pick(
            t("visit.patient"),
            list(everyone),
            wanted or 0,
            everyone.__getitem__,
            key=key,
            persist_state=None,
            on_change=lambda: st.session_state.update(patient=st.session_state[key]),
            label_visibility="collapsed",
            width=240,
        )
        # The first of the list changes as patients get targets.
        st.session_state["patient"] = child
        start = st.container(width="content")
        with st.popover(t("visit.new"), icon=":material/person_add:", key=f"admit-{len(everyone)}"):
            new_patient()
    st.space("stretch")
    lock.controls()
if not everyone:
    st.write(t("visit.nobody"))
    new_patient()
    st.page_link("pages/classes.py", label=t("visit.import"), icon=":material/groups:")
    st.stop()

name, history, messages = (
    store.classes.children(store.classes.class_of(child))[child],
    clinic.history(child),
    st.container(),
)
with st.container(key="wide-visit"):
    left, right = st.columns(2)
with left.container(border=True, key="card-targets", height="stretch"):
    st.subheader(t("visit.targets"))
    targets.editor(clinic, child)
with right.container(border=True, key="card-last", height="stretch"):
    last = history.days[-1] if history.rows else None
    when = "first" if last is None else "today" if last == datetime.date.today() else "last"
    st.subheader(t(f"visit.{when}", day=last and f"{last:%d/%m/%Y}"))
    records.last_time(clinic, child, name, history)
if start.button(
    t("visit.resume" if last else "visit.start"), type="primary", icon=":material/play_arrow:", key="start"
):
    with messages, notices.refusals():
        session.go_to_game(KIND, clinic.resume(child))
records.over_time(clinic, child, name, history)
