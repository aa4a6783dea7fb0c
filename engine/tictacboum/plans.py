"""A teacher's choices for a class, kept so that its next game starts in one click."""

import datetime
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from engine.activity import Erased, Kept, Renumber
from engine.tictacboum import saves
from engine.tictacboum.game import Game, new_game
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
    used_at: float = 0

    @property
    def absent_today(self) -> tuple[int, ...]:
        return self.absent if self.day == datetime.date.today().isoformat() else ()

    def present(self, children: Iterable[int]) -> list[int]:
        return [child for child in children if child not in self.absent_today]

    def deal(self, children: Iterable[int]) -> Game:
        return new_game(self.settings, self.present(children), secrets.randbits(48), self.teams, self.first)


def _renumbered(plan: Plan, class_id: int, child: Renumber) -> Plan:
    return replace(
        plan,
        class_id=class_id,
        settings=saves.renumbered_settings(plan.settings, child),
        absent=tuple(map(child, plan.absent)),
        first=plan.first and child(plan.first),
    )


def _forgetting(plan: Plan, erased: Erased) -> Plan:
    settings = saves.settings_without(plan.settings, erased)
    sounds = erased.blank(plan.sounds) if plan.sounds.startswith("own/") else plan.sounds
    return replace(plan, settings=settings, sounds=sounds, word_list=erased.blank(plan.word_list))


PLANS = Kept("plans", Plan, by_class=True, renumbered=_renumbered, forgetting=_forgetting)
