import streamlit as st

from engine.notmyturn.review import class_talk, columns
from preau.ui import heading, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.notmyturn import analysis_charts, group_choice

# In pixels, so that a screen 768 high shows the whole page.
CHART_HEIGHT = 420
NOTE_HEIGHT = 40

wanted, left_out = group_choice.wanted()
chosen = group_choice.load(wanted)
groups = list(chosen.values())

bar = st.container(horizontal=True, vertical_alignment="center", key="talk-bar")
with bar:
    heading.show("groups", width="stretch")
    with st.popover(t("groups.choose"), icon=":material/tune:", key="compared-games"):
        group_choice.controls(chosen)
    if chosen and st.button(t("replay.questions"), icon=":material/edit_square:"):
        st.switch_page("pages/replay.py", query_params={"game": next(iter(chosen)), "tab": "questions"})

notes = []
if len(chosen) < len(wanted):
    notes.append(t("groups.gone", n=len(wanted) - len(chosen)))
if not groups:
    st.warning(" ".join([*notes, t("groups.empty")]), icon=":material/warning:")
    st.stop()
if left_out:
    notes.append(t("groups.left_out", n=left_out))
if not columns.have_same_rules(groups):
    notes.append(t("groups.apart"))

questions = list(class_talk.QUESTIONS)
question = widgets.one_of(
    t("groups.question"),
    questions,
    st.query_params.get("question", questions[0]),
    lambda name: t("groups.step", n=questions.index(name) + 1, question=t(f"groups.{name}")),
    persist_state=None,
    label_visibility="collapsed",
    width="stretch",
    **widgets.to_the_address("question", "talk-question"),
)
chart = class_talk.QUESTIONS[question](groups, language())
with bar, st.popover(t("review.data"), icon=":material/table:", key="compared-data"):
    analysis_charts.data(chart, "groups")

widgets.chart(chart.figure, chart.title, CHART_HEIGHT - NOTE_HEIGHT if notes else CHART_HEIGHT, key="groups")
with st.container(key="talk", gap="xsmall"):
    st.markdown(f"**{markdown_safe(chart.sentence)}**")
    st.markdown("\n".join(f"- {prompt}" for prompt in class_talk.prompts(question, language())))
    if notes:
        st.caption(" ".join(notes))
