"""The processes that turn one consonant into another."""

from engine.speech.sounds import FRICATIVES, GLIDES, LIQUIDS, OBSTRUENTS, STOPS, VOICELESS, G

# The consonants that each of these processes can touch.
TOUCHES = {
    "fronting": ("k", G),
    "backing": ("t", "d"),
    "stopping": FRICATIVES,
    "depalatalisation": ("ʃ", "ʒ"),
    "palatalisation": ("s", "z"),
    "devoicing": tuple(VOICELESS),
    "voicing": tuple(VOICELESS.values()),
    "gliding": LIQUIDS,
}
# Each holds for the voiced partners too.
_CHANGES_OF_PLACE = {
    ("k", "t"): "fronting",
    ("t", "k"): "backing",
    ("ʃ", "s"): "depalatalisation",
    ("s", "ʃ"): "palatalisation",
}


def explaining(target: str, heard: str) -> tuple[str, ...]:
    """One process, or two for a change of voice as well (g said as t). None if they do not explain it all."""
    if target in LIQUIDS and heard in GLIDES:
        return ("gliding",)
    if target not in OBSTRUENTS or heard not in OBSTRUENTS:
        return ()
    found = []
    change = (VOICELESS.get(target, target), VOICELESS.get(heard, heard))
    if target in FRICATIVES and heard in STOPS:
        found.append("stopping")
    elif change in _CHANGES_OF_PLACE:
        found.append(_CHANGES_OF_PLACE[change])
    elif change[0] != change[1]:
        return ()
    if target in VOICELESS and heard not in VOICELESS:
        found.append("devoicing")
    elif heard in VOICELESS and target not in VOICELESS:
        found.append("voicing")
    return tuple(found)
