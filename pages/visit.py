import streamlit as st

from engine.therapy.activity import KIND
from preau.ui import decisions, notices, recovery, sample, session, widgets
from preau.ui.language import t
from preau.ui.therapy import identity, lock, room, tabs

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
        wanted = session.wanted_patient()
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
        session.choose_patient(child)
        if age := identity.age(clinic.patient(child)):
            st.markdown(age, width="content")
        identity.name_and_birth(clinic, child, everyone[child])
        with st.popover(t("visit.new"), icon=":material/person_add:", key=f"admit-{len(everyone)}"):
            identity.new_patient(clinic)
    st.space("stretch")
    lock.controls()
recovery.uncleanable_files()
decisions.show(of_patients=True)
if not everyone:
    st.write(t("visit.nobody"))
    identity.new_patient(clinic)
    sample.offer_a_patient()
    st.stop()

sample.mark_a_patient(clinic, child)
with st.container(key="patient-bar"):
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        tab = tabs.choose(clinic, child)
        label = t("visit.resume" if clinic.history(child).rows else "visit.start")
        starting = st.button(label, type="primary", icon=":material/play_arrow:", key="start")
    messages = st.container()
tab(clinic, child, everyone[child])
# After the tab, which saves what was changed in it.
if starting and not clinic.patient(child).targets.cards:
    messages.info(t("visit.no_targets"))
elif starting:
    with messages, notices.refusals():
        session.go_to_game(KIND, clinic.resume(child))
