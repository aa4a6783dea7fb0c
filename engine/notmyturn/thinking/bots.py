"""Seats played by the app."""

import random
from collections.abc import Callable

from engine.notmyturn.play import guide
from engine.notmyturn.play.sight import Sight, sight
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules import legality
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.state import PLAYERS, Choice, Turn, colour_name
from engine.notmyturn.thinking import partners
from engine.notmyturn.thinking.advice import Advice, advise, idling, offer
from engine.texts import phrase


def _announcing(table: Table) -> Table:
    for task in table.game.state.waiting:
        if (holder := table.game.board.cards[task].holder) in table.options.bots:
            table = table.announce(holder, task)
    return table


def _as_partner(table: Table, seen: Sight, bot: int, advice: Advice) -> Advice:
    """A partner works on a child's card only once that child has chosen it. Until then, it offers to help."""
    choice = advice.choice
    cards = seen.board.cards
    if choice.task and (holder := cards[choice.task].holder) in table.children:
        job = seen.state.job_of(holder)
        if choice.task not in (table.draft.choices[holder].task, job.task if job else None):
            waiting = Choice(choice.room) if choice.room else idling(seen, bot)
            return Advice(waiting._replace(bonuses=choice.bonuses), offer(seen, cards[choice.task]))
    return advice


def _as_servants(table: Table, seen: Sight, decided: list[int]) -> dict[int, Advice]:
    staying = partners.sharing(table, decided)
    advice = advise(seen, table.options.bots, {child: table.draft.choices[child] for child in decided} | staying)
    return advice | {
        bot: Advice(staying[bot]._replace(bonuses=advice[bot].choice.bonuses), advice[bot].reason) for bot in staying
    }


def follow(table: Table, as_partners: bool = True) -> Table:
    """The bots announce their cards, choose, and say why. They think again after each thing that a child does.

    Having announced everything, they all know the same, so each would come to the same plan.
    """
    bots = table.options.bots
    draft = table.draft
    if not bots or table.outcome != "playing" or draft.phase != "choosing":
        return table
    table = _announcing(table)
    if table.options.guided:
        return guide.bots_choose(table)
    seen = sight(table, bots)
    decided = [player for player in draft.decided if player not in bots]
    if as_partners:
        planned = partners.plan(table, seen, decided)
        advice = {bot: _as_partner(table, seen, bot, planned[bot]) for bot in bots}
    else:
        advice = _as_servants(table, seen, decided)
    reasons = [advice[player].reason if player in bots else None for player in PLAYERS]
    # How many cards each player holds is in plain sight.
    cards = table.game.board.cards
    waiting = table.game.state.waiting
    silent_holders = [cards[task].holder for task in waiting if task not in seen.state.waiting]
    childrens_cards = [cards[task] for task in seen.state.waiting if cards[task].holder not in bots and as_partners]
    idle = [bot for bot in bots if advice[bot].choice.kind in ("rest", "wait") and not seen.state.job_of(bot)]
    if silent_holders:
        reasons[(idle or bots)[0]] = phrase("reason.ask", players=colour_name(silent_holders[0]))
    elif untaken := [card for card in childrens_cards if draft.choices[card.holder].task != card.id and idle]:
        reasons[idle[-1]] = offer(seen, untaken[0])
    return table.choose_for_bots({bot: advice[bot].choice for bot in bots}, tuple(reasons))


def _cooperative(game: Game, rng: random.Random) -> Turn:
    return follow(Table.seat(game, Options(seconds=0, bots=tuple(PLAYERS)))).draft.choices


def selfish_choice(table: Table, player: int) -> Choice:
    """A selfish bot does its own cards alone, and announces nothing."""
    seen = sight(Table.seat(table.game, Options()), [player])
    own = seen.state._replace(jobs=tuple(job for job in seen.state.jobs if player in job.crew))
    return advise(seen._replace(state=own), [player], {})[player].choice


def _selfish(game: Game, rng: random.Random) -> Turn:
    return tuple(selfish_choice(Table.seat(game, Options()), player) for player in PLAYERS)


def _random(game: Game, rng: random.Random) -> Turn:
    return tuple(rng.choice(legality.actions(game.board, game.state, player)) for player in PLAYERS)


STRATEGIES: dict[str, Callable[[Game, random.Random], Turn]] = {
    "cooperative": _cooperative,
    "selfish": _selfish,
    "random": _random,
}


def play_out(game: Game, strategy: str, rng: random.Random) -> Game:
    """With four bots of one strategy."""
    while game.outcome == "playing":
        game = game.after(STRATEGIES[strategy](game, rng))
    return game
