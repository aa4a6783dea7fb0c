from playwright.sync_api import expect

from engine.phonics import sets
from tests.browser.conftest import choose, click, menu, press, previewed, settled, tick, wait_until
from tests.files.test_odd_lists import INPUTS
from tests.store.test_records import played, tries


def test_a_line_is_moved_either_way_and_a_column_is_pointed_at(visit):
    page = visit.open("classes")
    page.locator("input[type=file]").set_input_files(INPUTS / "hidden-row.xlsx")
    expect(page.locator(".lines")).to_contain_text("ligne masquée")
    click(page.get_by_role("checkbox", name="Garder Paul PARTI"))
    click(page.get_by_role("checkbox", name="Garder Hugo"))
    wait_until(page, lambda: sorted(previewed(page)) == ["Inès", "Jean Baptiste", "Léa", "Paul"])
    tick(page, "Choisir les colonnes moi-même")
    choose(page, "Prénoms, ou noms entiers", "A · Nom")
    wait_until(page, lambda: previewed(page)[:1] == ["Martin"])


def test_no_link_is_made_unseen_and_an_import_is_undone(visit):
    classes = visit.store.classes
    class_id = classes.create("CP", ["Inès", "Lucas", "Lou"])
    played(visit.store, class_id, "chat", "chou", "chien")
    page = visit.open("classes")
    settled(page)
    tick(page, "Ajouter des élèves, ou importer de nouveau la liste")
    page.locator("textarea").fill("Inès B.\nLucas ROY\nMarie-Lou PAGE")
    expect(page.get_by_role("combobox", name="Lucas")).to_have_value("Lucas, déjà dans la classe")
    expect(page.get_by_role("button", name="Enregistrer la classe")).to_be_disabled()
    choose(page, "Inès", "Un nouvel élève")
    choose(page, "Lucas", "Un nouvel élève")
    choose(page, "Marie", "Lou, déjà")
    press(page, "Enregistrer la classe")
    assert sorted(classes.children(class_id).values()) == ["Inès", "Inès B.", "Lou", "Lucas", "Lucas R."]
    assert tries(visit.store, class_id) == {"Inès": 1, "Lucas": 1, "Lou": 1}
    page.reload()
    press(page, "Annuler le dernier import")
    expect(page.get_by_text("3 élèves")).to_be_visible()


def test_merging_moving_erasing_and_the_list_of_games(visit):
    store = visit.store
    cp, ce1 = store.classes.create("CP", ["Lou", "Marie-Lou", "Ysolde"]), store.classes.create("CE1", ["Tom", "Eva"])
    played(store, cp, "chat", "chou")
    played(store, ce1, "chat")
    store.sets.save("Pour Ysolde", sets.of_sounds("Pour Ysolde", ["ch"]))
    page = visit.open("classes")
    tick(page, "Lou")
    press(page, "Fusionner")
    choose(page, "deuxième fiche", "Marie-Lou")
    press(page, "même enfant")
    tick(page, "Lou")
    press(page, "Changer de classe")
    press(page, "Déplacer Lou")
    assert tries(store, ce1) == {"Tom": 1, "Lou": 2}
    tick(page, "Ysolde")
    press(page, "Supprimer cet élève")
    press(page, "Oui, supprimer")
    page.get_by_label("Série de sons").fill("ch")
    page.keyboard.press("Enter")
    settled(page)
    press(page, "Renommer")
    assert store.sets.names() == ["ch"]

    menu(page, "Plus", "Parties")
    page.get_by_label("Chercher").fill("ce1 clavier")
    expect(page.get_by_text("1 partie", exact=True)).to_be_visible()
    press(page, "Nommer")
    page.get_by_label("Nom de la partie").fill("Essai")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Essai · CE1")).to_be_visible()
    press(page, "Supprimer")
    press(page, "Oui, supprimer")
    assert tries(store, ce1) == {"Lou": 2}


def test_a_word_in_capitals_is_asked_about(visit):
    page = visit.open("words")
    tick(page, "Mes listes")
    page.get_by_label("Nom", exact=True).fill("Jeudi")
    page.locator("textarea").fill("Son [ch] : PECHE - VACHE")
    expect(page.locator(".left")).to_contain_text("étiquette")
    press(page, "Enregistrer")
    expect(page.get_by_text("attend une réponse")).to_be_visible()
    tick(page, "pêche")
    press(page, "Enregistrer")
    assert visit.store.word_lists.get("Jeudi") == ("pêche", "vache")
