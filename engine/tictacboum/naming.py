"""Tic Tac Boum for one patient, who names pictures against the bomb, alone or in turn with an adult."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice

from engine.activity import Seat
from engine.exercises import registry
from engine.exercises.assignment import Assignment
from engine.exercises.exercise import Exercise
from engine.files import documents
from engine.files.documents import Document
from engine.learning.learner import Snapshot
from engine.record_kinds import Renumber
from engine.tictacboum import saves, upgrading
from engine.tictacboum.activity import TicTacBoum
from engine.tictacboum.cards import Deal
from engine.tictacboum.game import Game
from engine.tictacboum.settings import ADULT, SOUND_KINDS, Settings
from engine.tictacboum.state import Setup

_FEWEST_ROUNDS, _MOST_ROUNDS = 3, 6
_COUNT_SECONDS = 8


class NamingGame(Game):
    pass


def exercise() -> Exercise:
    return registry.first_in("patient's game")


def deal(patient: Snapshot, assignment: Assignment, with_an_adult: bool, seed: int) -> NamingGame:
    """Each round carries its words, since the save has no room for the patient's targets."""
    asking = exercise()
    deals = [
        replace(Deal.on(target), words=tuple(asking.items(target, assignment, "word")))
        for target in asking.targets(assignment)
    ]
    if not deals:
        raise asking.nothing_to_ask(assignment)
    rounds = max(_FEWEST_ROUNDS, min(len(deals), _MOST_ROUNDS))
    settings = Settings((), SOUND_KINDS, rounds, mode=asking.name, count_seconds=_COUNT_SECONDS)
    sides = ((patient.child,), (ADULT,)) if with_an_adult else ((patient.child,),)
    return NamingGame.replay(Setup(settings, sides, 0, tuple(islice(cycle(deals), rounds)), seed, learners=(patient,)))


class Naming(TicTacBoum):
    format = documents.Format("naming", (upgrading.with_exercises,))
    game_type = NamingGame
    record_kinds = ()
    personal = True

    def read(self, content: Document) -> Game:
        return NamingGame(**vars(saves.read(content)))

    def seats(self, game: Game) -> Sequence[Seat]:
        return [seat for seat in super().seats(game) if seat.child != ADULT]

    def renumbered(self, game: Game, child: Renumber) -> Game:
        return NamingGame(**vars(saves.renumbered(game, lambda player: ADULT if player == ADULT else child(player))))
