"""The targets that a child's patterns suggest, and when each sound is usually acquired."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from engine import resources
from engine.phonics.sounds import catalogue
from engine.speech import sounds
from engine.speech.errors import Error, SaidWord

# These change the shape of a word, whatever its sounds.
_OF_NO_SOUND = ("syllable deletion", "metathesis")
# With more sounds to avoid than this, few words are left.
_MOST_AVOIDED = 2
_PLACES = ("start", "middle", "end")


class Stage(NamedTuple):
    name: str
    months: int
    sounds: list[str]


@cache
def stages() -> tuple[Stage, ...]:
    return tuple(Stage(**stage) for stage in resources.toml("screening.toml")["stages"])


@dataclass(frozen=True)
class Suggestion:
    """Sounds are named as in `phonics`. `contrasts` holds what was said instead, the commonest first."""

    sound: str
    positions: tuple[str, ...]
    contrasts: tuple[str, ...]
    stage: str
    is_expected_yet: bool
    is_a_cluster: bool


class _Miss(NamedTuple):
    """`members` are the consonants of the target: one, or those of a cluster."""

    members: tuple[str, ...]
    instead: str = ""
    is_final: bool = False
    # Lost from a run of consonants that is no target itself, such as the r of *tortue* or the glide of *poisson*.
    is_from_a_run: bool = False


def _reductions(word: SaidWord, places: Sequence[int]) -> Iterator[_Miss]:
    """A cluster such as tr or st is a target itself. In any other run of consonants, the one that was lost is."""
    meant = word.meant
    for place in places:
        if word.heard[place]:
            continue
        pairs = [(first, first + 1) for first in (place - 1, place) if first in places and first + 1 in places]
        with_r_or_l = [pair for pair in pairs if sounds.opens_a_cluster_with_r_or_l(meant, pair[0])]
        with_s = [pair for pair in pairs if meant[pair[0]] == "s" and meant[pair[1]] in sounds.STOPS]
        if pair := next(iter(with_r_or_l + with_s), None):
            kept = [meant[member] for member in pair if word.heard[member]]
            yield _Miss((meant[pair[0]], meant[pair[1]]), kept[0] if kept else "")
        else:
            yield _Miss((meant[place],), is_from_a_run=True)


def _misses(word: SaidWord, error: Error) -> Iterable[_Miss]:
    if error.process in _OF_NO_SOUND:
        return ()
    if error.process == "cluster reduction":
        return _reductions(word, error.places)
    is_final = error.process == "final consonant deletion"
    return [_Miss((word.meant[place],), sounds.undistorted(word.heard[place]), is_final) for place in error.places]


def _rank(members: tuple[str, ...]) -> tuple[int, int, list[int]]:
    """Its stage, then single sounds before clusters. A sound that the study lacks goes with the last."""
    in_order = [(number, name) for number, stage in enumerate(stages()) for name in stage.sounds]
    names = [name for _, name in in_order]
    labels = [sounds.label(member) for member in members]
    ranks = [names.index(label) if label in names else len(names) - 1 for label in labels]
    return in_order[max(ranks)][0], len(members), ranks[::-1]


def suggest(errors: Iterable[tuple[SaidWord, Error]], months_old: int | None) -> tuple[Suggestion, ...]:
    """From the errors of the patterns. Those acquired earliest come first, so those not yet expected come last."""
    by_target: defaultdict[tuple[str, ...], list[_Miss]] = defaultdict(list)
    every_miss = [miss for word, error in errors for miss in _misses(word, error)]
    # The work on a reduction starts with the clusters that have names, where there are any.
    has_clusters = any(len(miss.members) > 1 for miss in every_miss)
    for miss in every_miss:
        has_a_name = all(sounds.label(member) in catalogue() for member in miss.members)
        if has_a_name and not (has_clusters and miss.is_from_a_run):
            by_target[miss.members].append(miss)
    found = []
    for members in sorted(by_target, key=_rank):
        misses = by_target[members]
        stage = stages()[_rank(members)[0]]
        instead = Counter(
            miss.instead for miss in misses if miss.instead in sounds.CONSONANTS and (miss.instead,) != members
        )
        found.append(
            Suggestion(
                sound="".join(map(sounds.label, members)),
                positions=_positions(members, misses),
                contrasts=tuple(sounds.label(sound) for sound, _ in instead.most_common()),
                stage=stage.name,
                is_expected_yet=months_old is None or months_old >= stage.months,
                is_a_cluster=len(members) > 1,
            )
        )
    return tuple(found)


def _positions(members: tuple[str, ...], misses: Sequence[_Miss]) -> tuple[str, ...]:
    if len(members) > 1:
        return ("start", "middle")
    return ("end",) if all(miss.is_final for miss in misses) else _PLACES


def to_avoid(chosen: Sequence[Suggestion]) -> tuple[str, ...]:
    """The sounds that the child puts in the place of the first targets: in the same word, they invite the error."""
    targets = {suggestion.sound for suggestion in chosen}
    instead = (sound for suggestion in chosen if not suggestion.is_a_cluster for sound in suggestion.contrasts[:1])
    return tuple(dict.fromkeys(sound for sound in instead if sound not in targets))[:_MOST_AVOIDED]
