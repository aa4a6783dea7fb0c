"""What one cell of a class list holds: a pupil, several, or something else."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from engine import resources
from engine.files import headers, pupils, tables
from engine.files.tables import folded
from engine.phonics import lexicon, typed_text

_LETTER = re.compile(r"[^\W\d_]")
_DATA = re.compile(r".*@.*|(?i:[fmghx]|fille|gar[cç]on|f[ée]minin|masculin|oui|non|vrai|faux)")
_NOTE = re.compile(
    r" ?\((?:[^()]{2,60})\)| ?\[[^\[\]]{1,60}\]"
    r"|(?: [-–:])? (?:n[ée]e? le )?\d{1,4}[/.-]\d\d?[/.-]\d{2,4}$|(?: [-–:])? \d\d? ans$"
)
_LEVEL_AFTER = re.compile(r"(?: [-–:/])? (T?PS|[MG]S|CP|C[EM] ?[12])(?: ?[A-D1-4])?$")
_SEPARATOR = re.compile(r" ?[;,•·] ?| ?/ ?| [-–—&+] | et ")

# How much a name such as Martin counts as a first name, where one that is never a surname counts 1.
ALSO_A_SURNAME = 0.4
# First names that only spaces part are several pupils, not one long name, from this number and this share of the words.
_FEWEST_SPACED_NAMES = 3
_SPACED_NAMES_SHARE = 0.6
# When more than this share of a column's names hold a digit, a digit is no sign of a title there.
_NUMBERED_NAMES_SHARE = 0.75
_SAMPLE = 50
# A surname and a first name. A line of more words may be a title that holds a first name.
_WORDS_IN_A_NAME = 2
# This many ordinary words in lower case make a sentence of a line, even one with a first name.
_WORDS_IN_A_SENTENCE = 3
# A lone word this short is more often a nickname than a title.
_LETTERS_IN_A_NICKNAME = 3
_SURNAME_IN_CAPITALS = ("capitals title+", "title capitals+")


def _hint(name: str) -> re.Pattern[str]:
    return headers.hint("roster", name)


@cache
def _also_surnames() -> frozenset[str]:
    return frozenset(resources.toml("headers.toml")["roster"]["also_surnames"].split())


@lru_cache(maxsize=4096)
def is_a_word(word: str) -> bool:
    return any(entry.pos != "NAM" for entry in lexicon.entries(typed_text.key(word)))


def _is_plural(word: str) -> bool:
    return word[-1] in "sx" and any(entry.lemma != entry.word for entry in lexicon.readings(word))


def has_first_name(text: str) -> bool:
    return any(map(pupils.is_known, text.split()))


def first_name_likeness(text: str) -> float:
    """1 for nothing but first names, and less for those that are surnames too."""
    words = text.split()
    if len({word.isupper() for word in words}) != 1 or not all(map(pupils.is_known, words)):
        return 0
    return ALSO_A_SURNAME if folded(text) in _also_surnames() else 1


def is_class(text: str) -> bool:
    """Such as "CE1 B" or "Classe de Mme Roux"."""
    words = folded(text)
    return bool(_hint("level").search(words) or re.match(r"(classe|groupe|equipe|class|group) ", words))


def is_data(text: str) -> bool:
    """A number, a date, a code, an address or a tick."""
    digits = sum(letter.isdigit() for letter in text)
    return not _LETTER.search(text) or bool(_DATA.fullmatch(text)) or digits > len(text) / 2


def bare(text: str) -> str:
    """Without its number in the list, or the level, date or remark that follows a name."""
    text = headers.unnumbered(text)
    shorter = _LEVEL_AFTER.sub("", _NOTE.sub("", text)).strip().rstrip(" ?!*")
    name, *remark = re.split(" [-–—] ", shorter, maxsplit=1)
    if remark and remark[0].islower() and not name.islower() and not has_first_name(remark[0].split()[0]):
        shorter = name
    is_name = has_first_name(shorter) or not any(map(is_a_word, shorter.split()))
    return (shorter if shorter and is_name else text).rstrip(" ,;")


def labelled(text: str) -> tuple[str, str]:
    """The label of "CP : Léa", and the rest. An adult's line is left whole."""
    label, colon, rest = (part.strip() for part in text.partition(":"))
    if not colon or _hint("adult").match(folded(label)) or _hint("parent").match(folded(label)):
        return "", text
    if has_first_name(label) and not is_class(label):
        return ("", label) if rest and not is_title(label, Usual()) else ("", text)
    follows_a_class = bool(rest) and is_class(label) and not is_data(rest) and not is_class(rest)
    introduces = has_first_name(rest) or follows_a_class
    return (label, rest) if introduces and not re.match("ecole|college|lycee", folded(label)) else ("", text)


def several(text: str) -> list[str]:
    """The names of one cell. "MARTIN, Léa" and "VALMONT - KERVAL Inès" are one each."""
    pieces = [piece for part in _SEPARATOR.split(text.rstrip(".") if " et " in text else text) if (piece := bare(part))]
    if len(pieces) > 1:
        named = [has_first_name(piece) for piece in pieces]
        alike = len({shape(piece) for piece in pieces}) == 1
        if len(pieces) > _WORDS_IN_A_NAME:
            return pieces if sum(named) >= len(pieces) / 2 else [text]
        surname_first = " et " not in text and first_name_likeness(pieces[0]) < 1 and " " not in pieces[0]
        whole = all(" " in piece for piece in pieces) and all(named)
        return pieces if any(named) and (whole or (alike and not surname_first)) else [text]
    words = text.split()
    sure_first_names = sum(first_name_likeness(word) == 1 for word in words)
    is_in_one_case = len({word.isupper() for word in words}) == 1
    if is_in_one_case and sure_first_names >= max(_FEWEST_SPACED_NAMES, _SPACED_NAMES_SHARE * len(words)):
        return words
    return [text]


