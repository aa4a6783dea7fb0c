"""The written sheet, and its key."""

from collections.abc import Sequence
from itertools import count

from fpdf import Align

from engine.pack.written import BLOCKS, Asked, Block, Written
from engine.printing import cursive, reading_sheets
from engine.printing.paper import ACCENT, INK, MM_PER_POINT, Box
from engine.printing.school_paper import (
    GREY,
    HEADING_HEIGHT,
    RULE,
    SPACES_ABOVE,
    SPACES_BELOW,
    TITLE_HEIGHT,
    SchoolPaper,
)

_SIZE = 20
_GAP_WIDTH = 15
# Of a row on a sheet of several pages, without its title, in millimetres.
_ROW_HEIGHT = 35


class _Page:
    def __init__(self, paper: SchoolPaper, space: float, is_key: bool) -> None:
        self._paper = paper
        self._space = space
        self._is_key = is_key

    def _ring(self, box: Box, is_right: bool) -> None:
        if self._is_key and is_right:
            self._paper.frame(box, ACCENT, 0.7, radius=3)

    def _picture(self, box: Box, asked: Asked) -> None:
        """The key names it, for the adult who is asked what it is."""
        self._paper.picture(box, asked.shown.model.picture if asked.shown.model else "")
        if self._is_key:
            self._paper.line(Box(box.x, box.y + box.height - 1, box.width, 3), asked.subject, 8, colour=GREY)

    def _pictures(self, box: Box, asked: Asked) -> None:
        faces = asked.shown.choices
        for place, face, name in zip(box.grid(len(faces), 1), faces, asked.prompt.choices, strict=True):
            self._paper.picture(place.band(0, 0.88).inset(0.6), face.picture)
            self._ring(place, name == asked.prompt.answer)
            if self._is_key:
                self._paper.line(place.band(0.84, 0.14), name, 8, colour=GREY)

    def _tiles(self, box: Box, tiles: tuple[str, ...], size: float) -> None:
        paper = self._paper
        widths = [paper.width_of(tile, size, False) + 3 for tile in tiles]
        scale = min(1, (box.width - 1.2 * len(tiles)) / sum(widths))
        x = box.x + (box.width - scale * sum(widths) - 1.2 * (len(tiles) - 1)) / 2
        for tile, width in zip(tiles, widths, strict=True):
            place = Box(x, box.y, scale * width, box.height)
            paper.frame(place, GREY, radius=1)
            paper.line(place, tile, size * scale)
            x += place.width + 1.2

    def _to_write_on(self, box: Box, answer: str) -> None:
        """At the foot of the box."""
        baseline = box.y + box.height - SPACES_BELOW * self._space
        self._paper.ruling(box.x, baseline, box.width, self._space)
        if self._is_key:
            fitting = self._space * min(1, (box.width - 4) / self._paper.cursive_width(answer, self._space))
            self._paper.cursive(box.x + 2, baseline, answer, fitting, ACCENT)

    def listen(self, box: Box, asked: Asked) -> None:
        self._pictures(box, asked)

    def illustrate(self, box: Box, asked: Asked) -> None:
        self._paper.line(box.band(0, 0.3), asked.prompt.item, _SIZE)
        self._pictures(box.band(0.32, 0.68), asked)

    def circle(self, box: Box, asked: Asked) -> None:
        choices = asked.prompt.choices
        if asked.shown.model:
            self._picture(box.column(0, 0.44).band(0.08, 0.84), asked)
            box = box.column(0.46, 0.54)
        places = box.grid(1, len(choices))
        widest = max(self._paper.width_of(choice, _SIZE, False) for choice in choices)
        for place, choice in zip(places, choices, strict=True):
            self._paper.line(place, choice, _SIZE * min(1, (place.width - 2) / widest))
            self._ring(place, choice == asked.prompt.answer)

    def fill(self, box: Box, asked: Asked) -> None:
        paper = self._paper
        self._picture(box.column(0, 0.44).band(0, 0.6), asked)
        self._tiles(Box(box.x + 0.46 * box.width, box.y + 6, 0.54 * box.width, 9), asked.prompt.choices, 16)
        runs = asked.shown.model.letters if asked.shown.model else ()
        written = sum(paper.width_of(run.text, _SIZE, False) for run in runs if run.role != "gap")
        size = _SIZE * min(1, (box.width - _GAP_WIDTH) / written)
        x = box.x + (box.width - _GAP_WIDTH - written * size / _SIZE) / 2
        baseline = box.y + box.height - 3
        for run in runs:
            if run.role != "gap":
                paper.set_text(x, baseline, run.text, size, False, INK)
                x += paper.width_of(run.text, size, False)
                continue
            paper.rule(x + 1, baseline + 0.3, x + _GAP_WIDTH - 1, baseline + 0.3, 0.3, INK)
            if self._is_key:
                em = size * MM_PER_POINT
                paper.line(Box(x, baseline - 0.8 * em, _GAP_WIDTH, em), asked.prompt.answer, size, colour=ACCENT)
            x += _GAP_WIDTH

    def write(self, box: Box, asked: Asked) -> None:
        above = box._replace(height=box.height - (SPACES_ABOVE + SPACES_BELOW) * self._space - 1)
        tiles = asked.prompt.choices
        if asked.shown.model:
            self._paper.picture(above.column(0, 0.36), asked.shown.model.picture)
            half = (len(tiles) + 1) // 2
            for place, some in zip(above.column(0.38, 0.62).grid(1, 2), (tiles[:half], tiles[half:]), strict=True):
                self._tiles(place.inset(0.6)._replace(height=8.5), some, 16)
        else:
            self._tiles(above._replace(height=10), tiles, _SIZE)
        self._to_write_on(box, asked.prompt.answer)

    def block(self, box: Box, block: Block) -> None:
        tasks = {
            "listen": self.listen,
            "illustrate": self.illustrate,
            "circle": self.circle,
            "fill": self.fill,
            "write": self.write,
        }
        for cell, asked in zip(box.grid(len(block.questions), 1), block.questions, strict=True):
            frame = Box(cell.x + 1, cell.y, cell.width - 2, cell.height - 2.5)
            self._paper.frame(frame, RULE, radius=2)
            tasks[block.task](frame.inset(1.8), asked)


