"""Fluency on texts: their lines, and training apart from the scores."""

import datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.printing.fluency_sheets import fluency_sheets
from engine.progress import queries
from engine.reading import fluency, library
from engine.reading.fluency import FluencyScore
from engine.store import attempts, readings
from tests.reading.test_material import pages

MONDAY, TUESDAY = datetime.date(2026, 1, 5), datetime.date(2026, 1, 6)
WORDS = st.lists(st.text("abcé", min_size=1, max_size=60), min_size=1, max_size=12)


@settings(max_examples=30, derandomize=True)
@given(st.lists(WORDS, max_size=4))
def test_lines_keep_every_word_and_every_break_and_fit_unless_one_word_is_too_long(paragraphs):
    lines = fluency.text_lines("\n\n".join(map(" ".join, paragraphs)))
    assert lines == [line for words in paragraphs for line in fluency.text_lines(" ".join(words))]
    assert [word for line in lines for word in line] == [word for words in paragraphs for word in words]
    assert all(len(line) == 1 or len(" ".join(line)) <= fluency.LINE_LENGTH for line in lines)


def test_the_paper_has_the_lines_that_the_screen_is_sent():
    lines = fluency.text_lines(library.texts()[-1].body)
    printed = ["".join(line.split()) for line in pages(fluency_sheets("T", lines, False, "fr"))[0].splitlines()]
    assert ["".join("".join(line).split()) for line in lines] == [line for line in printed if line][2:]


def test_only_a_text_that_is_new_to_the_child_gives_a_score(store):
    lea, noe = store.classes.children(store.classes.create("CP", ["Léa", "Noé"]))
    made = [(lea, "text", 30), (lea, "text", 42), (noe, "text", 20), (noe, "word", 10), (noe, "word", 11)]
    for at, (child, kind, pace) in enumerate(made):
        readings.keep(store.database, str(at), child, MONDAY, FluencyScore(kind, "Le chou", pace))
    readings.keep(store.database, "0", lea, MONDAY, FluencyScore("text", "Le chou", 30))
    figures = queries.figures(store.database, {lea: "Léa", noe: "Noé"}, None)
    assert [reading.score for reading in figures.readings] == [30, 20, 10, 11]
    grouped = fluency.by_child_and_title(readings.of_texts(store.database, [lea, noe]))
    assert [fluency.gain(own) for own in grouped.values()] == [12, None]


def test_earlier_scores_stay_scores_and_a_reading_typed_late_goes_by_its_own_day(store):
    (lea,) = store.classes.children(store.classes.create("CP", ["Léa"]))
    for pace in (31, 35):
        attempts.add_fluency(store.database, str(pace), lea, TUESDAY, FluencyScore("text", "Le chou", pace))
    assert not readings.keep(store.database, "late", lea, MONDAY, FluencyScore("text", "Le chou", 28))
    assert [reading.score for reading in queries.fluency(store.database, [lea], None)] == [28, 31, 35]
