"""A patient's written work: the contrast, the exercises, the sheets and the results."""

import datetime
from typing import Any

import streamlit as st

from engine.exercises import written_contrast
from engine.live.game import LiveGame
from engine.pack import contrast_sheet
from engine.practice.written import dealing
from engine.practice.written.activity import KIND as KIND
from engine.practice.written.choice import Choice, every_exercise
from engine.practice.written.series import Series
from engine.reading.pack_choices import RULINGS
from engine.reading.steps import STEPS
from engine.school.clinic import Clinic
from engine.school.written_record import WrittenRecord
from engine.store.games import Saved
from engine.therapy.activity import KIND as PAGE
from preau.ui import components, notices, session, widgets
from preau.ui.language import language, markdown_safe, say, t
from preau.ui.therapy import lock

_ANOTHER = "another"


def _sides(kept: Choice, child: int) -> tuple[str, str]:
    usual = {" / ".join(pair): pair for pair in written_contrast.USUAL}
    chosen = widgets.one_of(
        t("written.contrast"),
        [*usual, _ANOTHER],
        " / ".join(kept.sides) if kept.sides in written_contrast.USUAL else _ANOTHER,
        lambda name: t("written.another") if name == _ANOTHER else name,
        key=f"written-contrast-{child}",
    )
    if chosen in usual:
        return usual[chosen]
    names = sorted(written_contrast.sides(), key=lambda name: name.lstrip("-"))
    first, second = Choice().sides if kept.contrast.liquid else kept.sides
    with st.container(horizontal=True):
        return (
            widgets.pick(t("written.first"), names, first, str, key=f"written-first-{child}", width=180),
            widgets.pick(t("written.second"), names, second, str, key=f"written-second-{child}", width=180),
        )


def _choice(work: WrittenRecord) -> Choice:
    """It is saved as it changes."""
    kept = work.choice()
    sides = _sides(kept, work.child)
    level = widgets.one_of(
        t("written.level"),
        STEPS,
        kept.level,
        lambda step: t(f"written.up_to_{step}"),
        key=f"written-level-{work.child}",
    )
    titles = {exercise.name: exercise.says("title") for exercise in every_exercise()}
    with st.expander(t("folded.exercises"), icon=":material/tune:"):
        chosen = widgets.some_of(
            t("written.exercises"),
            list(titles),
            [exercise.name for exercise in kept.exercises],
            lambda name: say(titles[name]),
            key=f"written-exercises-{work.child}",
            label_visibility="collapsed",
        )
    choice = Choice(sides, level, tuple(name for name in titles if name not in chosen))
    if choice != kept:
        work.choose(choice)
    return choice


def _what_cannot_be_asked(choice: Choice) -> None:
    by_reason: dict[str, list[str]] = {}
    for exercise in choice.exercises:
        if reason := dealing.why_not(exercise, choice.contrast, choice.level):
            by_reason.setdefault(say(reason), []).append(say(exercise.says("title")))
    for wording, titles in by_reason.items():
        st.caption(markdown_safe(t("written.left_out", reason=wording, exercises=", ".join(titles))))


def _start(work: WrittenRecord) -> None:
    unfinished = work.unfinished()
    label = t("written.resume", done=unfinished.step, n=unfinished.steps) if unfinished else t("written.start")
    with st.container(horizontal=True):
        starts = st.button(label, type="primary", icon=":material/play_arrow:", key="written-start")
        prints = st.button(t("written.new_sheet"), icon=":material/description:", key="written-sheet")
    if starts:
        session.go_to_game(PAGE, unfinished.id if unfinished else work.new_series())
    if prints:
        work.new_series(is_on_paper=True)
        notices.done(t("written.sheet_ready"))


def _label(saved: Saved) -> str:
    when = f"{datetime.datetime.fromtimestamp(saved.started_at):%d/%m/%Y %H:%M}"
    return f"{when} · {say(saved.about)} · {t('written.answered', done=saved.step, n=saved.steps)}"


