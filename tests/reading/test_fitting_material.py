"""What is given to read fits its lesson."""

import random
import re
from collections import Counter

import pytest

from engine import reading
from engine.exercises.aloud import ReadAloud
from engine.exercises.assignment import Assignment, Target
from engine.phonics import spelling_lessons
from engine.reading import analysis, inventing, library, materials, readable_words, sheets
from engine.reading.decodable import Knowledge
from engine.reading.progression import Progression

LABELS = reading.taught()
WITH_WORDS = LABELS[LABELS.index("ou") :]
WITHOUT_SYLLABLES = ["-s -t -d -x", "-er", "-ez", "-et", "s [z]", "ll mm ss tt", "t [s]", "-ent", "-c -g -l"]
# The letters that every item of a lesson shows.
SHOWN = {"ui": "u[iî]", "qu": "qu", "eu": "eu|œu", "en": "e[nm]", "-er": "er", "y": "(?<![aou])y"}


def known_at(label):
    return Progression().at(label).knowledge


def read(item):
    (placed,) = analysis.place_words(item)
    return placed.word


@pytest.mark.parametrize(
    ("spelling", "fitting", "unfitting"),
    [
        ("ui", "nuit", ["duo", "buée", "juin", "nuage"]),
        ("qu", "quatre", ["coq", "cinq"]),
        ("y", "stylo", ["crayon", "noyau"]),
        ("e", "cheval", ["jouera", "poule"]),
        ("i", "lit", ["nuit"]),
        ("e [è]", "mer", ["les", "pied"]),
        ("-s -t -d -x", "chat", ["compter"]),
        ("-c -g -l", "banc", ["automne"]),
    ],
)
def test_an_item_holds_its_spelling_with_its_sound(spelling, fitting, unfitting):
    words = reading.material("word", spelling, limit=None)
    assert fitting in words
    assert library.fits(fitting, Knowledge(), spelling)
    for word in unfitting:
        assert word not in words
        assert not library.fits(word, Knowledge(), spelling)


def test_what_is_decodable_is_wider_than_what_is_practised():
    assert reading.analyse("duo buée coq", reading.taught("ui")).decodable == 1


@pytest.mark.parametrize("spelling", SHOWN)
def test_every_kind_of_item_shows_the_spelling(spelling):
    for kind in materials.KINDS:
        for item in reading.material(kind, spelling, limit=200):
            assert re.search(SHOWN[spelling], item.lower()), item


def test_a_eu_is_given_only_to_a_class_that_knows_it_by_sight():
    def with_eu(sight_words):
        sentences = reading.material("sentence", sight_words=sight_words, limit=None)
        return [sentence for sentence in sentences if "eu" in library.words_of(sentence)]

    assert not with_eu([])
    assert with_eu(["eu"])


def test_endings_and_letters_between_vowels_start_at_words():
    assert [label for label in LABELS if not reading.material("syllable", label)] == WITHOUT_SYLLABLES
    for label in WITHOUT_SYLLABLES:
        sections = sheets.sheet(label, known_at(label), "syllable", 0).sections
        assert list(sections) == ["word"]
        assert len(sections["word"]) >= 8, label


def test_a_syllable_is_one_written_syllable_and_is_read_as_taught():
    every = inventing.every_syllable()
    assert [syllable for syllable in every if len(read(syllable).syllables) != 1] == []
    assert {"denke", "fler", "asse", "vrein"}.isdisjoint(every)
    meant = {"len": "l@", "re": "R°", "fre": "fR°", "pren": "pR@", "gui": "gi", "ci": "si", "pui": "p8i"}
    assert {syllable: read(syllable).sounds for syllable in every if syllable in meant} == meant


@pytest.mark.parametrize("seed", range(12))
def test_no_order_of_teaching_brings_a_syllable_that_is_not_listed(seed):
    rng = random.Random(seed)
    every = set(inventing.every_syllable())
    taught = rng.sample(LABELS, rng.randint(1, len(LABELS)))
    known = Knowledge.of(taught, doubles=seed % 2 == 0)
    for spelling in (None, *taught):
        assert set(materials.of("syllable", spelling, known, None, seed)) <= every


@pytest.mark.parametrize("label", LABELS[LABELS.index("l") :])
def test_a_pseudo_word_is_short_and_looks_french(label):
    made = [item for seed in range(3) for item in materials.of("pseudo-word", label, known_at(label), 10, seed)]
    assert bool(made) == bool(spelling_lessons.lessons()[label].sound or not label.startswith("-"))
    for item in made:
        word = read(item)
        assert len(word.syllables) <= 3, item
        assert max(Counter(re.sub("[aeiouyéèê]", "", item)).values()) <= 2, item
        assert readable_words.looks_french(item)
        assert label == "s [z]" or not re.search("[aeiouyéèê]s[aeiouyéèê]", item), item


def test_what_looks_french_and_what_is_nearly_rude():
    assert [readable_words.looks_french(item) for item in ("valou", "jeuleufufe", "zoinku")] == [True, False, False]
    assert [readable_words.sounds_nearly_rude(sounds) for sounds in ("salu", "puto", "valu")] == [True, True, False]


def test_no_lone_word_is_a_subjunctive_a_past_historic_or_an_oddity():
    words = set(reading.material("word", limit=None))
    assert words.isdisjoint(["soient", "aillent", "sois", "fasses", "vinrent", "prit", "éteignit", "souri", "saviez"])
    assert {"passe", "finissent", "connaît", "préfère", "courent"} <= words


def test_a_cluster_is_two_consonants_in_a_row():
    items = ["pli", "porte", "parc", "chou", "pomme", "tard", "samedi", "taxi"]
    assert [item for item in items if materials.has_a_cluster(item)] == ["pli", "porte", "parc"]


@pytest.mark.parametrize("label", WITH_WORDS)
def test_the_easiest_sheet_has_no_cluster_once_there_is_enough_without(label):
    known = known_at(label)
    for seed in range(2):
        for kind, items in sheets.sheet(label, known, "syllable", seed).sections.items():
            if any(map(materials.has_a_cluster, items)):
                every = materials.of(kind, label, known, None, seed)
                assert sum(not materials.has_a_cluster(item) for item in every) < 8, items


def test_the_middle_sheet_practises_clusters():
    assert any(map(materials.has_a_cluster, sheets.sheet("p", known_at("p"), "word", 0).sections["syllable"]))


@pytest.mark.parametrize(("label", "first_step"), [("p", "syllable"), ("-er", "word")])
def test_reading_aloud_starts_without_clusters(label, first_step):
    assignment = Assignment(spellings=(label,), knowledge=known_at(label))
    items = ReadAloud().items(Target(spelling=label, sound=""), assignment, first_step)
    assert len(items) >= 8
    assert not any(map(materials.has_a_cluster, items))


def test_no_name_abbreviation_or_blocked_word_takes_a_basic_syllable_away():
    assert {"jo", "lan", "van", "min", "ron", "fou", "tu"} <= set(inventing.every_syllable())
    assert [reading.analyse(text).frame().ipa[0] for text in ("lan", "Lan joue.")] == ["lɑ̃", "lan"]
