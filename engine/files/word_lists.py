"""Lists of words. Every filled cell is taken, or left out for a reason."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.errors import RefusalError
from engine.files import headers, office, source, tables, word_entries
from engine.files.sheet import Place, Sheet, cell
from engine.files.tables import folded

MAX_WORDS = 20_000
_MAX_LENGTH = 80
_SPARE_ROWS = 100
# Bounds on the work: a list within the limit has no more words in one cell, or lines in all, than this.
_MAX_WORDS_IN_A_CELL = 3 * MAX_WORDS
_MAX_LINES = 4 * MAX_WORDS
# How much of a sheet is looked at to find its layout.
_SAMPLE_ROWS = 200
_SAMPLE_COLUMNS = 50
_ROWS_UNDER_A_HEADER = 5
_LONGEST_TITLE = 39
_MOST_HEADER_ROWS = 3
# Above this share of cells such as "n.m.", a column holds parts of speech.
_TAGS_SHARE = 0.8
# "pomme de terre" is an entry. A line of more words may be a title.
_WORDS_IN_AN_ENTRY = 3
# After "word :", this many words or more are a definition.
_WORDS_IN_A_DEFINITION = 3
# In "son ou", so few letters name a sound, not something that is his.
_LETTERS_IN_A_SOUND = 2
_CELLS_SHOWN = 6
_LETTER = re.compile(r"[^\W\d_]|^=")
_SOUND_TITLE = re.compile(
    r"(?:les? )?(?:sons?|phon[èe]mes?|graph(?:ie|ème)s?) (?:[\[/«\"“(].*|(\w{1,3}))", re.IGNORECASE
)


@dataclass(frozen=True)
class Line:
    """One entry, or one thing that is none. With a `reason` it is left out. `spellings` has the likeliest first."""

    sheet: int
    row: int
    column: int
    piece: int
    text: str
    reason: str = ""
    spellings: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.sheet}-{self.row}-{self.column}-{self.piece}"

    @property
    def word(self) -> str:
        return self.spellings[0] if self.spellings else self.text


class WordList(NamedTuple):
    sheets: list[Sheet]
    lines: list[Line]


class _Layout(NamedTuple):
    """`columns` is None for all of them. A `counted` list has numbers beside its words."""

    header: int | None
    columns: Collection[int] | None
    counted: bool
    lower_case: bool


def _is_hinted(role: str, text: str) -> bool:
    return len(text) <= _LONGEST_TITLE and bool(headers.hint("words", role).fullmatch(folded(text.replace("(s)", ""))))


def _is_surely_a_header(row: list[str]) -> bool:
    """Two titles or more, with their capitals, one of them that of the words."""
    titles = [
        text
        for text in row[:_SAMPLE_COLUMNS]
        if text[:1].isupper() and (_is_hinted("column", text) or _is_hinted("other", text))
    ]
    return len(titles) > max(1, sum(map(bool, row)) / 2) and any(_is_hinted("column", text) for text in titles)


def _is_header(sheet: Sheet, number: int, below: list[list[str]]) -> bool:
    row = [text for text in sheet.rows[number] if text]
    if any(_is_hinted("column", text) for text in row):
        return _is_a_header_in_known_words(sheet, number, below)
    if len(row) <= 1 or len(below) <= 1 or any(":" in text or _is_data(text) for text in row):
        return False
    under = [
        [line[at] for line in below if at < len(line) and line[at]]
        for at, text in enumerate(sheet.rows[number])
        if text
    ]
    over_numbers = any(texts and all(map(_is_data, texts)) for texts in under)
    capitals = all(text[0].isupper() for text in row) and all(text.islower() for texts in under for text in texts)
    return over_numbers or (capitals and all(under))


def _is_a_header_in_known_words(sheet: Sheet, number: int, below: list[list[str]]) -> bool:
    """For a row that holds a title such as "mot" or "forme", which could also be words of the list."""
    row = [text for text in sheet.rows[number] if text]
    has_capitals = all(text[0].isupper() for text in row)
    if len(row) == 1:
        return bool(below) and (has_capitals or row[0] in ("mot", "mots", "word", "words", "liste"))
    if len(sheet.rows) == 1 and has_capitals and row[0] in ("Mot", "Mots"):
        return True
    known_titles = sum(_is_hinted("column", text) or _is_hinted("other", text) for text in row)
    if known_titles == len(row):
        return True
    if not below:
        return False
    next_row = "".join(below[0])
    stands_out = has_capitals and not next_row.istitle() and not next_row.isupper()
    return (
        known_titles > len(row) / 2
        or stands_out
        or folded(row[0]) == "mot"
        or _titles_words_and_numbers(sheet.rows[number], below)
    )


def _is_data(text: str) -> bool:
    return not _LETTER.search(text)


def _titles_lower_case_words(row: list[str], below: list[list[str]]) -> bool:
    """Such as "Mot, Acquis" over "table, oui": a header, whatever stands above it."""
    titles = [text for text in row if text]
    columns = [at for at, text in enumerate(row) if _is_hinted("column", text)]
    words = [cell(line, at) for line in below for at in columns if cell(line, at)]
    has_capitals = all(text[0].isupper() for text in titles)
    return len(titles) > 1 and has_capitals and sum(map(str.islower, words)) > len(words) / 2


def _titles_words_and_numbers(row: list[str], below: list[list[str]]) -> bool:
    """Such as "erreurs, mot" over "2, maison": a header, with or without capitals."""
    if any(_is_data(text) for text in row if text):
        return False
    columns = [(title, [cell(line, at) for line in below if cell(line, at)]) for at, title in enumerate(row) if title]
    over_words = any(texts and _is_hinted("column", title) for title, texts in columns)
    over_numbers = any(texts and all(map(_is_data, texts)) for _, texts in columns)
    return over_words and over_numbers


def _header(sheet: Sheet) -> int | None:
    """The number of the row that titles the columns. Of a header in several rows, the lowest."""
    numbers = list(sheet.rows)

    def below(at: int) -> list[list[str]]:
        return [sheet.rows[number] for number in numbers[at + 1 : at + 1 + _ROWS_UNDER_A_HEADER]]

    def filled(number: int) -> int:
        return sum(map(bool, sheet.rows[number]))

    header = None
    for at, number in enumerate(numbers[: headers.SEARCHED_ROWS]):
        row = sheet.rows[number]
        is_better = header is None or filled(header) < filled(number) or (len(row) == 1 and row[0].istitle())
        if (is_better and _is_header(sheet, number, below(at))) or _titles_lower_case_words(row, below(at)):
            header = number
        elif header:
            break
        elif not all(" " in headers.unnumbered(text) for text in row if text):
            # Only titles stand above a header, unless it leaves no doubt.
            for lower in reversed(range(at, min(at + _MOST_HEADER_ROWS, len(numbers)))):
                titles, body = sheet.rows[numbers[lower]], below(lower)
                if _titles_lower_case_words(titles, body) or _titles_words_and_numbers(titles, body):
                    return numbers[lower]
            return next(
                (lower for lower in numbers[at : headers.SEARCHED_ROWS] if _is_surely_a_header(sheet.rows[lower])), None
            )
    return header


def _layout(sheet: Sheet) -> _Layout:
    header = _header(sheet)
    body = [row for number, row in sheet.rows.items() if number > (header or 0)][:_SAMPLE_ROWS]
    titles = sheet.rows.get(header or 0, [])
    columns = {at for at, title in enumerate(titles) if _is_hinted("column", title)} or None
    if columns and len(titles) == 1 + min(columns):
        # One title over a grid, or over lines of several words.
        columns = None if sum(map(bool, titles)) == 1 else columns
    if columns is None:
        unwanted = {at for at, title in enumerate(titles) if _is_hinted("other", title)} | sheet.hidden_columns
        for at in range(min(sheet.width, _SAMPLE_COLUMNS) if sheet.width > 1 else 0):
            texts = [row[at] for row in body if at < len(row) and row[at]]
            if len(texts) > 1 and sum(map(word_entries.is_tag, texts)) > _TAGS_SHARE * len(texts) and not titles[at:]:
                unwanted.add(at)
        columns = set(range(sheet.width)) - unwanted if unwanted else None
    cells = [text for row in body for text in row if _LETTER.search(text)]
    counted = sum(word_entries.has_number(headers.unnumbered(text)) for text in cells) > max(1, len(cells) / 2)
    return _Layout(
        header,
        columns,
        counted,
        sum(text[0].islower() for text in map(headers.unnumbered, cells) if text) >= len(cells) / 2,
    )


def _is_title(text: str, layout: _Layout, on_top: bool) -> bool:
    """A line that could be an entry is one: "son frère" and "semaine prochaine" are no titles."""
    if text.endswith(":"):
        return True
    words = folded(text).split()
    if sound := _SOUND_TITLE.fullmatch(text):
        return (
            not sound[1]
            or (len(sound[1]) <= _LETTERS_IN_A_SOUND and sound[1].lower() not in ("os", "or", "as", "dé"))
            or sound[1].lower() in ("eau", "oin", "ill", "ain", "ein", "ien")
        )
    if len(words) <= 1 or word_entries.is_known(text):
        return False
    starts_like_a_heading = bool(headers.hint("words", "heading").fullmatch(words[0]))
    if layout.counted:
        is_entry = word_entries.has_number(text) and not (
            starts_like_a_heading and text[0].isupper() and layout.lower_case
        )
        return not is_entry or len(next(word_entries.counted(text), "").split()) > _WORDS_IN_AN_ENTRY
    stands_out = text[0].isupper() and (layout.lower_case or on_top)
    if _is_hinted("title", text[:_LONGEST_TITLE]) or (starts_like_a_heading and stands_out and words[0] != "semaine"):
        return True
    if any(word[0].isdigit() for word in words):
        return starts_like_a_heading or bool(
            re.search(r"\d (mots|words)\b|\b(19|20)\d\d\b|\b(cp|c[em][12])\b", " ".join(words))
        )
    is_phrase = bool(re.fullmatch(r"[\w' ’]+", text)) and len(list(word_entries.entries(text))) == 1
    return on_top and is_phrase and layout.lower_case and text[0].isupper() and len(words) > _WORDS_IN_AN_ENTRY


def _with_reason(entry: str) -> tuple[str, str]:
    return entry, "not_a_word" if _is_data(entry) else ""


def _labelled_parts(text: str, label: str, rest: str, on_top: bool) -> Iterator[tuple[str, str]]:
    """The pieces of a cell that reads "label : rest"."""
    listed = list(word_entries.entries(rest))
    is_word = word_entries.is_known(label) and not headers.hint("words", "heading").match(folded(label))
    is_a_word_then_one_entry = is_word and len(listed) == 1
    is_a_field_to_fill = bool(re.fullmatch("nom|prenom|date|classe|ecole|enseignante?|theme", folded(label)))
    if is_a_word_then_one_entry and len(rest.split()) >= _WORDS_IN_A_DEFINITION and not word_entries.is_known(rest):
        yield label, ""
        yield rest, "remark"
    elif is_a_field_to_fill and on_top and len(listed) <= 1:
        yield text, "title"
    else:
        label_is_an_entry = is_a_word_then_one_entry and label.islower() and label[-1] not in "sx"
        yield label, "" if label_is_an_entry else "label"
        yield from map(_with_reason, listed)


def _parts(text: str, layout: _Layout, on_top: bool, alone: bool) -> Iterator[tuple[str, str]]:
    """Each piece of a cell, and why it is left out, if it is."""
    if tables.is_error(text):
        yield text, "error"
        return
    if re.fullmatch(r"\d+ (mots|words)", text):
        yield text, "title"
        return
    unnumbered = headers.unnumbered(text)
    label, colon, rest = (part.strip() for part in unnumbered.partition(":"))
    if colon and label and rest:
        yield from _labelled_parts(text, label, rest, on_top)
    elif _is_data(text):
        yield text, "not_a_word"
    elif text.endswith(":") or (" " in text and _is_title(text if text[0].isalpha() else unnumbered, layout, on_top)):
        yield text, "title"
    else:
        found = list(word_entries.counted(text) if layout.counted else word_entries.entries(text, alone))
        yield from (_with_reason(entry) for entry in found if entry)
        if not any(found):
            yield text, "remark"


def _rejoined(cells: Iterable[tuple[int, str]]) -> list[tuple[int, str]]:
    """The comma of "blanc, -he" parts no columns."""
    joined: list[tuple[int, str]] = []
    for at, text in cells:
        if joined and word_entries.is_ending(text):
            joined[-1] = joined[-1][0], f"{joined[-1][1]}, {text}"
        else:
            joined.append((at, text))
    return joined


def _number(text: str) -> float:
    """0 for a cell that holds none."""
    return float(text.replace(",", ".")) if re.fullmatch(r"[0-9]+([.,][0-9]+)?", text) else 0


def _rows_of_totals(sheet: Sheet, layout: _Layout) -> set[int]:
    """The word "total" opens a row of totals if its capital sets it apart, or if its figure adds up."""
    found = set()
    last = max(sheet.rows)
    sums: defaultdict[int, float] = defaultdict(float)
    for number, row in sheet.rows.items():
        figures = {at: figure for at, text in enumerate(row) if (figure := _number(text))}
        label = next((text for text in row if not _is_data(text)), "")
        if _is_hinted("total", label):
            stands_out = layout.lower_case and label[0].isupper() and (bool(figures) or number == last)
            adds_up = any(math.isclose(figure, sums[at]) for at, figure in figures.items())
            if stands_out or adds_up:
                found.add(number)
                continue
        for at, figure in figures.items():
            sums[at] += figure
    return found


def _read_sheet(sheet: Sheet, index: int, pointed: Collection[int] | None) -> Iterator[Line]:
    layout = _layout(sheet)
    columns = pointed or layout.columns
    header = sheet.rows.get(layout.header or 0)
    if any(columns is None or at in columns for number, at in sheet.uncomputed if not sheet.why_unseen(number)):
        raise RefusalError("uncomputed")
    alone = sum(map(len, sheet.rows.values())) == 1
    # True until a word has been taken.
    on_top = True
    totals = _rows_of_totals(sheet, layout)
    for number, row in sheet.rows.items():
        cells = _rejoined((at, text) for at, text in enumerate(row) if text and (columns is None or at in columns))
        reason = "header" if row == header and (number == layout.header or len(row) > 1) else ""
        if number < (layout.header or 0) or number in totals:
            reason = "title"
        reason = sheet.why_unseen(number) or reason
        if reason in ("header", "title") or not cells:
            yield Line(index, number, 0, 0, " · ".join(filter(None, row[:_CELLS_SHOWN])), reason or "other_column")
            continue
        has_words = not all(_is_data(text) for _, text in cells)
        for at, text in cells:
            # A rank or a count beside a word is no line of its own.
            if has_words and _is_data(text) and not tables.is_error(text):
                continue
            for piece, (entry, why) in enumerate(_parts(text, layout, on_top and not alone, alone)):
                if not why:
                    on_top = False
                yield Line(index, number, at, piece, entry, reason or why)


def _is_a_note(text: str, beside_a_table: bool) -> bool:
    """A sentence. Lists hold phrases too, but with no capital, and under a header if other sheets have one."""
    text = headers.unnumbered(text)
    if " " not in text or word_entries.is_known(text) or word_entries.lists_known_words(text):
        return False
    return beside_a_table or (text[0].isupper() and not text.isupper())


def _sheets_of_notes(sheets: list[Sheet], lines: list[Line]) -> set[int]:
    """Sheets with no column of words, that hold sentences or are named as notes, beside a sheet that is a list."""
    taken: defaultdict[int, dict[Place, str]] = defaultdict(dict)
    for line in lines:
        if not line.reason:
            taken[line.sheet][line.row, line.column] = sheets[line.sheet].at(line.row, line.column)
    if len(taken) <= 1:
        return set()
    titled = {index for index in taken if _has_a_column_of_words(sheets[index])}
    notes = set()
    for index in taken.keys() - titled:
        sample = list(taken[index].values())[:_SAMPLE_ROWS]
        sentences = sum(_is_a_note(text, bool(titled)) for text in sample)
        is_named_so = _is_hinted("notes", sheets[index].name)
        if sentences > len(sample) / 2 or (is_named_so and (sentences or titled)):
            notes.add(index)
    return notes if len(notes) < len(taken) else set()


def _has_a_column_of_words(sheet: Sheet) -> bool:
    return any(_is_hinted("column", title) for title in sheet.rows.get(_header(sheet) or 0, []))


def _with_spellings(lines: list[Line]) -> Iterator[Line]:
    """Gives its spellings to each line that is taken, and leaves out a word that came before."""
    seen: set[str] = set()
    for line in lines:
        if line.reason:
            yield line
            continue
        if len(line.text) > _MAX_LENGTH:
            raise RefusalError("name_too_long", name=line.text[:20], limit=_MAX_LENGTH)
        spelt = replace(line, spellings=tuple(word_entries.spellings(line.text)))
        yield replace(spelt, reason="repeated") if spelt.word.casefold() in seen else spelt
        seen.add(spelt.word.casefold())


def read(file: source.Source, pointed: Collection[int] | None = None, encoding: str | None = None) -> WordList:
    """`pointed` gives the columns, when the user has said which they are."""
    too_many = RefusalError("too_many_words", limit=MAX_WORDS)
    sheets = tables.read_book(office.read_bytes(file), MAX_WORDS + _SPARE_ROWS, too_many, encoding=encoding)
    cells = [text for sheet in sheets for row in sheet.rows.values() for text in row]
    if any(len(text) > _MAX_WORDS_IN_A_CELL and len(re.findall(r"\w+", text)) > _MAX_WORDS_IN_A_CELL for text in cells):
        raise too_many
    found = []
    count = 0
    for line in (line for index, sheet in enumerate(sheets) for line in _read_sheet(sheet, index, pointed)):
        found.append(line)
        if not line.reason:
            count += 1
        if count > MAX_WORDS or len(found) > _MAX_LINES:
            raise too_many
    notes = _sheets_of_notes(sheets, found)
    lines = [replace(line, reason=line.reason or "other_sheet") if line.sheet in notes else line for line in found]
    return WordList(sheets, list(_with_spellings(lines)))


def read_word_list(path: source.Source, *, encoding: str | None = None) -> list[str]:
    """Each word once, in file order. Words that the lexicon lacks are kept."""
    if words := [line.word for line in read(path, encoding=encoding).lines if not line.reason]:
        return words
    raise RefusalError("no_words")
