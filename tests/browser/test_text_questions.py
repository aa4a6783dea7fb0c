"""One of Préau's texts, from the page that shows it to a tablet, to fluency and to the progress page."""

import pytest
from playwright.sync_api import expect

from engine.reading import library
from tests.browser.conftest import choose, click, control, press, settled, tick
from tests.browser.practising import Child, a_class


@pytest.mark.long
def test_a_long_text_is_read_and_answered_then_read_again_for_training(visit):
    story = max(library.texts(), key=lambda text: len(text.body))
    _, pupils = a_class(visit, week=list(visit.store.progression().by_period)[-1])
    teacher = visit.open("texts")
    press(teacher, "Textes de Préau")
    press(teacher, story.title)
    press(teacher, "Questions sur tablettes")
    link = teacher.get_by_role("link", name="Faire lire sur cet ordinateur")
    child = Child(visit, link.get_attribute("href").partition("=")[2], size=(1024, 520), has_touch=True)
    child.sit(pupils["Aïcha"])
    text = control(child.page, "story")
    expect(text).to_contain_text(story.body.split()[-2])
    expect(control(child.page, "choice-0")).to_have_count(0)
    text.evaluate("text => (text.scrollTop = 10)")
    control(child.page, "have-read").dblclick()
    child.give(False, thinking_ms=1200)
    child.ready("wrong")
    assert text.evaluate("text => text.scrollTop") == 10
    click(child.page.locator("button.answer"))
    child.ready()
    child.page.reload()
    click(control(child.page, "have-read"))
    for _ in range(2):
        child.give(thinking_ms=1200)
        child.page.locator('.question[data-state="right"]').wait_for()
    expect(text).to_have_count(0)

    teacher.goto(f"{visit.server.url}/fluency")
    tick(teacher, "Texte")
    teacher.get_by_role("combobox", name="Texte").fill(story.title)
    choose(teacher, "Texte", story.title)
    expect(control(teacher, "start")).to_contain_text("Entraînement pour Aïcha")
    for last_word, shown in ((19, "↻ 20"), (31, "↻ 32 (+12)")):
        for name in (f"child-{pupils['Aïcha']}", "start", "stop", f"word-{last_word}"):
            click(control(teacher, name))
        click(control(teacher, "keep"))
        expect(control(teacher, f"child-{pupils['Aïcha']}")).to_contain_text(shown)
    click(control(teacher, f"child-{pupils['Aïcha']}"))
    click(control(teacher, "new-text"))
    expect(control(teacher, "start")).to_contain_text("Top chrono pour Aïcha")

    teacher.goto(f"{visit.server.url}/progress")
    settled(teacher)
    tick(teacher, "Comprendre")
    expect(teacher.get_by_role("table")).to_contain_text("Déduire")
    expect(teacher.get_by_text("Mots corrects par minute")).to_have_count(0)
