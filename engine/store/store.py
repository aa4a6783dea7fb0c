"""The parts of one database, put together."""

import datetime
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.activity import Activity
from engine.errors import RefusalError
from engine.exercises.exercise import SPELLING_SKILLS
from engine.files import documents
from engine.learning.history import Dated
from engine.learning.learner import DAYS_OF_TOTALS, LOOKED_BACK, Learner
from engine.learning.practice_settings import PRACTICE_SETTINGS
from engine.phonics.own import OwnWord, OwnWords
from engine.phonics.sets import PhonemeSet, cards_worded
from engine.reading.own_texts import OWN_TEXTS
from engine.reading.pack_choices import PACK_CHOICES, PackChoices
from engine.reading.progression import PERIODS, PROGRESSIONS, Progression
from engine.reading.words import CHOICES
from engine.record_kinds import BY_KEY, Erased, RecordKind, T
from engine.store import attempts, caseload, earlier_attempts, finer_spellings
from engine.store.changes import Changes
from engine.store.classes import Classes
from engine.store.database import Database, Mode
from engine.store.games import Games
from engine.store.learnt import LEARNT, Learnt
from engine.store.media import Media
from engine.store.passwords import Password
from engine.store.preferences import Display
from engine.store.receipts import Receipts
from engine.store.shelves import EVERY_CLASS, DatedShelf, Shelf

Words = tuple[str, ...]


def _forgetting(words: Words, erased: Erased) -> Words:
    return tuple(erased.blank(word) for word in words if not erased.is_name(word))


SETTINGS = RecordKind("settings", dict[str, Any], by_word=True, layout=BY_KEY, worded=None)
SETS = RecordKind(
    "phoneme-sets",
    PhonemeSet,
    renamed=lambda phoneme_set, name: replace(phoneme_set, name=name),
    worded=lambda _, content: cards_worded(content["cards"]),
)
WORD_LISTS: RecordKind[Words] = RecordKind("word-lists", tuple[str, ...], forgetting=_forgetting)
THEMES: RecordKind[Words] = RecordKind("themes", tuple[str, ...], forgetting=_forgetting)


class Store:
    def __init__(self, where: Path | Database, activities: Iterable[Activity[Any]], mode: Mode = "main") -> None:
        self.database = database = where if isinstance(where, Database) else Database(where, mode)
        self.changes = changes = Changes(database)
        self.learnt = Learnt(database, changes)
        self.games = Games(database, changes, activities, self.learnt)
        self.classes = Classes(database, changes)
        self.receipts = Receipts(database)
        self.password = Password(database)
        # It guards the caseload: the patients, their records and their games.
        self.lock = Password(database, "lock")
        self.media = Media(database, changes)
        # Work in progress. It is in no backup.
        self.drafts: Shelf[dict[str, Any]] = Shelf(database, "drafts", dict[str, Any])
        activity_kinds = [
            record_kind for activity in self.games.activities.values() for record_kind in activity.record_kinds
        ]
        shared_kinds: list[RecordKind[Any]] = [
            SETS,
            WORD_LISTS,
            THEMES,
            LEARNT,
            PROGRESSIONS,
            PRACTICE_SETTINGS,
            CHOICES,
            SETTINGS,
            OWN_TEXTS,
            PACK_CHOICES,
        ]
        self.record_kinds = {record_kind.shelf: record_kind for record_kind in shared_kinds + activity_kinds}
        self._shelves = {
            name: DatedShelf(database, changes, record_kind) for name, record_kind in self.record_kinds.items()
        }
        self.sets = self.shelf(SETS)
        self.word_lists = self.shelf(WORD_LISTS)
        self.themes = self.shelf(THEMES)
        self.texts = self.shelf(OWN_TEXTS)
        self.progressions = self.shelf(PROGRESSIONS)
        self.choices = self.shelf(CHOICES)
        self.settings = self.shelf(SETTINGS)
        self.games.read_the_unread()
        earlier_attempts.finish_the_upgrade(database)
        caseload.finish_the_upgrade(database, self.classes, self.games, self.record_kinds.values())

    def shelf(self, record_kind: RecordKind[T]) -> DatedShelf[T]:
        return self._shelves[record_kind.shelf]

    def shelves(self) -> list[DatedShelf[Any]]:
        return list(self._shelves.values())

    def forget_last_restore(self) -> None:
        """It can no longer be undone. What undoing needs may hold names, or refer to records that are gone."""
        self.database.write("DELETE FROM undo_steps")

    def own_words(self, class_id: int | None = None) -> OwnWords:
        return replace(self.learnt.of(class_id), pictures=self.media.codes("picture"), voices=self.media.codes("voice"))

    def latest_attempts(self, child: int, skill: str, but_for_game: str = "") -> list[Dated]:
        """Those that the learner reads one by one, the oldest first."""
        rows = attempts.latest(self.database, child, skill, LOOKED_BACK, but_for_game)
        counting = finer_spellings.Counting(self.database)
        return [Dated(datetime.date.fromisoformat(row.day), counting.attempt(row.attempt)) for row in rows]

    def learner(self, child: int, skill: str, but_for_game: str = "") -> Learner:
        return self.learner_from(self.latest_attempts(child, skill, but_for_game), child, skill)

    def learner_from(self, history: list[Dated], child: int, skill: str) -> Learner:
        """For a caller who has read `latest_attempts` already."""
        earlier = {}
        if len(history) == LOOKED_BACK and skill in SPELLING_SKILLS:
            earlier = attempts.totals_before(self.database, child, skill, history[0].day.isoformat(), DAYS_OF_TOTALS)
        return Learner(child, history, datetime.date.today(), self.classes.notes(child).step, earlier)

    def unlocks(self, token: str) -> bool:
        return not self.lock.is_set or self.lock.is_signed_in(token)

    def learn(self, word: OwnWord, class_id: int | None = None) -> None:
        self.learnt.add(word, class_id)

    def pack_choices(self, class_id: int | None) -> PackChoices:
        return self.shelf(PACK_CHOICES).get(str(class_id or EVERY_CLASS)) or PackChoices()

    def keep_pack_choices(self, class_id: int | None, choices: PackChoices) -> None:
        self.shelf(PACK_CHOICES).put(str(class_id or EVERY_CLASS), choices)

    def display(self) -> Display:
        try:
            return documents.validate(Display, self.settings.get("display") or {})
        except RefusalError:
            return Display()

    def progression(self, class_id: int | None = None) -> Progression:
        """A class that has none of its own follows the order that format 1 kept for all."""
        saved = self.settings.get("progression") or {}
        shared = Progression({label: period for label, period in saved.items() if period in PERIODS})
        return (self.progressions.get(str(class_id or EVERY_CLASS)) or shared).settled()

    def keep_progression(self, class_id: int | None, progression: Progression) -> None:
        self.progressions.put(str(class_id or EVERY_CLASS), progression)
