"""A teacher's choices for Tic Tac Boum, kept so that the next game starts in one click."""

import datetime
import secrets
from dataclasses import dataclass, field

from engine.files import documents
from engine.store.store import Store
from engine.tictacboum.game import KIND, new_game
from engine.tictacboum.settings import Settings


@dataclass(frozen=True)
class Plan:
    """`sounds` and `word_list` name where the settings' cards and words came from. Absences hold for `day` only."""

    settings: Settings = field(default_factory=Settings)
    class_id: int | None = None
    absent: tuple[int, ...] = ()
    day: str = ""
    teams: int = 0
    first: int | None = None
    sounds: str = "standard"
    word_list: str = ""

    @property
    def absent_today(self) -> tuple[int, ...]:
        return self.absent if self.day == datetime.date.today().isoformat() else ()


def last_plan(store: Store) -> Plan | None:
    saved = store.settings.get(KIND)
    plan = documents.validate(Plan, saved) if saved else None
    return plan if plan and plan.class_id in store.classes.all() else None


def present(store: Store, plan: Plan) -> list[int]:
    return [child for child in store.classes.children(plan.class_id) if child not in plan.absent_today]


def launch(store: Store, plan: Plan) -> str:
    """Deals a game, remembers the plan, and gives the game's id."""
    game = new_game(plan.settings, present(store, plan), secrets.randbits(48), plan.teams, plan.first)
    with store.database.transaction():
        store.settings.put(KIND, documents.plain(plan))
        return store.games.add(game, plan.class_id)
