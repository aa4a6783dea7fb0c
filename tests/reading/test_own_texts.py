"""A teacher's own texts: what is saved, under which name, and where its corrections go."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.phonics.own import OwnWord
from engine.reading import analysis, edits, library
from engine.reading.corrections import Corrections
from engine.reading.own_texts import OwnText
from engine.school import School
from engine.store.exchange import conflicts
from engine.store.open_text import OpenText
from tests.store.test_records import on_disk
from tests.store.working import carry

THREADS = "Mamie coupe les fils. Elle appelle ses fils."
WOLF = "Un loup rôde dans la forêt, très loin du village."


def typed(store, body, title=""):
    opened = OpenText()
    opened.edit(store, body)
    opened.retitle(store, title)
    return opened


def corrected(store, title="Couture"):
    opened = typed(store, THREADS, title)
    opened.change(store, opened.text.with_reading(THREADS.index("fils"), "fil"))
    return opened


@pytest.mark.parametrize(
    "marked",
    [
        "Ce matin, Mamie coupe les *fils. Elle appelle ses fils.",
        "Mamie coupe les fils du voisin ? Non. Mamie coupe les *fils. Elle appelle ses fils.",
        "Mamie noue les *fils.\n\nPuis elle appelle ses deux fils.",
        "MAMIE COUPE LES *FILS. ELLE APPELLE SES FILS.",
        "Mamie coupe les rubans. Elle appelle ses fils.",
        "Elle appelle ses fils.",
    ],
)
def test_a_correction_follows_its_word_and_goes_with_it(marked):
    text = OwnText(THREADS).with_reading(THREADS.index("fils"), "fil").edited(marked.replace("*", ""))
    assert text.corrections.readings == ({marked.index("*"): "fil"} if "*" in marked else {})


def test_the_sounds_of_a_compound_do_not_pass_to_one_of_its_parts():
    text = OwnText("Un arc-en-ciel brille.").with_reading(3, "aRk@sjEl")
    assert text.edited("Un arc brille.").corrections.readings == {}


def test_a_choice_of_an_earlier_release_holds_until_that_place_is_corrected(store):
    store.choices.put("fils", {"trois": "fil", "": "fil"})
    text = OwnText("Trois fils, trois fils.").with_reading(18, "fis")
    placed = analysis.place_words(text.body, choices=store.choices.all(), corrections=text.corrections)
    assert [word.sounds for word, *_ in placed[1::2]] == ["fil", "fis"]


def test_a_liaison_needs_both_of_its_words():
    text = OwnText("Il est ici.").with_liaison(3, True)
    assert text.edited("Oui, il est ici.").corrections.liaisons == {8: True}
    assert text.edited("Il est bien ici.").corrections.liaisons == {}


@given(st.text("aeéls'’ʼ- .\n\u0301\u00ad2", max_size=30))
def test_no_word_loses_its_correction_when_a_line_is_added_above(body):
    starts = [placed.start for placed in analysis.place_words(body)]
    moved = edits.followed(Corrections(dict.fromkeys(starts, "a")), body, f"Titre\n{body}")
    assert list(moved.readings) == [start + len("Titre\n") for start in starts]


def test_a_text_is_saved_once_as_it_is_typed_and_its_title_renames_it(store):
    opened = OpenText()
    for body in ("K", "Un", "Un lou", "Un loup rôde dna", WOLF):
        opened.edit(store, body)
    assert store.texts.names() == ["Un loup rôde dans la forêt, très loin…"]
    opened.retitle(store, " Le  loup ")
    assert store.texts.all() == {"Le loup": OwnText(WOLF, "Le loup")}
    assert OpenText.last(store) == opened


def test_a_title_can_come_first(store):
    opened = typed(store, "", "Le loup")
    assert store.texts.names() == []
    opened.edit(store, WOLF)
    assert store.texts.names() == ["Le loup"]


@pytest.mark.parametrize("body", [WOLF, "", "U"])
def test_a_text_that_replaces_another_has_neither_its_title_nor_its_place(store, body):
    opened = corrected(store)
    before = opened.text
    assert opened.edit(store, body) == "Couture"
    assert (opened.text, store.texts.get("Couture")) == (OwnText(body), before)
    opened.edit(store, THREADS)
    assert (opened.name, opened.text) == ("Couture", before)


def test_an_excerpt_keeps_its_corrections_and_spares_the_whole(store):
    opened = corrected(store)
    opened.edit(store, "coupe les fils.")
    assert (opened.text.corrections.readings, store.texts.get("Couture").body) == ({10: "fil"}, THREADS)


def test_two_texts_can_have_one_title_and_a_duplicate_is_changed_alone(store):
    typed(store, WOLF, "Lundi")
    opened = typed(store, THREADS, "Lundi")
    opened.duplicate(store)
    opened.edit(store, f"{THREADS} Fin.")
    assert {name: text.body for name, text in store.texts.all().items()} == {
        "Lundi": WOLF,
        "Lundi (2)": THREADS,
        "Lundi (3)": f"{THREADS} Fin.",
    }
    opened.delete(store)
    assert (store.texts.names(), OpenText.last(store)) == (["Lundi", "Lundi (2)"], OpenText())


def test_a_text_of_preau_s_becomes_hers_only_once_she_changes_it(store):
    story = library.texts()[0]
    opened = OpenText()
    opened.open_story(store, story)
    assert (store.texts.names(), OpenText.last(store).text.title) == ([], story.title)
    opened.edit(store, f"{story.body} Fin.")
    assert store.texts.names() == [story.title]


def test_one_tab_never_writes_over_another(store):
    first = corrected(store)
    second = OpenText.last(store)
    first.edit(store, f"{THREADS} Un.")
    assert second.is_stale(store)
    second.edit(store, f"{THREADS} Deux.")
    assert [text.body for text in store.texts.all().values()] == [f"{THREADS} Un.", f"{THREADS} Deux."]


def test_the_one_text_of_an_earlier_release_joins_her_texts(store):
    store.drafts.put("text", {"body": "La poule a vu un loup."})
    assert OpenText.last(store).name == OpenText.last(store).name == "La poule a vu un loup."


def test_a_text_too_long_to_save_spares_the_one_before(store):
    opened = corrected(store)
    opened.edit(store, THREADS + "a" * analysis.MAX_CHARACTERS)
    assert (opened.name, store.texts.get("Couture").body) == ("", THREADS)


def test_a_word_that_was_taught_can_be_forgotten(store):
    store.learn(OwnWord("Zoumila", "zumila"))
    store.learn(OwnWord("chapimou", "Sapimu", ("ch/start",)))
    assert store.learnt.has_sounds("zoumila")
    store.learnt.forget_sounds("zoumila")
    store.learnt.forget_sounds("chapimou")
    assert list(store.own_words().words.values()) == [OwnWord("chapimou", "", ("ch/start",))]


def test_texts_go_between_two_computers_and_a_conflict_keeps_both(tmp_path, clock):
    school, home = (School(tmp_path / place / "preau.sqlite3", clock) for place in ("school", "home"))
    at_school = corrected(school)
    carry(school, home)
    assert home.texts.all() == school.texts.all()

    at_home = OpenText()
    at_home.open_saved(home, "Couture")
    at_home.edit(home, f"Ce soir, {THREADS}")
    at_school.change(school, at_school.text.with_liaison(0, False))
    carry(home, school)
    (conflict,) = conflicts.pending(school)
    assert "Mamie coupe" in conflict.entry.worded(conflict.field, conflict.lost).in_language("fr")
    conflicts.take_back(school, conflict)
    kept = {text.body: text.corrections for text in school.texts.all().values()}
    assert kept == {text.body: text.corrections for text in (at_home.text, at_school.text)}


def test_an_erased_child_leaves_her_texts_and_the_corrections_stay_on_their_words(store):
    class_id = store.classes.create("CP", ["Chlodwig", "Noé"])
    opened = typed(store, "Chlodwig coupe les fils.", "Couture")
    opened.change(store, opened.text.with_reading(19, "fil"))
    store.erase(class_id, 1)
    text = store.texts.get("Couture")
    assert text.corrections.readings == {text.body.index("fils"): "fil"}
    assert b"chlodwig" not in on_disk(store)
