"""A4 paper in millimetres, with what every print draws: words, pictures and cards."""

import io
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from fontTools import subset
from fontTools.ttLib import TTFont
from fpdf import FPDF, Align

from engine import resources
from engine.phonics.marking import Letters
from engine.texts import text

T = TypeVar("T")
Colour = tuple[int, int, int]
INK = (43, 42, 51)
SOFT = (119, 114, 106)
LINE = (190, 184, 172)
ACCENT = (184, 64, 15)
SECOND = (29, 111, 138)
_SILENT = (140, 135, 128)
MARGIN = 12
TOP = 26
_NAME_WIDTH = 68
_SMALLEST_POINTS = 5
# A question mark would change what a note says.
_UNPRINTABLE = "□"
_FONTS = resources.CONTENT / "fonts"
# Tried in this order for a letter that Andika's Latin lacks.
_FALLBACKS = (
    "andika-latin-ext-400",
    "andika-vietnamese-400",
    "andika-cyrillic-400",
    "fallbacks/noto-*",
    "fallbacks/emoji-*",
)
# These only choose an emoji's style or skin, or join it to the next. Printed, each would be a box.
_EMOJI_MODIFIERS = re.compile("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]|\u200d(?=[\u2600-\u27bf\U0001f000-\U0001faff])")
MM_PER_POINT = 25.4 / 72

for _library in ("fontTools", "fpdf"):
    logging.getLogger(_library).setLevel(logging.ERROR)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def band(self, top: float, height: float) -> "Box":
        """A strip of it, by shares of its height."""
        return Box(self.x, self.y + top * self.height, self.width, height * self.height)

    def column(self, left: float, width: float) -> "Box":
        return Box(self.x + left * self.width, self.y, width * self.width, self.height)

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def grid(self, columns: int, rows: int) -> list["Box"]:
        return [
            self.band(row / rows, 1 / rows).column(column / columns, 1 / columns)
            for row in range(rows)
            for column in range(columns)
        ]


def rgb(code: str) -> Colour:
    return int(code[1:3], 16), int(code[3:5], 16), int(code[5:7], 16)


def _unifont_with(letters: set[int], path: Path) -> Path:
    """Unifont has every script, in pixels. Whole, it takes fpdf2 twenty seconds to load."""
    subsetter = subset.Subsetter(subset.Options(notdef_outline=True))
    subsetter.populate(unicodes=letters | {ord(_UNPRINTABLE)})
    with TTFont(_FONTS / "fallbacks" / "unifont.woff") as font:
        subsetter.subset(font)
        font.flavor = None
        font.save(path)
    return path


