"""Turns scripts into clips."""

from collections.abc import Iterable, Iterator, Sequence

from engine.voice import clips
from engine.voice.scripts import HELD, THEN
from tools.voice import audio, kokoro
from tools.voice.audio import Samples
from tools.voice.kokoro import Way

# About half a minute of speech. It is also the most that is lost when the tool is stopped.
_SYMBOLS_IN_A_BATCH = 300
_SYMBOLS_FOR_A_PAUSE = 4


def batches(scripts: Iterable[str]) -> Iterator[list[str]]:
    """In order. Words and sentences are never together, since the voice has a style for each length."""
    batch: list[str] = []
    for script in scripts:
        is_full = sum(len(other) + _SYMBOLS_FOR_A_PAUSE for other in batch) > _SYMBOLS_IN_A_BATCH
        if batch and (is_full or is_a_sentence(script) != is_a_sentence(batch[0])):
            yield batch
            batch = []
        batch.append(script)
    if batch:
        yield batch


def is_a_sentence(script: str) -> bool:
    return " " in script and THEN not in script


def mp3s(scripts: Sequence[str], way: Way | None = None) -> dict[str, bytes]:
    """Of one batch."""
    way = way or (kokoro.FOR_SENTENCES if is_a_sentence(scripts[0]) else kokoro.WAYS[0])
    parts = list(dict.fromkeys(part for script in scripts for part in script.split(THEN)))
    said = kokoro.speaker().say([part.replace(HELD, "a") for part in parts], way)
    sounds: dict[str, Samples] = {}
    for part, raw in zip(parts, said, strict=True):
        cut = audio.held if part.endswith(HELD) else audio.from_its_first_sound
        sounds[part] = cut(raw, part[0])
    rendered = {}
    for script in scripts:
        sound = audio.one_after_another([sounds[part] for part in script.split(THEN)])
        rendered[script] = audio.as_mp3(sound, audio.SENTENCE_BITRATE if is_a_sentence(script) else audio.WORD_BITRATE)
    return rendered


def keep(script: str, mp3: bytes) -> None:
    """Whole or not at all."""
    path = clips.path_of(script)
    path.parent.mkdir(exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(mp3)
    partial.replace(path)