def _share(block: Block) -> float:
    """Of the usual height. A word to write has its picture, its tiles and its ruling."""
    if block.task != "write":
        return 1
    return 1.2 if block.questions[0].shown.model else 0.9


def draw(paper: SchoolPaper, sheet: Written, space: float, is_key: bool) -> None:
    about = paper.say("pack_page.key" if is_key else "pack_page.written")
    room = paper.heading(paper.blank_page(), [sheet.spelling], about, None if is_key else "")
    height = room.height / (sum(map(_share, sheet.blocks)) + BLOCKS - len(sheet.blocks))
    numbers = count(1)
    y = room.y

    def part(title: str, share: float) -> Box:
        nonlocal y
        box = Box(room.x, y, room.width, share * height)
        y += box.height
        return paper.title_of(box, f"{next(numbers)}. {title}")

    page = _Page(paper, space, is_key)
    for block in sheet.blocks:
        page.block(part(block.instruction.in_language(paper.language), _share(block)), block)
    if sheet.to_spot:
        box = part(paper.say("pack_task.spot", letters=sheet.to_spot.letters), 1)
        reading_sheets.to_spot(paper, box, sheet.to_spot, is_key)
        if left := BLOCKS - len(sheet.blocks) - 1:
            cursive.lines_of_letters(paper, part(paper.say("pack_task.letters"), left), sheet.spelling, space)


def _page_on(paper: SchoolPaper, title: str, about: str, name: str) -> Box:
    room = paper.blank_page()
    paper.line(Box(room.x, room.y, room.width - 78, 16), title, 42, bold=True, colour=ACCENT, align=Align.L)
    right = Box(room.x + room.width - 72, room.y, 72, 6)
    paper.line(right, about, 11, colour=GREY, align=Align.R)
    paper.line(right._replace(y=room.y + 9, height=8), name, 16, align=Align.R)
    return room._replace(y=room.y + HEADING_HEIGHT, height=room.height - HEADING_HEIGHT)


def draw_parts(
    paper: SchoolPaper, title: str, name: str, parts: Sequence[Sequence[Block]], space: float, is_key: bool
) -> None:
    """On as many pages as it takes. The rows of a part share one instruction, and one page."""
    about = paper.say("pack_page.key" if is_key else "pack_page.written")
    page = _Page(paper, space, is_key)
    room = _page_on(paper, title, about, name)
    y = room.y
    for number, rows in enumerate(parts, 1):
        heights = [_ROW_HEIGHT * max(1, _share(row)) for row in rows]
        if y + TITLE_HEIGHT + sum(heights) > room.y + room.height:
            y = _page_on(paper, title, about, name).y
        y = paper.title_of(room._replace(y=y), f"{number}. {rows[0].instruction.in_language(paper.language)}").y
        for row, height in zip(rows, heights, strict=True):
            page.block(Box(room.x, y, room.width, height), row)
            y += height