def _downloads(work: WrittenRecord, name: str, game_id: str, contrast: str) -> None:
    page_language = language()
    images = session.store().media.body
    title = f"{name} · {contrast}"

    def pdf(is_key: bool) -> bytes:
        from engine.printing import written_sheet
        from engine.printing.school_paper import SchoolPaper

        own = work.own_words()
        parts = contrast_sheet.parts(work.series(game_id).setup.items, own)
        paper = SchoolPaper(title, page_language, own.pictures, images)
        written_sheet.draw_parts(paper, contrast, name, [part.rows for part in parts], RULINGS[0], is_key)
        return paper.finish()

    widgets.download(t("written.sheet"), lambda: pdf(False), f"{title}.pdf", key="written-pdf")
    widgets.download(t("written.key"), lambda: pdf(True), f"{title} {t('written.key')}.pdf", key="written-key")


def _marks(work: WrittenRecord, game_id: str, series: Series) -> None:
    items = series.setup.items
    missed_before = [at for at, answer in enumerate(series.answers) if not answer.is_right]
    missed: list[int] = []
    st.caption(t("written.how_to_mark"))
    for number, part in enumerate(contrast_sheet.parts(items, work.own_words()), 1):
        missed += widgets.some_of(
            markdown_safe(f"{number}. {say(part.rows[0].instruction)}"),
            part.places,
            missed_before,
            lambda at: contrast_sheet.subject(items[at]),
            key=f"written-missed-{game_id}-{number}",
        )
    if st.button(t("written.save_marks", right=len(items) - len(missed), n=len(items)), key="written-marks"):
        work.mark(game_id, missed)
        notices.done(t("written.marked"))


def _sheets(work: WrittenRecord, name: str) -> None:
    sheets = {saved.id: saved for saved in work.sheets()}
    if not sheets:
        return
    latest = next(iter(sheets))
    with st.container(border=True, key="card-written-sheets"):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            key = f"written-sheets-{latest}-{hash(tuple(sheets.values()))}"
            game_id = widgets.pick(t("written.sheets"), list(sheets), latest, lambda one: _label(sheets[one]), key=key)
            series = work.series(game_id)
            _downloads(work, name, game_id, str(series.setup.choice.contrast))
        with st.expander(t("written.mark"), icon=":material/grading:"):
            _marks(work, game_id, series)


def _results(work: WrittenRecord) -> None:
    if table := work.table(language()):
        st.subheader(t("written.results"))
        widgets.table(table, "written-results")
        st.caption(t("written.how_to_read"))
    if not (listed := work.all_series()):
        return
    with st.expander(t("written.all_series", n=len(listed)), icon=":material/history:"):
        labels = {saved.id: _label(saved) for saved in listed}
        with st.container(horizontal=True, vertical_alignment="bottom"):
            key = f"written-series-{hash(tuple(labels.items()))}"
            game_id = widgets.pick(t("written.series"), list(labels), listed[0].id, labels.__getitem__, key=key)
            if widgets.confirmed_delete(t("written.delete_warning"), f"written-{game_id}"):
                work.delete_series(game_id)
                notices.done(t("common.deleted"))


def tab(clinic: Clinic, child: int, name: str) -> None:
    work = WrittenRecord(clinic, child)
    with st.container(border=True, key="card-written"), notices.refusals():
        _what_cannot_be_asked(_choice(work))
        _start(work)
    with notices.refusals():
        _sheets(work, name)
    with notices.refusals():
        _results(work)


def board(clinic: Clinic, live: LiveGame[Any], child: int) -> None:
    """The screen that the patient sees."""
    key = f"board-{live.id}"
    with notices.refusals():
        for event in components.events(key):
            if event["do"] == "again":
                session.go_to_game(PAGE, WrittenRecord(clinic, child).new_series())
            elif event["do"] == "quit":
                session.leave_game(PAGE)
                st.rerun()
    components.live(key, {"game": live.id, "key": lock.key()})
