"""Good answers to a round, for hints and for the wall of words."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from engine.phonics import lists, marking, search, spelling_lessons
from engine.phonics.marking import Letters
from engine.phonics.own import OwnWords
from engine.phonics.search import Word
from engine.tictacboum.cards import Deal
from engine.tictacboum.settings import Settings
from engine.tictacboum.state import Try

_FAMILIAR = 300
_HINTS_DRAWN_FROM = 12
_WALL_WORDS, _WALL_GROUPS = 24, 4


def listed(deal: Deal, settings: Settings, own: OwnWords) -> list[Word]:
    """The answers that are in the teacher's own list, or in her own theme."""
    own = replace(own, themes=dict(settings.own_themes))
    query = deal.query(settings)
    readable = re.compile(".*" if query.decodable is None else spelling_lessons.decodable_pattern(query.decodable))
    words = lists.read((*settings.word_list, *own.themes.get(deal.topic, ())), own)[0]
    if deal.tests_a_sound:
        words = lists.with_sound(words, deal.sound, deal.kind)
    fitting = (word for word in words if readable.match(word.parts) and deal.judge(word.word, own).status == "yes")
    return list(islice(fitting, _FAMILIAR))


@lru_cache(maxsize=64)
def familiar(deal: Deal, settings: Settings) -> tuple[Word, ...]:
    """The answers at the game's level, the most familiar first."""
    return tuple(search.search(deal.query(settings), _FAMILIAR))


def letters(deal: Deal, word: Word) -> tuple[Letters, ...]:
    return word.letters(deal.sound, deal.kind) if deal.tests_a_sound else marking.first_letter_marked(word.word)


def unsaid(words: Sequence[Word], tries: Sequence[Try], hinted: Sequence[str] = ()) -> list[Word]:
    said = {name for spoken in tries for name in (spoken.said.word, *spoken.said.family)} | set(hinted)
    return [word for word in words if word.word not in said and word.lemma not in said]


def pick_hint(mine: Sequence[Word], others: Sequence[Word], rng: random.Random) -> Word:
    """From the teacher's list if possible; with a picture if possible, and long enough to give away by halves."""
    words = mine or others
    pictured = [word for word in words if word.picture] or words
    long_enough = [word for word in pictured if len(word.syllables) > 1] or pictured
    return rng.choice(long_enough[:_HINTS_DRAWN_FROM])


def wall(deal: Deal, tries: Sequence[Try], others: Sequence[Word]) -> dict[str, list[tuple[tuple[Letters, ...], bool]]]:
    """The words found, then others that could have been said, by how they spell the sound. True marks a word found."""
    groups: dict[str, list[tuple[tuple[Letters, ...], bool]]] = defaultdict(list)

    def group_of(runs: tuple[Letters, ...]) -> str:
        return marking.spelling_of_sound(runs) if deal.tests_a_sound else deal.letter

    for spoken in tries:
        said = spoken.said
        is_of_this_round = spoken.prompt is None or spoken.prompt.target == deal.target
        if spoken.accepted and is_of_this_round and said.word and not said.hidden:
            groups[group_of(said.letters)].append((said.letters, True))
    spare = defaultdict(list)
    for word in dict.fromkeys(others):
        runs = letters(deal, word)
        spare[group_of(runs)].append((runs, False))
    spellings = sorted(spare, key=lambda spelling: -len(spare[spelling]))[:_WALL_GROUPS]
    for spelling in spellings:
        groups[spelling] += spare[spelling][: max(2, _WALL_WORDS // len(spellings) - len(groups[spelling]))]
    return dict(sorted(groups.items(), key=lambda group: (not group[0], -len(group[1]))))
