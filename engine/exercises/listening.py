"""Listening: four kinds of question on pictures, with nothing to read."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from engine.activity import Attempt
from engine.errors import RefusalError
from engine.exercises import decoys, sound_questions, written_contrast
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Outcome, Prompt
from engine.exercises.showing import Face, Shown, Stage, written
from engine.exercises.written_contrast import Contrast
from engine.phonics import alignment, codes, judge, lists, pictures, search, syllables
from engine.phonics.search import Query, Word
from engine.texts import Phrase, phrase
from engine.voice import sources
from engine.voice.sources import Speech

_WITHOUT_A_SOUND = ("rhyme", "syllables")
_DECOYS = 2
# The odd one out stands among three words that have the sound.
_WITH_THE_SOUND = 3
_SMALLEST_RHYMING_FAMILY = 3
_ENOUGH_FOR_A_CONTRAST = 5
_SYLLABLE_COUNTS = (1, 2, 3)
_LAST_VOWEL = re.compile(f"[{codes.VOWELS}][^{codes.VOWELS}]*$")
Words = tuple[Word, ...]


def _own_words(assignment: Assignment) -> Words:
    known, _ = lists.read(tuple(assignment.own.pictures), assignment.own)
    return tuple(word for word in known if word.word.isalpha())


@lru_cache(maxsize=256)
def _pictured(own: Words, sound: str | None = None, position: str = "anywhere") -> Words:
    """One word for each picture, the user's own first."""
    found = search.search(Query(sound, position, "CP", pictured=True, said_one_way=True))
    ours = {word.picture: word for word in reversed(found) if word.word.isalpha()}.values()
    theirs = lists.with_sound(own, sound, position) if sound else own
    return tuple({word.word: word for word in (*theirs, *ours)}.values())


@lru_cache(maxsize=256)
def _lacking(own: Words, sound: str, position: str) -> Words:
    """Even to the tolerant judge."""
    return tuple(word for word in _pictured(own) if judge(word.word, sound, position).status == "no")


@lru_cache(maxsize=4096)
def _rhyme(word: Word) -> str:
    found = _LAST_VOWEL.search(codes.for_pairs(word.sounds))
    return found[0] if found else ""


def _last_vowel(word: Word) -> str:
    return codes.as_at_school(_rhyme(word)).replace("E", "e")[:1]


@lru_cache(maxsize=8)
def _rhyming_families(own: Words) -> dict[str, list[Word]]:
    families = defaultdict(list)
    for word in _pictured(own):
        families[_rhyme(word)].append(word)
    return {rhyme: family for rhyme, family in families.items() if len(family) >= _SMALLEST_RHYMING_FAMILY}


@lru_cache(maxsize=4096)
def _syllable_count(word: Word) -> int:
    """0 where children could rightly clap it in two ways: with a silent e, or a glide."""
    spoken = len(syllables.spoken(word.sounds))
    in_writing = len(syllables.letters(word.word, alignment.unpack(word.parts), written=True))
    has_a_glide = re.search("[JW8]|ij", word.sounds)
    return spoken if spoken == in_writing and not has_a_glide else 0


def _without(words: Sequence[Word], sound: str) -> list[str]:
    """Even to the tolerant judge."""
    return [word.word for word in words if judge(word.word, sound, "anywhere").status == "no"]


def _named(target: Target, assignment: Assignment) -> Target:
    """An item that comes back has a sound alone, and the week of c must not show it as k."""
    return replace(target, spelling=target.spelling or assignment.spelling_that_names(target.sound))


