"""A pack's items as the teacher looks through them, to hear or to swap."""

from collections.abc import Iterable

from engine.pack.pack import Pack
from engine.reading.sheets import Sheet

# Items, by the key of their title's text.
Rows = dict[str, tuple[str, ...]]


def _rows(items_by_title: dict[str, Iterable[str]]) -> Rows:
    once_each = {title: tuple(dict.fromkeys(items)) for title, items in items_by_title.items()}
    return {title: items for title, items in once_each.items() if items}


def _of_a_sheet(sheet: Sheet) -> list[str]:
    """Sight words follow their sentences, and the letters of a drill have no others to take their place."""
    listed = [item for kind, items in sheet.sections.items() if kind not in ("sight", "drill") for item in items]
    heard = sheet.to_hear.words if sheet.to_hear else ()
    searched = sheet.to_spot.among if sheet.to_spot and sheet.to_spot.is_within_words else ()
    return [*heard, *searched, *listed, *sheet.to_match]


def of_a_day(pack: Pack, day: int) -> Rows:
    dictation = pack.dictations[day]
    dictated = [item for items in dictation.grades.values() for item in items]
    heard = dictation.to_hear.words if dictation.to_hear else ()
    sheets: dict[str, Iterable[str]] = {f"pack_sheet.{sheet.step}": _of_a_sheet(sheet) for sheet in pack.reading[day]}
    return _rows(sheets | {"pack_part.dictation": (*dictated, *heard)})


def of_the_other_pages(pack: Pack) -> Rows:
    questions = (asked for sheet in pack.written for block in sheet.blocks for asked in block.questions)
    return _rows(
        {
            "pack_part.poster": (word for poster in pack.posters for word in poster.examples),
            "pack_part.written": (asked.subject for asked in questions),
            "pack_part.cursive": (model for page in pack.cursive for models in page.models for model in models),
        }
    )
