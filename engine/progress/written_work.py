"""A patient's written work, by day, contrast and exercise."""

import datetime
import json
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from engine.exercises import registry
from engine.practice.written.series import SKILL
from engine.store.database import Database
from engine.texts import Phrase, text

_ATTEMPTS = """
SELECT day, about, exercise, attempts.step, item, result, detail
FROM attempts JOIN games ON games.id = game_id
WHERE child_id = ? AND skill = ?
ORDER BY day DESC, started_at, n
"""
_COLUMNS = ("day", "contrast", "exercise", "right", "errors")


class Miss(NamedTuple):
    """`confusion` is the side that was taken and the right one, as in "d/b". It is empty for any other error."""

    item: str
    confusion: str


class Row(NamedTuple):
    day: datetime.date
    contrast: Phrase
    exercise: str
    step: str
    asked: int
    misses: list[Miss]


def rows(database: Database, child: int) -> list[Row]:
    """The latest day first."""
    asked: dict[tuple[str, ...], list[Miss | None]] = defaultdict(list)
    for *work, item, result, detail in database.rows(_ATTEMPTS, [child, SKILL]):
        asked[tuple(work)].append(Miss(item, detail) if result == "missed" else None)
    return [
        Row(
            datetime.date.fromisoformat(day),
            Phrase(**json.loads(about)),
            exercise,
            step,
            len(answers),
            [miss for miss in answers if miss],
        )
        for (day, about, exercise, step), answers in asked.items()
    ]


def _errors(misses: Sequence[Miss], language: str) -> str:
    by_confusion = defaultdict(list)
    for miss in misses:
        by_confusion[miss.confusion].append(miss.item)
    worded = []
    for confusion, items in sorted(by_confusion.items(), key=lambda pair: (not pair[0], -len(pair[1]))):
        taken, _, right = confusion.partition("/")
        key = "written.confused" if confusion else "written.other_errors"
        worded.append(
            text(key, language, taken=taken, right=right, n=len(items), items=", ".join(dict.fromkeys(items)))
        )
    return " · ".join(worded)


def _exercise(row: Row, language: str) -> str:
    title = registry.named(row.exercise).says("title").in_language(language)
    return f"{title} ({text(f'step.{row.step}', language)})" if row.step else title


def table(work: Sequence[Row], language: str) -> list[list[str]]:
    """The first line is the header. With no work, there is no line at all."""
    lines = [
        [
            f"{row.day:%d/%m/%Y}",
            row.contrast.in_language(language),
            _exercise(row, language),
            f"{row.asked - len(row.misses)} / {row.asked}",
            _errors(row.misses, language),
        ]
        for row in work
    ]
    return [[text(f"written.{column}", language) for column in _COLUMNS], *lines] if lines else []
