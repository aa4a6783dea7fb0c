import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import resources
from engine.phonics import find_words, judge, lexicon, lists, minimal_pairs, pairs, search, spelling_lessons
from engine.phonics.own import OwnWord, OwnWords, read_pronunciation
from engine.phonics.sounds import POSITIONS, catalogue, sound_named

RUDE = [
    "merde",
    "putain",
    "connard",
    "bombardement",
    "maltraiter",
    "meurtrir",
    "nudiste",
    "conne",
    "salopes",
    "bite",
    "baiser",
    "tuer",
    "tuait",
    "viol",
    "assassin",
    "nègre",
]


def words(*arguments, **filters):
    return list(find_words(*arguments, limit=None, **filters)["word"])


@given(st.sampled_from([*catalogue(), "pr", "str", "kl"]), st.sampled_from(POSITIONS), st.sampled_from(lexicon.LEVELS))
def test_every_word_found_satisfies_the_strict_judge(sound, position, level):
    found = find_words(sound=sound, position=position, level=level, limit=30)
    assert found["word"].is_unique
    assert all(judge(word, sound, position, strict=True).status == "yes" for word in found["word"])
    assert all(lexicon.LEVELS.index(name) <= lexicon.LEVELS.index(level) for name in found["level"])


def test_only_clear_cut_words_are_found():
    assert "chat" in words("a", "end", "GS")
    assert "roi" not in words("a", "end")
    assert "fils" not in words("s", "end")
    assert "lait" not in words("é", "end")
    assert "batterie" not in words("tr")


def test_familiar_base_forms_come_first():
    found = words("ch", "start")
    assert found.index("chat") < found.index("chimère") < found.index("chantaient")


def test_filters():
    assert {"cadeau", "carte"} & set(words("k", "start", "CE", exclude="t")) == {"cadeau"}
    assert {"bateau", "vélo", "chaud"} & set(words("o", "end", spelling="eau")) == {"bateau"}
    assert {"école", "chat", "chocolat"} & set(words(syllable_count=2, level="CP")) == {"école"}
    assert {"lavabo", "train", "sac"} & set(words(shape=["CV", "CCV"], level="CM")) == {"lavabo", "train"}
    assert {"chanter", "chat"} & set(words("ch", part_of_speech="verb")) == {"chanter"}
    assert {"chat", "chaise"} & set(words("ch", theme="animaux")) == {"chat"}
    assert {"chat", "chance"} & set(words("ch", pictured=True)) == {"chat"}


def test_known_sounds_do_not_make_a_word_decodable():
    assert {"lire", "joli", "vélo"} & set(words(decodable=spelling_lessons.taught_by(1))) == {"lire", "joli"}
    assert "oiseau" not in words("o", decodable=spelling_lessons.taught_by(3))
    assert "oiseau" in words("o", decodable=["oi", "s [z]", "eau"])


def test_no_rude_word_comes_out_of_a_search_or_a_suggestion():
    assert not set(RUDE) & set(lexicon.shown()["word"].to_pylist())
    assert not {suggestion for word in RUDE for suggestion in judge(word + "h", "a").suggestions} & set(RUDE)
    assert {"veuve", "violon", "queue"} <= set(words("v")) | set(words("k"))
    assert judge("merde", "m", "start").status == "yes"


@pytest.mark.parametrize(
    "filters", [{"limit": -1}, {"level": "6e"}, {"shape": "XY"}, {"syllable_count": 0}, {"theme": "x"}]
)
def test_a_bad_filter_is_named(filters):
    with pytest.raises(ValueError, match=str(next(iter(filters.values())))):
        find_words("a", **filters)


@pytest.mark.parametrize(
    ("first", "second", "pair"), [("p", "b", ("poule", "boule")), ("ch", "s", ("mouche", "mousse"))]
)
def test_minimal_pairs(first, second, pair):
    found = minimal_pairs(first, second)
    assert pair in zip(found["first"], found["second"], strict=True)
    assert list(found["pictured"]) == sorted(found["pictured"], reverse=True)
    assert not {"poules", "mouches"} & set(found["first"])


