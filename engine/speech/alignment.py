"""Sets each sound that was said against the one that was meant.

Of all the ways to do so, it takes the cheapest, and the errors that children usually make cost least.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from engine.speech import sounds, substitutions
from engine.speech.sounds import is_consonant

Sounds = tuple[str, ...]
_DISTORTION = 0.2
_NAMED_PROCESS = 0.6
_SECOND_PROCESS = 0.3
_COPY_OF_ANOTHER_CONSONANT = 1.0
_OTHER_CONSONANT = 1.3
_OTHER_VOWEL = 0.9
_ADDED_CONSONANT = 1.1
_ADDED_VOWEL = 1.5
_LOST_UNSCORED_SOUND = 0.1
_LOST_SCHWA = 0.5
_LOST_LIQUID_OR_GLIDE = 0.85
_LOST_CONSONANT = 1.0
_LOST_SYLLABLE = 1.2
_FOR_EACH_CONSONANT_OF_A_LOST_SYLLABLE = 0.1
# Children keep the end of a word, which French stresses, so the earlier of two syllables is the likelier to go.
_FOR_EACH_SOUND_BEFORE_A_LOST_SYLLABLE = 0.001


@dataclass(frozen=True)
class Alignment:
    """`heard` holds what was said for each sound that was meant, or "" if nothing was.

    Each of `added` is a sound, after the place of the meant sound that it comes before.
    """

    cost: float = 0
    heard: Sounds = ()
    added: tuple[tuple[int, str], ...] = ()
    lost_with_a_syllable: frozenset[int] = frozenset()

    @property
    def said(self) -> Sounds:
        row = []
        for place, sound in enumerate((*self.heard, "")):
            row += [extra for before, extra in self.added if before == place]
            row.append(sound)
        return tuple(filter(None, row))


def _cost_of_saying(meant: Sounds, place: int, sound: str) -> float | None:
    """None if one is a vowel and the other a consonant."""
    target = meant[place]
    heard = sounds.undistorted(sound)
    distortion = _DISTORTION if sounds.distortion_of(sound) else 0
    if sounds.is_right(target, heard):
        return distortion
    if is_consonant(target) != is_consonant(heard):
        return None
    if not is_consonant(target):
        return _OTHER_VOWEL
    if processes := substitutions.explaining(target, heard):
        return distortion + _NAMED_PROCESS + _SECOND_PROCESS * (len(processes) - 1)
    return distortion + (_COPY_OF_ANOTHER_CONSONANT if heard in meant else _OTHER_CONSONANT)


def _cost_of_losing(meant: Sounds, place: int) -> float | None:
    """None for a vowel that can only go as a syllable."""
    if place >= sounds.scored_length(meant):
        return _LOST_UNSCORED_SOUND
    if meant[place] == sounds.SCHWA:
        return _LOST_SCHWA
    if meant[place] in (*sounds.LIQUIDS, *sounds.GLIDES):
        return _LOST_LIQUID_OR_GLIDE
    return _LOST_CONSONANT if is_consonant(meant[place]) else None


def _syllable_ends(meant: Sounds, start: int) -> Iterator[int]:
    """Where a stretch with one vowel can end. A syllable never begins inside a cluster such as tr."""
    if start and sounds.opens_a_cluster_with_r_or_l(meant, start - 1):
        return
    vowels = 0
    for last in range(start, len(meant)):
        vowels += not is_consonant(meant[last])
        if vowels == 1 and not sounds.opens_a_cluster_with_r_or_l(meant, last):
            yield last + 1


def _steps(so_far: Alignment, meant: Sounds, sound: str) -> Iterator[tuple[Alignment, int]]:
    """Each way to go on, and whether it uses `sound`: the next one said, or "" after the last."""
    place = len(so_far.heard)
    if sound:
        cost = _ADDED_CONSONANT if is_consonant(sound) else _ADDED_VOWEL
        yield replace(so_far, cost=so_far.cost + cost, added=(*so_far.added, (place, sound))), True
    if place == len(meant):
        return
    if sound and (saying := _cost_of_saying(meant, place, sound)) is not None:
        yield replace(so_far, cost=so_far.cost + saying, heard=(*so_far.heard, sound)), True
    if (losing := _cost_of_losing(meant, place)) is not None:
        yield replace(so_far, cost=so_far.cost + losing, heard=(*so_far.heard, "")), False
    for end in _syllable_ends(meant, place):
        lost = range(place, end)
        cost = _LOST_SYLLABLE + _FOR_EACH_CONSONANT_OF_A_LOST_SYLLABLE * (len(lost) - 1)
        cost += _FOR_EACH_SOUND_BEFORE_A_LOST_SYLLABLE * place
        heard = so_far.heard + ("",) * len(lost)
        yield Alignment(so_far.cost + cost, heard, so_far.added, so_far.lost_with_a_syllable.union(lost)), False


@lru_cache(maxsize=4096)
def align(meant: Sounds, said: Sounds) -> Alignment:
    if meant == said:
        return Alignment(heard=said)
    # The cheapest alignment of so many sounds meant with so many said.
    cheapest = {(0, 0): Alignment()}
    for place in range(len(meant) + 1):
        for used, sound in enumerate((*said, "")):
            if (place, used) not in cheapest:
                continue
            for longer, uses_the_sound in _steps(cheapest[place, used], meant, sound):
                reached = (len(longer.heard), used + uses_the_sound)
                if reached not in cheapest or longer.cost < cheapest[reached].cost:
                    cheapest[reached] = longer
    return cheapest[len(meant), len(said)]
