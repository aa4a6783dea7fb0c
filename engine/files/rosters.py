"""Class lists. Every filled line is taken, or left out for a reason. Only names and classes are ever stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from engine.errors import RefusalError, require_choice
from engine.files import office, pupils, roster_cells, roster_columns, source, tables
from engine.files.pupils import Pupil
from engine.files.roster_cells import Usual
from engine.files.roster_columns import Block
from engine.files.sheet import Sheet

MAX_PUPILS = 2000
_SPARE_ROWS = 500
_MAX_NAME = 100
_MOST_WORDS_IN_A_NAME = 4
# From this many words, a lone cell is a title, not a surname.
_WORDS_IN_A_TITLE = 3
# After this many lines with no pupil, the top of a list has been looked at enough.
_LINES_OF_TITLES = 5
# A class named on more than this share of the rows is written on each row, not once for a merged cell.
_MERGED_CLASS_SHARE = 0.6
# A header is told from a pupil by the rows below it: at least the first number of them, and at most the second.
_FEWEST_ROWS_BELOW = 2
_MOST_ROWS_BELOW = 3
# Fewer first names than this above a header are part of a title, not a list of their own.
_FEWEST_IN_A_LIST = 2
# The share of known first names that tells a sheet of pupils from a sheet of notes.
_KNOWN_IN_A_LIST = 1 / 3
# Two classes may well have this many first names in common. With more, and no other, a sheet repeats an earlier one.
_MOST_NAMESAKES = 2
_CELLS_SHOWN = 6


@dataclass(frozen=True)
class Line:
    """One name, or one thing that is none. With a `reason` it is left out, and `pupil` is what taking it would give."""

    sheet: int
    row: int
    column: int
    piece: int
    text: str
    pupil: Pupil
    reason: str = ""

    @property
    def id(self) -> str:
        return f"{self.sheet}-{self.row}-{self.column}-{self.piece}"


class Roster(NamedTuple):
    """`blocks` are the columns that were read, in the first sheet that gave any pupil."""

    sheets: list[Sheet]
    lines: list[Line]
    blocks: list[Block]

    @property
    def taken(self) -> list[Pupil]:
        return [line.pupil for line in self.lines if not line.reason]


class _Section(NamedTuple):
    """The rows under one header, or with none. `title` is the row above, which may name each block's class."""

    header: int | None
    numbers: list[int]
    title: int | None


def _sections(sheet: Sheet) -> Iterator[_Section]:
    numbers = list(sheet.rows)
    tops = [at for at, number in enumerate(numbers) if roster_columns.is_header(sheet.rows[number])]
    if tops[:1] != [0]:
        yield _Section(None, numbers[: tops[0] if tops else None], None)
    for top, end in pairwise([*tops, len(numbers)]):
        yield _Section(numbers[top], numbers[top + 1 : end], numbers[top - 1] if top else None)


def _blocks(sheet: Sheet, section: _Section) -> list[Block]:
    rows = [sheet.rows[number] for number in section.numbers]
    guessed = roster_columns.from_content(rows, list(sheet.hidden_columns))
    if section.header is None:
        return guessed
    header = sheet.rows[section.header]
    titled = roster_columns.from_header(header, sheet)
    if not titled:
        return guessed
    # Lines wider than their header hold several names, or a surname and a first name under one title.
    if len(header) <= max((at for block in guessed for at in block.columns), default=0) and len(titled) == 1:
        return guessed if not titled[0].lasts else titled
    # A column of surnames, with the first names under a title that says nothing.
    if len(guessed) == 1 and guessed[0].lasts == (titled[0].names,) and not titled[0].only_first:
        firsts = [sheet.at(number, guessed[0].names) for number in section.numbers]
        if sum(map(roster_cells.has_first_name, firsts)) >= len(firsts) / 2:
            return [guessed[0]._replace(group=titled[0].group)]
    return titled


def _why_not(first: str, last: str, usual: Usual, usual_last: Usual, is_outermost: bool) -> str:
    """Why this row of a first name and a surname is no pupil."""
    if not first:
        is_a_phrase = (
            len(last.split()) >= _WORDS_IN_A_TITLE and not roster_cells.has_first_name(last) and not last.isupper()
        )
        if reason := roster_cells.fault(last):
            return reason
        return "title" if is_a_phrase or roster_cells.is_title(last, Usual(known=True)) else ""
    if reason := roster_cells.fault(first):
        return reason
    if roster_cells.first_name_likeness(first):
        like_other_surnames = last.isupper() == usual_last.shape.startswith("capitals")
        is_surname = roster_cells.is_title_or_surname(last) and like_other_surnames
        is_adult = roster_cells.is_adult(last) and not is_surname
        return "title" if ":" in last or is_adult else ""
    is_a_header = is_outermost and usual.known and _look_like_a_header(first, last)
    return "title" if is_a_header or roster_cells.is_title(first, usual, is_outermost) else ""


