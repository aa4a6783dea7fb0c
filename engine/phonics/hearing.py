"""Judging a sound: the judge listens, it does not read."""

from engine.errors import require_choice
from engine.phonics import codes, lookup, typed_text
from engine.phonics.lexicon import Entry
from engine.phonics.lookup import Piece
from engine.phonics.own import NO_OWN_WORDS, OwnWords
from engine.phonics.sounds import POSITIONS, listener, sound_named
from engine.phonics.verdict import Status, Verdict


def judge(
    word: str, sound: str, position: str = "anywhere", *, strict: bool = False, own: OwnWords = NO_OWN_WORDS
) -> Verdict:
    """Whether the word has the sound at the "start", in the "middle", at the "end" or "anywhere".

    `strict` switches off the tolerances on vowels.
    """
    require_choice("position", position, POSITIONS)
    target = sound_named(sound)
    words = lookup.pieces(word, own)
    pattern = target.strict if strict else target.lenient
    if readings := lookup.as_one(words):
        return _heard(readings, words, target.name, pattern, position)
    text = lookup.written(words)
    own_word = own.words.get(typed_text.key(text))
    places = POSITIONS if position == "anywhere" else (position,)
    if own_word and any(f"{target.name}/{place}" in own_word.fits for place in places):
        return Verdict("yes", own_word.word, "own_word", {"sound": target.name})

    def guess() -> Verdict | None:
        guessed = lookup.guessed(words)
        return _heard(guessed, words, target.name, pattern, position) if guessed else None

    return Verdict("unknown", text, "unknown_word", {"sound": target.name}, _guess=guess)


def _heard(readings: list[Entry], words: list[Piece], sound_name: str, pattern: str, position: str) -> Verdict:
    facts: dict[str, object] = {"sound": sound_name}
    for place in (position, "start", "end", "middle"):
        sound_at_place = listener(pattern, place)
        for entry in readings:
            if match := sound_at_place.search(entry.sounds):
                carrier = None
                if len(words) > 1:
                    # An elided word is said with the next, which is the one that counts.
                    whole = [word for word in words if word.joint or word is words[-1]]
                    carrier = whole[min(len(whole) - 1, entry.sounds.count(codes.BREAK, 0, match.start()))].readings
                status: Status = "yes" if place == position else "no"
                reason = f"heard_{place}" if place == position else f"but_{place}"
                return Verdict(status, entry.word, reason, facts, [entry, *readings], sound_at_place, carrier)
    is_written = sound_name in readings[0].word.lower()
    return Verdict("no", readings[0].word, "seen_not_heard" if is_written else "not_heard", facts, readings)
