"""Whose progress is shown, and since when."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass

from engine.files import exports
from engine.progress import profiles, queries
from engine.progress.export import export_rows
from engine.progress.measures import Figures, monday_of
from preau.ui import session, widgets
from preau.ui.language import language, t

# In days.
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

    @property
    def first_day(self) -> datetime.date | None:
        """Figures are by whole weeks."""
        return self.since and monday_of(self.since)


def downloads(scope: Scope, next_step: str = "", guard: Callable[[], object] = lambda: None) -> None:
    """`next_step` is printed if the teacher has written none. `guard` is called at the click, and may refuse it."""
    # The files are made at the click, outside the session, so what they need of it is taken now.
    store = session.store()
    page_language = language()
    title = t("progress.report_title", name=scope.name)
    period = t(f"progress.{scope.period}")

    def figures() -> Figures:
        guard()
        return queries.figures(store.database, scope.children, scope.since)

    def rows() -> exports.Rows:
        return export_rows(figures(), page_language)

    def pdf() -> bytes:
        from engine.printing.report import ForParents, Report, report_pdf

        measured = figures()
        by_child = {child: profiles.in_spelling_skills(store, child) for child in scope.children}
        for_parents = None
        if scope.child is not None:
            notes = store.classes.notes(scope.child)
            missed = profiles.words_to_read_again(store, scope.child, scope.since, by_child[scope.child]["reading"])
            effort = queries.effort(store.database, scope.child, scope.since)
            for_parents = ForParents(notes.comment, notes.next_step or next_step, missed, effort)
        goal = store.progression(scope.class_id).goal
        return report_pdf(Report(title, period, measured, goal, for_parents, by_child), page_language)

    widgets.download(t("progress.pdf"), pdf, f"{title}.pdf")
    widgets.download("XLSX", lambda: exports.xlsx_bytes(rows()), f"{title}.xlsx")
    widgets.download("CSV", lambda: exports.csv_bytes(rows()), f"{title}.csv")
