"""The parts of the progress page."""

import datetime

import streamlit as st

from engine.files import exports
from engine.phonics import sets
from engine.progress import charts as progress_charts
from engine.progress.measures import Progress, export_rows
from engine.store import attempts
from preau.ui import session, widgets
from preau.ui.language import language, plain, t
from preau.ui.workshop import set_editor

PERIODS = {"month": 31, "term": 92, "year": 365, "all": None}


def since(period: str) -> datetime.date | None:
    days = PERIODS[period]
    return datetime.date.today() - datetime.timedelta(days) if days else None


def next_sounds(measured: Progress) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="card-next"):
        weak = measured.to_work_on
        listed = [f"[{sound}] {progress_charts.cell_label(tally, language())}" for sound, tally in weak.items()]
        st.markdown(
            plain(t("progress.next_list", sounds=listed) if weak else t("progress.nothing_next")), width="stretch"
        )
        if weak and st.button(t("progress.make_set"), type="primary", icon=":material/graphic_eq:"):
            set_editor.add(sets.of_sounds(t("progress.set_name", sounds=list(weak))[:60], list(weak)))
            st.switch_page("pages/sets.py")


def charts(measured: Progress) -> None:
    with st.container(key="wide-progress"):
        left, right = st.columns(2, gap="medium")
    with left:
        st.subheader(t("progress.heat_map"))
        height = 60 + max(100, 38 * len(measured.by_sound))
        widgets.chart(progress_charts.heat_map(measured, language()), t("progress.heat_map"), height)
    with right:
        st.subheader(t("progress.weeks"))
        for measure in ("success", "pace"):
            widgets.chart(progress_charts.weekly(measured, measure, language()), t(f"progress.{measure}"), 220)


def class_table(children: dict[int, str], period: str) -> None:
    tallies = attempts.by_child(session.store().database, list(children), since(period))
    header = [t(f"progress.{title}") for title in ("child", "attempts", "success", "helped", "missed", "pace")]
    rows = [
        [name, x.attempts, x.success, x.helped, x.missed, x.pace]
        for child, name in children.items()
        if (x := tallies.get(child))
    ]
    st.subheader(t("progress.by_child"))
    widgets.table([header, *rows], "by-child")


def downloads(measured: Progress, children: dict[int, str], name: str, period: str) -> None:
    database, tongue = session.store().database, language()
    title, period_name = t("progress.report_title", name=name), t(f"progress.{period}")

    def rows() -> exports.Rows:
        return export_rows(attempts.weekly(database, children, since(period)), tongue)

    def pdf() -> bytes:
        from engine.printing.paper import Paper
        from engine.printing.report import report

        paper = Paper(title, tongue)
        report(paper, measured, period_name)
        return paper.finish()

    widgets.download(t("progress.pdf"), pdf, f"{title}.pdf")
    widgets.download("XLSX", lambda: exports.xlsx_bytes(rows()), f"{title}.xlsx")
    widgets.download("CSV", lambda: exports.csv_bytes(rows()), f"{title}.csv")
