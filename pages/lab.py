import streamlit as st

from engine.notmyturn.review import many_games
from engine.notmyturn.thinking import bots, lab
from preau.ui import widgets
from preau.ui.language import language, t
from preau.ui.notmyturn import readings, scenario_choice

st.title(t("nav.lab"))
st.write(t("lab.intro"))
with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    scenario = scenario_choice.pick("lab-scenario", default="medium")
    strategies = widgets.some_of(
        t("lab.strategies"),
        list(bots.STRATEGIES),
        bots.STRATEGIES,
        lambda s: t(f"lab.{s}"),
        help=t("lab.strategies_help"),
        key="lab-strategies",
    )
    games = st.number_input(t("lab.count"), 10, 1000, 100, 10, width=170)
    run = st.button(t("lab.run"), type="primary", icon=":material/play_arrow:", disabled=not strategies)

if run:
    bar, total, trials = st.progress(0.0), games * len(strategies), []
    for trial in lab.trials(scenario, strategies, games):
        trials.append(trial)
        bar.progress(len(trials) / total, t("lab.running", n=len(trials), of=total))
    bar.empty()
    st.session_state["trials"] = trials

if trials := st.session_state.get("trials", []):
    readings.side_by_side("lab", many_games.win_rates(trials, language()), many_games.mean_energy(trials, language()))
