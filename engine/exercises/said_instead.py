"""What a patient said instead of a target, as a visit and the game against the bomb both ask and record it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypedDict

from engine import texts
from engine.activity import Attempt
from engine.errors import RefusalError
from engine.exercises import speech_words
from engine.exercises.assignment import Assignment
from engine.exercises.prompts import Prompt
from engine.exercises.speech_words import DISTORTED, OMITTED
from engine.phonics import codes, lists, syllables
from engine.phonics.own import OwnWords
from engine.phonics.search import Word
from engine.phonics.sounds import card_names, catalogue, listener, sound_named

_SOUNDS_WITH_A_KEY = 4
_COMMON_CLUSTERS = ("pr", "br", "tr", "dr", "kr", "gr", "fr", "vr", "pl", "bl", "kl", "gl", "fl")
_CONSONANT_THEN_R_OR_L = re.compile("[pbkgfv][lR]|[td]R")
_CONSONANTS_IN_A_ROW = re.compile(f"[{codes.CONSONANTS}]{{2,}}")


@dataclass(frozen=True)
class Reduction:
    """The consonant that is left of a cluster, and what that puts `instead` of the target.

    `instead` is empty when the target is the consonant that is left. Saves hold both, so they outlast the lexicon.
    """

    kept: str
    instead: str


@dataclass(frozen=True)
class Reduce:
    """A miss and what was said, as one action, so that one undo takes both back."""

    reduction: Reduction
    do: Literal["reduce"] = "reduce"


@dataclass(frozen=True)
class Instead:
    """What was said at the last miss. Empty takes it back."""

    sound: str
    do: Literal["instead"] = "instead"


class Miss(TypedDict):
    """`likely` are the answers that have a digit. `kept` is the consonant that a reduction left, if it was one."""

    word: str
    sound: str
    said: str
    kept: str
    likely: list[str]
    others: list[str]


class Scoring(TypedDict):
    """What scoring.js is sent. It brings its own words, so that they are the same on every board."""

    words: dict[str, str]
    canReduce: bool
    miss: Miss | None


def _consonants(cluster: str) -> list[str]:
    """The names of the sounds whose codes these are."""
    names = {sound.strict: name for name, sound in catalogue().items()}
    return [names[code] for code in cluster if code in names]


def _around_a_consonant(word: Word, sound: str, position: str) -> Reduction | None:
    """Consonants make a cluster within one syllable: the r of *tortue* is in none, nor is the ch of *ch'val*."""
    spoken = syllables.spoken(word.sounds)
    places = [match.start() for match in listener(sound_named(sound).clear, position).finditer("".join(spoken))]
    for pattern in (_CONSONANT_THEN_R_OR_L, _CONSONANTS_IN_A_ROW):
        start = 0
        for syllable in spoken:
            for cluster in pattern.finditer(syllable):
                inside = [place - start for place in places if place - start in range(*cluster.span())]
                if inside and cluster[0] in word.sounds:
                    return Reduction(_consonants(cluster[0])[0], "" if inside == [cluster.start()] else OMITTED)
            start += len(syllable)
    return None


def usual_reduction(prompt: Prompt | None, own: OwnWords) -> Reduction | None:
    """It keeps the first consonant. There is none unless the target is a cluster, or sits in one."""
    if prompt is None or not prompt.target.sound:
        return None
    sound = sound_named(prompt.target.sound)
    if sound.is_cluster:
        first = _consonants(sound.strict)[0]
        return Reduction(first, first)
    known, _ = lists.read([prompt.item], own)
    return _around_a_consonant(known[0], sound.name, prompt.target.position) if known else None


def required_reduction(prompt: Prompt | None, own: OwnWords) -> Reduction:
    reduction = usual_reduction(prompt, own)
    if reduction is None:
        raise RefusalError("no_cluster_to_reduce")
    return reduction


def checked(sound: str) -> str:
    """A sound under its usual name, an omission, a distortion, or nothing."""
    return sound if sound in ("", OMITTED, DISTORTED) else sound_named(sound).name


def reduced(miss: Attempt, reduction: Reduction) -> Attempt:
    return miss._replace(detail=reduction.instead, answer=reduction.kept)


def noted(miss: Attempt, sound: str) -> Attempt:
    """It takes the place of whatever was noted before, a reduction included."""
    return miss._replace(detail=sound, answer="")


def expected(assignment: Assignment, sound: str) -> list[str]:
    """What this patient is known to say instead of a sound, then the sounds that the therapist keeps away."""
    return [*speech_words.substitutes(assignment, sound), *assignment.avoid]


def asked_after(attempts: Sequence[Attempt], expected_sounds: Sequence[str]) -> Miss:
    """The question that follows the last of these attempts, which is a miss."""
    # The last one suggests nothing, so that the buttons stay in place when one is pressed.
    *earlier, miss = attempts
    target = sound_named(miss.sound)
    members = _consonants(target.strict) if target.is_cluster else []
    said_earlier = [past.detail for past in earlier if (past.skill, past.sound) == (miss.skill, miss.sound)]
    usual = speech_words.usual_partners(miss.sound)
    offered = dict.fromkeys((*members, *said_earlier, *expected_sounds, *usual))
    sounds = [sound for sound in offered if sound not in ("", miss.sound, OMITTED, DISTORTED)][:_SOUNDS_WITH_A_KEY]
    # In an order of their own, so that a key means the same sound from one miss to the next.
    not_members = sorted(set(sounds) - set(members), key=lambda sound: (sound not in usual, sound))
    likely = list(dict.fromkeys((*members, *not_members)))
    every_sound = dict.fromkeys((*_COMMON_CLUSTERS, *card_names()) if members else card_names())
    return {
        "word": miss.item,
        "sound": miss.sound,
        "said": miss.detail,
        "kept": miss.answer,
        "likely": [*likely, OMITTED, DISTORTED],
        "others": [sound for sound in every_sound if sound not in (miss.sound, *likely)],
    }


def scoring(prompt: Prompt | None, miss: Miss | None, own: OwnWords, language: str) -> Scoring:
    """`prompt` is what the patient is to say now, if anything."""
    can_reduce = usual_reduction(prompt, own) is not None
    return {"words": texts.section("scoring_keys", language), "canReduce": can_reduce, "miss": miss}
