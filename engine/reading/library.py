"""The sentences and the short texts of content/reading/."""

from functools import lru_cache
from typing import Any, NamedTuple

from engine import resources
from engine.deferred import once
from engine.reading import analysis, decodable, practising
from engine.reading.decodable import Knowledge
from engine.reading.words import Word


class TextQuestion(NamedTuple):
    """`ask` is said aloud. The child reads the `choices`, of which the first is the right one."""

    ask: str
    choices: tuple[str, ...]
    # Whether the answer is not written in the text, but follows from it.
    inference: bool = False

    @property
    def answer(self) -> str:
        return self.choices[0]


class Text(NamedTuple):
    """`level` is "CP" or "CE1", and `picture` is a pictured word."""

    title: str
    body: str
    level: str = "CP"
    picture: str = ""
    questions: tuple[TextQuestion, ...] = ()


@once
def sentences() -> tuple[str, ...]:
    return tuple(resources.lines("reading/sentences.txt"))


def _text(entry: dict[str, Any]) -> Text:
    questions = tuple(
        TextQuestion(question["ask"], tuple(question["choices"]), question.get("inference", False))
        for question in entry["questions"]
    )
    return Text(entry["title"], entry["body"].strip(), entry["level"], entry["picture"], questions)


@once
def texts() -> tuple[Text, ...]:
    """From the easiest to the hardest, in the default order of the spellings."""
    return tuple(map(_text, resources.toml("reading/texts.toml")["texts"]))


def titled(title: str) -> Text | None:
    return next((text for text in texts() if text.title == title), None)


def with_body(body: str) -> Text | None:
    return next((text for text in texts() if text.body.split() == body.split()), None)


def spoken_in_questions() -> list[str]:
    """Each question, and its right answer, which the correction says."""
    return [said for text in texts() for question in text.questions for said in (question.ask, question.answer)]


class _Spelt(NamedTuple):
    """A word of a text, with the spellings that it needs and those that it practises."""

    key: str
    needed: frozenset[str]
    practised: frozenset[str]
    misleads: bool


@lru_cache(maxsize=4096)
def _spelt(text: str, doubles: bool) -> tuple[_Spelt, ...]:
    def spelt(word: Word) -> _Spelt:
        return _Spelt(
            word.key,
            frozenset().union(*(decodable.finest(grapheme, doubles) for grapheme in word.graphemes)),
            practising.spellings(word.graphemes, doubles),
            practising.has_eu_read_as_u(part for grapheme in word.graphemes for part in grapheme.parts),
        )

    return tuple(spelt(placed.word) for placed in analysis.place_words(text))


def _to_decode(text: str, known: Knowledge) -> list[_Spelt]:
    return [word for word in _spelt(text, known.doubles) if word.key not in known.sight_words]


def fits(text: str, known: Knowledge, spelling: str | None = None) -> bool:
    """Whether it is wholly decodable, and practises the spelling outside its sight words."""
    words = _to_decode(text, known)
    if not all(known.reads(word.needed) for word in words):
        return False
    return spelling is None or any(known.finds_practice(spelling, word.practised) for word in words)


@lru_cache(maxsize=128)
def readable_sentences(known: Knowledge, spelling: str | None) -> tuple[str, ...]:
    fitting = (sentence for sentence in sentences() if fits(sentence, known, spelling))
    return tuple(sentence for sentence in fitting if not any(word.misleads for word in _to_decode(sentence, known)))


def is_readable(text: Text, known: Knowledge) -> bool:
    """Whether all that the child reads is decodable: the title, the body and the choices of its questions."""
    choices = ".\n".join(choice for question in text.questions for choice in question.choices)
    return fits(f"{text.title}.\n{text.body}", known) and fits(choices, known)


def readable_texts(known: Knowledge) -> list[Text]:
    return [text for text in texts() if is_readable(text, known)]


def latest_first(readable: list[Text]) -> list[Text]:
    """Those for CP, from the nearest to the class's week, then the long ones."""
    return [text for level in ("CP", "CE1") for text in reversed(readable) if text.level == level]


def words_of(text: str) -> list[str]:
    return list(dict.fromkeys(placed.word.key for placed in analysis.place_words(text)))
