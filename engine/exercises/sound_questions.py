"""What the exercises that ask for a sound at some place have in common."""

from engine.exercises.assignment import Assignment, Target
from engine.exercises.prompts import Outcome, Prompt
from engine.phonics import judge, spelling_lessons
from engine.texts import Phrase, phrase


def sound_in_words(target: Target) -> Phrase:
    """In the week of c, it is the sound of c: the child has not met the letter k."""
    letters = spelling_lessons.letters_of(target.spelling)
    if letters and letters != target.sound:
        return phrase("ask.sound_of_letters", letters=letters)
    return phrase("ask.sound", sound=target.sound)


def judged(prompt: Prompt, answer: str, assignment: Assignment) -> Outcome:
    """With what the judge says of the right word."""
    target = prompt.target
    verdict = judge(prompt.answer, target.sound, target.position, strict=target.strict, own=assignment.own)
    at_stake = (prompt.spelling,) if prompt.spelling else ()
    return Outcome(answer == prompt.answer, verdict.phrase, verdict.letters, at_stake)
