"""Texts that can be heard where they are shown, and recorded again in the user's voice."""

import base64
from collections.abc import Iterable, Mapping
from typing import Any

from engine.files import voices
from engine.phonics.own import OwnWords
from engine.resources import OWN
from engine.school import School
from engine.store import records
from engine.voice import sources
from preau.assets import picture_url
from preau.ui import components, notices, session

FORMAT = {"rate": voices.RATE, "seconds": voices.MAX_SECONDS}
# The section of the texts that these modules use.
TEXTS = "recorder"


def as_sent(text: str, own: OwnWords) -> dict[str, Any]:
    speech = sources.speech(text, own)
    (sent,) = sources.as_sent([speech], picture_url)
    return {**sent, "isOwn": speech.recording.startswith(OWN)}


def record_or_forget(event: components.Event, store: School) -> None:
    name = sources.recording_name(event["text"])
    with notices.refusals():
        if event["do"] == "record":
            store.media.put("voice", [(name, voices.cleaned(voices.of_samples(base64.b64decode(event["samples"]))))])
        else:
            records.delete_media(store, store.copies, "voice", [name])


def rows(texts_by_title: Mapping[str, Iterable[str]], key: str) -> None:
    store = session.store()
    for event in components.events(key):
        record_or_forget(event, store)
    own = store.own_words()
    listed = [
        {"title": title, "items": [as_sent(text, own) for text in texts]} for title, texts in texts_by_title.items()
    ]
    components.interactive("workshop/spoken", {"rows": listed, "format": FORMAT}, key, TEXTS)
