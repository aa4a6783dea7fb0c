"""A therapist's patients, and how each visit follows from the one before."""

import datetime
import secrets
from collections.abc import Iterable
from dataclasses import replace

from engine.activity import HOST, Command
from engine.errors import RefusalError
from engine.files import documents
from engine.phonics import lists, naming
from engine.phonics.naming import Item
from engine.progress import queries
from engine.progress.visits import History
from engine.school import School
from engine.store import names
from engine.therapy import activity, words
from engine.therapy.patients import PATIENTS, Patient, Targets
from engine.therapy.visit import Brief, Setup, State, Visit
from engine.tictacboum import naming as bomb_game

GROUP = "Patients"


class Clinic:
    def __init__(self, school: School) -> None:
        self._school, self._shelf = school, school.shelf(PATIENTS)

    def ids(self) -> set[int]:
        """Of the children who have targets or notes."""
        return {int(name) for name in self._shelf.names()}

    def has_any(self, children: Iterable[int]) -> bool:
        return not self.ids().isdisjoint(children)

    def everyone(self) -> dict[int, str]:
        """Patients first. Any child can become one; their class is named where there are several."""
        classes, patients = self._school.classes, self.ids()
        listed = [
            (child, name if title == GROUP or len(classes.all()) == 1 else f"{name} · {title}")
            for class_id, title in classes.all().items()
            for child, name in classes.children(class_id).items()
        ]
        return dict(sorted(listed, key=lambda pair: (pair[0] not in patients, pair[1].casefold())))

    def admit(self, name: str) -> int:
        classes, name = self._school.classes, names.checked(name)
        with self._school.database.transaction():
            group = next((one for one, title in classes.all().items() if title == GROUP), 0) or classes.create(
                GROUP, []
            )
            if name.casefold() in map(str.casefold, (before := classes.children(group)).values()):
                raise RefusalError("patient_exists", name=name)
            classes.enrol(group, [*before.items(), (None, name)])
            (child,) = classes.children(group).keys() - before.keys()
            self._shelf.put(str(child), Patient())
        return child

    def patient(self, child: int) -> Patient:
        return self._shelf.get(str(child)) or Patient()

    def _keep(self, child: int, patient: Patient) -> None:
        # Refuses a child who was erased meanwhile.
        self._school.classes.class_of(child)
        self._shelf.put(str(child), patient)

    def aim(self, child: int, targets: Targets) -> None:
        with self._school.database.transaction():
            self._keep(child, replace(self.patient(child), targets=targets))

    def note(self, child: int, day: datetime.date, text: str) -> None:
        with self._school.database.transaction():
            self._keep(child, self.patient(child).noting(day, text))

    def history(self, child: int) -> History:
        return queries.history(self._school.database, child)

    def brief(self, child: int) -> Brief:
        targets, history = self.patient(child).targets, self.history(child)
        listed = self._school.word_lists.get(targets.word_list) or ()
        missed = history.on(history.days[-1]).missed if history.rows else []
        substitutes = tuple(pair for pair, _ in history.substitutions)
        return Brief(targets, listed, substitutes, tuple(row.item for row in missed))

    def resume(self, child: int) -> str:
        """Today's visit, or a new one at the exercise and the step of the last. Gives its id."""
        school, brief, before = self._school, self.brief(child), State()
        if not brief.targets.cards:
            raise RefusalError("no_sounds")
        for saved in school.games.of_child(activity.KIND, child)[:1]:
            live = school.live.open(saved.id)
            before = live.now().state
            if datetime.date.fromtimestamp(saved.saved_at) == datetime.date.today():
                if (before.brief.targets, before.brief.words) != (brief.targets, brief.words):
                    live.submit(HOST, Command("aim", {"brief": documents.plain(brief)}))
                return saved.id
        exercise = "say" if before.exercise == "memory" else before.exercise
        visit = Visit(Setup(child, secrets.randbits(48)))
        return school.games.add(activity.aimed(visit, brief, exercise, before.step, school.own_words()))

    def play(self, child: int, with_an_adult: bool) -> str:
        piles = words.piles(self.brief(child), self._school.own_words())
        pictured = {
            key: [item.word.word for item in naming.distinct(pile) if item.picture] for key, pile in piles.items()
        }
        return self._school.games.add(bomb_game.deal(child, pictured, with_an_adult, secrets.randbits(48)))

    def homework(self, child: int, day: datetime.date) -> list[Item]:
        own = self._school.own_words()
        return [
            naming.item(word, row.sound, row.position, own)
            for row in self.history(child).on(day).missed
            for word in lists.read([row.item], own)[0]
        ]

    def delete_day(self, child: int, day: datetime.date) -> None:
        """Its results. The note stays."""
        for kind in (activity.KIND, bomb_game.Naming.format.kind):
            for saved in self._school.games.of_child(kind, child):
                if datetime.date.fromtimestamp(saved.saved_at) == day:
                    self._school.delete_game(saved.id)
