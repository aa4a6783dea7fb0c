"""Lists the words on which the judge and other sources disagree, to review for corrections.tsv.

Run: python -m tools.compare_lexicon (needs espeak-ng). A common word is compared with gruut, or with espeak-ng alone if
it is held out. A rarer word is listed only where both sources are against the judge.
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


def _report(word: str, sources: dict[str, list[str]]) -> None:
    ours = judged(word)
    theirs = [references.answers(word, said) for said in sources.values()]
    lacks = set.intersection(*theirs) - ours
    adds = ours - set.union(*theirs)
    if lacks or adds:
        said = "|".join(dict.fromkeys(codes.unmarked(entry.sounds) for entry in lexicon.readings(word)))
        others = " ".join(f"{name}:{'|'.join(sounds)}" for name, sounds in sources.items())
        cards = sorted({f"-{card}" for card, _ in lacks} | {f"+{card}" for card, _ in adds})
        print(word, said, others, " ".join(cards), sep="\t")


def main() -> None:
    words = references.common_words(None)
    common = set(references.common_words())
    gruut = references.gruut()
    espeak = references.espeak(words)
    for word in words:
        open_to_gruut = word in gruut and not references.held_out(word)
        if word in common:
            _report(word, {"gruut": gruut[word]} if open_to_gruut else {"espeak": espeak[word]})
        elif open_to_gruut:
            _report(word, {"gruut": gruut[word], "espeak": espeak[word]})


if __name__ == "__main__":
    main()