@pytest.mark.parametrize(
    "sounds", [("t", "k"), ("an", "on"), ("é", "è"), ("tr", "kr"), ("o fermé", "o ouvert"), ("r", "l")]
)
def test_a_pair_has_its_two_sounds_and_no_homophones(sounds):
    found = minimal_pairs(*sounds, level="CM" if sounds == ("r", "l") else "all")
    assert len(found) > 5
    assert (found["first_ipa"] != found["second_ipa"]).all()
    assert not found.duplicated(["first_ipa", "second_ipa"]).any()
    for column, sound in zip(("first", "second"), sounds, strict=True):
        assert all(judge(word, sound, strict=True).status == "yes" for word in found[column])


def test_pairs_by_position():
    assert "poule" in list(minimal_pairs("p", "b", "start")["first"])
    assert "poule" not in list(minimal_pairs("p", "b", "end")["first"])
    with pytest.raises(ValueError, match="two different"):
        minimal_pairs("p", "p")


def test_syllables_are_the_spoken_ones():
    found = search.search(search.Query(among=("école", "abricot", "samedi", "papillon")))
    assert {"-".join(word.syllables) for word in found} == {"é-cole", "a-bri-cot", "same-di", "pa-pi-llon"}


@pytest.mark.parametrize("name", catalogue())
def test_a_card_s_key_word_has_its_sound(name):
    keyword = search.keyword(sound_named(name))
    assert judge(keyword.word, name, strict=True).status == "yes"
    assert name == "un" or resources.picture_path(keyword.picture).is_file()


@pytest.mark.parametrize(("sound", "letters"), [("r", "r"), ("t", "t"), ("d", "d"), ("i", "i"), ("è", "es")])
def test_the_letters_of_a_sound_after_a_liaison(sound, letters):
    assert [run.text for run in judge("c'est-à-dire", sound).letters if run.role == "sound"] == [letters]


def test_any_word_of_the_lexicon_shows_the_letters_of_its_sounds():
    every_word = lexicon.table()["word"].to_pylist()
    with_an_apostrophe = [word for word in every_word if "'" in word]
    for word in random.Random(0).sample(every_word, 500) + with_an_apostrophe:
        for sound in ("r", "t", "a", "i", "è", "ill"):
            verdict = judge(word, sound)
            assert "".join(run.text for run in verdict.letters) == verdict.word
    assert len(find_words(sound="r", limit=3000)) == 3000


def test_a_search_that_finds_nothing_keeps_its_columns_and_their_types():
    no_pairs = minimal_pairs("gn", "str", "start", "GS")
    no_words = find_words("a", exclude="a")
    assert no_pairs.empty and no_words.empty
    assert dict(no_pairs[no_pairs["pictured"]].dtypes) == dict(minimal_pairs("p", "b").dtypes)
    assert dict(no_words.dtypes) == dict(find_words("a").dtypes)


@pytest.mark.parametrize("level", lexicon.LEVELS)
@pytest.mark.parametrize("filters", [{}, {"pictured": True}, {"among": ("chimère", "chabidou", "chat")}])
def test_a_word_with_the_user_s_picture_is_found_at_any_level(level, filters):
    own = OwnWords(
        words={"chabidou": OwnWord("chabidou", read_pronunciation("ch a b i d ou"))},
        pictures=dict.fromkeys(["chimère", "chabidou", "chat", "sextant"], "own-1"),
    )
    query = lists.with_own_pictures(search.Query("ch", "start", level, **filters), own)
    found = [word.word for word in search.search(query)]
    assert [found.count(word) for word in own.pictures] == [1, 1, 1, 0]
    assert search.count(query) == len(found)


@pytest.mark.parametrize("pair", [("poules", "moules"), ("pal", "mal")])
def test_words_with_the_user_s_pictures_make_a_pair_at_any_level(pair):
    def found(own):
        return [(first.word, second.word) for first, second in pairs.find_pairs("p", "m", "start", "GS", own)]

    assert pair not in found(own=())
    assert pair in found(own=pair)
