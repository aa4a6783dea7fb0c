import datetime

import streamlit as st

from engine.therapy.activity import KIND
from preau.ui import decisions, notices, recovery, session, widgets
from preau.ui.language import t
from preau.ui.therapy import identity, lock, records, room, targets

clinic = lock.clinic()

if not lock.is_open():
    st.title(t("nav.visit"))
    lock.ask()
    st.caption(t("lock.forgotten"))
    st.stop()
# The address alone says whether a visit is on, so that the menu and Back lead to the patients.
if "game" in st.query_params and (live := session.current_game(KIND, of_a_patient=True)):
    room.show(clinic, live)
    st.stop()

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
        st.session_state["patient"] = child
        if age := identity.age(clinic.patient(child)):
            st.markdown(age, width="content")
        start = st.container(width="content")
        with st.popover(t("visit.new"), icon=":material/person_add:", key=f"admit-{len(everyone)}"):
            identity.new_patient(clinic)
    st.space("stretch")
    lock.controls()
recovery.uncleanable_files()
decisions.show(of_patients=True)
if not everyone:
    st.write(t("visit.nobody"))
    identity.new_patient(clinic)
    st.stop()

name = everyone[child]
history = clinic.history(child)
messages = st.container()
with st.container(key="wide-visit"):
    left, right = st.columns(2)
with left.container(border=True, key="card-targets", height="stretch"):
    st.subheader(t("visit.targets"))
    targets.editor(clinic, child)
with right.container(border=True, key="card-last", height="stretch"):
    last = history.days[-1] if history.rows else None
    if last is None:
        st.subheader(t("visit.first"))
    else:
        when = "today" if last == datetime.date.today() else "last"
        st.subheader(t(f"visit.{when}", day=f"{last:%d/%m/%Y}"))
    records.last_time(clinic, child, name, history)
if start.button(
    t("visit.resume" if last else "visit.start"), type="primary", icon=":material/play_arrow:", key="start"
):
    with messages, notices.refusals():
        session.go_to_game(KIND, clinic.resume(child))
records.over_time(clinic, child, name, history)
