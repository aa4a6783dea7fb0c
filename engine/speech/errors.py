"""The errors in one word, and the processes that each counts for."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from engine.speech import sounds, substitutions
from engine.speech.alignment import Alignment, Sounds, align
from engine.speech.sounds import is_consonant

PROCESSES = (
    *substitutions.TOUCHES,
    "cluster reduction",
    "final consonant deletion",
    "syllable deletion",
    "assimilation",
    "metathesis",
    "distortion",
    "other",
)


@dataclass(frozen=True)
class Error:
    """One count of a process. `places` are those of the sounds that it touches: a whole cluster, for a reduction."""

    process: str
    places: tuple[int, ...]


@dataclass(frozen=True)
class SaidWord:
    word: str
    meant: Sounds
    said: Sounds

    @cached_property
    def alignment(self) -> Alignment:
        return align(self.meant, self.said)

    @property
    def heard(self) -> Sounds:
        return self.alignment.heard

    @cached_property
    def consonants(self) -> list[int]:
        """The places of those that count."""
        return [place for place in range(sounds.scored_length(self.meant)) if is_consonant(self.meant[place])]

    def is_right(self, place: int) -> bool:
        return sounds.is_right(self.meant[place], self.heard[place])

    @property
    def wrong_vowels(self) -> list[int]:
        vowels = (place for place, sound in enumerate(self.meant) if not is_consonant(sound))
        return [place for place in vowels if self.heard[place] and not self.is_right(place)]

    @property
    def added(self) -> list[str]:
        """Less those that only moved, and the e that anyone may say or drop."""
        moved = [self.meant[place] for place in self._moved]
        return [sound for _, sound in self.alignment.added if sound not in (*moved, sounds.SCHWA)]

    @property
    def _lone_last_consonant(self) -> int | None:
        positions = sounds.positions(self.meant)
        return next((place for place in self.consonants if positions[place] == "end"), None)

    @property
    def _moved(self) -> list[int]:
        """The consonants that are missing from their place, and were said elsewhere."""
        added = [sound for _, sound in self.alignment.added]
        lost = (place for place, sound in enumerate(self.meant) if is_consonant(sound) and not self.heard[place])
        return [place for place in lost if self.meant[place] in added]

    def _explaining(self, place: int) -> tuple[str, ...]:
        return substitutions.explaining(self.meant[place], sounds.undistorted(self.heard[place]))

    def _is_explained(self, place: int, patterns: Collection[str]) -> bool:
        processes = self._explaining(place)
        return bool(processes) and all(process in patterns for process in processes)

    def _swapped(self, patterns: Collection[str]) -> list[int]:
        """The sounds that were each said in the other's place, unless patterns explain both."""
        wrong = [place for place in range(len(self.meant)) if not self.is_right(place)]
        return [
            place
            for first, second in combinations(wrong, 2)
            if sounds.is_right(self.meant[first], self.heard[second])
            and sounds.is_right(self.meant[second], self.heard[first])
            and not (self._is_explained(first, patterns) and self._is_explained(second, patterns))
            for place in (first, second)
        ]

    def _omissions(self, moved: Collection[int]) -> list[Error]:
        with_a_syllable = self.alignment.lost_with_a_syllable
        lost = {place for place in self.consonants if not self.heard[place]} - with_a_syllable - set(moved)
        errors = [Error("syllable deletion", tuple(sorted(with_a_syllable)))] if with_a_syllable else []
        for places in sounds.clusters(self.meant):
            if lost.intersection(places):
                errors.append(Error("cluster reduction", tuple(places)))
                lost.difference_update(places)
        for place in sorted(lost):
            errors.append(
                Error("final consonant deletion" if place == self._lone_last_consonant else "other", (place,))
            )
        return errors

    def _substitutions(self, moved: Collection[int], patterns: Collection[str]) -> list[Error]:
        errors = []
        copies = []
        for place in self.consonants:
            heard = sounds.undistorted(self.heard[place])
            if sounds.distortion_of(self.heard[place]):
                errors.append(Error("distortion", (place,)))
            if not heard or place in moved or sounds.is_right(self.meant[place], heard):
                continue
            processes = self._explaining(place)
            errors += [Error(process, (place,)) for process in processes]
            if heard in self.meant and not self._is_explained(place, patterns):
                copies.append(place)
            elif not processes:
                errors.append(Error("other", (place,)))
        return [*errors, Error("assimilation", tuple(copies))] if copies else errors

    def errors(self, patterns: Collection[str] = ()) -> list[Error]:
        """An error that one of `patterns` explains is not also an assimilation."""
        moved = (*self._moved, *self._swapped(patterns))
        errors = [*self._omissions(moved), *self._substitutions(moved, patterns)]
        return [*errors, Error("metathesis", moved)] if moved else errors

    def chances(self) -> Counter[str]:
        """For every process but `distortion` and `other`, whose chances depend on the whole screening."""
        consonants = [self.meant[place] for place in self.consonants]
        vowels = [sound for sound in self.meant if not is_consonant(sound)]
        found = Counter(
            process for process, touched in substitutions.TOUCHES.items() for sound in consonants if sound in touched
        )
        found["cluster reduction"] = len(sounds.clusters(self.meant))
        found["final consonant deletion"] = int(self._lone_last_consonant is not None)
        found["syllable deletion"] = int(len(vowels) > 1 or bool(self.alignment.lost_with_a_syllable))
        found["assimilation"] = int(len(set(filter(is_consonant, self.meant))) > 1)
        found["metathesis"] = int(len(self.meant) > 1)
        return found
