"""One data folder at work: its store with our activities, the games being played, and the rooms."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, Self

from engine.activity import Activity
from engine.errors import RefusalError
from engine.live.game import Clock
from engine.live.rooms import Rooms
from engine.notmyturn.play.activity import SCENARIOS, NotMyTurn
from engine.reading import library, steps
from engine.store import attempts, damage, imports, records
from engine.store.copies import Copies
from engine.store.damage import Damaged
from engine.store.database import Database, Mode, open_or_set_aside
from engine.store.erasing import everywhere
from engine.store.exchange import undoing
from engine.store.store import Store
from engine.texts import Phrase
from engine.therapy.activity import Therapy
from engine.therapy.patients import PATIENTS
from engine.tictacboum import plans
from engine.tictacboum.activity import TicTacBoum
from engine.tictacboum.naming import Naming
from engine.tictacboum.plans import PLANS, Plan
from engine.tictacboum.settings import Mode as GameMode
from engine.tictacboum.settings import Settings
from engine.tictacboum.state import Reader

# A new activity joins this list. No other shared code names it.
ACTIVITIES: list[Activity[Any]] = [TicTacBoum(), NotMyTurn(), Therapy(), Naming()]


class School(Store):
    """`clock` drives the bomb and the timers; a test passes its own."""

    def __init__(self, where: Path | Database, clock: Clock = time.monotonic, mode: Mode = "main") -> None:
        super().__init__(where, ACTIVITIES, mode)
        self.rooms = Rooms(self, clock)
        self.live = self.rooms.open_games
        self.copies = Copies(self)
        self.scenarios, self.plans = self.shelf(SCENARIOS), self.shelf(PLANS)
        # Held in memory alone, since they hold names.
        self.last_imports: dict[int, imports.Import] = {}

    @classmethod
    def recovering(cls, path: Path) -> Self:
        """Opens even if its database is damaged."""
        return cls(open_or_set_aside(path))

    def last_plan(self) -> Plan | None:
        classes = self.classes.all()
        plans = [plan for plan in self.plans.all().values() if plan.class_id in classes]
        return max(plans, key=lambda plan: plan.used_at, default=None)

    def plan_of(self, class_id: int) -> Plan:
        return self.plans.get(str(class_id)) or Plan(class_id=class_id)

    def follow_a_renaming(self, field: Literal["sounds", "word_list"], old: str, new: str) -> None:
        """A class's last settings name the set and the list that they came from, and a patient's targets their list."""
        for child, patient in self.shelf(PATIENTS).all().items():
            if field == "word_list" and patient.targets.word_list == old:
                self.shelf(PATIENTS).put(child, replace(patient, targets=replace(patient.targets, word_list=new)))
        for class_id, plan in self.plans.all().items():
            if getattr(plan, field) == old:
                self.plans.put(
                    class_id, replace(plan, sounds=new) if field == "sounds" else replace(plan, word_list=new)
                )

    def play_again(self, game_id: str) -> str:
        """A new game with the same players and settings. Gives its id."""
        _, game, class_id, _ = self.games.load(game_id)
        sides, here = game.setup.sides, self.classes.children(class_id)
        players = [
            child for child in here if any(self.games.stands_for(one) == child for side in sides for one in side)
        ]
        teams = len(sides) * any(len(side) > 1 for side in sides)
        return self.games.add(
            Plan(game.settings, class_id, teams=teams).deal(players, self.readers(game.settings, players)), class_id
        )

    def remember(self, plan: Plan) -> None:
        self.plans.put(str(plan.class_id), replace(plan, used_at=time.time()))

    def reader(self, child: int, by_results: bool = False) -> Reader:
        """At the step that the teacher has set, if she has, unless `by_results`."""
        rows = [row.attempt for row in attempts.latest(self.database, child, "reading", 60) if row.attempt.step]
        lately = [(one.lesson or one.sound, steps.Try(one.step, one.item, one.result)) for one in rows]
        chosen = self.classes.notes(child).step
        tries = [one for _, one in lately]
        fixed = next(
            (steps.Standing(step, fixed=True) for step in steps.STEPS if step == chosen and not by_results), None
        )
        first = next((step for step in steps.STEPS if tries[:1] and step == tries[0].step), steps.Standing().step)
        spellings = {one.item: spelling for spelling, one in lately}
        reviews = tuple((spellings[one.item], one.step, one.item) for one in steps.to_review(tries))
        return Reader(child, fixed or steps.Standing(first).after(tries), reviews)

    def readers(self, settings: Settings, children: Iterable[int]) -> list[Reader]:
        """Only what can still be read comes back, if the marker has gone back since."""
        readers = [self.reader(child) for child in children] if settings.mode == "aloud" else []
        return [
            replace(one, reviews=tuple(old for old in one.reviews if library.fits(old[2], settings.knowledge)))
            for one in readers
        ]

    def up_to_date(self, plan: Plan) -> Plan:
        """With the spellings taught today."""
        progression = self.progression(plan.class_id)
        settings = plan.settings
        if plan.sounds == "week":
            chosen = plans.on_one_thing(settings, settings.mode, progression.week, progression)
            settings = replace(settings, cards=chosen.cards, spellings=chosen.spellings)
        return replace(plan, settings=plans.for_the_class(settings, progression))

    def practise(self, class_id: int, mode: GameMode, target: str, children: Sequence[int]) -> str:
        """A game for these children on one spelling or sound. Gives its id."""
        settings = plans.on_one_thing(self.plan_of(class_id).settings, mode, target, self.progression(class_id))
        return self.games.add(Plan(settings).deal(children, self.readers(settings, children)), class_id)

    def launch(self, plan: Plan) -> str:
        """Deals a game of Tic Tac Boum, remembers its plan, and gives its id."""
        children = self.classes.children(plan.class_id)
        plan = self.up_to_date(plan)
        game = plan.deal(children, self.readers(plan.settings, children))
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
        items = [
            one for shelf in self.shelves() for one in damage.of_a_shelf(shelf, private=shelf.record_kind.by_child)
        ]
        return damage.of_games(self.games) + items + damage.of_a_shelf(self.rooms.shelf)

    def delete_damaged(self, record: Damaged) -> None:
        if record.shelf:
            record.shelf.delete(record.key)
        else:
            self.delete_game(record.key)

    def erase(self, class_id: int, child: int | None = None) -> None:
        """One child, or the whole class, here and in every automatic backup."""
        children = [one for one in self.classes.children(class_id) if child in (None, one)]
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
            self._carry_extra_time(gone, self.classes.class_of(kept))
            records.merge(self, kept, gone)
            self.forget_last_restore()
        self.catch_up()

    def move(self, child: int, class_id: int) -> None:
        with self.database.transaction():
            self._carry_extra_time(child, class_id)
            self.classes.move(child, class_id)

    def _carry_extra_time(self, child: int, class_id: int) -> None:
        if child in self.plan_of(self.classes.class_of(child)).settings.extra_time:
            plan = self.plan_of(class_id)
            settings = replace(plan.settings, extra_time=(*plan.settings.extra_time, child))
            self.plans.put(str(class_id), replace(plan, settings=settings))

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
