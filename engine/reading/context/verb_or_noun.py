"""Spellings that are a verb said in one way, and a noun or an adjective said in another: couvent, portions, vis."""

from typing import NamedTuple

from engine.phonics.lexicon import Entry
from engine.reading.context import syntax
from engine.reading.context.tokens import EDGE, Token


class Role(NamedTuple):
    is_a_verb: bool
    is_sure: bool


VERB = Role(True, True)
NOUN = Role(False, True)
MAYBE_A_VERB = Role(True, False)
MAYBE_A_NOUN = Role(False, False)
_ARTICLES_OR_PRONOUNS = ("le", "la", "les", "l'", "leur")


def _ends_a_plural_subject(token: Token) -> bool:
    """As in "les poules", "les poules rousses", "tous" and "Léa et Tom"."""
    if token.key in ("tous", "toutes", "eux", "certains", "certaines", "plusieurs", "autres", "ceux-ci", "celles-ci"):
        return True
    if not syntax.may_be_a_noun(token) or token.is_a("negation"):
        return False
    noun = token.previous if syntax.is_a_noun(token.previous) and syntax.may_be(token, "ADJ") else token
    if syntax.looks_plural(token) and syntax.number_announced(noun) == "plural":
        return True
    before = syntax.before_the_adjectives(noun)
    if syntax.is_a_determiner(before):
        before = before.previous
    return before.key == "et" and syntax.may_be_a_noun(before.previous)


def _from_the_nearest_words(token: Token) -> Role | None:
    previous = token.previous
    if syntax.follows_its_verb(token.next):
        return Role(token.next.key in ("ils", "elles"), True)
    subject = syntax.subject_pronoun(token)
    if subject and subject not in ("nous", "vous"):
        return Role(subject in ("ils", "elles"), True)
    if syntax.share(token, *syntax.VERBS) == 1:
        # "Convient" is a verb either way, so only its subject tells.
        return None
    has_a_pronoun = bool(subject) or syntax.is_an_object_pronoun(previous) or previous.key in ("les", "lui")
    if has_a_pronoun and not syntax.follows_its_verb(previous):
        return VERB
    if syntax.number_announced(token) == "singular" or previous.is_a_form_of("copula"):
        return NOUN
    if previous.is_a("degree", "negation") or (previous.is_a("preposition") and previous.key != "en"):
        return NOUN
    return None


def _from_the_subject(token: Token) -> Role:
    is_usually_one = syntax.is_mostly(token, "VER") and has_a_silent_ending(token.entries[0])
    failing_a_subject = MAYBE_A_VERB if is_usually_one else NOUN
    earlier = token.earlier()
    subjects = [word for word in earlier if word.key in ("ils", "elles") or _ends_a_plural_subject(word)]
    before = syntax.before_the_pronouns(token)
    if before.key == "qui":
        may_be_a_singular = syntax.share(token, *syntax.VERBS) == 1
        return Role(before.previous in subjects, False) if may_be_a_singular else VERB
    if not subjects:
        # Its subject may yet follow: "où couvent les poules".
        may_be_inverted = token.previous.is_a("conjunction") and token.next.is_a("plural_determiner")
        return MAYBE_A_VERB if may_be_inverted else failing_a_subject
    clause = _own_clause(token)
    has_its_verb = any(map(syntax.is_conjugated, clause))
    if before in subjects:
        # In "il rentre de ses vacances content", the plural is no subject.
        return Role(is_usually_one or syntax.is_a_determiner(token.next), False) if has_its_verb else VERB
    if before is EDGE or before.is_a("conjunction"):
        # "Les poules pondent et couvent", but "il voit les poules et repart, content".
        last_verb = next(filter(syntax.is_conjugated, earlier), None)
        is_a_verb = last_verb is None or last_verb.key.endswith(("ent", "ont"))
        return Role(is_a_verb, is_a_verb and is_usually_one)
    if has_its_verb or not any(word in subjects for word in clause):
        return failing_a_subject
    # "Les poules du fermier couvent", but "les rafales d'un vent violent soufflent".
    is_a_verb = not syntax.is_conjugated(token.next)
    return Role(is_a_verb, is_a_verb and is_usually_one)


def has_a_silent_ending(entry: Entry) -> bool:
    return entry.parts.endswith("|n:|t:|")


def third_plural(token: Token) -> Role:
    """For a word in -ent. `is_a_verb` means that the ending is silent."""
    return _from_the_nearest_words(token) or _from_the_subject(token)


def _own_clause(token: Token) -> list[Token]:
    """The words before it, back to a pause or to a word such as "quand"."""
    found = []
    for word in token.back_to_a_pause():
        if word.is_a("conjunction") and word.key not in ("et", "ou"):
            break
        found.append(word)
    return found


