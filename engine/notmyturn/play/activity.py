"""Not My Turn as an activity."""

from collections.abc import Sequence
from functools import cache
from types import MappingProxyType

from engine.activity import (
    Activity,
    Actor,
    Command,
    Moment,
    Overview,
    PlayedInRooms,
    Seat,
    Summary,
    Surroundings,
    Timed,
    Viewer,
    WithBots,
)
from engine.files.documents import Document
from engine.notmyturn.formats import forgetting, saves
from engine.notmyturn.play import commands, shapes, view
from engine.notmyturn.play.outlook import outlook
from engine.notmyturn.play.table import Table
from engine.notmyturn.rules.scenario import COLOURS, Scenario
from engine.notmyturn.rules.state import PLAYERS, colour_name
from engine.record_kinds import Erased, RecordKind
from engine.texts import Phrase

SCENARIOS = RecordKind(
    "scenarios",
    Scenario,
    renamed=lambda scenario, name: scenario.model_copy(update={"name": Phrase(name, name)}),
    forgetting=forgetting.from_scenario,
    worded=lambda _, scenario: ", ".join(task["name"] for task in scenario["tasks"]),
)


@cache
def _seat_name(player: int) -> Phrase:
    colour = colour_name(player)
    return Phrase(colour.fr.capitalize(), colour.en.capitalize())


class NotMyTurn(Activity[Table], Timed[Table], PlayedInRooms[Table], WithBots[Table]):
    format = saves.FORMAT
    game_type = Table
    verbs = commands.VERBS
    boards = MappingProxyType({"host": "notmyturn/board", "seat": "notmyturn/board"})
    texts = "table"
    record_kinds = (SCENARIOS,)
    group_name = "rooms.table"
    room_orders = ("bots",)
    replayed = True

    def setup(self, game: Table) -> object:
        return saves.setup(game)

    def actions(self, game: Table) -> Sequence[object]:
        return saves.actions(game)

    def read(self, content: Document) -> Table:
        return saves.read(content)

    def summary(self, game: Table) -> Summary:
        scenario = game.game.scenario
        return Summary(game.outcome, game.game.turn, scenario.turns, scenario.name)

    def seats(self, game: Table) -> Sequence[Seat]:
        return [
            Seat(player, name=_seat_name(player), colour=COLOURS[player], bot=player in game.options.bots)
            for player in PLAYERS
        ]

    def moment(self, game: Table, actor: Actor) -> Moment:
        return commands.moment(game, actor)

    def obey(self, game: Table, actor: Actor, command: Command, surroundings: Surroundings) -> Table:
        changed = commands.obey(game, actor, command, surroundings.seated)
        return commands.without_waiting_for(changed, surroundings.asleep)

    def without(self, game: Table, absent: frozenset[int], surroundings: Surroundings) -> Table:
        """A seat with no tablet is still waited for, until a child or a bot takes it."""
        return commands.without_waiting_for(game, surroundings.asleep)

    def answer(self, game: Table, actor: Actor, question: Command) -> object:
        return commands.answer(game, actor, question)

    def bots_turn(self, before: Table, after: Table) -> Command | None:
        return commands.bots_turn(before, after)

    def view(self, game: Table, viewer: Viewer, surroundings: Surroundings) -> shapes.View:
        seat = viewer.actor.seat
        looked_at = viewer.answers.get("peek") if seat is None else seat
        seats = PLAYERS if seat is None else [seat]
        hands = [] if looked_at is None else [looked_at]
        # A child alone with bots has nobody to hide their cards from.
        if len(game.children) == 1 and seat is None:
            hands = game.children
        return view.view(outlook(game, seats, hands), viewer)

    def overview(self, game: Table, viewer: Viewer, surroundings: Surroundings) -> Overview:
        return view.overview(outlook(game, (), ()), viewer.language)

    def due_in(self, game: Table) -> float | None:
        return game.due_in

    def after(self, game: Table, seconds: float) -> Table:
        return game.after(seconds)

    def is_paused(self, game: Table) -> bool:
        return game.draft.paused

    def paused(self, game: Table, paused: bool) -> Table:
        return game.pause() if paused else game.resume()

    def forget(self, content: Document, erased: Erased) -> Document:
        # Version 1 has no set-up apart from the rest.
        setup = content.get("setup", content)
        return forgetting.from_content(content, setup["scenario"], erased)
