"""Who says a text: the user's own recording, or else our clip, or else the device's voice."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TypedDict

from engine.phonics.own import OwnWords
from engine.resources import CLIP, OWN
from engine.voice import checks, clips, scripts


@dataclass(frozen=True)
class Speech:
    """For the loudspeaker alone. The `choice` that it names lights up meanwhile."""

    text: str
    # The code of a recording or of a clip. With none, the device's voice reads the text.
    recording: str = ""
    choice: int | None = None


class SentSpeech(TypedDict):
    text: str
    recording: str
    choice: int | None


def recording_name(text: str) -> str:
    """What the user's recording of a text is filed under, however its spaces and apostrophes were typed."""
    return " ".join(text.replace("’", "'").split())


def speech(text: str, own: OwnWords, choice: int | None = None) -> Speech:
    """Every screen that speaks asks this."""
    if recording := own.voices.get(recording_name(text)):
        return Speech(text, recording, choice)
    path = clips.path_of(scripts.of(text, own))
    return Speech(text, CLIP + path.stem if path.exists() else "", choice)


def in_turn(texts: Iterable[str], own: OwnWords) -> tuple[Speech, ...]:
    return tuple(speech(text, own) for text in texts)


def of_a_pair(first: str, second: str, own: OwnWords) -> dict[str, Speech] | None:
    """Two words that must be told apart by ear alone, in one voice: a change of voice would tell which is which.

    None if they would be said by clips that failed their check.
    """
    said = {text: speech(text, own) for text in (first, second)}
    if all(one.recording.startswith(OWN) for one in said.values()):
        return said
    said = {text: speech(text, replace(own, voices={})) for text in said}
    if not all(one.recording for one in said.values()):
        return {text: Speech(text) for text in said}
    return said if checks.tells_apart(scripts.of(first, own), scripts.of(second, own)) else None


def as_sent(speeches: Iterable[Speech], address: Callable[[str], str]) -> list[SentSpeech]:
    return [
        {"text": one.text, "recording": address(one.recording) if one.recording else "", "choice": one.choice}
        for one in speeches
    ]
