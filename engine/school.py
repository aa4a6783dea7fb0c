"""One data folder at work: its store with our activities, the games being played, and the rooms."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from engine.activity import Activity
from engine.errors import RefusalError
from engine.live.game import Clock
from engine.live.rooms import Rooms
from engine.notmyturn.play.activity import SCENARIOS, NotMyTurn
from engine.store import damage, erasing
from engine.store.copies import Copies
from engine.store.damage import Damaged
from engine.store.database import Database, Mode, open_or_set_aside
from engine.store.store import Store
from engine.tictacboum.activity import TicTacBoum
from engine.tictacboum.plans import PLANS, Plan

# A new activity joins this list. No other shared code names it.
ACTIVITIES: list[Activity[Any]] = [TicTacBoum(), NotMyTurn()]


class School(Store):
    """`clock` drives the bomb and the timers; a test passes its own."""

    def __init__(self, where: Path | Database, clock: Clock = time.monotonic, mode: Mode = "main") -> None:
        super().__init__(where, ACTIVITIES, mode)
        self.rooms = Rooms(self, clock)
        self.live = self.rooms.hall
        self.copies = Copies(self)
        self.scenarios, self.plans = self.shelf(SCENARIOS), self.shelf(PLANS)

    @classmethod
    def recovering(cls, path: Path) -> Self:
        """Opens even if its database is damaged."""
        return cls(open_or_set_aside(path))

    def last_plan(self) -> Plan | None:
        classes = self.classes.all()
        plans = [plan for plan in self.plans.all().values() if plan.class_id in classes]
        return max(plans, key=lambda plan: plan.used_at, default=None)

    def remember(self, plan: Plan) -> None:
        self.plans.put(str(plan.class_id), replace(plan, used_at=time.time()))

    def launch(self, plan: Plan) -> str:
        """Deals a game of Tic Tac Boum, remembers its plan, and gives its id."""
        game = plan.deal(self.classes.children(plan.class_id))
        with self.database.transaction():
            self.remember(plan)
            return self.games.add(game, plan.class_id)

    def catch_up(self) -> None:
        """Brings the open games and rooms in line with a change to games or children."""
        self.live.catch_up()
        for code in self.rooms.all():
            self.rooms.release_chairs(code)

    def delete_game(self, game_id: str) -> None:
        saved = self.games.find(game_id)
        if self.rooms.has_game(game_id) and not (saved and saved.damaged):
            raise RefusalError("game_in_room")
        self.games.delete(game_id)
        self.catch_up()

    def damaged(self) -> list[Damaged]:
        return damage.of_games(self.games) + damage.of_shelves([*self.shelves(), self.rooms.shelf])

    def delete_damaged(self, record: Damaged) -> None:
        if record.shelf:
            record.shelf.delete(record.key)
        else:
            self.delete_game(record.key)

    def erase(self, class_id: int, child: int | None = None) -> None:
        """One child, or the whole class, here and in every automatic backup."""
        rows = self.database.rows
        found = rows(
            "SELECT id, uid, name FROM children WHERE class_id = ?1 AND id = coalesce(?2, id)", [class_id, child]
        )
        names, uids = [name for _, _, name in found], {uid for _, uid, _ in found}
        uids |= {uid for one, *_ in found for (uid,) in rows("SELECT uid FROM aliases WHERE child_id = ?", [one])}
        class_uid = "" if child else "".join(uid for (uid,) in rows("SELECT uid FROM classes WHERE id = ?", [class_id]))
        with self.copies.lock:
            # The copies go first: if this is cut short, the child is still listed, and can be erased again.
            self.copies.change_each(lambda copy: erasing.erase(copy, uids, class_uid, names, renaming=True))
            erasing.erase(self, uids, class_uid)
        self.catch_up()
