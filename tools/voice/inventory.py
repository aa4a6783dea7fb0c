"""Everything that must have a clip. It needs no model, so a test can ask it."""

from collections.abc import Callable, Iterable, Iterator

from engine.exercises import examples, registry, speech_texts, speech_words
from engine.exercises.assignment import Assignment, Target
from engine.phonics import lexicon, pictures, sounds, spelling_lessons
from engine.phonics.sets import PhonemeCard
from engine.phonics.spelling_lessons import Spelling
from engine.reading import inventing, library, materials, readable_words
from engine.reading.decodable import Knowledge
from engine.reading.progression import Progression
from engine.voice import scripts
from tools.voice import pairs

_WORDS_OF_A_LESSON = 60


def _key_words() -> Iterator[str]:
    """Those on the sounds' cards, with and without the week's spelling."""
    targets: list[tuple[Target, tuple[str, ...] | None]] = [
        (Target(sound.name), None) for sound in sounds.catalogue().values()
    ]
    for label, lesson in spelling_lessons.lessons().items():
        so_far = Progression().at(label).taught
        targets += [(Target(lesson.sound, Spelling(label)), taught) for taught in (None, so_far)]
    for target, taught in targets:
        for position in sounds.POSITIONS:
            if word := examples.of(Target(target.sound, target.spelling, position), taught):
                yield word.word


def _patients_words() -> Iterator[str]:
    """With the written words that make up the number where a sound has few pictures."""
    assignment = Assignment(tuple(PhonemeCard(name, ("anywhere",)) for name in sounds.card_names()))
    return (item.word.word for pile in speech_words.piles(assignment).values() for item in pile)


def _lessons_words() -> Iterator[str]:
    """The easiest of each spelling, in the usual order of teaching."""
    for label in spelling_lessons.lessons():
        words = readable_words.readable(Knowledge.of(Progression().at(label).taught, ()), label)
        yield from (word.word for word in sorted(words, key=materials.difficulty)[:_WORDS_OF_A_LESSON])


def _familiar_words() -> Iterator[str]:
    top_level = lexicon.LEVELS.index("CP")
    words = readable_words.readable(Knowledge())
    return (word.word for word in words if word.level <= top_level and word.word == word.lemma)


# The texts of each kind. Those that matter most come first, and are rendered first.
KINDS: dict[str, Callable[[], Iterable[str]]] = {
    "pictures": pictures.for_pairs,
    "sounds": scripts.of_sounds,
    "contrasts": lambda: [text for pair in pairs.of_syllables() for text in pair.texts],
    "instructions": registry.spoken_texts,
    "key_words": _key_words,
    "syllables": inventing.every_syllable,
    "frames": speech_texts.every_piece,
    "patients_words": _patients_words,
    "sentences": library.sentences,
    "questions": library.spoken_in_questions,
    "lessons_words": _lessons_words,
    "familiar_words": _familiar_words,
}


def scripts_of(kind: str) -> dict[str, str]:
    """Each script, with the first text that has it."""
    return {scripts.of(text): text for text in reversed(list(KINDS[kind]()))}