def _look_like_a_header(*texts: str) -> bool:
    """Ordinary words, none of them a first name, as in a header whose wording is not known."""
    words = [word for text in texts for word in tables.folded(text).split()]
    return all(map(roster_cells.is_a_word, words)) and len({text.isupper() for text in texts}) == 1


def _read_block(sheet: Sheet, index: int, numbers: Sequence[int], block: Block) -> list[Line]:
    filled = [number for number in numbers if any(sheet.at(number, column) for column in block.columns)]
    if any((number, block.names) in sheet.uncomputed and not sheet.why_unseen(number) for number in numbers):
        raise RefusalError("uncomputed")
    usual = Usual.of(sheet.at(number, block.names) for number in filled)
    usual_last = Usual.of(sheet.at(number, column) for number in filled for column in block.lasts)
    lines: list[Line] = []
    for at, number in enumerate(filled):
        text = sheet.at(number, block.names)
        group = sheet.seen_at(number, block.group)
        is_outermost = all(line.reason for line in lines[:_LINES_OF_TITLES]) or at == len(filled) - 1
        if block.lasts:
            last = next((name for column in block.lasts if (name := sheet.seen_at(number, column))), "")
            last = roster_cells.bare("" if tables.is_error(last) else last)
            first = roster_cells.bare(text)
            reason = _why_not(first, last, usual, usual_last, is_outermost and at == 0)
            pupil = Pupil(first, last) if first else pupils.split([last or text or "?"], True)[0]
            shown = " ".join(filter(None, (sheet.at(number, column) for column in sorted(block.columns))))
            lines.append(Line(index, number, block.names, 0, shown, pupil._replace(group=group), reason))
            continue
        label, rest = roster_cells.labelled(text)
        if label:
            lines.append(Line(index, number, block.names, -1, label, Pupil(label), "title"))
        names_a_class = roster_cells.is_class(rest) and not roster_cells.has_first_name(rest.split()[0])
        names = [rest] if names_a_class else roster_cells.several(rest)
        for piece, written in enumerate(names):
            name = roster_cells.bare(written)
            is_title = roster_cells.is_title(name, usual, is_outermost and not block.only_first and len(names) == 1)
            reason = roster_cells.fault(name)
            if is_title and not reason:
                reason = "title"
            lines.append(Line(index, number, block.names, piece, written, Pupil(name, "", group), reason))
    return lines


def _with_surnames_apart(lines: list[Line], block: Block) -> list[Line]:
    if block.lasts or block.only_first:
        return lines
    taken = iter(pupils.split([line.pupil.first for line in lines if not line.reason], block.surname_first))
    split = (pupils.split([line.pupil.first or "?"], True)[0] if line.reason else next(taken) for line in lines)
    return [
        replace(line, pupil=pupil._replace(group=line.pupil.group)) for line, pupil in zip(lines, split, strict=True)
    ]


def _in_group(line: Line, group: str) -> Line:
    return line if line.pupil.group else replace(line, pupil=line.pupil._replace(group=group))


def _filled_down(lines: list[Line]) -> list[Line]:
    """A merged cell, once saved as CSV, names its class on the first row only."""
    groups = [line.pupil.group for line in lines if not line.reason]
    named = [group for group in groups if group]
    if not groups or not groups[0] or len(set(named)) < len(named) or len(named) > len(groups) * _MERGED_CLASS_SHARE:
        return lines
    filled = []
    group = ""
    for line in lines:
        group = line.pupil.group or group
        filled.append(_in_group(line, group))
    return filled


