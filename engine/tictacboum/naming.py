"""Tic Tac Boum for one patient, who names pictures against the bomb, alone or in turn with an adult."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from types import MappingProxyType

from engine.activity import Actor, Command, Seat, Surroundings, Verb, Viewer
from engine.exercises import registry, said_instead
from engine.exercises.assignment import Assignment
from engine.exercises.exercise import Exercise
from engine.exercises.said_instead import Instead, Reduce
from engine.files import documents
from engine.files.documents import Document
from engine.learning.learner import Snapshot
from engine.record_kinds import Renumber
from engine.tictacboum import asking, commands, rules, saves, shapes, upgrading
from engine.tictacboum.activity import TicTacBoum
from engine.tictacboum.cards import Deal
from engine.tictacboum.game import Game
from engine.tictacboum.settings import ADULT, SOUND_KINDS, Settings
from engine.tictacboum.state import Setup

_FEWEST_ROUNDS, _MOST_ROUNDS = 3, 6
_COUNT_SECONDS = 8
_SCORING_VERBS = {
    **dict.fromkeys(("reduce", "skip"), Verb(("host",), ("round", "phase", "turn"), follows=("turn",))),
    # Whatever the phase, so that it still counts if the bomb explodes meanwhile.
    "instead": Verb(("host",), ("round", "turn"), follows=("turn",)),
}


@dataclass(frozen=True)
class _Facts:
    sound: str = ""


class NamingGame(Game):
    pass


def exercise() -> Exercise:
    return registry.first_in("patient's game")


def deal(patient: Snapshot, assignment: Assignment, with_an_adult: bool, seed: int) -> NamingGame:
    """Each round carries its words, since the save has no room for the patient's targets."""
    naming = exercise()
    deals = [
        replace(Deal.on(target), words=tuple(naming.items(target, assignment, "word")))
        for target in naming.targets(assignment)
    ]
    if not deals:
        raise naming.nothing_to_ask(assignment)
    rounds = max(_FEWEST_ROUNDS, min(len(deals), _MOST_ROUNDS))
    settings = Settings((), SOUND_KINDS, rounds, mode=naming.name, count_seconds=_COUNT_SECONDS)
    sides = ((patient.child,), (ADULT,)) if with_an_adult else ((patient.child,),)
    sounds = dict.fromkeys(card.sound for card in assignment.cards)
    expected = tuple((sound, other) for sound in sounds for other in said_instead.expected(assignment, sound))
    dealt = tuple(islice(cycle(deals), rounds))
    return NamingGame.replay(Setup(settings, sides, 0, dealt, seed, learners=(patient,), expected_instead=expected))


def _miss(game: Game) -> said_instead.Miss | None:
    miss = rules.last_miss(game.state)
    if miss is None:
        return None
    expected = [other for sound, other in game.setup.expected_instead if sound == miss.sound]
    return said_instead.asked_after([mark for mark in game.state.marks if mark.child != ADULT], expected)


class Naming(TicTacBoum):
    format = documents.Format("naming", (upgrading.with_exercises,))
    game_type = NamingGame
    verbs = MappingProxyType(commands.VERBS | _SCORING_VERBS)
    record_kinds = ()
    personal = True

    def read(self, content: Document) -> Game:
        return NamingGame(**vars(saves.read(content)))

    def seats(self, game: Game) -> Sequence[Seat]:
        return [seat for seat in super().seats(game) if seat.child != ADULT]

    def obey(self, game: Game, actor: Actor, command: Command, surroundings: Surroundings) -> Game:
        if command.do == "reduce":
            reduction = said_instead.required_reduction(game.state.prompt, surroundings.own)
            return asking.asked(game.do(Reduce(reduction)), surroundings.own)
        if command.do == "instead":
            return game.do(Instead(said_instead.checked(documents.validate(_Facts, command.facts).sound)))
        return super().obey(game, actor, command, surroundings)

    def view(self, game: Game, viewer: Viewer, surroundings: Surroundings) -> shapes.View:
        view = super().view(game, viewer, surroundings)
        view["scoring"] = said_instead.scoring(game.state.prompt, _miss(game), surroundings.own, viewer.language)
        return view

    def renumbered(self, game: Game, child: Renumber) -> Game:
        return NamingGame(**vars(saves.renumbered(game, lambda player: ADULT if player == ADULT else child(player))))
