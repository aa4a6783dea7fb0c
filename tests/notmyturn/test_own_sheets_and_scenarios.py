"""Saving a score sheet again, playing an edited scenario, and rewriting a task."""

from types import SimpleNamespace

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from engine.notmyturn import new_game
from engine.notmyturn.formats import editing
from engine.notmyturn.rules.scenario import built_in
from engine.texts import Phrase, catalogue
from preau.ui import components, session, widgets
from preau.ui.notmyturn import scenario_choice, thinking
from tests.notmyturn.playing import worked
from tools.harness import ROOT


@pytest.fixture
def opened(store, monkeypatch):
    """Each call is a reload: a new session, with only what is stored."""
    monkeypatch.setattr(session, "store", lambda: store)
    monkeypatch.setattr(session, "role", lambda: "teacher")
    monkeypatch.setattr(st, "switch_page", lambda *_, **__: None)
    monkeypatch.setattr(components, "show", lambda *_: None)
    monkeypatch.setattr(thinking, "solution", lambda game: SimpleNamespace(game=new_game(0)))

    def open_page(name, **state):
        page = AppTest.from_file(ROOT / "pages" / f"{name}.py", default_timeout=120)
        for key, value in state.items():
            page.session_state[key] = value
        return page.run()

    return open_page


def press(page, label):
    next(button for button in page.button if button.label == label).click().run()
    assert not page.exception


@pytest.fixture
def save_sheet(store, opened):
    def save(cell, title="", as_new=False, **changes):
        typed = {"cells": [[cell, "", "", ""]], "title": title} | changes
        store.drafts.put("score-sheet", (store.drafts.get("score-sheet") or {}) | typed)
        page = opened("paper")
        if as_new:
            page.button_group[0].set_value("new")
        press(page, "Enregistrer et revoir")
        return {saved.id: (saved.title, store.games.load(saved.id).game.game) for saved in store.games.all()}

    return save


def test_a_corrected_sheet_replaces_its_game(save_sheet):
    (game_id,) = save_sheet("aller 6", "Lions")
    ((same_id, (_, game)),) = save_sheet("aller 7", "Lions", scenario="built-in/short").items()
    assert (same_id, game.state.rooms[0], game.scenario) == (game_id, 7, built_in("short"))
    assert save_sheet("aller 7", "Les lions") == {game_id: ("Les lions", game)}


def test_a_new_sheet_makes_a_new_game(store, save_sheet, opened):
    first = save_sheet("aller 6", "Lions")
    assert len(save_sheet("aller 7", "Tigres")) == 2
    assert len(save_sheet("aller 8", "Tigres", as_new=True)) == 3
    store.drafts.put("score-sheet", store.drafts.get("score-sheet") | {"cells": []})
    opened("paper")
    games = save_sheet("aller 9", "Tigres")
    assert len(games) == 4
    assert first.items() < games.items()


def test_a_game_that_was_deleted_or_played_on_is_not_written_over(store, save_sheet):
    store.games.delete(*save_sheet("aller 6"))
    (game_id,) = save_sheet("aller 7")
    _, table, _, revision = store.games.load(game_id)
    store.games.commit(game_id, None, table, table.start_choosing().end_turn(), revision)
    games = save_sheet("aller 8")
    assert (len(games), games[game_id][1].turn) == (2, 2)


def test_a_file_corrects_the_game_of_the_file_of_that_name(store, opened, monkeypatch):
    for name, game in (("a.csv", "slow-win"), ("b.csv", "out-of-time"), ("a.csv", "fastest-win")):
        monkeypatch.setattr(widgets, "upload", lambda *_, game=game: worked(game).sheet_bytes())
        monkeypatch.setattr(widgets, "upload_name", lambda _, name=name: name)
        press(opened("paper"), "Enregistrer et revoir")
    assert sorted(saved.step for saved in store.games.all()) == [12, 20]


@pytest.mark.parametrize("source", ["built-in/short", "own/Lundi"])
def test_playing_an_edited_scenario_makes_no_copy_and_spares_the_original(store, opened, source):
    own = built_in("short").model_copy(update={"name": Phrase("Lundi", "Lundi")})
    store.scenarios.save("Lundi", own)
    for energy in (17, 18):
        page = opened("scenarios", scenario=source)
        page.number_input[0].set_value(energy)
        press(page, "Jouer ce scénario")
        assert store.scenarios.all() == {"Lundi": own}
        assert scenario_choice.drafts()[page.session_state["play-scenario"]].energy == energy


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("column", ["text", "consequence"])
def test_a_rewritten_chore_loses_its_joke_and_picture_and_the_others_keep_theirs(column, language):
    booklet = built_in()
    draft = editing.draft_of(booklet, language)
    draft["tasks"][0]["text"] = draft["tasks"][0]["text"].upper() + " !"
    next(row for row in draft["tasks"] if row["id"] == "dog")[column] = "Arroser le cactus"
    for old, new in zip(booklet.chores, editing.scenario_from(draft, booklet).chores, strict=True):
        if old.id == {"text": "dog", "consequence": "vomit"}[column]:
            assert (new.text.fr, new.picture, f"quip.{new.id}" in catalogue()) == ("Arroser le cactus", "", False)
            assert column == "text" or new.name != old.name
        else:
            assert (new.id, new.picture) == (old.id, old.picture)