def _case(word: str) -> str:
    if word.isupper():
        return "capitals"
    return "lower" if word.islower() else "title"


def shape(text: str) -> str:
    """The cases of its words, then "+" if it has several words: "capitals title+" for "LE PAGE Inès"."""
    cases = " ".join(dict.fromkeys(map(_case, text.split())))
    return f"{cases}+" if " " in text else cases


class Usual(NamedTuple):
    """How most names of a column are written."""

    shape: str = ""
    digits: bool = False
    known: bool = False
    surname_first: bool = False

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Usual":
        names = [bare(text) for text in texts if _LETTER.search(text)]
        if not names:
            return cls()
        with_digits = sum(any(map(str.isdigit, name)) for name in names)
        known = sum(map(has_first_name, names))
        digits = with_digits > max(1, len(names) * _NUMBERED_NAMES_SHARE) and not any(map(is_class, names[:_SAMPLE]))
        ends_with_first_name = sum(pupils.is_known(name.split()[-1]) for name in names)
        starts_with_first_name = sum(pupils.is_known(name.split()[0]) for name in names)
        return cls(
            shape=Counter(map(shape, names)).most_common(1)[0][0],
            digits=digits,
            known=len(names) > 1 and known >= (len(names) - 1) / 2,
            surname_first=ends_with_first_name > starts_with_first_name,
        )


def is_adult(text: str) -> bool:
    return bool(re.search(r"(?:^|: )M\. \w\w", text) or _hint("adult").search(folded(text)))


def is_title_or_surname(word: str) -> bool:
    """Such as MADAME, which only the names around it can settle."""
    return bool(_hint("adult_or_surname").fullmatch(folded(word)))


def _has_a_title_for_surname(text: str, usual: Usual) -> bool:
    """True of "MADAME Léa" among names such as "ROY Tom", and false of "Madame ROUX" among such as "Tom ROY"."""
    if shape(text) != usual.shape or ":" in text or " " not in text:
        return False
    words = text.split()
    surname_first = words[0].isupper() if usual.shape in _SURNAME_IN_CAPITALS else usual.surname_first
    surname = words.pop(0 if surname_first else -1)
    first_name = " ".join(words)
    if not is_title_or_surname(surname) or is_adult(first_name):
        return False
    if usual.shape in _SURNAME_IN_CAPITALS:
        return first_name.istitle()
    return first_name_likeness(first_name) > ALSO_A_SURNAME


def is_title(text: str, usual: Usual, outermost: bool = False) -> bool:
    """Whether the cell is a title, a header or a footer.

    A doubtful cell is taken for a pupil, though less readily on the `outermost` lines of a list.
    """
    words = folded(text).split()
    tokens = text.split()
    if not words or text.startswith("=") or (usual.digits and not _hint("heading").match(words[0])):
        return False
    if _has_a_title_for_surname(text, usual):
        return False
    if is_adult(text) or ":" in text or _hint("level").search(" ".join(words)):
        return True
    if any(map(str.isdigit, text)):
        # "Léa 2" is a second Léa.
        lettered = [token for token in tokens if _LETTER.search(token)]
        is_code = any(token[-1].isdigit() for token in lettered)
        return bool(re.search(r"\d\d", text) or not has_first_name(text)) and (is_code or any(map(is_a_word, lettered)))
    starts_like_a_heading = bool(_hint("heading").fullmatch(words[0]))
    if has_first_name(text):
        starts_with_a_surname = (
            tokens[0].isupper() and not text.isupper() and first_name_likeness(" ".join(tokens[1:])) > 0
        )
        is_a_sentence = sum(token.islower() and is_a_word(token) for token in tokens) >= _WORDS_IN_A_SENTENCE
        is_a_heading = starts_like_a_heading and len(tokens) > _WORDS_IN_A_NAME and not starts_with_a_surname
        return is_a_heading or (is_a_sentence and "lower" not in usual.shape)
    if shape(text) in _SURNAME_IN_CAPITALS and shape(text) == usual.shape:
        return False
    if starts_like_a_heading or _hint("tally").match(words[0]) or "_" in text or text.endswith("?"):
        return True
    if not all(is_a_word(word) for word in words if len(word) > 1):
        return False
    if len(tokens) == 1:
        return (
            outermost
            and usual.known
            and len(text) > _LETTERS_IN_A_NICKNAME
            and (_is_plural(text) or usual.shape.endswith("+"))
        )
    return usual.known and shape(text) != usual.shape and (outermost or "lower" in shape(text))


def fault(text: str) -> str:
    """Why this cell can be no name, whatever stands around it."""
    if tables.is_error(text):
        return "error"
    return "" if text.startswith("=") or (_LETTER.search(text) and not _DATA.fullmatch(text)) else "not_a_name"
