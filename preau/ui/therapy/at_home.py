"""A patient's homework and other prints, all on their targets."""

from collections.abc import Sequence

import streamlit as st

from engine.phonics.naming import Item
from engine.printing.orders import OF_WORDS, Order
from engine.progress.homework import Homework
from engine.school.clinic import Clinic
from preau.ui import notices, print_order, session, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.therapy import targets


def _words(items: Sequence[Item]) -> list[str]:
    return [item.word.word for item in items]


def _line(title: str, words: Sequence[str]) -> None:
    if words:
        st.markdown(f"**{title}** · {markdown_safe(', '.join(words))}")


def _offer_missed_words(clinic: Clinic, child: int, work: Homework) -> None:
    missed = _words(work.missed)
    added = _words(work.added)
    key = f"homework-{child}-{hash(tuple(missed))}"

    def keep() -> None:
        clinic.add_to_homework(child, st.session_state[key])

    # Another tab may have changed them.
    if key in st.session_state and set(st.session_state[key]) != set(added):
        st.session_state[key] = added
    widgets.some_of(t("homework.add"), missed, added, str, key=key, on_change=keep, persist_state=None)
    st.caption(t("homework.why"))


def _download(clinic: Clinic, child: int, name: str) -> None:
    title = f"{name} · {t('homework.title')}"
    page_language = language()
    images = session.store().media.body

    def pdf() -> bytes:
        from engine.printing import worksheets
        from engine.printing.paper import Paper

        paper = Paper(title, page_language, images)
        worksheets.homework(paper, name, clinic.homework(child), clinic.patient(child).targets.adult)
        return paper.finish()

    widgets.download(t("homework.download"), pdf, f"{title}.pdf", type="primary")


def _homework(clinic: Clinic, child: int, name: str) -> None:
    work = clinic.homework(child)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(t("homework.title"), width="stretch")
        if not work.is_empty:
            _download(clinic, child, name)
    _line(t("homework.to_say"), _words(work.to_say) or [t("homework.nothing_right")])
    if work.left_over:
        st.caption(t("homework.older", n=len(work.left_over)))
    _line(t("homework.to_hear"), _words(work.to_hear))
    _line(t("homework.pairs"), [" / ".join(_words(pair)) for pair in work.pairs])
    if work.missed:
        _offer_missed_words(clinic, child, work)


def _other_prints(clinic: Clinic, child: int, name: str) -> None:
    st.subheader(t("homework.prints"))
    document = widgets.maybe_one(t("print.what"), OF_WORDS, lambda kind: t(f"print.{kind}"), key="patient-print")
    if document is None:
        return
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        count = print_order.count(document)
        button = st.container(width="content")
        with_words = True
        if document in ("cards", "lotto"):
            with_words = widgets.toggle(t("print.with_words"), True, "print-words")
    st.caption(t(f"print.{document}_help"))
    patient = clinic.assignment(child)
    images = session.store().media.body
    order = Order(document, name, patient.cards, count=count, with_words=with_words, images=images, patient=patient)
    with notices.refusals():
        print_order.show(order, button)


def tab(clinic: Clinic, child: int, name: str) -> None:
    chosen = clinic.patient(child).targets
    if not chosen.cards:
        st.info(t("visit.no_targets"))
        return
    st.markdown(markdown_safe(targets.worded(chosen)))
    with st.container(border=True, key="card-homework"):
        _homework(clinic, child, name)
    _other_prints(clinic, child, name)
