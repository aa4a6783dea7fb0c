"""Simulated children, each in a run of their own."""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Sequence

from engine import reading
from engine.exercises import decoys, registry
from engine.exercises.showing import Stage
from engine.phonics.own import NO_OWN_WORDS
from engine.resources import CLIP, CLIPS
from engine.texts import phrase
from engine.voice import sources
from engine.voice.sources import Speech
from tools import simulated_children as children
from tools.benchmarks.report import percentile, show
from tools.simulated_children import Child, play

_ANSWERS, _TO_FIND_THE_LEVEL = 200, 25
_TAUGHT = reading.taught()[:32]
_WEEK = _TAUGHT[-1]
_RUNS = 10
# The tests use lower seeds.
_FIRST_SEED = 1000
_WEEKS = ("ch", "on", "oin", "ill")
_LEAST_PROMPTS = 150
_TEN_MINUTES = 600
# As in preau/ui/web/speaker.js and practice/question.js.
_GAP_SECONDS, _SECONDS_OF_A_CHIME, _LEAST_SECONDS_OF_PLEASURE = 0.45, 0.25, 0.9
_SECONDS_TO_TOUCH, _SECONDS_OF_NETWORK = 1.5, 0.1
# For each second, as in tools/voice/audio.py.
_BITS_OF_A_WORD, _BITS_OF_A_SENTENCE = 40_000, 32_000


def _states(child: Child, seed: int) -> tuple[set[str], set[str]]:
    """The spellings that are fragile at the end, and those that are known."""
    *_, last = play(child, _WEEK, _ANSWERS, _FIRST_SEED + seed, _TAUGHT)
    table = last.run.mastery()
    return set(table.spelling[table.state == "fragile"]), set(table.spelling[table.state == "known"])


def _found(what: str, cases: list[tuple[Child, set[str]]], target: str) -> None:
    """Each case is a child, with the spellings that may rightly be called fragile."""
    fragile = [(_states(child, seed)[0], weak) for seed, (child, weak) in enumerate(cases)]
    share = statistics.fmean(bool(found & weak) for found, weak in fragile)
    show(f"{what}: fragile after {_ANSWERS}", f"{share:.0%} of {len(cases)} runs", target)
    show(
        "  others called fragile",
        f"{statistics.fmean(len(found - weak) for found, weak in fragile):.2f} a run",
        "0.5 at most",
    )


def _mastery() -> None:
    _found("Guesses on one spelling", [(children.lacking(spelling), {spelling}) for spelling in _TAUGHT] * 2, "85%")
    close = decoys.close_spellings()
    pairs = [(one, other) for one in _TAUGHT for other in close.get(one, ()) if other in _TAUGHT]
    _found("Takes one for another", [(children.confusing(*pair), {pair[0]}) for pair in pairs] * 2, "80%")
    good = [_states(children.reader(), seed) for seed in range(2 * _RUNS)]
    show("A good reader: fragile", f"{statistics.fmean(len(fragile) for fragile, _ in good):.2f} a run", "0.2 at most")
    counts = [len(known) for _, known in good]
    show("  known, of 32", f"{statistics.fmean(counts):.1f} (least {min(counts)})", "12 or more")
    show("A guesser: known", f"{max(len(_states(children.guess, seed)[1]) for seed in range(_RUNS))} at most", "none")


def _levels() -> None:
    for name, child in (("syllables", children.of_syllables()), ("short words", children.of_short_words())):
        shares = [
            statistics.fmean(
                played.is_right for played in list(play(child, week, 125, _FIRST_SEED + seed))[_TO_FIND_THE_LEVEL:]
            )
            for week in _WEEKS
            for seed in range(4)
        ]
        figure = f"{statistics.fmean(shares):.0%} ({min(shares):.0%} to {max(shares):.0%})"
        show(f"Reads only {name}: right after the first {_TO_FIND_THE_LEVEL}", figure, "70% to 90%")


