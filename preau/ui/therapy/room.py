"""The screen that the patient sees. No other patient's name, and no note, is on it."""

from typing import Any

import streamlit as st

from engine.live.game import LiveGame
from engine.school.clinic import Clinic
from engine.therapy.activity import KIND
from engine.therapy.screening.activity import KIND as SCREENING
from preau.ui import components, notices, session
from preau.ui.language import t
from preau.ui.therapy import lock, screening


def show(clinic: Clinic, live: LiveGame[Any]) -> None:
    store = session.store()
    game = live.now()
    key = f"board-{live.id}"
    players = [store.games.stands_for(seated) for seated in store.games.seated(game)]
    child = st.session_state["patient"] if st.session_state.get("patient") in players else players[0]
    st.session_state["patient"] = child
    is_a_visit = live.activity.kind == KIND
    is_a_screening = live.activity.kind == SCREENING
    is_a_game_in_a_visit = live.activity.personal and not is_a_visit and not is_a_screening
    if is_a_screening:
        screening.select(child, live.id)
    with notices.refusals():
        for event in components.events(key):
            if event["do"] == "bomb":
                session.go_to_game(KIND, clinic.play(child, bool(event["adult"])))
            elif event["do"] == "quit" and is_a_game_in_a_visit:
                session.go_to_game(KIND, clinic.resume(child))
            elif event["do"] == "quit":
                session.leave_game(KIND)
                st.rerun()
    drawn_for = {} if is_a_visit or is_a_screening else {"outcome": game.outcome}
    components.live(key, {"game": live.id, "key": lock.key()}, drawn_for)
    if is_a_game_in_a_visit and game.outcome == "finished":
        with st.container(horizontal=True, horizontal_alignment="center"):
            if st.button(t("visit.back"), type="primary", icon=":material/arrow_back:"):
                session.go_to_game(KIND, clinic.resume(child))
            if st.button(t("round.play_again"), icon=":material/replay:"):
                session.go_to_game(KIND, clinic.play(child, len(game.setup.sides) > 1))
