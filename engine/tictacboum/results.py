"""What a game says about sounds: the attempts that count toward progress, and the end-of-game chart."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from engine import plotting
from engine.deferred import go
from engine.texts import text
from engine.tictacboum.game import Game


class Mark(NamedTuple):
    """`result` is "alone", "helped" or "missed"."""

    child: int
    sound: str
    position: str
    result: str
    seconds: float


def marks(game: Game) -> Iterator[Mark]:
    """Themes and pictures test a letter, an explosion is luck, and a repeated word has the sound: none counts."""
    state = game.state
    by_round = [finished.attempts for finished in state.rounds]
    if len(by_round) == state.round:
        by_round.append(state.attempts)
    for deal, attempts in zip(game.setup.deals, by_round, strict=False):
        for attempt in attempts:
            if deal.tests_a_sound and not attempt.repeats:
                result = "missed" if not attempt.accepted else "helped" if attempt.helped else "alone"
                yield Mark(attempt.child, deal.sound, deal.kind, result, round(attempt.seconds, 2))


def sounds_chart(game: Game, language: str) -> "go.Figure":
    """Words found and explosions for each sound; a round on a letter is listed under that letter."""
    words: Counter[str] = Counter()
    explosions: Counter[str] = Counter()
    for deal, finished in zip(game.setup.deals, game.state.rounds, strict=False):
        label = f"[{deal.sound}]" if deal.tests_a_sound else text("round.letter", language, letter=deal.letter)
        words[label] += finished.words
        explosions[label] += finished.exploded
    bars = [
        plotting.bars(text("round.words", language), list(words), list(words.values()), plotting.SECOND),
        plotting.bars(text("round.explosions", language), list(words), list(explosions.values()), plotting.ACCENT, "/"),
    ]
    top = max(1, *words.values())
    layout = {"xaxis": {"tickfont": {"size": 20}}, "yaxis": {"dtick": 1 + top // 6, "range": [0, top * 1.2]}}
    return plotting.figure(bars, layout, language)
