"""Who needs me, and on what."""

from functools import partial

import streamlit as st

from engine.exercises import registry
from engine.exercises.exercise import SPELLING_SKILLS, Exercise
from engine.phonics import sets, spelling_lessons
from engine.phonics.sounds import SoundName
from engine.progress import charts, needs, profiles, queries
from engine.progress.confusions import quoted
from engine.progress.measures import Overview, Progress, Tally
from engine.progress.needs import Group, Profile
from engine.tictacboum import plans
from engine.tictacboum.saves import KIND
from engine.tictacboum.settings import MIN_PLAYERS
from preau.ui import notices, session, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.progress import grid, skill_choice
from preau.ui.progress.scope import Scope
from preau.ui.reading import week
from preau.ui.workshop import set_editor

_LONGEST_SET_NAME = 60
_GROUPS_SHOWN = 5


def _play(scope: Scope, exercise: Exercise, group: Group) -> None:
    store = session.store()
    planner = store.tic_tac_boum
    usual = planner.plan_of(scope.class_id).settings
    method = store.progression(scope.class_id).for_children(group.children)
    settings = plans.on_what_is_fragile(usual, exercise, group.subject, method)
    session.go_to_game(KIND, planner.launch_for(scope.class_id, settings, group.children))


def _group(scope: Scope, skill: str, group: Group, at: int, by_child: dict[int, Profile]) -> None:
    store = session.store()
    members = {child: scope.children[child] for child in group.children}
    exercise = next((offered for offered in registry.offered_in("projector") if offered.skill == skill), None)
    spelling = group.subject if skill in SPELLING_SKILLS else spelling_lessons.first_for(SoundName(group.subject))
    with st.container(border=True, width=232, height="stretch", key=f"card-group-{at}", gap="xsmall"):
        title = charts.sound_name(group.subject, skill, language())
        st.markdown(f"**{markdown_safe(title)}** · {markdown_safe(', '.join(members.values()))}")
        confusions = [confusion for child in members for confusion in by_child[child].confusions]
        if taken := sorted({confusion.taken for confusion in confusions if confusion.spelling == group.subject}):
            st.caption(markdown_safe(t("needs.confused_with", letters=quoted(taken, language()))))
        with st.container(horizontal=True, gap="xsmall"):
            can_play = exercise is not None and len(members) >= MIN_PLAYERS
            play = can_play and st.button(t("nav.play"), icon=":material/play_arrow:", key=f"group-{at}")
            if spelling:
                method = store.progression(scope.class_id).for_children(members)
                sheets = partial(week.own_sheets, store, spelling, method, members)
                week.download(t("needs.print"), spelling, sheets, key=f"group-sheets-{at}")
        if play and exercise:
            with notices.refusals():
                _play(scope, exercise, group)


def _names_with_counts(scope: Scope, counts: dict[int, int]) -> str:
    return markdown_safe(", ".join(f"{scope.children[child]} ({count})" for child, count in counts.items()))


def _seldom_heard(scope: Scope, tallies: dict[int, Tally]) -> list[str]:
    """A line each on those who gave no answer, those who had few turns and those who rush."""
    lines = []
    most_silent_first = sorted(tallies, key=lambda child: -tallies[child].silent)
    if silences := {child: tallies[child].silent for child in most_silent_first if tallies[child].silent}:
        lines.append(t("needs.silent", names=_names_with_counts(scope, silences)))
    if turns := {child: tallies[child].turns for child in needs.few_turns(tallies)}:
        lines.append(t("needs.few", names=_names_with_counts(scope, turns)))
    if rushes := {child: tallies[child].rushed for child in needs.hasty(tallies)}:
        lines.append(t("needs.hasty", names=_names_with_counts(scope, rushes)))
    return lines


def _groups(scope: Scope, skill: str, skills: list[str], by_child: dict[int, Profile]) -> None:
    """One row of cards at first, so that the grid stays in sight."""
    learners = {child: profile.learner for child, profile in by_child.items()}
    groups = needs.groups(learners, {child: profile.confusions for child, profile in by_child.items()})
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(t("needs.title"), width="content")
        if len(groups) > _GROUPS_SHOWN and not widgets.toggle(
            t("needs.all_groups", n=len(groups)), False, "all-groups"
        ):
            groups = groups[:_GROUPS_SHOWN]
        skill_choice.point_to_others(scope, skill, skills)
    if not groups:
        st.markdown(t("needs.no_group", skill=t(f"skill.{skill}")))
        return
    with st.container(horizontal=True):
        for at, group in enumerate(groups):
            _group(scope, skill, group, at, by_child)


def _pick_view() -> str:
    return widgets.one_of(
        t("needs.view"),
        ["states", "rates"],
        "states",
        lambda view: t(f"needs.{view}"),
        key="grid-view",
        label_visibility="collapsed",
    )


def show(scope: Scope, skill: str, skills: list[str]) -> Overview | Progress:
    """Gives the period's totals. The grid of states needs none, so it is drawn before a year is added up."""
    store = session.store()
    by_child = {child: profiles.of(store, child, skill) for child in scope.children}
    _groups(scope, skill, skills, by_child)
    with st.container(horizontal=True, vertical_alignment="center"):
        seldom_heard = st.container(width="stretch")
        shows_states = skill in SPELLING_SKILLS and _pick_view() == "states"
    progress: Overview | Progress
    if shows_states:
        grid.states(scope, by_child)
        progress = queries.overview(store.database, list(scope.children), scope.since, skill)
    else:
        progress = queries.measure(store.database, list(scope.children), scope.since, skill)
        grid.rates(scope, progress, by_child)
    tallies = {child: progress.by_child.get(child, Tally()) for child in scope.children}
    seldom_heard.markdown("  \n".join(_seldom_heard(scope, tallies)))
    return progress


def next_sounds(progress: Progress) -> None:
    """For finding words: the weakest sounds make a set."""
    weak = progress.to_work_on
    if not weak:
        return
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="card-next"):
        listed = [f"[{sound}] {charts.cell_label(tally, language())}" for sound, tally in weak.items()]
        st.markdown(markdown_safe(t("progress.next_list", sounds=listed)), width="stretch")
        if st.button(t("progress.make_set"), icon=":material/graphic_eq:"):
            name = t("progress.set_name", sounds=list(weak))[:_LONGEST_SET_NAME]
            set_editor.add(sets.of_sounds(name, list(weak)))
            st.switch_page("pages/sets.py")
