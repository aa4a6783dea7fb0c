"""The words that users taught the judge."""

from dataclasses import replace

from engine.phonics import typed_text
from engine.phonics.own import OwnWord, OwnWords, as_typed
from engine.record_kinds import Erased, Layout, RecordKind
from engine.store.changes import Changes
from engine.store.database import Database
from engine.store.shelves import EVERY_CLASS, DatedShelf

Words = tuple[OwnWord, ...]


def _forgetting(words: Words, erased: Erased) -> Words:
    kept = (word for word in words if erased.blank(word.word) == word.word)
    return tuple(replace(word, fits=tuple(map(erased.blank, word.fits))) for word in kept)


LEARNT: RecordKind[Words] = RecordKind(
    "own-words",
    tuple[OwnWord, ...],
    by_class=True,
    forgetting=_forgetting,
    layout=Layout(
        lambda words: {f"word/{word['word']}": word for word in words},
        lambda fields: [fields[name] for name in sorted(fields)],
    ),
    worded=lambda _, word: as_typed(word.get("sounds", "")) or word["word"],
)


def _owner(class_id: int | None) -> str:
    return EVERY_CLASS if class_id is None else str(class_id)


class Learnt(DatedShelf[Words]):
    """By class id, or under EVERY_CLASS."""

    def __init__(self, database: Database, changes: Changes) -> None:
        super().__init__(database, changes, LEARNT)

    def of(self, class_id: int | None) -> OwnWords:
        words: dict[str, OwnWord] = {}
        for word in (word for name in (EVERY_CLASS, str(class_id)) for word in self.get(name) or ()):
            known = words.get(typed_text.key(word.word), OwnWord(word.word))
            words[typed_text.key(word.word)] = OwnWord(known.word, known.sounds or word.sounds, known.fits + word.fits)
        return OwnWords(words)

    def add(self, word: OwnWord, class_id: int | None) -> None:
        with self._database.transaction():
            words = {known.word: known for known in self.get(_owner(class_id)) or ()}
            known = words.get(word.word, word)
            fits = tuple(dict.fromkeys((*known.fits, *word.fits)))
            words[word.word] = OwnWord(word.word, word.sounds or known.sounds, fits)
            self.put(_owner(class_id), tuple(words.values()))

    def has_sounds(self, word: str) -> bool:
        """Whether every class was taught how it is said."""
        known = self.of(None).words.get(typed_text.key(word))
        return bool(known and known.sounds)

    def forget_sounds(self, word: str) -> None:
        """Those taught to every class, whatever its capitals. The rounds that accepted it still do."""
        with self._database.transaction():
            words = (
                replace(known, sounds="") if typed_text.key(known.word) == typed_text.key(word) else known
                for known in self.get(EVERY_CLASS) or ()
            )
            self.put(EVERY_CLASS, tuple(known for known in words if known.sounds or known.fits))

    def take_back(self, word: OwnWord, class_id: int | None) -> None:
        """What else is known of the word stays."""
        with self._database.transaction():
            words = {known.word: known for known in self.get(_owner(class_id)) or ()}
            if known := words.pop(word.word, None):
                known = replace(known, fits=tuple(fit for fit in known.fits if fit not in word.fits))
                if known.sounds or known.fits:
                    words[word.word] = known
                self.put(_owner(class_id), tuple(words.values()))
