"""The patients' written work, behind the same lock as the rest of their records."""

import random
import secrets
from collections.abc import Sequence

from engine.activity import HOST, Command
from engine.errors import RefusalError
from engine.pack import contrast_sheet
from engine.practice.written import dealing
from engine.practice.written.activity import KIND
from engine.practice.written.choice import CHOICES, Choice
from engine.practice.written.series import Series, Setup
from engine.progress import written_work
from engine.school.clinic import Clinic
from engine.store.games import Saved


class WrittenClinic(Clinic):
    def __init__(self, clinic: Clinic) -> None:
        super().__init__(clinic._guarded, clinic._key)

    def choice(self, child: int) -> Choice:
        return self._school.shelf(CHOICES).get(str(child)) or Choice()

    def choose(self, child: int, choice: Choice) -> None:
        self._caseload_of(child)
        self._school.shelf(CHOICES).put(str(child), choice)

    def new_series(self, child: int, is_on_paper: bool = False) -> str:
        """On the patient's last choice. Gives its id."""
        caseload, choice, seed = self._caseload_of(child), self.choice(child), secrets.randbits(48)
        deal = contrast_sheet.deal if is_on_paper else dealing.for_the_screen
        is_for_an_adult = self.patient(child).targets.adult
        setup = Setup(child, seed, choice, deal(choice, random.Random(seed)), is_on_paper, is_for_an_adult)
        return self._school.games.add(Series(setup), caseload)

    def all_series(self, child: int) -> list[Saved]:
        """The latest first."""
        listed = (saved for saved in self._school.games.of_child(child) if saved.kind == KIND)
        return sorted(listed, key=lambda saved: saved.started_at, reverse=True)

    def sheets(self, child: int) -> list[Saved]:
        return [saved for saved in self.all_series(child) if saved.outcome == "printed"]

    def _checked(self, child: int, game_id: str) -> str:
        if game_id not in [saved.id for saved in self.all_series(child)]:
            raise RefusalError("no_such_game")
        return game_id

    def series(self, child: int, game_id: str) -> Series:
        series: Series = self._school.games.load(self._checked(child, game_id)).game
        return series

    def unfinished(self, child: int) -> Saved | None:
        """The latest series on screen, if it was left before its end and the choice is still the same."""
        latest = next((saved for saved in self.all_series(child) if saved.outcome != "printed"), None)
        if latest and latest.outcome == "playing" and self.series(child, latest.id).setup.choice == self.choice(child):
            return latest
        return None

    def mark(self, child: int, game_id: str, missed: Sequence[int]) -> None:
        """Of a sheet: every item is right but those at these places."""
        self._school.live.open(self._checked(child, game_id)).submit(HOST, Command("mark", {"missed": list(missed)}))

    def delete_series(self, child: int, game_id: str) -> None:
        self._school.delete_game(self._checked(child, game_id))

    def table(self, child: int, language: str) -> list[list[str]]:
        """A header, then a line for each day, contrast and exercise, the latest day first. Empty with no work."""
        return written_work.table(written_work.rows(self._school.database, child), language)
