"""Judging a sound: the judge listens, it does not read."""

from engine.errors import require_choice
from engine.phonics import lookup, spelling
from engine.phonics.own import NO_OWN_WORDS, OwnWords
from engine.phonics.sounds import POSITIONS, listener, sound_named
from engine.phonics.verdict import Verdict


def judge(
    word: str, sound: str, position: str = "anywhere", *, strict: bool = False, own: OwnWords = NO_OWN_WORDS
) -> Verdict:
    """Whether the word has the sound at the "start", in the "middle", at the "end" or "anywhere".

    `strict` switches off the tolerances on vowels.
    """
    require_choice("position", position, POSITIONS)
    target = sound_named(sound)
    facts: dict[str, object] = {"sound": target.name}
    text, readings = lookup.understand(word, own)
    if not readings:
        mine = own.words.get(spelling.key(text))
        places = POSITIONS if position == "anywhere" else (position,)
        if mine and any(f"{target.name}/{place}" in mine.fits for place in places):
            return Verdict("yes", mine.word, "own_word", facts)
        return Verdict("unknown", text, "unknown_word", facts)

    pattern = target.strict if strict else target.lenient
    for place in (position, "start", "end", "middle"):
        ear = listener(pattern, place)
        for entry in readings:
            if ear.search(entry.sounds):
                if place == position:
                    return Verdict("yes", entry.word, f"heard_{place}", facts, [entry, *readings], ear)
                return Verdict("no", entry.word, f"but_{place}", facts, [entry, *readings], ear)
    seen = target.name in readings[0].word.lower()
    return Verdict("no", readings[0].word, "seen_not_heard" if seen else "not_heard", facts, readings)
