"""What the end of a game deserves, and what to try next."""

from typing import NamedTuple

from engine.notmyturn.review import effort
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.scenario import Scenario
from engine.notmyturn.rules.state import colour_name
from engine.texts import Phrase, phrase


class Star(NamedTuple):
    earned: bool
    reason: Phrase


def early_turn(scenario: Scenario) -> int:
    """The last turn on which a win is early: with a fifth of the time to spare."""
    return scenario.turns - max(1, scenario.turns // 5)


def stars(game: Game) -> list[Star]:
    """For finishing, for finishing early, and for sharing fairly. The last two need the first."""
    won = game.outcome == "won"
    tasks = len(game.scenario.tasks)
    spent = [share.spent for share in effort.shares(game)]
    early = won and game.turn <= early_turn(game.scenario)
    fair = effort.is_fair(game)
    most = colour_name(spent.index(max(spent)))
    least = colour_name(spent.index(min(spent)))
    if not fair:
        sharing = "unfair"
    elif won:
        sharing = "fair"
    else:
        sharing = "fair_but_lost"
    return [
        Star(won, phrase("stars.finished" if won else "stars.unfinished", n=len(game.state.done), tasks=tasks)),
        Star(
            early,
            phrase(
                "stars.early" if early else "stars.late",
                n=game.scenario.turns - game.turn,
                turn=early_turn(game.scenario),
            ),
        ),
        Star(won and fair, phrase(f"stars.{sharing}", most=most, least=least, high=max(spent), low=min(spent))),
    ]


def next_try(game: Game, guided: bool) -> Phrase:
    _, early, fair = (star.earned for star in stars(game))
    if game.outcome == "lost":
        expired = any(event.kind == "expiry" for event in game.events)
        if game.state.exhausted:
            return phrase("stars.try_resting")
        return phrase("stars.try_urgent" if expired else "stars.try_announcing")
    if guided:
        return phrase("stars.try_alone")
    if not fair:
        return phrase("stars.try_sharing")
    return phrase("stars.try_harder" if early else "stars.try_hurrying")
