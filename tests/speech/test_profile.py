import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from engine import phonics, speech
from engine.phonics import pictures
from engine.speech import analysis, said, sounds, suggestions

G = sounds.G
QUICK = settings(max_examples=25, phases=[Phase.generate], deadline=None, derandomize=True, database=None)
SWAPS = {
    "fronting": {"k": "t", G: "d"},
    "backing": {"t": "k", "d": G},
    "stopping": {"f": "p", "v": "b", "s": "t", "z": "d", "ʃ": "t", "ʒ": "d"},
    "depalatalisation": {"ʃ": "s", "ʒ": "z"},
    "palatalisation": {"s": "ʃ", "z": "ʒ"},
    "devoicing": {"b": "p", "d": "t", G: "k", "v": "f", "z": "s", "ʒ": "ʃ"},
    "voicing": {"p": "b", "t": "d", "k": G, "f": "v", "s": "z", "ʃ": "ʒ"},
    "gliding": {"l": "j", "ʁ": "w"},
    "distortion": {"s": "θ", "z": "ð"},
    "other": {"m": "ŋ", "n": "ŋ"},
}
LOSSES = ("cluster reduction", "final consonant deletion")
VOWELS = set("aeiouyɔɛøœəɑ")


def is_vowel(sound):
    return sound[0] in VOWELS


def counted(meant):
    places = [place for place, sound in enumerate(meant) if not is_vowel(sound)]
    drops_its_last = meant[-1] in "lʁ" and len(meant) > 1 and not is_vowel(meant[-2])
    return places[:-1] if drops_its_last else places


def changes(process, meant):
    """What the process puts at each place that it touches, by the ruling's table."""
    places = counted(meant)
    if process == "cluster reduction":
        return {at: "" for at in places if at and meant[at] in "lʁ" and meant[at - 1] in f"pbtdk{G}fv"}
    if process == "final consonant deletion":
        return {at: "" for at in places if at == len(meant) - 1 and is_vowel(meant[at - 1])}
    return {at: SWAPS[process][meant[at]] for at in places if meant[at] in SWAPS[process]}


def counts(profile):
    return {process: count for process, count, _ in profile.processes.itertuples(index=False) if count}


@pytest.fixture(scope="module")
def words():
    return [word for word in phonics.find_words(level="CM", limit=None)["word"] if word.isalpha()]


def check(processes, chosen):
    spoken, expected, wrong, total = {}, dict.fromkeys(processes, 0), 0, 0
    for word in chosen:
        meant = sounds.meant(word)
        touched = [changes(process, meant) for process in processes]
        changed = {at: sound for found in touched for at, sound in found.items()}
        result = [changed.get(at, sound) for at, sound in enumerate(meant)]
        on_one_sound = len(changed) < sum(map(len, touched))
        # Some words would come out as another error gives them: no listener could tell which was made.
        copies = any(sound in meant for sound in changed.values())
        if on_one_sound or copies:
            continue
        spoken[word] = "".join(result)
        for process, found in zip(processes, touched, strict=True):
            expected[process] += len(found)
        wrong += len(changed)
        total += len(counted(meant))
    assume(total)
    profile = speech.profile(spoken)
    assert counts(profile) == {process: count for process, count in expected.items() if count}, spoken
    assert profile.consonants_correct == pytest.approx(1 - wrong / total), spoken
    assert (profile.processes["count"] <= profile.processes["chances"]).all()


@pytest.mark.parametrize("process", [*SWAPS, *LOSSES])
@QUICK
@given(st.integers(0, 10**6))
def test_a_process_on_any_words_comes_back_with_the_right_share(words, process, seed):
    check([process], [words[(seed + 7919 * step) % len(words)] for step in range(8)])


@settings(QUICK, max_examples=200)
@given(st.lists(st.sampled_from([*SWAPS, *LOSSES]), min_size=2, max_size=2, unique=True), st.integers(0, 10**6))
def test_so_do_two_processes_that_touch_different_sounds(words, processes, seed):
    check(processes, [words[(seed + 7919 * step) % len(words)] for step in range(8)])