def _shortcuts() -> None:
    """On the prompts of good and weak readers, since a shortcut alone would keep a child on the first rung."""
    rng = random.Random(0)
    gains = defaultdict(list)
    times = []
    for week in _WEEKS:
        for seed, child in enumerate([children.reader(), children.reader(0.8), children.guess] * 2):
            started = time.perf_counter()
            for prompt, _, _ in play(child, week, 150, _FIRST_SEED + seed):
                times.append(time.perf_counter() - started)
                for name, shortcut in children.shortcuts(week).items():
                    if not children.is_built(prompt):
                        is_right = shortcut(prompt, rng) == prompt.answer
                        gains[name, prompt.exercise].append(is_right - 1 / len(prompt.choices))
                started = time.perf_counter()
    for name in children.shortcuts(""):
        by_exercise = {
            exercise: statistics.fmean(values)
            for (shortcut, exercise), values in gains.items()
            if shortcut == name and len(values) >= _LEAST_PROMPTS
        }
        worst = max(by_exercise, key=by_exercise.__getitem__)
        show(f"Picking {name}: points over chance", f"{100 * by_exercise[worst]:.0f} in {worst}", "12 at most")
    show("Choosing a prompt and weighing its answer", f"{1000 * statistics.median(times):.1f} ms", "median")
    show("  95th percentile", f"{1000 * percentile(times, 0.95):.0f} ms")


def _clip_seconds(speeches: Sequence[Speech]) -> float:
    """With the silence that a tablet leaves between two."""
    seconds = _GAP_SECONDS * max(0, len(speeches) - 1)
    for speech in speeches:
        size = (CLIPS / f"{speech.recording.removeprefix(CLIP)}.mp3").stat().st_size
        seconds += 8 * size / (_BITS_OF_A_SENTENCE if " " in speech.text else _BITS_OF_A_WORD)
    return seconds


def _answers_in_ten_minutes(week: str, seed: int) -> int:
    """Paced as a tablet paces them. The child starts to think only once all has been said."""
    seconds, instruction_said = 0.0, None
    look = sources.in_turn([phrase("spoken.look").fr], NO_OWN_WORDS)
    for count, (prompt, answer, run) in enumerate(play(children.reader(0.8), week, _ANSWERS, seed, seconds=5)):
        exercise, drawn, assignment = registry.named(prompt.exercise), prompt.drawn, run.assignment
        instruction = exercise.spoken_instruction(drawn.target, drawn, assignment)
        asked = exercise.shown(drawn, assignment, Stage()).speech
        is_new = instruction != instruction_said and asked[: len(instruction)] != instruction
        seconds += _clip_seconds((*instruction, *asked) if is_new else asked) + 5 + _SECONDS_OF_NETWORK
        instruction_said = instruction
        if seconds > _TEN_MINUTES:
            return count
        corrected = exercise.corrected(drawn, assignment, run.outcome(prompt, answer)).speech
        is_right = answer == prompt.answer
        if is_right:
            seconds += max(_LEAST_SECONDS_OF_PLEASURE, _SECONDS_OF_A_CHIME + _clip_seconds(corrected))
        else:
            seconds += _clip_seconds((*look, *corrected)) + _SECONDS_TO_TOUCH
    return _ANSWERS


def _pace() -> None:
    counts = [_answers_in_ten_minutes(week, _FIRST_SEED + seed) for week in _WEEKS for seed in range(3)]
    show(
        "Answers in ten minutes, thinking 5 s, 80% right", f"{statistics.fmean(counts):.0f} (least {min(counts)})", "60"
    )


def _bomb() -> None:
    for name, size, success, seconds in (
        ("24 who try", 24, 0.8, 9),
        ("6 who try", 6, 0.8, 9),
        ("24 slow readers", 24, 0.75, 15),
        ("24 good readers", 24, 0.95, 6),
        ("24 who pick at random", 24, 0.45, 4),
    ):
        rounds = [children.against_the_bomb(size, success, seconds, _FIRST_SEED + seed) for seed in range(200)]
        fuses = [ended.fuse for ended in rounds if ended.phase == "won"]
        left = f", with {statistics.fmean(fuses):.0%} of the fuse left" if fuses else ""
        show(f"The class's bomb, {name}", f"{len(fuses) / len(rounds):.0%} won{left}")


def run() -> None:
    _pace()
    _bomb()
    _shortcuts()
    _levels()
    _mastery()
