import html
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import reading
from engine.phonics import find_words, lexicon, search
from engine.phonics.own import NO_OWN_WORDS
from engine.printing.coloured import text_pdf
from engine.reading import analysis, colouring
from engine.reading.colouring import Style
from engine.reading.decodable import Knowledge
from engine.reading.progression import Progression
from tests.printing.reading import pages

EVERYTHING = Style(arcs=True, sounds=("ou", "ill"), wide=True)


def column(text, name, **known):
    return reading.analyse(text, **known).frame()[name].tolist()


def test_the_decodable_share_counts_graphemes():
    read = reading.analyse("La poule a vu un loup.", taught=reading.taught(until="ch"), sight_words=["un"])
    assert read.decodable == 11 / 13
    assert read.frame().iloc[1].tolist() == ["poule", "pul", "pou·le", "p·ou·l·e", False, False, "", False]
    assert analysis.unreadable(read) == {"poule": 1, "loup": 1}
    assert [[one.what for one in helps] for helps in analysis.most_helpful(read)] == [
        ["p", "-s -t -d -x"],
        ["poule", "loup"],
    ]
    assert reading.analyse("La chorale.").decodable == reading.analyse("").decodable == 1


CUTS = """pou·le a·ve·nue ta·xi e·xa·men ca·hier po·mme ac·ci·dent en·nui oi·gnon cra·yon fi·lle pa·pi·llon pa·ys
chan·tent jouent rue ex·pli·que sou·hait de·hors arc-·en-·ciel Cœur coeur É·CO·LE"""


@pytest.mark.parametrize("cut", CUTS.split())
def test_written_syllables(cut):
    assert column(cut.replace("·", ""), "syllables") == [cut]


@pytest.mark.parametrize(
    "cut", ["ch·o·r·a·l·e", "oi·s·eau", "f·ill·e", "ph·o·qu·e", "l·es", "est", "j·ou·ent", "b·o·ss·e"]
)
def test_graphemes(cut):
    assert column(cut.replace("·", ""), "graphemes") == [cut]


def test_a_spelling_is_taught_with_its_sound():
    period_3 = reading.taught("ê")
    assert column("car cinéma rose sac chorale poules", "decodable", taught=period_3) == [
        True,
        False,
        False,
        True,
        False,
        True,
    ]
    assert column("pomme", "decodable", taught=period_3) == [False]
    assert analysis.of("pomme", Knowledge.of(period_3, doubles=True)).decodable == 1


@pytest.mark.parametrize("until", ["eu", "s", "-s -t -d -x", "ê", "ien", "w"])
def test_the_word_finder_and_the_analysis_agree(until):
    found = find_words(level="CM", decodable=reading.taught(until), limit=400).word
    found = [word for word in found if len({entry.sounds for entry in lexicon.readings(word)}) == 1]
    assert [word for word in found if reading.analyse(word, reading.taught(until)).decodable < 1] == []


def test_the_words_before_choose_a_reading_and_a_choice_is_kept():
    assert column("Les poules du couvent, elles couvent. L'est, il l'est. Jean a un jean.", "ipa") == [
        *("le", "pul", "dy", "kuvɑ̃", "ɛl", "kuv", "l", "ɛst", "il", "l", "ɛ", "ʒɑ̃", "a", "œ̃", "dʒin")
    ]
    (_, (word, *_)) = analysis.place_words("Trois fils")
    assert word.ambiguous
    # As earlier releases stored it.
    choices = {"fils": {"trois": "fil", "": "fil"}}
    found = [one.word for one in analysis.place_words("Trois fils, deux fils, son fils", NO_OWN_WORDS, choices)[1::2]]
    assert [(one.sounds, one.ambiguous) for one in found] == [("fil", False), ("fil", False), ("fis", False)]


def test_elisions_numbers_and_guesses():
    frame = reading.analyse("L’arc-en-ciel, dit-il, qu'a vu Zorgoulu le 3e jour en CE1, aujourd'hui.").frame()
    assert " ".join(frame.word) == "L’ arc-en-ciel dit il qu' a vu Zorgoulu le jour en aujourd'hui"
    assert frame.word[frame.guessed].tolist() == ["Zorgoulu"]


def test_every_child_s_word_joins_back_with_a_vowel_in_each_syllable():
    frame = reading.analyse(" . ".join(word.word for word in search.search(search.Query(level="CM")))).frame()
    for row in frame.itertuples():
        assert row.syllables.replace("·", "") == row.graphemes.replace("·", "") == row.word
        assert all(re.search("[aeiouyœàâéèêëîïôùû]|'$", one) for one in row.syllables.split("·")), row


KNOWN = st.integers(0, 100_000).map(lambda row: lexicon.shown()["word"][row].as_py())
TOKENS = st.one_of(KNOWN, KNOWN.map(str.upper), st.text(max_size=6), st.text("aeéilloœnuy'-’ ", max_size=9))
TEXTS = st.lists(st.tuples(TOKENS, st.sampled_from(" \n'-,")), max_size=8).map(
    lambda pairs: "".join(map("".join, pairs))
)


@given(TEXTS, st.sampled_from(["NFC", "NFD"]))
def test_any_text_is_kept_exactly_and_its_words_join_back(text, form):
    read = reading.analyse(text := unicodedata.normalize(form, text), reading.taught("ch"))
    for (word, start, *_), _ in analysis.placed(read):
        assert "".join(word.syllables) == "".join(one.letters for one in word.graphemes) == word.text
        assert text.startswith(word.text, start)
    drawn = colouring.stretches(read, EVERYTHING)
    assert "".join(run.text for stretch in drawn for runs in stretch.syllables for run in runs) == text
    assert 0 <= read.decodable <= 1


def test_a_text_stays_text_in_a_notebook_and_a_pdf():
    text = "<script>x</script> & **la** fille\nroule, 12 fois !"
    read = reading.analyse(text)
    assert "<script" not in read._repr_html_()
    assert html.unescape(re.sub("<[^>]*>", "", colouring.as_html(read, EVERYTHING).replace("<br>", "\n"))) == text
    (page,) = pages(text_pdf("Titre", colouring.stretches(read, Style()), Style(), "fr"))
    assert "".join(text.split()) in "".join(page.split())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: reading.analyse("la " * 20_001), "20000 words"),
        (lambda: reading.analyse(None), "a text"),
        (lambda: reading.analyse("la", taught=["zz"]), "zz"),
        (lambda: reading.analyse("la", sight_words=[3]), "sight_words"),
        (lambda: reading.taught(until="zz"), "zz"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_marker_and_the_order_belong_to_a_class(store):
    first, second = (store.classes.create(name, ["Léa"]) for name in ("CP A", "CP B"))
    store.keep_progression(first, Progression().at("i").moved("ch", "é", 1))
    assert store.progression(first).taught == ("a", "ch", "é", "i")
    assert (store.progression(second).taught, store.progression(second).doubles) == (
        tuple(reading.taught("s")),
        True,
    )
    assert Progression(ticked=("a", "l", "ch")).settled().taught == ("a", "l", "ch")
