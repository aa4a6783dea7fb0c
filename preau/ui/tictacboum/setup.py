"""Choosing the players and the settings of a game."""

import datetime
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from engine.errors import RefusalError
from engine.exercises import registry
from engine.exercises.exercise import Exercise, Runner
from engine.phonics.sets import PhonemeCard, standard_cards
from engine.phonics.sounds import card_names
from engine.reading.progression import Progression
from engine.store import names
from engine.tictacboum import dealing, plans
from engine.tictacboum.plans import Plan
from engine.tictacboum.saves import KIND
from engine.tictacboum.settings import MAX_ROUNDS, SOUND_KINDS, STANDARD_KINDS, Kind, Settings
from preau.ui import notices, session, set_choice, widgets
from preau.ui.language import markdown_safe, say, t
from preau.ui.reading import progression, week_summary

_NEW_GROUP = 0


def _teams(count: int) -> str:
    return t("setup.n_teams" if count else "setup.alone", n=count)


def _order(plan: Plan, children: dict[int, str]) -> Plan:
    """How many teams, and who starts."""

    def starter(child: int) -> str:
        return children.get(child) or t("setup.random")

    left, right = st.columns(2)
    with left:
        teams = widgets.pick(t("setup.teams"), [0, 2, 3, 4, 5, 6], plan.teams, _teams, key="ttb-teams")
    with right:
        first = widgets.pick(t("setup.first"), [0, *plan.present(children)], plan.first or 0, starter, key="ttb-first")
    return replace(plan, teams=teams, first=first or None)


def _class(last: Plan, group: int) -> int:
    """The class that the other pages show, and that they will show if another is picked here."""
    classes = session.store().classes.all()
    if not classes:
        return _NEW_GROUP
    labels = classes | {_NEW_GROUP: t("setup.new_group")}
    usual = session.wanted_class() if session.wanted_class() in classes else last.class_id or -1
    default = _NEW_GROUP if st.session_state.get(f"ttb-names-{group}") else usual
    class_id = widgets.pick(
        t("setup.class"), list(labels), default, labels.__getitem__, key=f"ttb-class-{group}", persist_state=None
    )
    if class_id not in (_NEW_GROUP, session.chosen_class()):
        session.choose_class(class_id)
    return class_id


def _players(last: Plan) -> tuple[Plan, dict[int, str]]:
    """The children of a new group have no id yet: they get negative ones until the game starts."""
    store, group = session.store(), widgets.edition("group")
    class_id = _class(last, group)
    if class_id == _NEW_GROUP:
        typed = widgets.lines(
            t("setup.names"), "", f"ttb-names-{group}", height=130, placeholder=t("setup.names_example")
        )
        children = {-at: name.strip() for at, name in enumerate(filter(str.strip, re.split(r"[\n,;]", typed)), 1)}
    else:
        children = store.classes.children(class_id)
        week_summary.present(class_id)
    own = store.tic_tac_boum.plan_of(class_id)
    settings = replace(last.settings, extra_time=own.settings.extra_time)
    today = datetime.date.today().isoformat()
    return replace(last, settings=settings, class_id=class_id, absent=own.absent_today, day=today), children


def _cards(last: Plan, exercise: Exercise, method: Progression) -> tuple[str, tuple[PhonemeCard, ...]]:
    """Where the sounds come from, and their cards."""
    sets = set_choice.available()
    labels = {"standard": t("setup.all_sounds"), "some": t("setup.some_sounds"), "set": t("setup.a_set")}
    week = plans.on_the_week(last.settings, exercise, method)
    if week.cards or exercise.works_on_spellings:
        labels["week"] = t("setup.week_sounds", label=method.of_the_week)
    before = "set" if last.sounds in sets else last.sounds
    source = widgets.one_of(t("setup.sounds"), list(labels), before, labels.__getitem__, key="ttb-source")
    if source == "some":
        ticked = [card.sound for card in last.settings.cards] if last.sounds == "some" else []
        chosen = widgets.some_of(
            t("setup.sounds"), card_names(), ticked, str, key="ttb-some", label_visibility="collapsed"
        )
        return source, tuple(PhonemeCard(name) for name in chosen)
    if source == "set":
        names_of = set_choice.labels(sets)
        source = widgets.pick(
            t("sets.which"),
            list(sets),
            last.sounds,
            names_of.__getitem__,
            key="ttb-sounds",
            label_visibility="collapsed",
        )
        return source, sets[source].cards
    return source, week.cards if source == "week" else standard_cards()


def _kinds(last: Plan, source: str, exercise: Exercise, cards: tuple[PhonemeCard, ...]) -> tuple[Kind, ...]:
    """Sounds picked by hand get challenges on sounds alone, until the teacher asks for more."""
    if not exercise.asks_for_positions:
        return SOUND_KINDS
    of_the_cards = {position for card in cards or standard_cards() for position in card.positions}
    usual: Sequence[Kind]
    if exercise.is_open:
        places: list[Kind] = [kind for kind in SOUND_KINDS if kind in of_the_cards]
        offered: list[Kind] = [*places, "theme", "picture"]
        usual = STANDARD_KINDS if source == "standard" else places
    else:
        possible = [kind for kind in SOUND_KINDS if kind in exercise.usual_positions]
        usual = offered = [kind for kind in possible if {kind, "anywhere"} & of_the_cards]
    before = last.settings.exercise
    had_the_same_choices = source == last.sounds and before.asks_for_positions and before.is_open == exercise.is_open
    key = f"ttb-kinds-{source}-{'-'.join(offered)}"
    ticked = last.settings.kinds if had_the_same_choices else usual
    return tuple(widgets.some_of(t("setup.kinds"), offered, ticked, lambda kind: t(f"setup.kind_{kind}"), key=key))


