import streamlit as st

from engine.practice.slates.activity import KIND
from preau.ui import components, session, slates
from preau.ui.language import markdown_safe, say, t, when

# The series whose names may be shown. Each arrival asks again, since the projector may be back on.
_UNCOVERED = "slates-uncovered"

saved = slates.to_mark()
if saved is None:
    slates.none_yet()
    st.stop()
if st.session_state["arrived"]:
    st.session_state.pop(_UNCOVERED, None)
is_uncovered = st.session_state.get(_UNCOVERED) == saved.id
setup = session.store().games.load(saved.id).game.setup

if is_uncovered:
    components.live(f"slates-marks-{saved.id}", {"game": saved.id, "role": "desk"})
else:
    st.title(t("slates.mark_dictation" if setup.is_dictation else "slates.mark_slates"))
    st.warning(t("slates.private"), icon=":material/visibility_off:")
    st.button(t("slates.show_names"), type="primary", on_click=st.session_state.update, args=[{_UNCOVERED: saved.id}])

with st.container(horizontal=True, vertical_alignment="center"):
    if not setup.is_dictation and st.button(t("slates.to_projector"), icon=":material/cast:"):
        session.go_to_game(KIND, saved.id)
    if setup.is_on_charts:
        if st.button(t("slates_board.replay"), icon=":material/monitoring:"):
            slates.go_to_the_class("replay", saved.class_id)
    else:
        if st.button(t("nav.week"), icon=":material/flag:"):
            slates.go_to_the_class("week", saved.class_id)
        if is_uncovered and st.button(t("slates.grid"), icon=":material/trending_up:"):
            slates.go_to_the_class("progress", saved.class_id)
    class_name = session.store().classes.all().get(saved.class_id or 0)
    facts = (class_name, saved.title, say(saved.about), when(saved.started_at))
    st.caption(markdown_safe(" · ".join(filter(None, facts))))
if not is_uncovered:
    slates.offer_a_phone(saved)
