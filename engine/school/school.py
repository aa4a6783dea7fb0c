"""One data folder at work: its store with our activities, the games being played, and the rooms."""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, Self

from engine.activity import Activity
from engine.errors import RefusalError
from engine.live.game import Clock
from engine.live.rooms import Rooms
from engine.notmyturn.play.activity import SCENARIOS, NotMyTurn
from engine.practice.slates.activity import Slates
from engine.school.practising.room import PracticeRoom
from engine.store import damage, imports, records
from engine.store.copies import Copies
from engine.store.damage import Damaged
from engine.store.database import Database, Mode, open_or_set_aside
from engine.store.erasing import everywhere
from engine.store.exchange import undoing
from engine.store.store import Store
from engine.texts import Phrase
from engine.therapy.activity import Therapy
from engine.therapy.patients import PATIENTS
from engine.therapy.screening.activity import Screening
from engine.tictacboum.activity import TicTacBoum
from engine.tictacboum.naming import Naming
from engine.tictacboum.planner import Planner

# A new activity joins this list. No other shared code names it.
ACTIVITIES: list[Activity[Any]] = [TicTacBoum(), NotMyTurn(), Therapy(), Screening(), Naming(), Slates()]


class School(Store):
    """`clock` drives the bomb and the timers; a test passes its own."""

    def __init__(self, where: Path | Database, clock: Clock = time.monotonic, mode: Mode = "main") -> None:
        super().__init__(where, ACTIVITIES, mode)
        self.rooms = Rooms(self, clock)
        self.live = self.rooms.open_games
        self.copies = Copies(self)
        self.scenarios = self.shelf(SCENARIOS)
        self.tic_tac_boum = Planner(self)
        self.practice = PracticeRoom(self, self.rooms, clock, self.present)
        # Held in memory alone, since they hold names.
        self.last_imports: dict[int, imports.Import] = {}

    @classmethod
    def recovering(cls, path: Path) -> Self:
        """Opens even if its database is damaged."""
        return cls(open_or_set_aside(path))

    def present(self, class_id: int) -> list[int]:
        """An absence holds for the day, in every activity."""
        return self.tic_tac_boum.plan_of(class_id).present(self.classes.children(class_id))

    def follow_a_renaming(self, field: Literal["sounds", "word_list"], old: str, new: str) -> None:
        """A class's last settings name the set and the list that they came from, and a patient's targets their list."""
        self.tic_tac_boum.follow_a_renaming(field, old, new)
        for child, patient in self.shelf(PATIENTS).all().items():
            if field == "word_list" and patient.targets.word_list == old:
                self.shelf(PATIENTS).put(child, replace(patient, targets=replace(patient.targets, word_list=new)))

    def catch_up(self) -> None:
        """Brings the open games and rooms in line with a change to games or children."""
        self.live.catch_up()
        self.practice.catch_up()
        for code in self.rooms.all():
            self.rooms.release_chairs(code)

    def delete_game(self, game_id: str) -> None:
        saved = self.games.find(game_id)
        if self.rooms.has_game(game_id) and not (saved and saved.damaged):
            raise RefusalError("game_in_room")
        self.games.delete(game_id)
        self.catch_up()

    def damaged(self) -> list[Damaged]:
        items = [
            item for shelf in self.shelves() for item in damage.of_a_shelf(shelf, private=shelf.record_kind.by_child)
        ]
        return damage.of_games(self.games) + items + damage.of_a_shelf(self.rooms.shelf)

    def delete_damaged(self, record: Damaged) -> None:
        if record.shelf:
            record.shelf.delete(record.key)
        else:
            self.delete_game(record.key)

    def erase(self, class_id: int, child: int | None = None) -> None:
        """One child, or the whole class, here and in every automatic backup."""
        children = [pupil for pupil in self.classes.children(class_id) if child in (None, pupil)]
        self.last_imports.pop(class_id, None)
        try:
            everywhere.erase(self, self.copies, children, "" if child else self.classes.uid_of(class_id) or "")
        finally:
            self.catch_up()

    def undo_restore(self) -> list[Phrase]:
        """Gives what stays as it is, because it was changed or used since."""
        staying = undoing.undo(self, self.copies)
        self.catch_up()
        return staying

    def merge(self, kept: int, gone: int) -> None:
        with self.database.transaction():
            self.tic_tac_boum.carry_extra_time(gone, self.classes.class_of(kept))
            records.merge(self, kept, gone)
            self.forget_last_restore()
        self.catch_up()

    def move(self, child: int, class_id: int) -> None:
        with self.database.transaction():
            self.tic_tac_boum.carry_extra_time(child, class_id)
            self.classes.move(child, class_id)
        self.practice.catch_up()

    def import_list(self, class_id: int | None, title: str, children: Sequence[tuple[int | None, str]]) -> int:
        """Into a new class, unless one is given. Gives its id."""
        done = imports.bring_in(self, class_id, title, children)
        self.last_imports[done.class_id] = done
        return done.class_id

    def can_undo_import(self, class_id: int) -> bool:
        return class_id in self.last_imports and self.last_imports[class_id].after == self.classes.children(class_id)

    def undo_import(self, class_id: int) -> list[str]:
        """Gives the newcomers who stay, because they have played since."""
        if class_id not in self.last_imports:
            raise RefusalError("class_changed")
        return records.undo_import(self, self.copies, self.last_imports.pop(class_id))
