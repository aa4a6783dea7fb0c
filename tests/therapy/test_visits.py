import json
import random
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.activity import HOST, Command, Viewer
from engine.errors import RefusalError
from engine.exercises import speech_words
from engine.phonics import judge, naming, pairs, pictures
from engine.phonics.own import NO_OWN_WORDS
from engine.phonics.sets import PhonemeCard
from engine.printing.patient_report import PatientFile, report_pdf
from engine.school import School
from engine.school.clinic import Clinic
from engine.store.erasing import mentions
from engine.store.exchange import backups, restoring
from engine.therapy.patients import Targets
from engine.therapy.visit import Brief
from tests.printing.reading import pages

K = Targets((PhonemeCard("k", ("start",)),))
CONTRASTS = ["p b", "t d", "k g", "f v", "s z", "ch j", "ch s", "j z", "t k", "m n"]


class Patient:
    def __init__(self, folder, targets=K, name="Zéphyrin"):
        self.school = School(folder / "preau.sqlite3")
        self.clinic = Clinic(self.school)
        self.child = self.clinic.admit(name)
        self.clinic.set_targets(self.child, targets)
        self.open(self.clinic.resume(self.child))

    def open(self, game_id):
        self.live = self.school.live.open(game_id)

    def do(self, verb, **facts):
        self.live.submit(HOST, Command(verb, facts, self.live.moment(self.live.now(), HOST)))

    @property
    def state(self):
        return self.live.now().state

    @property
    def view(self):
        return self.live.activity.view(self.live.now(), Viewer(HOST, "fr", str), self.live.surroundings())

    @property
    def queued(self):
        return [trial.prompt.item for trial in self.state.queue]


def a_week_passes(school):
    school.database.write("UPDATE games SET saved_at = saved_at - 7 * 86400, started_at = started_at - 7 * 86400")
    school.database.write("UPDATE attempts SET day = date(day, '-7 days')")


@pytest.mark.parametrize(("sound", "said"), [("k", "t"), ("ch", "s"), ("r", "l"), ("g", "d"), ("s", "ch")])
def test_simple_words_come_first_and_those_with_the_substitute_last(sound, said):
    brief = Brief(Targets((PhonemeCard(sound, ("start",)),)), substitutes=((sound, said),))
    (pile,) = speech_words.piles(brief.assignment(NO_OWN_WORDS)).values()
    holds_it = [judge(item.word.word, said).status == "yes" for item in pile]
    assert holds_it == sorted(holds_it)
    assert all(item.picture and len(item.by_syllable) <= 2 for item in pile[:5])
    assert all(judge(item.word.word, sound, "start").status == "yes" for item in pile)


def test_targets_narrow_the_words_and_say_what_a_list_loses():
    targets = Targets((PhonemeCard("k", ("start",)),), avoid=("t",), syllables=(2,))
    brief = Brief(targets, ("cadeau", "carton", "coq", "sac", "zblorg", "canard"))
    assert {item.word.word for item in speech_words.piles(brief.assignment(NO_OWN_WORDS))["k", "start"]} == {
        "cadeau",
        "canard",
    }
    assert speech_words.left_out(brief.assignment(NO_OWN_WORDS)) == ["carton", "coq", "sac", "zblorg"]


def test_a_miss_comes_back_once_and_takes_what_was_said(tmp_path):
    patient = Patient(tmp_path)
    first = patient.queued[0]
    patient.do("score", result="missed")
    patient.do("instead", sound="t")
    assert patient.queued[3] == first
    while patient.queued:
        patient.do("score", result="missed" if patient.queued[0] == first else "alone")
    history = patient.clinic.history(patient.child)
    assert [row.item for row in history.rows].count(first) == 2
    assert history.substitutions == [(("k", "t"), 1)]
    assert [item.word.word for item in patient.clinic.homework(patient.child).missed] == [first]
    assert history.table("fr", 5)[1] == ["[k] au début", "Dire\u00a0: mot", "9/11 · 82\u00a0%"]


def test_a_miss_at_the_end_of_a_series_comes_back_in_the_next_after_three_others(tmp_path):
    patient = Patient(tmp_path)
    for _ in range(9):
        patient.do("score", result="alone")
    (last,) = patient.queued
    patient.do("score", result="missed")
    assert patient.queued == []
    patient.do("begin", exercise="say")
    assert patient.queued.index(last) == 3
    while patient.queued:
        patient.do("score", result="missed" if patient.queued[0] == last else "alone")
    assert [attempt.item for attempt in patient.state.attempts].count(last) == 2


