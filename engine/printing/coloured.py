"""A coloured text, flowing over pages."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from engine.printing.paper import INK, MM_PER_POINT, Box, Paper, rgb
from engine.reading.colouring import HIGHLIGHT, LIAISON, Run, Stretch, Style, syllables_to_count

# A run of more letters may not fit on a line, so it can break anywhere.
_LONGEST_UNBROKEN_RUN = 20
_SPACES_IN_A_TAB = 4
# How far the arc of a liaison reaches under the letters that it joins, in ems.
_LIAISON_REACH = 0.22


class _Piece(NamedTuple):
    """A run, with the number of its syllable if it is in one. The space that a `liaison` crosses has no text."""

    run: Run
    syllable: int | None = None
    liaison: bool = False


def _chunks(stretches: Iterable[Stretch]) -> Iterator[list[_Piece] | str]:
    """What must stay on one line, or else white space."""
    chunk: list[_Piece] = []
    count = 0
    for number, syllables, elided, liaison in stretches:
        if number is not None:
            chunk += [_Piece(run, at) for at, runs in enumerate(syllables, count) for run in runs]
            count += syllables_to_count(len(syllables), elided)
            continue
        (run,) = syllables[0]
        if liaison:
            chunk.append(_Piece(run._replace(text=run.text.strip()), liaison=True))
            continue
        text = re.sub(r" (?=[?!:;»])|(?<=«) ", "\u00a0", run.text.replace("\r\n", "\n"))
        for bit in filter(None, re.split(r"([ \t\n\r])", text)):
            if bit in " \t\n\r":
                yield from (chunk, bit)
                chunk = []
            else:
                chunk.append(_Piece(run._replace(text=bit)))
    yield chunk


def _breakable(run: Run) -> list[Run]:
    if len(run.text) > _LONGEST_UNBROKEN_RUN:
        return [run._replace(text=letter) for letter in run.text]
    return [run]


def _line_height(style: Style) -> float:
    """In ems."""
    height = 1.55
    if style.arcs:
        height += 0.25
    if style.wide:
        height += 0.35
    return height


class Flow:
    """Text that runs down a page and on to the next. `y` is where the next line starts."""

    def __init__(self, paper: Paper, room: Box, heading: str = "") -> None:
        self._paper = paper
        self._heading = heading
        self.room = room
        self.y = room.y
        self._width = cache(paper.width_of)

    def make_room(self, height: float) -> None:
        if self.y + height > self.room.y + self.room.height:
            self.room = self._paper.page(self._heading)
            self.y = self.room.y

    def _letters(self, run: Run, style: Style) -> list[str]:
        """Wide spacing sets them one by one, and so does a run too long for a line."""
        text = unicodedata.normalize("NFC", run.text).replace("\u00ad", "").replace("\u202f", "\u00a0")
        return list(text) if (style.wide and text.isprintable()) or len(text) > _LONGEST_UNBROKEN_RUN else [text]

    def _advance(self, run: Run, style: Style) -> float:
        gap = 0.1 * style.size * MM_PER_POINT if style.wide else 0
        return sum(self._width(text, style.size, run.highlighted) + gap for text in self._letters(run, style))

    def _draw(self, run: Run, x: float, style: Style) -> float:
        paper = self._paper
        em = style.size * MM_PER_POINT
        width = self._advance(run, style)
        if run.highlighted:
            paper.frame(Box(x, self.y + 0.08 * em, width, 1.2 * em), INK, 0.15, fill=rgb(HIGHLIGHT), radius=0.8)
        if run.silent:
            with paper.pdf.local_context(fill_color=rgb(run.colour)):
                paper.pdf.circle(x + width / 2, self.y + 1.17 * em, 0.05 * em, style="F")
        for text in self._letters(run, style):
            paper.set_text(x, self.y + em, text, style.size, run.highlighted, rgb(run.colour))
            x += self._advance(run._replace(text=text), style)
        return x

    def _arc(self, left: float, right: float, em: float) -> None:
        top = self.y + 1.24 * em
        pdf = self._paper.pdf
        with pdf.local_context(draw_color=INK, line_width=0.3):
            pdf.bezier([(left + 0.2, top), ((left + right) / 2, top + 0.55 * em), (right - 0.2, top)], style="D")

    def _liaison(self, left: float, right: float, em: float) -> None:
        reach = _LIAISON_REACH * em
        # It stays above the arcs of the syllables.
        top = self.y + 1.06 * em
        pdf = self._paper.pdf
        with pdf.local_context(draw_color=rgb(LIAISON), line_width=0.06 * em, stroke_cap_style="ROUND"):
            pdf.bezier([(left - reach, top), ((left + right) / 2, top + 0.28 * em), (right + reach, top)], style="D")

    def write(self, stretches: Iterable[Stretch], style: Style, space: float = 1) -> None:
        """`space` widens the gaps between words."""
        em = style.size * MM_PER_POINT
        leading = em * _line_height(style)
        space_width = em * space * (0.8 if style.wide else 0.4)
        x = self.room.x
        self.make_room(leading)

        def new_line() -> float:
            self.y += leading
            return self.room.x

        def width(piece: _Piece) -> float:
            return self._advance(piece.run, style) if piece.run.text else space_width

        for chunk in _chunks(stretches):
            if isinstance(chunk, str):
                if chunk in "\r\n":
                    x = new_line()
                else:
                    x += space_width * _SPACES_IN_A_TAB if chunk == "\t" else space_width
                continue
            right = self.room.x + self.room.width
            if x > self.room.x and x + sum(map(width, chunk)) > right:
                x = new_line()
            for syllable, pieces in groupby(chunk, key=lambda piece: piece.syllable):
                left = x
                for piece in pieces:
                    if piece.liaison:
                        if piece.run.text:
                            self._draw(piece.run, x, style)
                        self._liaison(x, x + width(piece), em)
                        x += width(piece)
                        continue
                    for run in _breakable(piece.run):
                        if x + self._advance(run, style) > right + 0.1:
                            left = x = new_line()
                        self.make_room(leading)
                        x = self._draw(run, x, style)
                if syllable is not None and style.arcs:
                    self._arc(left, x, em)
        self.y += leading


def text_pdf(title: str, stretches: Iterable[Stretch], style: Style, language: str) -> bytes:
    paper = Paper(title, language)
    Flow(paper, paper.page()).write(stretches, style)
    return paper.finish()
