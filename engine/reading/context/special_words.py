"""Words whose reading no part of speech settles. Each rule gives the sounds, and whether they are sure."""

from collections.abc import Callable

from engine.reading.context import numbers, syntax
from engine.reading.context.tokens import EDGE, Token

Said = tuple[str, bool]
_BEFORE_MORE = ("le", "beaucoup", "encore", "fois", "pas")


def _is_negated(token: Token) -> bool:
    """Whether "plus" completes a "ne". In "il ne mange pas plus", "pas" has done so."""
    for word in token.back_to_a_pause():
        if word.key in ("ne", "n'"):
            return True
        if word.key in ("pas", "point", "guère") or word.is_a("conjunction"):
            return False
        if word.key == "plus" or (word is token.previous and word.key in ("de", "en")):
            return False
    return False


def _plus_of_a_quantity(token: Token) -> Said:
    """Before "de" or "que"."""
    if syntax.is_a_number(token.next.next) and token.next.key in ("de", "d'"):
        return "ply", True
    if token.previous is EDGE:
        # "Plus de pain !" is more often none than more.
        return "ply", False
    is_compared = any(word.key in ("que", "qu'") for word in token.later())
    return "plys", is_compared or token.previous.is_a("degree") or token.previous.key in _BEFORE_MORE


def _plus_that_qualifies_nothing(token: Token) -> Said:
    following = token.next
    if following.key in ("en", "à") and token.previous.key not in ("de", "en"):
        # "Plus en avant", "plus à l'aise".
        return "ply", False
    if token.previous is EDGE and following is not EDGE:
        # "Plus il mange, plus il grossit."
        return "ply", following.is_a("subject") or syntax.is_a_determiner(following)
    # In speech, "j'en veux plus" may have lost its "ne".
    return "plys", not syntax.is_conjugated(token.previous) and token.previous is not EDGE


def _plus(token: Token) -> Said:
    previous = token.previous
    following = token.next
    is_counted = syntax.is_a_number(previous) or (syntax.is_a_noun(previous) and syntax.is_a_number(previous.previous))
    if is_counted and syntax.is_a_number(following):
        return "plys", True
    if _is_negated(token):
        return "ply", True
    if following.is_a("after_a_negative_plus") and previous.key not in ("en", "de"):
        return "ply", previous is EDGE or not syntax.is_a_number(following)
    if syntax.is_a_number(following):
        return "plys", True
    if following.key in ("de", "d'", "que", "qu'"):
        return _plus_of_a_quantity(token)
    starts_a_phrase = following.is_a("preposition", "conjunction", "subject") or syntax.is_a_determiner(following)
    if following is EDGE or starts_a_phrase:
        return _plus_that_qualifies_nothing(token)
    if previous.key == "en" and previous.previous.key != "plus":
        return "plys", True
    return "ply", syntax.may_be(following, "ADJ", "ADV") or syntax.is_mostly(following, "VER")


def _tous(token: Token) -> Said:
    following = token.next
    previous = token.previous
    if following.key in ("des", "aux") or following is EDGE:
        return "tus", True
    if following.is_a("plural_determiner"):
        follows_a_plural_verb = syntax.is_conjugated(previous) and previous.key.endswith(("nt", "ons", "ez"))
        is_a_set_phrase = following.next.is_a("after_tous_les") or syntax.is_a_number(following.next)
        if syntax.is_conjugated(following.next) and not syntax.looks_plural(following.next):
            return "tus", False
        if following.key == "les" and syntax.is_an_infinitive(following.next):
            return "tus", True
        if is_a_set_phrase or not (follows_a_plural_verb or syntax.follows_its_verb(previous)):
            return "tu", True
        # "Ils ont tous les yeux bleus", but "ils ont tous les livres".
        return "tus" if following.next.is_a("owned_by_each") else "tu", False
    if syntax.is_a_number(following) and not following.is_a("singular_determiner"):
        # "Tous deux sont là", but "ils ont tous six ans".
        return "tus" if numbers.counts_the_next_word(following) else "tu", True
    if previous.is_a("preposition") and syntax.may_be_a_noun(following) and syntax.looks_plural(following):
        return "tu", True
    return "tus", True


def _fils(token: Token) -> Said:
    number = syntax.number_announced(token)
    if number == "singular":
        return "fis", True
    complement = token.next
    if complement.key in ("de", "d'", "du", "en"):
        complement = complement.next.next if syntax.is_a_determiner(complement.next) else complement.next
    if complement.is_a("kind_of_thread"):
        return "fil", True
    around = [*token.earlier(), *token.later()]
    if any(word.is_a_form_of("with_threads") for word in around):
        return "fil", False
    is_in_a_family = complement.is_a("kind_of_son") or any(word.key in ("fille", "filles") for word in around)
    return "fis", is_in_a_family or (not number and token.previous.key not in ("de", "sans"))


def _os(token: Token) -> Said:
    number = syntax.number_announced(token)
    if number:
        return "Os" if number == "singular" else "o", True
    return "o" if token.previous.key == "d'" else "Os", False


RULES: dict[str, Callable[[Token], Said]] = {"plus": _plus, "tous": _tous, "fils": _fils, "os": _os}
