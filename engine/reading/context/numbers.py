"""Numbers, whose last consonant depends on what follows: "six", "six chats", "six amis"."""

from engine.phonics import alignment, codes
from engine.phonics.lexicon import Entry
from engine.reading.context import onsets, syntax
from engine.reading.context.tokens import Token
from engine.reading.words import Pick

_MULTIPLIED = ("cent", "cents", "mille")
_AFTER_VINGT = ("deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf")


def last_part(token: Token) -> str:
    """The "six" of "vingt-six"."""
    return token.key.rpartition("-")[2]


def counts_the_next_word(token: Token) -> bool:
    """True of "six chats" and "le six mai", but not of "six et six" or "j'en ai six dans mon sac"."""
    counted = token.next
    if counted.key in _MULTIPLIED or counted.is_a("month"):
        return True
    if counted.key == "sous":
        return not syntax.is_a_determiner(counted.next)
    if syntax.is_a_number(counted) or token.previous.key in ("numéro", "page", "chapitre"):
        return False
    if counted.key in ("as", "pas") or (counted.is_a("degree") and syntax.precedes_its_noun(counted.next)):
        return True
    if not syntax.may_be_a_noun(counted):
        return False
    if last_part(token) == "un":
        return token.previous.key not in ("l'", "quelqu'")
    return syntax.looks_plural(counted) or syntax.is_a_name(counted) or counted.key.endswith("-midi")


def _ending_with(entry: Entry, consonant: str) -> Entry:
    """The same word, with its last letter said so, or silent."""
    *firsts, last = entry.aligned
    parts = (*firsts, last._replace(sounds=consonant))
    return entry._replace(sounds="".join(part.sounds for part in parts), parts=alignment.pack(parts))


def has_two_forms(token: Token) -> bool:
    if last_part(token) not in ("six", "dix", "huit") and token.key != "vingt":
        return False
    return syntax.is_a_number(token) and bool(token.entries and token.entries[0].parts)


def pick(token: Token) -> Pick:
    """Before a liaison it is the full form, which the liaison then changes."""
    entry = token.entries[0]
    if entry.pos != "ADJ" and entry.sounds[-1] in codes.VOWELS:
        # The teacher has said how she wants it.
        return Pick(entry)
    full = _ending_with(entry, "s" if token.key.endswith("x") else "t")
    short = _ending_with(entry, "")
    if token.key == "vingt":
        is_short = token.next.key not in _AFTER_VINGT or token.previous.key == "quatre"
    elif token.key == "dix" and token.next.key == "neuf":
        return Pick(_ending_with(entry, "z"), others=(full, short))
    else:
        is_short = counts_the_next_word(token) and not onsets.allows_a_liaison(token.next)
    return Pick(short if is_short else full, others=(full, short))
