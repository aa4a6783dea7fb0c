"""What a therapist asks to print, the words that it takes, what it leaves out, and its PDF."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from engine.errors import RefusalError
from engine.exercises import speech_words
from engine.exercises.assignment import Assignment
from engine.phonics import naming
from engine.phonics.naming import Item
from engine.phonics.own import OwnWords
from engine.phonics.search import Word
from engine.phonics.sets import PhonemeCard
from engine.printing import selection
from engine.texts import Phrase, phrase
from engine.therapy import patient_material
from engine.tictacboum import dealing
from engine.tictacboum.settings import SOUND_KINDS, Kind, Settings

OF_WORDS = ("cards", "pairs", "lotto", "where")
DOCUMENTS = (*OF_WORDS, "deck")
MAX_CARDS = 240
LOTTO_CARDS = 24
MAX_SOUNDS = 8
_FEWEST_TILES = {"lotto": 8}
_MOST_WORDS_IN_A_NOTE = 40
Tile = tuple[Item, ...]


@dataclass(frozen=True)
class Order:
    """`words`, when given, replace those that the set would choose. `images` gives a user's picture by its code.

    With a `patient`, the words and the pairs are those of their visits, whatever the `level`.
    """

    document: str
    title: str
    cards: tuple[PhonemeCard, ...]
    level: str = "CE"
    count: int = 24
    words: tuple[Word, ...] | None = None
    with_words: bool = True
    with_topics: bool = False
    own: OwnWords = field(default_factory=OwnWords)
    images: Callable[[str], bytes] = lambda _: b""
    patient: Assignment | None = None

    @property
    def _most_tiles(self) -> int:
        if self.document == "lotto":
            return LOTTO_CARDS
        return self.count if self.words is None else MAX_CARDS

    @property
    def _cards(self) -> tuple[PhonemeCard, ...]:
        return self.cards[:MAX_SOUNDS] if self.document in ("pairs", "where") else self.cards

    @property
    def _settings(self) -> Settings:
        kinds: tuple[Kind, ...] = (*SOUND_KINDS, "theme", "picture") if self.with_topics else SOUND_KINDS
        return Settings(self.cards, kinds, level=self.level)

    def _patient_s_tiles(self, patient: Assignment) -> list[Tile]:
        if self.document == "pairs":
            return list(patient_material.pairs(patient, self._cards)[: self.count])
        if self.document == "where":
            items = selection.for_a_patient_to_listen_for(self._cards, patient, self.count)
        else:
            items = patient_material.words(patient)[: self._most_tiles]
        return [(item,) for item in items]

    @cached_property
    def _tiles(self) -> list[Tile]:
        if self.patient:
            return self._patient_s_tiles(self.patient)
        cards = self._cards
        own = self.own
        if self.document == "pairs":
            return list(selection.minimal_pairs(cards, self.level, own)[: self.count])
        if self.document != "where":
            listed = [naming.placed(word, cards, own) for word in self.words or ()]
            items = (selection.from_set(cards, self.level, own) if self.words is None else listed)[: self._most_tiles]
        elif self.words is None:
            items = selection.to_listen_for(cards, self.level, self.count, own)
        else:
            asked = ((word, card.sound) for card in cards for word in self.words[:MAX_CARDS])
            items = [
                naming.item(word, sound, own=own) for word, sound in asked if selection.has_one_answer(word, sound)
            ]
        return [(item,) for item in items]

    def tiles(self) -> list[Tile]:
        """One for each card. Refuses an order with too few."""
        if self.document == "deck":
            return []
        if self.document == "where" and not self.cards:
            raise RefusalError("no_sounds")
        found = len(self._tiles)
        fewest = _FEWEST_TILES.get(self.document, 1)
        if found < fewest:
            raise RefusalError("no_pairs" if self.document == "pairs" else "too_few_words", n=found, fewest=fewest)
        return self._tiles

    def left_out(self) -> list[Phrase]:
        if self.document == "deck":
            playable = dealing.playable_cards(self._settings)
            hard = [card.sound for card in self.cards if card not in playable]
            return [phrase("print.hard_sounds", sounds=hard)] if hard else []
        items = [item for tile in self._tiles for item in tile]
        words = self.words or ()
        notes = []
        if beyond := [card.sound for card in self.cards[len(self._cards) :]]:
            notes.append(phrase("print.first_sounds", n=MAX_SOUNDS, sounds=beyond))
        if extra := [word.word for word in words[self._most_tiles :]]:
            notes.append(
                phrase("print.first_only", n=self._most_tiles, more=len(extra), words=extra[:_MOST_WORDS_IN_A_NOTE])
            )
        if self.document == "where":
            for card in self._cards:
                unsure = [word.word for word in words[:MAX_CARDS] if not selection.has_one_answer(word, card.sound)]
                if unsure:
                    notes.append(phrase("print.unsure", sound=card.sound, words=unsure))
        if self.words is None:
            used = {item.sound for item in items}
            if unused := [card.sound for card in self._cards if card.sound not in used]:
                notes.append(phrase("print.no_word_for", sounds=unused))
            asked = self._most_tiles * (len(self._cards) if self.document == "where" else 1)
            if len(self._tiles) < asked:
                notes.append(phrase("print.fewer", n=len(self._tiles), asked=asked))
        if self.patient and self.document != "pairs" and (off := speech_words.left_out(self.patient)):
            notes.append(phrase("visit.list_left_out", n=len(off), words=off[:_MOST_WORDS_IN_A_NOTE]))
        bare = list(dict.fromkeys(item.word.word for item in items if not item.picture))
        if bare and (self.words or self.patient):
            notes.append(phrase("print.no_picture", n=len(bare), words=bare[:_MOST_WORDS_IN_A_NOTE]))
        return notes

    def pdf(self, language: str) -> bytes:
        # fpdf2 takes a third of a second to load, which a page that only previews should not wait for.
        from engine.printing import deck, worksheets
        from engine.printing.paper import Paper

        paper = Paper(self.title, language, self.images)
        tiles = self.tiles()
        items = [tile[0] for tile in tiles]
        if self.document == "cards":
            worksheets.word_cards(paper, items, self.with_words)
        elif self.document == "pairs":
            worksheets.pair_cards(paper, [(tile[0], tile[1]) for tile in tiles])
        elif self.document == "lotto":
            worksheets.lotto(paper, items, self.with_words)
        elif self.document == "where":
            worksheets.listening_sheet(paper, items)
        else:
            deck.deck(paper, self._settings)
        return paper.finish()
