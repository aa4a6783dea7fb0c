"""The class grid: a row for each child, and a column for each spelling or sound."""

from collections.abc import Collection
from typing import TypedDict

import streamlit as st

from engine.exercises.exercise import SPELLING_SKILLS
from engine.learning.mastery import Mastery, State
from engine.progress import charts
from engine.progress.measures import OTHER, Progress, Tally
from engine.progress.needs import Profile
from preau.ui import components, session
from preau.ui.language import language, t
from preau.ui.progress import chart_view
from preau.ui.progress.scope import Scope

_STATES_KEY, _RATES_KEY = "class-states", "class-grid"
# In the legend's order. Each state has a mark, so that colour is never the only cue.
_MARKS: dict[State, str] = {"fragile": "!", "learning": "•", "known": "✓", "unseen": ""}
_SHADES: dict[State, str] = {"fragile": "weak", "learning": "few", "known": "good", "unseen": ""}


class _Cell(TypedDict):
    text: str
    title: str
    shade: str


def clicked_child() -> int | None:
    clicks = [*components.events(_STATES_KEY), *components.events(_RATES_KEY), *components.events(chart_view.KEY)]
    return int(clicks[0]["child"]) if clicks else None


def _state(profile: Profile, label: str) -> State:
    return profile.learner.mastery.get(label, Mastery()).state


def _in_order(labels: Collection[str], taught: Collection[str]) -> list[str]:
    """The spellings taught latest come first, then the other labels in alphabetical order, and `OTHER` last."""
    columns = [spelling for spelling in reversed(list(taught)) if spelling in labels]
    columns += sorted(set(labels) - {*columns, OTHER})
    return [*columns, OTHER] if OTHER in labels else columns


def states(scope: Scope, by_child: dict[int, Profile]) -> None:
    """Every taught spelling, and any other that a child has met. Those who need the most help come first."""
    taught = session.store().progression(scope.class_id).taught
    labels = _in_order(set(taught).union(*(profile.learner.mastery for profile in by_child.values())), taught)
    rows = []
    for child in sorted(by_child, key=lambda child: (-len(by_child[child].to_work_on), not by_child[child].confusions)):
        profile = by_child[child]
        rows.append(
            {
                "id": child,
                "name": scope.children[child],
                "confusions": [confusion.worded(language()) for confusion in profile.confusions],
                "states": [_state(profile, label) for label in labels],
            }
        )
    legend = {
        state: {"text": mark, "title": t(f"needs.{state}"), "shade": _SHADES[state]} for state, mark in _MARKS.items()
    }
    view = {"titles": [t("progress.child"), t("needs.confusions")], "labels": labels, "rows": rows, "legend": legend}
    components.interactive("reading/states", view, _STATES_KEY)
    st.caption(t("needs.states_help"))


def _rate(tally: Tally, state: State = "unseen") -> _Cell:
    """A spelling can be fragile from items that were counted under others."""
    if not tally.chances and state != "fragile":
        return {"text": "", "title": "", "shade": ""}
    words = [charts.short_rate(tally, language())]
    if tally.silent:
        words.append(f"∅{tally.silent}")
    is_settled = state in ("fragile", "known")
    if is_settled:
        words.append(_MARKS[state])
    shade = _SHADES[state if is_settled else "learning"]
    return {"text": " ".join(words).strip(), "title": charts.cell_label(tally, language()), "shade": shade}


def rates(scope: Scope, progress: Progress, by_child: dict[int, Profile]) -> None:
    """Over the period, in the order of the class's list."""
    taught = session.store().progression(scope.class_id).taught if progress.skill in SPELLING_SKILLS else ()
    labels = _in_order(set(progress.by_label).union(*(profile.fragile for profile in by_child.values())), taught)
    header = [t("progress.child"), t("needs.turns"), t("needs.overall")]
    header += [charts.sound_name(label, progress.skill, language()) for label in labels]
    rows = []
    for child, name in scope.children.items():
        overall = progress.by_child.get(child, Tally())
        cells = [_Cell(text=str(overall.turns), title="", shade=""), _rate(overall)]
        cells += [_rate(progress.grid.get((child, label), Tally()), _state(by_child[child], label)) for label in labels]
        rows.append({"id": child, "name": name, "cells": cells})
    components.interactive("reading/grid", {"header": header, "rows": rows}, _RATES_KEY)
    st.caption(t("needs.legend"))
