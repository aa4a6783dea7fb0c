"""What a therapist asks to print, the words that it takes, and its PDF."""

from dataclasses import dataclass

from engine.errors import RefusalError
from engine.phonics.search import Word
from engine.phonics.sets import PhonemeCard
from engine.printing import selection
from engine.printing.selection import Item
from engine.tictacboum.settings import SOUND_KINDS, Kind, Settings

DOCUMENTS = ("cards", "pairs", "lotto", "where", "deck")
MAX_CARDS = 240
_FEWEST = {"lotto": 8}


@dataclass(frozen=True)
class Order:
    """`words`, when given, replace those that the set would choose."""

    document: str
    title: str
    cards: tuple[PhonemeCard, ...]
    level: str = "CE"
    count: int = 24
    words: tuple[Word, ...] | None = None
    with_words: bool = True
    with_topics: bool = False

    def tiles(self) -> list[tuple[Item, ...]]:
        """One tuple for each card. Refuses an order with too few."""
        if self.document == "deck":
            return []
        if self.document == "pairs":
            found: list[tuple[Item, ...]] = list(selection.minimal_pairs(self.cards, self.level, self.count))
        else:
            spare = 3 if self.document == "where" else 1
            items = selection.from_set(self.cards, self.level, self.count * spare)
            items = items if self.words is None else selection.from_list(self.words[:MAX_CARDS], self.cards)
            items = selection.locatable(items) if self.document == "where" else items
            found = [(item,) for item in items[: self.count if self.words is None else MAX_CARDS]]
        fewest = _FEWEST.get(self.document, 1)
        if len(found) < fewest:
            raise RefusalError("no_pairs" if self.document == "pairs" else "too_few_words", n=len(found), fewest=fewest)
        return found[:24] if self.document == "lotto" else found

    def pdf(self, language: str) -> bytes:
        # fpdf2 takes a third of a second to load, which a page that only previews should not wait for.
        from engine.printing import deck, worksheets
        from engine.printing.paper import Paper

        paper, tiles = Paper(self.title, language), self.tiles()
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
            kinds: tuple[Kind, ...] = (*SOUND_KINDS, "theme", "picture") if self.with_topics else SOUND_KINDS
            deck.deck(paper, Settings(self.cards, kinds, level=self.level))
        return paper.finish()
