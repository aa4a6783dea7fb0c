"""A data folder filled with years of made-up games, or a year of daily practice."""

import datetime
import random
import time
from dataclasses import replace

from engine.exercises import registry
from engine.phonics.own import NO_OWN_WORDS
from engine.phonics.spelling_lessons import Spelling
from engine.reading import materials
from engine.reading.fluency import FluencyScore
from engine.school import School
from engine.school.made_up_practice import Practice, Pupil
from engine.store import attempts
from engine.tictacboum import rules
from engine.tictacboum.actions import Say, Signal
from engine.tictacboum.asking import asked
from engine.tictacboum.game import Game, new_game
from engine.tictacboum.plans import on_a_spelling
from engine.tictacboum.settings import Settings
from engine.tictacboum.state import Said

_HELPED = 0.08
GAMES_A_YEAR, CHILDREN = 300, 30
_YEAR = 365 * 86_400
_DEALS = 40
_WEEKS_OF_SCHOOL, _DAYS_A_WEEK, _ANSWERS_A_DAY = 34, 5, 60
_CONFUSED = (("d", "b"), ("on", "ou"), ("ch", "j"), ("v", "f"), ("m", "n"), ("an", "on"), ("g", "c"), ("t", "d"))


def _played(game: Game, rng: random.Random) -> Game:
    while game.outcome == "playing":
        game = game.light(rng)
        if rules.is_picture_round(game.setup, game.state):
            game = game.do(Signal("stop"))
        while (game := game.after(rng.uniform(1, 7))).state.phase == "playing":
            hard = game.deal.sound in ("ch", "j", "è")
            game = game.do(Say(Said("no" if rng.random() < 0.1 + 0.3 * hard else "yes"), helped=rng.random() < _HELPED))
        game = game.do(Signal("next"))
    return game


def fill(store: School, years: float) -> int:
    """Gives the id of the class."""
    rng = random.Random(1)
    class_id = store.classes.create("CP", [f"Élève {number}" for number in range(1, CHILDREN + 1)])
    children = list(store.classes.children(class_id))
    setups = [new_game(Settings(), children, seed).setup for seed in range(_DEALS)]
    with store.database.transaction():
        for number in range(round(years * GAMES_A_YEAR)):
            game = Game.replay(replace(rng.choice(setups), starter=rng.randrange(CHILDREN)))
            store.games.add(_played(game, rng), class_id, at=time.time() - number * _YEAR / GAMES_A_YEAR)
    add_readings(store, class_id, years)
    return class_id


def add_readings(store: School, class_id: int, years: float) -> None:
    """Each week, a game of reading aloud on the next spelling, and a fluency score for each child."""
    rng, children = random.Random(2), list(store.classes.children(class_id))
    spellings, weeks = store.progression(class_id).taught[9:][::-1], round(years * 52)
    with store.database.transaction():
        for week in range(weeks):
            at, label = time.time() - week * 7 * 86_400, spellings[week % len(spellings)]
            settings = on_a_spelling(Settings(), registry.named("aloud"), Spelling(label), store.progression(class_id))
            game = new_game(settings, children, week % 3)
            while game.outcome == "playing":
                game = asked(game.light(rng), NO_OWN_WORDS)
                while (game := game.after(rng.uniform(2, 7))).state.phase == "playing":
                    slips = rng.random() < (0.4 if game.state.active % 3 == 1 else 0.04)
                    game = asked(game.do(Say(Said("no" if slips else "yes"))), NO_OWN_WORDS)
                game = game.do(Signal("next"))
            store.games.add(game, class_id, at=at)
            for child in children:
                score = max(2, 25 + 3 * (child % 7) - 2 * (week % 12) + rng.randrange(4))
                attempts.add_fluency(
                    store.database,
                    f"{week}-{child}",
                    child,
                    datetime.date.fromtimestamp(at),
                    FluencyScore("word", "Mots", score),
                )


def _pupil(child: int, rng: random.Random) -> Pupil:
    """One in three has two weak spellings, and one in ten often answers too fast."""
    weak = dict(rng.sample(_CONFUSED, 2)) if child % 3 == 0 else {}
    rushes = 0.2 if child % 10 == 0 else 0.01
    return Pupil(child, {"reading": weak, "writing": weak}, rng.uniform(0.03, 0.2), rushes)


def fill_with_practice(store: School) -> int:
    """A run for each child on each school day, up to today and to the last spelling. Gives the id of the class."""
    rng = random.Random(3)
    class_id = fill(store, 1)
    pupils = [_pupil(child, rng) for child in store.classes.children(class_id)]
    method = store.progression(class_id)
    order = list(method.by_period)
    with store.database.transaction() as connection:
        for week in range(1, _WEEKS_OF_SCHOOL + 1):
            method = method.at(order[max(8, len(order) * week // _WEEKS_OF_SCHOOL - 1)])
            words = [word for label in method.taught for word in materials.of("word", label, method.knowledge, 12, 0)]
            practice = Practice(words, method.knowledge, rng)
            for days_ago in reversed(range(_DAYS_A_WEEK)):
                start = time.time() - (7 * (_WEEKS_OF_SCHOOL - week) + days_ago) * 86_400
                day = datetime.date.fromtimestamp(start).isoformat()
                for pupil in pupils:
                    run_id = f"practice-{round(start * 1000):011x}-{rng.getrandbits(24):06x}"
                    attempts.add(connection, run_id, practice.run(pupil, method.week, day, _ANSWERS_A_DAY))
    store.keep_progression(class_id, method)
    return class_id
