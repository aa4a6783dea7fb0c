"""Which word someone meant by what they typed."""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from engine.errors import RefusalError
from engine.phonics import alignment, codes, grammar, guessing, lexicon, typed_text
from engine.phonics.alignment import Part
from engine.phonics.lexicon import Entry
from engine.phonics.own import NO_OWN_WORDS, OwnWords

MAX_LETTERS = 80
# Below this share of a spelling's uses, a verb is not what a child means: "avions" is no form of "avoir".
_LIKELY_SHARE = 0.05
# Uses in 200 million words.
_RARE = 200
_MOST_READINGS = 16


def _lacks_only_accents(typed: str, word: str) -> bool:
    """An accent may be missing or be the wrong one, but a letter that has none may not gain one."""
    return all(
        typed_letter == letter or typed_letter.isascii() or not letter.isascii()
        for typed_letter, letter in zip(typed, word, strict=False)
    )


def _matches(text: str, own: OwnWords) -> list[Entry]:
    letters = typed_text.welded(text)
    key = typed_text.unaccented(letters)
    found = lexicon.entries(key)
    if (own_word := own.words.get(key)) and own_word.sounds:
        found = [own_word.entry, *(entry for entry in found if entry.word != own_word.word)]
    exact = [entry for entry in found if entry.word == text or typed_text.tidy(entry.word) == text]
    if any(entry.pos != "NAM" for entry in exact):
        return exact
    if exact:
        # A name never hides the ordinary word that lacks its accents.
        spelt_so = (entry for entry in found if entry.pos != "NAM" and entry.frequency > _RARE)
        return [entry for entry in spelt_so if _lacks_only_accents(text, typed_text.tidy(entry.word))] + exact
    if " " in text or "'" in text:
        # Spaces may stand for hyphens, but "l'arme" is not "larme".
        shape = typed_text.unaccented(typed_text.spaced(text))
        found = [
            entry for entry in found if typed_text.unaccented(typed_text.spaced(typed_text.tidy(entry.word))) == shape
        ]
    spelt = [(typed_text.welded(typed_text.tidy(entry.word)), entry) for entry in found]
    same = [entry for word, entry in spelt if word == letters]
    return same or [entry for word, entry in spelt if _lacks_only_accents(letters, word)]


def _by_case(readings: list[Entry], is_capitalised: bool | None) -> list[Entry]:
    """Chooses between a name and an ordinary word that are spelt alike, such as "Rose" and "rose".

    With a capital, a first name wins. Without one, a first name counts only if the ordinary word is rare.
    `is_capitalised` is None when the case says nothing, as in "ROSE".
    """
    names = [entry for entry in readings if entry.pos == "NAM"]
    if not names or len(names) == len(readings):
        return readings
    words = [entry for entry in readings if entry.pos != "NAM"]
    is_first_name = typed_text.tidy(names[0].word) in grammar.first_names()
    if is_capitalised:
        return names if is_first_name else names + words
    if sum(entry.frequency for entry in words) < _RARE:
        return names + words if is_first_name else words + names
    return words + names if is_capitalised is None or not is_first_name else words


def _is_capitalised(typed: str) -> bool | None:
    letters = typed.strip(" «\"“'(")
    return None if letters.isupper() and len(letters) > 1 else letters[:1].isupper()


def word_readings(written: str, own: OwnWords = NO_OWN_WORDS, by_case: bool = True) -> list[Entry]:
    """The readings of one word. With `by_case`, its capital helps to tell a name from an ordinary word."""
    found = _matches(typed_text.tidy(written), own)
    if len(found) <= 1:
        return found
    return _by_case(found, _is_capitalised(written) if by_case else None)


class Piece(NamedTuple):
    """One word of a phrase, with no readings if it is not known. `joint` is what follows it."""

    text: str
    readings: list[Entry]
    joint: str = ""


def _tokens(typed: str) -> list[str]:
    """The words of a phrase, with their capitals. An elided word keeps its apostrophe."""
    found = []
    for token in typed_text.tidy(typed, lower=False).replace(" '", "'").replace("' ", "'").split():
        remaining = token
        head, _, rest = remaining.partition("'")
        while rest and _is_elided(head) and not lexicon.readings(remaining):
            found.append(f"{head}'")
            remaining = rest
            head, _, rest = remaining.partition("'")
        found.append(remaining)
    # Someone in a hurry types "l arbre".
    if len(found) > 1 and _is_elided(found[0]):
        found[0] += "'"
    return found


def _is_elided(letters: str) -> bool:
    return f"{letters.lower()}'" in grammar.elided()


def _leading_word_count(tokens: list[str]) -> int:
    """How many of the first words are an opening phrase, an article or a pronoun. It is never all of them."""
    count = next((len(words) for words in grammar.openings() if tokens[: len(words)] == words), 0)
    if not count and tokens[0] in grammar.leaders():
        count = 1
    return count if count < len(tokens) else 0


def _joined(tokens: list[str]) -> str:
    return " ".join(tokens).replace("' ", "'")


