"""Which columns of a class list hold the names: from its header if it has one, or else from what they hold."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.files import headers, pupils, roster_cells
from engine.files.roster_cells import Usual
from engine.files.sheet import Sheet, Table, cell
from engine.files.tables import folded

_MAX_TITLE_WORDS = 7
_SAMPLE = 200
_NAMING = ("first", "last", "whole", "whole_reversed")
_MAX_TITLE_LETTERS = 100
# "Élèves inscrits" titles a column. With more words, as in "Liste des élèves", it is a line of its own.
_WORDS_IN_A_COLUMN_TITLE = 2

# What follows tells columns apart when there is no header. A share is of a column's names.
# A status or a town: in this many rows or more, no more than this share of different values.
_ROWS_TO_SEE_REPEATS = 4
_DIFFERENT_SHARE = 1 / 3
# With fewer possible names than this share of its cells, a column holds data.
_TEXT_SHARE = 1 / 3
# Above this share of first names, a column holds first names. One of surnames such as Martin stays just under it.
_FIRST_NAMES_SHARE = roster_cells.ALSO_A_SURNAME + 0.05
# From this share of cells that hold a first name, another column lists pupils too.
_ANOTHER_LIST_SHARE = 0.4
# Of the cells that hold a first name, the share that hold nothing else. Under the first figure a column holds whole
# names, and from the second it holds one part of them.
_WHOLE_NAMES_SHARE = 0.3
_ONE_PART_SHARE = 0.4
# A column of surnames fills at least this share of the same rows as its first names.
_SAME_ROWS_SHARE = 0.7
# Above this share a column is in capitals.
_CAPITALS_SHARE = 0.6
# The share of surnames in capitals is at most this much lower than that of their first names.
_CAPITALS_MARGIN = 0.3
# In ranking columns as the one of first names: what any text is worth, and what capitals take away.
_TEXT_WEIGHT = 0.2
_CAPITALS_WEIGHT = 0.7
# A single row of more cells than a surname and a first name is a list.
_CELLS_IN_A_NAME = 2


class Block(NamedTuple):
    """Columns that hold one list. With no `lasts`, `names` may hold whole names, unless `only_first`."""

    names: int
    lasts: tuple[int, ...] = ()
    group: int | None = None
    only_first: bool = False
    surname_first: bool | None = None

    @property
    def columns(self) -> tuple[int, ...]:
        return self.names, *self.lasts


def _title_words(title: str) -> str:
    """PrenomEleve1 and PRENOM_ELEVE_1 [Required] read alike."""
    title = re.sub(r"\[.*\]|\(s\)", "", title[:_MAX_TITLE_LETTERS])
    return folded(re.sub(r"(?<=[a-zé])(?=[A-ZÉ0-9])", " ", title))


def _search_hint(name: str, words: str) -> re.Match[str] | None:
    return headers.hint("roster", name).search(words)


def _group_rank(words: str) -> tuple[int, bool] | None:
    """How well a title names the column of classes: the lowest is the best, and None is not at all."""
    for rank, pattern in enumerate(headers.hints("roster", "group")):
        if pattern.search(words):
            return rank, bool(_search_hint("not_a_pupil", words))
    return None


@lru_cache(maxsize=4096)
def role(title: str) -> str:
    """What a column holds, if this is its title."""
    words = _title_words(title)
    if not words or len(words.split()) > _MAX_TITLE_WORDS or any(map(roster_cells.first_name_likeness, title.split())):
        return ""
    first = _search_hint("first", words)
    whole = _search_hint("whole", words)
    last = _search_hint("last", headers.hint("roster", "first").sub(lambda found: "_" * len(found[0]), words))
    if _search_hint("parent", words):
        return "parent" if first or last else ""
    if (
        _group_rank(words) is not None
        and not first
        and not _search_hint("level", words)
        and not words.startswith("liste")
    ):
        return "group"
    if _search_hint("not_a_pupil", words) or ((first or last) and _search_hint("further", words)):
        return ""
    if first and last:
        return "whole" if last.start() < first.start() else "whole_reversed"
    if last and not _search_hint("complete", words):
        return "usual" if _search_hint("usual", words) else "last"
    if first:
        return "first"
    is_a_line_of_its_own = len(words.split()) > _WORDS_IN_A_COLUMN_TITLE or words[0].isdigit()
    return "whole" if last or (whole and not is_a_line_of_its_own) else ""


def is_header(row: list[str]) -> bool:
    roles = [role(title) for title in row]
    if not any(found in (*_NAMING, "parent") for found in roles):
        return False
    untitled = [title for title, found in zip(row, roles, strict=True) if title and not found]
    # A pupil may be called Enfant, or have "Élève" for a status.
    return "first" in roles or not any(
        title.split()[-1].istitle() and pupils.is_known(title.split()[-1]) for title in untitled
    )


def is_of_parents(row: list[str]) -> bool:
    roles = [found for title in row if (found := role(title)) not in ("", "group")]
    return roles[:1] == ["parent"]


def from_header(row: list[str], sheet: Sheet) -> list[Block]:
    """A title that comes again starts another block."""
    roles = {column: found for column, title in enumerate(row) if (found := role(title))}
    visible = {found for column, found in roles.items() if column not in sheet.hidden_columns}
    roles = {at: found for at, found in roles.items() if at not in sheet.hidden_columns or found not in visible}
    parts: list[dict[int, str]] = [{}]
    for column, found in roles.items():
        if any(_title_words(row[column]) == _title_words(row[other]) for other in parts[-1]):
            parts.append({})
        parts[-1][column] = found
    blocks: list[Block] = []
    for part in parts:
        first_of = {found: column for column, found in reversed(part.items())}
        groups = (column for column, found in part.items() if found == "group")
        shared = blocks[0].group if blocks else None
        group = min(groups, key=lambda column: _group_rank(_title_words(row[column])) or (0, False), default=shared)
        lasts = tuple(first_of[found] for found in ("usual", "last") if found in first_of)
        if "first" in first_of:
            # In "Name, First name", the first is the surname.
            named = [
                column for column, found in part.items() if found == "whole" and _title_words(row[column]) == "name"
            ]
            blocks.append(Block(first_of["first"], lasts or tuple(named), group, only_first=True))
        elif found := next((found for found in ("whole", "whole_reversed", "last") if found in first_of), ""):
            blocks.append(Block(first_of[found], (), group, surname_first=found != "whole_reversed"))
    return blocks


class _Column(NamedTuple):
    """Shares of its filled cells: those that are first names alone, that hold one, and that are in capitals."""

    rows: frozenset[int]
    first: float
    named: float
    capitals: float
    is_text: bool
    is_class: bool


def _column(rows: Table, at: int) -> _Column:
    texts = {number: text for number, row in enumerate(rows) if (text := cell(row, at))}
    usual = Usual.of(texts.values())
    classes = sum(map(roster_cells.is_class, texts.values()))
    cells = {number: roster_cells.labelled(text)[1] for number, text in texts.items()}
    names = {
        number: name
        for number, text in cells.items()
        if not roster_cells.fault(name := roster_cells.bare(roster_cells.several(text)[0]))
        and (name.startswith("=") or not roster_cells.is_data(name))
        and not role(name)
        and (roster_cells.is_title_or_surname(name) or not roster_cells.is_title(name, usual, number == min(texts)))
    }
    count = len(names) or 1
    named = sum(map(roster_cells.has_first_name, names.values())) / count
    remarks = sum(name.islower() and roster_cells.is_a_word(name.split()[0]) for name in names.values())
    repeats = len(names) >= _ROWS_TO_SEE_REPEATS and len(set(names.values())) <= len(names) * _DIFFERENT_SHARE
    could_be_names = len(names) > len(texts) * _TEXT_SHARE and remarks <= count / 2 and not repeats
    return _Column(
        rows=frozenset(names),
        first=sum(map(roster_cells.first_name_likeness, names.values())) / count,
        named=named,
        capitals=sum(name.isupper() for name in names.values()) / count,
        is_text=bool(names) and (named >= 1 / 2 or could_be_names),
        is_class=classes > len(texts) / 2,
    )


def _is_surname_of(last: _Column, first: _Column) -> bool:
    same_rows = len(last.rows & first.rows) >= _SAME_ROWS_SHARE * max(len(last.rows), len(first.rows))
    if last.capitals > _CAPITALS_SHARE > first.capitals:
        return same_rows and any(column.first >= column.named * _ONE_PART_SHARE for column in (last, first))
    is_whole = first.named > 1 / 2 and first.first < _WHOLE_NAMES_SHARE * first.named
    return (
        same_rows
        and not is_whole
        and last.first <= _FIRST_NAMES_SHARE
        and first.first >= last.first
        and last.capitals >= first.capitals - _CAPITALS_MARGIN
    )


def _is_a_repeated_pattern(signature: str) -> bool:
    return bool(re.fullmatch(r"(.+)\1+", signature))


def from_content(rows: Table, hidden: Sequence[int] = ()) -> list[Block]:
    rows = rows[:_SAMPLE]
    width = max(map(len, rows), default=0)
    columns = {at: _column(rows, at) for at in range(width) if at not in hidden and any(cell(row, at) for row in rows)}
    texts = {at: column for at, column in columns.items() if column.is_text}
    if not texts:
        return []
    group = next((at for at, column in columns.items() if column.is_class and at not in texts), None)
    is_a_single_row = len({number for column in texts.values() for number in column.rows}) == 1
    is_all_text = len(texts) == len(columns)
    is_in_one_case = len({column.capitals for column in texts.values()}) == 1
    if is_a_single_row and is_all_text and is_in_one_case and len(columns) > _CELLS_IN_A_NAME:
        return [Block(at) for at in texts]

    def likeness(at: int) -> tuple[float, int]:
        column = texts[at]
        score = column.first + column.named + _TEXT_WEIGHT - column.capitals * _CAPITALS_WEIGHT
        return score * math.sqrt(len(column.rows)), -at

    main = max(texts, key=likeness)
    order = list(texts)
    beside = [order[at] for at in (order.index(main) - 1, order.index(main) + 1) if 0 <= at < len(order)]
    surnames = [at for at in beside if _is_surname_of(texts[at], texts[main])]
    if order.index(main) % 2 == 0:
        surnames.reverse()
    # A few first names that are not known do not make a column of surnames among many that are.
    known = [at for at in texts if texts[at].first > _FIRST_NAMES_SHARE]
    is_grid = is_all_text and len(known) > len(texts) / 2 and len({round(texts[at].capitals) for at in texts}) == 1
    if surnames and not is_grid:
        last = min(surnames, key=lambda at: (-round(texts[at].capitals), abs(at - main)))
        step = last - main
        paired = [at for at in texts if at + step in texts and _is_surname_of(texts[at + step], texts[at])]
        firsts = [at for at in paired if at == main or texts[at].named >= _ANOTHER_LIST_SHARE]
        blocks = [Block(at, (at + step,), group, only_first=True) for at in firsts]
    else:
        usual_case = Counter(round(texts[at].capitals) for at in texts).most_common(1)[0][0]
        unknown = [at for at in texts if is_all_text and round(texts[at].capitals) == usual_case]
        unknown = [at for at in unknown if is_grid or texts[at].rows != texts[main].rows]
        blocks = [
            Block(at, (), group) for at in texts if at in (main, *unknown) or texts[at].named >= _ANOTHER_LIST_SHARE
        ]
    # Other names in a row of data are a parent's or a teacher's, unless the whole layout repeats.
    used = {at for block in blocks for at in block.columns}
    # One letter for each column: n for names, d for other data.
    signature = "".join("n" if at in used else "d" for at in columns)
    if "d" in signature.strip("d") and not _is_a_repeated_pattern(signature):
        return [next((block for block in blocks if texts[block.names].named >= texts[main].named / 2), blocks[0])]
    if _is_a_repeated_pattern(signature):
        classes = [at for at, column in columns.items() if column.is_class and at not in texts]
        if len(classes) == len(blocks):
            return [block._replace(group=at) for block, at in zip(blocks, classes, strict=True)]
    return blocks
