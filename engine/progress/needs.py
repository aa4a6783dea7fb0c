"""Who needs the teacher, and on what."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from engine.learning.learner import Learner
from engine.progress.confusions import Confusion
from engine.progress.measures import ENOUGH_ATTEMPTS, Tally
from engine.texts import text

_LARGEST_GROUP = 6
# A child is named for haste from one rushed answer in this many.
_ONE_RUSHED_IN = 10


class Profile(NamedTuple):
    """One child in one skill. It follows their latest answers, whatever the period on the page."""

    learner: Learner
    confusions: list[Confusion]

    @property
    def fragile(self) -> list[str]:
        """The weakest first."""
        return sorted(self.learner.fragile, key=self.learner.chance)

    @property
    def to_work_on(self) -> list[str]:
        """What is fragile, then what is only confused."""
        confused = [confusion.spelling for confusion in self.confusions if confusion.spelling]
        return list(dict.fromkeys((*self.fragile, *confused)))

    def worded(self, language: str) -> str:
        """For the teacher. It is empty if nothing is fragile or confused."""
        parts = []
        if self.fragile:
            parts.append(text("needs.fragile_list", language, n=len(self.fragile), labels=self.fragile))
        if self.confusions:
            listed = " · ".join(confusion.worded(language) for confusion in self.confusions)
            parts.append(text("needs.confusion_list", language, n=len(self.confusions), confusions=listed))
        return " ".join(parts)


class Group(NamedTuple):
    """`subject` is a spelling in reading and writing, and otherwise a sound."""

    subject: str
    children: list[int]


def few_turns(tallies: Mapping[int, Tally]) -> list[int]:
    """Those with none, or fewer than half as many as the middle child."""
    middle = median(tally.turns for tally in tallies.values()) if tallies else 0
    return [child for child, tally in tallies.items() if tally.turns < max(middle / 2, 1)]


def hasty(tallies: Mapping[int, Tally]) -> list[int]:
    """Those who often answer too fast to have read."""
    return [
        child
        for child, tally in tallies.items()
        if tally.rushed >= ENOUGH_ATTEMPTS and tally.rushed * _ONE_RUSHED_IN >= tally.rushed + tally.attempts
    ]


def groups(learners: Mapping[int, Learner], confused: Mapping[int, Sequence[Confusion]] | None = None) -> list[Group]:
    """What is fragile or confused for the most children comes first.

    A long list is cut into even groups, the weakest together.
    """
    chances: dict[str, dict[int, float]] = defaultdict(dict)
    for child, learner in learners.items():
        missed = [confusion.spelling for confusion in (confused or {}).get(child, ()) if confusion.spelling]
        for subject in (*learner.fragile, *missed):
            chances[subject][child] = learner.chance(subject)
    found = []
    for subject, by_child_id in sorted(chances.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        children = sorted(by_child_id, key=by_child_id.__getitem__)
        count = math.ceil(len(children) / _LARGEST_GROUP)
        cuts = [len(children) * group // count for group in range(count + 1)]
        found += [Group(subject, children[start:end]) for start, end in pairwise(cuts)]
    return found
