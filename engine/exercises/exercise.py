"""What every exercise offers to whatever runs it."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Literal

from engine.activity import Attempt
from engine.errors import RefusalError
from engine.exercises import examples, spellings
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.prompts import Outcome, Prompt
from engine.exercises.showing import Face, Shown, Stage, written
from engine.exercises.written_contrast import Contrast
from engine.phonics import spelling_lessons
from engine.phonics.search import Word
from engine.phonics.spelling_lessons import NO_SPELLING, Spelling
from engine.reading.steps import Step
from engine.texts import Phrase, phrase
from engine.voice import sources
from engine.voice.sources import Speech

# The bomb game on the projector, on tablets, from the week's page, and for one patient; a therapist's visit; a
# child's own practice; a text within that practice, whose `steps` are asked in order; and a lesson on charts.
Runner = Literal["projector", "tablets", "week", "patient's game", "visit", "practice", "text", "charts"]
# An adult judges what is spoken, and the app what is typed, picked or built. Matching cards is not judged.
Answering = Literal["speaking", "typing", "picking", "building", "matching"]
# How a whole class answers at once: by showing a choice's number, by writing, or by reading aloud together.
OnSlates = Literal["", "fingers", "slate", "chorus"]
# In these skills a child learns spellings. In the others, they learn sounds.
SPELLING_SKILLS = ("reading", "writing")


class Exercise(ABC):
    """One way of asking. A subclass needs `name`, `skill`, `offered_in` and `items`; the rest has a default."""

    # As saves and attempts store it. It also names its section of content/texts/asking.toml.
    name: str
    # What its attempts count toward. With none, nothing is recorded.
    skill: str
    offered_in: tuple[Runner, ...]
    answered_by: Answering = "picking"
    # The module of preau/ui/web/panels that draws its prompts.
    panel: str = "choices"
    # The Material icon of its button.
    icon: str = "extension"
    # Whether the child finds a word of their own, so that the app has nothing to put before them.
    is_open: bool = False
    # Whether its items are chosen for a spelling rather than for a sound.
    works_on_spellings: bool = False
    # The kinds of item that it has, the easiest first, if it has several.
    steps: tuple[str, ...] = ()
    # How many times help can be asked for. With any, a missed item stays until it is read.
    help_steps: int = 0
    # With fewer items than this, a target is not offered.
    least_items: int = 1

    # In practice and on slates: the kinds of item that it has, and whether the child starts by listening or by reading.
    practice_steps: tuple[Step, ...] = ()
    starts_with: Literal["ear", "eye"] = "ear"
    on_slates: OnSlates = ""
    # Whether its wrong choices hold the target's close spellings, and so show whether a child confuses them.
    offers_close_spellings: bool = False

    # The keys of its texts that are said aloud. Each needs a clip, so none has a blank to fill.
    spoken_keys: tuple[str, ...] = ("instruction",)
    # The text of [spoken] that is said before the right answer, after a miss in practice.
    leads_to_the_answer: str = "look"

    # What the teacher is asked when she sets it up.
    keeps_to_taught: bool = False
    uses_level: bool = False
    asks_for_positions: bool = False
    usual_positions: tuple[str, ...] = ("start", "middle", "end")
    # Its kinds of question, if it has several. Each has a text "variant_" and its name.
    variants: tuple[str, ...] = ()
    variants_without_a_sound: tuple[str, ...] = ()

    # Whether the sound's card is shown, and whether a round ends on other words that have the sound.
    shows_the_sound: bool = False
    has_a_word_wall: bool = False

    @property
    def is_judged_by_an_adult(self) -> bool:
        return self.answered_by == "speaking"

    def says(self, key: str, /, **facts: object) -> Phrase:
        """One of its texts: "title", "help", "instruction", and any others that it needs."""
        return phrase(f"{self.name}.{key}", **facts)

    def help_text(self, runner: Runner) -> Phrase:
        return self.says("help")

    def title_in_results(self, step: str) -> Phrase:
        return self.says("title")

    def possible_targets(self, assignment: Assignment) -> list[Target]:
        """Whether or not they have items."""
        if self.works_on_spellings and assignment.spellings:
            lessons = spelling_lessons.lessons()
            return [Target(lessons[spelling].sound, spelling) for spelling in assignment.spellings]
        return [assignment.target(card) for card in assignment.cards]

    def has_enough(self, target: Target, assignment: Assignment) -> bool:
        return any(len(self.items(target, assignment, step)) >= self.least_items for step in self.steps or ("",))

    def targets(self, assignment: Assignment) -> list[Target]:
        return [target for target in self.possible_targets(assignment) if self.has_enough(target, assignment)]

    def nothing_to_ask(self, assignment: Assignment) -> RefusalError:
        """Why it has no target."""
        named = assignment.spellings or [card.sound for card in assignment.cards]
        return RefusalError("no_material", sounds=named) if named else RefusalError("no_sounds")

    @abstractmethod
    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        """The best first. It is called at each turn, so whatever is slow must be cached."""

    def can_ask(self, question: Question, assignment: Assignment) -> bool:
        """Whether an item that was missed can come back under this assignment."""
        return question.item in self.items(question.target, assignment, question.step)

    def asking_again(self, attempt: Attempt) -> Question | None:
        """The question that would try the same item again, if this exercise has one."""
        if attempt.exercise != self.name:
            return None
        return Question(attempt.item, Target(attempt.sound, attempt.lesson, attempt.position), attempt.step)

    def prompt(self, question: Question, assignment: Assignment, rng: random.Random) -> Prompt | None:
        """None if no fair prompt can be made of this item."""
        return Prompt(question.target, question.item, question.step)

    def series(
        self, questions: Sequence[Question], assignment: Assignment, rng: random.Random, count: int
    ) -> list[Prompt]:
        """At most `count` prompts, from the first of these questions. Override it where they depend on each other."""
        drawn = (self.prompt(question, assignment, rng) for question in questions)
        return list(islice(filter(None, drawn), count))

    def prompts(
        self, questions: Sequence[Question], assignment: Assignment, rng: random.Random, count: int
    ) -> list[Prompt]:
        """What a runner calls: the series, with the spellings of each item."""
        series = self.series(questions, assignment, rng, count)
        if self.skill not in SPELLING_SKILLS:
            return series
        return [with_its_spellings(prompt, assignment) for prompt in series]

    def on_a_contrast(self, contrast: Contrast, step: str, rng: random.Random) -> Iterator[Prompt]:
        """Prompts whose item holds one side of a written contrast, and whose wrong choices hold the other."""
        return iter(())

    def instruction(self, target: Target, prompt: Prompt | None, assignment: Assignment) -> Phrase:
        """There is no prompt before a round starts, nor during a pause."""
        return self.says("instruction")

    def spoken_instruction(self, target: Target, prompt: Prompt | None, assignment: Assignment) -> tuple[Speech, ...]:
        """An instruction that has a blank to fill must be said in pieces: override this."""
        return sources.in_turn([self.instruction(target, prompt, assignment).fr], assignment.own)

    def example(self, target: Target, assignment: Assignment) -> Word | None:
        """The word on the sound's card. It must be none of the choices."""
        return examples.of(target, assignment.taught if self.keeps_to_taught else None)

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        """All that the screen is sent, so it must not give the answer away."""
        return Shown(choices=tuple(Face(written(choice)) for choice in prompt.choices))

    def seconds_to_read(self, prompt: Prompt) -> int:
        """How long a child may read before their silence means anything."""
        return 0

    def right_tiles(self, item: str, assignment: Assignment) -> list[str]:
        """Where the answer is built: the tiles that spell it, in order."""
        return []

    def spelt(self, picked: Sequence[str]) -> str:
        """The answer that these choices make, in this order."""
        return "".join(picked)

    def corrected(self, prompt: Prompt, assignment: Assignment, outcome: Outcome) -> Shown:
        """What is shown and said once a child who works alone has answered."""
        shown = self.shown(prompt, assignment, Stage()).corrected(prompt.choices.index(prompt.answer), outcome.letters)
        return replace(shown, speech=sources.in_turn([prompt.item], assignment.own), on_request=())

    def outcome(self, prompt: Prompt, answer: str, assignment: Assignment) -> Outcome:
        """Of a pick. In reading and writing, it is about the letters that tell the right choice from the others."""
        is_right = answer == prompt.answer
        reason = phrase("pick.right") if is_right else phrase("pick.wrong")
        if self.skill not in SPELLING_SKILLS:
            return Outcome(is_right, reason, written(prompt.answer))
        knowledge = assignment.knowledge
        if is_right:
            others = [choice for choice in prompt.choices if choice != answer]
            read = [span for other in others for span in spellings.differing(answer, other, knowledge)]
            return Outcome(True, reason, written(answer), spellings.of(read))
        misread = spellings.differing(prompt.answer, answer, knowledge)
        letters = spellings.marked(prompt.answer, [place for span in misread for place in span.places])
        at_stake = spellings.telling_apart(prompt.answer, answer, knowledge)
        return Outcome(False, reason, letters, at_stake, spellings.confusion(prompt.answer, answer, knowledge))

    @property
    def accepting(self) -> Phrase:
        """The label of the key with which an adult accepts an answer."""
        return phrase("projector.good")

    def verdict(self, is_right: bool) -> Phrase:
        """What the screen says once an adult has judged."""
        return phrase("round.good" if is_right else "round.again")

    def attempt(
        self, child: int, prompt: Prompt, result: str, answer: str = "", at_stake: tuple[Spelling, ...] | None = None
    ) -> Attempt:
        """Unless `at_stake` says which, the answer is about every spelling of the item. The runner adds the time."""
        target = prompt.target
        at_stake = prompt.spellings if at_stake is None else at_stake
        return Attempt(
            child,
            self.skill,
            target.sound,
            target.position if target.sound or target.spelling else target.variant,
            prompt.item,
            result,
            seconds=0,
            step=prompt.step,
            detail=prompt.contrast,
            exercise=self.name,
            lesson=target.spelling if self.works_on_spellings else NO_SPELLING,
            spelling=spellings.counted_under(prompt.spelling, at_stake, result != "missed"),
            answer=answer,
            at_stake=at_stake,
            options=len(prompt.choices),
        )


def with_its_spellings(prompt: Prompt, assignment: Assignment) -> Prompt:
    target, knowledge = prompt.target, assignment.knowledge
    practised = target.spelling or spellings.of_the_sound(prompt.item, target, knowledge)
    held = spellings.held(prompt.item, knowledge)
    if practised and practised not in held:
        held = (*held, practised)
    return replace(prompt, spelling=practised, spellings=held)
