"""What a browser session holds: its store, and its current game of each kind."""

from typing import Any

import streamlit as st

from engine.errors import RefusalError
from engine.live.game import LiveGame
from engine.school import School
from preau import access, menus
from preau.ui import notices


def role() -> access.Role:
    return access.role(st.context.headers, st.context.cookies)


def store() -> School:
    """Checked at each use: in fragments and callbacks too."""
    return access.store(
        st.context.headers, st.context.cookies, lambda: st.session_state.setdefault("guest", access.new_guest_id())
    )


def chosen_door() -> str:
    """Each tab has its own, and a new one starts on the last that was chosen. Empty until one is."""
    if role() != "teacher":
        return ""
    if "chosen-door" not in st.session_state:
        st.session_state["chosen-door"] = (store().drafts.get("door") or {}).get("name", "")
    return str(st.session_state["chosen-door"]) if st.session_state["chosen-door"] in menus.DOORS else ""


def door() -> str:
    return chosen_door() or menus.DOORS[0]


def choose_door(name: str) -> None:
    st.session_state["chosen-door"] = name
    store().drafts.put("door", {"name": name})


def current_game(kind: str, of_a_patient: bool = False) -> LiveGame[Any] | None:
    """The id is in the URL too, so that a refresh finds it. Any game of a patient opens on their page alone."""
    game_id = st.query_params.get("game") or st.session_state.get(kind)
    if not game_id:
        return None
    try:
        live = store().live.open(game_id)
        if live.is_private != of_a_patient or not (of_a_patient or live.activity.kind == kind):
            raise RefusalError("no_such_game")
    except RefusalError as refusal:
        notices.show(refusal)
        leave_game(kind)
        return None
    st.session_state[kind] = game_id
    if st.query_params.get("game") != game_id:
        st.query_params["game"] = game_id
    return live


def leave_game(kind: str) -> None:
    st.session_state.pop(kind, None)
    st.query_params.pop("game", None)


def go_to_game(kind: str, game_id: str) -> None:
    """An activity's page is named after its kind."""
    st.session_state[kind] = game_id
    st.switch_page(f"pages/{kind.replace('-', '_')}.py", query_params={"game": game_id})


def start_game(game: object, title: str = "") -> None:
    games = store().games
    go_to_game(games.activity_of(game).kind, games.add(game, title=title))


def chosen_class() -> int | None:
    """The class last looked at, or else the first."""
    classes = store().classes.all()
    return wanted if (wanted := wanted_class()) in classes else next(iter(classes), None)


def wanted_class() -> int:
    """Each tab has its own, and a new or reloaded one starts on the last that was chosen."""
    if "class" not in st.session_state:
        st.session_state["class"] = (store().drafts.get("class") or {}).get("id", -1)
    return int(st.session_state["class"])


def choose_class(class_id: int) -> None:
    st.session_state["class"] = class_id
    store().drafts.put("class", {"id": class_id})


def wanted_patient() -> int:
    """A new or reloaded tab starts on the last one that was looked at."""
    if "patient" not in st.session_state:
        st.session_state["patient"] = (store().drafts.get("patient") or {}).get("id", 0)
    return int(st.session_state["patient"])


def choose_patient(child: int) -> None:
    st.session_state["patient"] = child
    if store().drafts.get("patient") != {"id": child}:
        store().drafts.put("patient", {"id": child})
