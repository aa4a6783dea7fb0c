"""The judge's accuracy and speed, beside letter matching and espeak-ng."""

import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from engine import phonics, resources
from engine.phonics import lexicon
from engine.phonics.sounds import card_names
from tools.benchmarks.report import seconds, show
from tools.compare_lexicon import judged
from tools.lexicon import references, sources
from tools.lexicon.references import Answers

_LOAD = """
import json, time, psutil
memory, start = psutil.Process().memory_info().rss, time.perf_counter()
from engine import phonics
phonics.judge("chat", "ch")
print(json.dumps([time.perf_counter() - start, psutil.Process().memory_info().rss - memory]))
"""


def _by_letters(word: str) -> Answers:
    tests = {"start": word.startswith, "end": word.endswith, "anywhere": word.__contains__}
    return {(card, place) for card in card_names() for place, test in tests.items() if test(card)}


def rates(words: list[str], truth: dict[str, list[str]], judge: Callable[[str], Answers]) -> str:
    good = accepted = refused = wrong = 0
    for word in words:
        expected = references.answers(word, truth[word])
        given = judge(word)
        good = good + len(expected)
        accepted = accepted + len(given)
        refused = refused + len(expected - given)
        wrong = wrong + len(given - expected)
    return f"{refused / good:.3%} / {wrong / accepted:.3%}"


def _accuracy(common: list[str]) -> None:
    gruut = references.gruut()
    corrected = {word for row in resources.records("lexicon/corrections.tsv") for word in row["word"].split(",")}
    known = [word for word in common if word in gruut]
    unseen = [word for word in known if references.held_out(word) and word not in corrected]
    espeak = references.espeak(known)
    # gruut also lists abbreviations and other languages' words: "nos" as "numéro", "chat" as in English.
    single = [word for word in unseen if len(gruut[word]) == 1]
    agreed = [
        word for word in unseen if references.answers(word, gruut[word]) == references.answers(word, espeak[word])
    ]
    published = defaultdict(list)
    for reading in sources.lexique():
        published[reading.word].append(reading.sounds)
    groups = {"held out, one entry": single, "held out": unseen, "all": known, "held out, espeak-ng agrees": agreed}
    for title, words in groups.items():
        print(f"  Good answers refused / accepted answers wrong, against gruut: {len(words)} words, {title}")
        show("  judge", rates(words, gruut, judged))
        show("  Lexique, uncorrected", rates(words, gruut, lambda word: references.answers(word, published[word])))
        show("  espeak-ng", rates(words, gruut, lambda word: references.answers(word, espeak[word])))
        show("  letter matching", rates(words, gruut, _by_letters))


def run() -> None:
    common = references.common_words()
    load, memory = min(json.loads(subprocess.check_output([sys.executable, "-c", _LOAD])) for _ in range(3))
    show("Import and load the lexicon", f"{load:.2f} s, {memory / 1e6:.0f} MB")
    phonics.judge("chat", "ch")
    ours = seconds(lambda: [phonics.judge(word, "ch", "start") for word in common]) / len(common)
    theirs = seconds(partial(references.espeak, common)) / len(common)
    show("One verdict", f"{ours * 1e6:.1f} µs", f"espeak-ng, all in one process: {theirs * 1e6:.0f} µs")
    aligned = sum(all(entry.parts for entry in lexicon.readings(word)) for word in common)
    show("Most frequent forms with an alignment", f"{aligned / len(common):.2%}")
    _accuracy(common)
