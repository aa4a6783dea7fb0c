"""Paper for a child's sheets: a heading, the pictures of words, and cursive on Seyès ruling."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

from fpdf import Align

from engine import resources
from engine.phonics import pictures, spelling_lessons
from engine.printing.paper import ACCENT, INK, MM_PER_POINT, Box, Colour, Paper
from engine.reading import key_words
from engine.reading.steps import STEPS, Step

# Dark enough to come through a copier.
GREY = (95, 92, 88)
RULE = (150, 150, 150)
TO_TRACE = (165, 165, 165)
HEADING_HEIGHT = 21
TITLE_HEIGHT = 8
# Seyès ruling has a strong line at every fourth. Loops rise three spaces above it, and tails fall two below.
SPACES_IN_A_LINE, SPACES_ABOVE, SPACES_BELOW = 4, 3, 2
_CURSIVE = "playwrite-fr-trad-400"
# The font's small letters are half an em high, and must fill one space.
_SPACES_IN_AN_EM = 2


@cache
def _starts() -> dict[str, tuple[float, float]]:
    rows = resources.records("cursive_starts.tsv")
    return {row["letter"]: (int(row["x"]) / 1000, int(row["y"]) / 1000) for row in rows}


def start_of(letters: str) -> tuple[float, float]:
    """Where the pen lands, in ems."""
    return _starts()[unicodedata.normalize("NFD", letters)[0]]


class SchoolPaper(Paper):
    """`own_pictures` gives the code of the user's own picture of a word."""

    def __init__(
        self,
        title: str,
        language: str,
        own_pictures: pictures.Own = pictures.NONE,
        images: Callable[[str], bytes] = lambda _: b"",
    ) -> None:
        super().__init__(title, language, images)
        self._own_pictures = own_pictures
        self._widths: dict[tuple[str, bool], float] = {}

    def width_of(self, words: str, size: float, bold: bool) -> float:
        """A sheet measures each item at several sizes, to find the largest that fits."""
        if (words, bold) not in self._widths:
            self._widths[words, bold] = super().width_of(words, size, bold) / size
        return self._widths[words, bold] * size

    def blank_page(self) -> Box:
        """All of a page, for a sheet that draws its own heading."""
        room = self.page(" ")
        return Box(room.x, 9, room.width, room.y + room.height - 9)

    def picture_of(self, box: Box, word: str) -> None:
        self.picture(box, pictures.of(word, self._own_pictures))

    def rule(self, x: float, y: float, to_x: float, to_y: float, width: float = 0.2, colour: Colour = RULE) -> None:
        with self.pdf.local_context(draw_color=colour, line_width=width):
            self.pdf.line(x, y, to_x, to_y)

    def dot(self, x: float, y: float, radius: float, colour: Colour = INK) -> None:
        with self.pdf.local_context(fill_color=colour):
            self.pdf.circle(x, y, radius, style="F")

    def sign(self, x: float, y: float, step: Step) -> None:
        """It tells the teacher which difficulty a sheet is, and has no order that a child could see."""
        with self.pdf.local_context(draw_color=GREY, line_width=0.3):
            if step == STEPS[0]:
                self.pdf.polygon([(x - 1.7, y + 1.5), (x + 1.7, y + 1.5), (x, y - 1.5)])
            elif step == STEPS[1]:
                self.pdf.circle(x, y, 1.5)
            else:
                self.pdf.rect(x - 1.4, y - 1.4, 2.8, 2.8)

    def heading(self, room: Box, spellings: Sequence[str], about: str, name: str | None = "") -> Box:
        """The spellings, beside their key picture. With no `name` there is a blank for it, and with None nothing.

        Gives the room that is left.
        """
        x = room.x
        side = min(17, 54 / len(spellings))
        for spelling in spellings:
            if key_word := key_words.key_word(spelling):
                self.picture_of(Box(x, room.y, side, 17), key_word.word)
                x += side + 1
        letters = " · ".join(dict.fromkeys(map(spelling_lessons.letters_of, spellings)))
        right = Box(room.x + room.width - 72, room.y, 72, 6)
        self.line(Box(x + 2, room.y, right.x - x - 6, 16), letters, 42, bold=True, colour=ACCENT, align=Align.L)
        self.line(right, about, 11, colour=GREY, align=Align.R)
        if name:
            self.line(right._replace(y=room.y + 9, height=8), name, 16, align=Align.R)
        elif name is not None:
            self.name_line(room.y + 8.5)
        return room._replace(y=room.y + HEADING_HEIGHT, height=room.height - HEADING_HEIGHT)

    def title_of(self, box: Box, words: str) -> Box:
        """Opens one part of a sheet, and gives the room that is left."""
        self.rule(box.x, box.y, box.x + box.width, box.y)
        self.line(Box(box.x, box.y + 1, box.width, 6), words, 11, bold=True, colour=GREY, align=Align.L)
        return box._replace(y=box.y + TITLE_HEIGHT, height=box.height - TITLE_HEIGHT)

    def ruling(self, x: float, baseline: float, width: float, space: float, lines: int = 1) -> None:
        """So many strong lines from `baseline` down, with the thin ones around them."""
        for at in range(-SPACES_ABOVE, SPACES_IN_A_LINE * (lines - 1) + SPACES_BELOW + 1):
            y = baseline + at * space
            if at % SPACES_IN_A_LINE:
                self.rule(x, y, x + width, y, 0.12)
            else:
                self.rule(x, y, x + width, y, 0.25, GREY)

    def cursive_width(self, words: str, space: float) -> float:
        """It also sets the font."""
        if _CURSIVE not in self.pdf.fonts:
            self.pdf.add_font(_CURSIVE, "", resources.CONTENT / "fonts" / f"{_CURSIVE}.ttf")
        self.pdf.set_font(_CURSIVE, "", _SPACES_IN_AN_EM * space / MM_PER_POINT)
        # Shaping is what joins the letters.
        self.pdf.set_text_shaping(True)
        return float(self.pdf.get_string_width(words))

    def cursive(self, x: float, baseline: float, words: str, space: float, colour: Colour = INK) -> None:
        width = self.cursive_width(words, space)
        em = _SPACES_IN_AN_EM * space
        self.pdf.set_text_color(*colour)
        self.pdf.set_xy(x, baseline - 0.8 * em)
        self.pdf.cell(width, em, words)

    def starting_dot(self, x: float, baseline: float, letters: str, space: float) -> None:
        """It is ringed with white, so that it shows on a black letter in a photocopy."""
        right, up = start_of(letters)
        em = _SPACES_IN_AN_EM * space
        radius = max(0.6, 0.09 * em)
        self.dot(x + right * em, baseline - up * em, 1.3 * radius, (255, 255, 255))
        self.dot(x + right * em, baseline - up * em, radius, ACCENT)
