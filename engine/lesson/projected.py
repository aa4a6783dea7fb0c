"""What the projector is sent: the whole lesson at once, so that no key waits for the server."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypedDict

from engine.lesson import marking, plan
from engine.lesson.slides import Card, Kind, Part, Said, Slide
from engine.phonics import pictures
from engine.phonics.own import OwnWords
from engine.reading import key_words
from engine.reading.progression import Progression
from engine.texts import phrase
from engine.voice import sources
from engine.voice.sources import SentSpeech


class SentCard(TypedDict):
    text: str
    parts: tuple[Part, ...]
    picture: str
    isAnAnswer: bool


class SentSlide(TypedDict):
    kind: Kind
    cards: list[SentCard]
    opening: list[SentSpeech]
    answers: list[list[SentSpeech]]


class View(TypedDict):
    """`week` and `order` are the spellings that the teacher can turn to."""

    label: str
    week: list[str]
    order: list[str]
    forms: tuple[key_words.Forms, ...]
    isSilent: bool
    picture: str
    slides: list[SentSlide]
    closing: list[SentSpeech]


def view(method: Progression, label: str, week: Sequence[str], own: OwnWords, address: Callable[[str], str]) -> View:
    """`address` says where the browser finds a picture or a clip."""

    def picture(word: str) -> str:
        return address(pictures.of(word, own.pictures))

    def speech(said: Iterable[Said]) -> list[SentSpeech]:
        return sources.as_sent((sources.speech(text.text, own, text.card) for text in said), address)

    def sent_card(card: Card) -> SentCard:
        return {
            "text": card.text,
            "parts": card.parts,
            "picture": picture(card.text) if card.is_pictured else "",
            "isAnAnswer": card.is_an_answer,
        }

    def sent_slide(slide: Slide) -> SentSlide:
        return {
            "kind": slide.kind,
            "cards": [sent_card(card) for card in slide.cards],
            "opening": speech(slide.opening),
            "answers": [speech(answer) for answer in slide.answers],
        }

    slides = plan.slides(label, plan.knowledge_at(method, label))
    key_word = key_words.key_word(label)
    return {
        "label": label,
        "week": list(week),
        "order": list(method.by_period),
        "forms": key_words.letter_forms(label),
        "isSilent": marking.is_silent(label),
        "picture": picture(key_word.word) if key_word else "",
        "slides": [sent_slide(slide) for slide in slides],
        "closing": speech([Said(phrase("spoken.class_won").fr)]),
    }
