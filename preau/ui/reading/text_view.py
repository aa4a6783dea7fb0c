"""A text on screen: how much of it a class can read, its colours, and its doubtful words."""

from functools import partial

import streamlit as st

from engine.phonics import codes, guessing
from engine.phonics.own import OwnWord, as_typed, read_pronunciation
from engine.reading import analysis, colouring, words
from engine.reading.analysis import Analysis, Placed
from engine.reading.colouring import Style
from engine.reading.progression import Progression
from preau.ui import components, notices, session, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.reading import progression as progression_view
from preau.ui.workshop import sound_chart

_KEY = "text-view"
_ADVISED_SHARE = 2 / 3
_MOST_HARD_WORDS = 60
_MOST_GUESSES = 4


def style() -> Style:
    marks = widgets.some_of(
        t("texts.marks"),
        ("colours", "arcs", "silent", "wide"),
        ("colours", "silent"),
        lambda mark: t(f"texts.{mark}"),
        key="text-marks",
    )
    with st.container(horizontal=True):
        sounds = widgets.several(t("texts.sounds"), sound_chart.all_sounds(), (), sound_chart.label, key="text-sounds")
        size = widgets.number(t("texts.size"), 10, 48, 20, "text-size", step=2, width=130)
    return Style("colours" in marks, "arcs" in marks, "silent" in marks, tuple(sounds), "wide" in marks, size)


def _correct(placed: Placed, sounds: str) -> None:
    store = session.store()
    word = placed.word
    if word.others:
        store.choices.put(word.key, words.chosen(store.choices.get(word.key) or {}, placed.before, sounds))
    else:
        written = word.key.capitalize() if word.text[0].isupper() and placed.before else word.key
        store.learn(OwnWord(written, codes.unmarked(sounds.replace(codes.DROPPED_E, "°"))))


def analysed(text: str, class_id: int | None, progression: Progression) -> Analysis:
    """The text's analysis, with the correction that was just clicked."""
    store = session.store()

    def analyse() -> Analysis:
        return analysis.of(text, progression.knowledge, store.own_words(class_id), store.choices.all())

    result = analyse()
    for event in components.events(_KEY):
        number = event["number"]
        placed = [word for word, _ in analysis.placed(result)]
        st.session_state["text-open"] = hash(text), number
        if event["do"] != "open" and number in range(len(placed)):
            with notices.refusals():
                _correct(placed[number], event.get("sounds") or read_pronunciation(event["typed"]))
                del st.session_state["text-open"]
                result = analyse()
    return result


def _doubt(placed: Placed) -> dict[str, object]:
    word = placed.word
    guesses = [] if word.others else [entry.sounds for entry in guessing.readings(word.key, _MOST_GUESSES)]
    ways = {as_typed(sounds): sounds for sounds in reversed([word.sounds, *word.others, *guesses]) if sounds}
    order = dict.fromkeys(as_typed(sounds) for sounds in (word.sounds, *word.others, *guesses) if sounds)
    return {
        "text": word.text,
        "note": t("texts.which_way" if word.others else "texts.is_a_guess"),
        "typed": not word.others,
        "ways": [{"sounds": ways[label], "label": f"{label}  /{codes.ipa(ways[label])}/"} for label in order],
    }


def _gain(suggestion: analysis.Help) -> str:
    return t("texts.gain", what=suggestion.what, n=max(1, round(100 * suggestion.share)))


def verdict(text_analysis: Analysis, class_id: int | None) -> None:
    share = text_analysis.decodable
    if share == 1:
        judgement = "whole"
    elif share >= _ADVISED_SHARE:
        judgement = "enough"
    else:
        judgement = "too_hard"
    st.progress(share, f"**{t('texts.share', share=int(100 * share))}** · {t(f'texts.{judgement}')}")
    hard = analysis.unreadable(text_analysis)
    if not hard:
        return
    listed = [word if count == 1 else f"{word} ×{count}" for word, count in hard.most_common(_MOST_HARD_WORDS)]
    if len(hard) > _MOST_HARD_WORDS:
        listed.append("…")
    st.caption(markdown_safe(t("texts.hard_words", n=len(hard), words=listed)))
    spellings, sight_words = analysis.most_helpful(text_analysis)
    if spellings:
        st.caption(markdown_safe(t("texts.best_spellings", gains=[_gain(spelling) for spelling in spellings])))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(t("texts.best_words"), width="content")
        for sight_word in sight_words:
            st.button(
                markdown_safe(_gain(sight_word)),
                f"sight-{sight_word.what}",
                on_click=progression_view.add_sight_word,
                args=[class_id, sight_word.what],
                icon=":material/add:",
            )


def _pdf(title: str, text_analysis: Analysis, look: Style, page_language: str) -> bytes:
    from engine.printing.coloured import text_pdf

    return text_pdf(title, colouring.stretches(text_analysis, look), look, page_language)


def download(title: str, text_analysis: Analysis, look: Style) -> None:
    widgets.download(
        t("texts.print"), partial(_pdf, title, text_analysis, look, language()), f"{title}.pdf", type="primary"
    )


def _css_classes(word: words.Word, is_readable: bool) -> str:
    classes = []
    if word.guessed:
        classes.append("guessed")
    elif word.ambiguous:
        classes.append("ambiguous")
    elif word.others:
        classes.append("other")
    if not is_readable:
        classes.append("hard")
    return " ".join(classes)


def show(text_analysis: Analysis, look: Style) -> None:
    placed = list(analysis.placed(text_analysis))
    marks = {}
    for number, ((word, *_), readable) in enumerate(placed):
        if mark := _css_classes(word, readable):
            marks[number] = mark
    subject, number = st.session_state.get("text-open", (None, None))
    is_open = subject == hash(text_analysis.text) and number in range(len(placed))
    view = {
        "stretches": list(colouring.stretches(text_analysis, look)),
        "marks": marks,
        "open": {"number": number, "doubt": _doubt(placed[number][0])} if is_open else None,
        "style": {"arcs": look.arcs, "wide": look.wide, "size": look.size},
        "html": colouring.as_html(text_analysis, look),
        "text": text_analysis.text,
    }
    components.interactive("reading/text", view, _KEY, "text_view")
    doubts = sum(word.guessed or word.ambiguous for (word, *_), _ in placed)
    caption = t("texts.legend")
    if doubts:
        caption += " " + t("texts.doubts", n=doubts)
    st.caption(caption)
