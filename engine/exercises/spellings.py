"""Which spellings an item holds, and which of them an answer is about."""

from collections.abc import Collection, Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from engine.exercises.assignment import Target
from engine.phonics import spelling_lessons
from engine.phonics.marking import Letters
from engine.phonics.spelling_lessons import NO_SPELLING, Spelling
from engine.reading import analysis, decodable
from engine.reading.decodable import Knowledge

_GRAPHEMES_IN_A_SWAP = 2


class Span(NamedTuple):
    """One grapheme, and where it starts in its text. That of a sight word has no spelling."""

    start: int
    letters: str
    spellings: tuple[Spelling, ...]
    sounds: str

    @property
    def places(self) -> range:
        return range(self.start, self.start + len(self.letters))


@lru_cache(maxsize=16384)
def spans(text: str, knowledge: Knowledge) -> tuple[Span, ...]:
    doubles_are_taught = knowledge.labels is None or spelling_lessons.DOUBLES in knowledge.labels
    read_as_singles = knowledge.doubles and not doubles_are_taught
    found = []
    for placed in analysis.place_words(text):
        start = placed.start
        is_a_sight_word = placed.word.key in knowledge.sight_words
        for grapheme in placed.word.graphemes:
            needed = decodable.needs(grapheme, read_as_singles, knowledge.apart)
            labels = set() if is_a_sight_word else needed - {decodable.UNTAUGHT}
            found.append(Span(start, grapheme.letters, tuple(map(Spelling, sorted(labels))), grapheme.sounds))
            start += len(grapheme.letters)
    return tuple(found)


def of(graphemes: Iterable[Span]) -> tuple[Spelling, ...]:
    """Each once, in order."""
    return tuple(dict.fromkeys(spelling for grapheme in graphemes for spelling in grapheme.spellings))


def held(text: str, knowledge: Knowledge) -> tuple[Spelling, ...]:
    return of(spans(text, knowledge))


def of_the_sound(word: str, target: Target, knowledge: Knowledge) -> Spelling:
    """How this word writes the target's sound, at the target's position."""
    lessons = spelling_lessons.lessons()
    apart = knowledge.apart.union(spelling_lessons.finer().keys() & {target.spelling})
    graphemes = spans(word, Knowledge(knowledge.labels, doubles=knowledge.doubles, apart=apart))
    searched = {"middle": graphemes[1:], "end": graphemes[::-1]}.get(target.position, graphemes)
    return next((spelling for spelling in of(searched) if lessons[spelling].sound == target.sound), NO_SPELLING)


def differing(right: str, other: str, knowledge: Knowledge) -> list[Span]:
    """The graphemes of `right` that `other` lacks, or has in another place."""
    ours, theirs = spans(right, knowledge), spans(other, knowledge)
    matcher = SequenceMatcher(None, [span.letters for span in ours], [span.letters for span in theirs], autojunk=False)
    return [span for change, start, end, _, _ in matcher.get_opcodes() if change != "equal" for span in ours[start:end]]


def telling_apart(right: str, other: str, knowledge: Knowledge) -> tuple[Spelling, ...]:
    """What must be read to tell the two apart. Where `other` only adds letters, it is those."""
    return of(differing(right, other, knowledge)) or of(differing(other, right, knowledge))


def confusion(right: str, other: str, knowledge: Knowledge) -> str:
    """As `Outcome.confusion` has it. It is empty if the two differ by more than that."""
    ours, theirs = ([span.letters for span in spans(text, knowledge)] for text in (right, other))
    for end in (0, -1):
        while ours and theirs and ours[end] == theirs[end]:
            del ours[end], theirs[end]
    is_one_for_another = len(ours) == len(theirs) == 1
    has_the_same_letters = sorted("".join(ours)) == sorted("".join(theirs))
    is_a_swap = has_the_same_letters and 0 < len(ours) <= _GRAPHEMES_IN_A_SWAP
    return f"{''.join(theirs)}/{''.join(ours)}" if is_one_for_another or is_a_swap else ""


def marked(text: str, places: Collection[int]) -> tuple[Letters, ...]:
    runs = groupby(enumerate(text), key=lambda letter: "sound" if letter[0] in places else "plain")
    return tuple(Letters("".join(letter for _, letter in run), role) for role, run in runs)


def counted_under(practised: Spelling, at_stake: tuple[Spelling, ...], is_right: bool) -> Spelling:
    """A miss on other letters is not charged to the spelling that was being practised."""
    if is_right or practised in at_stake:
        return practised
    return at_stake[0] if at_stake else NO_SPELLING
