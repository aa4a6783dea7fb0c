"""What the exercises that ask for a sound at some place have in common."""

from engine.exercises.assignment import Assignment, Target
from engine.exercises.prompts import Outcome, Prompt
from engine.phonics import judge, spelling_lessons
from engine.phonics.search import Word
from engine.texts import Phrase, phrase
from engine.voice import sources
from engine.voice.sources import Speech


def _is_named_by_its_letters(target: Target) -> bool:
    """In the week of c, it is the sound of c: the child has not met the letter k."""
    return spelling_lessons.letters_of(target.spelling) not in ("", target.sound)


def sound_in_words(target: Target) -> Phrase:
    if _is_named_by_its_letters(target):
        return phrase("ask.sound_of_letters", letters=spelling_lessons.letters_of(target.spelling))
    return phrase("ask.sound", sound=target.sound)


def spoken(target: Target, example: Word | None, assignment: Assignment, question: str = "") -> tuple[Speech, ...]:
    """The sound, the word on its card if that has a voice, then the question. By default it asks where the sound is."""
    texts: list[str] = [target.finest_sound]
    if example and sources.speech(example.word, assignment.own).recording:
        texts += [phrase("spoken.as_in").fr, example.word]
    return sources.in_turn([*texts, question or phrase(f"spoken.{target.position}").fr], assignment.own)


def judged(prompt: Prompt, answer: str, assignment: Assignment) -> Outcome:
    """With what the judge says of the right word."""
    target = prompt.target
    verdict = judge(prompt.answer, target.sound, target.position, strict=target.strict, own=assignment.own)
    reason = verdict.phrase
    if _is_named_by_its_letters(target):
        is_anywhere = target.position == "anywhere"
        place = phrase("ask.in_the_word") if is_anywhere else phrase(f"position.{target.position}")
        key = "ask.heard" if verdict.status == "yes" else "ask.not_heard"
        reason = phrase(key, sound=sound_in_words(target), place=place)
    at_stake = (prompt.spelling,) if prompt.spelling else ()
    return Outcome(answer == prompt.answer, reason, verdict.letters, at_stake)
