"""Editing a scenario in tables."""

from itertools import combinations
from typing import Any

import pandas as pd
import streamlit as st
from streamlit import column_config

from engine.files import documents
from engine.notmyturn.formats import editing
from engine.notmyturn.rules.scenario import COLOURS, MAX_TURNS, Scenario
from engine.store.names import MAX_LENGTH
from engine.texts import Phrase
from preau.ui import widgets
from preau.ui.language import language, say, t

_KINDS = ("simple", "complex", "urgent")


def _tasks(origin: Scenario, key: str) -> list[dict[str, Any]]:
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
        "consequence_kind": choice("consequence_kind", {kind: t(f"kind.{kind}") for kind in _KINDS[:2]}),
    }
    st.subheader(t("scenario.tasks"))
    st.caption(t("scenario.tasks_help"))
    rows = pd.DataFrame(editing.task_rows(origin, language()))
    edited = st.data_editor(
        rows,
        column_config=columns,
        num_rows="add",
        hide_index=True,
        height="content",
        placeholder="",
        key=f"{key}-tasks",
        alt=t("scenario.tasks"),
    )
    return editing.tasks_from(
        ({str(k): v for k, v in row.items()} for row in edited.to_dict("records")), origin, language()
    )


def _kinds(origin: Scenario, key: str) -> dict[str, Any]:
    st.subheader(t("scenario.costs"))
    kinds = origin.kinds.model_dump()
    titles = [t("scenario.length"), *(t("scenario.cost", n=crew) for crew in range(1, 5))]
    rows = pd.DataFrame(
        [[kinds[k]["turns"], *kinds[k]["costs"]] for k in _KINDS], [t(f"kind.{k}") for k in _KINDS], titles
    )
    columns = {title: column_config.NumberColumn(min_value=0, max_value=30, step=1, required=True) for title in titles}
    edited = st.data_editor(
        rows, column_config=columns, disabled=["_index"], key=f"{key}-kinds", alt=t("scenario.costs")
    )
    return {
        kind: {"turns": turns, "costs": costs}
        for kind, (turns, *costs) in zip(_KINDS, edited.to_numpy().tolist(), strict=True)
    }


def _doors(origin: Scenario, key: str) -> list[tuple[int, int]]:
    st.subheader(t("scenario.doors"))
    present = {frozenset(door): door for door in origin.doors}
    doors = present | {
        frozenset(pair): pair
        for pair in combinations(sorted(r.id for r in origin.rooms), 2)
        if frozenset(pair) not in present
    }
    return widgets.several(
        t("scenario.doors"),
        list(doors.values()),
        present.values(),
        lambda door: t("scenario.door", a=min(door), b=max(door)),
        key=f"{key}-doors",
        label_visibility="collapsed",
        wrap=True,
    )


def numbers(origin: Scenario, key: str) -> dict[str, Any]:
    with st.container(horizontal=True):
        name = st.text_input(t("common.name"), say(origin.name), MAX_LENGTH, f"{key}-name")
        limits = {"energy": (1, 30), "rest": (0, 30), "turns": (1, MAX_TURNS)}
        changes = {
            field: st.number_input(
                t(f"scenario.{field}"), *limits[field], getattr(origin, field), key=f"{key}-{field}", width=150
            )
            for field in limits
        }
    return changes | {"name": origin.name if name == say(origin.name) else Phrase(name, name)}


def tables(origin: Scenario, key: str) -> dict[str, Any]:
    changes: dict[str, Any] = {"tasks": _tasks(origin, key)}
    with st.container(key="wide-scenario"):
        left, right = st.columns(2, gap="medium")
    with left:
        changes["kinds"] = _kinds(origin, key)
    with right:
        changes["doors"] = _doors(origin, key)
    return changes


def checked(origin: Scenario, changes: dict[str, Any]) -> Scenario:
    return documents.validate(Scenario, origin.model_dump() | changes)
