"""The language of this session, and users' text kept as text."""

import datetime
import re

import streamlit as st

from engine import texts
from engine.texts import Phrase


def language() -> str:
    # The switch reports no choice at all if the page is used before the browser has drawn it.
    return str(st.session_state.get("language") or st.session_state.get("shown-in", "fr"))


def t(key: str, /, **facts: object) -> str:
    return texts.text(key, language(), **facts)


def say(words: Phrase) -> str:
    return words.in_language(language())


def markdown_safe(text: str) -> str:
    """For any label or message that Streamlit reads as Markdown."""
    # Escaping does not stop :smile:, :material/x:, links or arrows; an invisible joiner does.
    text = re.sub(r"(?<=:)(?=[\w+/-]+:|//)|(?<=www)(?=\.)|(?<=\w)(?=@\w)|(?<=[-<>~])(?=[->=])", "\u2060", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def when(timestamp: float) -> str:
    moment = datetime.datetime.fromtimestamp(timestamp)
    return t("common.when", day=f"{moment:%d/%m/%Y}", hour=moment.hour, minute=f"{moment:%M}")
