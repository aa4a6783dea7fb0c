"""The questions of one of Préau's texts, on paper or on the class's tablets."""

from functools import partial

import streamlit as st

from engine.reading import library
from engine.reading.decodable import Knowledge
from engine.reading.own_texts import OwnText
from preau.ui import notices, session, widgets
from preau.ui.language import language, markdown_safe, t


def _pdf(story: library.Text, page_language: str) -> bytes:
    from engine.printing.text_questions import questions_pdf

    return questions_pdf(story, page_language)


def _listed(story: library.Text) -> None:
    for number, question in enumerate(story.questions, 1):
        kind = f" *({t('questions.inferred')})*" if question.inference else ""
        right, *wrong = map(markdown_safe, question.choices)
        st.markdown(f"{number}. {markdown_safe(question.ask)}{kind}  \n**✓ {right}** · {' · '.join(wrong)}")


def offer(opened: OwnText, class_id: int | None, known: Knowledge) -> None:
    """Only while the open text is word for word one of Préau's."""
    story = library.with_body(opened.body)
    if story is None:
        if library.titled(opened.title):
            st.caption(t("questions.changed"))
        return
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover(t("questions.see")):
            _listed(story)
        file_name = t("questions.file", title=story.title)
        widgets.download(t("questions.print"), partial(_pdf, story, language()), f"{file_name}.pdf")
        hint = t("questions.on_tablets_help" if class_id else "questions.needs_a_class")
        starts = st.button(t("questions.on_tablets"), icon=":material/tablet:", help=hint, disabled=not class_id)
    if not library.is_readable(story, known):
        st.caption(t("questions.too_hard"))
    if starts and class_id:
        with notices.refusals():
            session.store().practice.set_text(class_id, story.title)
            st.switch_page("pages/practice.py")
