"""What a child said for a word, and the ways in which the therapist notes it."""

from dataclasses import replace

from engine.speech import sounds
from engine.speech.alignment import Sounds, align
from engine.speech.sounds import DISTORTIONS, G, distorted
from engine.speech.transcription import read, written

__all__ = ["DISTORTIONS", "Said", "distorted", "heard_at", "likely", "read", "reduced", "with_error", "written"]

Said = Sounds
OMITTED = ""
# What children most often say instead, the commonest first. Model-labelled.
_USUAL = {
    "p": "b t", "b": "p m d", "t": "k d", "d": f"t {G} n", "k": f"t {G}", G: "d k t",
    "f": "p s v", "v": "f b z", "s": "t ʃ z f", "z": "s d ʒ", "ʃ": "s t ʒ", "ʒ": "z ʃ d s",
    "m": "n b", "n": "m d l", "ɲ": "n j", "ŋ": "n", "l": "j n w", "ʁ": "w l j", "j": "l z", "w": "v", "ɥ": "w",
    "a": "ɑ̃ o", "i": "e y", "y": "i u", "u": "o y", "o": "u ɔ̃", "ɔ": "a œ", "e": "i a", "ɛ": "a i", "ø": "e o",
    "œ": "ɛ ɔ", "ə": "e o", "ɑ̃": "a ɔ̃", "ɔ̃": "o ɑ̃", "ɛ̃": "a ɛ ɑ̃", "œ̃": "a ɑ̃",
}  # fmt: skip


def likely(word: str, place: int) -> tuple[str, ...]:
    """The usual errors on one sound of a word, the likeliest first."""
    meant = sounds.meant(word)
    target = meant[place]
    instead = _USUAL.get(target, "").split()
    is_often_lost = target in (*sounds.LIQUIDS, *sounds.GLIDES) and sounds.positions(meant)[place] in ("cluster", "end")
    return (OMITTED, *instead) if is_often_lost else (*instead, OMITTED)


def heard_at(word: str, said: Said) -> tuple[str, ...]:
    """What was said for each sound of the word."""
    return align(sounds.meant(word), tuple(said)).heard


def with_error(word: str, said: Said, place: int, heard: str) -> Said:
    before = align(sounds.meant(word), tuple(said))
    return replace(before, heard=(*before.heard[:place], heard, *before.heard[place + 1 :])).said


def _usually_lost(meant: Sounds) -> list[int]:
    """In a word's clusters: r and l, and s before a stop. Glides go only where none of these does."""
    in_clusters = [place for places in sounds.clusters(meant) for place in places]
    before_a_stop = [place - 1 for place in in_clusters if meant[place] in sounds.STOPS]
    lost = [
        place
        for place in in_clusters
        if meant[place] in sounds.LIQUIDS or (meant[place] == "s" and place in before_a_stop)
    ]
    return lost or [place for place in in_clusters if meant[place] in sounds.GLIDES]


def reduced(word: str, said: Said | None = None) -> Said | None:
    """The word with its clusters reduced in the usual way, on top of the errors in `said`. None if it has none."""
    meant = sounds.meant(word)
    if not (lost := _usually_lost(meant)):
        return None
    before = align(meant, meant if said is None else tuple(said))
    heard = tuple(OMITTED if place in lost else sound for place, sound in enumerate(before.heard))
    return replace(before, heard=heard).said
