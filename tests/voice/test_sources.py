import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.exercises import speech_texts
from engine.phonics.own import NO_OWN_WORDS, OwnWord, OwnWords
from engine.phonics.sets import PhonemeCard
from engine.therapy.patients import Targets
from engine.voice import checks, clips, sources
from preau import ranges
from tests.therapy.test_visits import Patient


def clip_of(script):
    return f"clip-{clips.path_of(script).stem}"


@pytest.fixture
def checked(monkeypatch):
    """Sets the checks' results: (scripts, contrast, margin) each."""

    def forget():
        checks._passed_by_pair.cache_clear()
        checks.failed_contrasts.cache_clear()

    def set_rows(*rows):
        monkeypatch.setattr(
            checks, "_rows", lambda: [dict(zip(("scripts", "contrast", "margin"), row, strict=True)) for row in rows]
        )
        forget()

    yield set_rows
    forget()


def test_her_recording_comes_first_then_our_clip_then_the_device():
    own = OwnWords(voices={"poule": "own-1", "Qu'as-tu vu ?": "own-2"})
    said = sources.in_turn(["poule", "Qu’as-tu vu\u00a0?", "boule", "zoumilapou"], own)
    assert [one.recording for one in said] == ["own-1", "own-2", clip_of("bul"), ""]


def test_a_word_that_she_taught_is_said_her_way():
    own = OwnWords(words={"zhou": OwnWord("zhou", "Su")})
    assert sources.speech("zhou", own).recording == clip_of("ʃu")


def test_a_pair_is_said_in_one_voice(checked):
    checked()

    def recordings(first, second, **voices):
        return [one.recording for one in sources.of_a_pair(first, second, OwnWords(voices=voices)).values()]

    assert recordings("poule", "boule", poule="own-1", boule="own-2") == ["own-1", "own-2"]
    assert recordings("poule", "boule", poule="own-1") == [clip_of("pul"), clip_of("bul")]
    assert recordings("poule", "zoumilapou", poule="own-1") == ["", ""]


def test_a_pair_has_its_own_result_or_else_its_contrast_s(checked):
    vowels = ("a", "o", "u", "y")
    checked(
        ("pul bul", "", 2.0),
        ("fɛʁ vɛʁ", "", 1.9),
        *((f"p{vowel} b{vowel}", "p/b", margin) for vowel, margin in zip(vowels, (5, 5, 1, 1), strict=True)),
        *((f"{onset}ɔ̃ {onset}o", "on/o", margin) for onset, margin in zip("ptlv", (5, 5, 5, 1), strict=True)),
        *((f"{onset}ɛ̃ {onset}ɑ̃", "in/an", 0) for onset in "ptlv"),
    )
    passed = [("bul", "pul"), ("mɔ̃", "mo"), ("pʁa", "paʁ"), ("pi", "bo")]
    failed = [
        ("fɛʁ", "vɛʁ"),
        ("pa", "ba"),
        ("pi", "bi"),
        ("api", "abi"),
        ("vɔ̃", "vo"),
        ("bʁœ̃", "bʁɑ̃"),
        ("so", "so"),
        ("ʁə", "ʁø"),
    ]
    assert [pair for pair in (*passed, *failed) if checks.tells_apart(*pair)] == passed


@pytest.mark.parametrize("exercise", ["hear", "same"])
def test_the_therapist_says_a_pair_that_failed_unless_she_recorded_it(tmp_path, checked, exercise):
    patient = Patient(tmp_path, Targets((PhonemeCard("p", ("start",)),)))
    patient.do("begin", exercise=exercise)
    words = [card.word for card in patient.state.queue[0].prompt.cards]
    checked((" ".join(sources.scripts.of(word) for word in words), "", 0.5))
    assert (patient.view["adultMustSpeak"], patient.view["shown"]["speech"]) == (True, [])
    own = OwnWords(voices=dict.fromkeys(words, "own-1"))
    assert sources.of_a_pair(*words, own) and not sources.of_a_pair(*words, NO_OWN_WORDS)


def test_a_patient_s_sentence_keeps_its_elision_and_its_liaison():
    assert speech_texts.in_pieces("Voici le ", "chat") == ["Voici le…", "chat"]
    assert speech_texts.in_pieces("Il montre l’", "avion") == ["Il montre…", "l’avion"]
    assert speech_texts.in_pieces("Voilà les ", "yeux") == ["Voilà…", "les yeux"]
    assert speech_texts.in_pieces("On peut ", "nager") == ["On peut…", "nager"]


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 12), st.integers(0, 12))
def test_a_range_of_a_recording_is_served(first, last):
    body = bytes(range(10))
    for header, part in (
        (f"{first}-{last}", body[first : last + 1]),
        (f"{first}-", body[first:]),
        (f"-{last}", body[::-1][:last][::-1]),
    ):
        response = ranges.response(body, f"bytes={header}", {}, "audio/wav")
        expected = (206, f"bytes {part[0]}-{part[-1]}/10") if part else (416, "bytes */10")
        assert (response.status_code, response.headers["content-range"], response.body) == (*expected, part)


@pytest.mark.parametrize("header", ["", "bytes=-", "bytes=0-1,4-5", "lines=1-2", f"bytes={'9' * 5000}-"])
def test_any_other_range_gets_all_of_it(header):
    response = ranges.response(b"RIFF", header, {}, "audio/wav")
    assert (response.status_code, response.body, response.headers["accept-ranges"]) == (200, b"RIFF", "bytes")
