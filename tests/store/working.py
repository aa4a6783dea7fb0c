"""Random work on a data folder, and what a user would then see of it."""

import datetime
import io
from contextlib import closing, suppress
from dataclasses import replace

from PIL import Image

from engine.errors import RefusalError
from engine.files import photos
from engine.phonics.own import OwnWord
from engine.phonics.sets import PhonemeCard
from engine.reading.fluency import FluencyScore
from engine.school.clinic import Clinic
from engine.store import attempts, records
from engine.store.exchange import backups, conflicts, entries, restoring, unpacking
from engine.therapy.patients import Targets
from engine.tictacboum.plans import Plan
from engine.tictacboum.settings import Settings
from tests.conftest import press
from tests.tictacboum.playing import TIC, lit

NAMES = ("Léa", "Noé", "Rose", "Pierre", "Ysolde", "Mme Le Goff", "Chlodwig", "Le", "Anne-Marie", "Tiago B.")
WORDS = ("chat", "rose", "pierre", "loup", "vache", "le")
DAYS = [datetime.date(2026, 1, day) for day in (5, 12, 19)]


def photo(shade):
    Image.new("RGB", (8, 8), (shade, 0, 0)).save(file := io.BytesIO(), "PNG")
    return photos.cleaned(file.getvalue())


def carry(source, target, repeating=False, asking_back=False):
    with closing(unpacking.unpack(target, backups.back_up(source).data)) as backup:
        preview = restoring.preview(target, backup)
        repeated, back = preview.deleted_there * repeating, preview.deleted_here * asking_back
        report = restoring.apply(target, target.copies, backup, repeated, back)
    if not repeated and not back:
        assert report == preview
    target.catch_up()
    return report


def every_attempt(school):
    """With whose it is. Each answer takes a time of its own, which tells it from any other."""
    query = "SELECT name, day, skill, item, result, round(seconds, 3) FROM attempts JOIN children ON id = child_id"
    return sorted(school.database.rows(query))


def everything(school):
    """With no id that belongs to one computer."""
    seen = {
        "classes": {name: list(school.classes.children(one).values()) for one, name in school.classes.all().items()},
        "attempts": every_attempt(school),
        "conflicts": sorted(repr((one.entry.label, one.field, one.lost)) for one in conflicts.pending(school)),
        "games": sorted(
            (*saved[:7], sorted(set(school.games.names(saved.id).values()))) for saved in school.games.all()
        ),
    }
    for entry in (*entries.children(school), *entries.items(school), *entries.media(school)):
        seen[entry.label.en, getattr(entry, "record_kind", None) and entry.record_kind.shelf] = entry.read()
    return seen


