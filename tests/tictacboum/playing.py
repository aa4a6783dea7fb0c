import random
from types import SimpleNamespace

from engine.activity import HOST, Command, Viewer
from engine.phonics.own import NO_OWN_WORDS
from engine.tictacboum.actions import Light
from engine.tictacboum.activity import TicTacBoum
from engine.tictacboum.asking import asked
from engine.tictacboum.cards import Deal
from engine.tictacboum.game import Game
from engine.tictacboum.settings import Settings
from engine.tictacboum.state import Setup

TIC = Deal("start", "", "ch", "c", False)
THEME = Deal("theme", "animaux", "l", "l", False)
PICTURE = Deal("picture", "ferme", "v", "v", False)
ACTIVITY = TicTacBoum()


def game(*deals, sides=((1,), (2,), (3,)), **settings):
    deals = deals or (TIC, TIC)
    return Game.replay(Setup(Settings(rounds=len(deals), **settings), sides, 0, deals, seed=1))


def lit(*deals, explosion=7, **settings):
    return asked(game(*deals, **settings).do(Light(explosion)), NO_OWN_WORDS)


def wrong_choice(prompt):
    return next(choice for choice in prompt.choices if choice != prompt.answer)


def around(record=0):
    names = {1: "Léa", 2: "Noé", 3: "Zoé"}
    return SimpleNamespace(
        names=names, own=NO_OWN_WORDS, record=record, seated=frozenset(names), asleep=frozenset(), rng=random.Random(0)
    )


def ask(game, do, actor=HOST, **facts):
    """As the board does: "forward" is its main key, and "pause" goes both ways."""
    state = game.state
    if do == "forward":
        playing = (
            "pause" if state.paused else "stop" if game.deal.kind == "picture" and facts.get("side") is None else "good"
        )
        do = {"ready": "light", "over": "next", "debate": "accept"}.get(state.phase, playing)
    if do == "pause":
        return ACTIVITY.paused(game, not state.paused)
    if do == "word" and (state.debated or not game.settings.exercise.is_open):
        do = "correct" if state.debated else "pick"
    return ACTIVITY.obey(game, actor, Command(do, facts), around())


def say(game, *words):
    for word in words:
        game = ask(game, "word", word=word)
    return game


def view(game, record=0, actor=HOST):
    return ACTIVITY.view(game, Viewer(actor, "fr", str), around(record))


def finished(sides, losers):
    """A whole game, in which each of these sides takes a card."""
    played = game(*[TIC] * len(losers), sides=tuple(sides), bomb="none")
    for loser in losers:
        played = ask(played, "light")
        while played.state.active != loser:
            played = ask(played, "good")
        played = ask(ask(played, "give_up"), "next")
    return played