def _without_a_lone_header(by_block: list[list[Line]], sheet: Sheet) -> list[list[Line]]:
    """The first row is a header if it has ordinary words where the rows below have first names or numbers."""
    rows = sorted({line.row for lines in by_block for line in lines if not line.reason})
    if len(rows[1:]) < _FEWEST_ROWS_BELOW:
        return by_block
    top = [line for lines in by_block for line in lines if line.row == rows[0]]
    below = [line.pupil.first for lines in by_block for line in lines if line.row > rows[0] and not line.reason]
    if any(roster_cells.has_first_name(line.pupil.first) for line in top):
        return by_block
    over_numbers = any(
        title
        and not any(map(str.isdigit, title))
        and all(sheet.at(row, at)[:1].isdigit() for row in rows[1:][:_MOST_ROWS_BELOW])
        for at, title in enumerate(sheet.rows[rows[0]])
    )
    is_known = sum(map(roster_cells.has_first_name, below)) >= len(below) / 2
    if not over_numbers and not (is_known and len(top) > 1 and _look_like_a_header(*(line.text for line in top))):
        return by_block
    return [[replace(line, reason="title") if line.row == rows[0] else line for line in lines] for lines in by_block]


def _read_section(sheet: Sheet, index: int, section: _Section, blocks: list[Block]) -> list[Line]:
    by_block = [_filled_down(_read_block(sheet, index, section.numbers, block)) for block in blocks]
    if section.header is None:
        by_block = _without_a_lone_header(by_block, sheet)
    labels = []
    for block, lines in zip(blocks, by_block, strict=True):
        first_pupil_row = next((line.row for line in lines if not line.reason), 0)
        above = [sheet.seen_at(section.title or 0, column) for column in sorted(block.columns)]
        titles = [*filter(None, above), *(line.text for line in lines if line.row < first_pupil_row)]
        labels.append(titles[-1] if titles else "")
    side_by_side = len(blocks) > 1 and all(labels) and len(set(labels)) == len(labels)
    if side_by_side:
        by_block = [[_in_group(line, label) for line in lines] for lines, label in zip(by_block, labels, strict=True)]
    if len(blocks) > 1 and not side_by_side and not blocks[0].only_first and blocks[0].surname_first is None:
        in_rows = sorted((line for lines in by_block for line in lines), key=lambda line: (line.row, line.column))
        return _with_surnames_apart(in_rows, blocks[0])
    return [line for block, lines in zip(blocks, by_block, strict=True) for line in _with_surnames_apart(lines, block)]


def _whole_row(sheet: Sheet, index: int, number: int, reason: str) -> Line:
    texts = [text for text in sheet.rows[number] if text]
    name = next((text for text in texts if roster_cells.has_first_name(text)), texts[0])
    return Line(
        index,
        number,
        0,
        0,
        " · ".join(texts[:_CELLS_SHOWN]),
        pupils.split([roster_cells.bare(name) or name], True)[0],
        reason,
    )


def _under_headings(lines: list[Line]) -> list[Line]:
    """Lists one below the other, each under the name of its class."""
    headings = {line.row: line.text for line in lines if line.reason == "title" and roster_cells.is_class(line.text)}
    if len(headings) <= 1:
        return lines
    rows = sorted(headings, reverse=True)
    above = [next((headings[row] for row in rows if row <= line.row), "").rstrip(" :") for line in lines]
    if len({group for line, group in zip(lines, above, strict=True) if not line.reason}) <= 1:
        return lines
    return [_in_group(line, group) for line, group in zip(lines, above, strict=True)]


def _read_sheet(sheet: Sheet, index: int, pointed: Block | None) -> tuple[list[Line], list[Block]]:
    sections = list(_sections(sheet))
    has_table = any(section.header and section.numbers for section in sections)
    lines: list[Line] = []
    used: list[Block] = []
    for section in sections:
        header = sheet.rows.get(section.header or 0, [])
        of_parents = roster_columns.is_of_parents(header) and not pointed
        if pointed:
            blocks = [pointed]
        elif of_parents:
            blocks = []
        else:
            blocks = _blocks(sheet, section)
        found = _read_section(sheet, index, section, blocks)
        # What stands above a header is a title, unless it is a list of its own.
        named = sum(not line.reason and roster_cells.has_first_name(line.text) for line in found)
        if not header and has_table and named < max(_FEWEST_IN_A_LIST, len(found) / 2):
            found = [replace(line, reason=line.reason or "title") for line in found]
        if any(not line.reason for line in found):
            used = blocks
        seen = {line.row for line in found}
        if of_parents:
            reason = "parents"
        elif header:
            reason = "other_column"
        else:
            reason = "title"
        if section.header:
            lines.append(_whole_row(sheet, index, section.header, "header"))
        lines += found + [_whole_row(sheet, index, number, reason) for number in section.numbers if number not in seen]
    lines = [replace(line, reason=sheet.why_unseen(line.row) or line.reason) for line in _under_headings(lines)]
    return lines, used


