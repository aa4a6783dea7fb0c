"""A patient's criterion, series and homework."""

import datetime
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import RefusalError
from engine.phonics.own import NO_OWN_WORDS
from engine.printing import worksheets
from engine.printing.paper import Paper
from engine.progress import homework, target_chart
from engine.progress.criterion import standings
from engine.progress.visits import History, Row
from engine.school import School
from engine.school.clinic import Clinic
from engine.store.exchange import backups, restoring
from engine.therapy import patient_material
from engine.therapy.patients import Criterion
from engine.therapy.visit import Brief
from tests.printing.reading import pages
from tests.therapy.test_visits import K

MONDAY = datetime.date(2026, 1, 5)


def week(number):
    return MONDAY + datetime.timedelta(weeks=number)


def said(word, result, **changes):
    return Row(MONDAY, "saying", "k", "start", "word", word, result, "", "say")._replace(**changes)


def visits(*scores):
    """Each is how many were right without help, and out of how many."""
    return History(
        [
            said("cou", "alone" if attempt < right else "helped", day=week(number))
            for number, (right, attempts) in enumerate(scores)
            for attempt in range(attempts)
        ]
    )


@pytest.mark.parametrize(
    ("scores", "met_in_week", "words"),
    [
        ([(8, 10), (4, 5)], 1, "criterion met on 12/01/2026"),
        ([(8, 10), (7, 10), (9, 10)], None, "under way, 1 of 2 visits at the level"),
        ([(4, 4), (4, 4)], None, "under way, too few attempts in each visit"),
        ([(8, 10), (2, 2), (8, 10)], 2, "criterion met on 19/01/2026"),
        ([(8, 10), (0, 4), (8, 10)], None, "under way, 1 of 2 visits at the level"),
        ([(9, 10), (9, 10), (5, 10)], 1, "criterion met on 12/01/2026, but below it at the last visit"),
        ([(1, 10)], None, "under way"),
    ],
)
def test_the_usual_criterion_is_80_percent_on_two_visits_running(scores, met_in_week, words):
    (standing,) = standings(visits(*scores), Criterion())
    assert (standing.met_on, standing.worded.en) == (met_in_week and week(met_in_week), words)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 10), min_size=1, max_size=8), st.integers(1, 100), st.integers(1, 4))
def test_a_criterion_is_met_at_the_end_of_the_first_run_of_good_visits(rights, percent, running):
    (standing,) = standings(visits(*((right, 10) for right in rights)), Criterion(percent, running))
    ends = [end for end in range(running, len(rights) + 1) if 10 * min(rights[end - running : end]) >= percent]
    assert standing.met_on == (week(ends[0] - 1) if ends else None)


def test_the_chart_marks_the_criterion_and_thin_visits_without_colour():
    (standing,) = standings(visits((1, 2), (9, 10), (8, 10)), Criterion())
    chart = target_chart.figure([standing], [standing.series.work], "fr")
    assert (chart.data[0].y, chart.data[0].marker.symbol) == ((50, 90, 80), ("circle-open", "circle", "circle"))
    assert [(mark.x, mark.text) for mark in chart.layout.annotations] == [(2, "<b>atteint</b>")]
    assert chart.layout.shapes[0].y0 == 80


def test_lines_come_in_the_order_of_the_work_in_both_languages():
    rows = [
        said("sac", "alone", position="end"),
        said("cou", "alone", step="sentence"),
        said("école", "alone", position="middle"),
        said("cou", "alone"),
        said("cou", "alone", step="syllable"),
        said("cou / tout", "alone", skill="listening", step="hear", detail="t", exercise="hear"),
    ]
    for language in ("fr", "en"):
        lines = [line[:2] for line in History(rows).table(language, 1)[1:]]
        expected = [rows[at] for at in (5, 4, 3, 1, 2, 0)]
        assert lines == [[row.target.in_language(language), row.work.in_language(language)] for row in expected]


def words(items):
    return [item.word.word for item in items]


def planned(rows, added=(), targets=K):
    return homework.plan(History(rows), Brief(targets, substitutes=(("k", "t"),)).assignment(NO_OWN_WORDS), added)


def test_a_word_goes_home_by_its_last_day():
    work = planned(
        [
            said("cadeau", "missed")._replace(day=datetime.date(2020, 1, 1)),
            said("cadeau", "alone"),
            said("cou", "missed"),
            said("cou", "alone"),
            said("cochon", "helped"),
            said("camion", "alone", step="syllable"),
            said("canard", "alone"),
        ],
        targets=replace(K, avoid=("r",)),
    )
    assert (words(work.to_say), words(work.missed)) == (["cadeau"], ["cochon", "cou"])
    assert not {"cadeau", "cou"} & set(words(work.to_hear))


def test_a_missed_word_is_on_no_page_until_she_adds_it():
    first = planned([])
    missed = {first.to_hear[0].word.word, first.pairs[0][0].word.word}
    rows = [said(word, "missed") for word in sorted(missed)]
    work = planned(rows)
    assert work.to_say == [] and work.to_hear and work.pairs
    assert missed.isdisjoint(words([*work.to_hear, *(item for pair in work.pairs for item in pair)]))
    assert set(words(planned(rows, missed).to_say)) == missed


def test_homework_is_a_page_to_say_and_a_page_to_hear():
    brief = Brief(K).assignment(NO_OWN_WORDS)
    missed, *right = words(patient_material.words(brief))[:15]
    work = planned([said(missed, "missed"), *(said(word, "alone") for word in right)], [missed])
    assert words(work.left_over) == right[2::-1]
    paper = Paper("", "fr")
    worksheets.homework(paper, "Inès", work, adult=False)
    to_say, to_hear = pages(paper.finish())
    assert all(word in "".join(to_say.split()) for word in (missed, *right[3:]))
    assert "Inès · À écouter" in to_hear and "montre l’image" in to_hear


def test_her_criterion_and_her_added_words_are_merged_and_restored(store, tmp_path):
    clinic = Clinic(store)
    kept, gone = clinic.admit("Inès"), clinic.admit("Ines B.")
    clinic.add_to_homework(kept, ["cou"])
    clinic.add_to_homework(gone, ["cadeau", "cou"])
    clinic.set_criterion(gone, 90, 3)
    with pytest.raises(RefusalError):
        clinic.set_criterion(gone, 120, 3)
    clinic.merge(kept, gone)
    elsewhere = School(tmp_path / "elsewhere" / "preau.sqlite3")
    restoring.restore(elsewhere, backups.back_up(store).data)
    (child,) = Clinic(elsewhere).everyone()
    patient = Clinic(elsewhere).patient(child)
    assert (patient.criterion, patient.added_to_homework) == (Criterion(90, 3), ("cou", "cadeau"))
