"""Word searches over the whole lexicon."""

from functools import partial
from itertools import combinations

from engine import phonics
from engine.phonics.sounds import POSITIONS, card_names
from tools.benchmarks.report import percentile, seconds, show


def _show(what: str, times: list[float]) -> None:
    show(f"{what}: median / slowest of {len(times)}", f"{percentile(times, 0.5) * 1e3:.0f} / {max(times) * 1e3:.0f} ms")


def run() -> None:
    show(
        "First search and first pairs, with loading",
        f"{seconds(lambda: (phonics.find_words('a'), phonics.minimal_pairs('f', 'v'))):.2f} s",
    )
    searches = [partial(phonics.find_words, sound, place) for sound in card_names() for place in POSITIONS]
    _show("find_words", [seconds(search) for search in searches])
    _show(
        "find_words with filters",
        [seconds(partial(search, exclude="pr", syllable_count=5, shape="CV")) for search in searches],
    )
    _show("minimal_pairs", [seconds(partial(phonics.minimal_pairs, *pair)) for pair in combinations(card_names(), 2)])
