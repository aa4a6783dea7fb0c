"""Choosing the players and the settings of a game."""

import datetime
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from engine.errors import RefusalError
from engine.phonics.sets import PhonemeCard, standard_cards
from engine.phonics.sounds import card_names
from engine.store import names
from engine.tictacboum import dealing
from engine.tictacboum.plans import Plan
from engine.tictacboum.saves import KIND
from engine.tictacboum.settings import MAX_ROUNDS, SOUND_KINDS, STANDARD_KINDS, Mode, Settings
from preau.ui import notices, session, set_choice, widgets
from preau.ui.language import plain, t

_NEW_GROUP = 0


def _order(last: Plan, children: dict[int, str], present: list[int]) -> tuple[int, int]:
    """How many teams, and who starts; 0 for none of either."""

    def team_count(n: int) -> str:
        return t("setup.n_teams" if n else "setup.alone", n=n)

    def starter(child: int) -> str:
        return children.get(child) or t("setup.random")

    left, right = st.columns(2)
    with left:
        teams = widgets.pick(t("setup.teams"), [0, 2, 3, 4, 5, 6], last.teams, team_count, key="ttb-teams")
    with right:
        return teams, widgets.pick(t("setup.first"), [0, *present], last.first or 0, starter, key="ttb-first")


def _players(last: Plan, tablets: bool) -> tuple[Plan, dict[int, str]]:
    """The children of a new group have no id yet: they get negative ones until the game starts."""
    classes = session.store().classes.all()
    class_id = _NEW_GROUP
    if classes:
        labels = classes | {_NEW_GROUP: t("setup.new_group")}
        class_id = widgets.pick(
            t("setup.class"), list(labels), last.class_id or -1, labels.__getitem__, key="ttb-class"
        )
    if class_id == _NEW_GROUP:
        typed = st.text_area(t("setup.names"), height=170, key="ttb-names", placeholder=t("setup.names_example"))
        children = {-at: name for at, name in enumerate(filter(str.strip, re.split(r"[\n,;]", typed)), 1)}
        present = list(children)
    else:
        children = session.store().classes.children(class_id)
        here = [child for child in children if child not in last.absent_today]
        present = widgets.some_of(
            t("setup.present"), list(children), here, children.__getitem__, key=f"ttb-here-{class_id}"
        )
    teams, first = _order(last, children, present) if not tablets else (0, 0)
    absent = tuple(child for child in children if child not in present)
    today = datetime.date.today().isoformat()
    return replace(last, class_id=class_id, absent=absent, day=today, teams=teams, first=first or None), children


def _cards(last: Plan) -> tuple[str, tuple[PhonemeCard, ...]]:
    sets = set_choice.available()
    labels = {"standard": t("setup.all_sounds"), "some": t("setup.some_sounds")} | set_choice.labels(sets)
    source = widgets.pick(t("setup.sounds"), list(labels), last.sounds, labels.__getitem__, key="ttb-sounds")
    if source == "some":
        before = [card.sound for card in last.settings.cards] if last.sounds == "some" else []
        chosen = widgets.some_of(
            t("setup.sounds"), card_names(), before, str, key="ttb-some", label_visibility="collapsed"
        )
        return source, tuple(PhonemeCard(name) for name in chosen)
    return source, sets[source].cards if source in sets else standard_cards()


def _game(last: Plan, tablets: bool) -> tuple[str, Settings]:
    before = last.settings
    modes: tuple[Mode, ...] = ("typed", "reading") if tablets else ("oral", "typed", "reading")
    mode = widgets.one_of(t("setup.mode"), modes, before.mode, lambda m: t(f"setup.{m}"), key=f"ttb-mode-{tablets}")
    decodable = widgets.taught_spellings(before.decodable, "ttb-taught") if mode == "reading" else None
    left, right = st.columns([2, 1])
    with left:
        source, cards = _cards(last)
    rounds = right.number_input(t("setup.rounds"), 1, MAX_ROUNDS, before.rounds, key="ttb-rounds")
    sound_kinds = [kind for kind in SOUND_KINDS if any(kind in card.positions for card in cards or standard_cards())]
    offered = sound_kinds if mode == "reading" else [*sound_kinds, "theme", "picture"]
    usual = STANDARD_KINDS if source in ("standard", "some") else sound_kinds
    ticked = before.kinds if (source, mode == "reading") == (last.sounds, before.mode == "reading") else usual
    key = f"ttb-kinds-{source}-{'-'.join(offered)}"
    kinds = widgets.some_of(t("setup.kinds"), offered, ticked, lambda kind: t(f"setup.kind_{kind}"), key=key)
    level = widgets.level(before.level, "ttb-level")
    return source, replace(
        before, cards=cards, kinds=tuple(kinds), rounds=rounds, level=level, mode=mode, decodable=decodable
    )


