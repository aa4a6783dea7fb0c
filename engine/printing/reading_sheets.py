"""Reading sheets."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from fpdf import Align

from engine.printing.coloured import Flow
from engine.printing.paper import ACCENT, LINE, MM_PER_POINT, SOFT, Box, Paper
from engine.reading import analysis, colouring
from engine.reading.colouring import INK, TIE, Run, Stretch, Style
from engine.reading.corrections import Corrections
from engine.reading.decodable import Knowledge
from engine.reading.sheets import Sheet
from engine.reading.steps import STEPS

_SIZES = {"syllable": 34, "word": 28, "sentence": 24}
# The gaps between the words of a list and of a sentence, in ems.
_LIST_GAP = 1.36
_SENTENCE_GAP = 0.5
# The height of the note to parents, in millimetres.
_FOOT = 30


def _heading(paper: Paper, room: Box, sheet: Sheet) -> None:
    """Dots tell the teacher which difficulty it is; a child's own sheet has none."""
    paper.line(Box(room.x, 9, room.width * 0.5, 17), sheet.spelling, 44, bold=True, colour=ACCENT, align=Align.L)
    name = sheet.name or paper.say("sheet.name")
    paper.line(Box(room.x + room.width * 0.5, 14, room.width * 0.5, 9), name, 16 if sheet.name else 12, align=Align.R)
    if not sheet.name:
        dots = " ".join("•" * (STEPS.index(sheet.step) + 1))
        paper.line(Box(room.x, 8, room.width, 5), dots, 18, colour=SOFT, align=Align.R)


def _for_home(paper: Paper, room: Box) -> None:
    box = Box(room.x, room.y + room.height - _FOOT + 3, room.width, _FOOT - 4)
    paper.frame(box, radius=2)
    paper.paragraph(box.inset(3).band(0, 0.6), paper.say("sheet.parents"), 10, align=Align.L)
    foot = box.inset(3).band(0.68, 0.3)
    paper.line(foot.column(0, 0.3), paper.say("sheet.times"), 12, align=Align.L)
    for at in range(3):
        paper.frame(Box(foot.x + 42 + 9 * at, foot.y, 6, 6), SOFT)
    paper.line(foot.column(0.55, 0.45), paper.say("sheet.signature"), 12, align=Align.L)


def _stretches(kind: str, items: Sequence[str], style: Style, liaisons: bool) -> Iterator[Stretch]:
    """Each item is read apart from its neighbours, even in a list."""
    are_sentences = kind == "sentence"
    corrections = Corrections(finds_liaisons=are_sentences and liaisons)
    for stretch in colouring.stretches(analysis.of("\n".join(items), Knowledge(), corrections=corrections), style):
        if stretch.number is None and not are_sentences:
            (between,) = stretch.syllables[0]
            yield Stretch(None, [[Run(between.text.replace("\n", " "), INK)]])
        else:
            yield stretch


@lru_cache(maxsize=256)
def _unbroken(sentence: str) -> list[str]:
    """Its words. Those that a liaison joins stay on one line, so they count as one, with about a gap between them."""
    return [words.replace(TIE, "  ") for words in colouring.as_text(analysis.analyse(sentence)).split()]


def _height(paper: Paper, sheet: Sheet, size: int, width: float) -> float:
    em = size * MM_PER_POINT
    line_count = 0
    for kind, items in sheet.sections.items():
        if kind == "sentence":
            line_count += sum(
                len(_lines(paper, _unbroken(item), size, em * _SENTENCE_GAP, width - 2)) for item in items
            )
        else:
            line_count += len(_lines(paper, items, size, em * _LIST_GAP, width - 2))
    return line_count * 1.55 * em + 11 * len(sheet.sections)


def reading_sheets(sheets: Sequence[Sheet], homework: bool, coloured: bool, language: str) -> bytes:
    paper = Paper(" ", language)
    paper.pdf.set_title(paper.say("sheet.title", label=sheets[0].spelling))
    for sheet in sheets:
        room = paper.page()
        _heading(paper, room, sheet)
        if homework:
            _for_home(paper, room)
        foot = _FOOT if homework else 0
        flow = Flow(paper, room._replace(y=room.y + 4, height=room.height - 4 - foot))
        size = next(
            size
            for size in range(_SIZES[sheet.step], 9, -1)
            if _height(paper, sheet, size, room.width) < flow.room.height
        )
        for kind, items in sheet.sections.items():
            with paper.pdf.local_context(draw_color=LINE):
                paper.pdf.line(room.x, flow.y, room.x + room.width, flow.y)
            paper.line(
                Box(room.x, flow.y + 1, room.width, 6),
                paper.say(f"sheet.{kind}"),
                11,
                bold=True,
                colour=SOFT,
                align=Align.L,
            )
            flow.y += 8
            # Alone, "re" is said in full, and a sight word is not taken apart.
            helps = coloured and kind not in ("syllable", "sight")
            style = Style(colours=helps, silent=helps, size=size, splits_doubles=sheet.splits_doubles)
            flow.write(_stretches(kind, items, style, sheet.marks_liaisons), style, 1.2 if kind == "sentence" else 3.4)
            flow.y += 3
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
