"""Editing a scenario in tables."""

import json
from itertools import combinations
from typing import Any

import pandas as pd
import streamlit as st
from streamlit import column_config

from engine.notmyturn.formats.editing import Draft
from engine.notmyturn.rules.scenario import COLOURS, MAX_TURNS, Scenario
from engine.store.names import MAX_LENGTH
from preau.ui import widgets
from preau.ui.language import language, say, t

_KINDS = ("simple", "complex", "urgent")
_CONSEQUENCE_KINDS = ("simple", "complex")


def _tasks(origin: Scenario, draft: Draft, key: str) -> list[dict[str, Any]]:
    rooms = {room.id: f"{room.id} {say(room.name)}" for room in origin.rooms}

    def choice(column: str, labels: dict[Any, str]) -> Any:
        return column_config.SelectboxColumn(
            t(f"scenario.{column}"),
            options=list(labels),
            format_func=labels.__getitem__,
            width=30 + 8 * max(map(len, labels.values())),
        )

    columns = {
        "id": None,
        "keep": column_config.CheckboxColumn(t("scenario.keep"), default=True, width=85),
        "turn": column_config.NumberColumn(t("scenario.turn"), min_value=1, max_value=MAX_TURNS, step=1, width=70),
        "name": column_config.TextColumn(t("scenario.name"), max_chars=30),
        "text": column_config.TextColumn(t("scenario.text"), max_chars=120),
        "kind": choice("kind", {kind: t(f"kind.{kind}") for kind in _KINDS}),
        "room": choice("room", rooms),
        "holder": choice("holder", {colour: t(f"colour.{colour}") for colour in COLOURS}),
        "consequence": column_config.TextColumn(t("scenario.consequence"), max_chars=120),
        "consequence_kind": choice("consequence_kind", {kind: t(f"kind.{kind}") for kind in _CONSEQUENCE_KINDS}),
    }
    st.subheader(t("scenario.tasks"))
    st.caption(t("scenario.tasks_help"))
    edited = widgets.grid(
        "scenario-tasks",
        (key, language()),
        pd.DataFrame(draft["tasks"]),
        column_config=columns,
        num_rows="add",
        hide_index=True,
        height="content",
        placeholder="",
        alt=t("scenario.tasks"),
    )
    rows: list[dict[str, Any]] = json.loads(edited.to_json(orient="records"))
    return rows


def _kinds(draft: Draft, key: str) -> dict[str, Any]:
    st.subheader(t("scenario.costs"))
    kinds = draft["kinds"]
    titles = [t("scenario.length"), *(t("scenario.cost", n=crew) for crew in range(1, 5))]
    rows = pd.DataFrame(
        [[kinds[kind]["turns"], *kinds[kind]["costs"]] for kind in _KINDS],
        [t(f"kind.{kind}") for kind in _KINDS],
        titles,
    )
    columns = {title: column_config.NumberColumn(min_value=0, max_value=30, step=1, required=True) for title in titles}
    edited = widgets.grid(
        "scenario-kinds", (key, language()), rows, column_config=columns, disabled=["_index"], alt=t("scenario.costs")
    )
    return {
        kind: {"turns": turns, "costs": costs}
        for kind, (turns, *costs) in zip(_KINDS, json.loads(edited.to_json(orient="values")), strict=True)
    }


def _doors(origin: Scenario, draft: Draft, key: str) -> list[list[int]]:
    st.subheader(t("scenario.doors"))
    present = {frozenset(door): door for door in origin.doors}
    doors = present | {
        frozenset(pair): pair
        for pair in combinations(sorted(room.id for room in origin.rooms), 2)
        if frozenset(pair) not in present
    }
    chosen = widgets.several(
        t("scenario.doors"),
        list(doors.values()),
        [doors[frozenset(door)] for door in draft["doors"] if frozenset(door) in doors],
        lambda door: t("scenario.door", a=min(door), b=max(door)),
        key=f"{key}-doors",
        label_visibility="collapsed",
        wrap=True,
        persist_state=None,
    )
    return [list(door) for door in chosen]


def numbers(draft: Draft, key: str) -> Draft:
    """The draft is what keeps these values."""
    with st.container(horizontal=True):
        name = st.text_input(t("common.name"), draft["name"], MAX_LENGTH, f"{key}-name-{language()}")
        limits = {"energy": (1, 30), "rest": (0, 30), "turns": (1, MAX_TURNS)}
        return {"name": name} | {
            field: st.number_input(
                t(f"scenario.{field}"), *limits[field], draft[field], key=f"{key}-{field}", width=150
            )
            for field in limits
        }


def tables(origin: Scenario, draft: Draft, key: str) -> Draft:
    changes: Draft = {"tasks": _tasks(origin, draft, key)}
    with st.expander(t("folded.scenario"), icon=":material/tune:"), st.container(key="wide-scenario"):
        left, right = st.columns(2, gap="medium")
    with left:
        changes["kinds"] = _kinds(draft, key)
    with right:
        changes["doors"] = _doors(origin, draft, key)
    return changes
