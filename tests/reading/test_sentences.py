"""Sentences as they are said. The expected values come from docs/rules.md."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from engine import reading
from engine.phonics import codes, lexicon
from engine.phonics.own import NO_OWN_WORDS, OwnWord, OwnWords
from engine.reading import analysis
from engine.reading.corrections import NO_CORRECTIONS, Corrections
from engine.reading.decodable import Knowledge
from tools.benchmarks import sentences


def said(text, corrections=NO_CORRECTIONS, own=NO_OWN_WORDS):
    """Each word's sounds, with + before its liaison and ? if it is flagged."""
    found = []
    for placed in analysis.place_words(text, own, None, corrections):
        liaison = f"+{codes.ipa(placed.liaison)}" if placed.liaison else ""
        found.append(codes.ipa(placed.word.sounds) + liaison + ("?" if placed.word.is_doubtful else ""))
    return " ".join(found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("les enfants", "le+z ɑ̃fɑ̃"),
        ("un avion", "œ̃+n avjɔ̃"),
        ("bon ami", "bɔ+n ami"),
        ("neuf ans", "nœ+v ɑ̃"),
        ("neuf amis", "nœf ami"),
        ("six amis", "si+z ami"),
        ("tout à coup", "tu+t a ku"),
        ("et il a", "e il a"),
        ("un chat a", "œ̃ ʃa a"),
        ("les, amis", "le ami"),
        ("les\namis", "le ami"),
        ("les 3 amis", "le ami"),
        ("les héros", "le eʁo"),
        ("les onze", "le ɔ̃z"),
    ],
)
def test_only_obligatory_liaisons_are_marked(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("le plus grand", "lə ply ɡʁɑ̃"),
        ("2 plus 2", "plys"),
        ("tous les jours", "tu le ʒuʁ"),
        ("six chats, dix poules, huit lapins", "si ʃa di pul ɥi lapɛ̃"),
        ("six et dix", "sis e dis"),
        ("L'un est là", "l œ̃ ɛ la"),
        ("Léa et Tom content", "lea e tɔm kɔ̃t"),
        ("un os, 2 os", "œ̃+n ɔs o"),
        ("un ananas", "œ̃+n anana"),
    ],
)
def test_the_sentence_settles_a_reading_with_no_flag(text, expected):
    assert said(text) == expected


def test_what_stays_doubtful_is_flagged_and_lists_its_other_reading():
    word = analysis.place_words("Il voit ses fils.")[-1].word
    assert (word.sounds, word.is_doubtful, word.others) == ("fis", True, ("fil",))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Joue-t-il", [("Joue", "", True), ("il", "", False)]),
        ("cria-t'elle", [("cria", "", True), ("elle", "", False)]),
        ("Est-ce", [("Est", "", False), ("ce", "", False)]),
        ("dit-il", [("dit", "t", False), ("il", "", False)]),
        ("va-t'en", [("va", "", False), ("t'", "", False), ("en", "", False)]),
        ("rendez-vous", [("rendez-vous", "", False)]),
    ],
)
def test_each_part_of_an_inversion_is_a_word_and_the_t_is_in_neither(text, expected):
    assert [(one.word.text, one.liaison, one.linking_t) for one in analysis.place_words(text)] == expected


def test_an_abbreviation_is_read_in_full_and_ends_no_sentence():
    assert said("M. Martin, Mme Rose, le Dr Petit, 3 km") == "məsjø maʁtɛ̃ madam ʁoz lə dɔktœʁ pəti kilomɛtʁ"
    assert analysis.place_words("M. Martin")[1].before == ("m",)
    assert said("la lettre M. Il lit").split()[2] == "m"
    assert "dɔk" not in said("br cr dr")


@pytest.mark.parametrize(
    ("text", "linked", "apart"),
    [
        ("les amis", "le+z", "le"),
        ("bon ami", "bɔ+n", "bɔ̃"),
        ("neuf ans", "nœ+v", "nœf"),
        ("six amis", "si+z", "sis"),
        ("huit à table", "ɥi+t", "ɥit"),
        ("trop aimable", "tʁo+p", "tʁo"),
    ],
)
def test_adding_or_removing_a_liaison_gives_the_right_form(text, linked, apart):
    assert said(text, Corrections(liaisons={0: True}, finds_liaisons=False)).split()[0] == linked
    assert said(text, Corrections(liaisons={0: False})).split()[0] == apart
    assert "+" not in said(text, Corrections(finds_liaisons=False))


@pytest.mark.parametrize("text", ["et il", "les chats", "les, amis", "les héros", "sept ans", "joli ami"])
def test_no_liaison_can_be_added_where_there_can_be_none(text):
    first = analysis.place_words(text, corrections=Corrections(liaisons={0: True}))[0]
    assert first.liaison == first.possible_liaison == ""


