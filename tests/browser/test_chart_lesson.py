"""From a class's games to answers on two tablets, and the class view."""

from playwright.sync_api import expect

from engine import progress
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.review import gauges
from tests.browser.conftest import choose, click, control, press, received, tick, wait_until
from tests.browser.practising import SIDEWAYS, Child, a_class, right_places
from tests.practice.test_chart_lessons import GAMES


def give(child, is_right=True, thinking_ms=0):
    """Leaves the correction on the screen."""
    child.ready()
    child.page.wait_for_timeout(thinking_ms)
    asked = child.turn.asked
    places, figure = right_places(asked, is_right), asked.drawn.figure
    if not figure.blanks:
        click(control(child.page, f"choice-{places[0]}"))
    else:
        for blank, place in enumerate(places):
            bar = control(child.page, f"blank-{blank}")
            bar.tap()
            value = place % (figure.top + 1)
            bar.press("End" if value == figure.top else str(value))
        click(control(child.page, "check"))
    expect(child.page.locator(".question")).to_have_attribute("data-state", "right" if is_right else "wrong")


def go_on(child):
    click(control(child.page, "next"))


def test_a_class_answers_on_its_own_games_and_the_teacher_sees_who_can_do_what(visit):
    _, pupils = a_class(visit)
    tables = [(f"Table {n}", Table.seat(game, Options())) for n, game in enumerate(GAMES.values(), 1)]
    room = visit.store.rooms.open(tables)
    teacher = visit.open(f"replay?game={room.games[0]}", SIDEWAYS)
    tick(teacher, "Exercices")
    choose(teacher, "Commencer par", "Lire des barres")
    choose(teacher, "Aller jusqu", "Construire des barres")
    tick(teacher, "Table 2")
    tick(teacher, "Bilal")
    expect(teacher.get_by_text("Table 2 · Bilal")).to_be_visible()
    press(teacher, "Lancer la leçon")
    code = teacher.get_by_role("link", name="Répondre sur cet ordinateur").get_attribute("href").partition("=")[2]
    tick(teacher, "Qui sait quoi")

    first, second = (Child(visit, code, SIDEWAYS, has_touch=True) for _ in range(2))
    for child, name, game in zip((first, second), ("Aïcha", "Bilal"), GAMES.values(), strict=True):
        child.sit(pupils[name])
        assert all(gauges.of(game).at(cell) == value for cell, value in child.turn.asked.drawn.figure.values.items())
    assert not received(second.page, "arrive à")
    give(second, False, thinking_ms=1100)
    second.page.reload()
    expect(second.page.get_by_text("Pars du haut de la barre")).to_be_visible()
    assert received(second.page, "arrive à")
    for _ in range(4):
        give(first)
        go_on(first)
    expect(first.page.locator(".album")).to_be_visible()
    control(second.page, "next").dblclick()
    wait_until(second.page, lambda: second.turn.given is None)
    assert second.turn.asked.drawn.step == "bars"

    def check_the_class_view():
        expect(teacher.get_by_role("row", name="Aïcha").get_by_text("✓ 2/2")).to_have_count(2)
        expect(teacher.get_by_role("row", name="Bilal")).to_contain_text("▲ 0/1")
        expect(teacher.get_by_text("« Lire des barres », avec Bilal.")).to_be_visible()

    check_the_class_view()
    press(teacher, "Terminer")
    expect(teacher.get_by_role("button", name="XLSX")).to_be_visible()
    check_the_class_view()
    click(control(teacher, f"child-{pupils['Bilal']}"))
    expect(teacher.get_by_role("row", name="Lire des barres")).to_contain_text("0/1Pas encore")
    answers = progress.attempts(visit.data).groupby(["child", "skill"]).size().to_dict()
    assert answers == {("Aïcha", "charts"): 4, ("Bilal", "charts"): 1}
