"""Starting games for the classes of one data folder, from each one's last choices."""

import secrets
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from engine.learning.learner import Snapshot
from engine.store.store import Store
from engine.tictacboum import plans
from engine.tictacboum.game import Game, deal_groups, new_game
from engine.tictacboum.plans import PLANS, Plan
from engine.tictacboum.settings import MIN_PLAYERS, Settings


class Planner:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.plans = store.shelf(PLANS)

    def last_plan(self) -> Plan | None:
        classes = self._store.classes.all()
        of_classes = [plan for plan in self.plans.all().values() if plan.class_id in classes]
        return max(of_classes, key=lambda plan: plan.used_at, default=None)

    def plan_of(self, class_id: int) -> Plan:
        return self.plans.get(str(class_id)) or Plan(class_id=class_id)

    def remember(self, plan: Plan) -> None:
        self.plans.put(str(plan.class_id), replace(plan, used_at=time.time()))

    def up_to_date(self, plan: Plan) -> Plan:
        """With the spellings taught today."""
        progression = self._store.progression(plan.class_id)
        settings = plan.settings
        if plan.sounds == "week":
            chosen = plans.on_the_week(settings, settings.exercise, progression)
            settings = replace(settings, cards=chosen.cards, spellings=chosen.spellings)
        return replace(plan, settings=plans.for_the_class(settings, progression))

    def _learners(self, settings: Settings, children: Iterable[int]) -> list[Snapshot]:
        exercise = settings.exercise
        if exercise.is_open:
            return []
        return [self._store.learner(child, exercise.skill).snapshot(exercise) for child in children]

    def _deal(self, plan: Plan, children: Iterable[int]) -> Game:
        present = plan.present(children)
        learners = self._learners(plan.settings, present)
        own = self._store.own_words(plan.class_id)
        return new_game(plan.settings, present, secrets.randbits(48), plan.teams, plan.first, learners, own)

    def deal_groups(self, plan: Plan, count: int) -> list[Game]:
        """For a room of tablets."""
        present = plan.present(self._store.classes.children(plan.class_id))
        learners = self._learners(plan.settings, present)
        own = self._store.own_words(plan.class_id)
        return deal_groups(plan.settings, present, count, secrets.randbits(48), learners, own)

    def launch(self, plan: Plan) -> str:
        """Deals a game, remembers its plan, and gives its id."""
        plan = self.up_to_date(plan)
        game = self._deal(plan, self._store.classes.children(plan.class_id))
        with self._store.database.transaction():
            self.remember(plan)
            return self._store.games.add(game, plan.class_id)

    def launch_for(self, class_id: int, settings: Settings, children: Sequence[int]) -> str:
        """A game for some of the children, which leaves the class's plan as it is. Gives its id."""
        return self._store.games.add(self._deal(Plan(settings, class_id), children), class_id)

    def play_again(self, game_id: str) -> str:
        """A new game with the same players, teams and settings. Gives its id."""
        games = self._store.games
        _, game, class_id, _ = games.load(game_id)
        sides = game.setup.sides
        played = {games.stands_for(child) for side in sides for child in side}
        players = [child for child in self._store.classes.children(class_id) if child in played]
        setup = self._deal(Plan(game.settings, class_id), players).setup
        # Since then a child may have left the class, or two may have been found to be the same.
        side_of = {games.stands_for(child): at for at, side in enumerate(sides) for child in side}
        members = [
            tuple(child for child in side_of if side_of[child] == at and child in players) for at in range(len(sides))
        ]
        kept = tuple(filter(None, members))
        if len(kept) >= MIN_PLAYERS:
            setup = replace(setup, sides=kept, starter=setup.starter % len(kept))
        return games.add(Game.replay(setup), class_id)

    def follow_a_renaming(self, field: Literal["sounds", "word_list"], old: str, new: str) -> None:
        """A class's last settings name the set and the list that they came from."""
        for class_id, plan in self.plans.all().items():
            if field == "sounds" and plan.sounds == old:
                self.plans.put(class_id, replace(plan, sounds=new))
            if field == "word_list" and plan.word_list == old:
                self.plans.put(class_id, replace(plan, word_list=new))

    def carry_extra_time(self, child: int, class_id: int) -> None:
        """For a child who is about to join that class."""
        if child in self.plan_of(self._store.classes.class_of(child)).settings.extra_time:
            plan = self.plan_of(class_id)
            settings = replace(plan.settings, extra_time=(*plan.settings.extra_time, child))
            self.plans.put(str(class_id), replace(plan, settings=settings))
