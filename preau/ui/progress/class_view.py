"""Who needs me, and on what."""

from functools import partial

import streamlit as st

from engine.exercises import registry
from engine.exercises.exercise import SPELLING_SKILLS, Exercise
from engine.learning.learner import Learner
from engine.learning.mastery import Mastery
from engine.phonics import sets, spelling_lessons
from engine.phonics.sounds import SoundName
from engine.progress import charts, needs
from engine.progress.measures import OTHER, Progress, Tally
from engine.progress.needs import Group
from engine.tictacboum import plans
from engine.tictacboum.saves import KIND
from engine.tictacboum.settings import MIN_PLAYERS
from preau.ui import components, notices, session
from preau.ui.language import language, markdown_safe, t
from preau.ui.progress.scope import Scope
from preau.ui.reading import week
from preau.ui.workshop import set_editor

_LONGEST_SET_NAME = 60
_GRID = "class-grid"


def clicked_child() -> int | None:
    clicks = list(components.events(_GRID))
    return int(clicks[0]["child"]) if clicks else None


def _play(scope: Scope, exercise: Exercise, group: Group) -> None:
    store = session.store()
    planner = store.tic_tac_boum
    usual = planner.plan_of(scope.class_id).settings
    settings = plans.on_what_is_fragile(usual, exercise, group.subject, store.progression(scope.class_id))
    session.go_to_game(KIND, planner.launch_for(scope.class_id, settings, group.children))


def _group(scope: Scope, skill: str, group: Group, at: int) -> None:
    store = session.store()
    members = {child: scope.children[child] for child in group.children}
    exercise = next((offered for offered in registry.offered_in("projector") if offered.skill == skill), None)
    spelling = group.subject if skill in SPELLING_SKILLS else spelling_lessons.first_for(SoundName(group.subject))
    with st.container(border=True, width=236, height="stretch", key=f"card-group-{at}", gap="xsmall"):
        title = charts.sound_name(group.subject, skill, language())
        st.markdown(f"**{markdown_safe(title)}** · {markdown_safe(', '.join(members.values()))}")
        with st.container(horizontal=True, gap="xsmall"):
            can_play = exercise is not None and len(members) >= MIN_PLAYERS
            play = can_play and st.button(t("home.play"), icon=":material/play_arrow:", key=f"group-{at}")
            if spelling:
                sheets = partial(week.own_sheets, store, spelling, store.progression(scope.class_id), members)
                week.download(t("needs.print"), spelling, sheets, key=f"group-sheets-{at}")
        if play and exercise:
            with notices.refusals():
                _play(scope, exercise, group)


def _plain_cell(words: str) -> dict[str, str]:
    return {"text": words, "title": "", "shade": ""}


def _cell(tally: Tally, mastery: Mastery) -> dict[str, str]:
    """A spelling can be fragile, or known, from items that were counted under others."""
    words = charts.short_rate(tally, language()) if tally.chances else ""
    if tally.silent:
        words = f"{words} ∅{tally.silent}".strip()
    title = charts.cell_label(tally, language()) if tally.chances else ""
    if mastery.state == "fragile":
        return {"text": words or "!", "title": title, "shade": "weak"}
    if not tally.chances:
        return _plain_cell("")
    return {"text": words, "title": title, "shade": "good" if mastery.state == "known" else "few"}


def _columns(scope: Scope, progress: Progress, learners: dict[int, Learner]) -> list[str]:
    """The spellings taught latest come first, then the other labels in alphabetical order, and `OTHER` last."""
    labels = set(progress.by_label).union(*(learner.fragile for learner in learners.values()))
    columns = []
    if progress.skill in SPELLING_SKILLS:
        taught = session.store().progression(scope.class_id).taught
        columns = [spelling for spelling in reversed(taught) if spelling in labels]
    columns += sorted(labels - {*columns, OTHER})
    if OTHER in labels:
        columns.append(OTHER)
    return columns


def _grid(scope: Scope, progress: Progress, tallies: dict[int, Tally], learners: dict[int, Learner]) -> None:
    labels = _columns(scope, progress, learners)
    header = [t("progress.child"), t("needs.turns"), t("needs.overall")]
    header += [charts.sound_name(label, progress.skill, language()) for label in labels]
    rows = []
    for child, name in scope.children.items():
        cells = [_plain_cell(str(tallies[child].turns)), _cell(tallies[child], Mastery())]
        known = learners[child].mastery
        cells += [_cell(progress.grid.get((child, label), Tally()), known.get(label, Mastery())) for label in labels]
        rows.append({"id": child, "name": name, "cells": cells})
    components.interactive("reading/grid", {"header": header, "rows": rows}, _GRID)
    st.caption(t("needs.legend"))


def _names_with_counts(scope: Scope, counts: dict[int, int]) -> str:
    return markdown_safe(", ".join(f"{scope.children[child]} ({count})" for child, count in counts.items()))


def _seldom_heard(scope: Scope, tallies: dict[int, Tally]) -> list[str]:
    """A line on those who gave no answer, and one on those who had few turns."""
    lines = []
    most_silent_first = sorted(tallies, key=lambda child: -tallies[child].silent)
    if silences := {child: tallies[child].silent for child in most_silent_first if tallies[child].silent}:
        lines.append(t("needs.silent", names=_names_with_counts(scope, silences)))
    if turns := {child: tallies[child].turns for child in needs.few_turns(tallies)}:
        lines.append(t("needs.few", names=_names_with_counts(scope, turns)))
    return lines


def show(scope: Scope, progress: Progress) -> None:
    skill = progress.skill
    learners = {child: session.store().learner(child, skill) for child in scope.children}
    groups = needs.groups(learners)
    st.subheader(t("needs.title"))
    with st.container(horizontal=True):
        for at, group in enumerate(groups):
            _group(scope, skill, group, at)
    tallies = {child: progress.by_child.get(child, Tally()) for child in scope.children}
    lines = [] if groups else [t("needs.no_group")]
    lines += _seldom_heard(scope, tallies)
    st.markdown("  \n".join(lines))
    _grid(scope, progress, tallies, learners)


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
