from playwright.sync_api import expect

from tests.browser.conftest import click, control, press, tick
from tests.browser.test_workshop import downloaded
from tests.printing.reading import pages


def test_a_text_is_measured_coloured_corrected_copied_and_printed(visit):
    class_id = visit.store.classes.create("CP", ["Léa", "Noé"])
    page = visit.open("texts", permissions=["clipboard-read"])
    page.get_by_label("Collez ou écrivez").fill("La poule a vu <b>Zoumila</b>.\nTrois fils !")
    press(page, "Nous en sommes")
    click(control(page, "spelling-ch"))
    page.keyboard.press("Escape")
    expect(page.get_by_text("moins des deux tiers")).to_be_visible()
    click(page.locator(".st-key-sight-trois button"))
    expect(page.locator(".st-key-sight-trois")).to_have_count(0)
    assert "trois" in visit.store.progression(class_id).sight_words
    tick(page, "Arcs")
    expect(page.locator(".text .page")).to_have_text("La poule a vu <b>Zoumila</b>. Trois fils !")

    for mark, way in (("guessed", 0), ("ambiguous", 1)):
        click(page.locator(f".unit.{mark}"))
        click(control(page, f"way-{way}"))
        expect(page.locator(f".unit.{mark}")).to_have_count(0)
    assert visit.store.own_words().words["zoumila"].sounds == "zumila"
    assert visit.store.choices.get("fils")["trois"] == "fil"

    click(control(page, "copy"))
    copied = page.evaluate(
        "navigator.clipboard.read().then(([item]) => item.getType('text/html')).then(blob => blob.text())"
    )
    assert ">pou</span>" in copied
    assert "<b>" not in copied
    assert "Lapouleavu" in "".join(pages(downloaded(page, "Imprimer"))[0].split())
