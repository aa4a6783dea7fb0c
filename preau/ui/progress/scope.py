"""Whose progress is shown, and since when."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass

from engine.files import exports
from engine.progress import queries
from engine.progress.measures import export_rows
from preau.ui import session, widgets
from preau.ui.language import language, t

PERIODS = {"month": 31, "term": 92, "year": 365, "all": None}


@dataclass(frozen=True)
class Scope:
    """`child` is None for the whole class."""

    class_id: int
    name: str
    children: dict[int, str]
    child: int | None
    period: str

    @property
    def since(self) -> datetime.date | None:
        days = PERIODS[self.period]
        return datetime.date.today() - datetime.timedelta(days) if days else None


def downloads(scope: Scope, next_step: str = "", guard: Callable[[], object] = tuple) -> None:
    """`guard` is called at the click, and may refuse it."""
    store, page_language, ids = session.store(), language(), list(scope.children)
    database, title, period = store.database, t("progress.report_title", name=scope.name), t(f"progress.{scope.period}")

    def rows() -> exports.Rows:
        guard()
        return export_rows(queries.weekly(database, scope.children, scope.since), page_language)

    def pdf() -> bytes:
        from engine.printing.report import Report, report_pdf

        guard()
        skills = {
            one: queries.measure(database, ids, scope.since, one) for one in queries.skills(database, ids, scope.since)
        }
        if scope.child is None:
            return report_pdf(Report(title, period, skills), page_language)
        notes, goal = store.classes.notes(scope.child), store.progression(scope.class_id).goal
        readings, missed = (
            queries.fluency(database, ids, scope.since),
            queries.missed_items(database, scope.child, scope.since),
        )
        return report_pdf(
            Report(title, period, skills, readings, goal, missed, notes.comment, notes.next_step or next_step),
            page_language,
        )

    widgets.download(t("progress.pdf"), pdf, f"{title}.pdf")
    widgets.download("XLSX", lambda: exports.xlsx_bytes(rows()), f"{title}.xlsx")
    widgets.download("CSV", lambda: exports.csv_bytes(rows()), f"{title}.csv")