def test_a_week_later_the_visit_resumes_at_its_step_with_the_missed_words(tmp_path):
    patient = Patient(tmp_path)
    patient.do("begin", exercise="say", step="sentence")
    for _ in range(6):
        patient.do("score", result="alone")
    missed = patient.queued[0]
    patient.do("score", result="missed")
    assert patient.clinic.resume(patient.child) == patient.live.id
    a_week_passes(patient.school)
    before = patient.live.id
    patient.open(patient.clinic.resume(patient.child))
    assert (patient.live.id != before, patient.state.step, patient.queued[0]) == (True, "sentence", missed)
    assert missed in "".join(text for text, _ in patient.view["shown"]["model"]["letters"])


@pytest.mark.parametrize("exercise", ["hear", "same"])
def test_the_answer_to_a_pair_is_on_neither_side_and_not_on_the_screen(tmp_path, exercise):
    patient = Patient(tmp_path)
    patient.do("begin", exercise=exercise)
    answers = []
    while patient.state.queue:
        view = patient.view
        said = [speech["text"] for speech in view["shown"]["speech"]]
        names = [face["name"] for face in view["shown"]["choices"]]
        answers.append(names.index(said[0]) if exercise == "hear" else int(said[0] != said[1]))
        assert (view["right"], view["target"], view["again"]) == (None, "", False)
        patient.do("point", choice=answers[-1])
        assert patient.view["right"] is True
        patient.do("next")
    assert sorted(answers) == [0] * 5 + [1] * 5


def test_with_her_own_voice_the_therapist_judges(tmp_path):
    patient = Patient(tmp_path)
    patient.do("begin", exercise="hear")
    patient.do("point", choice=0, live=True)
    assert (patient.view["right"], patient.state.attempts) == (None, ())
    patient.do("score", result="missed")
    assert [(one.skill, one.sound, one.result) for one in patient.state.attempts] == [("listening", "k", "missed")]


def test_a_memory_shows_only_open_cards_and_records_nothing(tmp_path):
    patient = Patient(tmp_path)
    patient.do("begin", exercise="memory")
    cards = [card.word for card in patient.state.queue[0].prompt.cards]
    assert not any(f'"{word}"' in json.dumps(patient.view, ensure_ascii=False) for word in cards)
    for at in sorted(range(len(cards)), key=cards.__getitem__):
        patient.do("point", choice=at)
    assert [card["name"] for card in patient.view["shown"]["choices"]] == cards
    assert (len(patient.state.matched), patient.state.attempts) == (12, ())


def test_a_score_aimed_at_the_picture_before_is_dropped(tmp_path):
    patient = Patient(tmp_path)
    stale = patient.live.moment(patient.live.now(), HOST)
    patient.do("score")
    with pytest.raises(RefusalError):
        patient.live.submit(HOST, Command("score", {}, stale))
    assert len(patient.state.attempts) == 1


@settings(max_examples=15, deadline=None)
@given(st.integers(0, 10**6))
def test_any_visit_replays_from_its_save_and_undoes_step_by_step(tmp_path_factory, seed):
    patient, rng = Patient(tmp_path_factory.mktemp("visit")), random.Random(seed)
    states = [patient.state]
    for _ in range(40):
        facts = {
            "exercise": rng.choice(["say", "hear", "same", "memory"]),
            "step": rng.choice(["syllable", "word", "sentence"]),
            "result": rng.choice(["alone", "helped", "missed"]),
            "choice": rng.randrange(-1, 4),
            "live": rng.random() < 0.5,
            "sound": rng.choice(["t", "∅", "", "k", "?"]),
        }
        verb = rng.choice(["begin", "undo", "next", "instead", *["score", "point"] * 3])
        try:
            patient.do(verb, **facts)
        except RefusalError:
            assert patient.state == states[-1]
            continue
        states = states[:-1] if verb == "undo" else [*states, patient.state]
        assert patient.state == states[-1]
    assert patient.school.games.load(patient.live.id).game.state == patient.state
    stored = [(row.item, row.result, row.detail) for row in patient.clinic.history(patient.child).rows]
    assert stored == [(one.item, one.result, one.detail) for one in patient.state.attempts]


