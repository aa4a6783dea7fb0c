"""Attempts, added up by the database. Skills are never added together."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from engine.activity import Attempt
from engine.exercises.exercise import SPELLING_SKILLS
from engine.phonics.sounds import NO_SOUND
from engine.progress import confusions
from engine.progress.chart_kinds import ChartKinds
from engine.progress.measures import (
    SKILLS,
    Effort,
    Entry,
    Figures,
    Fluency,
    LettersTaken,
    Overview,
    Progress,
    Tally,
    monday_of,
    total,
)
from engine.progress.visits import History, Row
from engine.reading.fluency import TRAINING
from engine.store import finer_spellings
from engine.store.database import Database
from engine.store.runs import RUN, StoredRun

_MONDAY = "date(day, 'weekday 0', '-6 days')"
# Questions on charts are counted by their kind, which is their step.
_PLACE = "CASE skill WHEN 'charts' THEN step ELSE position END"
_ENTRY_KEY = f"child_id, {_MONDAY}, sound, spelling, {_PLACE}"
# In the order of Tally's fields. Finding words is always timed, so there an answer that came at once took 0 seconds.
_TALLY = """
sum(result = 'alone'),
sum(result = 'helped'),
sum(result = 'missed'),
total(CASE WHEN result IN ('alone', 'helped') THEN seconds END),
sum(result = 'no answer'),
sum(retry AND result NOT IN ('rushed', 'noted')),
sum(seconds = 0 AND result IN ('alone', 'helped') AND skill != 'finding'),
sum(result = 'rushed'),
sum(result = 'noted')
"""
# Most answers are like this, and need only two of those sums.
_IS_USUAL = "result = 'alone' AND seconds != 0 AND NOT retry"
_IN_VISITS = """
SELECT day, skill, sound, position, attempts.step, item, result, detail, exercise
FROM attempts JOIN games ON games.id = game_id
WHERE child_id = ? AND kind IN ('visit', 'naming') AND result IN ('alone', 'helped', 'missed')
ORDER BY day, started_at, n
"""
_ON_CHARTS = """
SELECT day, started_at, game_id, n, attempts.step, item, result FROM attempts LEFT JOIN games ON games.id = game_id
WHERE child_id = ? AND skill = 'charts' AND day >= ?
"""
Since = datetime.date | None


def _rows(database: Database, columns: str, children: Sequence[int], since: Since, skill: str, rest: str) -> list[Any]:
    """From the start of the week of `since`. `rest` is the SQL that follows the conditions."""
    first_day = monday_of(since).isoformat() if since else ""
    placeholders = ", ".join("?" * len(children))
    query = f"SELECT {columns} FROM attempts WHERE child_id IN ({placeholders}) AND skill = ? AND day >= ? {rest}"
    return database.rows(query, [*children, skill, first_day])


def figures(database: Database, names: dict[int, str], since: Since) -> Figures:
    """All that the progress page, its PDF and its export say of these children."""
    children = list(names)
    by_skill = {skill: measure(database, children, since, skill) for skill in skills(database, children, since)}
    readings, taken = fluency(database, children, since), letters_taken(database, children, since)
    return Figures(names, by_skill, readings, taken, on_charts(database, children, since and monday_of(since)))


def on_charts(database: Database, children: Sequence[int], first_day: Since) -> ChartKinds:
    """From that very day. A child's own runs and the series on slates are put in the order in which they began."""
    found: dict[tuple[int, str], list[Attempt]] = defaultdict(list)
    for child in children:
        dated = []
        for day, started_at, game_id, n, kind, item, result in database.rows(_ON_CHARTS, [child, str(first_day or "")]):
            began = StoredRun(game_id, child).began.timestamp() if game_id.startswith(RUN) else started_at or 0
            dated.append((day, began, n, Attempt(child, "charts", NO_SOUND, "", item, result, 0, kind)))
        for *_, attempt in sorted(dated):
            found[child, attempt.step].append(attempt)
    return ChartKinds(dict(found))


def skills(database: Database, children: Sequence[int], since: Since) -> list[str]:
    """Those in which there is anything."""
    return [skill for skill in SKILLS if _rows(database, "1", children, since, skill, "LIMIT 1")]


def _latest_day(database: Database, children: Sequence[int], skill: str) -> str:
    """Child by child, since the index gives each one's latest day without reading the others."""
    return max((_rows(database, "max(day)", [child], None, skill, "")[0][0] or "" for child in children), default="")


def missed_elsewhere(database: Database, children: Sequence[int], shown: str, others: Sequence[str]) -> dict[str, int]:
    """How many children missed something on each other skill's latest day, unless the one shown has later work."""
    shown_day = _latest_day(database, children, shown)
    counts = {}
    for skill in others:
        if skill != shown and (day := _latest_day(database, children, skill)) and day >= shown_day:
            query = f"""
            SELECT count(DISTINCT child_id) FROM attempts WHERE child_id IN ({", ".join("?" * len(children))})
            AND skill = ? AND day = ? AND result IN ('missed', 'noted')
            """
            counts[skill] = database.rows(query, [*children, skill, day])[0][0]
    return {skill: count for skill, count in counts.items() if count}


