"""Reading sheets."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from math import ceil
from typing import NamedTuple

from fpdf import Align

from engine.phonics import pictures, spelling_lessons
from engine.printing import cursive
from engine.printing.coloured import Flow
from engine.printing.paper import ACCENT, MM_PER_POINT, Box, Paper
from engine.printing.school_paper import GREY, RULE, TITLE_HEIGHT, SchoolPaper
from engine.reading import analyse, analysis, colouring, key_words
from engine.reading.colouring import TIE, Style
from engine.reading.corrections import Corrections
from engine.reading.decodable import Knowledge
from engine.reading.pack_choices import PackChoices
from engine.reading.picture_work import ToHear, ToSpot
from engine.reading.sheets import Sheet

_SIZES = {"syllable": 30, "word": 24, "sentence": 22}
_SMALLEST_SIZE = 10
# In ems: the height of a line, and the gaps between the words of a list and of a sentence.
_LEADING = 1.55
_LIST_GAP = 0.9
_SENTENCE_GAP = 0.5
_MOST_COLUMNS = {"drill": 8, "syllable": 6, "sight": 6}
_COLUMNS_OF_WORDS = 4
_COLUMNS_TO_SPOT = 8
# A parent who is not told would take these for mistakes. Without them, homework needs no titles.
_TO_BE_ANNOUNCED = ("pseudo-word", "sight")
# In millimetres: the note to parents, and the most that a part grows by to fill its page.
_FOOT = 19
_MOST_AIR = 40


class _Part(NamedTuple):
    """`height` is the least that it needs under its title, if it has one."""

    title: str
    height: float
    draw: Callable[[Box], None]

    @property
    def full_height(self) -> float:
        return self.height + (TITLE_HEIGHT if self.title else 0)


def _for_home(paper: SchoolPaper, box: Box, sheet: Sheet) -> None:
    paper.frame(box, RULE, radius=2)
    inside = box.inset(2)
    note = "pack_page.parents_listening" if sheet.to_hear else "pack_page.parents"
    paper.paragraph(inside.column(0, 0.72), paper.say(note), 9, align=Align.L)
    foot = inside.column(0.75, 0.25)
    paper.line(foot.band(0, 0.4), paper.say("pack_page.times"), 10, align=Align.L)
    for at in range(3):
        paper.frame(Box(foot.x + 22 + 7 * at, foot.y + 0.5, 5, 5), GREY)
    paper.line(foot.band(0.55, 0.4), paper.say("sheet.signature"), 10, align=Align.L)


def _write(paper: Paper, x: float, y: float, width: float, item: str, style: Style, liaisons: bool = False) -> float:
    """Gives the height that it took."""
    flow = Flow(paper, Box(x, y, width, paper.pdf.h))
    read = analysis.of(item, Knowledge(), corrections=Corrections(finds_liaisons=liaisons))
    flow.write(colouring.stretches(read, style), style, 1.2)
    return flow.y - y


def _centred(paper: Paper, box: Box, item: str, style: Style) -> None:
    x = box.x + (box.width - paper.width_of(item, style.size, False)) / 2
    _write(paper, x, box.y + box.height / 2 - 0.7 * style.size * MM_PER_POINT, paper.pdf.w, item, style)


def _grid(paper: Paper, items: Sequence[str], size: float, width: float, most: int) -> tuple[int, int]:
    """Columns and rows, with the rows about equally full."""
    widest = max(paper.width_of(item, size, False) for item in items) + _LIST_GAP * size * MM_PER_POINT
    rows = ceil(len(items) / max(1, min(most, int(width / widest))))
    return ceil(len(items) / rows), rows


def _list(paper: Paper, box: Box, items: Sequence[str], grid: tuple[int, int], style: Style) -> None:
    for cell, item in zip(box.grid(*grid), items, strict=False):
        _centred(paper, cell, item, style)


@lru_cache(maxsize=256)
def _unbroken(sentence: str) -> list[str]:
    """Its words. Those that a liaison joins stay on one line, so they count as one, with about a gap between them."""
    return [words.replace(TIE, "  ") for words in colouring.as_text(analyse(sentence)).split()]


def _sentences_height(paper: Paper, sentences: Sequence[str], size: int, width: float) -> float:
    em = size * MM_PER_POINT
    lines = (_lines(paper, _unbroken(sentence), size, em * _SENTENCE_GAP, width - 8) for sentence in sentences)
    return sum(map(len, lines)) * _LEADING * em


def _sentences(paper: SchoolPaper, box: Box, sentences: Sequence[str], style: Style, liaisons: bool) -> None:
    air = (box.height - _sentences_height(paper, sentences, style.size, box.width)) / (len(sentences) + 1)
    y = box.y
    for sentence in sentences:
        y += air
        paper.dot(box.x + 1.5, y + 0.72 * style.size * MM_PER_POINT, 0.7, GREY)
        y += _write(paper, box.x + 6, y, box.width - 6, sentence, style, liaisons)


def _to_match(paper: SchoolPaper, box: Box, words: Sequence[str], style: Style, is_pointed_at: bool) -> None:
    """The pictures are in another order, so that the words must be read. At home, nothing is joined with a pencil."""
    rng = random.Random(" ".join(words))
    shuffled = list(words)
    while len(words) > 1 and any(map(str.__eq__, shuffled, words)):
        rng.shuffle(shuffled)
    cells = box.grid(len(words), 1)
    widest = max(paper.width_of(word, style.size, False) for word in words)
    style = replace(style, size=min(style.size, int(style.size * (cells[0].width - 4) / widest)))
    line = _LEADING * style.size * MM_PER_POINT
    between = 0 if is_pointed_at else 0.36 * (box.height - line)
    for cell, word, pictured in zip(cells, words, shuffled, strict=True):
        _centred(paper, cell._replace(height=line), word, style)
        top = cell.y + line + between
        paper.picture_of(Box(cell.x, top + 1, cell.width, min(28, cell.height - line - between - 2)), pictured)
        if not is_pointed_at:
            for y in (cell.y + line + 0.5, top):
                paper.dot(cell.x + cell.width / 2, y, 0.8)


def _to_hear(paper: SchoolPaper, box: Box, asked: ToHear) -> None:
    """The adult says their names, which are printed too small to be taken for reading."""
    for cell, word in zip(box.grid(len(asked.words), 1), asked.words, strict=True):
        paper.picture_of(Box(cell.x + 2, cell.y, cell.width - 4, cell.height - 5), word)
    names = paper.say("pack_page.to_say", words=asked.words)
    paper.line(Box(box.x, box.y + box.height - 5, box.width, 4), names, 8, colour=GREY, align=Align.R)


def to_spot(paper: SchoolPaper, box: Box, asked: ToSpot, is_key: bool = False, size: int = 24) -> None:
    cells = box.band(0, 0.95).grid(*_grid(paper, asked.among, size, box.width, _COLUMNS_TO_SPOT))
    for cell, item in zip(cells, asked.among, strict=False):
        paper.line(cell, item, size)
        if is_key and item == asked.letters:
            paper.frame(cell.column(0.15, 0.7).inset(0.5), ACCENT, 0.7, radius=3)


def _parts(
    paper: SchoolPaper, sheet: Sheet, size: int, width: float, choices: PackChoices, is_homework: bool
) -> list[_Part]:
    coloured = choices.coloured
    em = size * MM_PER_POINT
    helped = Style(colours=coloured, silent=coloured, size=size, splits_doubles=sheet.splits_doubles)
    # Alone, "re" is said in full, and a sight word is not taken apart.
    plain = Style(colours=False, silent=False, size=size)
    how = "point" if is_homework else "pencil"
    parts = []
    if heard := sheet.to_hear:
        letters = spelling_lessons.letters_of(heard.spelling).split()[0]
        key_word = key_words.key_word(heard.spelling)
        like = paper.say("pack_page.as_in", word=key_word.word) if key_word else ""
        title = paper.say(f"pack_page.hear_{how}", letters=letters, like=like)
        parts.append(_Part(title, 3.4 * em, partial(_to_hear, paper, asked=heard)))
    if sought := sheet.to_spot:
        _, rows = _grid(paper, sought.among, size, width, _COLUMNS_TO_SPOT)
        title = paper.say(f"pack_page.spot_{how}", letters=sought.letters)
        parts.append(_Part(title, rows * _LEADING * em, partial(to_spot, paper, asked=sought, size=size)))
    for at, (kind, items) in enumerate(sheet.sections.items()):
        title = paper.say("pack_page.drill" if kind == "drill" else f"sheet.{kind}")
        if is_homework and sheet.sections.keys().isdisjoint(_TO_BE_ANNOUNCED):
            title = "" if at else paper.say("pack_page.aloud")
        if kind == "sentence":
            drawing = partial(_sentences, paper, sentences=items, style=helped, liaisons=sheet.marks_liaisons)
            parts.append(_Part(title, _sentences_height(paper, items, size, width), drawing))
        else:
            grid = _grid(paper, items, size, width, _MOST_COLUMNS.get(kind, _COLUMNS_OF_WORDS))
            style = helped if kind in ("word", "pseudo-word") else plain
            parts.append(
                _Part(title, grid[1] * _LEADING * em, partial(_list, paper, items=items, grid=grid, style=style))
            )
    if sheet.to_match:
        drawing = partial(_to_match, paper, words=sheet.to_match, style=helped, is_pointed_at=is_homework)
        parts.append(_Part(paper.say(f"pack_page.match_{how}"), _LEADING * em + (17 if is_homework else 33), drawing))
    if sheet.sections.keys() <= {"drill"} and not is_homework:
        drawing = partial(cursive.lines_of_letters, paper, spelling=sheet.spellings[-1], space=choices.ruling)
        parts.append(_Part(paper.say("pack_page.write"), 7 * choices.ruling, drawing))
    return parts


def draw(
    paper: SchoolPaper,
    room: Box,
    sheet: Sheet,
    about: str,
    choices: PackChoices,
    is_homework: bool = False,
    has_a_sign: bool = True,
) -> None:
    """In the largest size that fits. A child's own sheet has no sign of its difficulty."""
    if has_a_sign and not sheet.name:
        paper.sign(room.x + 2, paper.pdf.h - 10, sheet.step)
    room = paper.heading(room, sheet.spellings, about, sheet.name)
    if is_homework:
        room = room._replace(height=room.height - _FOOT - 1)
        _for_home(paper, Box(room.x, room.y + room.height + 1, room.width, _FOOT), sheet)
    for size in range(_SIZES[sheet.step], _SMALLEST_SIZE - 1, -2):
        parts = _parts(paper, sheet, size, room.width, choices, is_homework)
        spare = room.height - sum(part.full_height for part in parts)
        if spare >= 0:
            break
    y = room.y
    for part in parts:
        share = part.height / sum(other.height for other in parts)
        box = Box(room.x, y, room.width, part.full_height + min(_MOST_AIR, spare * share))
        part.draw(paper.title_of(box, part.title) if part.title else box)
        y += box.height


def reading_sheets(
    sheets: Sequence[Sheet],
    homework: bool,
    coloured: bool,
    language: str,
    own_pictures: pictures.Own = pictures.NONE,
    images: Callable[[str], bytes] = lambda _: b"",
) -> bytes:
    paper = SchoolPaper("", language, own_pictures, images)
    paper.pdf.set_title(paper.say("sheet.title", label=sheets[0].spellings))
    for sheet in sheets:
        draw(paper, paper.blank_page(), sheet, "", PackChoices(coloured=coloured), homework)
    return paper.finish()


def _lines(paper: Paper, words: Sequence[str], size: float, gap: float, width: float) -> list[list[str]]:
    lines: list[list[str]] = [[]]
    used = 0.0
    for word in words:
        needed = paper.width_of(word, size, False)
        if lines[-1] and used + needed > width:
            lines.append([])
            used = 0
        lines[-1].append(word)
        used += needed + gap
    return lines
