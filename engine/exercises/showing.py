"""What a screen may show of a prompt. A panel of preau/ui/web/panels draws it."""

from dataclasses import asdict, dataclass, replace
from typing import Any, TypedDict

from engine.activity import Viewer
from engine.exercises.figures import Figure, player_names
from engine.phonics.marking import Letters
from engine.texts import Phrase, section
from engine.voice import sources
from engine.voice.sources import SentSpeech, Speech

# A text to read. Gaps and words take turns, and each is cut into parts, with whether the part is silent.
Pieces = list[list[tuple[str, bool]]]


def written(words: str) -> tuple[Letters, ...]:
    """With nothing picked out."""
    return (Letters(words, "plain"),)


@dataclass(frozen=True)
class Face:
    """A word, a picture, or both."""

    letters: tuple[Letters, ...] = ()
    # A picture's code, and its name for the adult and for screen readers. No name is given where it is the answer.
    picture: str = ""
    name: str = ""
    # Letters that show only if the adult asks for them.
    caption: tuple[Letters, ...] = ()
    # In the place of a word: a sign that the panel draws, and what it means.
    sign: str = ""
    label: Phrase | None = None


@dataclass(frozen=True)
class Passage:
    """A whole text, which is read before the question is asked. `picture` is a picture's code."""

    title: str
    lines: tuple[str, ...]
    picture: str


@dataclass(frozen=True)
class Shown:
    # What is shown beside the choices, or alone.
    model: Face | None = None
    choices: tuple[Face, ...] = ()
    pieces: Pieces | None = None
    # The places in those pieces of the spaces and hyphens that a liaison crosses.
    liaisons: tuple[int, ...] = ()
    # How far the help in reading has gone.
    help: int = 0
    speech: tuple[Speech, ...] = ()
    # Said after that, but only to a child who asks to hear the question again.
    on_request: tuple[Speech, ...] = ()
    # Where the choices are tiles, how many of them the answer takes.
    slots: int = 0
    # Where the sound alone would decide, and our voice cannot be trusted with it.
    adult_must_speak: bool = False
    has_captions: bool = False
    # For the adult, when they say the words themselves, and when the app does.
    note_if_adult_speaks: Phrase | None = None
    note_if_app_speaks: Phrase | None = None
    # The place of the right choice, once it may be known.
    answer: int | None = None
    passage: Passage | None = None
    figure: Figure | None = None
    # After an answer on a figure: where to look, and what is read there.
    explanation: Phrase | None = None

    def corrected(self, answer: int, letters: tuple[Letters, ...] = ()) -> "Shown":
        """With the right choice pointed out, and written in these letters unless it is a sign."""
        choices = list(self.choices)
        if letters and not choices[answer].sign:
            choices[answer] = replace(choices[answer], letters=letters)
        return replace(self, choices=tuple(choices), answer=answer)


@dataclass(frozen=True)
class Stage:
    """What has happened to a prompt so far: how much `help` was given, and which cards are `turned` up."""

    help: int = 0
    turned: frozenset[int] = frozenset()


class SentFace(TypedDict):
    letters: tuple[Letters, ...]
    picture: str
    name: str
    caption: tuple[Letters, ...]
    sign: str
    label: str


class SentPassage(TypedDict):
    title: str
    lines: tuple[str, ...]
    picture: str


class Sent(TypedDict):
    """A `Shown` as a panel receives it."""

    panel: str
    model: SentFace | None
    choices: list[SentFace]
    pieces: Pieces
    liaisons: tuple[int, ...]
    help: int
    speech: list[SentSpeech]
    onRequest: list[SentSpeech]
    slots: int
    answer: int | None
    passage: SentPassage | None
    figure: dict[str, Any] | None
    explanation: str


def worded(phrase: Phrase | None, viewer: Viewer) -> str:
    return phrase.in_language(viewer.language) if phrase else ""


def _sent_figure(figure: Figure, viewer: Viewer) -> dict[str, Any]:
    words = section("chart_panel", viewer.language)
    return asdict(figure) | {"players": [worded(name, viewer) for name in player_names()], "words": words}


def as_sent(shown: Shown, panel: str, viewer: Viewer) -> Sent:
    def address(code: str) -> str:
        return viewer.picture_url(code) if code else ""

    def sent(face: Face) -> SentFace:
        return {
            "letters": face.letters,
            "picture": address(face.picture),
            "name": face.name,
            "caption": face.caption,
            "sign": face.sign,
            "label": worded(face.label, viewer),
        }

    def sent_passage(passage: Passage) -> SentPassage:
        return {"title": passage.title, "lines": passage.lines, "picture": address(passage.picture)}

    return {
        "panel": panel,
        "model": sent(shown.model) if shown.model else None,
        "choices": [sent(face) for face in shown.choices],
        "pieces": shown.pieces or [],
        "liaisons": shown.liaisons,
        "help": shown.help,
        "speech": sources.as_sent(shown.speech, viewer.picture_url),
        "onRequest": sources.as_sent(shown.on_request, viewer.picture_url),
        "slots": shown.slots,
        "answer": shown.answer,
        "passage": sent_passage(shown.passage) if shown.passage else None,
        "figure": _sent_figure(shown.figure, viewer) if shown.figure else None,
        "explanation": worded(shown.explanation, viewer),
    }
