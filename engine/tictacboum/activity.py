"""Tic Tac Boum as an activity."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from engine.activity import (
    Activity,
    Actor,
    Attempt,
    Command,
    Moment,
    Overview,
    PlayedInRooms,
    Seat,
    Summary,
    Surroundings,
    TeachesWords,
    Timed,
    Viewer,
)
from engine.files.documents import Document
from engine.phonics.own import NO_OWN_WORDS, OwnWord
from engine.record_kinds import Erased, RecordKind, Renumber
from engine.tictacboum import asking, commands, saves, shapes
from engine.tictacboum.game import Game
from engine.tictacboum.overview import overview
from engine.tictacboum.plans import PLANS
from engine.tictacboum.sight import sight
from engine.tictacboum.view import Screen


class TicTacBoum(Activity[Game], Timed[Game], PlayedInRooms[Game], TeachesWords[Game]):
    format = saves.FORMAT
    game_type = Game
    verbs = MappingProxyType(commands.VERBS)
    boards = MappingProxyType({"host": "tictacboum/board", "seat": "tictacboum/tablet"})
    texts = "projector"
    shows_time = True
    record_kinds: tuple[RecordKind[Any], ...] = (PLANS,)
    projected = True

    def read(self, content: Document) -> Game:
        return saves.read(content)

    def summary(self, game: Game) -> Summary:
        record = game.words_found if game.settings.cooperative and game.outcome == "finished" else None
        about = game.settings.exercise.says("title")
        return Summary(game.outcome, game.state.round + 1, len(game.setup.deals), about, record)

    def seats(self, game: Game) -> Sequence[Seat]:
        return [Seat(child, child) for side in game.setup.sides for child in side]

    def moment(self, game: Game, actor: Actor) -> Moment:
        return commands.moment(game)

    def obey(self, game: Game, actor: Actor, command: Command, surroundings: Surroundings) -> Game:
        return commands.obey(game, actor, command, surroundings)

    def answer(self, game: Game, actor: Actor, question: Command) -> str:
        return game.state.debated.said.word if game.state.debated else ""

    def view(self, game: Game, viewer: Viewer, surroundings: Surroundings) -> shapes.View:
        record = surroundings.record if game.settings.cooperative else 0
        return Screen(sight(game, viewer.actor.seat, surroundings.own), viewer, surroundings.names, record).view()

    def overview(self, game: Game, viewer: Viewer, surroundings: Surroundings) -> Overview:
        return overview(sight(game, None, surroundings.own), viewer)

    def due_in(self, game: Game) -> float | None:
        return game.due_in

    def after(self, game: Game, seconds: float) -> Game:
        return game.after(seconds)

    def is_paused(self, game: Game) -> bool:
        return game.state.paused

    def paused(self, game: Game, paused: bool) -> Game:
        return game.pause() if paused else asking.asked(game.resume(), NO_OWN_WORDS)

    def attempts(self, game: Game) -> Sequence[Attempt]:
        return game.state.marks

    def learnt(self, game: Game) -> Sequence[OwnWord]:
        return game.state.learnt

    def without(self, game: Game, absent: frozenset[int], surroundings: Surroundings) -> Game:
        changed = game.without(absent)
        if changed is game:
            return game
        return asking.asked(commands.closed_if_all_voted(changed, surroundings.seated), surroundings.own)

    def renumbered(self, game: Game, child: Renumber) -> Game:
        return saves.renumbered(game, child)

    def forget(self, content: Document, erased: Erased) -> Document:
        return saves.forget(content, erased)
