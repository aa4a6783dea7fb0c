import streamlit as st

from engine.notmyturn.formats import saves
from preau import access
from preau.ui import session, widgets
from preau.ui.classroom import dashboard, opening
from preau.ui.language import t

rooms = session.store().rooms
labels = {code: f"{code} · {t(f'saved.{room.kind}')}" for code, room in rooms.all().items()} | {"": t("rooms.new")}
linked = st.query_params.get("room", "?")

with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    st.title(t("nav.rooms"), width="content")
    code = ""
    if len(labels) > 1:
        key = f"room-{linked}-{len(labels)}"
        code = widgets.pick(
            t("rooms.room"), list(labels), linked, labels.__getitem__, key=key, label_visibility="collapsed"
        )
    if room := rooms.find(code):
        if room.kind == saves.KIND and st.button(t("nav.groups"), icon=":material/compare:"):
            st.switch_page("pages/groups.py", query_params={"games": ",".join(room.games)})
        with st.popover(t("rooms.close"), icon=":material/door_front:"):
            st.write(t("rooms.close_warning"))
            if st.button(t("rooms.confirm_close"), type="primary"):
                rooms.close(code)
                if room.kind == saves.KIND:
                    st.switch_page("pages/groups.py", query_params={"games": ",".join(room.games)})
                st.rerun()

if access.launched_for_this_machine():
    st.info(t("rooms.local"), icon=":material/wifi_off:")
if room:
    dashboard.show(room)
else:
    opening.form()
