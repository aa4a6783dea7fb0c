"""The teacher's exercises on a game: she sets a lesson on charts for her class."""

from dataclasses import replace

import streamlit as st

from engine.notmyturn.formats import saves
from engine.notmyturn.review import gauges, just_played
from engine.practice.set_charts import SetCharts, kinds_allowed
from engine.progress import chart_kinds
from preau.ui import notices, session, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.notmyturn import chart_print, chart_slates, game_choice
from preau.ui.practice import chart_games

_MOST_GAMES_LOOKED_AT = 60


def _kind_name(kind: str) -> str:
    return chart_kinds.kind_name(kind, language())


def _pick_kinds() -> tuple[str, ...]:
    kinds = chart_kinds.kinds()

    def pick(end: str, default: str) -> int:
        def numbered(kind: str) -> str:
            return f"{kinds.index(kind) + 1}. {_kind_name(kind)}"

        wanted = st.query_params.get(end, default)
        kept = widgets.to_the_address(end, f"{end}-kind")
        return kinds.index(widgets.pick(t(f"chart_class.{end}"), kinds, wanted, numbered, width=260, **kept))

    first, last = sorted([pick("first", kinds[0]), pick("last", kinds[-1])])
    return kinds[first : last + 1]


def _played_beside(game_id: str) -> list[str]:
    """That game, then the other tables of its room."""
    games = session.store().games
    shown = games.find(game_id)
    beside = just_played.of_one_room(shown, games.latest(saves.KIND, _MOST_GAMES_LOOKED_AT)) if shown else []
    others = [saved for saved in beside if saved.id != game_id]
    return [game_id, *(saved.id for saved in sorted(others, key=lambda saved: saved.started_at))]


def _pick_games(game_id: str) -> list[str]:
    """The game of the page is always among them, and comes first."""
    others = {other: label for other, label in game_choice.labels([game_id]).items() if other != game_id}
    chosen = widgets.several(
        t("chart_class.other_games"),
        list(others),
        _played_beside(game_id),
        others.__getitem__,
        key=f"lesson-games-{game_id}",
        placeholder=t("chart_class.no_other_game"),
    )
    return [game_id, *chosen]


def _say_what_is_left_out(charts: SetCharts) -> None:
    for game_id, name in chart_games.short_names(list(charts.games)).items():
        allowed = kinds_allowed(charts.games[game_id], charts.kinds)
        if left_out := [_kind_name(kind) for kind in charts.kinds if kind not in allowed]:
            st.caption(markdown_safe(t("chart_class.left_out", game=name, kinds=left_out)))


def _lesson(class_id: int, game_id: str, kinds: tuple[str, ...]) -> SetCharts:
    """While a lesson is under way, who has which game is its own."""
    store = session.store()
    games = {chosen: gauges.of(game_choice.table(chosen).game) for chosen in _pick_games(game_id)}
    sitting = store.practice.sitting
    running = sitting.charts if sitting and sitting.is_open and sitting.class_id == class_id else None
    ticked: dict[int, str] = st.session_state.setdefault("chart-players", {})

    def correct(child: int, game: str | None) -> None:
        ticked.pop(child, None)
        if game:
            ticked[child] = game
        if running and game in (None, *running.games):
            store.practice.give_a_game(child, game)

    wanted = ticked | (running.by_child if running else {})
    charts = SetCharts(kinds, games, game_id, {child: game for child, game in wanted.items() if game in games})
    chart_games.show(
        replace(charts, by_tablet=store.practice.games_of_tablets(games)), store.classes.children(class_id), correct
    )
    _say_what_is_left_out(charts)
    return charts


def _start(class_id: int, charts: SetCharts) -> None:
    with notices.refusals():
        session.store().practice.set_charts(class_id, charts)
        st.session_state.pop("chart-players", None)
        st.switch_page("pages/practice.py")


def show(game_id: str) -> None:
    store = session.store()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        class_id = widgets.pick_class(width=200) if store.classes.all() else None
        kinds = _pick_kinds()
    buttons = st.container(horizontal=True, vertical_alignment="center")
    if class_id is None:
        widgets.nothing_yet(t("chart_class.no_class"), "classes", t("classes.new"), "groups")
    else:
        with st.container(border=True, key="card-chart-games"):
            st.subheader(t("chart_class.games"))
            charts = _lesson(class_id, game_id, kinds)
        if buttons.button(t("chart_class.start"), type="primary", icon=":material/tablet:", key="start-charts"):
            _start(class_id, charts)
    game = game_choice.table(game_id).game
    with buttons:
        chart_slates.button(class_id, game, kinds)
        chart_print.buttons(game, kinds)
        sitting = store.practice.sitting
        if sitting and sitting.is_open and sitting.charts:
            st.page_link("pages/practice.py", label=t("chart_class.under_way"), icon=":material/arrow_forward:")


def is_wanted() -> bool:
    """Lets her choose between a lesson and trying its questions. With no class, she starts on the questions."""
    tabs = lesson, trying = "chart_class.for_the_class", "chart_class.try"
    first = lesson if session.store().classes.all() else trying
    return widgets.one_of(t("charts.title"), tabs, first, t, key="chart-lesson", label_visibility="collapsed") == lesson