@pytest.mark.parametrize(("with_an_adult", "recorded"), [(False, 4), (True, 2)])
def test_against_the_bomb_only_the_patients_turns_count(tmp_path, with_an_adult, recorded):
    patient = Patient(tmp_path)
    patient.open(patient.clinic.play(patient.child, with_an_adult))
    patient.do("light")
    assert patient.view["ask"]["shown"]["model"]["picture"] and not patient.view["ask"]["shown"]["model"]["name"]
    for _ in range(4):
        patient.do("good")
    assert [row.skill for row in patient.clinic.history(patient.child).rows] == ["saying"] * recorded
    assert patient.school.games.unfinished() == []
    other = School(tmp_path / "other.sqlite3")
    other.classes.create("CP", ["Léa", "Noé"])
    restoring.restore(other, backups.back_up(patient.school).data)
    assert len(Clinic(other).history(*Clinic(other).everyone()).rows) == recorded


def test_a_patient_goes_through_a_backup_and_a_merge_and_is_erased_whole(tmp_path):
    patient = Patient(tmp_path / "a")
    patient.do("score", result="missed")
    patient.clinic.note(patient.child, date.today(), "Bégaiement xylophage")
    school = School(tmp_path / "b" / "preau.sqlite3")
    clinic = Clinic(school)
    twin, sister = clinic.admit("Zéphyrin B."), clinic.admit("Maud")
    clinic.note(twin, date.today(), "Fatigué")
    clinic.note(sister, date.today(), "Vient avec Zéphyrin")
    for _ in range(2):
        restoring.restore(school, backups.back_up(patient.school).data)
    (restored,) = clinic.everyone().keys() - {twin, sister}
    school.merge(twin, restored)
    assert (clinic.patient(twin).targets, clinic.patient(twin).note_of(date.today())) == (
        K,
        "Fatigué\nBégaiement xylophage",
    )
    assert len(clinic.history(twin).rows) == len(school.games.of_child(twin)) == 1
    school.copies.keep()
    school.erase(school.classes.class_of(twin), twin)
    assert (school.games.all(), list(clinic.everyone())) == ([], [sister])
    assert clinic.patient(sister).note_of(date.today()) == "Vient avec Zéphyrin"
    (mention,) = mentions.pending(school)
    mentions.decide(school, school.copies, mention, "Vient avec son frère")
    stored = b"".join(path.read_bytes() for path in (tmp_path / "b").rglob("*") if path.is_file())
    assert b"Maud" in stored and b"xylophage" not in stored and "Zéphyrin".encode() not in stored


def test_the_report_is_one_page_and_counts_what_does_not_fit(tmp_path):
    patient = Patient(tmp_path, Targets(tuple(PhonemeCard(sound) for sound in ("k", "ch", "s", "r"))))
    for week in range(7):
        a_week_passes(patient.school)
        patient.open(patient.clinic.resume(patient.child))
        patient.do("begin", exercise="say", step=("word", "syllable")[week % 2])
        for _ in range(10):
            patient.do("score", result="missed")
            patient.do("instead", sound="t")
        patient.clinic.note(patient.child, date.today() - timedelta(7 * week), "Une longue note. " * 60)
    history, notes = patient.clinic.history(patient.child), patient.clinic.patient(patient.child).notes
    (page,) = pages(report_pdf(PatientFile("Lina", history, targets="Cibles", notes=notes), "fr"))
    assert "[t] pour [k]" in page and "2 séances plus anciennes" in page and "pas sur cette page" in page


def test_there_are_enough_pictures_and_those_made_for_pairs_stay_there():
    found = {
        contrast: sum(
            all(pictures.in_a_pair(w.word) for w in pair)
            for pair in pairs.find_pairs(*contrast.split(), "anywhere", "CM")
        )
        for contrast in CONTRASTS
    }
    assert sum(found.values()) >= 60
    assert [contrast for contrast, count in found.items() if count < (2 if contrast == "j z" else 4)] == []
    named = {word.word for word in naming.with_pictures(None, "all", NO_OWN_WORDS)}
    assert len(named) >= 950
    assert named.isdisjoint(["cousin", "village", "théâtre", "mallette", "rugby", "coucou"])
    assert pictures.in_a_pair("cousin")
