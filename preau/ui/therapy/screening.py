"""A patient's screenings: starting one, its profile, and the targets that it suggests."""

import datetime
from collections.abc import Sequence

import streamlit as st

from engine.school import screenings
from engine.school.clinic import Clinic
from engine.speech import pictures, sounds, wording
from engine.speech.analysis import Profile
from engine.therapy.activity import KIND
from engine.therapy.screening.done import Done
from preau.ui import components, notices, session, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.therapy import report

_EARLIEST_FORM = datetime.date(2000, 1, 1)


def select(child: int, screening_id: str) -> None:
    """The one whose profile is shown."""
    st.session_state.setdefault("screening-shown", {})[child] = screening_id


def _day(done: Done) -> str:
    return f"{done.day:%d/%m/%Y}"


def _start(clinic: Clinic, child: int, day: datetime.date) -> None:
    with notices.refusals():
        session.go_to_game(KIND, screenings.start(clinic, child, day))


def _on_paper(clinic: Clinic, child: int, name: str) -> None:
    title = t("screening.form_title", name=name)
    in_language = language()
    today = datetime.date.today()

    def pdf() -> bytes:
        from engine.printing.screening import form_pdf

        return form_pdf(title, in_language)

    with st.popover(t("screening.on_paper"), icon=":material/description:", key=f"screening-paper-{child}"):
        widgets.download(t("screening.form"), pdf, f"{title}.pdf")
        with st.form(f"screening-day-{child}", border=False):
            day = st.date_input(t("screening.taken_on"), today, _EARLIEST_FORM, today, format="DD/MM/YYYY")
            if st.form_submit_button(t("screening.enter"), icon=":material/keyboard:"):
                _start(clinic, child, day)


def _chosen(child: int, every: Sequence[Done]) -> Done:
    by_id = {done.id: done for done in reversed(every)}
    wanted = st.session_state.get("screening-shown", {}).get(child)
    if wanted not in by_id:
        wanted = every[-1].id
    if len(every) == 1:
        return every[0]
    key = f"screening-{wanted}-{len(every)}"
    chosen = widgets.pick(
        t("screening.shown"),
        list(by_id),
        wanted,
        lambda screening_id: t("screening.of_day", day=_day(by_id[screening_id])),
        key=key,
        persist_state=None,
        on_change=lambda: select(child, st.session_state[key]),
        label_visibility="collapsed",
        width=260,
    )
    return by_id[chosen]


def _controls(clinic: Clinic, child: int, name: str, every: Sequence[Done]) -> Done:
    """Gives the screening to show."""
    done = _chosen(child, every)
    if done.is_finished:
        reopen = st.button(t("screening.correct"), icon=":material/edit:", key="screening-correct")
    else:
        label = t("screening.resume", noted=done.noted, words=done.words)
        reopen = st.button(label, type="primary", icon=":material/play_arrow:", key="screening-resume")
    if reopen:
        session.go_to_game(KIND, done.id)
    today = datetime.date.today()
    is_under_way_today = any(other.day == today and not other.is_finished for other in every)
    if not is_under_way_today and st.button(t("screening.start_another"), icon=":material/add:", key="screening-new"):
        _start(clinic, child, today)
    _on_paper(clinic, child, name)
    if done.said:
        report.button(clinic, child, name, done.id)
    if widgets.confirmed_delete(t("screening.delete_warning", day=_day(done)), done.id):
        with notices.refusals():
            screenings.delete(clinic, child, done.id)
            notices.done(t("common.deleted"))
    return done


def _ticked(done: Done) -> list[str]:
    keys = {suggestion: f"suggested-{done.id}-{suggestion.sound}" for suggestion in done.profile.suggestions}
    ticked = []
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        for suggestion, key in keys.items():
            st.session_state.setdefault(key, True)
            line = markdown_safe(wording.suggestion_line(suggestion, language()))
            if st.checkbox(line, key=key, persist_state="session"):
                ticked.append(suggestion.sound)
        st.button(
            t("screening.untick_all" if ticked else "screening.tick_all"),
            key="screening-tick",
            on_click=lambda: st.session_state.update(dict.fromkeys(keys.values(), not ticked)),
        )
    return ticked


