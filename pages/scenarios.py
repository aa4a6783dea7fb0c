import streamlit as st

from engine.notmyturn import load_scenario, new_game
from engine.notmyturn.formats import editing, saves
from engine.notmyturn.play.view import replay_view
from engine.notmyturn.rules import scenario
from engine.notmyturn.thinking import generator
from engine.store import names
from engine.texts import Phrase
from preau.assets import picture_url
from preau.ui import components, notices, session, widgets
from preau.ui.language import language, say, t
from preau.ui.notmyturn import scenario_choice, scenario_editor, thinking

store = session.store()
shelf = store.scenarios
available = scenario_choice.available()
edition = widgets.edition("scenario")
in_progress = [source for source in available if store.drafts.get(scenario_choice.draft_name(source))]
# A callback may run while the user leaves for another page, so the address is only written here.
if picked := st.session_state.pop("scenario-picked", None):
    st.session_state["scenario"] = st.query_params["scenario"] = picked
wanted = st.query_params.get("scenario") or st.session_state.get("scenario") or next(iter(in_progress), "")


def show(source: str) -> None:
    st.session_state["scenario"] = st.query_params["scenario"] = source


def keep(new_scenario: scenario.Scenario, replacing: str | None = None) -> str:
    taken = [say(other.name) for other in available.values() if say(other.name) != replacing]
    name = names.unused(names.checked(say(new_scenario.name)), taken)
    shelf.save(name, new_scenario.model_copy(update={"name": Phrase(name, name)}), replacing)
    show(f"own/{name}")
    widgets.start_afresh("scenario")
    return name


with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    st.title(t("nav.scenarios"), width="content")
    source = widgets.pick(
        t("scenario.which"),
        list(available),
        wanted,
        lambda name: say(available[name].name),
        key=f"edited-{wanted}",
        persist_state=None,
        on_change=lambda: st.session_state.update({"scenario-picked": st.session_state[f"edited-{wanted}"]}),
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

origin = available[source]
key = f"scenario-{source}-{edition}"
draft_name = scenario_choice.draft_name(source)
untouched = editing.draft_of(origin, language())
stored = store.drafts.get(draft_name)
draft = editing.translated(stored, origin, language()) if stored else untouched
own_name = source.removeprefix("own/") if source.startswith("own/") else None
changes = scenario_editor.numbers(draft, key)
status = st.container()
top = st.container()
draft = draft | changes | scenario_editor.tables(origin, draft, key)
plan = st.container(width=640)

if draft == untouched:
    if stored:
        store.drafts.delete(draft_name)
else:
    if draft != stored:
        store.drafts.put(draft_name, draft)
    with status.container(horizontal=True, vertical_alignment="center"):
        st.caption(t("scenario.draft"), width="content")
        if widgets.confirmed_delete(t("scenario.discard_warning"), "draft", t("scenario.discard")):
            store.drafts.delete(draft_name)
            widgets.start_afresh("scenario")
            st.rerun()

with top, notices.refusals():
    edited = editing.scenario_from(draft, origin)
    with st.container(key="wide-verdict"):
        left, right = st.columns(2, vertical_alignment="center")
    with right.container(horizontal=True):
        if st.button(t("scenario.play"), type="primary", icon=":material/play_arrow:"):
            st.session_state["play-scenario"] = source if edited == origin else draft_name
            session.leave_game(saves.KIND)
            st.switch_page("pages/not_my_turn.py")
        if st.button(t("common.save"), icon=":material/save:"):
            # With both a new name and new content, it is another scenario.
            is_another = edited.name != origin.name and edited.model_copy(update={"name": origin.name}) != origin
            name = keep(edited, None if is_another else own_name)
            store.drafts.delete(draft_name)
            notices.done(t("common.saved_as", name=name))
        widgets.download(t("common.export"), scenario.dump(edited), f"{say(edited.name)}.json")
        if own_name and widgets.confirmed_delete(t("scenario.delete_warning"), "scenario"):
            shelf.delete(own_name)
            store.drafts.delete(draft_name)
            notices.done(t("common.deleted"))
    with plan:
        components.show(
            "notmyturn/replay", replay_view(new_game(0, scenario=edited), 0, language(), picture_url), "plan", "table"
        )
    with left:
        thinking.verdict(thinking.solution(new_game(0, scenario=edited)))
