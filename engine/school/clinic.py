"""A therapist's caseload, and how each visit follows from the one before."""

import datetime
import secrets
from collections.abc import Sequence
from dataclasses import replace

from engine.activity import HOST, Command
from engine.errors import RefusalError
from engine.exercises import registry
from engine.exercises.assignment import Assignment
from engine.files import documents
from engine.phonics.own import OwnWords
from engine.progress import homework, queries
from engine.progress.homework import Homework
from engine.progress.visits import History
from engine.school.school import School
from engine.store import names
from engine.store.classes import CASELOAD
from engine.store.games import Saved
from engine.therapy import activity, word_levels
from engine.therapy.patients import PATIENTS, Criterion, Patient, Targets
from engine.therapy.visit import Brief, Setup, State, Visit
from engine.tictacboum import naming as bomb_game

_WEEKS_OF_A_HABIT = 4


class Clinic:
    """`key` is what unlocking gave. It is checked at each use, so a page left open can do nothing once locked."""

    def __init__(self, school: School, key: str = "") -> None:
        self._guarded, self._key = school, key

    @property
    def _school(self) -> School:
        if not self._guarded.unlocks(self._key):
            raise RefusalError("locked")
        return self._guarded

    def everyone(self) -> dict[int, str]:
        return dict(sorted(self._school.classes.patients().items(), key=lambda pair: pair[1].casefold()))

    def expected_on(self, day: datetime.date) -> list[int]:
        """Préau has no diary, so these are the patients who worked on that day, or on that weekday lately."""
        days = [day - datetime.timedelta(weeks=weeks) for weeks in range(_WEEKS_OF_A_HABIT + 1)]
        came = queries.who_worked_on(self._school.database, self._school.classes.id_of(CASELOAD) or 0, days)
        return [child for child in self.everyone() if child in came]

    def own_words(self) -> OwnWords:
        return self._school.own_words(self._school.classes.id_of(CASELOAD))

    def admit(self, name: str, birth: str = "") -> int:
        school, name = self._school, names.checked(name)
        with school.database.transaction():
            if name.casefold() in map(str.casefold, self.everyone().values()):
                raise RefusalError("patient_exists", name=name)
            child = school.classes.add(school.classes.caseload(), name)
            self.set_birth(child, birth)
        return child

    def admit_several(self, listed: Sequence[str]) -> None:
        """All or none."""
        with self._school.database.transaction():
            for name in listed:
                self.admit(name)

    def _caseload_of(self, child: int) -> int:
        """Refuses a pupil, and a patient who was erased meanwhile."""
        classes = self._school.classes
        if (class_id := classes.class_of(child)) != classes.id_of(CASELOAD):
            raise RefusalError("no_such_child")
        return class_id

    def school_of(self, child: int) -> School:
        """For work on one patient's records, which must not keep it."""
        self._caseload_of(child)
        return self._school

    def rename(self, child: int, name: str) -> None:
        self._school.classes.rename_child(self._caseload_of(child), child, name)

    def merge(self, kept: int, gone: int) -> None:
        self._caseload_of(kept)
        self._school.merge(kept, gone)

    def erase(self, child: int) -> None:
        self._school.erase(self._caseload_of(child), child)

    def patient(self, child: int) -> Patient:
        return self._school.shelf(PATIENTS).get(str(child)) or Patient()

    def _keep(self, child: int, patient: Patient) -> None:
        self._caseload_of(child)
        self._school.shelf(PATIENTS).put(str(child), patient)

    def set_birth(self, child: int, birth: str) -> None:
        """A month such as "2021-03", or nothing."""
        with self._school.database.transaction():
            patient = documents.validate(Patient, documents.as_json(self.patient(child)) | {"birth": birth})
            if (patient.months_old(datetime.date.today()) or 0) < 0:
                raise RefusalError("birth_to_come")
            self._keep(child, patient)

    def set_targets(self, child: int, targets: Targets) -> None:
        with self._school.database.transaction():
            self._keep(child, replace(self.patient(child), targets=targets))

    def set_criterion(self, child: int, percent: int, visits: int) -> None:
        criterion = documents.validate(Criterion, {"percent": percent, "visits": visits})
        with self._school.database.transaction():
            self._keep(child, replace(self.patient(child), criterion=criterion))

    def note(self, child: int, day: datetime.date, text: str) -> None:
        with self._school.database.transaction():
            self._keep(child, self.patient(child).noting(day, text))

    def history(self, child: int) -> History:
        return queries.history(self._school.database, child)

    def class_games(self, child: int) -> list[Saved]:
        """The ordinary games that were played while patients were a class."""
        games = self._school.games
        return [saved for saved in games.of_child(child) if saved.kind in games.public and games.is_private(saved.id)]

    def brief(self, child: int) -> Brief:
        patient = self.patient(child)
        targets = patient.targets
        listed = self._school.word_lists.get(targets.word_list) or ()
        substitutes = tuple(pair for pair, _ in self.history(child).substitutions)
        skills = sorted({exercise.skill for exercise in registry.offered_in("visit") if exercise.skill})
        owed = [miss.item for skill in skills for miss in self._school.learner(child, skill).owed]
        level = word_levels.for_age(patient.months_old(datetime.date.today()))
        return Brief(targets, listed, substitutes, tuple(owed), level)

    def assignment(self, child: int) -> Assignment:
        """What the screen and every print choose this patient's words from."""
        return self.brief(child).assignment(self.own_words())

    def resume(self, child: int) -> str:
        """Today's visit, or a new one at the exercise and the step of the last. Gives its id."""
        school = self._school
        brief = self.brief(child)
        before = State()
        if not brief.targets.cards:
            raise RefusalError("no_sounds")
        visits = [saved for saved in school.games.of_child(child) if saved.kind == activity.KIND]
        for saved in visits[:1]:
            live = school.live.open(saved.id)
            before = live.now().state
            if datetime.date.fromtimestamp(saved.started_at) == datetime.date.today():
                # What was said and missed today is no reason to start again.
                if replace(before.brief, substitutes=brief.substitutes, missed=brief.missed) != brief:
                    live.submit(HOST, Command("aim", {"brief": documents.as_json(brief)}))
                return saved.id
        # A visit opens on work, and not on the game that ended the last one.
        exercise = before.exercise if before.exercise.skill else registry.first_in("visit")
        visit = activity.aimed(
            Visit(Setup(child, secrets.randbits(48))), brief, exercise, before.step, self.own_words()
        )
        return school.games.add(visit, self._caseload_of(child))

    def play(self, child: int, with_an_adult: bool) -> str:
        exercise = bomb_game.exercise()
        patient = self._school.learner(child, exercise.skill).snapshot(exercise)
        game = bomb_game.deal(patient, self.assignment(child), with_an_adult, secrets.randbits(48))
        return self._school.games.add(game, self._caseload_of(child))

    def homework(self, child: int) -> Homework:
        return homework.plan(self.history(child), self.assignment(child), self.patient(child).added_to_homework)

    def add_to_homework(self, child: int, words: Sequence[str]) -> None:
        """These missed words go home, in place of those chosen before."""
        with self._school.database.transaction():
            self._keep(child, replace(self.patient(child), added_to_homework=tuple(words)))

    def delete_last_day(self, child: int, day: datetime.date) -> None:
        """Its results alone: the note stays, and so does what the same visit did on an earlier day."""
        school = self._school
        with school.database.transaction():
            if self.history(child).days[-1:] != [day]:
                raise RefusalError("stale")
            for game_id in queries.visits_on(school.database, child, day):
                school.games.take_back_from(game_id, day.isoformat())
        school.catch_up()
