"""What the end of a game deserves, and what to try next."""

from typing import NamedTuple

from engine.notmyturn.review import effort
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.state import colour_name
from engine.texts import Phrase, phrase


class Star(NamedTuple):
    earned: bool
    reason: Phrase


def early_turn(game: Game) -> int:
    """The last on which a win is early: with a fifth of the time to spare."""
    return game.scenario.turns - max(1, game.scenario.turns // 5)


def stars(game: Game) -> list[Star]:
    """For finishing, for finishing early, and for sharing fairly. The last two need the first."""
    won, tasks, spent = game.outcome == "won", len(game.scenario.tasks), [one.spent for one in effort.shares(game)]
    early, fair = won and game.turn <= early_turn(game), effort.is_fair(game)
    most, least = (colour_name(spent.index(extreme(spent))) for extreme in (max, min))
    sharing = "unfair" if not fair else "fair" if won else "fair_but_lost"
    return [
        Star(won, phrase("stars.finished" if won else "stars.unfinished", n=len(game.state.done), tasks=tasks)),
        Star(
            early,
            phrase("stars.early" if early else "stars.late", n=game.scenario.turns - game.turn, turn=early_turn(game)),
        ),
        Star(won and fair, phrase(f"stars.{sharing}", most=most, least=least, high=max(spent), low=min(spent))),
    ]


def next_try(game: Game, guided: bool) -> Phrase:
    _, early, fair = (star.earned for star in stars(game))
    if game.outcome == "lost":
        expired = any(event.kind == "expiry" for event in game.events)
        return phrase(f"stars.try_{'resting' if game.state.exhausted else 'urgent' if expired else 'announcing'}")
    return phrase(
        f"stars.try_{'alone' if guided else 'sharing' if not fair else 'hurrying' if not early else 'harder'}"
    )