def _exercise(before: Settings, tablets: bool) -> Exercise:
    runner: Runner = "tablets" if tablets else "projector"
    titles = {exercise.name: say(exercise.says("title")) for exercise in registry.offered_in(runner)}
    name = widgets.one_of(
        t("setup.mode"), list(titles), before.exercise.name, titles.__getitem__, key=f"ttb-mode-{tablets}"
    )
    exercise = registry.named(name)
    st.caption(say(exercise.help_text(runner)))
    return exercise


def _rounds(last: Plan, exercise: Exercise, source: str, cards: tuple[PhonemeCard, ...]) -> Plan:
    """What the rounds ask, and how many there are."""
    before = last.settings
    kinds = _kinds(last, source, exercise, cards)
    settings = replace(before, cards=cards, mode=exercise.name, kinds=kinds, spellings=(), decodable=None)
    if exercise.variants:
        titles = {variant: say(exercise.says(f"variant_{variant}")) for variant in exercise.variants}
        asked = widgets.some_of(
            t("setup.questions"), list(titles), before.questions, titles.__getitem__, key=f"ttb-asked-{exercise.name}"
        )
        settings = replace(settings, questions=tuple(asked))
    if exercise.keeps_to_taught:
        keeps = before.decodable is not None or not before.exercise.keeps_to_taught
        if widgets.toggle(t("common.decodable"), keeps, "ttb-taught-on"):
            settings = replace(settings, decodable=session.store().progression(last.class_id).decodable)
    with st.container(horizontal=True, gap="medium"):
        rounds = widgets.number(t("setup.rounds"), 1, MAX_ROUNDS, before.rounds, "ttb-rounds", width=130)
        level = widgets.level(before.level, "ttb-level") if exercise.uses_level else before.level
    plan = replace(last, sounds=source, settings=replace(settings, rounds=rounds, level=level))
    return session.store().tic_tac_boum.up_to_date(plan)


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
        seconds = widgets.slider(t("setup.count"), 3, 60, before.count_seconds, "ttb-count", disabled=bomb == "none")
        calm = widgets.toggle(t("setup.calm"), before.calm, "ttb-calm")
        cooperative = widgets.toggle(t("setup.cooperative"), before.cooperative, "ttb-cooperative")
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
            key = f"ttb-extra-{plan.class_id}-{widgets.edition('group')}-{before.extra_time}"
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
    """A new group becomes a class, which has been taught what was said before it was one."""
    if plan.class_id != _NEW_GROUP:
        return plan
    if not children:
        raise RefusalError("no_players")
    store = session.store()
    classes = store.classes
    class_id = classes.create(names.unused(t("setup.group_name"), classes.all().values()), list(children.values()))
    ids = dict(zip(children, classes.children(class_id), strict=True))
    settings = replace(plan.settings, extra_time=tuple(ids[child] for child in plan.settings.extra_time))
    if store.progression(class_id) != store.progression():
        store.keep_progression(class_id, store.progression())
    session.choose_class(class_id)
    return replace(plan, class_id=class_id, first=ids.get(plan.first or 0), settings=settings)


def _left_out(settings: Settings, class_id: int | None) -> None:
    """Names the sounds that the teacher picked, and that no round can use."""
    playable = dealing.playable_cards(settings, session.store().own_words(class_id))
    if playable and (missing := [card.sound for card in settings.cards if card not in playable]):
        st.caption(markdown_safe(t("setup.left_out", sounds=missing)))


def _summary(plan: Plan) -> None:
    """The folded settings are kept from game to game, so those that change it most stay in sight."""
    settings = plan.settings
    facts = [t("setup.n_rounds", n=settings.rounds), _teams(plan.teams), t(f"setup.bomb_{settings.bomb}")]
    if settings.calm:
        facts.append(t("setup.is_calm"))
    if settings.cooperative:
        facts.append(t("setup.is_cooperative"))
    st.caption(" · ".join(facts))


def choices(tablets: bool = False) -> Callable[[], Plan]:
    """Gives the way to settle the plan. Call it in a transaction, so that a refused game saves no class."""
    last = session.store().tic_tac_boum.last_plan() or Plan()
    if wanted := st.session_state.pop("play-set", None):
        st.session_state.update({"ttb-sounds": wanted, "ttb-source": "set"})
    with st.container(key="wide-setup"):
        left, right = st.columns([2, 3])
    with left.container(border=True, key="card-players", height="stretch"):
        st.subheader(t("setup.players"))
        plan, children = _players(last)
    class_id = plan.class_id or None
    method = progression.current(class_id)
    game = right.container(border=True, key="card-game", height="stretch")
    with game:
        st.subheader(t("setup.game"))
        exercise = _exercise(plan.settings, tablets)
        source, cards = _cards(plan, exercise, method)
    with st.expander(t("setup.more"), icon=":material/tune:"):
        plan = _rounds(plan, exercise, source, cards)
        plan = replace(plan, teams=0, first=None) if tablets else _order(plan, children)
        plan = _options(plan, children)
    with game:
        if source == "week" or plan.settings.decodable is not None:
            week_summary.taught(class_id, method)
        if source not in ("standard", "week"):
            _left_out(plan.settings, plan.class_id)
        _summary(plan)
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
                game_id = store.tic_tac_boum.launch(settled())
            widgets.start_afresh("group")
            session.go_to_game(KIND, game_id)
