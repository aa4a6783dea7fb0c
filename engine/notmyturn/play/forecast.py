"""Where the choices made so far would leave each gauge."""

from engine.notmyturn.play.sight import Sight
from engine.notmyturn.rules import legality, resolution
from engine.notmyturn.rules.state import PLAYERS, Turn


def landings(seen: Sight, choices: Turn) -> list[int]:
    """Each player's energy after this turn, less what they will owe for an unfinished task if nobody else joins it."""
    board, state, _ = seen
    turn = tuple(
        choice._replace(bonuses=tuple(bonus for bonus in choice.bonuses if legality.applies(state, choices, *bonus)))
        for choice in choices
    )
    after = resolution.resolve(board, state, turn)
    owed = {
        player: resolution.price(board.cards[job.task], len(job.crew), job.discounts[player])
        for job in after.jobs
        for player in job.crew
    }
    return [max(0, after.energy[player] - owed.get(player, 0)) for player in PLAYERS]
