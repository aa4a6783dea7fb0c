"""Correcting what was read from a file, before it is saved."""

from playwright.sync_api import expect

from tests.browser.conftest import choose, press, previewed, settled, tick, wait_until

ACCENTS = "Les accents sont faux"


def give(page, content):
    page.locator("input[type=file]").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": content})


def test_a_class_list_from_dos_is_named_so_and_a_name_is_corrected(visit):
    page = visit.open("classes")
    give(page, "ROY Léa\nPAGE Tmo\nBLANC Inès".encode("cp850"))
    choose(page, ACCENTS, "UTF-8")
    expect(page.get_by_text("Choisissez-en un autre")).to_be_visible()
    choose(page, ACCENTS, "MS-DOS")
    wait_until(page, lambda: previewed(page) == ["Léa", "Tmo", "Inès"])
    page.get_by_role("textbox", name="Prénom").nth(1).fill("Tom")
    press(page, "Enregistrer la classe")
    wait_until(page, visit.store.classes.all)
    (class_id,) = visit.store.classes.all()
    assert sorted(visit.store.classes.children(class_id).values()) == ["Inès", "Léa", "Tom"]


def test_a_word_list_from_a_mac_is_named_so_and_a_word_is_corrected(visit):
    page = visit.open("words")
    tick(page, "Mes listes")
    page.get_by_label("Nom", exact=True).fill("Jeudi")
    give(page, "île\nchta".encode("mac_roman"))
    choose(page, ACCENTS, "ancien Mac")
    wait_until(page, lambda: previewed(page) == ["île", "chta"])
    page.locator(".lines").get_by_role("textbox").last.fill("chat")
    press(page, "Enregistrer")
    wait_until(page, lambda: visit.store.word_lists.get("Jeudi") == ("île", "chat"))


def test_a_text_from_dos_is_read_again_once_named_so(visit):
    page = visit.open("texts")
    press(page, "Ouvrir un fichier")
    give(page, "Où est Léa ?".encode("cp850"))
    expect(page.get_by_role("combobox", name=ACCENTS)).to_be_visible()
    choose(page, ACCENTS, "MS-DOS")
    expect(page.locator("textarea")).to_have_value("Où est Léa ?")
    page.locator("textarea").fill("Léa lit.")
    expect(page.get_by_text(ACCENTS)).to_have_count(0)


def test_a_file_past_the_limit_is_refused_in_french_however_large(visit, tmp_path):
    huge = tmp_path / "film.zip"
    with huge.open("wb") as file:
        file.truncate(3_000_000_000)
    page = visit.open("classes")
    page.locator("input[type=file]").set_input_files(huge)
    expect(page.locator(".too-big")).to_be_visible()
    assert "dépasse la limite de 100" in page.locator(".too-big").get_attribute("data-message")


def test_a_used_file_leaves_the_server_s_memory(visit):
    page = visit.open("classes")
    give(page, b"Tom\nHugo")
    wait_until(page, lambda: previewed(page) == ["Tom", "Hugo"])
    settled(page)
    metrics = page.request.get(f"{visit.server.url}/_stcore/metrics?families=cache_memory_bytes").text()
    held = [line for line in metrics.splitlines() if "UploadedFileManager" in line]
    assert "cache_memory_bytes" in metrics
    assert all(line.endswith(" 0") for line in held)