def _suggestions(clinic: Clinic, child: int, done: Done) -> None:
    profile = done.profile
    st.subheader(t("speech.suggested"))
    if not profile.suggestions:
        st.write(t("screening.no_suggestion"))
        return
    ticked = _ticked(done)
    before = clinic.patient(child).targets
    after = screenings.targets_from(profile, ticked, before)
    if after.avoid:
        st.caption(markdown_safe(t("screening.avoided", sounds=[f"[{sound}]" for sound in after.avoid])))
    if before.cards and after == before:
        st.success(t("screening.adopted"), icon=":material/check_circle:")
        return
    if before.cards:
        st.warning(markdown_safe(t("screening.replaces", sounds=[f"[{card.sound}]" for card in before.cards])))
    label = t("screening.replace" if before.cards else "screening.adopt")
    if st.button(label, type="primary", icon=":material/target:", key="screening-adopt", disabled=not ticked):
        with notices.refusals():
            screenings.adopt(clinic, child, profile, ticked)
            st.rerun()


def _processes(done: Done) -> None:
    st.subheader(t("speech.processes"))
    if any(tally.count for tally in done.profile.tallies):
        widgets.table(wording.process_rows(done.profile, language()), "screening-processes")
        st.caption(t("speech.pattern_key"))
    else:
        st.write(t("speech.no_process"))
    for remark in wording.remarks(done.profile, done.repeated, language()):
        st.caption(markdown_safe(remark))


def _chart(profile: Profile) -> None:
    header, *worded = wording.chart_rows(profile, language())
    wrong = {place for place, cell in profile.cells.items() if cell.right < cell.chances}
    rows = []
    for sound, (label, *texts) in zip(wording.charted(profile), worded, strict=True):
        by_position = zip(sounds.POSITIONS, texts, strict=True)
        cells = [{"text": text, "isWrong": (sound, position) in wrong} for position, text in by_position]
        rows.append({"sound": label, "cells": cells})
    components.show("therapy/consonant_chart", {"header": header, "rows": rows}, "screening-chart")


def _profile(clinic: Clinic, child: int, done: Done, first: Done) -> None:
    profile = done.profile
    st.subheader(markdown_safe(wording.summary(profile, language())))
    age = wording.age(done.months_old, language())
    st.markdown(f"{t('screening.of_day', day=_day(done))} · {age}")
    if not done.is_finished:
        st.info(t("screening.unfinished"))
    st.caption(f"{t('speech.disclaimer')} {markdown_safe(wording.landmark(language()))}")
    with st.container(border=True, key="card-suggested"):
        _suggestions(clinic, child, done)
    with st.container(key="wide-screening"):
        left, right = st.columns(2)
    with left.container(border=True, key="card-processes", height="stretch"):
        _processes(done)
        if first is not done:
            st.subheader(t("screening.against_the_first", day=_day(first)))
            widgets.table(wording.comparison_rows(first.profile, profile, language()), "screening-comparison")
    with right.container(border=True, key="card-consonants", height="stretch"):
        st.subheader(t("speech.chart"))
        _chart(profile)
        st.caption(markdown_safe(t("speech.chart_key")))


def tab(clinic: Clinic, child: int, name: str) -> None:
    every = screenings.of(clinic, child)
    if not every:
        st.write(t("screening.intro", n=len(pictures.words())))
        with st.container(horizontal=True):
            if st.button(t("screening.start"), type="primary", icon=":material/play_arrow:", key="screening-start"):
                _start(clinic, child, datetime.date.today())
            _on_paper(clinic, child, name)
        st.caption(t("speech.disclaimer"))
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        done = _controls(clinic, child, name, every)
    if done.said:
        _profile(clinic, child, done, first=next(other for other in every if other.said))
    else:
        st.write(t("screening.nothing_said"))
