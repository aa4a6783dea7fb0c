"""A profile in words and tables. The screen and the report both show these."""

from collections.abc import Collection

from engine.speech import sounds, suggestions, transcription
from engine.speech.analysis import Cell, Profile, Tally
from engine.speech.errors import SaidWord
from engine.speech.suggestions import Suggestion
from engine.texts import text

NO_CHANCE = "·"
_OMITTED = "∅"


def sound_name(ipa: str) -> str:
    return f"[{sounds.label(ipa)}]"


def _process_name(process: str, language: str) -> str:
    return text(f"process.{process.replace(' ', '_')}", language)


def _share(profile: Profile, language: str) -> str:
    if not profile.consonants:
        return NO_CHANCE
    percent = round(100 * profile.consonants_correct)
    return text("speech.share", language, percent=percent, right=profile.consonants_right, all=profile.consonants)


def summary(profile: Profile, language: str) -> str:
    return text("speech.summary", language, share=_share(profile, language), n=profile.words)


def age(months_old: int | None, language: str) -> str:
    if months_old is None:
        return text("speech.no_age", language)
    years, months = divmod(months_old, 12)
    return text("speech.age" if months else "speech.age_in_years", language, years=years, months=months)


def landmark(language: str) -> str:
    """The ages of acquisition, with their source."""
    return text("speech.landmark", language, **{stage.name: stage.sounds for stage in suggestions.stages()})


def _instead(heard: str, language: str) -> str:
    if kind := sounds.distortion_of(heard):
        return f"{sounds.label(sounds.undistorted(heard))} {text(f'speech.{kind}', language)}"
    return sounds.label(heard) if heard else _OMITTED


def _cell(cell: Cell | None, language: str) -> str:
    if cell is None:
        return NO_CHANCE
    instead = ", ".join(_instead(heard, language) for heard, _ in cell.instead.most_common())
    score = f"{cell.right}/{cell.chances}"
    return f"{score} → {instead}" if instead else score


def charted(profile: Profile) -> list[str]:
    """The consonants that have a row in the chart."""
    asked = {sound for sound, _ in profile.cells}
    return [sound for sound in sounds.CONSONANTS if sound in asked]


def chart_rows(profile: Profile, language: str) -> list[list[str]]:
    """A header, then a row for each of `charted`, with a column for each of `sounds.POSITIONS`."""
    header = [text(f"speech.{name}", language) for name in ("consonant", *sounds.POSITIONS)]
    rows = [
        [sound_name(sound), *(_cell(profile.cells.get((sound, position)), language) for position in sounds.POSITIONS)]
        for sound in charted(profile)
    ]
    return [header, *rows]


def _example(word: SaidWord) -> str:
    return f"{word.word} /{transcription.written(word.said)}/"


def _count(tally: Tally, language: str) -> str:
    if not tally.chances:
        return NO_CHANCE
    key = "speech.count_of_a_pattern" if tally.is_pattern else "speech.count"
    return text(key, language, count=tally.count, chances=tally.chances)


def process_rows(profile: Profile, language: str, examples: int = 2) -> list[list[str]]:
    """A header, then each process that was heard, the patterns first."""
    heard = sorted((tally for tally in profile.tallies if tally.count), key=lambda tally: not tally.is_pattern)
    rows = [
        [
            _process_name(tally.process, language),
            _count(tally, language),
            ", ".join(map(_example, tally.examples[:examples])),
        ]
        for tally in heard
    ]
    return [[text(f"speech.{name}", language) for name in ("process", "times", "examples")], *rows]


def suggestion_line(suggestion: Suggestion, language: str) -> str:
    words = f"[{suggestion.sound}]"
    if suggestion.positions == ("end",):
        words = text("speech.at_the_end", language, target=words)
    if suggestion.contrasts:
        words = text("speech.against", language, target=words, others=[f"[{other}]" for other in suggestion.contrasts])
    return words if suggestion.is_expected_yet else text("speech.not_yet_expected", language, target=words)


def remarks(profile: Profile, repeated: Collection[str], language: str) -> list[str]:
    """What is noted, but changes no figure."""
    noted = {
        "repeated": [word.word for word in profile.said if word.word in repeated],
        "vowels": [_example(word) for word in profile.said if word.wrong_vowels],
        "added": [_example(word) for word in profile.said if word.added],
    }
    return [text(f"speech.{name}", language, words=words) for name, words in noted.items() if words]


def comparison_rows(first: Profile, later: Profile, language: str) -> list[list[str]]:
    """A header, consonants correct, the words named, then each process that was heard in either."""
    rows = [
        ["", text("speech.first", language), text("speech.later", language)],
        [text("speech.consonants_correct", language), _share(first, language), _share(later, language)],
        [text("speech.words_named", language), str(first.words), str(later.words)],
    ]
    for before, now in zip(first.tallies, later.tallies, strict=True):
        if before.count or now.count:
            rows.append([_process_name(now.process, language), _count(before, language), _count(now, language)])
    return rows
