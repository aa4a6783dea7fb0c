"""The last two steps: blend, then read in chorus and write on slates. All is decodable, and has a clip."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from engine.exercises import heard
from engine.lesson import hearing, marking
from engine.lesson.slides import Card, Said, Slide, naming
from engine.phonics import codes, spelling_lessons
from engine.phonics.search import Word
from engine.reading import key_words, library, materials, readable_words
from engine.reading.decodable import Knowledge
from engine.texts import phrase
from engine.voice import scripts

_BLENDS = 4
_SYLLABLES = 6
_WORDS = 4
_EASIEST_WORDS = 30
_HALVES = 2
_LETTERS_IN_A_SHORT_SENTENCE = 40
# A verb with one of these endings means nothing without its pronoun.
_PRONOUNS = {"ent": "ils", "ez": "vous"}
# A circumflex, a diaeresis or a double letter.
_UNHEARD_DETAIL = re.compile(r"[âîôûï]|(.)\1")
_VOWELS_AND_H = tuple("aàâeéèêiîoôuyh")


def syllables(label: str, known: Knowledge) -> list[str]:
    """The simplest first: a consonant then a vowel, with the other spelling taught early."""
    if marking.is_silent(label):
        return []
    order = {other: at for at, other in enumerate(spelling_lessons.lessons())}

    def rank(syllable: str) -> tuple[int, bool, bool, int]:
        spans = marking.graphemes(syllable)
        is_long_and_no_word = len(spans) > _HALVES and not readable_words.is_an_everyday_word(syllable)
        others = [order[other] for span in spans for other in span.spellings if other != label]
        return len(spans), is_long_and_no_word, syllable.startswith(_VOWELS_AND_H), max(others, default=0)

    found = [syllable for syllable in heard.syllables(known, label) if len(marking.graphemes(syllable)) > 1]
    return sorted((syllable for syllable in found if key_words.holds(syllable, label)), key=rank)[:_SYLLABLES]


def _pronoun(word: Word) -> str:
    is_conjugated = word.pos in ("VER", "AUX") and word.word != word.lemma
    return next((pronoun for end, pronoun in _PRONOUNS.items() if is_conjugated and word.word.endswith(end)), "")


def _can_be_read(word: Word, label: str, known: Knowledge) -> bool:
    if pronoun := _pronoun(word):
        # The two are said one after the other, so they must make no liaison.
        is_sayable = not word.word.startswith(_VOWELS_AND_H) and heard.is_said_one_way(pronoun)
        if not is_sayable or not library.fits(f"{pronoun} {word.word}", known, label):
            return False
    return heard.is_said_one_way(word.word) and library.fits(word.word, known, label)


def _is_typical(word: str, label: str) -> bool:
    """With the very letters and the sound of the lesson: not "jambe" for an, "yoyo" for y, nor "thé" for h."""
    spans = marking.of_the_spelling(word, label)
    if not key_words.holds(word, label):
        return False
    if sound := hearing.sound_of(label):
        return any(re.search(sound.clear, codes.as_at_school(span.sounds)) for span in spans)
    return any(bool(span.sounds) != marking.is_silent(label) for span in spans)


def _is_an_exception(word: Word) -> bool:
    """As "ville" and "zoo" are."""
    return "oo" in word.word or ("ill" in word.word and "j" not in word.sounds)


def words(label: str, known: Knowledge) -> list[Word]:
    """Easy ones that differ by ear, typical and pictured if there are such."""

    def rank(word: Word) -> tuple[bool, ...]:
        return (
            not _is_typical(word.word, label),
            _is_an_exception(word),
            not word.picture,
            materials.has_a_cluster(word.word),
        )

    easiest = islice((word for word in heard.words(known, label) if _can_be_read(word, label, known)), _EASIEST_WORDS)
    by_sounds: dict[str, Word] = {}
    for word in sorted(easiest, key=rank):
        by_sounds.setdefault(word.sounds, word)
    ranked = list(by_sounds.values())
    # Half are the easiest, and the others have several syllables.
    short, rest = ranked[: _WORDS // 2], ranked[_WORDS // 2 :]
    rest.sort(key=lambda word: (rank(word), len(word.syllables) == 1))
    return sorted([*short, *rest][:_WORDS], key=lambda word: len(word.word))


def word_card(word: Word, label: str, known: Knowledge) -> Card:
    if pronoun := _pronoun(word):
        text = f"{pronoun} {word.word}"
        return Card(text, marking.by_word(text, label, known))
    return Card(word.word, marking.by_syllable(word.word, label, known), is_pictured=bool(word.picture))


def _saying(card: Card) -> tuple[Said, ...]:
    """A verb and its pronoun have a clip each."""
    return tuple(map(Said, card.text.split()))


def _sounds_apart(syllable: str) -> tuple[Said, ...]:
    """Nothing, unless the voice can say each half alone. A stop, such as p, cannot be."""
    spans = marking.graphemes(syllable)
    sounds = [hearing.sound_of(span.spellings[0]) if span.spellings else None for span in spans]
    names = [sound.name for sound in sounds if sound and scripts.THEN not in scripts.of(sound.name)]
    return tuple(Said(name, at) for at, name in enumerate(names)) if len(names) == len(spans) == _HALVES else ()


def blends(label: str, known: Knowledge, its_syllables: Sequence[str], its_words: Sequence[Word]) -> Iterator[Slide]:
    """A spelling that is only heard inside words, as the s of "rose" is, joins the start of a short word."""
    for syllable in its_syllables[:_BLENDS]:
        halves = marking.cut_at(syllable, [marking.graphemes(syllable)[1].start], label, known)
        yield Slide("blend", (Card(syllable, halves),), _sounds_apart(syllable), ((Said(syllable),),))
    if its_syllables or marking.is_silent(label) or label.startswith("-"):
        return
    for word in (word.word for word in its_words if len(word.syllables) <= _HALVES and not _pronoun(word)):
        if cuts := [span.start for span in marking.of_the_spelling(word, label, known.doubles) if span.start][:1]:
            yield Slide("blend", (Card(word, marking.cut_at(word, cuts, label, known)),), answers=((Said(word),),))


def _sentence(label: str, known: Knowledge) -> str:
    """Among the short ones, that with most of the spelling."""

    def rank(sentence: str) -> tuple[bool, int, int]:
        uses = len(marking.of_the_spelling(sentence, label))
        return len(sentence) > _LETTERS_IN_A_SHORT_SENTENCE, -uses, len(sentence)

    return next(filter(heard.is_said_one_way, sorted(library.readable_sentences(known, label), key=rank)), "")


def _syllable_card(syllable: str, label: str, known: Knowledge) -> Card:
    return Card(syllable, marking.cut_at(syllable, (), label, known))


def chorus(label: str, known: Knowledge, its_syllables: Sequence[str], its_words: Sequence[Word]) -> Iterator[Slide]:
    """The class reads first, and the voice confirms."""
    opening: tuple[Said, ...] = (Said(phrase("spoken.on_chorus").fr),)
    # Those just blended come backwards, so that they cannot be recited.
    in_order = [*reversed(its_syllables[:_BLENDS]), *its_syllables[_BLENDS:]]
    if cards := tuple(_syllable_card(syllable, label, known) for syllable in in_order):
        yield Slide("syllables", cards, opening, tuple((said,) for said in naming(cards)))
        opening = ()
    for card in (word_card(word, label, known) for word in its_words):
        yield Slide("word", (card,), opening, (_saying(card),))
        opening = ()
    if sentence := _sentence(label, known):
        card = Card(sentence, marking.by_word(sentence, label, known))
        yield Slide("sentence", (card,), opening, ((Said(sentence),),))


def _can_be_spelt_by_ear(card: Card, label: str) -> bool:
    """But for a final e, and for the letters that the lesson is about."""
    ours = marking.of_the_spelling(card.text, label)
    others = [span for span in marking.graphemes(card.text) if span not in ours]
    has_a_silent_letter = any(not span.sounds and span.letters != "e" for span in others)
    return not has_a_silent_letter and not any(_UNHEARD_DETAIL.search(span.letters) for span in others)


def dictations(
    label: str, known: Knowledge, its_syllables: Sequence[str], its_words: Sequence[Word]
) -> Iterator[Slide]:
    """One syllable and one word of those just read. A picture tells the word from others that sound the same."""
    cards = [_syllable_card(syllable, label, known) for syllable in its_syllables[:1]]
    read = [word_card(word, label, known) for word in its_words]
    fair = [card for card in read if _can_be_spelt_by_ear(card, label)]
    # With no syllable either, the class still writes something.
    cards += sorted(fair if fair or cards else read, key=lambda card: not card.is_pictured)[:1]
    for card in cards:
        yield Slide("dictation", (card,), (Said(phrase("spoken.on_slate").fr), *_saying(card)), (_saying(card),))
