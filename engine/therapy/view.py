"""What the screen of a visit shows. The patient sees it too, so it holds no answer that is still to be found."""

from typing import TypedDict

from engine.activity import Surroundings, Viewer
from engine.phonics import pictures
from engine.phonics.marking import Letters
from engine.phonics.own import OwnWords
from engine.phonics.sounds import card_names
from engine.texts import text
from engine.therapy import dealing, words
from engine.therapy.visit import DISTORTED, OMITTED, Card, State, Visit

_OFFERED = 4


class Face(TypedDict):
    word: str
    letters: tuple[Letters, ...]
    text: tuple[Letters, ...]
    picture: str
    voice: str


class Miss(TypedDict):
    word: str
    sound: str
    said: str
    likely: list[str]
    others: list[str]


class View(TypedDict):
    """A card that is face down is None. `say` is for the loudspeaker alone."""

    name: str
    adult: bool
    exercise: str
    step: str
    trial: int
    trials: int
    target: str
    again: bool
    cards: list[Face | None]
    say: list[int]
    pointed: list[int]
    matched: list[int]
    right: bool | None
    miss: Miss | None
    tally: dict[str, int]
    canUndo: bool


def _face(card: Card, state: State, own: OwnWords, viewer: Viewer) -> Face:
    find = pictures.in_a_pair if state.exercise in ("hear", "same") else pictures.of
    picture, voice = find(card.word, own.pictures), own.voices.get(card.word, "")
    return {
        "word": card.word,
        "letters": card.letters,
        "text": card.text,
        "picture": picture and viewer.picture_url(picture),
        "voice": voice and viewer.picture_url(voice),
    }


def _miss(visit: Visit) -> Miss | None:
    if not (miss := visit.state.last_miss):
        return None
    brief = dealing.brief_now(visit)
    # Without today's last, so that the buttons stay in place when one is pressed.
    earlier = [one.detail for one in visit.state.attempts[:-1] if one.skill == "saying" and one.sound == miss.sound]
    known = (*words.substitutes(visit.state.brief, miss.sound), *earlier, *brief.targets.avoid)
    usual = words.usual_partners(miss.sound)
    offered = dict.fromkeys((*known, *usual))
    likely = [sound for sound in offered if sound not in ("", miss.sound, OMITTED, DISTORTED)][:_OFFERED]
    # In an order of their own, so that a key means the same sound from one miss to the next.
    likely.sort(key=lambda sound: (sound not in usual, sound))
    others = [sound for sound in card_names() if sound not in (miss.sound, *likely)]
    return {
        "word": miss.item,
        "sound": miss.sound,
        "said": miss.detail,
        "likely": [*likely, OMITTED, DISTORTED],
        "others": others,
    }


def view(visit: Visit, viewer: Viewer, surroundings: Surroundings) -> View:
    state = visit.state
    trial, results = next(iter(state.queue), None), [one.result for one in state.attempts[state.since :]]
    cards, target = trial.cards if trial else (), ""
    if trial and state.exercise == "say":
        target = f"[{cards[0].sound}] {text(f'position.{cards[0].position}', viewer.language)}"
    seen = {*state.pointed, *state.matched} if state.exercise == "memory" else range(len(cards))
    return {
        "name": surroundings.names.get(visit.setup.child, ""),
        "adult": state.brief.targets.adult,
        "exercise": state.exercise,
        "step": state.step,
        "trial": state.done + 1,
        "trials": state.done + len(state.queue),
        "target": target,
        "again": bool(trial and trial.returned and state.exercise == "say"),
        "cards": [
            _face(card, state, surroundings.own, viewer) if at in seen else None for at, card in enumerate(cards)
        ],
        "say": list(trial.said) if trial else [],
        "pointed": list(state.pointed),
        "matched": sorted(state.matched),
        "right": state.right,
        "miss": _miss(visit),
        "tally": {result: results.count(result) for result in ("alone", "helped", "missed")},
        "canUndo": visit.can_undo,
    }
