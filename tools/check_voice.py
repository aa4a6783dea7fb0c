"""Checks that the clips of each minimal pair can be told apart, and renders again those that cannot.

    pip install -r requirements-voice.txt
    python -m tools.check_voice [--jobs 2]

It writes content/voice/checks.tsv, and leaves alone the pairs whose clips have not changed. It can be stopped, and
goes on from there. docs/voice.md has the method.
"""

import argparse
import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import mean

from engine.voice import clips, scripts
from engine.voice.checks import LEAST_MARGIN
from tools.voice import kokoro, pairs, rendering, results
from tools.voice.pairs import Pair
from tools.voice.whisper import Listener


class _Checker:
    def __init__(self, every_pair: list[Pair], cores: int) -> None:
        self._listener = Listener(cores)
        self._script_of = {text: scripts.of(text) for pair in every_pair for text in pair.texts}
        self._pairs_by_script: dict[str, list[Pair]] = defaultdict(list)
        for pair in every_pair:
            for text in pair.texts:
                self._pairs_by_script[self._script_of[text]].append(pair)

    def margin(self, pair: Pair, trying: dict[str, bytes] | None = None) -> float:
        """How much more the first clip leans toward the first word than the second clip does."""
        leanings = []
        for text in pair.texts:
            script = self._script_of[text]
            mp3 = (trying or {}).get(script) or clips.path_of(script).read_bytes()
            # All that this clip will ever be set against, so that it is heard only once.
            words = {word for other in self._pairs_by_script[script] for word in other.texts}
            scores = self._listener.scores(mp3, words)
            leanings.append(scores[pair.first] - scores[pair.second])
        return round(leanings[0] - leanings[1], 1)

    def _failures(self, among: Iterable[Pair], trying: dict[str, bytes] | None = None) -> list[Pair]:
        return [pair for pair in among if self.margin(pair, trying) < LEAST_MARGIN]

    def render_again(self, among: list[Pair], way: kokoro.Way) -> None:
        """The clips that fail most often are tried first. A new clip stays if more of its pairs pass."""
        blamed = Counter(self._script_of[text] for pair in self._failures(among) for text in pair.texts)
        suspects = [script for script, _ in blamed.most_common()]
        for batch in rendering.batches(suspects):
            for script, mp3 in rendering.mp3s(batch, way).items():
                its_pairs = self._pairs_by_script[script]
                failed = len(self._failures(its_pairs))
                if failed and len(self._failures(its_pairs, {script: mp3})) < failed:
                    rendering.keep(script, mp3)
                    print(f"/{script}/ is rendered again", flush=True)


def _report(rows: dict[Pair, results.Row]) -> None:
    for kind, of_syllables in (("pictured pairs", False), ("pairs of syllables", True)):
        ours = [row for pair, row in rows.items() if bool(pair.contrast) == of_syllables]
        at_first = mean(row.first_margin >= LEAST_MARGIN for row in ours)
        now = mean(row.margin >= LEAST_MARGIN for row in ours)
        print(f"{len(ours)} {kind}: {at_first:.1%} passed as first rendered, and {now:.1%} pass now")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many cores to use")
    every_pair = [*pairs.pictured(), *pairs.of_syllables()]
    checker = _Checker(every_pair, parser.parse_args().jobs)
    stored = results.read()
    rows = {pair: stored[pair] for pair in every_pair if pair in stored}

    def measure() -> None:
        for done, pair in enumerate(every_pair, 1):
            before = rows.get(pair)
            if before is None or before.clips != results.fingerprint(pair):
                margin = checker.margin(pair)
                first_margin, ways = (before.first_margin, before.ways) if before else (margin, 1)
                rows[pair] = results.Row(margin, first_margin, ways, results.fingerprint(pair))
                print(f"{done} of {len(every_pair)}: {pair.first} {pair.second} {margin}", flush=True)
        results.write(rows)

    measure()
    for ways_tried, way in enumerate(kokoro.WAYS[1:], 2):
        failed = [pair for pair, row in rows.items() if row.margin < LEAST_MARGIN and row.ways < ways_tried]
        checker.render_again(failed, way)
        rows.update({pair: rows[pair]._replace(ways=ways_tried) for pair in failed})
        measure()
    _report(rows)


if __name__ == "__main__":
    main()
