"""A patient's written work, behind the same lock as the rest of their record."""

import random
import secrets
from collections.abc import Sequence

from engine.activity import HOST, Command
from engine.errors import RefusalError
from engine.pack import contrast_sheet
from engine.phonics.own import OwnWords
from engine.practice.written import dealing
from engine.practice.written.activity import KIND
from engine.practice.written.choice import CHOICES, Choice
from engine.practice.written.series import Series, Setup
from engine.progress import written_work
from engine.school.clinic import Clinic
from engine.school.school import School
from engine.store.games import Saved


class WrittenRecord:
    def __init__(self, clinic: Clinic, child: int) -> None:
        self._clinic = clinic
        self.child = child

    @property
    def _school(self) -> School:
        """The lock is checked at each use."""
        return self._clinic.school_of(self.child)

    def own_words(self) -> OwnWords:
        return self._clinic.own_words()

    def choice(self) -> Choice:
        return self._school.shelf(CHOICES).get(str(self.child)) or Choice()

    def choose(self, choice: Choice) -> None:
        self._school.shelf(CHOICES).put(str(self.child), choice)

    def new_series(self, is_on_paper: bool = False) -> str:
        """On the patient's last choice. Gives its id."""
        choice = self.choice()
        seed = secrets.randbits(48)
        deal = contrast_sheet.deal if is_on_paper else dealing.for_the_screen
        is_for_an_adult = self._clinic.patient(self.child).targets.adult
        setup = Setup(self.child, seed, choice, deal(choice, random.Random(seed)), is_on_paper, is_for_an_adult)
        return self._school.games.add(Series(setup), self._school.classes.class_of(self.child))

    def all_series(self) -> list[Saved]:
        """The latest first."""
        listed = (saved for saved in self._school.games.of_child(self.child) if saved.kind == KIND)
        return sorted(listed, key=lambda saved: saved.started_at, reverse=True)

    def sheets(self) -> list[Saved]:
        return [saved for saved in self.all_series() if saved.outcome == "printed"]

    def _checked(self, game_id: str) -> str:
        if game_id not in [saved.id for saved in self.all_series()]:
            raise RefusalError("no_such_game")
        return game_id

    def series(self, game_id: str) -> Series:
        series: Series = self._school.games.load(self._checked(game_id)).game
        return series

    def unfinished(self) -> Saved | None:
        """The latest series on screen, if it was left before its end and the choice is still the same."""
        latest = next((saved for saved in self.all_series() if saved.outcome != "printed"), None)
        if latest and latest.outcome == "playing" and self.series(latest.id).setup.choice == self.choice():
            return latest
        return None

    def mark(self, game_id: str, missed: Sequence[int]) -> None:
        """Of a sheet: every item is right but those at these places."""
        self._school.live.open(self._checked(game_id)).submit(HOST, Command("mark", {"missed": list(missed)}))

    def delete_series(self, game_id: str) -> None:
        self._school.delete_game(self._checked(game_id))

    def table(self, language: str) -> list[list[str]]:
        """A header, then a line for each day, contrast and exercise, the latest day first. Empty with no work."""
        return written_work.table(written_work.rows(self._school.database, self.child), language)