def _phrase(tokens: list[str], before: list[str], own: OwnWords, by_case: bool) -> Iterator[Piece]:
    for token in tokens:
        text = token.lower()
        if text in grammar.elided():
            yield Piece(text, [grammar.elided()[text]])
        elif "-" in text and not _matches(text, own):
            *firsts, last = _phrase(list(filter(None, token.split("-"))) or [""], before, own, by_case)
            yield from (*(piece._replace(joint="-") for piece in firsts), last)
        else:
            # Stray letters make no phrase.
            found = word_readings(token, own, by_case) if len(text) > 1 or text in "aàyô" else []
            yield Piece(text, grammar.fitting(found, grammar.announces(before)), " ")
        before = [*before[-1:], text]


def pieces(typed: str, own: OwnWords = NO_OWN_WORDS, by_case: bool = True) -> list[Piece]:
    """The words of an answer, less a leading article, possessive or pronoun. An entry of the lexicon stays whole."""
    if not isinstance(typed, str):
        raise RefusalError("not_a_word", value=typed)
    if len(typed) > MAX_LETTERS:
        return [Piece(typed[: MAX_LETTERS - 1] + "…", [])]
    if typed.islower() and typed.isalpha() and not own.words:
        # Most answers are one ordinary word, spelt as the lexicon has it.
        found = lexicon.entries(typed_text.unaccented(typed))
        if found and not [entry for entry in found if entry.word != typed or entry.pos == "NAM"]:
            return [Piece(typed, found)]
    text = typed_text.tidy(typed)
    if (found := word_readings(typed, own, by_case)) or text.isalpha() or not text:
        return [Piece(text, found)]
    tokens = _tokens(typed)
    before: list[str] = []
    while count := _leading_word_count([token.lower() for token in tokens]):
        before += [token.lower() for token in tokens[:count]]
        tokens = tokens[count:]
        if found := word_readings(_joined(tokens), own, by_case):
            return [Piece(_joined(tokens).lower(), grammar.fitting(found, grammar.announces(before)))]
    *firsts, last = _phrase(tokens, before, own, by_case)
    return [*firsts, last._replace(joint="")]


def split(phrase: str, own: OwnWords = NO_OWN_WORDS) -> list[Piece]:
    """Each word of a phrase, even one that the lexicon has as a single entry."""
    return list(_phrase(_tokens(phrase.replace("-", " ")), [], own, False))


def as_one(words: list[Piece]) -> list[Entry]:
    """The ways to say a phrase, with no liaison."""
    if len(words) == 1:
        return words[0].readings
    ways = [
        [
            next(entry for entry in word.readings if entry.sounds == sounds)
            for sounds in dict.fromkeys(entry.sounds for entry in word.readings)
        ]
        for word in words
    ]
    found = []
    for entries in islice(product(*ways), _MOST_READINGS):
        joints = [Part(word.joint, codes.BREAK) for word in words]
        aligned = [alignment.unpack(entry.parts) or (Part(entry.word.lower(), entry.sounds),) for entry in entries]
        parts = tuple(
            part
            for word_parts, joint in zip(aligned, joints, strict=True)
            for part in (*word_parts, joint)
            if part.letters
        )
        text = "".join(entry.word + word.joint for entry, word in zip(entries, words, strict=True))
        is_rude = any(all(entry.rude for entry in word.readings) for word in words)
        found.append(Entry(text, "".join(part.sounds for part in parts), alignment.pack(parts), text, "", 0, is_rude))
    return found


def written(words: list[Piece]) -> str:
    return "".join(word.text + word.joint for word in words)


def guessed(words: list[Piece]) -> list[Entry]:
    """The ways to say a phrase, with a guess for each unknown word. None if one is not in French letters."""

    def guess(text: str) -> list[Entry]:
        *elided, last = (Piece(letters, list(guessing.readings(letters))) for letters in text.split("'"))
        return as_one([*(piece._replace(joint="'") for piece in elided), last])

    return as_one([word if word.readings else word._replace(readings=guess(word.text)) for word in words])


def understand(typed: str, own: OwnWords = NO_OWN_WORDS) -> tuple[str, list[Entry]]:
    """The tidied word or phrase, and its readings from the likeliest down. An unknown one has none."""
    words = pieces(typed, own)
    return written(words), as_one(words)


def family(readings: list[Entry]) -> tuple[str, ...]:
    """The base forms that these readings are inflections of."""
    floor = _LIKELY_SHARE * sum(entry.frequency for entry in readings)
    nouns = [entry for entry in readings if entry.pos == "NOM"]
    # A child who says "souris" or "porte" means the noun.
    uses_as_a_noun = sum(entry.frequency for entry in nouns)
    other_uses = sum(entry.frequency for entry in readings if entry.pos not in ("NOM", "ADJ"))
    if uses_as_a_noun > other_uses:
        readings = [entry for entry in readings if entry.pos not in ("VER", "AUX")]
    bases = {entry.lemma for entry in readings if entry.pos == "NOM" or entry.frequency >= floor}
    # Lexique gives some plurals another base form than their singular (hirondelles).
    bases |= {entry.word.removesuffix("s") for entry in nouns if entry.lemma != entry.word}
    return tuple(sorted(set(map(typed_text.tidy, bases))))


def holds_a_rude_word(typed: str) -> bool:
    """For a phrase that the lexicon lacks. A word with an innocent reading is not rude."""
    words = (word_readings(word, by_case=False) for word in typed_text.spaced(typed_text.tidy(typed)).split())
    return any(readings and all(entry.rude for entry in readings) for readings in words)
