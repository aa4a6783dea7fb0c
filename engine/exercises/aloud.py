"""Reading aloud: a syllable, a word or a sentence, at the child's own step."""

from collections.abc import Sequence

from engine.activity import Attempt
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.exercise import Exercise, Runner
from engine.exercises.prompts import Prompt
from engine.exercises.showing import Pieces, Shown, Stage
from engine.phonics import spelling_lessons
from engine.phonics.spelling_lessons import Spelling
from engine.reading import analysis, double_consonants, library, materials
from engine.reading.corrections import Corrections
from engine.reading.steps import STEPS
from engine.texts import Phrase

# The first help cuts a text into syllables, and this one into graphemes.
_GRAPHEMES = 2
_ITEMS_IN_A_GAME = 60
# In a syllable as short as "re", the last letter is said.
_LONGEST_WITHOUT_SILENT_LETTERS = 3


def _cut(item: str, words: Sequence[analysis.Placed], help_step: int, splits_doubles: bool) -> Pieces:
    has_silent_letters = len(item) > _LONGEST_WITHOUT_SILENT_LETTERS
    pieces: Pieces = []
    end = 0
    follows_an_elision = False
    for placed in words:
        word = placed.word
        syllables = double_consonants.syllables(word, splits_doubles)
        if help_step == _GRAPHEMES:
            parts = [(grapheme.letters, grapheme.silent and has_silent_letters) for grapheme in word.graphemes]
            if placed.makes_a_liaison:
                parts[-1] = (word.graphemes[-1].letters, False)
        else:
            parts = [(syllable, False) for syllable in syllables]
        if not follows_an_elision:
            pieces += [[(item[end : placed.start], False)], parts]
        elif help_step == _GRAPHEMES:
            pieces[-1] += parts
        else:
            # The l' of "l'ami" is said with the first syllable.
            elided, _ = pieces[-1].pop()
            pieces[-1] += [(elided + syllables[0], False), *parts[1:]]
        follows_an_elision = word.is_elided
        end = placed.start + len(word.text)
    return [*pieces, [(item[end:], False)]]


class ReadAloud(Exercise):
    name = "aloud"
    skill = "reading"
    offered_in = ("projector", "tablets", "week")
    answered_by = "speaking"
    panel = "text"
    icon = "record_voice_over"
    works_on_spellings = True
    steps = STEPS
    help_steps = _GRAPHEMES
    keeps_to_taught = True
    practice_steps = STEPS
    starts_with = "eye"
    on_slates = "chorus"

    def help_text(self, runner: Runner) -> Phrase:
        return self.says("help_on_tablets" if runner == "tablets" else "help")

    def possible_targets(self, assignment: Assignment) -> list[Target]:
        """Where only sounds were chosen, each of their spellings that has been taught."""
        if assignment.spellings:
            return super().possible_targets(assignment)
        sounds = {card.sound for card in assignment.cards}
        taught = assignment.knowledge.labels
        return [
            Target(lesson.sound, Spelling(label))
            for label, lesson in spelling_lessons.lessons().items()
            if lesson.sound in sounds and label in (spelling_lessons.usual() if taught is None else taught)
        ]

    def has_enough(self, target: Target, assignment: Assignment) -> bool:
        return any(materials.of(step, target.spelling, assignment.knowledge, 1, 0) for step in STEPS)

    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        is_first_step = step == materials.first_kind(target.spelling, assignment.knowledge)
        find = materials.easiest if is_first_step else materials.of
        return find(step, target.spelling, assignment.knowledge, _ITEMS_IN_A_GAME, assignment.seed)

    def can_ask(self, question: Question, assignment: Assignment) -> bool:
        """Anything that can still be read, should the class's marker have gone back."""
        return library.fits(question.item, assignment.knowledge)

    def asking_again(self, attempt: Attempt) -> Question | None:
        """A word that was missed in any reading exercise can be read aloud."""
        if attempt.skill != self.skill:
            return None
        target = Target(attempt.sound, attempt.lesson or attempt.spelling)
        return Question(attempt.item, target, attempt.step or "word")

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        corrections = Corrections(finds_liaisons=assignment.knowledge.marks_liaisons)
        words = analysis.place_words(prompt.item, corrections=corrections)
        liaisons = tuple(placed.start + len(placed.word.text) for placed in words if placed.liaison)
        if not stage.help:
            return Shown(pieces=[[(prompt.item, False)]], liaisons=liaisons)
        # One syllable cannot be cut into syllables, so its graphemes come at once.
        is_one_syllable = len(words) == 1 and len(words[0].word.syllables) == 1
        help_step = _GRAPHEMES if is_one_syllable else stage.help
        pieces = _cut(prompt.item, words, help_step, assignment.knowledge.splits_doubles)
        return Shown(pieces=pieces, liaisons=liaisons, help=help_step)

    @property
    def accepting(self) -> Phrase:
        return self.says("accepting")

    def verdict(self, is_right: bool) -> Phrase:
        return self.says("right" if is_right else "wrong")
