import datetime

import pytest
from playwright.sync_api import expect

from engine.school import screenings
from engine.school.clinic import Clinic
from engine.speech import pictures, said, sounds
from tests.browser.conftest import click, control, press, settled, tick, wait_until
from tests.browser.test_every_page import serious_findings
from tests.browser.test_workshop import downloaded
from tests.printing.reading import pages


@pytest.mark.long
def test_a_screening_is_scored_by_keys_by_touch_and_by_typing(visit):
    clinic = Clinic(visit.store)
    child = clinic.admit("Inès **x**")
    words = pictures.words()
    page = visit.open(f"visit?game={screenings.start(clinic, child, datetime.date.today())}")
    standing = page.locator(".standing")
    expect(standing).to_contain_text("1 /")
    for key in ("Space", "s", "a", "Digit1", "Digit1"):
        page.keyboard.press(key)
    expect(standing).to_contain_text("4 /")
    control(page, "accept").dblclick(delay=75)
    expect(standing).to_contain_text("5 /")
    page.reload()
    click(control(page, "sound-0"))
    expect(control(page, "usual-0")).to_be_visible()
    assert serious_findings(page) == []
    click(control(page, "usual-0"))
    expect(standing).to_contain_text("6 /")
    page.keyboard.press("m")
    page.keyboard.type("/sa ga/\n")
    expect(page.locator(".result")).to_have_text(f"/sa{sounds.G}a/")
    page.keyboard.press("l")
    click(control(page, "word-1"))
    expect(page.locator(".result")).to_have_text("non dit")

    (done,) = screenings.of(clinic, child)
    assert (list(done.said), done.repeated) == ([words[0], *words[2:6]], {words[2]})
    for word in (words[2], words[4]):
        assert said.heard_at(word, done.said[word])[0] == said.likely(word, 0)[0]


def score_as_a_child_who_fronts_and_reduces(page):
    """Space for a word that is right, G for a reduction alone, and any other word typed whole."""
    standing = page.locator(".standing")
    for number, word in enumerate(pictures.words(), 1):
        expect(standing).to_contain_text(f"{number} /")
        meant = sounds.meant(word)
        reduced = said.reduced(word) or meant
        spoken = [{"k": "t", sounds.G: "d"}.get(sound, sound) for sound in reduced]
        if tuple(spoken) == meant:
            page.keyboard.press("Space")
        elif tuple(spoken) == reduced:
            page.keyboard.press("g")
        else:
            page.keyboard.press("m")
            page.keyboard.type(f"/{''.join(spoken)}/")
            # The first click notes what was typed, and the second goes on.
            click(control(page, "accept"))
            expect(page.locator(".result")).to_have_text(f"/{''.join(spoken)}/")
            click(control(page, "accept"))


def test_a_first_visit_goes_from_a_new_patient_to_a_screening_a_set_a_visit_and_the_report(visit):
    page = visit.open("visit")
    page.get_by_role("textbox").first.fill("Lina")
    press(page, "Ajouter")
    press(page, "Commencer le dépistage")
    score_as_a_child_who_fronts_and_reduces(page)
    click(control(page, "profile"))
    expect(page.get_by_text("Consonnes correctes")).to_contain_text("dans 50 mots")
    expect(page.get_by_role("row", name="Antériorisation")).to_contain_text("16 sur 16, récurrent")
    click(page.locator(".st-key-screening-adopt button"))
    settled(page)
    clinic = Clinic(visit.store)
    (child,) = clinic.everyone()
    tick(page, "Cibles")
    targets = clinic.patient(child).targets
    assert [card.sound for card in targets.cards][:3] == ["k", "g", "tr"]
    assert targets.avoid == ("t", "d") and {("k", "t"), ("tr", "t")} < set(targets.contrasts)

    click(page.locator(".st-key-start button"))
    control(page, "alone").wait_for()
    for count, key in enumerate(("Space", "a", "x", "Space", "Space"), 1):
        # A score is about the picture on the screen, so it waits until that is shown.
        expect(page.get_by_text(f"· {count} / ")).to_be_visible()
        page.keyboard.press(key)
        wait_until(page, lambda count=count: len(clinic.history(child).rows) == count)
    click(control(page, "quit"))
    tick(page, "Suivi")
    (report,) = pages(downloaded(page, "Compte rendu"))
    for words in ("Lina", "Antériorisation", "16 sur 16", "[k] au début", "pas un bilan", "Conclusion"):
        assert words in report
