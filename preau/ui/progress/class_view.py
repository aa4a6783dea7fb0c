"""Who needs me, and on what."""

from functools import partial

import streamlit as st

from engine.phonics import sets, spelling_lessons
from engine.progress import charts, needs, queries
from engine.progress.measures import MASTERED, Progress, Tally
from engine.progress.needs import Grid, Group
from engine.tictacboum.saves import KIND
from engine.tictacboum.settings import MIN_PLAYERS, Mode
from preau.ui import components, notices, session
from preau.ui.language import language, markdown_safe, t
from preau.ui.progress.scope import Scope
from preau.ui.reading import week
from preau.ui.workshop import set_editor

_GRID = "class-grid"
_MODES: dict[str, Mode] = {"reading": "aloud", "listening": "listening", "finding": "oral"}


def clicked_child() -> int | None:
    return next((int(event["child"]) for event in list(components.events(_GRID))), None)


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


def _cell(tally: Tally | None) -> dict[str, str]:
    if not tally or not tally.turns:
        return {"text": "", "title": "", "shade": ""}
    rate = t("progress.percent", n=tally.success) if tally.has_a_rate else f"{tally.alone}/{tally.attempts}"
    text = " ".join([*[rate] * bool(tally.attempts), *[f"∅{tally.silent}"] * bool(tally.silent)])
    is_good = tally.has_a_rate and tally.alone >= MASTERED * tally.turns
    shade = "weak" if needs.needs_work(tally) else "good" if is_good else "few"
    return {"text": text, "title": charts.cell_label(tally, language()), "shade": shade}


def _grid(scope: Scope, skill: str, grid: Grid, tallies: dict[int, Tally]) -> None:
    """In reading, the latest spellings come first."""
    order = list(reversed(session.store().progression(scope.class_id).taught)) if skill == "reading" else []
    sounds = sorted(
        {sound for _, sound in grid}, key=lambda sound: (order.index(sound) if sound in order else len(order), sound)
    )
    header = [
        t("progress.child"),
        t("needs.turns"),
        t("needs.overall"),
        *(charts.sound_name(one, skill, language()) for one in sounds),
    ]
    rows = [
        {
            "id": child,
            "name": name,
            "cells": [
                {"text": str(tallies[child].turns), "title": "", "shade": ""},
                _cell(tallies[child]),
                *(_cell(grid.get((child, sound))) for sound in sounds),
            ],
        }
        for child, name in scope.children.items()
    ]
    components.interactive("reading/grid", {"header": header, "rows": rows}, _GRID)
    st.caption(t("needs.legend"))


def show(scope: Scope, skill: str) -> None:
    grid = queries.grid(session.store().database, list(scope.children), scope.since, skill)
    tallies, groups = needs.by_child(grid, list(scope.children)), needs.groups(grid)
    st.subheader(t("needs.title"))
    with st.container(horizontal=True):
        for at, group in enumerate(groups):
            _group(scope, skill, group, at)
    quiet = sorted((child for child in tallies if tallies[child].silent), key=lambda child: -tallies[child].silent)
    lines = [] if groups else [t("needs.no_group")]
    if quiet:
        lines.append(
            t(
                "needs.silent",
                names=markdown_safe(", ".join(f"{scope.children[c]} ({tallies[c].silent})" for c in quiet)),
            )
        )
    if few := needs.few_turns(tallies):
        lines.append(
            t("needs.few", names=markdown_safe(", ".join(f"{scope.children[c]} ({tallies[c].turns})" for c in few)))
        )
    st.markdown("  \n".join(lines))
    _grid(scope, skill, grid, tallies)


def next_sounds(measured: Progress) -> None:
    """For finding words: the weakest sounds make a set."""
    if weak := measured.to_work_on:
        with st.container(border=True, horizontal=True, vertical_alignment="center", key="card-next"):
            listed = [f"[{sound}] {charts.cell_label(tally, language())}" for sound, tally in weak.items()]
            st.markdown(markdown_safe(t("progress.next_list", sounds=listed)), width="stretch")
            if st.button(t("progress.make_set"), icon=":material/graphic_eq:"):
                set_editor.add(sets.of_sounds(t("progress.set_name", sounds=list(weak))[:60], list(weak)))
                st.switch_page("pages/sets.py")
