"""Which of its readings a word has in its sentence, and whether that is sure."""

from collections import defaultdict
from functools import cache

from engine.phonics import codes
from engine.reading import words
from engine.reading.context import numbers, special_words, syntax, verb_or_noun, word_lists
from engine.reading.context.tokens import Token
from engine.reading.words import Pick


@cache
def _phrases() -> dict[str, list[tuple[list[str], list[str], str]]]:
    """By word: the words before it, those after, and its sounds."""
    found = defaultdict(list)
    for phrase, sounds in word_lists.context()["phrases"].items():
        start, _, end = phrase.partition("*")
        word, *after = end.split()
        found[word].append((start.split(), after, sounds))
    return dict(found)


def _said_as(token: Token, sounds: str, is_sure: bool) -> Pick:
    entry = next((entry for entry in token.entries if codes.unmarked(entry.sounds) == sounds), token.entries[0])
    return Pick(entry, is_sure)


def pick(token: Token) -> Pick:
    """For a word that has at least one reading."""
    if numbers.has_two_forms(token):
        return numbers.pick(token)
    if len(token.entries) == 1:
        return Pick(token.entries[0])
    for before, after, sounds in _phrases().get(token.key, ()):
        if token.stands_between(before, after):
            return _said_as(token, sounds, is_sure=True)
    if rule := special_words.RULES.get(token.key):
        return _said_as(token, *rule(token))
    rivals = words.rivals(token.entries)
    if len(rivals) == 1:
        return Pick(token.entries[0])
    if names := [entry for entry in rivals if entry.pos == "NAM"]:
        # A sentence's capital says nothing, but "Ben joue" has no other subject.
        is_a_subject = token.span.text[0].isupper() and (
            syntax.may_be(token.next, *syntax.VERBS) or token.next.key == "et"
        )
        return Pick(names[0], len(names) == 1) if is_a_subject else words.out_of_context(token.entries)
    if token.key.endswith("ent"):
        role = verb_or_noun.third_plural(token)
        fitting = [entry for entry in rivals if verb_or_noun.has_a_silent_ending(entry) == role.is_a_verb]
    elif any(entry.pos in syntax.VERBS for entry in rivals):
        role = verb_or_noun.role(token)
        fitting = [entry for entry in rivals if (entry.pos in syntax.VERBS) == role.is_a_verb]
    else:
        return words.out_of_context(token.entries)
    return Pick(fitting[0], role.is_sure) if fitting else words.out_of_context(token.entries)
