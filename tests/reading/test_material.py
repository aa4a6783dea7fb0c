import datetime
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import reading, resources
from engine.phonics import judge, lookup, pictures, spelling_lessons
from engine.phonics.sounds import card_names, sound_named
from engine.printing.fluency_sheets import fluency_sheets
from engine.printing.reading_sheets import reading_sheets
from engine.progress import charts
from engine.progress.measures import Fluency
from engine.reading import analysis, decodable, fluency, library, materials, readable_words, sheets
from engine.reading.decodable import Knowledge
from engine.reading.steps import STEPS
from tests.printing.reading import pages

LABELS = reading.taught()
SIGHT = ["un", "une", "est", "et", "les", "des"]


def needs(text, sight=()):
    words = [one.word for one in analysis.place_words(text) if one.word.key not in sight]
    return {label for word in words for one in word.graphemes for label in decodable.needs(one)}


@settings(max_examples=120)
@given(st.permutations(LABELS), st.integers(1, len(LABELS)), st.sets(st.sampled_from(SIGHT)), st.integers(0, 999))
def test_all_material_is_decodable_in_any_order_of_teaching(order, count, sight, seed):
    taught, spelling = order[:count], order[count - 1]
    for kind in materials.KINDS:
        items = reading.material(kind, spelling=spelling, taught=taught, sight_words=sight, limit=5, seed=seed)
        assert len(set(items)) == len(items) <= 5
        for item in items:
            assert reading.analyse(item, taught, sight).decodable == 1, item
            assert not lookup.holds_a_rude_word(item)
            assert spelling in needs(item, sight if kind == "sentence" else ()), item
            if kind == "pseudo-word":
                assert judge(item, "a").status == "unknown", item


def test_nothing_made_up_sounds_rude():
    made = [item for label in ("c", "k", "on", "u", "ch") for item in reading.material("syllable", label, limit=None)]
    assert len(made) > 100
    assert {"cu", "ku", "con", "kon", "chi"}.isdisjoint(made)
    assert all(map(readable_words.sounds_rude, ["lapyt", "mERdo", "lok§"]))


def test_the_first_period_has_inflected_words():
    words = reading.material("word", taught=reading.taught("eu"), limit=None)
    assert {"roule", "lu", "joue"} <= set(words)
    assert len(words) > 40


def test_the_sentences_and_the_texts():
    assert (len(library.sentences()) >= 500, len(library.texts()) >= 20) == (True, True)
    few = [
        label
        for label in LABELS[LABELS.index("ou") :]
        if len(reading.material("sentence", label, reading.taught(label), SIGHT)) < 8
    ]
    assert few == []
    for text in (*library.sentences(), *(one.body for one in library.texts())):
        assert library.fits(text, Knowledge.of(LABELS, SIGHT)), text
        assert not reading.analyse(text).frame().guessed.any(), text
        assert re.fullmatch(r"[A-ZÀÉÈÊÎÔÇŒ«].*[.!?»]", text, re.DOTALL), text


def test_a_seed_gives_the_same_material_and_bad_arguments_are_refused():
    assert (
        reading.material("word", "ch", seed=3)
        == reading.material("word", "ch", seed=3)
        != reading.material("word", "ch", seed=4)
    )
    for arguments, cause in ((("mot", "ch"), "kind"), (("word", "zz"), "zz"), (("word", "ch", ["a"]), "not among")):
        with pytest.raises(ValueError, match=cause):
            reading.material(*arguments)
    with pytest.raises(ValueError, match="too few"):
        reading.puzzle("ch", taught=["a", "ch"])


