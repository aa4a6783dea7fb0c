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
# How a cluster's consonants are also written, each with the name of its sound.
_ALSO_WRITTEN = {"qu|q|c(?!h)": "k", r"gu(?=\+|[lr])|ɡ": "g", "ph": "f", "[ʁʀ]": "r"}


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

    @property
    def consonants(self) -> tuple[SoundName, ...]:
        """Those of a cluster. Any other sound has none."""
        return tuple(map(SoundName, re.findall(_CONSONANT, self.name))) if self.is_cluster else ()

    @property
    def reductions(self) -> tuple[SoundName, ...]:
        """What is left of a cluster when one consonant goes, the last first: t and r for tr."""
        members = self.consonants
        left = ("".join(members[:at] + members[at + 1 :]) for at in reversed(range(len(members))))
        return tuple(SoundName(name) for name in left if not _has_a_double(name))

    @property
    def usually_written(self) -> str:
        """The cluster kr is written cr. Most sounds are written as they are named."""
        return re.sub("k(?=[lr])|(?<=s)k", "c", self.name) if self.is_cluster else self.name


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
    """A sound of the catalogue, or a cluster of two or three consonants such as "pr", "CR" or "gu+r"."""
    if not isinstance(name, str):
        raise RefusalError("unknown_sound", sound=name, choices=card_names())
    return catalogue().get(name) or _spelt(name)


def _has_a_double(name: str) -> bool:
    return bool(re.search(r"(.)\1", name))


def _cluster_name(typed: str) -> str:
    """Empty if these letters are no cluster."""
    name = typed.removeprefix("[").removesuffix("]")
    name = re.sub(r"\s*\+\s*", "+", name)
    for written, sound in _ALSO_WRITTEN.items():
        name = re.sub(written, sound, name)
    if not re.fullmatch(rf"(?:{_CONSONANT})(?:\+?(?:{_CONSONANT})){{1,2}}", name):
        return ""
    name = name.replace("+", "")
    # A g and an n would get the name of the sound gn.
    return "" if name == "gn" or _has_a_double(name) else name


@lru_cache(maxsize=512)
def _spelt(typed: str) -> Sound:
    name = unicodedata.normalize("NFC", typed).strip().lower()
    if name in catalogue():
        return catalogue()[name]
    name = _cluster_name(name)
    if not name:
        raise RefusalError("unknown_sound", sound=typed, choices=card_names())
    if name in catalogue():
        return catalogue()[name]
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
