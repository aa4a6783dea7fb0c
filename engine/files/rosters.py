"""Class lists. Only names and classes are read: birth dates, addresses and the like never leave this module."""

import re
from collections import Counter

from engine.errors import RefusalError, require_choice
from engine.files import headers, pupils, source, tables
from engine.files.pupils import Pupil
from engine.files.tables import Table, cell

MAX_PUPILS = 2000
_SPARE_ROWS = 500
_MAX_NAME = 100
_NOT_A_NAME = re.compile(
    r".?|[\d\W_]+|.*\d{2}.*|.*@.*|(?i:[fmgh]|fille|gar[cç]on|f[ée]minin|masculin|oui|non|[pmg]s|c[pem]\d?)"
)
_WEIGHTS = {"first": 3, "last": 1.5, "full": 2, "full_reversed": 2, "parent": 2, "group": 0.1, "usual": 0}


def _header(sheet: Table) -> tuple[int, dict[str, int]] | None:
    found = [(top, headers.columns("roster", row)) for top, row in enumerate(sheet[: headers.SEARCHED_ROWS])]
    top, columns = max(found, key=lambda header: (sum(_WEIGHTS[role] for role in header[1]), len(sheet[header[0]])))
    if not columns.keys() - {"group", "usual"}:
        return None
    if "parent" in columns and all(columns[role] > columns["parent"] for role in columns.keys() - {"parent", "group"}):
        raise RefusalError("parents_file")
    return top, columns


def _body(rows: Table, columns: list[int]) -> Table:
    """Without titles and footers: lines that say so, or that stand alone at either end of a wider table."""
    rows = [row for row in rows if any(cell(row, column) for column in columns)]
    filled = [sum(map(bool, row)) for row in rows]
    usual = Counter(filled).most_common(1)[0][0] if rows else 0

    def is_caption(at: int) -> bool:
        texts = [text for column in columns if (text := cell(rows[at], column))]
        if filled[at] >= usual > 1 and all(re.search(r"[^\W\d]", text) for text in texts):
            return False
        return any(headers.is_caption("roster", text) for text in texts) or not any(re.search(r"\w", t) for t in texts)

    return [row for at, row in enumerate(rows) if not is_caption(at)]


def _whole_names(rows: Table, column: int, surname_first: bool | None, group: int | None = None) -> list[Pupil]:
    rows = _body(rows, [column])
    names = pupils.split([headers.unnumbered(row[column]) for row in rows], surname_first)
    return [pupil._replace(group=cell(row, group)) for pupil, row in zip(names, rows, strict=True)]


def _two_columns(rows: Table, first: int, lasts: list[int], group: int | None = None) -> list[Pupil]:
    found = []
    for row in _body(rows, [first, *lasts]):
        last = next((name for column in lasts if (name := cell(row, column))), "")
        if cell(row, first):
            found.append(Pupil(cell(row, first), last, cell(row, group)))
        elif sum(map(bool, row)) > 1 or len(last.split()) <= 2:
            found.append(pupils.split([last], True)[0]._replace(group=cell(row, group)))
    return found


def _with_header(sheet: Table, top: int, columns: dict[str, int]) -> list[Pupil]:
    rows, group = [row for row in sheet[top + 1 :] if row != sheet[top]], columns.get("group")
    if "first" in columns:
        return _two_columns(rows, columns["first"], [columns[r] for r in ("usual", "last") if r in columns], group)
    role = next(role for role in ("full", "full_reversed", "last") if role in columns)
    return _whole_names(rows, columns[role], role != "full_reversed", group)


def _without_header(sheet: Table) -> list[Pupil]:
    if len(sheet) == 1 and not any(name.isupper() or _NOT_A_NAME.fullmatch(name) for name in sheet[0] if name):
        # Names typed on one line.
        sheet = [[name] for name in sheet[0] if name]
    width = min(max(map(len, sheet)), 20)
    columns = [
        [name for row in sheet if (name := cell(row, at)) and not _NOT_A_NAME.fullmatch(name)] for at in range(width)
    ]
    most = max(map(len, columns))
    named = [at for at, names in enumerate(columns) if len(names) > most / 2][:2]
    if not named:
        return []
    if len(named) == 1:
        return _whole_names(sheet, named[0], None)

    def first_name_likeness(at: int) -> float:
        return sum(pupils.is_known(name) - 2 * name.isupper() for name in columns[at]) / len(columns[at])

    last, first = sorted(named, key=first_name_likeness)
    if all(" " in name for name in columns[named[0]]) and first_name_likeness(first) <= 0:
        return _whole_names(sheet, named[0], None)
    return _two_columns(sheet, first, [last])


def read_pupils(file: source.Source) -> list[Pupil]:
    too_many = RefusalError("too_many_pupils", limit=MAX_PUPILS)
    sheets = tables.read_sheets(source.read_bytes(file), MAX_PUPILS + _SPARE_ROWS, too_many)
    lists = [_with_header(sheet, *header) for sheet in sheets if (header := _header(sheet))]
    if len(lists) > 1:
        lists = [[pupil._replace(group=pupil.group or str(n)) for pupil in one] for n, one in enumerate(lists, 1)]
    found = [pupil for one in lists for pupil in one] if lists else _without_header(sheets[0])
    if len(found) > MAX_PUPILS:
        raise too_many
    if not found:
        raise RefusalError("no_pupils")
    if long := [pupil.first for pupil in found if len(pupil.first + pupil.last) > _MAX_NAME]:
        raise RefusalError("name_too_long", name=long[0][:20], limit=_MAX_NAME)
    return found


def read_roster(path: source.Source, *, class_name: str | None = None) -> list[str]:
    """Display names, in file order. `class_name` picks one class from a whole school's file."""
    found = read_pupils(path)
    if class_name is not None:
        require_choice("class", class_name, dict.fromkeys(pupil.group for pupil in found))
    return pupils.display_names([pupil for pupil in found if class_name in (None, pupil.group)])
