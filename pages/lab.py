from functools import partial

import streamlit as st

from engine.notmyturn.review import many_games
from engine.notmyturn.thinking import bots, lab
from preau import worker
from preau.ui import widgets
from preau.ui.language import language, t
from preau.ui.notmyturn import analysis_charts, scenario_choice

GAMES_PER_BATCH = 5

st.title(t("nav.lab"))
st.write(t("lab.intro"))
with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    scenario = scenario_choice.pick("lab-scenario", default="medium")
    strategies = widgets.some_of(
        t("lab.strategies"),
        list(bots.STRATEGIES),
        bots.STRATEGIES,
        lambda strategy: t(f"lab.{strategy}"),
        help=t("lab.strategies_help"),
        key="lab-strategies",
    )
    games = widgets.number(t("lab.count"), 10, 1000, 100, "lab-count", step=10, width=170)
    run = st.button(t("lab.run"), type="primary", icon=":material/play_arrow:", disabled=not strategies)

results = st.session_state.setdefault("trials", {})
subject = (scenario, tuple(strategies), games)
if run:
    bar = st.progress(0.0)
    trials = []
    for first in range(0, games, GAMES_PER_BATCH):
        trials += worker.submit(
            partial(lab.batch, scenario, strategies, min(games, first + GAMES_PER_BATCH), first)
        ).result()
        total = games * len(strategies)
        bar.progress(len(trials) / total, t("lab.running", n=len(trials), of=total))
    bar.empty()
    results[subject] = trials

if subject in results:
    trials = results[subject]
    analysis_charts.side_by_side(
        "lab", many_games.win_rates(trials, language()), many_games.mean_energy(trials, language())
    )
elif results:
    st.info(t("lab.not_run"))
