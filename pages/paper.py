from functools import partial

import pandas as pd
import streamlit as st

from engine.files import documents, exports
from engine.notmyturn import load
from engine.notmyturn.formats import saves, sheets
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules.scenario import Scenario
from engine.notmyturn.rules.state import PLAYERS, colour_name
from engine.store.names import MAX_LENGTH
from preau.ui import notices, session, widgets
from preau.ui.language import language, plain, say, t
from preau.ui.notmyturn import scenario_choice


def kit(scenario: Scenario, language: str) -> bytes:
    from engine.printing.kit import kit

    return kit(scenario, language)


st.title(t("nav.paper"))
with st.container(key="wide-paper"):
    left, right = st.columns([1, 2], gap="medium")

with left:
    scenario = scenario_choice.drawn(scenario_choice.pick("paper-scenario", draws=False))
    colours = [say(colour_name(player)).capitalize() for player in PLAYERS]
    turns = range(1, scenario.turns + 1)
    st.subheader(t("paper.kit"))
    st.caption(t("paper.kit_help"))
    with st.container(horizontal=True):
        widgets.download(t("print.download"), partial(kit, scenario, language()), "not-my-turn.pdf", type="primary")
        blank: list[list[object]] = [[t("chart.turn"), *colours]]
        blank += [[turn] for turn in turns]
        widgets.download(t("paper.blank"), partial(exports.xlsx_bytes, blank), f"{t('replay.sheet')}.xlsx")
    st.subheader(t("paper.enter"))
    st.caption(plain(t("paper.notation")))
    st.caption(plain(t("paper.task_names", names=[c.name if language() == "fr" else c.id for c in scenario.chores])))
    file = widgets.upload(t("paper.upload"), "paper-file")
    move_and_work = st.toggle(t("family.move_and_work"))

with right:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        title = st.text_input(t("paper.group"), max_chars=MAX_LENGTH)
        save = st.button(t("paper.replay"), type="primary", icon=":material/monitoring:")
    messages = st.container()
    empty = pd.DataFrame("", pd.Index(turns, name=t("chart.turn")), colours)
    typed = st.data_editor(
        empty, disabled=["_index"], height=500, placeholder="", key=f"sheet-{scenario.turns}", alt=t("replay.sheet")
    )

if save:
    with messages, notices.refusals():
        if file and documents.looks_like_one(file):
            table = saves.parse(file)
        elif file:
            table = Table.seat(load(file, scenario=scenario, move_and_work=move_and_work), Options())
        else:
            table = Table.seat(sheets.typed(typed.fillna("").to_numpy().tolist(), scenario, move_and_work), Options())
        # The same sheet, sent again, is the same game.
        store, sheet = session.store(), (saves.dump(table), title.strip())
        saved = st.session_state.setdefault("saved-sheets", {})
        if not store.games.find(saved.get(sheet, "")):
            saved[sheet] = store.games.add(table, title=title.strip())
        st.switch_page("pages/replay.py", query_params={"game": saved[sheet]})
