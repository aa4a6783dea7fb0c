"""Phrases, names and guesses. Expected values come from "Words beyond the dictionary" in docs/rules.md."""

import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import notmyturn, resources
from engine.files import read_word_list
from engine.phonics import alignment, codes, find_words, guessing, judge, judge_theme, lookup, minimal_pairs, search
from engine.phonics.own import as_typed, read_pronunciation
from tests.files.test_odd_lists import INPUTS
from tests.tictacboum.playing import Deal, lit, say

LEVELLED = search.search(search.Query(level="CM"))


def cases(text):
    return [line.strip().split("/") for line in text.replace("\n", ",").split(",") if line.strip()]


@pytest.mark.parametrize(
    ("typed", "sound", "position", "status"),
    cases("""
    après-midi/i/end/yes, phonème/f/start/yes, Mbappé/é/end/yes, s'envoler/an/start/yes, il joue/j/start/yes
    j'ouvre/ou/start/yes, c’est rouge/r/start/yes, elle se lave/l/start/yes, se laver/s/anywhere/no
    poule rousse/p/start/yes, poule rousse/s/end/yes, poule rousse/r/start/no, petit ami/t/middle/yes
    grand ami/t/anywhere/no, petite roue/tr/anywhere/no, verre d'eau/o/end/yes, poisson-pilote/t/end/yes
    Jean/d/anywhere/no, jean/d/start/yes, Thaïs/s/end/yes, Anas/s/end/yes, Matis/s/end/yes, Oliver/r/end/yes
    un os/o/end/no, un os/s/end/yes, des os/s/end/no, son fils/l/end/no, des fils/l/end/yes
    ils couvent/v/end/yes, le couvent/v/end/no, tu as/s/end/no, un as/s/end/yes
    yard/d/end/yes, almanach/a/end/yes, squattes/t/end/yes
    """),
)
def test_the_judge_beyond_single_words(typed, sound, position, status):
    assert judge(typed, sound, position).status == status


def test_no_first_name_is_rude_and_each_has_its_own_sounds():
    rows = resources.records("lexicon/first_names.tsv")
    assert len(rows) > 2000
    assert [row["word"] for row in rows if judge(row["word"], "a").rude] == []
    assert [row["word"] for row in rows if {entry.pos for entry in lookup.understand(row["word"])[1]} != {"NAM"}] == []


def test_every_entry_of_a_teacher_s_list_is_known():
    words = [*read_word_list(INPUTS / "words-pronouns.txt"), *read_word_list(INPUTS / "words-gender.txt")]
    assert len(words) == 21
    assert [word for word in words if judge(word, "a").status == "unknown"] == []


@pytest.mark.parametrize(
    ("first", "second", "repeats"),
    cases("""
    bijou/bijoux/y, lac/lacs/y, souris/sourire/, porte/porter/, loup/grand loup/y, grand loup/grand hibou/
    il joue/jouer/y, chante/chanter/y
    """),
)
def test_repeats(first, second, repeats):
    sound = next(sound for sound in ("ou", "a", "o", "an") if judge(first, sound).status == "yes")
    game = say(lit(Deal("anywhere", "", sound, "a", False), mode="typed"), first, second)
    assert bool(game.state.tries[-1].repeats) == bool(repeats)


def test_a_child_s_noun_and_its_plural_are_one_word():
    nouns = [word.word for word in LEVELLED if word.pos == "NOM" and re.fullmatch(r"\w+[^sxzlu]", word.word)]
    levelled = {word.word for word in LEVELLED}
    apart = [
        noun
        for noun in nouns
        if f"{noun}s" not in levelled and set(judge(noun, "a").family).isdisjoint(judge(f"{noun}s", "a").family)
    ]
    assert set(apart) <= {"ver", "escrime"}, "vers and escrimes are other words"


