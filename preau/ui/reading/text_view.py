"""A text on screen: how much of it a class can read, its colours, and its doubtful words."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.reading import analysis, colouring
from engine.reading.analysis import Analysis, Placed
from engine.reading.colouring import Style
from engine.reading.own_texts import OwnText
from engine.reading.progression import Progression
from engine.reading.words import Word
from preau.ui import components, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.reading import progression as progression_view
from preau.ui.reading import text_corrections
from preau.ui.workshop import sound_chart

_ADVISED_SHARE = 2 / 3
_MOST_HARD_WORDS = 60


def style(progression: Progression, more: DeltaGenerator) -> Style:
    """The rarer settings go in `more`."""
    marks = widgets.some_of(
        t("texts.marks"),
        ("colours", "arcs", "silent", "wide"),
        ("colours", "silent"),
        lambda mark: t(f"texts.{mark}"),
        key="text-marks",
    )
    with more.container(horizontal=True):
        sounds = widgets.several(t("texts.sounds"), sound_chart.all_sounds(), (), sound_chart.label, key="text-sounds")
        size = widgets.number(t("texts.size"), 10, 48, 20, "text-size", step=2, width=130)
    return Style(
        colours="colours" in marks,
        arcs="arcs" in marks,
        silent="silent" in marks,
        sounds=tuple(sounds),
        wide="wide" in marks,
        size=size,
        splits_doubles=progression.splits_doubles,
    )


def _gain(suggestion: analysis.Help) -> str:
    return t("texts.gain", what=suggestion.what, n=max(1, round(100 * suggestion.share)))


def verdict(text_analysis: Analysis) -> None:
    share = text_analysis.decodable
    if share == 1:
        judgement = "whole"
    elif share >= _ADVISED_SHARE:
        judgement = "enough"
    else:
        judgement = "too_hard"
    st.progress(share, f"**{t('texts.share', share=int(100 * share))}** · {t(f'texts.{judgement}')}")


def hard_words(text_analysis: Analysis, class_id: int | None) -> None:
    """With what would help. A correction may change them, so they go under the text, which then stays in place."""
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


def download(text: OwnText, text_analysis: Analysis, look: Style) -> None:
    title = text.title or t("texts.untitled")
    pdf = partial(_pdf, title, text_analysis, look, language())
    widgets.download(t("texts.print"), pdf, f"{title}.pdf", type="primary")


def _css_classes(word: Word, is_readable: bool, is_corrected: bool) -> str:
    classes = []
    if is_corrected:
        classes.append("corrected")
    elif word.guessed:
        classes.append("guessed")
    elif word.ambiguous:
        classes.append("ambiguous")
    elif word.others:
        classes.append("other")
    if not is_readable:
        classes.append("hard")
    return " ".join(classes)


def _liaison(placed: Placed) -> str:
    if placed.liaison:
        return "made"
    return "possible" if placed.possible_liaison else ""


def show(text: OwnText, text_analysis: Analysis, look: Style) -> None:
    words = list(analysis.placed(text_analysis))
    corrected = text.corrections.readings
    view = {
        "subject": text_corrections.subject(text),
        "stretches": list(colouring.stretches(text_analysis, look)),
        "words": [
            (placed.start, _css_classes(placed.word, is_readable, placed.start in corrected), _liaison(placed))
            for placed, is_readable in words
        ],
        "offer": text_corrections.offered(text, text_analysis),
        "style": {"arcs": look.arcs, "wide": look.wide, "size": look.size},
        "copied": {"html": colouring.as_html(text_analysis, look), "plain": colouring.as_text(text_analysis)},
    }
    components.interactive("reading/text", view, text_corrections.KEY, "text_view")
    hints = [t("texts.clicks")]
    if doubts := sum(placed.word.is_doubtful for placed, _ in words):
        hints.insert(0, t("texts.doubts", n=doubts))
    st.caption(" ".join(hints) + "  \n" + t("texts.legend"))
