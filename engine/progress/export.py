"""Figures as the rows of a spreadsheet."""

from collections.abc import Iterable, Iterator

from engine.exercises.exercise import SPELLING_SKILLS
from engine.phonics import spelling_lessons
from engine.progress import chart_kinds
from engine.progress.measures import OTHER, Figures, Fluency, Progress, monday_of, place_name, total
from engine.texts import text

# Users' formulas point at these columns, so a new one goes at the end. Each is named after its title's text.
_COLUMNS = (
    "child",
    "week",
    "sound",
    "position",
    "attempts",
    "alone",
    "helped",
    "missed",
    "success",
    "pace",
    "skill",
    "silent",
    "score",
    "spelling",
    "turns",
    "day",
    "reading_kind",
    "reading_title",
    "missed_words",
    "rushed",
    "noted",
    "letters_taken",
    "can_do",
)


def _listed(values: Iterable[str]) -> str:
    return ", ".join(sorted({value for value in values if value}))


def _skill_rows(progress: Progress, figures: Figures, language: str) -> Iterator[dict[str, object]]:
    groups = progress.grouped(lambda entry: (entry.child, entry.monday, progress.label(entry), entry.position))
    latest_weeks = {(child, label): monday for child, monday, label, _ in sorted(groups)}
    for (child, monday, label, position), entries in sorted(groups.items()):
        tally = total(entry.tally for entry in entries)
        spelling = _listed(entry.spelling for entry in entries)
        if progress.skill in SPELLING_SKILLS and label == OTHER:
            spelling = text("progress.other", language)
        lesson = spelling_lessons.lessons().get(label) if progress.skill in SPELLING_SKILLS else None
        taken = figures.letters_taken.get((progress.skill, child, monday, label, position), [])
        can_do = None
        if progress.skill == chart_kinds.SKILL and monday == latest_weeks[child, label]:
            can_do = chart_kinds.standing_name(figures.on_charts.standing(child, label), language)
        yield {
            "child": figures.names[child],
            "week": monday,
            "skill": text(f"skill.{progress.skill}", language),
            "sound": lesson.sound if lesson else _listed(entry.sound for entry in entries),
            "spelling": spelling,
            "position": place_name(position, language),
            "turns": tally.turns,
            "attempts": tally.attempts,
            "alone": tally.alone,
            "helped": tally.helped,
            "missed": tally.missed,
            "silent": tally.silent,
            "success": tally.rate,
            "pace": tally.pace,
            "rushed": tally.rushed or None,
            "noted": tally.noted or None,
            "letters_taken": " · ".join(confusion.worded(language) for confusion in taken) or None,
            "can_do": can_do,
        }


def _fluency_row(reading: Fluency, name: str, language: str) -> dict[str, object]:
    return {
        "child": name,
        "week": monday_of(reading.day),
        "skill": text("skill.fluency", language),
        "attempts": 1,
        "score": reading.score,
        "day": reading.day,
        "reading_kind": text(f"fluency.{reading.kind}", language),
        "reading_title": reading.title,
        "missed_words": reading.missed,
    }


def export_rows(figures: Figures, language: str) -> Iterator[list[object]]:
    """A header, a row for each skill, child, week, label and position, then a row for each fluency reading."""
    rows: list[dict[str, object]] = []
    for progress in figures.skills.values():
        rows += _skill_rows(progress, figures, language)
    for reading in sorted(figures.readings, key=lambda reading: reading.child):
        rows.append(_fluency_row(reading, figures.names[reading.child], language))
    yield [text(f"progress.{column}", language) for column in _COLUMNS]
    for row in rows:
        yield [row.get(column) for column in _COLUMNS]
