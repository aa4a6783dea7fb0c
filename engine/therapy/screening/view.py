"""What the screen of a screening shows."""

from typing import Literal, TypedDict

from engine.activity import Surroundings, Viewer
from engine.phonics import pictures
from engine.speech import said, sounds
from engine.texts import text
from engine.therapy.screening import scoring
from engine.therapy.screening.sheet import Sheet, State

Mark = Literal["waiting", "right", "wrong", "skipped"]


class Listed(TypedDict):
    word: str
    mark: Mark
    said: str
    repeated: bool


class Sound(TypedDict):
    """`instead` words what was said for it, and is empty if it was right."""

    label: str
    instead: str
    touched: bool


class Choice(TypedDict):
    heard: str
    label: str


class Question(TypedDict):
    """What was said for the sound at `place`? `right` takes its error back, if it has one."""

    place: int
    usual: list[Choice]
    others: list[Choice]
    right: Choice | None


class Card(TypedDict):
    picture: str
    sounds: list[Sound]
    hasCluster: bool
    isHeld: bool
    question: Question | None


class View(TypedDict):
    """`card` is the word at `at`, and None on the closing screen."""

    name: str
    day: str
    at: int
    words: list[Listed]
    card: Card | None


def _is_right(word: str, heard: said.Said) -> bool:
    meant = sounds.meant(word)
    return len(meant) == len(heard) and all(map(sounds.is_right, meant, heard))


def _mark(state: State, word: str) -> Mark:
    if word in state.said:
        return "right" if _is_right(word, state.said[word]) else "wrong"
    return "skipped" if word in state.skipped else "waiting"


def _listed(state: State, word: str) -> Listed:
    written = said.written(state.said[word]) if word in state.said else ""
    return {"word": word, "mark": _mark(state, word), "said": written, "repeated": word in state.repeated}


def _label(heard: str, language: str) -> str:
    if heard == said.OMITTED:
        return text("screening_board.omitted", language)
    if kind := sounds.distortion_of(heard):
        return text(f"screening_board.{kind}", language)
    return sounds.label(heard)


def _question(sheet: Sheet, language: str) -> Question:
    place = sheet.state.touched[-1]
    meant = sounds.meant(sheet.word)[place]
    offered = scoring.choices(sheet.word, place)
    is_wrong = not sounds.is_right(meant, said.heard_at(sheet.word, sheet.said)[place])
    return {
        "place": place,
        "usual": [{"heard": heard, "label": _label(heard, language)} for heard in offered.usual],
        "others": [{"heard": heard, "label": sounds.label(heard)} for heard in offered.others],
        "right": {"heard": meant, "label": text("screening_board.no_error", language)} if is_wrong else None,
    }


def _card(sheet: Sheet, viewer: Viewer, surroundings: Surroundings) -> Card:
    word = sheet.word
    meant_and_heard = zip(sounds.meant(word), said.heard_at(word, sheet.said), strict=True)
    return {
        "picture": viewer.picture_url(pictures.of(word, surroundings.own.pictures)),
        "sounds": [
            {
                "label": sounds.label(meant),
                "instead": "" if sounds.is_right(meant, heard) else _label(heard, viewer.language),
                "touched": place in sheet.state.touched,
            }
            for place, (meant, heard) in enumerate(meant_and_heard)
        ],
        "hasCluster": said.reduced(word) is not None,
        "isHeld": sheet.state.is_held,
        "question": _question(sheet, viewer.language) if sheet.state.touched else None,
    }


def view(sheet: Sheet, viewer: Viewer, surroundings: Surroundings) -> View:
    return {
        "name": surroundings.names.get(sheet.setup.child, ""),
        "day": f"{sheet.setup.day:%d/%m/%Y}",
        "at": sheet.state.at,
        "words": [_listed(sheet.state, word) for word in sheet.setup.words],
        "card": None if sheet.is_past_the_end else _card(sheet, viewer, surroundings),
    }
