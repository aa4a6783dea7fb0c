"""Where a child stands now, and what follows from it for their sheet and their parents."""

import datetime
from collections.abc import Mapping

from engine.exercises.exercise import SPELLING_SKILLS
from engine.progress import confusions, queries
from engine.progress.needs import Profile
from engine.reading import sheets
from engine.reading.decodable import Knowledge
from engine.reading.sheets import Sheet
from engine.store.store import Store
from engine.texts import text

# Practice gives misses every day. They must not crowd out the words that the teacher heard go wrong.
_MOST_WORDS_FROM_PRACTICE = 10
_MOST_SPELLINGS_FOR_HOME = 4


def of(store: Store, child: int, skill: str) -> Profile:
    history = store.latest_attempts(child, skill)
    return Profile(store.learner_from(history, child, skill), confusions.lately(history, datetime.date.today()))


def in_spelling_skills(store: Store, child: int) -> dict[str, Profile]:
    return {skill: of(store, child, skill) for skill in SPELLING_SKILLS}


def words_to_read_again(store: Store, child: int, since: queries.Since, in_reading: Profile) -> list[str]:
    """Those missed before an adult or in a game, then the latest that are still owed from practice."""
    owed = [miss.item for miss in reversed(in_reading.learner.unsettled) if miss.rung and miss.step in ("word", "")]
    return list(dict.fromkeys((*queries.missed_items(store.database, child, since), *owed[:_MOST_WORDS_FROM_PRACTICE])))


def next_step(by_skill: Mapping[str, Profile], has_missed_words: bool, week: str, language: str) -> str:
    """What parents are asked to do, unless the teacher writes something else."""
    steps = []
    if to_read := by_skill["reading"].to_work_on[:_MOST_SPELLINGS_FOR_HOME]:
        steps.append(text("progress.step_weak", language, labels=to_read))
    if to_write := by_skill["writing"].to_work_on[:_MOST_SPELLINGS_FOR_HOME]:
        steps.append(text("progress.step_writing", language, labels=to_write))
    if steps:
        return " ".join(steps)
    return text("progress.step_missed" if has_missed_words else "progress.step_on", language, label=week)


def _to_revise(by_skill: Mapping[str, Profile]) -> list[str]:
    """Each weak spelling, followed by those that are taken for it, so that the two are read side by side."""
    spellings = []
    for profile in by_skill.values():
        for spelling in profile.to_work_on:
            spellings.append(spelling)
            spellings += [confusion.taken for confusion in profile.confusions if confusion.spelling == spelling]
    return list(dict.fromkeys(spellings))


def own_sheet(store: Store, child: int, name: str, spelling: str, known: Knowledge, seed: int) -> Sheet:
    """At the child's step, with what they missed and what they find hard, in reading and in writing."""
    by_skill = in_spelling_skills(store, child)
    # The sheet takes the last of these first.
    misses = [*by_skill["writing"].learner.unsettled, *by_skill["reading"].learner.unsettled]
    missed = [(miss.step or "word", miss.item) for miss in misses]
    step = by_skill["reading"].learner.standing.step
    swapped = store.pack_choices(store.classes.class_of(child)).swapped
    return sheets.sheet(spelling, known, step, seed, name, missed, _to_revise(by_skill), swapped=swapped)