class Listening(Exercise):
    name = "listening"
    skill = "listening"
    offered_in = ("projector", "tablets", "week", "practice")
    icon = "hearing"
    variants = ("place", "rhyme", "syllables", "odd")
    variants_without_a_sound = _WITHOUT_A_SOUND
    shows_the_sound = True
    on_slates = "fingers"
    spoken_keys = (
        "rhyme_soon",
        "syllables_soon",
        "spoken_odd",
        "spoken_rhyme",
        *(f"spoken_syllables_{count}" for count in _SYLLABLE_COUNTS),
    )

    def possible_targets(self, assignment: Assignment) -> list[Target]:
        targets = []
        for variant in assignment.variants:
            if variant in _WITHOUT_A_SOUND:
                targets.append(Target(variant=variant))
                continue
            for card in assignment.cards:
                positions = assignment.positions_of(card) if variant == "place" else ["anywhere"]
                targets += [assignment.target(card, position, variant) for position in positions]
        return targets

    def nothing_to_ask(self, assignment: Assignment) -> RefusalError:
        return RefusalError("no_questions")

    def _with_the_sound(self, target: Target, assignment: Assignment) -> list[Word]:
        """Never the word on the card, nor its picture."""
        words = _pictured(_own_words(assignment), target.sound, target.position)
        example = self.example(target, assignment)
        if example is None:
            return list(words)
        on_the_card = example.picture or example.word
        return [word for word in words if on_the_card not in (word.picture, word.word)]

    def has_enough(self, target: Target, assignment: Assignment) -> bool:
        return not target.sound or len(self._with_the_sound(target, assignment)) >= _WITH_THE_SOUND

    def _answers(self, target: Target, assignment: Assignment) -> list[Word]:
        own = _own_words(assignment)
        match target.variant:
            case "rhyme":
                return [word for family in _rhyming_families(own).values() for word in family]
            case "syllables":
                return [word for word in _pictured(own) if _syllable_count(word) in _SYLLABLE_COUNTS]
            case "odd":
                return list(_lacking(own, target.sound, "anywhere"))
        return self._with_the_sound(target, assignment)

    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        words = [word.word for word in self._answers(target, assignment)]
        random.Random(assignment.seed).shuffle(words)
        if target.variant == "place":
            words.sort(key=lambda word: word not in assignment.own.pictures)
        return words

    def can_ask(self, question: Question, assignment: Assignment) -> bool:
        target = _named(question.target, assignment)
        return self.has_enough(target, assignment) and super().can_ask(replace(question, target=target), assignment)

    def asking_again(self, attempt: Attempt) -> Question | None:
        if attempt.exercise != self.name:
            return None
        if attempt.position in _WITHOUT_A_SOUND:
            return Question(attempt.item, Target(variant=attempt.position))
        variant = "odd" if attempt.position == "anywhere" else "place"
        return Question(attempt.item, Target(attempt.sound, position=attempt.position, variant=variant))

    def _decoys(self, answer: Word, target: Target, assignment: Assignment, rng: random.Random) -> list[Word]:
        own = _own_words(assignment)
        if target.variant == "rhyme":
            return rng.sample([word for word in _pictured(own) if _last_vowel(word) != _last_vowel(answer)], _DECOYS)
        if target.variant == "syllables":
            other_counts = [count for count in _SYLLABLE_COUNTS if count != _syllable_count(answer)]
            return [
                rng.choice([word for word in _pictured(own) if _syllable_count(word) == count])
                for count in other_counts
            ]
        if target.variant == "odd":
            return rng.sample(self._with_the_sound(target, assignment), _WITH_THE_SOUND)
        with_it_somewhere = set(_pictured(own, target.sound))
        elsewhere = [word for word in _lacking(own, target.sound, target.position) if word in with_it_somewhere]
        near = rng.sample(elsewhere, min(1, len(elsewhere)))
        return near + rng.sample(_lacking(own, target.sound, "anywhere"), _DECOYS - len(near))

    def prompt(self, question: Question, assignment: Assignment, rng: random.Random) -> Prompt:
        target = _named(question.target, assignment)
        answer = next(word for word in self._answers(target, assignment) if word.word == question.item)
        cue = ""
        if target.variant == "rhyme":
            family = _rhyming_families(_own_words(assignment))[_rhyme(answer)]
            cue = rng.choice([word.word for word in family if word != answer])
        if target.variant == "syllables":
            cue = str(_syllable_count(answer))
        words = [word.word for word in (answer, *self._decoys(answer, target, assignment, rng))]
        return Prompt(target, answer.word, choices=tuple(rng.sample(words, len(words))), answer=answer.word, cue=cue)

    def on_a_contrast(self, contrast: Contrast, step: str, rng: random.Random) -> Iterator[Prompt]:
        """The sound's place, among words that have the other sound there. An order of letters is no sound."""
        if contrast.liquid:
            return
        ours, theirs = (written_contrast.sides()[name] for name in (contrast.asked, contrast.other))
        if not (ours.sound and theirs.sound and contrast.is_heard):
            return
        for position in ("start", "end", "middle"):
            target = Target(ours.sound, position=position, variant="place")
            answers = _without(self._with_the_sound(target, Assignment()), theirs.sound)
            others = _without(_pictured((), theirs.sound, position), ours.sound)
            if min(len(answers), len(others)) >= _ENOUGH_FOR_A_CONTRAST:
                for answer in rng.sample(answers, len(answers)):
                    yield Prompt(target, answer, "", decoys.shuffled(answer, rng.sample(others, _DECOYS), rng), answer)
                return

    def instruction(self, target: Target, prompt: Prompt | None, assignment: Assignment) -> Phrase:
        if prompt is None and target.variant in _WITHOUT_A_SOUND:
            return self.says(f"{target.variant}_soon")
        cue = prompt.cue if prompt else ""
        sound, place = sound_questions.sound_in_words(target), phrase(f"position.{target.position}")
        return self.says(target.variant, sound=sound, place=place, cue=cue, n=int(cue) if cue.isdecimal() else 0)

    def spoken_instruction(self, target: Target, prompt: Prompt | None, assignment: Assignment) -> tuple[Speech, ...]:
        if target.variant not in _WITHOUT_A_SOUND:
            question = self.says("spoken_odd").fr if target.variant == "odd" else ""
            return sound_questions.spoken(target, self.example(target, assignment), assignment, question)
        if prompt is None:
            return super().spoken_instruction(target, prompt, assignment)
        if target.variant == "rhyme":
            return sources.in_turn([self.says("spoken_rhyme").fr, prompt.cue], assignment.own)
        return sources.in_turn([self.says(f"spoken_syllables_{prompt.cue}").fr], assignment.own)

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        def face(word: str) -> Face:
            return Face(picture=pictures.of(word, assignment.own.pictures), name=word)

        model = None
        if prompt.cue:
            model = Face(written(prompt.cue)) if prompt.cue.isdecimal() else face(prompt.cue)
        question = self.spoken_instruction(prompt.target, prompt, assignment)
        names = [sources.speech(word, assignment.own, place) for place, word in enumerate(prompt.choices)]
        return Shown(model, tuple(map(face, prompt.choices)), speech=(*question, *names))

    def outcome(self, prompt: Prompt, answer: str, assignment: Assignment) -> Outcome:
        variant = prompt.target.variant
        if variant not in _WITHOUT_A_SOUND:
            return sound_questions.judged(prompt, answer, assignment)
        is_right = answer == prompt.answer
        count = int(prompt.cue) if prompt.cue.isdecimal() else 0
        reason = self.says(f"{variant}_answer", answer=prompt.answer, cue=prompt.cue, n=count)
        return Outcome(is_right, reason, written(prompt.answer))
