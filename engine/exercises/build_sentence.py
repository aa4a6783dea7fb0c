"""Build the sentence: the child reads the shuffled words of a sentence that was said, and puts them in order."""

import random
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from engine.exercises import spellings, written_contrast
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.prompts import Outcome, Prompt
from engine.exercises.tiles import Tiles, mixed
from engine.exercises.written_contrast import Contrast
from engine.reading import library
from engine.reading.decodable import Knowledge
from engine.texts import phrase

# The capital and the full stop place two words, so a shorter sentence would leave nothing to read.
_FEWEST_WORDS, _MOST_WORDS = 4, 7
# Each tile is one word, with no mark standing alone.
_ONE_PLAIN_SENTENCE = re.compile(r"[\w'’, -]+\.")


@lru_cache(maxsize=512)
def _sentences(knowledge: Knowledge, spelling: str) -> tuple[str, ...]:
    return tuple(
        sentence
        for sentence in library.readable_sentences(knowledge, spelling)
        if _ONE_PLAIN_SENTENCE.fullmatch(sentence) and _FEWEST_WORDS <= len(sentence.split()) <= _MOST_WORDS
    )


class BuildTheSentence(Tiles):
    name = "build_sentence"
    skill = "reading"
    steps = practice_steps = ("sentence",)

    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        return _sentences(assignment.knowledge, target.spelling)

    def right_tiles(self, item: str, assignment: Assignment) -> list[str]:
        return item.split()

    def spelt(self, picked: Sequence[str]) -> str:
        return " ".join(picked)

    def prompt(self, question: Question, assignment: Assignment, rng: random.Random) -> Prompt:
        return Prompt(question.target, question.item, question.step, mixed(question.item.split(), rng), question.item)

    def on_a_contrast(self, contrast: Contrast, step: str, rng: random.Random) -> Iterator[Prompt]:
        """The spare tile is one of its words, misspelt. A real word might make another good sentence."""
        sentences = _sentences(written_contrast.EVERYTHING, contrast.target.spelling)
        for sentence in rng.sample(sentences, len(sentences)):
            words = sentence.split()
            plain = (word for word in words if word.removesuffix(".").isalpha() and word.islower())
            for word in plain:
                bare = word.removesuffix(".")
                found = written_contrast.opposed(bare, contrast, "word")
                if found and not written_contrast.is_a_word(found.wrong):
                    spare = word.replace(bare, found.wrong)
                    yield Prompt(contrast.target, sentence, step, mixed([*words, spare], rng), sentence)
                    break

    def outcome(self, prompt: Prompt, answer: str, assignment: Assignment) -> Outcome:
        """The words that are out of place are marked. No one spelling decides, so none is put at stake."""
        given = answer.split()
        misplaced = [
            place
            for at, word in enumerate(re.finditer(r"\S+", prompt.answer))
            if given[at : at + 1] != [word[0]]
            for place in range(*word.span())
        ]
        is_right = given == prompt.answer.split()
        reason = phrase("pick.right" if is_right else "pick.wrong")
        return Outcome(is_right, reason, spellings.marked(prompt.answer, misplaced))
