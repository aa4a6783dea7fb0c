"""Blocks of text, each set under the one before. Heights are in millimetres."""

from collections.abc import Collection, Sequence

from fpdf import Align

from engine.printing.paper import LINE, MM_PER_POINT, SOFT, Box, Paper

SMALL_PRINT = 4
_HEADING = 7.5
_TEXT_POINTS = 9
_LEADING = 1.3
_AFTER_A_PARAGRAPH = 0.6
# Wrapping between words leaves the end of each line empty.
_WRAPPING_LOSS = 1.06
_SHADE = (238, 232, 222)


class Column:
    def __init__(self, paper: Paper, room: Box) -> None:
        self.paper = paper
        self.room = room
        self.y = room.y

    @property
    def height_left(self) -> float:
        return self.room.y + self.room.height - self.y

    def take(self, height: float) -> Box:
        box = Box(self.room.x, self.y, self.room.width, height)
        self.y += height
        return box

    def part(self, left: float, width: float) -> "Column":
        """A narrower column from here down, by shares of this one's width."""
        return Column(self.paper, Box(self.room.x, self.y, self.room.width, self.height_left).column(left, width))

    def heading(self, words: str) -> None:
        self.paper.line(self.take(_HEADING).band(0.25, 0.7), words, 11.5, bold=True, align=Align.L)

    def height_of(self, words: str, size: float = _TEXT_POINTS, bold: bool = False) -> float:
        lines = 1 + self.paper.width_of(words, size, bold) * _WRAPPING_LOSS // self.room.width
        return lines * size * MM_PER_POINT * _LEADING + _AFTER_A_PARAGRAPH

    def paragraph(self, words: str, size: float = _TEXT_POINTS, *, bold: bool = False, most: float = 14) -> None:
        """In smaller letters if it would be higher than `most`."""
        if words:
            box = self.take(min(self.height_of(words, size, bold), most))
            self.paper.paragraph(box, words, size, bold=bold, align=Align.L)

    def small_print(self, words: str) -> None:
        self.paper.line(self.take(SMALL_PRINT), words, 7.5, colour=SOFT, align=Align.L)

    def table(
        self,
        rows: Sequence[Sequence[str]],
        widths: Sequence[float],
        row_height: float,
        shaded: Collection[tuple[int, int]] = (),
    ) -> None:
        """The first row is the header. `widths` are shares, and `shaded` holds cells by row and column."""
        for row_number, cells in enumerate(rows):
            line = self.take(row_height)
            left = 0.0
            for column_number, (words, width) in enumerate(zip(cells, widths, strict=True)):
                box = line.column(left, width)
                is_shaded = (row_number, column_number) in shaded
                if is_shaded:
                    self.paper.frame(box.inset(0.2), _SHADE, 0.1, _SHADE)
                self.paper.line(
                    box.column(0, 0.94).inset(0.5), words, 8.5, bold=is_shaded or not row_number, align=Align.L
                )
                left += width
            self.paper.frame(line.band(1, 0), LINE, 0.15)
