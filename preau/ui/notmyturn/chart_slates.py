"""Starting a series on slates about one game's charts."""

from collections.abc import Sequence

import streamlit as st

from engine.notmyturn import Game
from engine.notmyturn.review import gauges
from engine.practice.slates import starting
from engine.practice.slates.activity import KIND
from engine.practice.slates.series import ChartLesson
from preau.ui import notices, session, slates
from preau.ui.language import t


def button(class_id: int | None, game: Game, kinds: Sequence[str]) -> None:
    """With no class, there is nobody to mark."""
    if not st.button(t("slates.on_charts"), icon=":material/edit_square:", key="chart-slates"):
        return
    store = session.store()
    present = slates.present(class_id) if class_id else []
    lesson = ChartLesson(gauges.of(game), tuple(kinds))
    with notices.refusals():
        session.go_to_game(KIND, starting.launch_on_charts(store, class_id, present, lesson, store.live.rng))
