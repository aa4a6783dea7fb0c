"""The week's pack: one click to print it, and a window to see and change it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from engine.pack import contents, dictation, marking, pack
from engine.practice.slates.activity import KIND
from engine.reading import days
from engine.reading.pack_choices import PARTS, RULINGS, PackChoices
from engine.reading.progression import Progression
from engine.texts import text
from preau.ui import notices, session, spoken, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.reading import week

_Change = Callable[[PackChoices, str], PackChoices]


def download(class_id: int | None, method: Progression, key: str, is_primary: bool = True) -> None:
    store = session.store()
    page_language = language()

    def pdf() -> bytes:
        from engine.printing.pack import pack_pdf

        choices = store.pack_choices(class_id)
        own = store.own_words(class_id)
        return pack_pdf(pack.make(method, own, choices.swapped), choices, page_language, own.pictures, store.media.body)

    name = f"{t('pack.file', labels=method.of_the_week)}.pdf"
    is_empty = not store.pack_choices(class_id).parts
    widgets.download(
        t("pack.download"),
        pdf,
        name,
        type="primary" if is_primary else "secondary",
        disabled=is_empty,
        help=None if is_primary else t("pack.long"),
        key=key,
    )


def _options(class_id: int | None) -> PackChoices:
    """Each is saved as it is changed. The fields start afresh only when they were changed elsewhere."""
    store = session.store()
    before = store.pack_choices(class_id)
    form = f"pack-options-{class_id}"
    if st.session_state.setdefault(f"{form}-saved", replace(before, swapped=())) != replace(before, swapped=()):
        widgets.start_afresh(form)
    key = f"{form}-{widgets.edition(form)}"
    parts = widgets.some_of(t("pack.parts"), PARTS, before.parts, lambda part: t(f"pack_part.{part}"), key=key)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        ruling = widgets.one_of(
            t("pack.ruling"), RULINGS, before.ruling, lambda size: t("pack.millimetres", size=size), key=f"{key}-ruling"
        )
        coloured = widgets.toggle(t("texts.colours"), before.coloured, f"{key}-coloured")
    after = PackChoices(tuple(part for part in PARTS if part not in parts), ruling, coloured, before.swapped)
    if after != before:
        store.keep_pack_choices(class_id, after)
    st.session_state[f"{form}-saved"] = replace(after, swapped=())
    return after


def _to_click(row: str, items: tuple[str, ...], class_id: int | None, change: _Change) -> None:
    def keep(item: str) -> None:
        store = session.store()
        store.keep_pack_choices(class_id, change(store.pack_choices(class_id), item))

    with st.container(horizontal=True, gap="xsmall"):
        for item in items:
            st.button(markdown_safe(item), key=f"pack-item-{row}-{item}", on_click=keep, args=[item])


def _swapped(class_id: int | None, swapped: tuple[str, ...]) -> None:
    """It keeps its place while it is empty, so that a first swap moves nothing under the pointer."""
    with st.container(gap="xsmall", key="pack-swapped"):
        st.markdown(f"**{t('pack.swapped')}**")
        if swapped:
            _to_click("swapped", swapped[::-1], class_id, PackChoices.bringing_back)
        else:
            st.button(t("pack.none_swapped"), type="tertiary", disabled=True)


def _page(title: str, rows: contents.Rows, class_id: int | None) -> None:
    with st.container(gap="xsmall", key=f"pack-{title}"):
        st.markdown(f"**{t(title)}**")
        for kind, items in rows.items():
            label, buttons = st.columns([1, 8], gap="xsmall")
            label.caption(t(f"pack_row.{kind}"))
            with buttons:
                _to_click(f"{title}-{kind}", items, class_id, PackChoices.swapping)


def _words(class_id: int | None, method: Progression, choices: PackChoices) -> None:
    made = pack.make(method, session.store().own_words(class_id), choices.swapped)
    with st.container(horizontal=True, gap="medium"):
        day = widgets.one_of(
            t("pack.words"),
            range(days.DAYS + 1),
            0,
            lambda at: t("pack.day", n=at + 1) if at < days.DAYS else t("pack.other_pages"),
            key="pack-day",
        )
        click = widgets.one_of(t("pack.click"), ("pack.swap", "pack.hear"), "pack.swap", t, key="pack-click")
    _swapped(class_id, choices.swapped)
    pages = contents.of_a_day(made, day) if day < days.DAYS else contents.of_the_other_pages(made)
    if not pages:
        st.caption(t("pack.no_words"))
    elif click == "pack.hear":
        titled = {
            f"{t(title)} · {t(f'pack_row.{kind}')}": items
            for title, rows in pages.items()
            for kind, items in rows.items()
        }
        spoken.rows(titled, "pack-spoken")
    else:
        st.caption(t("pack.swap_help"))
        for title, rows in pages.items():
            _page(title, rows, class_id)


def _window(class_id: int | None, method: Progression) -> None:
    choices = _options(class_id)
    download(class_id, method, "pack-download-in-window")
    _words(class_id, method, choices)


def _own_sheets(class_id: int, method: Progression, children: dict[int, str], key: str) -> None:
    store = session.store()
    coloured = store.pack_choices(class_id).coloured
    make = partial(week.own_sheets, store, method.week, method, children)
    with st.popover(t("pack.each"), icon=":material/person:", key=key):
        st.caption(t("pack.each_help"))
        week.download(t("pack.in_class"), method.week, make, False, coloured, key=f"{key}-class")
        week.download(t("pack.at_home"), method.week, make, True, coloured, key=f"{key}-home")


def _mark(class_id: int, method: Progression, children: dict[int, str], day: int) -> None:
    store = session.store()
    dictated = dictation.dictations(days.of_the_week(method), store.pack_choices(class_id).swapped)[day]
    absent = store.tic_tac_boum.plan_of(class_id).absent_today
    with notices.refusals():
        title = text("pack.dictation", "fr", n=day + 1)
        series = marking.launch(store, class_id, marking.series(dictated, list(children), absent), title)
        st.session_state[KIND] = series
        st.switch_page("pages/slates_marks.py", query_params={"game": series})


def _dictations(class_id: int, method: Progression, children: dict[int, str], key: str) -> None:
    with st.popover(t("pack.mark"), icon=":material/checklist:", key=key):
        st.caption(t("pack.mark_help"))
        with st.container(horizontal=True):
            pressed = [day for day in range(days.DAYS) if st.button(t("pack.day", n=day + 1), key=f"{key}-{day}")]
    if pressed:
        _mark(class_id, method, children, pressed[0])


def card(class_id: int | None, method: Progression, children: dict[int, str]) -> None:
    """`method` and `children` are those of the class, or of one of its groups."""
    parts = session.store().pack_choices(class_id).parts
    st.subheader(t("pack.title"))
    st.caption(markdown_safe(" · ".join(t(f"pack_part.{part}") for part in parts) or t("pack.nothing")))
    with st.container(horizontal=True, gap="xsmall"):
        download(class_id, method, "pack-download")
        opens = st.button(t("pack.open"), icon=":material/tune:", key="pack-open")
        if class_id and children:
            _own_sheets(class_id, method, children, "pack-each")
            _dictations(class_id, method, children, "pack-mark")
    if opens:
        title = markdown_safe(t("pack.file", labels=method.of_the_week))
        st.dialog(title, width="large", on_dismiss="rerun")(_window)(class_id, method)