def _daily_tallies(
    database: Database, children: Sequence[int], since: Since, skill: str
) -> Iterator[tuple[int, str, Tally]]:
    """Up to two for a child and a day. That is the index's order, so the database has nothing to sort."""

    def by_day(sums: str, condition: str) -> list[Any]:
        rest = f"AND {condition} GROUP BY child_id, day"
        return _rows(database, f"child_id, day, {sums}", children, since, skill, rest)

    for child, day, count, seconds in by_day("count(*), total(seconds)", _IS_USUAL):
        yield child, day, Tally(alone=count, seconds=seconds)
    for child, day, *counts in by_day(_TALLY, f"NOT ({_IS_USUAL})"):
        yield child, day, Tally._make(counts)


def overview(database: Database, children: Sequence[int], since: Since, skill: str) -> Overview:
    """The same totals as `measure` gives."""
    by_child: dict[int, list[Tally]] = defaultdict(list)
    by_day: dict[str, list[Tally]] = defaultdict(list)
    by_week: dict[datetime.date, list[Tally]] = defaultdict(list)
    for child, day, tally in _daily_tallies(database, children, since, skill):
        by_child[child].append(tally)
        by_day[day].append(tally)
    for day in sorted(by_day):
        by_week[monday_of(datetime.date.fromisoformat(day))] += by_day[day]
    return Overview(
        skill,
        {child: total(tallies) for child, tallies in by_child.items()},
        {monday: total(tallies) for monday, tallies in by_week.items()},
    )


def measure(database: Database, children: Sequence[int], since: Since, skill: str = "finding") -> Progress:
    """One skill's part of `figures`."""
    grouping = f"GROUP BY {_ENTRY_KEY} ORDER BY {_ENTRY_KEY}"
    rows = _rows(database, f"{_ENTRY_KEY}, {_TALLY}", children, since, skill, grouping)
    counted = finer_spellings.Counting(database).spelling
    entries = [
        Entry(child, datetime.date.fromisoformat(monday), sound, counted(child, spelling), position, Tally(*counts))
        for child, monday, sound, spelling, position, *counts in rows
    ]
    return Progress(skill, entries)


def by_child(database: Database, children: Sequence[int], since: Since, skill: str = "finding") -> dict[int, Tally]:
    return measure(database, children, since, skill).by_child


def grid(database: Database, children: Sequence[int], since: Since, skill: str) -> dict[tuple[int, str], Tally]:
    """By child and label: see `Progress.label`."""
    return measure(database, children, since, skill).grid


def fluency(database: Database, children: Sequence[int], since: Since) -> list[Fluency]:
    """The scores, the oldest first. Training is none."""
    columns = "game_id, child_id, day, step, item, score, detail"
    rows = _rows(database, columns, children, since, "fluency", f"AND exercise != '{TRAINING}' ORDER BY day, n")
    return [
        Fluency(reading_id, child, datetime.date.fromisoformat(day), kind, title, score, missed)
        for reading_id, child, day, kind, title, score, missed in rows
    ]


def missed_items(database: Database, child: int, since: Since) -> list[str]:
    """What the child could not read, outside their own practice, the most often missed first."""
    not_read = "AND result IN ('missed', 'no answer', 'noted') AND item != '' AND NOT rung ORDER BY day DESC"
    missed = Counter(item for (item,) in _rows(database, "item", [child], since, "reading", not_read))
    for reading in reversed(fluency(database, [child], since)):
        missed.update(word for word in reading.missed.split(", ") if word)
    return [item for item, _ in missed.most_common()]


def effort(database: Database, child: int, since: Since) -> Effort:
    """A rushed answer is no effort."""
    in_practice = "AND rung AND result != 'rushed' GROUP BY day, exercise"
    days = set()
    answers: Counter[str] = Counter()
    for skill in SKILLS:
        for day, exercise, count in _rows(database, "day, exercise, count(*)", [child], since, skill, in_practice):
            days.add(day)
            answers[exercise] += count
    return Effort(len(days), dict(answers.most_common()))


def letters_taken(database: Database, children: Sequence[int], since: Since) -> LettersTaken:
    """Every miss of practice in which letters were taken for others, one-offs included."""
    columns = f"child_id, {_MONDAY}, spelling, position, detail, count(*)"
    rest = "AND result = 'missed' AND rung AND detail LIKE '%/%' GROUP BY 1, 2, 3, 4, 5 ORDER BY 6 DESC, 5"
    counted = finer_spellings.Counting(database).spelling
    found: LettersTaken = defaultdict(list)
    for skill in SPELLING_SKILLS:
        for child, monday, spelling, position, detail, times in _rows(database, columns, children, since, skill, rest):
            row = (skill, child, datetime.date.fromisoformat(monday), counted(child, spelling), position)
            found[row].append(confusions.from_detail(detail, times))
    return dict(found)


def history(database: Database, child: int) -> History:
    return History([Row(datetime.date.fromisoformat(day), *rest) for day, *rest in database.rows(_IN_VISITS, [child])])


def who_worked_on(database: Database, class_id: int, days: Sequence[datetime.date]) -> set[int]:
    query = (
        "SELECT id FROM children WHERE class_id = ? AND EXISTS"
        f" (SELECT 1 FROM attempts WHERE child_id = children.id AND day IN ({', '.join('?' * len(days))}))"
    )
    return {child for (child,) in database.rows(query, [class_id, *(day.isoformat() for day in days)])}


def visits_on(database: Database, child: int, day: datetime.date) -> list[str]:
    """The ids of the games in which a patient worked that day."""
    query = (
        "SELECT DISTINCT game_id FROM attempts JOIN games ON games.id = game_id"
        " WHERE child_id = ? AND kind IN ('visit', 'naming') AND day = ?"
    )
    return [game_id for (game_id,) in database.rows(query, [child, day.isoformat()])]
