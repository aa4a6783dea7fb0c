"""Guesses beside espeak-ng, what stays unknown of children's answers, and the time that texts and packs take."""

import multiprocessing
import random
import time
from functools import partial
from pathlib import Path
from statistics import median

from engine import phonics, reading
from engine.pack import pack
from engine.phonics import guessing, lexicon, lookup, typed_text
from engine.phonics.sounds import card_names, listener, sound_named
from engine.printing.pack import pack_pdf
from engine.reading import words as text_words
from engine.reading.pack_choices import PackChoices
from engine.reading.progression import Progression
from tools import build_guesser
from tools.benchmarks.judge import rates
from tools.benchmarks.report import seconds, show
from tools.lexicon import references
from tools.lexicon.references import Answers

_SAMPLE = 4000
_SHORTEST_WORD = 3
# The length of text for which there is a target time.
_TARGET_WORDS = 1000
_FIRST_PACK = "on"
_PACKS = ("a", "l", "ou", "an", "ill")


def _guessed(word: str) -> Answers:
    """What `Verdict.guess` would say, even of a word that the lexicon has."""
    said = guessing.readings(word)[0].sounds
    return {
        (card, place)
        for card in card_names()
        for place in references.PLACES
        if listener(sound_named(card).lenient, place).search(said)
    }


def _guesses() -> None:
    gruut = references.gruut()
    spelt = [
        word
        for word in sorted(gruut)
        if len(word) >= _SHORTEST_WORD and set(word) <= set(guessing.LETTERS) and len(gruut[word]) == 1
    ]
    trained = {build_guesser.family(word) for word in lexicon.table()["word"].to_pylist()}
    unseen = [word for word in spelt if build_guesser.is_held_out(word) or build_guesser.family(word) not in trained]
    groups = {
        "outside the lexicon": [word for word in unseen if not lookup.word_readings(word)],
        "of the lexicon": [word for word in unseen if lexicon.readings(word)],
    }
    for title, listed in groups.items():
        words = random.Random(0).sample(listed, min(_SAMPLE, len(listed)))
        espeak = references.espeak(words)
        print(f"  Good answers refused / accepted answers wrong, against gruut: {len(words)} held-out words {title}")
        show("  guess", rates(words, gruut, _guessed))
        show("  espeak-ng", rates(words, gruut, lambda word, said=espeak: references.answers(word, said[word])))  # type: ignore[misc]
    guessing.readings.cache_clear()
    each = seconds(lambda: [guessing.readings(word) for word in words]) / len(words)
    show(
        "One guess", f"{each * 1e3:.2f} ms", f"target 2 ms; the model takes {guessing.PATH.stat().st_size / 1e6:.1f} MB"
    )


def _listed(name: str) -> list[str]:
    return (Path(__file__).parent / "answers" / name).read_text(encoding="utf-8").splitlines()[1:]


def _unknown() -> None:
    for title, name, target in (("answers for a sound", "sound_answers.txt", 5), ("first names", "first_names.txt", 5)):
        statuses = [phonics.judge(answer, "a").status for answer in _listed(name)]
        show(
            f"Unknown, of {len(statuses)} {title}",
            f"{statuses.count('unknown') / len(statuses):.1%}",
            f"target {target}%",
        )
    pairs = [line.split("\t") for line in _listed("theme_answers.tsv")]
    statuses = [
        phonics.judge_theme(answer, theme, typed_text.key(lookup.understand(answer)[0])[0]).status
        for theme, answer in pairs
    ]
    show(
        f"Unknown, of {len(statuses)} answers for a theme",
        f"{statuses.count('unknown') / len(statuses):.1%}",
        "target 10%",
    )


def _texts() -> None:
    """No word comes twice, which is the worst case."""
    common = references.common_words(None)
    reading.analyse("chapimou").frame()
    for count in (_TARGET_WORDS, 5000, 20_000):
        text_words._cut.cache_clear()
        text = " ".join(common[:count])
        took = seconds(partial(lambda text: reading.analyse(text, reading.taught("ch")).frame(), text))
        show(f"A text of {count} different words", f"{took:.2f} s", "target 0.2 s" if count == _TARGET_WORDS else "")


def _seconds_for_a_pack(label: str) -> float:
    """Of the processor, from the choice of the items to the last byte of the PDF."""
    start = time.process_time()
    pack_pdf(pack.make(Progression().at(label)), PackChoices(), "fr")
    return time.process_time() - start


def _packs_in_a_new_process() -> tuple[float, list[float], list[float]]:
    cold = _seconds_for_a_pack(_FIRST_PACK)
    new_weeks = [_seconds_for_a_pack(label) for label in _PACKS]
    return cold, new_weeks, [_seconds_for_a_pack(label) for label in _PACKS]


def packs() -> None:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        cold, new_weeks, again = pool.apply(_packs_in_a_new_process)
    show("A week's pack, with no word loaded yet", f"{cold:.1f} s", "target 5 s")
    for title, times in (("for another week", new_weeks), ("again", again)):
        show(f"A week's pack, {title}: median, slowest", f"{median(times):.1f} s, {max(times):.1f} s", "target 5 s")


def run() -> None:
    _guesses()
    _unknown()
    _texts()
    packs()