def _first_plural(token: Token) -> Role:
    """For a word in -tions."""
    before = syntax.before_the_pronouns(token)
    if syntax.subject_pronoun(token) == "nous" or syntax.is_an_object_pronoun(token.previous) or before.key == "qui":
        return VERB
    if syntax.number_announced(token) or token.previous.is_a("preposition"):
        return NOUN
    if before.key == "moi" and before.previous.key == "et":
        return VERB
    return MAYBE_A_VERB if any(word.key == "nous" for word in token.earlier()) else NOUN


def _follows_a_modal(token: Token) -> bool:
    """As in "il faut", "je ne peux plus" and "veux-tu"."""
    for word in token.back_to_a_pause():
        if not word.is_a("negation", "degree") and not syntax.follows_its_verb(word):
            return word.is_a_form_of("modal")
    return False


def _infinitive(token: Token) -> Role:
    """For a word in -er, such as "fier" and "reporter"."""
    previous = token.previous
    is_usually_a_verb = syntax.is_mostly(token, "VER")
    if syntax.is_an_object_pronoun(previous) or (previous.key in ("nous", "vous") and previous.joint != "hyphen"):
        return VERB
    if previous.key in ("les", "la"):
        return VERB
    if previous.key in _ARTICLES_OR_PRONOUNS:
        if _follows_a_modal(previous):
            return Role(True, is_usually_a_verb)
        if previous.previous.key in ("de", "à"):
            # An article would have given "du" or "au".
            return VERB
        return Role(is_usually_a_verb, False) if previous.previous.is_a("before_an_infinitive", "conjunction") else NOUN
    if syntax.number_announced(token) or syntax.is_mostly(token, "ADJ") or previous.is_a_form_of("copula"):
        return NOUN
    if _follows_a_modal(token) or previous.key in ("à", "pour", "sans"):
        return VERB
    if syntax.is_a_determiner(token.next):
        return VERB
    return Role(is_usually_a_verb, is_usually_a_verb and not previous.is_a("preposition"))


def _east(token: Token) -> Role:
    previous = token.previous
    if previous.key in ("d'", "cet"):
        return NOUN
    if previous.key == "l'":
        if syntax.is_an_object_pronoun(previous):
            return VERB
        # "Paul l'est aussi."
        has_a_subject = syntax.is_a_noun(previous.previous) or previous.previous.key in ("ça", "cela", "lui")
        return MAYBE_A_VERB if has_a_subject else NOUN
    if not previous.is_a("has_an_east") or not syntax.is_a_determiner(previous.previous):
        return VERB
    verb_follows = syntax.is_conjugated(token.next) and not syntax.may_be(token.next, "ADJ")
    if token.next is EDGE or verb_follows:
        return MAYBE_A_NOUN
    if token.next.key in ("de", "du", "des", "d'"):
        others = [*_own_clause(token), *token.later()]
        return MAYBE_A_NOUN if any(map(syntax.is_conjugated, others)) else MAYBE_A_VERB
    return VERB


def _may_be_an_object_pronoun(token: Token) -> bool:
    """As in "le chat le but" and "il prit le bol et le but"."""
    may_follow_a_subject = syntax.is_a_noun(token.previous) or token.previous.key in ("et", "puis")
    return token.key in (*_ARTICLES_OR_PRONOUNS, "en") and may_follow_a_subject


def _singular(token: Token) -> Role:
    """For "as", "vis", "bus", "sens", "but" and the like."""
    previous = token.previous
    is_third_person = token.key.endswith("t")
    if syntax.subject_pronoun(token) or syntax.is_an_object_pronoun(previous) or previous.key == "qui":
        return VERB
    if is_third_person and _may_be_an_object_pronoun(previous) and not syntax.is_conjugated(token.next):
        return MAYBE_A_VERB
    if syntax.number_announced(token) or previous.is_a("preposition") or syntax.precedes_its_noun(previous):
        return NOUN
    if any(entry.pos == "ONO" for entry in token.entries):
        return NOUN
    is_a_participle = previous.key == "tous" or any(entry.lemma in ("avoir", "être") for entry in previous.entries)
    if token.key.endswith("us") and is_a_participle:
        return VERB
    has_an_object = syntax.is_a_determiner(token.next) or token.next.is_a("degree", "conjunction")
    if is_third_person:
        has_a_subject = syntax.may_be_a_noun(previous) or previous.is_a("conjunction")
        return VERB if has_a_subject or (has_an_object and token.at > 0) else Role(False, token.at == 0)
    if previous is EDGE or previous.is_a("conjunction"):
        # An imperative, or a second verb with the same subject.
        has_a_subject = any(word.key in ("je", "j'", "tu") for word in token.earlier())
        is_a_verb = has_a_subject or syntax.is_mostly(token, "VER")
        return Role(is_a_verb or has_an_object, has_an_object and (is_a_verb or token.key == "sens"))
    return Role(syntax.is_mostly(token, *syntax.VERBS), False)


def role(token: Token) -> Role:
    if syntax.follows_its_verb(token.next):
        return VERB
    if token.key == "est":
        return _east(token)
    if token.key.endswith("tions"):
        return _first_plural(token)
    return _infinitive(token) if token.key.endswith("er") else _singular(token)
