"""A child at a tablet. The right answer is read from the database, since no screen is sent it."""

from playwright.sync_api import expect

from engine.exercises import registry
from engine.exercises.assignment import Assignment
from engine.practice.turns import Turn
from engine.store.shelves import Shelf
from tests.browser.conftest import click, control, wait_until
from tools import harness

NAMES = ["Aïcha", "Bilal", "Camille", "Diego", "Éléonore", "Farid"]
ASSIGNMENT = Assignment()
UPRIGHT, SIDEWAYS = (768, 1024), (1024, 768)


def a_class(visit, names=NAMES, week="ch"):
    class_id = visit.store.classes.create("CP", names)
    visit.store.keep_progression(class_id, visit.store.progression(class_id).at(week))
    return class_id, {name: child for child, name in visit.store.classes.children(class_id).items()}


def right_places(asked, is_right=True):
    """The choices to touch for the right answer, or for a wrong one."""
    exercise = registry.named(asked.exercise)
    figure = asked.drawn.figure
    if figure and figure.blanks:
        values = [(int(value) + (not is_right)) % (figure.top + 1) for value in asked.answer.split()]
        return [blank * (figure.top + 1) + value for blank, value in enumerate(values)]
    if figure or exercise.answered_by == "picking":
        return [next(at for at, choice in enumerate(asked.choices) if (choice == asked.answer) == is_right)]
    places = []
    for tile in exercise.right_tiles(asked.item, ASSIGNMENT):
        places.append(next(at for at, choice in enumerate(asked.choices) if choice == tile and at not in places))
    return places if is_right else places[1:] + places[:1]


class Child:
    def __init__(self, visit, code, size=UPRIGHT, **settings):
        self.visit = visit
        self.page = visit.open(f"join?code={code}", size, before=self._listen, **settings)
        self.id = None

    @staticmethod
    def _listen(page):
        page.add_init_script(path=harness.LOUDSPEAKER)

    @property
    def turn(self):
        return Shelf(self.visit.store.database, "drafts", Turn).get(f"practice-turn-{self.id}")

    def sit(self, child, called=False):
        self.id = child
        name = control(self.page, "called" if called else f"name-{child}")
        animal = name.locator("img").get_attribute("src")
        click(name)
        click(self.page.locator(f'.animals img[src="{animal}"]'))
        expect(self.page.locator(".scene:not(.names)")).to_be_visible()

    def ready(self, state="asking"):
        self.page.locator(f'.question[data-state="{state}"][data-open="true"]').wait_for()

    def give(self, is_right=True, thinking_ms=0, by_keys=False):
        """Leaves the correction on the screen."""
        self.ready()
        self.page.wait_for_timeout(thinking_ms)
        places = right_places(self.turn.asked, is_right)
        steps = {f"choice-{place}": str(place + 1) for place in places} | ({"check": "Enter"} if places[1:] else {})
        for name, key in steps.items():
            if by_keys:
                self.page.keyboard.press(key)
            else:
                click(control(self.page, name))

    def answer(self, by_keys=False):
        """Rightly, and on to what comes next."""
        before = self.turn.answers
        self.give(by_keys=by_keys)
        wait_until(self.page, lambda: (turn := self.turn).answers > before and (turn.given is None or turn.is_over))
        self.page.locator('.question[data-state="asking"], .album').wait_for()
