"""The clips that ship with Préau. tools/build_voice.py renders them."""

import hashlib
from pathlib import Path

from engine import resources
from engine.voice import scripts

_NAME_LENGTH = 12


def path_of(script: str) -> Path:
    """Where its clip is, if it has one. The name gives no word away to a child who sees the address."""
    return resources.CLIPS / f"{hashlib.sha256(script.encode()).hexdigest()[:_NAME_LENGTH]}.mp3"


def clip(text: str) -> bytes | None:
    """The MP3 of a word, a syllable, a sentence or a sound's name, if Préau has one."""
    path = path_of(scripts.of(text))
    return path.read_bytes() if path.exists() else None
