"""The missing letters: the child hears a word, and fills its gap."""

import random
from collections.abc import Iterator
from dataclasses import replace

from engine.exercises import decoys, heard, spellings, written_contrast
from engine.exercises.assignment import Assignment, Question
from engine.exercises.by_ear import USUAL_OPTIONS, ByEar
from engine.exercises.prompts import Outcome, Prompt
from engine.exercises.showing import Face, Shown, Stage
from engine.exercises.written_contrast import Contrast
from engine.phonics.marking import Letters
from engine.reading import library
from engine.texts import phrase

# A prompt's cue is its word with this in the place of the missing letters.
GAP = "_"
# If the gap were always on the week's letters, the child would not have to listen.
_CHANCE_OF_OTHER_LETTERS = 0.7


def _around(prompt: Prompt, middle: Letters) -> tuple[Letters, ...]:
    before, _, after = prompt.cue.partition(GAP)
    return tuple(run for run in (Letters(before, "plain"), middle, Letters(after, "plain")) if run.text)


class MissingLetters(ByEar):
    name = "gap"
    skill = "writing"
    steps = practice_steps = ("word",)
    on_slates = "slate"
    offers_close_spellings = True

    def prompt(self, question: Question, assignment: Assignment, rng: random.Random) -> Prompt | None:
        item, knowledge = question.item, assignment.knowledge
        places = heard.places_of(item, question.target, knowledge)
        if not places or not heard.is_said_one_way(item):
            return None
        graphemes = spellings.spans(item, knowledge)
        if question.target.spelling in assignment.spellings and rng.random() < _CHANCE_OF_OTHER_LETTERS:
            places = [at for at, grapheme in enumerate(graphemes) if grapheme.spellings and grapheme.sounds]
        at = rng.choice(places)
        missing = graphemes[at]
        changes = decoys.changes_at(item, at, assignment, rng, (question.options or USUAL_OPTIONS) - 1)
        changes = [change for change in changes if library.fits(change.letters, knowledge)]
        if not changes or missing.letters == item or not library.fits(missing.letters, knowledge):
            return None
        choices = decoys.shuffled(missing.letters, [change.letters for change in changes], rng)
        cue = item[: missing.start] + GAP + item[missing.places.stop :]
        return Prompt(question.target, item, question.step, choices, missing.letters, cue)

    def on_a_contrast(self, contrast: Contrast, step: str, rng: random.Random) -> Iterator[Prompt]:
        for item, _, change in written_contrast.by_ear(contrast, step, rng):
            graphemes = spellings.spans(item, written_contrast.EVERYTHING)[change.at : change.at + change.size]
            start, stop = graphemes[0].start, graphemes[-1].places.stop
            missing = item[start:stop]
            if missing != item:
                choices = decoys.shuffled(missing, [change.letters], rng)
                yield Prompt(contrast.target, item, step, choices, missing, item[:start] + GAP + item[stop:])

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        shown = super().shown(prompt, assignment, stage)
        return replace(shown, model=replace(shown.model or Face(), letters=_around(prompt, Letters(GAP, "gap"))))

    def outcome(self, prompt: Prompt, answer: str, assignment: Assignment) -> Outcome:
        is_right = answer == prompt.answer
        graphemes = spellings.spans(prompt.item, assignment.knowledge)
        return Outcome(
            is_right,
            phrase("pick.right" if is_right else "pick.wrong"),
            (Letters(prompt.answer, "sound"),),
            spellings.of(grapheme for grapheme in graphemes if grapheme.start == prompt.cue.index(GAP)),
            "" if is_right else f"{answer}/{prompt.answer}",
        )

    def corrected(self, prompt: Prompt, assignment: Assignment, outcome: Outcome) -> Shown:
        shown = super().corrected(prompt, assignment, outcome)
        filled = _around(prompt, Letters(prompt.answer, "sound"))
        return replace(shown, model=replace(shown.model or Face(), letters=filled))
