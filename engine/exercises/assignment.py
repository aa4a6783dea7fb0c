"""What an adult has set for a child to work on, and what is then asked."""

from dataclasses import dataclass, field

from engine.exercises.figures import Gauges
from engine.phonics import spelling_lessons
from engine.phonics.own import NO_OWN_WORDS, OwnWords
from engine.phonics.sets import PhonemeCard
from engine.phonics.sounds import NO_SOUND, POSITIONS, SoundName, catalogue, sound_named
from engine.phonics.spelling_lessons import NO_SPELLING, Spelling
from engine.reading.decodable import Knowledge


@dataclass(frozen=True)
class Target:
    """What one round or one prompt works on. A rhyme has no sound, and nor has a silent letter."""

    sound: SoundName = NO_SOUND
    spelling: Spelling = NO_SPELLING
    position: str = "anywhere"
    # One of the exercise's `variants`, if it has any.
    variant: str = ""
    # Whether the judge's tolerances on vowels are off.
    strict: bool = False

    @property
    def finest_sound(self) -> SoundName:
        """The card "eu" covers the e of *cheval*, but a search for "eu" leaves that word out."""
        return SoundName(self.spelling) if self.spelling in catalogue() else self.sound


@dataclass(frozen=True)
class Question:
    """An item that may be asked: a syllable, a word or a sentence."""

    item: str
    target: Target
    step: str = ""
    # How many choices to offer. With 0, the exercise decides.
    options: int = 0


@dataclass(frozen=True)
class Assignment:
    """The choices of a teacher or a therapist. An exercise reads those that concern it."""

    # The sounds to work on, each with its positions.
    cards: tuple[PhonemeCard, ...] = ()
    # The spellings to work on, if some were chosen. `cards` then holds their sounds.
    spellings: tuple[Spelling, ...] = ()
    positions: tuple[str, ...] = POSITIONS
    variants: tuple[str, ...] = ()
    # What the class has been taught.
    knowledge: Knowledge = field(default_factory=Knowledge)
    level: str = "CP"
    # The user's own list of words.
    words: tuple[str, ...] = ()
    # The user's own pictures, recordings and pronunciations.
    own: OwnWords = NO_OWN_WORDS
    # Gives the items another order in each game.
    seed: int = 0
    # For a patient: sounds to keep out, lengths in spoken syllables, and each sound with what they say instead.
    avoid: tuple[str, ...] = ()
    syllable_counts: tuple[int, ...] = ()
    substitutes: tuple[tuple[str, str], ...] = ()
    is_for_an_adult: bool = False
    # Each target with a sound that the therapist opposes it to in minimal pairs.
    contrasts: tuple[tuple[str, str], ...] = ()
    # The level of the words and pairs that Préau chooses for a patient.
    speech_level: str = "CM"
    # The game that questions on charts are about.
    gauges: Gauges | None = None

    def target(self, card: PhonemeCard, position: str = "anywhere", variant: str = "") -> Target:
        """On that card's sound, with its spelling if one was chosen."""
        sound = sound_named(card.sound).name
        lessons = spelling_lessons.lessons()
        spelling = next((label for label in self.spellings if lessons[label].sound == sound), NO_SPELLING)
        return Target(sound, spelling, position, variant, card.strict)

    def spelling_that_names(self, sound: SoundName) -> Spelling:
        """Where the work is on spellings, a sound is shown by one that the child has been taught."""
        if not self.spellings or not sound:
            return NO_SPELLING
        lessons = spelling_lessons.lessons()
        taught = [label for label in lessons if self.knowledge.labels is None or label in self.knowledge.labels]
        labels = (Spelling(label) for label in (*self.spellings, *taught) if lessons[label].sound == sound)
        return next(labels, NO_SPELLING)

    def positions_of(self, card: PhonemeCard) -> list[str]:
        """Of start, middle and end, those that both the card and the assignment allow."""
        allowed = [place for place in ("start", "middle", "end") if {place, "anywhere"} & set(card.positions)]
        return [place for place in allowed if place in self.positions]

    @property
    def taught(self) -> tuple[str, ...] | None:
        """As a search of the lexicon takes them."""
        labels = self.knowledge.labels
        return None if labels is None else spelling_lessons.listed(sorted(labels), self.knowledge.apart)
