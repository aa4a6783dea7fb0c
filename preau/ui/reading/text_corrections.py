"""Correcting the way that a text is read: what a click does, and what is offered for the word that was clicked."""

import hashlib
from collections.abc import Callable
from typing import Any

import streamlit as st

from engine.errors import RefusalError
from engine.phonics import codes, guessing
from engine.phonics.own import OwnWord, as_typed, read_pronunciation
from engine.reading import analysis
from engine.reading.analysis import Analysis, Placed
from engine.reading.own_texts import OwnText
from engine.reading.progression import Progression
from engine.reading.words import Word
from engine.store.open_text import OpenText
from engine.store.store import Store
from preau.ui import components, session
from preau.ui.language import say

KEY = "text-view"
_MOST_GUESSES = 4
# A word that Préau does not know, such as a first name, is said the same way wherever it comes.
_TAUGHT_FOR_EVERY_TEXT = ("guessed", "learnt")


def subject(text: OwnText) -> str:
    """A click names the wording that it was made on, since places mean nothing in another."""
    return hashlib.sha256(text.body.encode(errors="replace")).hexdigest()[:12]


def _selection() -> dict[str, Any]:
    """The `subject` and the `start` of the word that was clicked last, and any `refusal` of what was typed for it."""
    selection: dict[str, Any] = st.session_state.setdefault("text-selection", {})
    return selection


def _word_at(read: Analysis, start: object) -> Placed | None:
    return next((placed for placed, _ in analysis.placed(read) if placed.start == start), None)


def _kind(store: Store, text: OwnText, placed: Placed) -> str:
    """Where its reading comes from."""
    if placed.start in text.corrections.readings:
        return "corrected"
    if placed.word.others:
        return "several"
    if store.learnt.has_sounds(placed.word.key):
        return "learnt"
    return "guessed" if placed.word.guessed else "known"


def _teach(store: Store, placed: Placed, sounds: str) -> None:
    word = placed.word
    written = word.key.capitalize() if word.text[0].isupper() and placed.before else word.key
    with store.database.transaction():
        store.learnt.forget_sounds(word.key)
        store.learn(OwnWord(written, codes.unmarked(sounds.replace(codes.DROPPED_E, "°"))))


def _apply(
    store: Store, event: components.Event, placed: Placed, opened: OpenText, analyse: Callable[[OwnText], Analysis]
) -> None:
    word = placed.word
    text = opened.text
    match event["do"]:
        case "liaison":
            # One that is back as Préau would have it is no longer a correction.
            text = text.with_liaison(placed.start, None)
            uncorrected = _word_at(analyse(text), placed.start)
            if uncorrected and bool(uncorrected.liaison) != event["isMade"]:
                text = text.with_liaison(placed.start, bool(event["isMade"]))
        case "other" if word.others:
            text = text.with_reading(placed.start, word.others[0])
        case "choose" | "type":
            sounds = event.get("sounds") or read_pronunciation(event["typed"])
            if _kind(store, text, placed) in _TAUGHT_FOR_EVERY_TEXT:
                _teach(store, placed, sounds)
            else:
                text = text.with_reading(placed.start, sounds)
        case "undo":
            text = text.with_reading(placed.start, None)
        case "forget":
            store.learnt.forget_sounds(word.key)
    if text != opened.text:
        opened.change(store, text)


def analysed(opened: OpenText, class_id: int | None, progression: Progression) -> Analysis:
    """The text's analysis, with the corrections that were just clicked."""
    store = session.store()
    selection = _selection()

    def analyse(text: OwnText) -> Analysis:
        own = store.own_words(class_id)
        return analysis.of(text.body, progression.knowledge, own, store.choices.all(), text.corrections)

    read = analyse(opened.text)
    for event in components.events(KEY):
        selection.clear()
        placed = _word_at(read, event["start"])
        if placed is None or event["subject"] != subject(opened.text):
            continue
        if event["selects"]:
            selection.update(subject=event["subject"], start=placed.start)
        if event["do"] != "open":
            try:
                _apply(store, event, placed, opened, analyse)
            except RefusalError as refusal:
                selection.update(subject=event["subject"], start=placed.start, refusal=refusal.phrase)
            read = analyse(opened.text)
    return read


def _ways(word: Word, is_open_to_guesses: bool) -> list[dict[str, object]]:
    """In an order that a click on one of them does not change."""
    guesses = [entry.sounds for entry in guessing.readings(word.key, _MOST_GUESSES)] if is_open_to_guesses else []
    by_label = {as_typed(sounds): sounds for sounds in (*guesses, *word.others, word.sounds) if sounds}
    return [
        {"sounds": sounds, "label": f"{label}  /{codes.ipa(sounds)}/", "isChosen": sounds == word.sounds}
        for label, sounds in sorted(by_label.items())
    ]


def offered(text: OwnText, read: Analysis) -> dict[str, object] | None:
    """What can be done with the word that is selected, if one is."""
    selection = _selection()
    placed = _word_at(read, selection.get("start")) if selection.get("subject") == subject(text) else None
    if placed is None:
        return None
    kind = _kind(session.store(), text, placed)
    return {
        "start": placed.start,
        "text": placed.word.text,
        "kind": kind,
        "ways": _ways(placed.word, kind in _TAUGHT_FOR_EVERY_TEXT),
        "refusal": say(selection["refusal"]) if "refusal" in selection else "",
    }
