"""Which clips a machine told apart. tools/check_voice.py writes content/voice/checks.tsv, as docs/voice.md says."""

from collections import Counter
from functools import cache

from engine import resources
from engine.phonics import codes

# In nats.
LEAST_MARGIN = 2
# Of the four pairs of syllables on which a contrast is tried.
LEAST_PAIRS_PASSED = 3
_TILDE = "\u0303"
# The contrasts were tried on one sound of each group that children learn as one.
_AS_TRIED = {codes.ipa(code): codes.ipa(codes.as_at_school(code)) for code in "O9°1"}


@cache
def _rows() -> list[dict[str, str]]:
    return resources.records("voice/checks.tsv")


@cache
def _passed_by_pair() -> dict[frozenset[str], bool]:
    """Two syllables that passed are left out, since their contrast must pass too."""
    results = ((row, float(row["margin"]) >= LEAST_MARGIN) for row in _rows())
    return {frozenset(row["scripts"].split()): passed for row, passed in results if not (passed and row["contrast"])}


def _phonemes(script: str) -> list[str]:
    marked = [symbol + _TILDE * (script[at + 1 : at + 2] == _TILDE) for at, symbol in enumerate(script)]
    return [_AS_TRIED.get(phoneme, phoneme) for phoneme in marked if phoneme != _TILDE]


def _difference(first: str, second: str) -> frozenset[str]:
    """What is left of two scripts without the start and the end that they share."""
    one, other = _phonemes(first), _phonemes(second)
    for end in (0, -1):
        while one and other and one[end] == other[end]:
            del one[end], other[end]
    return frozenset(("".join(one), "".join(other)))


@cache
def failed_contrasts() -> frozenset[frozenset[str]]:
    """Each is two sounds, in IPA."""
    passed: Counter[frozenset[str]] = Counter()
    for row in _rows():
        if row["contrast"]:
            passed[_difference(*row["scripts"].split())] += float(row["margin"]) >= LEAST_MARGIN
    return frozenset(contrast for contrast, count in passed.items() if count < LEAST_PAIRS_PASSED)


def tells_apart(first: str, second: str) -> bool:
    """Whether the clips of two scripts may be all that a child has to tell them apart.

    A pair that has no result of its own has the result of its contrast.
    """
    if (passed := _passed_by_pair().get(frozenset((first, second)))) is not None:
        return passed
    difference = _difference(first, second)
    return len(difference) > 1 and difference not in failed_contrasts()