def simple(words):
    """Words that start with two plain syllables of four different sounds."""
    for word in words:
        meant = sounds.meant(word)
        is_plain = [is_vowel(sound) for sound in meant[:4]] == [False, True, False, True]
        if is_plain and len(set(meant[:4])) == 4 and meant[1] not in "iuy" and meant[3] not in "iuy":
            yield word, meant


@settings(QUICK, max_examples=150)
@given(st.integers(0, 10**6))
def test_a_lost_syllable_a_copy_and_a_swap_come_back_on_any_word(words, seed):
    found = next(simple(words[seed % len(words) :]), None)
    assume(found)
    word, meant = found
    first, vowel, second, *rest = meant
    total = len(counted(meant))
    for heard, process, wrong in (
        ((second, *rest), "syllable deletion", 1),
        ((second, vowel, second, *rest), "assimilation", 1),
        ((second, vowel, first, *rest), "metathesis", 2),
    ):
        profile = speech.profile({word: "".join(heard)})
        assert counts(profile)[process] == 1, (word, heard)
        assert process == "assimilation" or len(counts(profile)) == 1, (word, heard)
        assert profile.consonants_correct == pytest.approx(1 - wrong / total), (word, heard)


@pytest.mark.parametrize(
    ("word", "ipa", "expected", "share"),
    [
        ("café", "tafe", {"fronting": 1}, 1 / 2),
        ("feu", "pø", {"stopping": 1}, 0),
        ("gomme", "tɔm", {"fronting": 1, "devoicing": 1}, 1 / 2),
        ("citron", "sitɔ̃", {"cluster reduction": 1}, 2 / 3),
        ("clé", "te", {"fronting": 1, "cluster reduction": 1}, 0),
        ("ours", "us", {"cluster reduction": 1}, 1 / 2),
        ("poule", "pu", {"final consonant deletion": 1}, 1 / 2),
        ("éléphant", "efɑ̃", {"syllable deletion": 1}, 1 / 2),
        ("citron", "ʁɔ̃", {"syllable deletion": 1, "cluster reduction": 1}, 1 / 3),
        ("chaussette", "ʃoʃɛt", {"assimilation": 1, "palatalisation": 1}, 2 / 3),
        ("fromage", "fɔʁmaʒ", {"metathesis": 1}, 3 / 4),
        ("robe", "ɔb", {"other": 1}, 1 / 2),
        ("livre", "liv", {}, 1),
        ("cheval", "ʃval", {}, 1),
        ("lion", "liɔ̃", {}, 1),
        ("araignée", "aʁenje", {}, 1),
        ("bleu", "bəlø", {}, 1),
        ("chat", "ʃo", {}, 1),
        ("gâteau", "/ˈga.to/", {}, 1),
    ],
)
def test_the_rulings(word, ipa, expected, share):
    profile = speech.profile({word: ipa})
    assert (counts(profile), profile.consonants_correct) == (expected, pytest.approx(share))


def test_an_error_that_a_pattern_explains_is_not_also_an_assimilation():
    assert counts(speech.profile({"carotte": "taʁɔt"})) == {"fronting": 1, "assimilation": 1}
    assert counts(speech.profile({"carotte": "taʁɔt", "café": "tafe", "cou": "tu"})) == {"fronting": 3}


def screened(*processes, months_old=None):
    spoken = {}
    for word in speech.screening()["word"]:
        meant = sounds.meant(word)
        changed = {at: sound for process in processes for at, sound in changes(process, meant).items()}
        spoken[word] = said.read("/" + "".join(changed.get(at, sound) for at, sound in enumerate(meant)), word)
    return analysis.analyse(spoken, months_old)


