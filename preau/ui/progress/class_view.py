"""Who needs me, and on what."""

from functools import partial

import streamlit as st

from engine.phonics import sets, spelling_lessons
from engine.progress import charts, needs
from engine.progress.measures import MASTERED, OTHER, SPELLING_SKILLS, Progress, Tally
from engine.progress.needs import Group
from engine.tictacboum.saves import KIND
from engine.tictacboum.settings import MIN_PLAYERS, Mode
from preau.ui import components, notices, session
from preau.ui.language import language, markdown_safe, t
from preau.ui.progress.scope import Scope
from preau.ui.reading import week
from preau.ui.workshop import set_editor

_LONGEST_SET_NAME = 60
_GRID = "class-grid"
_MODES: dict[str, Mode] = {"reading": "aloud", "listening": "listening", "finding": "oral"}


def clicked_child() -> int | None:
    clicks = list(components.events(_GRID))
    return int(clicks[0]["child"]) if clicks else None


def _group(scope: Scope, skill: str, group: Group, at: int) -> None:
    store, members = session.store(), {child: scope.children[child] for child in group.children}
    spelling = spelling_lessons.spelling_for(group.sound)
    with st.container(border=True, width=236, height="stretch", key=f"card-group-{at}", gap="xsmall"):
        title = charts.sound_name(group.sound, skill, language())
        st.markdown(f"**{markdown_safe(title)}** · {markdown_safe(', '.join(members.values()))}")
        with st.container(horizontal=True, gap="xsmall"):
            mode = "hunt" if skill == "reading" and not spelling else _MODES.get(skill, "oral")
            play = len(members) >= MIN_PLAYERS and st.button(
                t("home.play"), icon=":material/play_arrow:", key=f"group-{at}"
            )
            if spelling:
                sheets = partial(week.own_sheets, store, spelling, store.progression(scope.class_id), members)
                week.download(t("needs.print"), spelling, sheets, key=f"group-sheets-{at}")
        if play:
            with notices.refusals():
                session.go_to_game(KIND, store.practise(scope.class_id, mode, group.sound, list(members)))


def _shade(tally: Tally) -> str:
    if needs.needs_work(tally):
        return "weak"
    # A child who is right but seldom answers has not shown mastery.
    if tally.has_a_rate and tally.alone >= MASTERED * tally.chances:
        return "good"
    return "few"


def _plain_cell(words: str) -> dict[str, str]:
    return {"text": words, "title": "", "shade": ""}


def _cell(tally: Tally) -> dict[str, str]:
    if not tally.chances:
        return _plain_cell("")
    words = charts.short_rate(tally, language())
    if tally.silent:
        words = f"{words} ∅{tally.silent}".strip()
    return {"text": words, "title": charts.cell_label(tally, language()), "shade": _shade(tally)}


def _columns(scope: Scope, progress: Progress) -> list[str]:
    """The spellings taught latest come first, then the other labels in alphabetical order, and `OTHER` last."""
    labels = set(progress.by_label)
    columns = []
    if progress.skill in SPELLING_SKILLS:
        taught = session.store().progression(scope.class_id).taught
        columns = [spelling for spelling in reversed(taught) if spelling in labels]
    columns += sorted(labels - {*columns, OTHER})
    if OTHER in labels:
        columns.append(OTHER)
    return columns


def _grid(scope: Scope, progress: Progress, tallies: dict[int, Tally]) -> None:
    labels = _columns(scope, progress)
    header = [t("progress.child"), t("needs.turns"), t("needs.overall")]
    header += [charts.sound_name(label, progress.skill, language()) for label in labels]
    rows = []
    for child, name in scope.children.items():
        cells = [_plain_cell(str(tallies[child].turns)), _cell(tallies[child])]
        cells += [_cell(progress.grid.get((child, label), Tally())) for label in labels]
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
    grid = progress.grid
    groups = needs.groups(grid)
    st.subheader(t("needs.title"))
    with st.container(horizontal=True):
        for at, group in enumerate(groups):
            _group(scope, skill, group, at)
    tallies = {child: progress.by_child.get(child, Tally()) for child in scope.children}
    lines = [] if groups else [t("needs.no_group")]
    lines += _seldom_heard(scope, tallies)
    st.markdown("  \n".join(lines))
    _grid(scope, progress, tallies)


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
