import random

from engine.phonics.own import NO_OWN_WORDS
from engine.tictacboum.actions import Light
from engine.tictacboum.cards import Deal
from engine.tictacboum.commands import Command, obey
from engine.tictacboum.game import Game
from engine.tictacboum.settings import Settings
from engine.tictacboum.state import Setup
from engine.tictacboum.view import Screen

TIC = Deal("start", "", "ch", "c", False)
THEME = Deal("theme", "animaux", "l", "l", False)
PICTURE = Deal("picture", "ferme", "v", "v", False)


def game(*deals, sides=((1,), (2,), (3,)), **settings):
    deals = deals or (TIC, TIC)
    return Game.replay(Setup(Settings(rounds=len(deals), **settings), sides, 0, deals, seed=1))


def lit(*deals, explosion=7, **settings):
    return game(*deals, **settings).do(Light(explosion))


def ask(game, do, **facts):
    return obey(game, Command(do, **facts), NO_OWN_WORDS, random.Random(0))


def say(game, *words):
    for word in words:
        game = ask(game, "word", word=word)
    return game


def view(game, record=0):
    return Screen(game, {1: "Léa", 2: "Noé", 3: "Zoé"}, NO_OWN_WORDS, record, "fr", str).view()