def test_targets_are_the_sounds_of_patterns_and_the_earliest_come_first():
    assert screened().targets == []
    assert speech.profile({"café": "tafe", "cou": "tu"}).targets == []
    profile = screened("depalatalisation", "fronting", months_old=53)
    assert [(one.sound, one.contrasts, one.is_expected_yet) for one in profile.suggestions] == [
        ("k", ("t",), True),
        ("g", ("d",), True),
        ("ch", ("s",), False),
        ("j", ("z",), False),
    ]
    assert suggestions.to_avoid(profile.suggestions) == ("t", "d")
    assert speech.profile({"train": "tɛ̃", "clé": "ke", "poisson": "pasɔ̃"}).targets == ["tr", "kl"]
    assert screened("distortion").targets == ["z", "s"]
    assert {"tr", "kl", "gr"} < set(screened("cluster reduction").targets)
    assert {one.positions for one in screened("final consonant deletion").suggestions} == {("end",)}


def test_a_word_that_was_not_said_is_left_out():
    assert speech.profile({"chat": "sa", "poule": "", "pomme": None}).consonants_correct == 0


@pytest.mark.parametrize(
    ("spoken", "cause"),
    [({"zzzq": "a"}, "zzzq"), ({"chat": "ʃ4"}, "4"), ({}, "No word"), ({"chat": 3}, "3"), (["chat"], "dictionary")],
)
def test_a_refusal_names_its_cause(spoken, cause):
    with pytest.raises(ValueError, match=cause):
        speech.profile(spoken)


def test_the_pictures_hold_each_consonant_at_each_place_and_the_common_clusters():
    listed = speech.screening()
    assert len(listed) == len(set(listed["word"])) <= 50
    assert all(map(pictures.of, listed["word"]))
    found = set()
    for meant in map(sounds.meant, listed["word"]):
        found |= {(meant[0], "start"), (meant[-1], "end"), *((sound, "middle") for sound in meant[1:-1])}
    in_no_young_child_s_word = {("ɲ", "start"), ("w", "end"), ("ɥ", "end")}
    wanted = {(sound, place) for sound in sounds.CONSONANTS[:-1] for place in ("start", "middle", "end")}
    assert wanted - found == in_no_young_child_s_word
    for cluster in ("pʁ", "bʁ", "tʁ", "dʁ", "kʁ", f"{G}ʁ", "fʁ", "pl", "bl", "kl", f"{G}l", "fl"):
        assert any(cluster in ipa[:-1] for ipa in listed["ipa"]), cluster


@pytest.mark.parametrize(
    ("word", "typed", "expected"),
    [
        ("train", "tain", "tɛ̃"),
        ("cochon", "Toton", "totɔ̃"),
        ("poule", "pou", "pu"),
        ("poule", "pu", "pu"),
        ("lapin", "yapin", "japɛ̃"),
        ("lapin", "japɛ̃", "japɛ̃"),
        ("girafe", "zirafe", "ziʁaf"),
        ("jupe", "/jyp/", "jyp"),
        ("soleil", "θolɛj", "s*olɛj"),
    ],
)
def test_a_whole_word_is_typed_in_ipa_or_in_french_letters(word, typed, expected):
    assert said.written(said.read(typed, word)).replace("ɔt", "ot") == expected


@settings(QUICK, max_examples=150)
@given(st.text("abtkchouinéɛ̃ʁ /*4", max_size=12))
def test_whatever_is_typed_is_read_or_refused(typed):
    try:
        heard = said.read(typed, "crayon")
    except ValueError:
        return
    assert said.read(f"/{said.written(heard)}/", "crayon") == heard
    assert 0 <= analysis.analyse({"crayon": heard}).consonants_correct <= 1


def test_each_likely_error_stays_on_the_sound_that_was_touched():
    for word in speech.screening()["word"]:
        meant = sounds.meant(word)
        for place in counted(meant):
            for error in said.likely(word, place):
                heard = said.heard_at(word, said.with_error(word, meant, place, error))
                assert heard == (*meant[:place], error, *meant[place + 1 :]), (word, place, error)