def test_a_corrected_reading_holds_in_its_place_alone_and_lifts_the_flag():
    assert said("ses fils, ses fils", Corrections(readings={4: "fil", 99: "a"})) == "se fil se fis?"
    assert said("Zorgoulu", Corrections(readings={0: "zORgulu"})) == "zɔʁɡulu"
    assert said("six amis", Corrections(readings={0: "sis"})) == "sis ami"
    assert said("bon ami", Corrections(readings={0: "bO"}, liaisons={0: False})) == "bɔ̃ ami"


def test_a_user_s_own_pronunciation_comes_first():
    assert said("fils", own=OwnWords({"fils": OwnWord("fils", "fil")})) == "fil"


def test_the_frame_ends_with_liaison_and_doubtful():
    frame = reading.analyse("Les amis de Zorgoulu").frame()
    assert list(frame) == ["word", "ipa", "syllables", "graphemes", "decodable", "guessed", "liaison", "doubtful"]
    assert frame.liaison.tolist() == ["z", "", "", ""]
    assert frame.doubtful.tolist() == [False, False, False, True]
    assert reading.analyse("").frame().dtypes.equals(frame.dtypes)


def test_words_of_set_phrases_english_verbs_and_foreign_names_are_whole():
    assert "?" not in said("au fur et à mesure, tandis qu'il est aux aguets, en catimini, à tue-tête")
    assert said("Gordon interviewe Douglas") == "ɡɔʁdɔn ɛ̃tɛʁvjuv duɡlas"


def test_no_verb_s_present_lacks_the_last_consonant_of_its_infinitive():
    verbs = lexicon.table().to_pandas().query("pos == 'VER' and lemma.str.endswith('er')")
    stems = {row.lemma: row.sounds[:-1] for row in verbs.query("word == lemma").itertuples()}
    cut_short = [
        row.word
        for row in verbs.itertuples()
        if row.word in (row.lemma[:-1], row.lemma[:-1] + "s")
        and stems.get(row.lemma, "a")[-1] in codes.CONSONANTS
        and row.sounds.rstrip("°'")[-1] not in codes.CONSONANTS
    ]
    assert cut_short == []


@pytest.mark.parametrize("name", ["tuning.txt", "styles.txt"])
def test_the_tuning_sentences(name):
    score = sentences.score(sentences.FOLDER / name)
    assert score.missed == score.wrongly_marked == score.misread == []
    assert score.flagged < score.words / 100


TRAPS = """les un bon petit six dix huit neuf vingt vingt-six plus tous fils os est content convient portions vis
but fier ami ans héros et nous en y il t l' ne de qui M Mme 3 quand tout son sous Ben Ωμέγα"""
TEXTS = st.lists(
    st.tuples(st.sampled_from(TRAPS.split()), st.sampled_from([" ", " ", " ", " ", "-", ", ", ". ", "-t-"])), max_size=9
).map(lambda pairs: "".join(map("".join, pairs)))


@seed(1)
@settings(max_examples=200)
@given(TEXTS, st.sampled_from(["ch", "s", "ê", "ien"]))
def test_a_liaison_never_changes_what_is_decodable(text, until):
    known = Knowledge.of(reading.taught(until))
    everywhere = Corrections(liaisons=dict.fromkeys(range(len(text)), True))
    frames = [
        analysis.of(text, known, corrections=corrections).frame()
        for corrections in (NO_CORRECTIONS, everywhere, Corrections(finds_liaisons=False))
    ]
    assert len({(*frame.decodable, *frame.graphemes) for frame in frames}) == 1


@seed(2)
@settings(max_examples=300)
@given(TEXTS)
def test_a_liaison_joins_a_last_consonant_to_the_very_next_word(text):
    placed = analysis.place_words(text)
    for at, (word, start, _, liaison, possible, *_) in enumerate(placed):
        assert text.startswith(word.text, start)
        assert liaison in ("", possible)
        assert word.sounds not in word.others
        if possible:
            assert word.text[-1].lower() in "sxztdnprgf"
            assert text[start + len(word.text) : placed[at + 1].start] in (" ", "-")
            assert "".join(grapheme.sounds for grapheme in word.graphemes) == word.sounds


@seed(3)
@settings(max_examples=200)
@given(TEXTS)
def test_one_correction_gives_any_other_reading(text):
    for at, placed in enumerate(analysis.place_words(text)):
        for sounds in placed.word.others:
            word = analysis.place_words(text, corrections=Corrections(readings={placed.start: sounds}))[at].word
            assert (word.sounds, word.is_doubtful) == (sounds, False)
