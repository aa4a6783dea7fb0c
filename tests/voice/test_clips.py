"""Content and its clips. None of this needs a model."""

import pytest

from engine import reading, resources, voice
from engine.phonics import sounds
from engine.voice import checks, clips, scripts
from tools.voice import inventory, pairs, results

MP3_FRAME = b"\xff\xf3"


@pytest.fixture(scope="module")
def needed():
    return {script: text for kind in inventory.KINDS for script, text in inventory.scripts_of(kind).items()}


def test_all_that_can_be_said_has_a_clip(needed):
    missing = [text for script, text in needed.items() if not clips.path_of(script).exists()]
    assert missing == [], "Run python -m tools.build_voice"


def test_no_clip_is_left_over_and_all_weigh_under_40_megabytes(needed):
    shipped = set(resources.CLIPS.iterdir())
    assert shipped <= set(map(clips.path_of, needed)), "Run python -m tools.build_voice"
    assert sum(path.stat().st_size for path in shipped) < 40e6


def test_a_word_a_syllable_a_sentence_and_a_sound_have_their_mp3():
    (sentence,) = reading.material("sentence", limit=1)
    found = [voice.clip(text) for text in ("poule", "pou", sentence, "ch")]
    assert [clip[:2] for clip in found] == [MP3_FRAME] * 4
    assert len(set(found)) == 4
    assert voice.clip(" Poule ") == voice.clip("poules") == found[0]


@pytest.mark.parametrize("text", ["", "…", "zoumilapou", "La poule a vu un ornithorynque.", "小", "a" * 9999])
def test_anything_else_has_none(text):
    assert voice.clip(text) is None


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("Les enfants ont six chats.", "lez ɑ̃fɑ̃ ɔ̃ si ʃa."),
        ("Joue-t-il avec l’ours ?", "ʒut il avɛk luʁs?"),
        ("Voici le…", "vwasi lə,"),
        ("vis", "vis"),
        ("len", "lɑ̃"),
        ("jo", "ʒo"),
    ],
)
def test_a_script_is_the_text_as_it_is_said(text, script):
    assert scripts.of(text) == script


def test_every_sound_can_be_said_and_a_stop_never_with_an_e():
    said = scripts.of_sounds()
    assert set(said) == set(sounds.catalogue())
    assert not any(vowel in said[stop] for stop in "pbtdkg" for vowel in "əøœ")


def test_every_pair_was_checked_on_the_clips_that_ship():
    rows = results.read()
    assert set(rows) == {*pairs.pictured(), *pairs.of_syllables()}, "Run python -m tools.check_voice"
    stale = [pair for pair, row in rows.items() if row.clips != results.fingerprint(pair)]
    assert stale == [], "Run python -m tools.check_voice"
    pictured = [row.margin >= checks.LEAST_MARGIN for pair, row in rows.items() if not pair.contrast]
    assert sum(pictured) >= 0.85 * len(pictured)
