"""Fitting the CP progression to a reading method."""

import streamlit as st

from preau.ui import notices, session, widgets
from preau.ui.language import plain, t

_PERIODS = range(1, 6)


def show() -> None:
    store = session.store()
    periods = store.progression()
    st.caption(t("sets.progression_help"))
    edition = hash(tuple(periods.items()))
    picked = []
    for period in _PERIODS:
        labels = [label for label in periods if periods[label] == period]
        if labels:
            picked += widgets.some_of(
                plain(t("sets.period", n=period)), labels, (), str, key=f"period-{period}-{edition}", persist_state=None
            )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.write(t("sets.move_to"))
        for period in _PERIODS:
            if st.button(str(period), key=f"move-to-{period}", disabled=not picked):
                store.settings.put("progression", periods | dict.fromkeys(picked, period))
                notices.done(t("common.saved"))
        if st.button(t("sets.reset"), type="tertiary"):
            store.settings.delete("progression")
            notices.done(t("common.saved"))