def _across_sheets(sheets: list[Sheet], by_sheet: list[list[Line]]) -> list[Line]:
    """Each sheet is a class, unless it holds notes, or the pupils of an earlier one."""

    def who(line: Line) -> tuple[str, str]:
        return tables.folded(line.pupil.first), tables.folded(line.pupil.last)

    def is_a_list(lines: list[Line]) -> bool:
        names = [line.pupil.first for line in lines if not line.reason]
        titled = any(line.reason == "header" for line in lines)
        return bool(names) and (titled or sum(map(roster_cells.has_first_name, names)) >= len(names) * _KNOWN_IN_A_LIST)

    lists = [at for at, lines in enumerate(by_sheet) if is_a_list(lines)]
    lists = lists or [at for at, lines in enumerate(by_sheet) if any(not line.reason for line in lines)][:1]
    seen: set[tuple[str, str]] = set()
    reasons = []
    for at, lines in enumerate(by_sheet):
        on_this_sheet = {who(line) for line in lines if not line.reason}
        is_a_repeat = on_this_sheet <= seen and (
            len(on_this_sheet) > _MOST_NAMESAKES or all(last for _, last in on_this_sheet)
        )
        if at not in lists:
            reasons.append("other_sheet")
        elif is_a_repeat:
            reasons.append("repeated")
        else:
            reasons.append("")
            seen |= on_this_sheet
    has_several_classes = reasons.count("") > 1
    every_line = []
    for at, sheet in enumerate(sheets):
        group = (sheet.name or str(at + 1)) if has_several_classes else ""
        every_line += [replace(_in_group(line, group), reason=line.reason or reasons[at]) for line in by_sheet[at]]
    return every_line


def read(file: source.Source, pointed: Block | None = None, encoding: str | None = None) -> Roster:
    """`pointed` gives the columns, when the user has said which they are."""
    too_many = RefusalError("too_many_pupils", limit=MAX_PUPILS)
    sheets = tables.read_book(
        office.read_bytes(file), MAX_PUPILS + _SPARE_ROWS, too_many, of_pupils=True, encoding=encoding
    )
    cells = (text for sheet in sheets if not sheet.hidden for row in sheet.rows.values() for text in row)
    if any(text.count(",") + text.count(";") + text.count(" ") > _MOST_WORDS_IN_A_NAME * MAX_PUPILS for text in cells):
        raise too_many
    if any(sheet.width > MAX_PUPILS for sheet in sheets):
        raise too_many
    found = [_read_sheet(sheet, index, pointed) for index, sheet in enumerate(sheets)]
    blocks = next((used for sheet, (_, used) in zip(sheets, found, strict=True) if used and not sheet.hidden), [])
    roster = Roster(sheets, _across_sheets(sheets, [lines for lines, _ in found]), blocks)
    if len(roster.taken) > MAX_PUPILS:
        raise too_many
    if not roster.taken and any(line.reason == "parents" for line in roster.lines):
        raise RefusalError("parents_file")
    if long := [pupil.first for pupil in roster.taken if len(pupil.first + pupil.last) > _MAX_NAME]:
        raise RefusalError("name_too_long", name=long[0][:20], limit=_MAX_NAME)
    return roster


def read_roster(path: source.Source, *, class_name: str | None = None, encoding: str | None = None) -> list[str]:
    """Display names, in file order. `class_name` picks one class from a whole school's file, or a sheet by number."""
    lines = [line for line in read(path, encoding=encoding).lines if not line.reason]
    if not lines:
        raise RefusalError("no_pupils")
    groups = dict.fromkeys(line.pupil.group for line in lines)
    numbered = {str(number): sheet for number, sheet in enumerate(dict.fromkeys(line.sheet for line in lines), 1)}
    if class_name in groups:
        lines = [line for line in lines if line.pupil.group == class_name]
    elif class_name in numbered and len(numbered) > 1:
        lines = [line for line in lines if line.sheet == numbered[class_name]]
    elif class_name and not any(groups):
        raise RefusalError("no_classes", name=class_name)
    elif class_name not in (None, ""):
        require_choice("class", class_name, groups)
    return pupils.display_names([line.pupil for line in lines])
