"""Opening a room."""

import streamlit as st

from engine.live.rooms import MAX_GROUPS
from engine.notmyturn.formats import saves
from engine.tictacboum.saves import KIND
from preau.ui import notices, session, widgets
from preau.ui.language import t
from preau.ui.notmyturn import setup as family_setup
from preau.ui.tictacboum import setup as bomb_setup


def form() -> None:
    store = session.store()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        linked = st.query_params.get("kind", saves.KIND)
        kind = widgets.one_of(
            t("rooms.game"), (saves.KIND, KIND), linked, lambda name: t(f"saved.{name}"), key=f"room-kind-{linked}"
        )
        label = t("rooms.groups" if kind == KIND else "rooms.tables")
        count = widgets.one_of(label, range(1, MAX_GROUPS + 1), 1, str, key="room-groups")
        start = st.button(t("rooms.open"), type="primary", icon=":material/qr_code:")
    messages = st.container()
    if kind == KIND:
        settled = bomb_setup.choices(tablets=True)
    else:
        with st.expander(t("rooms.more"), icon=":material/tune:", width=640):
            tables = family_setup.settings(with_bots=False)
    if not start:
        return
    with messages, notices.refusals():
        if kind == KIND:
            with store.database.transaction():
                plan = settled()
                store.tic_tac_boum.remember(plan)
                games = store.tic_tac_boum.deal_groups(plan, count)
            room = store.rooms.open([(t("rooms.group", n=n), game) for n, game in enumerate(games, 1)], plan.class_id)
        else:
            room = store.rooms.open([(t("rooms.table", n=n), table) for n, table in enumerate(tables(count), 1)])
        widgets.start_afresh("group")
        st.switch_page("pages/rooms.py", query_params={"room": room.code})
