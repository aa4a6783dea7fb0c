"""The end-of-game chart."""

from collections import Counter

from engine import plotting
from engine.deferred import go
from engine.texts import text
from engine.tictacboum.cards import Deal
from engine.tictacboum.game import Game


def _label(deal: Deal, language: str) -> str:
    if not deal.tests_a_sound:
        return text("round.letter", language, letter=deal.letter)
    if deal.spelling:
        return deal.spelling
    return f"[{deal.sound}]" if deal.sound else text(f"position.{deal.question}", language)


def sounds_chart(game: Game, language: str) -> "go.Figure":
    """Words found and explosions for each sound; a round on a letter is listed under that letter."""
    words: Counter[str] = Counter()
    explosions: Counter[str] = Counter()
    for deal, finished in zip(game.setup.deals, game.state.rounds, strict=False):
        label = _label(deal, language)
        words[label] += finished.words
        explosions[label] += finished.exploded
    bars = [
        plotting.bars(
            text("round.words" if game.settings.exercise.is_open else "round.right", language),
            list(words),
            list(words.values()),
            plotting.SECOND,
        ),
        plotting.bars(text("round.explosions", language), list(words), list(explosions.values()), plotting.ACCENT, "/"),
    ]
    top = max(1, *words.values())
    layout = {"xaxis": {"tickfont": {"size": 20}}, "yaxis": {"dtick": 1 + top // 6, "range": [0, top * 1.2]}}
    return plotting.figure(bars, layout, language)
