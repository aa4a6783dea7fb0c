"""What a word probably is in its sentence, from the lexicon's frequencies and from its neighbours."""

from typing import Literal

from engine.reading.context import word_lists
from engine.reading.context.tokens import EDGE, Token

VERBS = ("VER", "AUX")
# Below this share of a spelling's uses, a part of speech is not worth thinking of.
_POSSIBLE = 0.02
_MOSTLY = 0.5
_PARTICIPLE_ENDINGS = ("é", "ée", "és", "ées", "ant", "u", "ue", "ues", "i", "ie")
_GRAMMAR_WORDS = ("singular_determiner", "plural_determiner", "subject", "preposition", "conjunction", "seldom_a_noun")

Number = Literal["singular", "plural", ""]


def share(token: Token, *parts_of_speech: str) -> float:
    """Of its spelling's uses."""
    uses = sum(entry.frequency + 1 for entry in token.entries if entry.pos in parts_of_speech)
    return uses / sum(entry.frequency + 1 for entry in token.entries) if uses else 0.0


def is_mostly(token: Token, *parts_of_speech: str) -> bool:
    return share(token, *parts_of_speech) > _MOSTLY


def may_be(token: Token, *parts_of_speech: str) -> bool:
    return share(token, *parts_of_speech) > _POSSIBLE


def is_unknown(token: Token) -> bool:
    return token.candidates.guessed and not any(entry.pos for entry in token.entries)


def is_a_name(token: Token) -> bool:
    if token.entries and token.entries[0].pos == "NAM":
        return True
    return is_unknown(token) and token.span.text[0].isupper()


def is_a_number(token: Token) -> bool:
    numbers = word_lists.of_kind("number")
    return token.span.in_digits or all(part in numbers for part in token.key.replace("-et-", "-").split("-"))


def is_a_determiner(token: Token) -> bool:
    return token.is_a("singular_determiner", "plural_determiner")


def looks_plural(token: Token) -> bool:
    return any(part.endswith(("s", "x", "z")) for part in token.key.split("-"))


def may_be_a_noun(token: Token) -> bool:
    """Or an adjective, or a name."""
    if token.is_a(*_GRAMMAR_WORDS):
        return False
    return is_unknown(token) or is_a_name(token) or may_be(token, "NOM", "ADJ")


def is_a_noun(token: Token) -> bool:
    """A name is one."""
    if not may_be_a_noun(token) or precedes_its_noun(token) or is_a_number(token):
        return False
    follows_a_determiner = is_a_determiner(token.previous) and not is_an_object_pronoun(token.previous)
    return is_a_name(token) or is_unknown(token) or is_mostly(token, "NOM") or follows_a_determiner


def precedes_its_noun(token: Token) -> bool:
    """Whether it is one of the adjectives that usually do."""
    listed = word_lists.of_kind("adjective_before_its_noun")
    return any(entry.pos == "ADJ" and entry.lemma in listed for entry in token.entries)


def is_an_infinitive(token: Token) -> bool:
    return token.key.endswith(("r", "re")) and any(
        entry.pos in VERBS and entry.lemma == entry.word for entry in token.entries
    )


def is_conjugated(token: Token) -> bool:
    if not is_mostly(token, *VERBS) or is_an_infinitive(token) or token.key.endswith(_PARTICIPLE_ENDINGS):
        return False
    return not is_a_noun(token)


def follows_its_verb(token: Token) -> bool:
    """Whether it is the pronoun of "dit-il" or "prends-les"."""
    if token.key in ("en", "y") and token.previous.key in ("m'", "t'", "l'"):
        return token.previous.joint == "hyphen"
    if token.joint != "hyphen" or not token.is_a("after_a_verb"):
        return False
    verb = token.previous
    return token.is_a("subject") or bool(share(verb, *VERBS)) or verb.is_a("after_a_verb") or is_unknown(verb)


def _is_a_subject(token: Token) -> bool:
    is_stressed = token.is_a("subject_or_not") or token.key == "elle"
    return (
        token.is_a("subject")
        and not follows_its_verb(token)
        and not (is_stressed and token.previous.is_a("preposition"))
    )


def is_an_object_pronoun(token: Token) -> bool:
    """Whether it surely stands before a verb: "le" does in "il le porte"."""
    if follows_its_verb(token):
        return False
    if token.is_a("only_before_a_verb"):
        return True
    if not token.is_a("may_precede_a_verb"):
        return False
    before = token.previous
    return _is_a_subject(before) or before.key == "qui" or before.is_a("only_before_a_verb")


def before_the_pronouns(token: Token) -> Token:
    """The word before a verb, past "ne", "se", "le" and the like."""
    for before in token.back_to_a_pause():
        if not before.is_a("only_before_a_verb", "may_precede_a_verb") or follows_its_verb(before):
            return before
        if _is_a_subject(before) and not before.previous.is_a("subject", "only_before_a_verb"):
            return before
    return EDGE


def subject_pronoun(token: Token) -> str:
    """The one that this word would have if it were a verb, or nothing."""
    before = before_the_pronouns(token)
    return before.key if _is_a_subject(before) else ""


def before_the_adjectives(token: Token) -> Token:
    """The word before a noun, past "très grand" and the like."""
    for before in token.back_to_a_pause():
        qualifies_an_adjective = before.is_a("degree") and precedes_its_noun(before.next)
        if is_a_determiner(before) or not (precedes_its_noun(before) or qualifies_an_adjective):
            return before
    return EDGE


def number_announced(token: Token) -> Number:
    """What the determiner of this noun says, if it has one."""
    determiner = before_the_adjectives(token)
    if follows_its_verb(determiner) or is_an_object_pronoun(determiner):
        return ""
    if determiner.is_a("singular_determiner") or determiner.key == "1":
        return "singular"
    if determiner.is_a("plural_determiner") or is_a_number(determiner):
        return "plural"
    if determiner.key in ("de", "d'") and determiner is not token.previous:
        # "de vieux os"
        return "plural" if looks_plural(token.previous) else "singular"
    return ""
