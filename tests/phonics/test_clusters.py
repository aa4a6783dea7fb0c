from itertools import combinations

import pytest

from engine.errors import RefusalError
from engine.phonics import codes, find_words, judge, minimal_pairs, pairs
from engine.phonics.sounds import sound_named


@pytest.mark.parametrize(
    ("name", "ways"),
    [
        ("kr", ["cr", "CR", " Kr ", "c+r", "qu + r", "[kr]", "kʁ"]),
        ("kl", ["cl", "Cl", "k+l"]),
        ("gr", ["gu+r", "GU+R", "g+r"]),
        ("fr", ["phr"]),
        ("tr", ["T+R"]),
        ("skr", ["scr", "s+c+r"]),
    ],
)
def test_a_cluster_is_read_as_it_is_written(name, ways):
    assert {sound_named(typed) for typed in ways} == {sound_named(name)}
    assert sound_named(sound_named(name).usually_written).name == name


@pytest.mark.parametrize("typed", ["", "c", "+r", "r+", "g+n", "c+k", "cra", "k++r", "strl", "gu"])
def test_what_is_no_cluster_is_refused(typed):
    with pytest.raises(RefusalError, match="Unknown sound"):
        sound_named(typed)


def test_the_public_functions_take_a_cluster_as_it_is_written():
    assert judge("crabe", "C+R", "start").status == "yes"
    assert "grenouille" in set(find_words("gu+r", "start", "GS")["word"])
    found = minimal_pairs("CL", "k", "start")
    assert ("clou", "cou") in zip(found["first"], found["second"], strict=True)


def differ_by_one_sound(shorter, longer):
    if len(shorter) == len(longer):
        return sum(ours != theirs for ours, theirs in zip(shorter, longer, strict=True)) == 1
    return any(longer[:at] + longer[at + 1 :] == shorter for at in range(len(longer)))


def test_the_words_of_a_pair_differ_by_one_sound():
    sounds = ("t", "k", "r", "l", "a", "tr", "kr", "bl", "kl", "st", "str")
    found = [pair for two in combinations(sounds, 2) for pair in pairs.find_pairs(*two, "anywhere", "CM")]
    assert len(found) > 100
    for pair in found:
        assert differ_by_one_sound(*sorted((codes.as_at_school(word.sounds) for word in pair), key=len)), pair


def test_no_pair_rests_on_a_last_consonant_that_adults_drop():
    assert minimal_pairs("dr", "d", "end").empty
    assert minimal_pairs("d", "dr", "end").empty
    assert "livre" in set(minimal_pairs("vr", "r", "end")["first"])
