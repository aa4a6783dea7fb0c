"""The parts of one database, put together."""

import time
from pathlib import Path
from typing import Any

from engine.errors import RefusalError
from engine.notmyturn.rules.scenario import Scenario
from engine.phonics import decoding, spelling
from engine.phonics.own import OwnWord, OwnWords
from engine.phonics.sets import PhonemeSet
from engine.store.classes import Classes
from engine.store.database import Database
from engine.store.games import Games
from engine.store.live import Clock
from engine.store.passwords import Password
from engine.store.preferences import Display
from engine.store.rooms import Rooms
from engine.store.shelves import Shelf

EVERY_CLASS = "all"


class Store:
    """`clock` drives the bomb and the timers; a test passes its own."""

    def __init__(self, path: Path, clock: Clock = time.monotonic) -> None:
        self.database = database = Database(path)
        self.games = Games(database, clock)
        self.classes = Classes(database, self.games)
        self.rooms = Rooms(database, self.games)
        self.password = Password(database)
        self.sets = Shelf(database, "phoneme-sets", PhonemeSet)
        self.scenarios = Shelf(database, "scenarios", Scenario)
        self.word_lists: Shelf[tuple[str, ...]] = Shelf(database, "word-lists", tuple[str, ...])
        self.themes: Shelf[tuple[str, ...]] = Shelf(database, "themes", tuple[str, ...])
        self.settings: Shelf[dict[str, Any]] = Shelf(database, "settings", dict[str, Any])
        # By class id, or under EVERY_CLASS.
        self.learnt: Shelf[tuple[OwnWord, ...]] = Shelf(database, "own-words", tuple[OwnWord, ...])

    def own_words(self, class_id: int | None = None) -> OwnWords:
        words: dict[str, OwnWord] = {}
        for word in (word for name in (EVERY_CLASS, str(class_id)) for word in self.learnt.get(name) or ()):
            known = words.get(spelling.key(word.word), OwnWord(word.word))
            words[spelling.key(word.word)] = OwnWord(known.word, known.sounds or word.sounds, known.fits + word.fits)
        return OwnWords(words)

    def learn(self, word: OwnWord, class_id: int | None = None) -> None:
        name = EVERY_CLASS if class_id is None else str(class_id)
        with self.database.transaction():
            words = {known.word: known for known in self.learnt.get(name) or ()}
            fits = dict.fromkeys((*words.get(word.word, word).fits, *word.fits))
            self.learnt.put(name, tuple((words | {word.word: OwnWord(word.word, word.sounds, tuple(fits))}).values()))

    def display(self) -> Display:
        return Display(**self.settings.get("display") or {})

    def progression(self) -> dict[str, int]:
        """The period in which each spelling is taught, in the teacher's order."""
        usual = {label: lesson.period for label, lesson in decoding.lessons().items()}
        chosen = {label: period for label, period in (self.settings.get("progression") or {}).items() if label in usual}
        return dict(sorted(({**chosen, **usual} | chosen).items(), key=lambda lesson: lesson[1]))

    def delete_game(self, game_id: str) -> None:
        if self.rooms.has_game(game_id):
            raise RefusalError("game_in_room")
        self.games.delete(game_id)
