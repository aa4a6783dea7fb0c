"""The words in one cell of a list, as teachers write them."""

import re
from collections.abc import Iterator

from engine.files import headers
from engine.files.tables import folded
from engine.phonics import grammar, lexicon, lookup, typed_text

_ARTICLE = r"(?:les?|la|l'|une?|un\(e\)|des|du|[mts](?:on|a|es)|ils?|elles?|se|s')"
_TWO_ARTICLES = re.compile(
    rf"^(?:{_ARTICLE} ?(?:/| ou ) ?{_ARTICLE}|une?\(e\)|un[·.]e|\({_ARTICLE}\))(?: |(?<=')|(?<=\)))(?=\w)",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[,;•→=]|(?<!<)/|(?<=\S) [-–—] ?(?=\S{4})| [-–—] |(?<=\w)- |[–—]")
_ENDING = re.compile(r"(\w{2,})(?: ?\(-?([^\W\d]{1,6})\)|[·.](e|[lnt][en]|[lnt]te|se|ve|rice|trice|euse|ère)s?\b)")
_ENDINGS = re.compile("e|s|x|es|se|sse|ve|he|che|[lnt]e|lle|nne|tte|[èe]re|t?rice|euse|aux|ive|ale|[ie]?[eo]nne|que")
_FUNCTION = re.compile(rf"{_ARTICLE}|de|d'.*|l'.*|à|aux?|en|y|a|et|je|tu|on|nous|vous|qui|que|est|pour|dans|sur|avec")
_NUMBER = re.compile(r"(?<!\S)\d[\d.,]*(?: ?%)?\)?(?!\S)")
# The most letters that an ending replaces, as "trice" does those of "acteur".
_LONGEST_ENDING = 4
# Spaces part a list of at least this many words. So few could also be one phrase, unless all are nouns.
_SHORTEST_SPACED_LIST = 3
# After an article or a pronoun, up to this many words are one phrase.
_LONGEST_PHRASE = 4
# Two words with a hyphen are one compound. More may be a list.
_PARTS_IN_A_COMPOUND = 2
# A spelling this many times rarer than the commonest is not worth asking about.
_TOO_RARE = 100


def is_known(text: str) -> bool:
    """As one entry of the lexicon, perhaps after an article."""
    words = lookup.pieces(text)
    return len(words) == 1 and bool(words[0].readings)


def is_tag(text: str) -> bool:
    """Such as "n.m." or "verbe"."""
    words = folded(text).split()
    return bool(words) and all(headers.hint("words", "tag").fullmatch(word) for word in words)


def is_ending(text: str) -> bool:
    """Such as the "-se" of "heureux, -se"."""
    return bool(_ENDINGS.fullmatch(text.lstrip("-"))) and (text[0] == "-" or text == "e" or not is_known(text))


def has_number(text: str) -> bool:
    return bool(_NUMBER.search(text))


def _other_form(word: str, ending: str) -> str:
    """The word with another ending: "heureuse" for "heureux" and "se"."""
    forms = (word[: len(word) - cut] + ending for cut in range(min(_LONGEST_ENDING + 1, len(word))))
    forms = (form.replace("erre", "ère") if ending == "re" else form for form in forms)
    known = [form for form in forms if form != word and lexicon.readings(form)]
    lemmas = {entry.lemma for entry in lexicon.readings(word)}
    related = [form for form in known if any(entry.lemma in lemmas for entry in lexicon.readings(form))]
    return next(iter(related + known), "")


def _forms(text: str) -> list[str]:
    """The entry, then any other form of it that its brackets give. A remark in brackets is dropped."""
    text = _TWO_ARTICLES.sub("", text)
    others = []
    if (found := _ENDING.search(text)) and _ENDINGS.fullmatch(ending := (found[2] or found[3]).lower()):
        word = found[1]
        if not (ending == "se" and word.endswith(("r", "re")) and not word.endswith("eur")):
            other = _other_form(word.lower(), ending)
            others = [other] if other and found.start() == 0 and found.end() == len(text) else []
        text = _ENDING.sub(r"\1", text)
    remarks = [remark.strip() for remark in re.findall(r"\(([^()]*)\)", text)]
    bare = " ".join(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", text).split())
    if not bare:
        return [remark for remark in remarks if not is_tag(remark)]
    lemmas = {entry.lemma for entry in lookup.understand(bare)[1]} if remarks else set()
    others += [remark for remark in remarks if any(entry.lemma in lemmas for entry in lookup.understand(remark)[1])]
    first, *rest = bare.split()
    while rest and rest[-1].endswith(".") and is_tag(rest[-1]):
        rest.pop()
    return [" ".join([first, *rest]), *others]


def _unjoined(text: str, alone: bool) -> list[str]:
    """Splits words that have only spaces or hyphens between them. `alone` says that the text is the whole list."""
    parts = text.split("-")
    if len(parts) > _PARTS_IN_A_COMPOUND and " " not in text and not is_known(text):
        return parts if all(is_known(part) and not _FUNCTION.fullmatch(part) for part in parts) else [text]
    words = text.split()
    if len(words) < _SHORTEST_SPACED_LIST or is_known(text):
        return [text]
    cut_at_articles = re.split(r" (?=(?:une?|les?|la|des) )", text)
    if len(cut_at_articles) > 1 and all(" " in part and is_known(part) for part in cut_at_articles):
        return cut_at_articles
    if words[0].lower() in grammar.leaders() and len(words) <= _LONGEST_PHRASE:
        return [text]
    are_all_nouns = all(any(entry.pos == "NOM" for entry in lookup.understand(word)[1][:1]) for word in words)
    has_no_function_word = not any(_FUNCTION.fullmatch(word.lower()) for word in words)
    is_long = len(words) > _SHORTEST_SPACED_LIST
    return words if (alone and is_long) or (has_no_function_word and (are_all_nouns or is_long)) else [text]


def entries(text: str, alone: bool = False) -> Iterator[str]:
    text = _TWO_ARTICLES.sub("", headers.unnumbered(text).replace("’", "'"))
    if text.isalpha() or text.startswith("="):
        yield text
        return
    # A separator inside brackets parts nothing, and neither does the stroke of "le/la".
    text = re.sub(r"\([^()]*\)", lambda remark: re.sub("[,;/]", " ", remark[0]), text)
    text = re.sub(rf"(?<!\S){_ARTICLE} ?/ ?{_ARTICLE} (?=\w)", "", text, flags=re.IGNORECASE)
    previous_word = ""
    for part in _SEPARATOR.split(text):
        piece = part.strip(' «»"“”')
        if previous_word and is_ending(piece):
            yield _other_form(previous_word, piece.lstrip("-")) or piece
        elif piece := headers.unnumbered(piece):
            for form in _forms(piece):
                for previous_word in _unjoined(form.rstrip(".…!? "), alone):
                    yield previous_word


def lists_known_words(text: str) -> bool:
    """Such as "Son [ch] : chat, vache" or "petit (e)". Words that only spaces part could be a sentence."""
    if not re.search(r"[^\w '’.…!?-]| - |\d", text):
        return False
    listed = text.rpartition(":")[2].strip()
    return all(map(is_known, counted(listed) if has_number(listed) else entries(listed)))


def counted(text: str) -> Iterator[str]:
    """From a line of a frequency table: words, each with its rank, its count or its part of speech."""
    has_given_a_word = False
    for part in _NUMBER.split(re.sub(r"\([^()]*\)", " ", text)):
        words = part.split()
        if not words or (has_given_a_word and is_tag(part)):
            continue
        while len(words) > 1 and is_tag(words[-1]):
            words.pop()
        while len(words) > 1 and words[0].endswith(".") and is_tag(words[0]):
            words.pop(0)
        has_given_a_word = True
        yield " ".join(words).replace("’", "'")


def spellings(word: str) -> list[str]:
    """What it may stand for, the likeliest first. Capitals that come from typing go; a proper noun keeps its own."""
    if word.islower():
        return [word]
    if word.isupper() and " " in word and not lexicon.entries(typed_text.key(word)):
        return [" ".join(spellings(part)[0] for part in word.split())]
    known = [entry.word for entry in lexicon.readings(word)]
    if word in known:
        return [word]
    if word.isupper() and word.isascii():
        shape = typed_text.tidy(word)
        entries = lexicon.entries(typed_text.key(word))
        alike = [entry for entry in entries if typed_text.unaccented(typed_text.tidy(entry.word)) == shape]
        common = [entry for entry in alike if entry.word.islower()] or alike
        usual = [entry.word for entry in common if entry.frequency >= common[0].frequency / _TOO_RARE]
        # A spelling that exists is taken as typed.
        if found := sorted(dict.fromkeys(usual), key=lambda spelling: spelling not in known):
            return found
    if known and not any(map(str.islower, known)):
        return known[:1]
    return [word.lower() if known or word.isupper() else word]
