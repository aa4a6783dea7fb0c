"""The public `analyse`, whose result draws itself in a notebook."""

from collections.abc import Iterable

from engine.reading import colouring
from engine.reading.analysis import Analysis, place_words
from engine.reading.decodable import Knowledge
from engine.texts import text as worded


class DrawnAnalysis(Analysis):
    def _repr_html_(self) -> str:
        share = worded("texts.share", "fr", share=int(100 * self.decodable))
        drawn = colouring.as_html(self, colouring.Style(), marked=True)
        return f'<div style="background:#fff;padding:.5em;color:{colouring.INK}">{drawn}<p>{share}</p></div>'


def analyse(text: str, taught: Iterable[str] | None = None, sight_words: Iterable[str] | None = ()) -> Analysis:
    """`taught` holds labels of spellings.tsv; None means everything."""
    knowledge = Knowledge.of(taught, sight_words)
    return DrawnAnalysis(text, place_words(text), knowledge)
