"""What each of the therapist's touches writes on the sheet."""

from typing import NamedTuple

from engine.errors import RefusalError
from engine.speech import said, sounds
from engine.therapy.screening.sheet import Go, Hear, Hold, Sheet, Touch

# With the omission and the three distortions, each then has a digit of its own.
_MOST_LIKELY_ERRORS = 5


class Choices(NamedTuple):
    """What may have been said for a sound. The `usual` ones are numbered."""

    usual: tuple[str, ...]
    others: tuple[str, ...]


def choices(word: str, place: int) -> Choices:
    meant = sounds.meant(word)[place]
    usual = [*said.likely(word, place)[:_MOST_LIKELY_ERRORS], said.OMITTED]
    if sounds.is_consonant(meant):
        usual += [said.distorted(meant, kind) for kind in said.DISTORTIONS]
    family = sounds.CONSONANTS if sounds.is_consonant(meant) else sounds.VOWELS
    others = [sound for sound in family if not sounds.is_right(meant, sound) and sound not in usual]
    return Choices(tuple(dict.fromkeys(usual)), tuple(others))


def accept(sheet: Sheet) -> Sheet:
    """The word was right, but for the errors already noted."""
    if sheet.state.touched:
        raise RefusalError("sound_waits")
    if sheet.state.is_held:
        sheet = sheet.do(Hold())
    return sheet.do(Hear(sheet.said))


def touch(sheet: Sheet, place: int) -> Sheet:
    """A second touch lets the sound go."""
    touched = sheet.state.touched
    if place in touched:
        return sheet.do(Touch(tuple(other for other in touched if other != place)))
    return sheet.do(Touch((*touched, place)))


def pick(sheet: Sheet, heard: str) -> Sheet:
    """For the sound that was touched last. Picking that very sound takes its error back."""
    if not sheet.state.touched:
        raise RefusalError("stale")
    place = sheet.state.touched[-1]
    offered = choices(sheet.word, place)
    is_right = heard == sounds.meant(sheet.word)[place]
    if not is_right and heard not in offered.usual + offered.others:
        raise RefusalError("not_allowed")
    return sheet.do(Hear(said.with_error(sheet.word, sheet.said, place, heard), (place,), stays=is_right))


def press_digit(sheet: Sheet, digit: int) -> Sheet:
    """It touches a sound, or else picks what was said. Deciding here lets her type faster than the screen follows."""
    touched = sheet.state.touched
    numbered = choices(sheet.word, touched[-1]).usual if touched else sounds.meant(sheet.word)
    if not 1 <= digit <= len(numbered):
        raise RefusalError("no_such_digit", digit=digit)
    return pick(sheet, numbered[digit - 1]) if touched else touch(sheet, digit - 1)


def reduce_clusters(sheet: Sheet) -> Sheet:
    """The word's other errors stay."""
    word = sheet.word
    reduced = said.reduced(word)
    with_other_errors = said.reduced(word, sheet.said)
    if reduced is None or with_other_errors is None:
        raise RefusalError("no_cluster", word=word)
    dropped = tuple(place for place, heard in enumerate(said.heard_at(word, reduced)) if heard == said.OMITTED)
    return sheet.do(Hear(with_other_errors, dropped))


def type_in(sheet: Sheet, typed: str) -> Sheet:
    """The word stays, so that she sees how it was read."""
    return sheet.do(Hear(said.read(typed, sheet.word), sheet.state.touched, stays=True))


def clear_errors(sheet: Sheet) -> Sheet:
    return sheet.do(Hear(sounds.meant(sheet.word), sheet.state.touched, stays=True))


def back(sheet: Sheet) -> Sheet:
    """Lets go of the touched sounds, or else shows the word before, with all that was noted of it."""
    if sheet.state.touched:
        return sheet.do(Touch(()))
    return sheet.do(Go(sheet.state.at - 1)) if sheet.state.at else sheet
