"""A teacher's choices for a class, kept so that its next game starts in one click."""

import datetime
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from engine.files.documents import Document
from engine.phonics import spelling_lessons
from engine.phonics.sets import PhonemeCard
from engine.reading.progression import Progression
from engine.record_kinds import Erased, Fields, Layout, RecordKind, Renumber
from engine.tictacboum import saves
from engine.tictacboum.game import Game, new_game
from engine.tictacboum.settings import Mode, Settings
from engine.tictacboum.state import Reader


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

    def deal(self, children: Iterable[int], readers: Sequence[Reader] = ()) -> Game:
        return new_game(self.settings, self.present(children), secrets.randbits(48), self.teams, self.first, readers)


def for_the_class(settings: Settings, progression: Progression) -> Settings:
    """Keeps what is read to what the class has been taught today."""
    if settings.decodable is None:
        return settings
    taught = tuple(dict.fromkeys((*progression.taught, *settings.spellings)))
    return replace(settings, decodable=taught, sight_words=progression.sight_words, doubles=progression.doubles)


def on_one_thing(settings: Settings, mode: Mode, target: str, progression: Progression) -> Settings:
    """A game on one spelling, or one sound, or on rhymes or syllables. The bomb's settings stay."""
    settings = replace(
        settings, mode=mode, kinds=("start", "middle", "end"), word_list=(), own_themes=(), decodable=None
    )
    if target in ("rhyme", "syllables"):
        return replace(settings, questions=("rhyme",) if target == "rhyme" else ("syllables",), spellings=())
    lesson, spelling = spelling_lessons.lessons().get(target), spelling_lessons.spelling_for(target)
    sound = lesson.sound if lesson else target
    cards = (PhonemeCard(sound, ("start", "middle", "end", "anywhere")),) if sound else ()
    by_spelling = mode in ("aloud", "puzzle")
    settings = replace(
        settings, cards=cards, spellings=(spelling,) * bool(by_spelling and spelling), questions=("place", "odd")
    )
    if mode == "oral":
        return replace(settings, kinds=("start", "end", "anywhere"))
    return for_the_class(replace(settings, decodable=None if mode == "listening" else ()), progression)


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


def _split(plan: Document) -> Fields:
    """The settings of a game only make sense together. Who has extra time is decided apart."""
    settings = dict(plan.get("settings", {}))
    return {"extra_time": settings.pop("extra_time", None), "game_settings": plan | {"settings": settings}}


def _join(fields: Fields) -> Document:
    plan: Document = fields.get("game_settings", {})
    return plan | {"settings": plan.get("settings", {}) | {"extra_time": fields.get("extra_time", ())}}


PLANS = RecordKind(
    "plans",
    Plan,
    by_class=True,
    renumbered=_renumbered,
    forgetting=_forgetting,
    layout=Layout(_split, _join),
    worded=None,
)
