"""A week of the default order has enough sentences for four days."""

import re

import pytest

from engine import reading
from engine.reading import analysis, library
from engine.reading.progression import USUAL_SIGHT_WORDS

FROM_CH = reading.taught()[reading.taught().index("ch") :]


@pytest.mark.parametrize("sight_words", [USUAL_SIGHT_WORDS, ()], ids=["usual sight words", "no sight words"])
def test_every_spelling_from_ch_on_has_sixteen_sentences(sight_words):
    counts = {
        label: len(reading.material("sentence", label, reading.taught(label), sight_words, limit=None))
        for label in FROM_CH
    }
    assert {label: count for label, count in counts.items() if count < 16} == {}


@pytest.mark.parametrize(
    "part", ["am:@", "em:@", "om:§", "im:5", "œu:[29]", "ay:.+", "oy:waj", "uy:8ij", "il:j"], ids=ascii
)
def test_a_spelling_that_may_have_its_own_day_is_in_six_sentences(part):
    def holds_it(sentence):
        return any(
            re.fullmatch(part, f"{letters}:{sounds}")
            for placed in analysis.place_words(sentence)
            for grapheme in placed.word.graphemes
            for letters, sounds in grapheme.parts
        )

    letters = part.partition(":")[0]
    assert sum(holds_it(sentence) for sentence in library.sentences() if letters in sentence.lower()) >= 6
