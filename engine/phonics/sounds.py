"""The sounds that a card, a search or a verdict can be about."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NewType

from engine import resources
from engine.errors import RefusalError
from engine.phonics import codes, typed_text

# A sound by its name, such as "k". How it is written is a `Spelling`.
SoundName = NewType("SoundName", str)
NO_SOUND = SoundName("")
POSITIONS = ("start", "middle", "end", "anywhere")
_CARD_COUNT = 32
_UNDERLINED = {"k": "c", "ill": "l"}
_CONSONANT = "ch|[pbtdkgfvszjlrmn]"


@dataclass(frozen=True)
class Sound:
    """One sound, or one cluster. Its three patterns are explained in content/sounds.tsv."""

    name: SoundName
    ipa: str
    strict: str
    lenient: str
    clear: str
    spellings: tuple[str, ...]
    keyword: str
    misleading: str

    @property
    def letter(self) -> str:
        """The letter underlined on its card."""
        first = typed_text.unaccented(self.name[0])
        return _UNDERLINED.get(self.name) or _UNDERLINED.get(first, first)

    @property
    def is_vowel(self) -> bool:
        return any(code in codes.VOWELS for code in self.strict)

    @property
    def is_cluster(self) -> bool:
        return len(self.strict) > 1 and all(code in codes.CONSONANTS for code in self.strict)


@cache
def catalogue() -> dict[str, Sound]:
    return {
        row["name"]: Sound(
            SoundName(row["name"]),
            row["ipa"],
            row["strict"],
            row["lenient"] or row["strict"],
            row["clear"] or row["strict"],
            tuple(row["spellings"].split()),
            row["keyword"],
            row["misleading"],
        )
        for row in resources.records("sounds.tsv")
    }


def card_names() -> tuple[str, ...]:
    return tuple(catalogue())[:_CARD_COUNT]


def sound_named(name: str) -> Sound:
    """A sound of the catalogue, or a cluster of two or three consonants such as "pr" or "str"."""
    if not isinstance(name, str):
        raise RefusalError("unknown_sound", sound=name, choices=card_names())
    return catalogue().get(name) or _spelt(name)


@lru_cache(maxsize=512)
def _spelt(typed: str) -> Sound:
    name = unicodedata.normalize("NFC", typed).strip().lower()
    if name in catalogue():
        return catalogue()[name]
    name = re.sub("c(?=[lr])", "k", name)
    if not re.fullmatch(f"(?:{_CONSONANT}){{2,3}}", name) or re.search(r"(.)\1", name):
        raise RefusalError("unknown_sound", sound=typed, choices=card_names())
    members = [catalogue()[member] for member in re.findall(_CONSONANT, name)]
    strict = [member.strict for member in members]
    letters = [member.spellings[0] for member in members]
    return Sound(
        name=SoundName(name),
        ipa="".join(member.ipa for member in members),
        strict="".join(strict),
        lenient=f"{codes.DROPPED_E}?".join(strict),
        clear="".join(strict),
        spellings=("x",) if name in ("ks", "gz") else ("".join(letters),),
        keyword="",
        misleading=".".join(letters),
    )


@lru_cache(maxsize=2048)
def listener(pattern: str, position: str) -> re.Pattern[str]:
    """Finds a sound's pattern at one place in a pronunciation."""
    forms = {"start": "^{}", "middle": "(?<=.){}(?=.)", "end": "{}$", "anywhere": "{}"}
    return re.compile(forms[position].format(pattern))
