"""Lists the common words on which the judge and another source disagree, to review for corrections.tsv.

Run: python -m tools.compare_lexicon (needs espeak-ng). Held-out words are compared with espeak-ng alone.
"""

from engine import phonics
from engine.phonics import codes, lexicon
from engine.phonics.sounds import card_names
from tools.lexicon import references


def judged(word: str) -> references.Answers:
    return {
        (card, place)
        for card in card_names()
        for place in references.PLACES
        if phonics.judge(word, card, place).status == "yes"
    }


def main() -> None:
    words = references.common_words()
    gruut, espeak = references.gruut(), references.espeak(words)
    for word in sorted(words):
        source, other = ("espeak", espeak) if references.held_out(word) or word not in gruut else ("gruut", gruut)
        ours, theirs = judged(word), references.answers(word, other[word])
        if ours != theirs:
            said = "|".join(dict.fromkeys(codes.unmarked(entry.sounds) for entry in lexicon.readings(word)))
            lacks = " ".join(sorted({f"-{card}" for card, _ in theirs - ours}))
            adds = " ".join(sorted({f"+{card}" for card, _ in ours - theirs}))
            print(source, word, said, "|".join(other[word]), lacks, adds, sep="\t")


if __name__ == "__main__":
    main()
