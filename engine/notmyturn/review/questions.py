"""Reading questions, made from a game's own data."""

from itertools import pairwise

from engine.notmyturn.review import effort
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.state import PLAYERS, colour_name
from engine.texts import Phrase, phrase


def _asked(name: str, **facts: object) -> tuple[Phrase, Phrase]:
    return phrase(f"question.{name}", **facts), phrase(f"question.{name}_answer", **facts)


def questions(game: Game) -> list[tuple[Phrase, Phrase]]:
    """Each with its answer. Where players or turns tie, the answer names them all."""
    if not game.turn:
        return []
    middle, states = game.states[(game.turn + 1) // 2], game.states
    lowest = min(middle.energy)
    drops = {(p, after.turn): before.energy[p] - after.energy[p] for before, after in pairwise(states) for p in PLAYERS}
    player, _ = max(drops, key=drops.__getitem__)
    steepest = [turn for (p, turn), drop in drops.items() if p == player and drop == max(drops.values())]
    spent = [share.spent for share in effort.shares(game)]
    reader = game.turn % len(PLAYERS)
    found = [
        _asked("value", player=colour_name(reader), turn=game.turn, n=game.state.energy[reader]),
        _asked(
            "lowest",
            turn=middle.turn,
            n=lowest,
            players=[colour_name(p) for p in PLAYERS if middle.energy[p] == lowest],
        ),
        _asked("total", turn=middle.turn, terms=" + ".join(map(str, middle.energy)), n=sum(middle.energy)),
    ]
    if max(drops.values()) > 0:
        found.append(
            _asked("drop", player=colour_name(player), turns=steepest, count=len(steepest), n=max(drops.values()))
        )
        found.append(_asked("most", players=[colour_name(p) for p in PLAYERS if spent[p] == max(spent)], n=max(spent)))
    return found
