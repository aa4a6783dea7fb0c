"""The progress page, and all that follows from it, after a year of daily practice."""

import compileall
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from engine import progress
from engine.activity import Command
from engine.files import exports
from engine.printing.report import Report, report_pdf
from engine.progress import profiles, queries
from engine.progress.export import export_rows
from engine.school import School
from engine.school.practising import runs
from engine.store.exchange import backups
from engine.store.folder import FILE_NAME
from tools import harness
from tools.benchmarks import history, pages
from tools.benchmarks.report import seconds, show

_RUNS = 3


def _processor_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _engine(store: School, class_id: int) -> None:
    names = store.classes.children(class_id)
    method = store.progression(class_id)

    store.practice.open(class_id, "turns")
    runs.warm_up(store, next(iter(names)))
    starts = [
        seconds(partial(store.practice.submit, f"tablet {child}", Command("sit", {"child": child}))) for child in names
    ]
    show(
        "A child's run starts: median / slowest of 30",
        f"{1000 * median(starts):.0f} / {1000 * max(starts):.0f} ms",
        "300 ms",
    )
    store.practice.close()

    def class_view() -> object:
        fragile = [profiles.of(store, child, "reading").fragile for child in names]
        return fragile, queries.overview(store.database, list(names), None, "reading")

    took = median(_processor_seconds(class_view) for _ in range(_RUNS))
    show(f"The class view's figures, median of {_RUNS}", f"{1000 * took:.0f} ms")

    def rows() -> exports.Rows:
        return export_rows(queries.figures(store.database, names, None), "fr")

    def report() -> bytes:
        by_child = {child: profiles.in_spelling_skills(store, child) for child in names}
        return report_pdf(Report("CP", "", queries.figures(store.database, names, None), 50, None, by_child), "fr")

    def sheets() -> object:
        return [profiles.own_sheet(store, child, "", method.week, method.knowledge, 0) for child in names]

    works: dict[str, Callable[[], object]] = {
        "The class's CSV": lambda: exports.csv_bytes(rows()),
        "The class's XLSX": lambda: exports.xlsx_bytes(rows()),
        "The class's PDF": report,
        "The items of a sheet for each child": sheets,
        "progress.attempts()": lambda: progress.attempts(store.database.path),
        "A backup": lambda: backups.back_up(store),
    }
    for what, work in works.items():
        show(what, f"{_processor_seconds(work):.1f} s")


def in_a_browser(data: Path) -> None:
    with harness.chromium() as browser:
        openings = [pages.progress_times(browser, data) for _ in range(_RUNS)]
    for what in openings[0]:
        times = [run[what] for run in openings]
        show(f"{what}, median of {_RUNS} servers", f"{median(times):.0f} ms", f"slowest {max(times):.0f} ms")


def run() -> None:
    folder = Path(tempfile.mkdtemp())
    for package in ("engine", "preau"):
        compileall.compile_dir(harness.ROOT / package, quiet=1)
    try:
        store = School(folder / FILE_NAME)
        class_id = history.fill_with_practice(store)
        ((count,),) = store.database.rows("SELECT count(*) FROM attempts")
        show("Attempts", f"{count}")
        _engine(store, class_id)
        store.database.close()
        in_a_browser(folder)
    finally:
        shutil.rmtree(folder)
