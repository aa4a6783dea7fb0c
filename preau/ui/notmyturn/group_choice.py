"""Picking the games that the class talks about, and naming them."""

from contextlib import suppress

import streamlit as st

from engine.errors import RefusalError
from engine.live.rooms import MAX_GROUPS
from engine.notmyturn.formats import saves
from engine.notmyturn.review.columns import Group
from engine.notmyturn.review.just_played import just_played
from engine.store import names
from preau.ui import session, widgets
from preau.ui.language import markdown_safe, t
from preau.ui.notmyturn import game_choice

_SEARCHED = 30
_SAMPLES = ["won", "lost"]


def _is_played_by_a_group(game_id: str) -> bool:
    """A "what if?" and the guided game are not."""
    with suppress(RefusalError):
        options = game_choice.table(game_id).options
        return not options.origin and not options.guided
    return False


def _latest() -> tuple[list[str], int]:
    """In the order in which they were started, and how many more there are."""
    school = session.store()
    candidates = school.games.latest(saves.KIND, _SEARCHED)
    rooms = [room.games for room in school.rooms.all().values()]
    while candidates and not _is_played_by_a_group(candidates[0].id):
        candidates.pop(0)
    found = [saved for saved in just_played(candidates, rooms) if _is_played_by_a_group(saved.id)]
    shown = sorted(found[:MAX_GROUPS], key=lambda saved: (saved.started_at, saved.title))
    return [saved.id for saved in shown], len(found) - len(shown)


def wanted() -> tuple[list[str], int]:
    """The games of the address, or else those just played, or else the samples; and how many do not fit."""
    if "games" in st.query_params:
        linked = list(dict.fromkeys(filter(None, st.query_params["games"].split(","))))
        return linked[:MAX_GROUPS], len(linked[MAX_GROUPS:])
    latest, left_out = _latest()
    return latest or _SAMPLES, left_out


def load(game_ids: list[str]) -> dict[str, Group]:
    """Without those that were deleted or damaged."""
    groups: dict[str, Group] = {}
    for number, game_id in enumerate(game_ids, 1):
        try:
            table = game_choice.table(game_id)
        except RefusalError:
            continue
        if saved := session.store().games.find(game_id):
            title = saved.title or t("groups.numbered", n=number)
        else:
            title = t("groups.sample", n=number)
        name = names.unused(title, (group.name for group in groups.values()))
        groups[game_id] = Group(name, table.game, table.options.bots)
    return groups


def _rename(game_id: str, key: str) -> None:
    session.store().games.rename(game_id, st.session_state[key])


def _back_to_the_latest() -> None:
    st.query_params.pop("games", None)


def controls(groups: dict[str, Group]) -> None:
    """The choice is in the address, so that a reload keeps it."""
    labels = game_choice.labels(groups)
    key = f"compared-{list(groups)}"

    def follow() -> None:
        st.query_params["games"] = ",".join(st.session_state[key])

    widgets.several(
        t("groups.games"),
        list(labels),
        groups,
        labels.__getitem__,
        max_selections=MAX_GROUPS,
        key=key,
        persist_state=None,
        on_change=follow,
        wrap=True,
    )
    if "games" in st.query_params:
        st.button(t("groups.latest"), icon=":material/history:", on_click=_back_to_the_latest)
    for game_id, group in groups.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            if saved := session.store().games.find(game_id):
                title_key = f"title-{game_id}-{saved.title}"
                st.text_input(
                    t("saved.title"),
                    saved.title,
                    names.MAX_LENGTH,
                    title_key,
                    placeholder=group.name,
                    label_visibility="collapsed",
                    on_change=_rename,
                    args=(game_id, title_key),
                )
            link = t("groups.replay", name=markdown_safe(group.name))
            st.page_link("pages/replay.py", label=link, icon=":material/monitoring:", query_params={"game": game_id})