@pytest.mark.parametrize(
    ("sound", "until"), [*((sound, None) for sound in card_names()), ("ou", "s"), ("a", "d"), ("on", "ê")]
)
def test_a_puzzle_cannot_be_won_without_reading(sound, until):
    taught, wins, draws = until and reading.taught(until), Counter(), 25
    for seed in range(draws):
        puzzle = reading.puzzle(sound=sound, taught=taught, seed=seed)
        answer, words = puzzle.answer, puzzle.words
        assert (len(set(words)), answer in words, judge(answer, sound).status) == (4, True, "yes")
        assert pictures.of(answer)
        assert reading.analyse(" ".join(words), taught).decodable == 1
        guesses = {
            "name": [word for word in words if sound in word],
            "letters": [word for word in words if any(letters in word for letters in sound_named(sound).spellings)],
            "first": [word for word in words if word[0] == answer[0]],
            "last": [word for word in words if word[-1] == answer[-1]],
            "length": [word for word in words if len(word) == len(answer)],
        }
        wins.update({cue: (answer in (left or words)) / len(left or words) for cue, left in guesses.items()})
    assert max(wins.values()) <= draws / 2, wins


@pytest.mark.parametrize("label", ["a", "ou", "-s -t -d -x", "on", "t [s]", "-ent"])
def test_each_sheet_takes_one_page(label):
    known = Knowledge.of(reading.taught(label), SIGHT)
    listed = [sheets.sheet(label, known, step, 0, name) for step, name in zip(STEPS, ("", "Léa", ""), strict=True)]
    printed = pages(reading_sheets(listed, homework=True, coloured=True, language="fr"))
    assert len(printed) == 3
    for sheet, page in zip(listed, printed, strict=True):
        items = [item for section in sheet.sections.values() for item in section]
        assert items
        assert all("".join(item.split()) in "".join(page.split()) for item in items)
    assert "Léa" in printed[1]


def test_fluency_is_words_correct_in_a_minute():
    words = fluency.tokens("« L'ami de Léa » lit, puis dort !")
    assert words == ["«\u00a0L'ami", "de", "Léa\u00a0»", "lit,", "puis", "dort\u00a0!"]
    assert fluency.marked("text", "T", words, 4, [3, 5], 60) == ("text", "T", 3, 60, ("lit",))
    assert fluency.marked("text", "T", words, 6, [0], 20).score == 15
    with pytest.raises(ValueError, match="more mistakes"):
        fluency.score(3, 4)
    child, teacher = pages(fluency_sheets("T", [words], False, "fr"))
    assert ("6" in child.split(), "6" in teacher.split()) == (False, True)


@pytest.mark.parametrize(("seconds", "score", "kept"), [(75, 40, 75), (30, 100, 30), (600, 5, 600), (None, 50, 60)])
def test_a_score_from_paper_may_have_any_time(seconds, score, kept):
    assert fluency.from_paper("text", "T", 52, None, seconds, "loup, nid") == (
        "text",
        "T",
        score,
        kept,
        ("loup", "nid"),
    )


@pytest.mark.parametrize("seconds", [0, 4, 3601])
def test_a_time_that_no_reading_takes_is_refused_and_never_replaced(seconds):
    with pytest.raises(ValueError, match=f"not {seconds}"):
        fluency.from_paper("text", "T", 52, 2, float(seconds), None)


def test_the_frame_of_a_text_with_no_word_keeps_its_types():
    assert dict(reading.analyse("12 !").frame().dtypes) == dict(reading.analyse("Le chat").frame().dtypes)


def test_the_units_are_spellings_that_are_taught():
    assert {row["label"] for row in resources.records("reading/units.tsv")} <= set(spelling_lessons.lessons())


def test_no_word_is_given_whose_eu_is_not_the_taught_one():
    words = set(reading.material("word", taught=reading.taught("ch"), limit=None))
    assert {"feu", "jeu"} <= words and words.isdisjoint(["eu", "eue", "chu"])


def test_a_whole_class_is_charted_as_its_median_among_every_curve():
    days = [datetime.date(2026, 11, day) for day in (2, 9)]
    readings = [
        Fluency("", child, day, "word", "", 10 * child + at, "") for child in range(9) for at, day in enumerate(days)
    ]
    crowd, middle = charts.fluency(readings, {child: f"E{child}" for child in range(9)}, 50, "fr").data
    assert (crowd.y[3:6], crowd.text[3], list(middle.y)) == ((10, 11, None), "E1", [40, 41])
