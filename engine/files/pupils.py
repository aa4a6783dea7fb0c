"""Pupils' names: splitting them, and keeping no more than tells two children apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain, count
from typing import NamedTuple

from engine.deferred import rapidfuzz
from engine.files.tables import folded
from engine.phonics import grammar

_PLAIN_NAME = re.compile(r"(?:[^\W\d_]|[ '.–-])+")
_PARTICLES = {"de", "du", "des", "la", "le", "van", "von", "der", "da", "dos", "di", "el", "al", "ben", "ait"}
# When this share of a list's names leans one way, the list says where its surnames stand, whatever its header says.
_CLEAR_LEAN = 1 / 3
_MOST_INITIALS = 3


class Pupil(NamedTuple):
    first: str
    last: str = ""
    group: str = ""


@cache
def _known_names() -> frozenset[str]:
    return frozenset(map(folded, grammar.first_names()))


def is_known(name: str) -> bool:
    """Whether it is a first name, or two of them joined."""
    parts = folded(name.lower().replace("œ", "oe")).split()
    return " ".join(parts) in _known_names() or (bool(parts) and all(part in _known_names() for part in parts))


def cased(name: str) -> str:
    """LÉA and léa become Léa; McKenzie stays."""
    name = name.replace("’", "'")
    return name.title() if (name.isupper() or name.islower()) and _PLAIN_NAME.fullmatch(name) else name


def _by_capitals(words: list[str]) -> Pupil | None:
    """For "DE LA TOUR Marie Lou" and "Marie Lou d'ARC"."""
    capitals = [re.sub("^[dl]['’]", "", word).isupper() for word in words]
    if all(capitals) or not any(capitals):
        return None
    last = [
        capital or word in _PARTICLES or not word.strip("-–") for word, capital in zip(words, capitals, strict=True)
    ]
    first = " ".join(word for word, in_last in zip(words, last, strict=True) if not in_last)
    return Pupil(first, " ".join(word for word, in_last in zip(words, last, strict=True) if in_last)) if first else None


def _first_name_length(words: list[str]) -> int:
    """In words, from the first name's end of a whole name: two in "Jean Baptiste Martin", one in "Léa Da Silva"."""
    _, second, *rest = words
    if rest and is_known(second) and second.lower() not in _PARTICLES and rest[0].lower() not in _PARTICLES:
        return 2
    return 1


def split(names: Sequence[str], surname_first: bool | None) -> list[Pupil]:
    """Names written whole. Where capitals do not mark the surname, the list as a whole says where it stands."""
    lines = [name.split() for name in names]
    several = [words for words in lines if len(words) > 1]
    # Above zero when more names start with a known first name than end with one.
    lean = sum(is_known(words[0]) for words in several) - sum(is_known(words[-1]) for words in several)
    if abs(lean) > len(several) * _CLEAR_LEAN or surname_first is None:
        surname_first = lean < 0 or (lean == 0 and all(name.isupper() for name in names))
    has_surnames = len(several) > len(lines) / 2

    def as_pupil(name: str, words: list[str]) -> Pupil:
        if "," in name.strip(","):
            last, _, first = name.partition(",")
            return Pupil(first.strip(), last.strip())
        if len(words) <= 1 or not _PLAIN_NAME.fullmatch(name.replace("’", "'")):
            return Pupil(name)
        if pupil := _by_capitals(words):
            return pupil
        if not has_surnames:
            return Pupil(name)
        if surname_first:
            length = _first_name_length(words[::-1])
            return Pupil(" ".join(words[-length:]), " ".join(words[:-length]))
        length = _first_name_length(words)
        return Pupil(" ".join(words[:length]), " ".join(words[length:]))

    return [as_pupil(name, words) for name, words in zip(names, lines, strict=True)]


def _surname_start(surname: str, shared: int) -> str:
    """The start of a surname, one letter longer than the `shared` ones. Spaces and hyphens do not count."""
    letters = [at for at, letter in enumerate(surname) if letter.isalnum()]
    if shared + 1 >= len(letters) and not surname.endswith("."):
        return surname
    return surname[: letters[min(shared, len(letters) - 1)] + 1] + "." if letters else ""


def _letters(name: str) -> str:
    return folded(name).replace(" ", "") or name


def display_names(pupils: Sequence[Pupil]) -> list[str]:
    surnames = defaultdict(list)
    for pupil in pupils:
        surnames[_letters(pupil.first)].append(_letters(pupil.last))
    shared = {}
    for first, namesakes in surnames.items():
        ordered = sorted(set(namesakes))
        for at, surname in enumerate(ordered):
            neighbours = ordered[max(0, at - 1) : at] + ordered[at + 1 : at + 2]
            shared[first, surname] = max(
                (rapidfuzz.distance.Prefix.similarity(surname, neighbour) for neighbour in neighbours), default=0
            )
    names = []
    seen: Counter[str] = Counter()
    for pupil in pupils:
        name = cased(pupil.first)
        first = _letters(pupil.first)
        typed_as_initial = bool(re.fullmatch(r"[^\W\d]{1,3}\.|[^\W\d]", pupil.last)) and pupil.last.isascii()
        if len(surnames[first]) > 1 or typed_as_initial:
            surname = cased(pupil.last)
            surname = surname[:1].upper() + surname[1:]
            name = f"{name} {_surname_start(surname, shared[first, _letters(pupil.last)])}".strip()
        seen[name.casefold()] += 1
        names.append(name if seen[name.casefold()] == 1 else f"{name} ({seen[name.casefold()]})")
    return names


def candidates(pupils: Sequence[Pupil], known: Mapping[int, str]) -> list[list[int]]:
    """For each pupil of a new list, the children already in the class who may be the same child."""
    names = display_names(pupils)
    by_name = {name.casefold(): child for child, name in known.items()}
    exact = [by_name.get(name.casefold()) for name in names]
    spare = {child: folded(name) for child, name in known.items() if child not in exact}

    def may_be(pupil: Pupil, stored: str) -> bool:
        first, last = folded(pupil.first), folded(pupil.last)
        if f"{first} ".startswith(f"{stored} "):
            return True
        return f"{stored} ".startswith(f"{first} ") and (not last or f"{first} {last}".startswith(stored))

    return [
        [child] if child is not None else [other for other, stored in spare.items() if may_be(pupil, stored)]
        for pupil, child in zip(pupils, exact, strict=True)
    ]


def settled_names(pupils: Sequence[Pupil], links: Sequence[int | None], known: Mapping[int, str]) -> list[str]:
    """The names that a class shows once a list is in. `links` says which known child each pupil is, if any.

    A known child keeps their name, unless the list tells them from a namesake. A newcomer never takes another's.
    """
    listed = display_names(pupils)
    names = [
        name if child is None or folded(name).startswith(f"{folded(known[child])} ") else known[child]
        for name, child in zip(listed, links, strict=True)
    ]
    taken = {name.casefold() for child, name in known.items() if child not in links}
    taken |= {name.casefold() for name, child in zip(names, links, strict=True) if child is not None}
    for at, pupil in enumerate(pupils):
        if links[at] is None:
            initials = (
                f"{cased(pupil.first)} {_surname_start(cased(pupil.last), number)}".strip()
                for number in range(_MOST_INITIALS)
            )
            numbered = (f"{cased(pupil.first)} ({number})" for number in count(2))
            names[at] = next(name for name in chain([names[at]], initials, numbered) if name.casefold() not in taken)
            taken.add(names[at].casefold())
    return names