def _options(plan: Plan, children: dict[int, str]) -> Plan:
    store, before = session.store(), plan.settings
    left, right = st.columns(2, gap="large")
    with left:
        bomb = widgets.one_of(
            t("setup.bomb"),
            ("shared", "restart", "none"),
            before.bomb,
            lambda b: t(f"setup.bomb_{b}"),
            key="ttb-bomb",
            help=t("setup.bomb_help"),
        )
        seconds = st.slider(t("setup.count"), 3, 60, before.count_seconds, key="ttb-count", disabled=bomb == "none")
        calm = st.toggle(t("setup.calm"), before.calm, key="ttb-calm")
        cooperative = st.toggle(t("setup.cooperative"), before.cooperative, key="ttb-cooperative")
    with right:
        word_list = ""
        if lists := store.word_lists.names():
            word_list = widgets.pick(
                t("setup.word_list"), ["", *lists], plan.word_list, lambda n: n or t("common.none"), key="ttb-list"
            )
        own_themes = store.themes.all()
        themes = []
        if own_themes:
            themes = widgets.some_of(
                t("setup.own_themes"), list(own_themes), dict(before.own_themes), str, key="ttb-themes"
            )
        with st.popover(t("setup.extra_time"), icon=":material/visibility_off:"):
            key = f"ttb-extra-{plan.class_id}"
            extra = widgets.some_of(
                t("setup.extra_time_help"), list(children), before.extra_time, children.__getitem__, key=key
            )
    settings = replace(
        before,
        bomb=bomb,
        count_seconds=seconds,
        calm=calm,
        cooperative=cooperative,
        extra_time=tuple(extra),
        word_list=store.word_lists.get(word_list) or (),
        own_themes=tuple((name, own_themes[name]) for name in themes),
    )
    return replace(plan, settings=settings, word_list=word_list)


def _with_class(plan: Plan, children: dict[int, str]) -> Plan:
    """A new group becomes a class."""
    if plan.class_id != _NEW_GROUP:
        return plan
    if not children:
        raise RefusalError("no_players")
    classes = session.store().classes
    class_id = classes.create(names.unused(t("setup.group_name"), classes.all().values()), list(children.values()))
    ids = dict(zip(children, classes.children(class_id), strict=True))
    settings = replace(plan.settings, extra_time=tuple(ids[child] for child in plan.settings.extra_time))
    return replace(plan, class_id=class_id, first=ids.get(plan.first or 0), settings=settings)


def _left_out(settings: Settings) -> None:
    """Names the sounds that the teacher picked, and that no round can use."""
    playable = dealing.playable_cards(settings)
    if playable and (missing := [card.sound for card in settings.cards if card not in playable]):
        st.caption(plain(t("setup.left_out", sounds=missing)))


def choices(tablets: bool = False) -> Callable[[], Plan]:
    """Gives the way to settle the plan. Call it in a transaction, so that a refused game saves no class."""
    last = session.store().last_plan() or Plan()
    if wanted := st.session_state.pop("play-set", None):
        st.session_state["ttb-sounds"] = wanted
    with st.container(key="wide-setup"):
        left, right = st.columns(2)
    with left.container(border=True, key="card-players", height="stretch"):
        st.subheader(t("setup.players"))
        plan, children = _players(last, tablets)
    with right.container(border=True, key="card-game", height="stretch"):
        st.subheader(t("setup.game"))
        source, settings = _game(last, tablets)
        if source != "standard":
            _left_out(settings)
    with st.expander(t("setup.more"), icon=":material/tune:"):
        plan = _options(replace(plan, settings=settings, sounds=source), children)
    return partial(_with_class, plan, children)


def form() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title("Tic Tac Boum")
        start = st.button(t("setup.start"), type="primary", icon=":material/play_arrow:", key="start")
    messages = st.container()
    settled, store = choices(), session.store()
    if start:
        with messages, notices.refusals():
            with store.database.transaction():
                game_id = store.launch(settled())
            session.go_to_game(KIND, game_id)
