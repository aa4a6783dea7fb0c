"""Everything that must have a clip. It needs no model, so a test can ask it."""

from collections.abc import Callable, Iterable

from engine.phonics import pictures
from engine.voice import scripts
from tools.voice import pairs

# The texts of each kind. Those that matter most come first, and are rendered first.
KINDS: dict[str, Callable[[], Iterable[str]]] = {
    "pictures": pictures.for_pairs,
    "sounds": scripts.of_sounds,
    "contrasts": lambda: [text for pair in pairs.of_syllables() for text in pair.texts],
}


def scripts_of(kind: str) -> dict[str, str]:
    """Each script, with the first text that has it."""
    return {scripts.of(text): text for text in reversed(list(KINDS[kind]()))}