class Paper:
    """`images` gives a user's own picture by its code."""

    def __init__(self, title: str, language: str, images: Callable[[str], bytes] = lambda _: b"") -> None:
        self.title = title
        self.language = language
        self._images = images
        self.pdf = pdf = FPDF(format="A4")
        pdf.set_auto_page_break(False)
        pdf.set_title(title)
        pdf.set_lang(language)
        pdf.c_margin = 0
        pdf.add_font("andika", "", _FONTS / "andika-latin-400.woff")
        pdf.add_font("andika", "B", _FONTS / "andika-latin-700.woff")
        self._spare = [path for pattern in _FALLBACKS for path in sorted(_FONTS.glob(f"{pattern}.woff"))]
        self._fallbacks: list[str] = []
        self._folder: TemporaryDirectory[str] | None = None
        self._covered = {ord("\n"), *pdf.fonts["andika"].cmap}  # type: ignore[union-attr]

    def say(self, key: str, /, **facts: object) -> str:
        return text(key, self.language, **facts)

    def _fall_back_on(self, path: Path) -> None:
        self.pdf.add_font(path.stem, "", path)
        self._covered |= set(self.pdf.fonts[path.stem].cmap)  # type: ignore[union-attr]
        self._fallbacks.append(path.stem)
        self.pdf.set_fallback_fonts(self._fallbacks, exact_match=False)

    def _prepare(self, words: str, size: float, bold: bool, colour: Colour) -> str:
        """Sets the font, and gives the words as they can be printed: a sign that no font has becomes a square.

        Another font is loaded only when a letter needs it.
        """
        pdf = self.pdf
        words = _EMOJI_MODIFIERS.sub("", words)
        while self._spare and not self._covered.issuperset(map(ord, words)):
            self._fall_back_on(self._spare.pop(0))
        if missing := set(map(ord, words)) - self._covered:
            # fpdf2 reads the file again when it finishes, so the folder lasts as long as the paper.
            self._folder = self._folder or TemporaryDirectory()
            self._fall_back_on(_unifont_with(missing, Path(self._folder.name) / f"unifont{len(self._fallbacks)}.ttf"))
        # Shaping joins Arabic letters, orders right-to-left scripts and places accents; it is slow, so only then.
        pdf.set_text_shaping(any("\u0300" <= letter < "\u2000" for letter in words))
        pdf.set_font("andika", "B" if bold else "", size)
        pdf.set_text_color(*colour)
        return "".join(letter if ord(letter) in self._covered else _UNPRINTABLE for letter in words)

    def page(self, heading: str = "", landscape: bool = False) -> Box:
        """Starts a page, and gives the room under its heading."""
        self.pdf.add_page("L" if landscape else "P")
        width = self.pdf.w - 2 * MARGIN
        height = self.pdf.h
        self.line(Box(MARGIN, 11, width, 11), heading or self.title, 17, bold=True, align=Align.L)
        self.line(Box(MARGIN, height - 12, width, 4), self.say("print.credit"), 7, colour=SOFT)
        return Box(MARGIN, TOP, width, height - TOP - 14)

    def name_line(self, top: float = 12) -> None:
        """Where a child writes their name, in the top right corner."""
        box = Box(self.pdf.w - MARGIN - _NAME_WIDTH, top, _NAME_WIDTH, 9)
        self.line(box, self.say("print.name"), 12, align=Align.R)

    def line(
        self, box: Box, words: str, size: float, *, bold: bool = False, colour: Colour = INK, align: Align = Align.C
    ) -> None:
        """One line, made smaller if it would not fit."""
        words = self._prepare(words, size, bold, colour)
        self.pdf.set_font_size(size * min(1, box.width / max(self.pdf.get_string_width(words), 0.1)))
        self.pdf.set_xy(box.x, box.y)
        self.pdf.cell(box.width, box.height, words, align=align)

    def width_of(self, words: str, size: float, bold: bool) -> float:
        return float(self.pdf.get_string_width(self._prepare(words, size, bold, INK)))

    def set_text(self, x: float, baseline: float, words: str, size: float, bold: bool, colour: Colour) -> None:
        height = size * MM_PER_POINT
        words = self._prepare(words, size, bold, colour)
        self.pdf.set_xy(x, baseline - 0.8 * height)
        self.pdf.cell(None, height, words)

    def paragraph(self, box: Box, words: str, size: float, *, bold: bool = False, align: Align = Align.C) -> float:
        """Wrapped, and made smaller if it would not fit. Gives the height that it took."""
        words = self._prepare(words, size, bold, INK)
        while True:
            self.pdf.set_font_size(size)
            leading = size * MM_PER_POINT * 1.3
            lines = self.pdf.multi_cell(box.width, leading, words, dry_run=True, output="LINES")
            height: float = leading * len(lines)  # type: ignore[arg-type]
            if height <= box.height or size <= _SMALLEST_POINTS:
                break
            size *= 0.9
        space_above = (box.height - height) / 2 if align == Align.C else 0
        self.pdf.set_xy(box.x, box.y + space_above)
        self.pdf.multi_cell(box.width, leading, words, align=align)
        return height

    def word(self, box: Box, letters: Sequence[Letters], size: float) -> None:
        """The sound is bold as well as coloured, for a black-and-white printer."""

        def widths(size: float) -> list[float]:
            return [
                self.pdf.get_string_width(self._prepare(run.text, size, run.role == "sound", INK)) for run in letters
            ]

        size *= min(1, box.width / max(sum(widths(size)), 0.1))
        x = box.x + (box.width - sum(widths(size))) / 2
        for run, width in zip(letters, widths(size), strict=True):
            colour = {"sound": ACCENT, "silent": _SILENT}.get(run.role, INK)
            self.line(Box(x, box.y, width + 0.01, box.height), run.text, size, bold=run.role == "sound", colour=colour)
            x += width

    def drawing(self, box: Box, path: Path, ratio: float = 1) -> None:
        width = min(box.width, box.height * ratio)
        x = box.x + (box.width - width) / 2
        y = box.y + (box.height - width / ratio) / 2
        with self.pdf.rect_clip(x, y, width, width / ratio), self.pdf.local_context(fill_color=0, draw_color=0):
            self.pdf.image(str(path), x, y, width, width / ratio)

    def picture(self, box: Box, code: str) -> None:
        if code.startswith(resources.OWN):
            if photo := self._images(code):
                self.pdf.image(io.BytesIO(photo), *box, keep_aspect_ratio=True)
        elif resources.has_picture(code):
            self.drawing(box, resources.picture_path(code))

    def frame(
        self, box: Box, colour: Colour = LINE, width: float = 0.3, fill: Colour | None = None, radius: float = 0
    ) -> None:
        with self.pdf.local_context(draw_color=colour, line_width=width, fill_color=fill or 255):
            self.pdf.rect(*box, style="DF" if fill else "D", round_corners=bool(radius), corner_radius=radius)

    def cards(self, items: Sequence[T], columns: int, rows: int, heading: str = "") -> Iterator[tuple[Box, T]]:
        """A box for each item, with lines to cut along, over as many pages as it takes."""
        for start in range(0, len(items), columns * rows):
            for box, item in zip(self.page(heading).grid(columns, rows), items[start:], strict=False):
                self.frame(box)
                yield box.inset(3), item

    def finish(self) -> bytes:
        with self._folder or nullcontext():
            return bytes(self.pdf.output())
