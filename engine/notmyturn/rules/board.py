"""A scenario laid out for play: the tables that the rules look things up in."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from engine.notmyturn.rules.scenario import COLOURS, Chore, Scenario
from engine.texts import Phrase


class Card(NamedTuple):
    """A task or a consequence. An urgent task is swapped for its consequence at the start of turn `expires`."""

    id: str
    kind: str
    room: int
    turns: int
    costs: tuple[int, ...]
    holder: int
    dealt: int
    expires: int
    consequence: str
    name: Phrase
    text: Phrase
    picture: str


@dataclass(frozen=True, slots=True, eq=False)
class Board:
    scenario: Scenario
    move_and_work: bool
    distance: dict[int, dict[int, int]]
    cards: dict[str, Card]
    deals: dict[int, tuple[str, ...]]


def _card(scenario: Scenario, chore: Chore, holder: int, dealt: int, consequence: str) -> Card:
    kind = getattr(scenario.kinds, chore.kind)
    expires = dealt + scenario.patience if consequence else 0
    name = Phrase(chore.name, chore.id)
    return Card(
        chore.id, chore.kind, chore.room, kind.turns, kind.costs, holder, dealt, expires, consequence,
        name, chore.text, chore.picture,
    )  # fmt: skip


@lru_cache(maxsize=64)
def lay_out(scenario: Scenario, move_and_work: bool = False) -> Board:
    cards: dict[str, Card] = {}
    deals: dict[int, tuple[str, ...]] = {}
    for task in scenario.tasks:
        holder = COLOURS.index(task.holder)
        consequence = task.consequence
        cards[task.id] = _card(scenario, task, holder, task.turn, consequence.id if consequence else "")
        deals[task.turn] = (*deals.get(task.turn, ()), task.id)
        if consequence:
            cards[consequence.id] = _card(scenario, consequence, holder, cards[task.id].expires, "")
    distance = {room.id: scenario.distances_from(room.id) for room in scenario.rooms}
    return Board(scenario, move_and_work, distance, cards, deals)