@pytest.mark.parametrize(
    ("typed", "theme", "status"),
    cases("""
    papillon/nature/yes, licorne/animaux/yes, camion de pompier/transports/yes, doudou/maison/yes, Rose/nature/yes
    petit chat/animaux/yes, pomme de pin/aliments/unknown, chats perchés/animaux/unknown, barbe à papa/corps/unknown
    barbe à papa/aliments/yes, niche du chien/aliments/unknown, cerf volant/animaux/unknown
    """),
)
def test_a_phrase_fits_a_theme_if_its_first_noun_does(typed, theme, status):
    assert judge_theme(typed, theme, typed[0]).status == status


def test_an_unknown_word_stays_unknown_and_gets_a_guess():
    verdict = judge("loumi", "ou")
    assert (verdict.status, verdict.guess, verdict.letters[1]) == ("unknown", "yes", ("ou", "sound"))
    assert verdict.explain().endswith("Si ce mot existe, on y entend [ou].")
    assert pickle.loads(pickle.dumps(verdict)).guess == "yes"
    assert [judge(word, "ou", "end").guess for word in ("loumi", "grand chapimou", "loup", "李明", "r2d2", "")] == [
        "no",
        "yes",
        None,
        None,
        None,
        None,
    ]


@given(st.text(guessing.LETTERS + "äöÿ", min_size=1, max_size=25))
def test_a_guess_is_aligned_with_its_letters(word):
    entry = guessing.readings(word)[0]
    assert ["".join(column) for column in zip(*alignment.unpack(entry.parts), strict=True)] == [word, entry.sounds]


def test_the_school_notation_reads_back():
    def heard(sounds):
        return codes.as_at_school(sounds.replace("'", "°")).replace("8", "y")

    assert [
        word.word for word in LEVELLED if heard(read_pronunciation(as_typed(word.sounds))) != heard(word.sounds)
    ] == []


@pytest.mark.parametrize(
    ("word", "sound", "marked"),
    cases("chorale/k/[ch]oral(e), oignon/gn/oi[gn]on, pays/i/pa[y](s), les/l/[l]es, est/è/[est], crayon/ill/cra[y]on"),
)
def test_highlighting(word, sound, marked):
    forms = {"sound": "[{}]", "silent": "({})", "plain": "{}"}
    assert "".join(forms[role].format(text) for text, role in judge(word, sound).letters) == marked


@pytest.mark.parametrize(
    "wrong",
    [
        r"\|(eu|œu):2\|(r|f|v|b|p|il|ill):[^|]+\|([lr]:.\|)?(e:\|)?([st]:\|)?$",
        r"\|(eu|œu):9\|(s:z\|e:\||[^|]+:\|)*$",
        r"\|(o|au|eau|ô):O\|(s:z\|e:\||[^|]+:\|)*$",
        r"\|o:o\|[rlct]+:[Rlkt]\|(e:\|)?$",
        r"\|(e|è|ê):e\|[rlcts]+:[Rlkts]\|(e:\|)?$",
    ],
)
def test_the_open_and_closed_vowels_of_children_s_words(wrong):
    assert [word.word for word in LEVELLED if re.search(wrong, word.parts)] == []


def test_a_minimal_pair_differs_in_nothing_else():
    for first, second in (("t", "k"), ("k", "g"), ("p", "b"), ("s", "z")):
        for pair in minimal_pairs(first, second, level="CM").itertuples():
            last = [re.findall("[oɔøœ]̃?|[aeiuyɛɑ]̃?", ipa)[-1:] for ipa in (pair.first_ipa, pair.second_ipa)]
            assert last[0] == last[1] or "̃" in last[0][0], pair


def test_the_spelling_filter_is_never_ignored():
    assert all("eau" in word for word in find_words(spelling="eau", limit=50).word)
    assert all("chr" in word for word in find_words("kr", spelling="chr").word)
    assert len(find_words("kr", spelling="chr")) > 5 < len(find_words(spelling="eau"))


def test_wrong_arguments_are_refused_by_name():
    with pytest.raises(ValueError, match="'hard' is not a scenario"):
        notmyturn.new_game(scenario="hard")
    with pytest.raises(ValueError, match="Expected a game"):
        notmyturn.energy_chart(notmyturn.new_game(), compare="x")