class Worker:
    """`made` gets the seconds of each timed answer that was given."""

    def __init__(self, school, clock, rng, made):
        self.school, self.clock, self.rng, self.made = school, clock, rng, made
        self.clinic = Clinic(school)

    def pick(self, options):
        if not options:
            raise RefusalError("not_now")
        return self.rng.choice(list(options))

    def a_class(self):
        return self.pick(self.school.classes.all())

    def a_pupil(self):
        return self.pick(self.school.classes.children(self.a_class()))

    def a_text(self):
        mention = self.pick(NAMES) if self.rng.random() < 0.3 else self.pick(WORDS)
        return self.pick(["", f"Le chat lit avec {mention}, {self.rng.randrange(999)} fois."])

    def unique_seconds(self):
        return 0.5 + len(self.made) / 100

    def make_a_class(self):
        self.school.classes.create(self.pick(["CP", "CE1", "CE2"]), self.rng.sample(NAMES, 3))

    def add_a_pupil(self):
        self.school.classes.add(self.a_class(), self.pick(NAMES))

    def rename_a_class(self):
        self.school.classes.rename(self.a_class(), self.pick(["CP", "CE1", "CE2", "GS"]))

    def rename_a_pupil(self):
        child = self.a_pupil()
        self.school.classes.rename_child(self.school.classes.class_of(child), child, self.pick(NAMES))

    def move_a_pupil(self):
        self.school.move(self.a_pupil(), self.a_class())

    def merge_two_pupils(self):
        self.school.merge(self.a_pupil(), self.a_pupil())

    def comment(self):
        self.school.classes.note(self.a_pupil(), **{self.pick(["comment", "next_step"]): self.a_text()})

    def start_a_game(self):
        class_id = self.a_class()
        sides = tuple((child,) for child in self.school.classes.children(class_id))
        if len(sides) > 1:
            self.school.games.add(lit(TIC, sides=sides, bomb="none").pause(), class_id)

    def play(self):
        live = self.school.live.open(self.pick([one.id for one in self.school.games.unfinished()]))
        press(live, "resume")
        for _ in range(self.rng.randint(1, 3)):
            self.clock.time += self.unique_seconds()
            press(live, "good")
            self.made.append(round(live.now().state.marks[-1].seconds, 3))
        press(live, "pause")

    def name_a_game(self):
        self.school.games.rename(self.pick([one.id for one in self.school.games.of_classes()]), self.pick(WORDS))

    def time_a_reading(self):
        reading = FluencyScore("word", "Mots", self.rng.randrange(80), seconds := 100 + len(self.made))
        attempts.add_fluency(self.school.database, f"{self.rng.random()}", self.a_pupil(), self.pick(DAYS), reading)
        self.made.append(seconds)

    def keep_a_list(self):
        self.school.word_lists.put(self.pick(["Lundi", "Mardi"]), tuple(self.rng.sample(WORDS, 3)))

    def set_the_week(self):
        class_id = self.a_class()
        change = self.pick([{"here": self.pick(["ch", "ou", "on"])}, {"goal": self.rng.randint(20, 90)}])
        self.school.keep_progression(class_id, replace(self.school.progression(class_id), **change))

    def give_extra_time(self):
        child = self.a_pupil()
        self.school.tic_tac_boum.remember(Plan(Settings(extra_time=(child,)), self.school.classes.class_of(child)))

    def teach_a_word(self):
        self.school.learn(OwnWord(self.pick(["chapimou", "zlouf"]), self.pick(["Sapimu", "zluf"])), self.a_class())

    def add_a_photo(self):
        self.school.media.put("picture", [(self.pick(WORDS[:2]), photo(self.rng.randrange(255)))])

    def admit(self):
        self.clinic.admit(self.pick(NAMES), self.pick(["", "2020-03"]))

    def aim(self):
        self.clinic.set_targets(self.pick(self.clinic.everyone()), Targets((PhonemeCard(self.pick(["k", "ch", "r"])),)))

    def note(self):
        self.clinic.note(self.pick(self.clinic.everyone()), self.pick(DAYS), self.a_text())

    def settle_a_conflict(self):
        conflict = self.pick(conflicts.pending(self.school))
        if self.rng.random() < 0.5:
            conflicts.take_back(self.school, conflict)
        conflicts.dismiss(self.school, conflict.id)

    def visit(self):
        press(self.school.live.open(self.clinic.resume(self.pick(self.clinic.everyone()))), "score", result="alone")

    def delete_a_list(self):
        self.school.word_lists.delete(self.pick(self.school.word_lists.names()))

    def delete_a_game(self):
        self.school.delete_game(self.pick([one.id for one in self.school.games.all()]))

    def delete_a_photo(self):
        records.delete_media(self.school, self.school.copies, "picture", [self.pick(WORDS[:2])])

    def erase_a_pupil(self):
        child = self.a_pupil()
        self.school.erase(self.school.classes.class_of(child), child)

    def erase_a_patient(self):
        self.clinic.erase(self.pick(self.clinic.everyone()))

    def erase_a_class(self):
        self.school.erase(self.a_class())

    def work(self, count, deleting=False):
        jobs = [
            *(self.make_a_class, self.add_a_pupil, self.rename_a_class, self.rename_a_pupil, self.move_a_pupil),
            *(self.merge_two_pupils, self.start_a_game, self.name_a_game, self.time_a_reading, self.keep_a_list),
            *(self.set_the_week, self.give_extra_time, self.teach_a_word, self.add_a_photo, self.admit, self.aim),
            *(self.visit, self.settle_a_conflict),
            *(self.comment, self.note, self.play) * 3,
        ]
        if deleting:
            jobs += [self.delete_a_list, self.delete_a_game, self.delete_a_photo]
            jobs += [self.erase_a_pupil, self.erase_a_patient, self.erase_a_class]
        for _ in range(count):
            with suppress(RefusalError):
                self.pick(jobs)()

    def begin(self):
        for job in (self.make_a_class, self.start_a_game, self.admit, self.aim):
            job()
