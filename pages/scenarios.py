import streamlit as st

from engine.notmyturn import load_scenario, new_game
from engine.notmyturn.formats import saves
from engine.notmyturn.play.view import replay_view
from engine.notmyturn.rules import scenario
from engine.notmyturn.thinking import generator
from engine.store import names
from engine.texts import Phrase
from preau.assets import picture_url
from preau.ui import components, notices, session, widgets
from preau.ui.language import language, say, t
from preau.ui.notmyturn import scenario_choice, scenario_editor, thinking

shelf = session.store().scenarios
available = scenario_choice.available()
wanted = st.session_state.get("scenario", "")


def keep(kept: scenario.Scenario, replacing: str | None = None) -> str:
    taken = [say(other.name) for other in available.values() if say(other.name) != replacing]
    name = names.unused(names.checked(say(kept.name)), taken)
    shelf.save(name, scenario_editor.checked(kept, {"name": Phrase(name, name)}), replacing)
    st.session_state["scenario"] = f"own/{name}"
    st.session_state["scenario-edits"] = st.session_state.get("scenario-edits", 0) + 1
    return f"own/{name}"


edition = st.session_state.get("scenario-edits", 0)
with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    st.title(t("nav.scenarios"), width="content")
    source = widgets.pick(
        t("scenario.which"),
        list(available),
        wanted,
        lambda name: say(available[name].name),
        key=f"edited-{edition}",
        label_visibility="collapsed",
    )
    with st.popover(t("scenario.generate"), icon=":material/casino:", key=f"generate-{edition}"):
        for difficulty in generator.DIFFICULTIES:
            if st.button(t(f"scenario.{difficulty}").capitalize(), width="stretch"):
                keep(scenario_choice.drawn(difficulty))
                notices.done(t("common.saved"))
    with st.popover(t("common.import"), icon=":material/upload:", key=f"import-{edition}"), notices.refusals():
        if file := widgets.upload(t("scenario.import"), f"scenario-file-{edition}", 1):
            keep(load_scenario(file))
            notices.done(t("common.imported"))

# The tables start afresh in another language, so they start from the edits made so far.
draft = st.session_state.setdefault(f"draft-{source}-{edition}", {"base": available[source]})
if st.session_state["language-changed"] or st.session_state["arrived"]:
    draft["base"] = draft.get("edited", draft["base"])
origin, key = draft["base"], f"scenario-{source}-{edition}-{language()}"
own_name = source.removeprefix("own/") if source.startswith("own/") else None
changes = scenario_editor.numbers(origin, key)
top = st.container()
changes |= scenario_editor.tables(origin, key)
plan = st.container(width=640)

with top, notices.refusals():
    draft["edited"] = edited = scenario_editor.checked(origin, changes)
    left, right = st.columns(2, vertical_alignment="center")
    with left:
        thinking.verdict(thinking.solution(new_game(0, scenario=edited)))
    with right.container(horizontal=True):
        if st.button(t("scenario.play"), type="primary", icon=":material/play_arrow:"):
            st.session_state["play-scenario"] = source if edited == available[source] else keep(edited, own_name)
            session.leave_game(saves.KIND)
            st.switch_page("pages/not_my_turn.py")
        if st.button(t("common.save"), icon=":material/save:"):
            keep(edited, own_name)
            notices.done(t("common.saved"))
        widgets.download(t("common.export"), scenario.dump(edited), f"{say(edited.name)}.json")
        if own_name and widgets.confirmed_delete(t("scenario.delete_warning"), "scenario"):
            shelf.delete(own_name)
            notices.done(t("common.deleted"))
    with plan:
        components.show(
            "notmyturn/replay", replay_view(new_game(0, scenario=edited), 0, language(), picture_url), "plan", "table"
        )
