import streamlit as st

from preau.ui import heading, notices
from preau.ui.language import t
from preau.ui.reading import my_texts, progression, questions, text_corrections, text_file, text_view, week_summary

with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    heading.show("texts")
    class_id = progression.pick_class()
    method = progression.current(class_id)
    week_summary.taught(class_id, method)
    printing = st.container(width="content")

form = my_texts.current()
notices.show_done()
with st.container(horizontal=True):
    my_texts.new_text(form)
    my_texts.saved_texts(form)
    my_texts.stories(form, method.knowledge)
    text_file.chooser(form)
    deleting = st.container(horizontal=True, width="content")

with st.container(key="wide-texts"):
    left, right = st.columns([2, 3], gap="medium")

with left:
    my_texts.fields(form)
    saved_as = st.container()
    text_file.accents(form)
    usual = st.container()
    more = st.expander(t("texts.more"), icon=":material/tune:")
    with usual:
        style = text_view.style(method, more)
    with more:
        my_texts.liaison_switch(form)

with right, notices.refusals():
    if form.opened.text.body.strip():
        analysed = text_corrections.analysed(form.opened, class_id, method)
        questions.offer(form.opened.text, class_id, method.knowledge)
        text_view.verdict(analysed)
        text_view.show(form.opened.text, analysed, style)
        text_view.hard_words(analysed, class_id)
        with printing:
            text_view.download(form.opened.text, analysed, style)
    else:
        st.container(border=True, key="card-empty").write(t("texts.empty"))

# These come last, since a correction saves a text of Préau's as her own.
with deleting:
    my_texts.duplicate_or_delete(form)
with saved_as:
    my_texts.saved_as(form)
