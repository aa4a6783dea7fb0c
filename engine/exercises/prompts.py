"""What is put before a child, and what comes of their answer. Saves hold both, so that they outlast any word list."""

from dataclasses import dataclass

from engine.exercises.assignment import Target
from engine.exercises.figures import Cell, Figure
from engine.files.documents import Document
from engine.phonics.marking import Letters
from engine.phonics.sounds import NO_SOUND, SoundName
from engine.phonics.spelling_lessons import NO_SPELLING, Spelling
from engine.record_kinds import Erased
from engine.texts import Phrase


@dataclass(frozen=True)
class Card:
    """A word with its sound picked out. `text` is what to say, where that is more or less than the word."""

    word: str
    letters: tuple[Letters, ...]
    text: tuple[Letters, ...] = ()


@dataclass(frozen=True)
class Prompt:
    target: Target
    # The syllable, word or sentence at stake.
    item: str
    step: str = ""
    # What can be picked, in the order shown, and the right one.
    choices: tuple[str, ...] = ()
    answer: str = ""
    # Whatever else the question names, such as the word to rhyme with.
    cue: str = ""
    # The words that are said to the child.
    said: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    # The sound that the target is to be told from.
    contrast: SoundName = NO_SOUND
    # In reading and writing: the spelling that the item practises, and all those that it holds.
    spelling: Spelling = NO_SPELLING
    spellings: tuple[Spelling, ...] = ()
    # The table or the chart that the question is about.
    figure: Figure | None = None


@dataclass(frozen=True)
class Outcome:
    """`reason` and `letters` are about the right answer, whatever was picked. `letters` marks what to look at."""

    is_right: bool
    reason: Phrase
    letters: tuple[Letters, ...]
    at_stake: tuple[Spelling, ...] = ()
    # Of a miss on one spelling, or a swap of two: the letters that were taken and the right ones, as in "b/d".
    confusion: str = ""
    # Of a miss on a figure: where to look.
    look: tuple[Cell, ...] = ()


def forget_in_a_card(card: Document, erased: Erased) -> None:
    """Changes a saved card in place."""
    blanked = erased.blank(card["word"])
    if blanked != card["word"]:
        card.update(word=blanked, letters=[[blanked, "plain"]], text=[])


def forget(prompt: Document, erased: Erased) -> None:
    """Changes a saved prompt of any version in place."""
    for name in prompt.keys() & {"item", "answer", "cue"}:
        prompt[name] = erased.blank(prompt[name])
    for name in prompt.keys() & {"choices", "said"}:
        prompt[name] = [erased.blank(word) for word in prompt[name]]
    for card in prompt.get("cards", ()):
        forget_in_a_card(card, erased)
