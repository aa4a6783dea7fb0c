"""Which game each child is asked about: it is shown, and corrected, before the lesson and during it."""

from collections.abc import Callable

import streamlit as st

from engine.practice.set_charts import SetCharts
from preau.ui import notices, session, widgets
from preau.ui.language import markdown_safe, t
from preau.ui.notmyturn import game_choice

# Is given a child and their game, or None for a child who goes back to the usual one.
Correct = Callable[[int, str | None], None]


def short_names(games: list[str]) -> dict[str, str]:
    """Their titles, if those tell them apart. A game that is neither saved nor a sample has been deleted."""
    found = {game_id: session.store().games.find(game_id) for game_id in games}
    titles = {game_id: saved.title for game_id, saved in found.items() if saved and saved.title}
    if len(set(titles.values())) == len(games):
        return titles
    labels = game_choice.labels(games)
    return {game_id: f"{n}. {labels.get(game_id, t('chart_class.deleted'))}" for n, game_id in enumerate(games, 1)}


def _tick_the_players(charts: SetCharts, names: dict[str, str], children: dict[int, str], correct: Correct) -> None:
    game_id = widgets.one_of(
        t("chart_class.who_played"), list(names), charts.usual, names.__getitem__, key=f"played-{list(names)}"
    )
    key = f"players-{game_id}-{list(children)}"
    players = [child for child in children if charts.by_child.get(child) == game_id]
    st.session_state[key] = players

    def follow() -> None:
        with notices.refusals():
            for child in {*players} ^ {*st.session_state[key]}:
                correct(child, None if child in players else game_id)

    widgets.some_of(
        t("chart_class.players"),
        list(children),
        (),
        children.__getitem__,
        key=key,
        persist_state=None,
        on_change=follow,
        label_visibility="collapsed",
    )


def show(charts: SetCharts, children: dict[int, str], correct: Correct) -> None:
    names = short_names(list(charts.games))
    if len(names) == 1:
        st.markdown(t("chart_class.one_game"))
        return
    _tick_the_players(charts, names, children, correct)
    lines = []
    for game_id, name in names.items():
        if players := [children[child] for child in children if charts.by_child.get(child) == game_id]:
            lines.append(f"**{markdown_safe(name)}** · {markdown_safe(', '.join(players))}")
    if others := [name for child, name in children.items() if child not in charts.by_child]:
        rule = "chart_class.by_their_tablet" if charts.by_tablet else "chart_class.on_the_usual"
        lines.append(f"**{markdown_safe(t(rule, game=names[charts.usual]))}** · {markdown_safe(', '.join(others))}")
    st.markdown("  \n".join(lines))


def during_the_lesson(class_id: int, charts: SetCharts) -> None:
    store = session.store()
    show(charts, store.classes.children(class_id), store.practice.give_a_game)
    st.caption(t("chart_class.from_the_next_question"))
