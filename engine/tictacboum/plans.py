"""A teacher's choices for a class, kept so that its next game starts in one click."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from engine.exercises.exercise import SPELLING_SKILLS, Exercise
from engine.files.documents import Document
from engine.phonics import spelling_lessons
from engine.phonics.sets import PhonemeCard
from engine.phonics.sounds import NO_SOUND, SoundName
from engine.phonics.spelling_lessons import Spelling
from engine.reading.progression import Progression
from engine.record_kinds import Erased, Fields, Layout, RecordKind, Renumber
from engine.tictacboum import saves
from engine.tictacboum.settings import SOUND_KINDS, Settings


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


def for_the_class(settings: Settings, progression: Progression) -> Settings:
    """Keeps what is read to what the class has been taught today, and shows syllables and liaisons as it does."""
    settings = replace(settings, splits_doubles=progression.splits_doubles, marks_liaisons=progression.marks_liaisons)
    if settings.decodable is None:
        return settings
    taught = spelling_lessons.listed(dict.fromkeys((*progression.taught, *settings.spellings)), progression.apart)
    return replace(settings, decodable=taught, sight_words=progression.sight_words, doubles=progression.doubles)


def _on_sounds(
    settings: Settings, exercise: Exercise, sounds: Iterable[SoundName], progression: Progression
) -> Settings:
    """The bomb's settings stay."""
    cards = tuple(
        PhonemeCard(sound, ("start", "middle", "end", "anywhere")) for sound in dict.fromkeys(sounds) if sound
    )
    variants = tuple(variant for variant in exercise.variants if variant not in exercise.variants_without_a_sound)
    settings = replace(
        settings,
        mode=exercise.name,
        cards=cards,
        kinds=tuple(kind for kind in SOUND_KINDS if kind in exercise.usual_positions),
        questions=variants or settings.questions,
        word_list=(),
        own_themes=(),
        decodable=() if exercise.keeps_to_taught else None,
    )
    return for_the_class(settings, progression)


def on_a_spelling(settings: Settings, exercise: Exercise, spelling: Spelling, progression: Progression) -> Settings:
    sound = spelling_lessons.lessons()[spelling].sound
    return _on_sounds(replace(settings, spellings=(spelling,)), exercise, [sound], progression)


def on_the_week(settings: Settings, exercise: Exercise, progression: Progression) -> Settings:
    spellings = progression.of_the_week
    sounds = [spelling_lessons.lessons()[spelling].sound for spelling in spellings]
    return _on_sounds(replace(settings, spellings=spellings), exercise, sounds, progression)


def on_a_sound(settings: Settings, exercise: Exercise, sound: SoundName, progression: Progression) -> Settings:
    return _on_sounds(replace(settings, spellings=()), exercise, [sound], progression)


def on_what_is_fragile(settings: Settings, exercise: Exercise, subject: str, progression: Progression) -> Settings:
    """`subject` is as the learner names it in this exercise's skill: a spelling, a sound, or a variant."""
    if exercise.skill in SPELLING_SKILLS:
        return on_a_spelling(settings, exercise, Spelling(subject), progression)
    if subject in exercise.variants:
        return replace(on_a_sound(settings, exercise, NO_SOUND, progression), questions=(subject,))
    return on_a_sound(settings, exercise, SoundName(subject), progression)


def _renumbered(plan: Plan, class_id: int, child: Renumber) -> Plan:
    return replace(
        plan,
        class_id=class_id,
        settings=saves.renumbered_settings(plan.settings, child),
        absent=tuple(map(child, plan.absent)),
        first=child(plan.first) if plan.first else None,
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
