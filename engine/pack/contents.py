"""A pack's items as the teacher looks through them, to hear or to swap."""

from collections.abc import Iterable, Mapping

from engine.pack.pack import Pack
from engine.reading.sheets import Sheet
from engine.reading.steps import STEPS

# A page's items, by their kind.
Rows = dict[str, tuple[str, ...]]


def _rows(items_by_kind: Mapping[str, Iterable[str]]) -> Rows:
    once_each = {kind: tuple(dict.fromkeys(items)) for kind, items in items_by_kind.items()}
    return {kind: items for kind, items in once_each.items() if items}


def _pages(items_by_title: Mapping[str, Mapping[str, Iterable[str]]]) -> dict[str, Rows]:
    return {title: rows for title, by_kind in items_by_title.items() if (rows := _rows(by_kind))}


def _of_a_sheet(sheet: Sheet) -> Rows:
    """Sight words follow their sentences, and the letters of a drill have no others to take their place."""
    listed = {kind: items for kind, items in sheet.sections.items() if kind not in ("sight", "drill")}
    heard = sheet.to_hear.words if sheet.to_hear else ()
    searched = sheet.to_spot.among if sheet.to_spot and sheet.to_spot.is_within_words else ()
    return {"heard": heard, "searched": searched, **listed, "matched": sheet.to_match}


def of_a_day(pack: Pack, day: int) -> dict[str, Rows]:
    """By the key of each page's title."""
    dictation = pack.dictations[day]
    dictated: Rows = {step: dictation.grades.get(step, ()) for step in STEPS}
    dictated["heard"] = dictation.to_hear.words if dictation.to_hear else ()
    sheets = {f"pack_sheet.{sheet.step}": _of_a_sheet(sheet) for sheet in pack.reading[day]}
    return _pages(sheets | {"pack_part.dictation": dictated})


def of_the_other_pages(pack: Pack) -> dict[str, Rows]:
    questions = [asked for sheet in pack.written for block in sheet.blocks for asked in block.questions]
    written = {
        "word": [asked.subject for asked in questions if asked.prompt.step != "sentence"],
        "sentence": [asked.subject for asked in questions if asked.prompt.step == "sentence"],
    }
    to_copy: dict[str, list[str]] = {
        step: [model for page in pack.cursive for model in page.models[at]] for at, step in enumerate(STEPS)
    }
    return _pages(
        {
            "pack_part.poster": {"word": [word for poster in pack.posters for word in poster.examples]},
            "pack_part.written": written,
            "pack_part.cursive": to_copy,
        }
    )
