import streamlit as st

from engine.notmyturn.formats import saves
from preau.ui import session, widgets
from preau.ui.classroom import dashboard, opening, switch
from preau.ui.language import t

rooms = session.store().rooms
labels = {code: f"{code} · {t(f'saved.{room.kind}')}" for code, room in rooms.all().items()} | {"": t("rooms.new")}
linked = st.query_params.get("room", st.session_state.get("room"))
if linked not in (None, *labels):
    if "room" in st.query_params:
        st.warning(t("rooms.gone"), icon=":material/door_front:")
    linked = "" if "room" in st.query_params else None


def follow(key: str) -> None:
    st.query_params["room"] = st.session_state[key]


bar = st.container(horizontal=True, vertical_alignment="center", gap="small")
with bar:
    st.title(t("nav.rooms"), width="content")
    code = ""
    if len(labels) > 1:
        key = f"room-{linked}-{len(labels)}"
        code = widgets.pick(
            t("rooms.room"),
            list(labels),
            "?" if linked is None else linked,
            labels.__getitem__,
            key=key,
            persist_state=None,
            on_change=follow,
            args=[key],
            label_visibility="collapsed",
        )
        st.session_state["room"] = code
        if st.query_params.get("room") != code:
            st.query_params["room"] = code
    if room := rooms.find(code):
        if room.kind == saves.KIND and st.button(t("nav.groups"), icon=":material/compare:"):
            st.switch_page("pages/groups.py", query_params={"games": ",".join(room.games)})
        with st.popover(t("rooms.close"), icon=":material/door_front:"):
            st.write(t("rooms.close_warning"))
            if st.button(t("rooms.confirm_close"), type="primary"):
                rooms.close(code)
                st.query_params.pop("room", None)
                if room.kind == saves.KIND:
                    st.switch_page("pages/groups.py", query_params={"games": ",".join(room.games)})
                st.rerun()

switch.controls(bar)
if room:
    dashboard.show(room)
else:
    opening.form()
