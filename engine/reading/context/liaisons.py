"""Which liaisons are obligatory, and what one does to its word."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

from engine.phonics import codes
from engine.reading.context import numbers, onsets, syntax, word_lists
from engine.reading.context.tokens import Token
from engine.reading.words import Word


@cache
def _phrases() -> dict[str, list[tuple[list[str], list[str]]]]:
    """By the word that makes the liaison: the words before it, and those after."""
    found = defaultdict(list)
    for phrase in word_lists.liaisons()["phrases"]:
        start, _, end = phrase.partition("+")
        *before, word = start.split()
        found[word].append((before, end.split()))
    return dict(found)


def _is_in_a_set_phrase(token: Token) -> bool:
    return any(token.stands_between(before, after) for before, after in _phrases().get(token.key, ()))


def _is_unstable(token: Token) -> bool:
    return numbers.last_part(token) in word_lists.of_kind("unstable")


def possible(token: Token, word: Word) -> str:
    """The code of the sound that a liaison would carry here, or nothing if there can be none."""
    sound: str = word_lists.liaisons()["sounds"].get(token.key[-1:], "")
    if not sound or token.is_a("never") or token.span.linking_t or not word.graphemes[-1].parts:
        return ""
    if not onsets.may_allow_a_liaison(token.next) and not (token.next.key == "huit" and token.key == "dix"):
        return ""
    last_sounds = word.graphemes[-1].sounds
    ends_with_its_consonant = bool(last_sounds) and last_sounds[-1] not in codes.VOWELS
    if ends_with_its_consonant and not _is_unstable(token):
        return ""
    return sound


def _pronoun_precedes_its_verb(token: Token) -> bool:
    """False of "avec nous en classe" and of "l'un de vous a menti"."""
    verb = token.next.next if token.next.key in ("en", "y") else token.next
    if token.previous.is_a("before_an_infinitive"):
        return token.key != "elles" and syntax.is_an_infinitive(verb)
    if token.previous.is_a("preposition") and token.previous.key != "en":
        # "Depuis nous avons grandi" has lost its comma.
        return verb.key.endswith({"nous": "ons", "vous": "ez"}.get(token.key, "ent")) and syntax.is_conjugated(verb)
    return syntax.may_be(verb, *syntax.VERBS) or syntax.is_unknown(verb)


def _is_used_as_a_noun(token: Token) -> bool:
    """As in "le son", "un joli ton", "trois sous" and "les leurs"."""
    if token.key == "sous":
        # "Il y en a un sous une pierre."
        return bool(syntax.number_announced(token)) and token.next.key not in ("un", "une")
    if token.key == "leurs":
        return token.previous.key in ("les", "des", "aux") and not syntax.follows_its_verb(token.previous)
    if not syntax.may_be_a_noun(token.next) and token.next.key != "as":
        return True
    has_a_determiner = syntax.number_announced(token) == "singular"
    # "Il donne au petit son os."
    follows_an_adjective = not syntax.is_a_determiner(token.previous)
    return has_a_determiner and not (follows_an_adjective and syntax.is_mostly(token.next, "NOM"))


def _adjective_precedes_its_noun(token: Token) -> bool:
    noun = token.next
    if not syntax.may_be(token, "ADJ") or not syntax.may_be_a_noun(noun):
        return False
    number = syntax.number_announced(token)
    is_a_plain_noun = syntax.is_mostly(noun, "NOM") or syntax.is_a_name(noun) or syntax.is_unknown(noun)
    is_plural = token.key.endswith(("s", "x")) and all(entry.lemma != entry.word for entry in token.entries)
    if (is_plural or number == "plural") and not syntax.looks_plural(noun):
        return False
    if not syntax.precedes_its_noun(token):
        # Any adjective may stand there, but so may a noun: "un savant anglais".
        has_a_determiner = bool(number) or token.previous.key in ("de", "d'")
        is_only_a_noun = syntax.is_mostly(noun, "NOM") and not syntax.may_be(noun, "ADJ")
        return has_a_determiner and syntax.is_mostly(token, "ADJ") and is_only_a_noun
    if syntax.is_a_noun(token.previous) and not number:
        return False
    if syntax.is_a_name(noun) and token.previous.is_a_form_of("copula"):
        return False
    takes_an_object = syntax.may_be(noun, "VER") and noun.key.endswith("e") and syntax.is_a_determiner(noun.next)
    if takes_an_object and token.previous.key == "le":
        # "Le petit aide sa mère."
        return False
    if is_a_plain_noun or syntax.precedes_its_noun(noun):
        return True
    # In "le petit écoute", the adjective stands for a noun.
    is_a_verb = number != "plural" and syntax.is_conjugated(noun) and token.previous.key != "un"
    return syntax.may_be(noun, "NOM") and not is_a_verb


def _tout_leans_on_the_next_word(token: Token) -> bool:
    following = token.next
    if following.is_a("conjunction", "subject", "not_after_tout") or syntax.is_a_name(following):
        return False
    # "Le tout est de partir", "pas du tout à l'aise"; but "le tout autre".
    return token.previous.key not in ("le", "du", "un") or syntax.precedes_its_noun(following)


def is_obligatory(token: Token) -> bool:
    """For a word that has a `possible` liaison."""
    following = token.next
    if _is_in_a_set_phrase(token):
        return onsets.allows_a_liaison(following) or following.key == "huit"
    if not onsets.allows_a_liaison(following):
        return False
    if syntax.follows_its_verb(following):
        return True
    if syntax.follows_its_verb(token):
        return False
    if token.is_a("always"):
        return True
    if token.is_a("unless_a_noun"):
        return not _is_used_as_a_noun(token)
    if token.is_a("subject_or_not"):
        return _pronoun_precedes_its_verb(token)
    if token.is_a("with_their_noun"):
        return syntax.may_be_a_noun(following) and (token.key == "aucun" or syntax.looks_plural(following))
    if token.key == "quand":
        # "Quand arrives-tu ?" has none.
        return not syntax.follows_its_verb(following.next) or following.next.key == "ce"
    if token.key == "tout":
        return _tout_leans_on_the_next_word(token)
    if syntax.is_a_number(token):
        return following.is_a("after_neuf") if token.key.endswith("neuf") else numbers.counts_the_next_word(token)
    return not _is_unstable(token) and _adjective_precedes_its_noun(token)


def linked(token: Token, word: Word) -> Word:
    """The word as it is said before its liaison, and without it: "bon" /bɔ/, "six" /si/.

    Its graphemes keep their parts, so it needs the same lessons.
    """
    *firsts, last = word.graphemes
    if _is_unstable(token):
        ending = ""
    elif last.sounds:
        ending = word_lists.liaisons()["vowels"].get(token.key, last.sounds[-1])
        ending = last.sounds[:-1] + ending
    else:
        return word
    if ending == last.sounds:
        return word
    sounds = word.sounds.removesuffix(last.sounds) + ending
    others = word.others
    if sounds in others:
        others = tuple(word.sounds if other == sounds else other for other in others)
    return replace(word, sounds=sounds, graphemes=(*firsts, last._replace(sounds=ending)), others=others)


def is_its_linked_form(token: Token, word: Word, sounds: str) -> bool:
    """Whether these sounds are what an obligatory liaison makes of the word."""
    if sounds == word.sounds or not possible(token, word):
        return False
    return is_obligatory(token) and linked(token, word).sounds == sounds
