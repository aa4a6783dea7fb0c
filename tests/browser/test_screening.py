import pytest
from playwright.sync_api import expect

from engine.school import screenings
from engine.school.clinic import Clinic
from engine.speech import pictures, said, sounds
from tests.browser.conftest import click, control
from tests.browser.test_every_page import serious_findings
from tests.therapy.test_screening import TODAY


@pytest.mark.long
def test_a_screening_is_scored_by_keys_by_touch_and_by_typing(visit):
    clinic = Clinic(visit.store)
    child = clinic.admit("Inès **x**")
    words = pictures.words()
    page = visit.open(f"visit?game={screenings.start(clinic, child, TODAY)}")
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
