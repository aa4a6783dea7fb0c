"""The challenge cards, and what one round asks for."""

from dataclasses import dataclass

from engine.exercises.assignment import Target
from engine.phonics import judge, judge_theme, topics
from engine.phonics.own import OwnWords
from engine.phonics.search import Query
from engine.phonics.sets import PhonemeCard
from engine.phonics.sounds import SoundName, sound_named
from engine.phonics.spelling_lessons import NO_SPELLING, Spelling
from engine.phonics.verdict import Verdict
from engine.tictacboum.settings import SOUND_KINDS, Kind, Settings

COPIES_OF_SOUND_CHALLENGES = 3


@dataclass(frozen=True)
class Challenge:
    kind: Kind
    topic: str = ""


@dataclass(frozen=True)
class Deal:
    """One challenge card and one phoneme card. A round on a `spelling`, a rhyme or syllables may have no sound."""

    kind: Kind
    topic: str
    sound: SoundName
    letter: str
    strict: bool
    spelling: Spelling = NO_SPELLING
    # The pictures to name, in a patient's game.
    words: tuple[str, ...] = ()
    # The variant of its exercise.
    question: str = ""

    @classmethod
    def of(cls, challenge: Challenge, card: PhonemeCard) -> "Deal":
        sound = sound_named(card.sound)
        return cls(challenge.kind, challenge.topic, sound.name, sound.letter, card.strict)

    @classmethod
    def on(cls, target: Target) -> "Deal":
        kind = SOUND_KINDS[SOUND_KINDS.index(target.position)]
        return cls(kind, "", target.sound, "", target.strict, target.spelling, question=target.variant)

    @property
    def target(self) -> Target:
        return Target(self.sound, self.spelling, self.kind, self.question, self.strict)

    @property
    def tests_a_sound(self) -> bool:
        """Themes and pictures test a letter."""
        return self.kind in SOUND_KINDS

    def query(self, settings: Settings) -> Query:
        """Finds its answers at the game's level."""
        if self.tests_a_sound:
            decodable = settings.decodable if settings.exercise.keeps_to_taught else None
            return Query(self.sound, self.kind, settings.level, decodable=decodable)
        own = dict(settings.own_themes)
        level = "all" if self.topic in own else settings.level
        return Query(level=level, initial=self.letter, among=topics.words(self.topic, OwnWords(themes=own)))

    def judge(self, word: str, own: OwnWords) -> Verdict:
        if self.tests_a_sound:
            return judge(word, self.sound, self.kind, strict=self.strict, own=own)
        return judge_theme(word, self.topic, self.letter, own=own)


def challenge_deck(settings: Settings) -> list[Challenge]:
    """With the standard kinds: 12 themes, 3 TIC, 3 TAC, 3 BOUM and 9 pictures."""
    deck = [Challenge(kind) for kind in SOUND_KINDS] * COPIES_OF_SOUND_CHALLENGES
    deck += [Challenge("theme", name) for name in (*topics.titles("themes"), *dict(settings.own_themes))]
    deck += [Challenge("picture", name) for name in topics.titles("scenes")]
    return [challenge for challenge in deck if challenge.kind in settings.kinds]
