"""Build the word: the child hears a syllable or a word, and builds it from grapheme tiles, some of them wrong."""

import random
from collections.abc import Iterator
from functools import cache

from engine.exercises import decoys, heard, spellings, written_contrast
from engine.exercises.assignment import Assignment, Question
from engine.exercises.by_ear import USUAL_OPTIONS
from engine.exercises.prompts import Outcome, Prompt
from engine.exercises.showing import written
from engine.exercises.spellings import Span
from engine.exercises.tiles import Tiles, mixed
from engine.exercises.written_contrast import Contrast
from engine.phonics import codes
from engine.reading import library, readable_words, units
from engine.texts import phrase

_FEWEST_TILES, _MOST_TILES = 2, 7
_MOST_WRONG_TILES = 2


@cache
def _ways_to_say(letters: str) -> frozenset[str]:
    """Such as both sounds of s."""
    return frozenset(unit.sounds for unit in units.every_unit() if unit.letters == letters)


def _can_be_built_by_ear(graphemes: tuple[Span, ...]) -> bool:
    """Every tile but a final e is heard, and no two different tiles sound the same."""
    heard_ones = graphemes[:-1] if graphemes[-1].letters == "e" and not graphemes[-1].sounds else graphemes
    if not all(span.sounds and span.sounds != codes.DROPPED_E for span in heard_ones):
        return False
    tiles = {(span.letters, readable_words.heard(span.sounds)) for span in heard_ones}
    return _FEWEST_TILES <= len(graphemes) <= _MOST_TILES and len({sounds for _, sounds in tiles}) == len(tiles)


def _is_plainly_wrong(tile: str, graphemes: tuple[Span, ...]) -> bool:
    """Wherever the child puts it, and however it is read there."""
    if any(tile == span.letters for span in graphemes) or not _ways_to_say(tile):
        return False
    return all(decoys.sound_different(sounds, span.sounds) for sounds in _ways_to_say(tile) for span in graphemes)


class BuildTheWord(Tiles):
    name = "build_word"
    skill = "writing"
    steps = practice_steps = ("syllable", "word")
    on_slates = "slate"
    offers_close_spellings = True

    def right_tiles(self, item: str, assignment: Assignment) -> list[str]:
        return [span.letters for span in spellings.spans(item, assignment.knowledge)]

    def prompt(self, question: Question, assignment: Assignment, rng: random.Random) -> Prompt | None:
        item, knowledge = question.item, assignment.knowledge
        graphemes = spellings.spans(item, knowledge)
        if not _can_be_built_by_ear(graphemes) or not heard.is_said_one_way(item):
            return None
        # The e of "rire" is decodable in its word before it is as a tile.
        if not all(library.fits(span.letters, knowledge) for span in graphemes):
            return None
        count = min(_MOST_WRONG_TILES, (question.options or USUAL_OPTIONS) - 1)
        places = [at for at, span in enumerate(graphemes) if span.sounds]
        rng.shuffle(places)
        of_the_target = heard.places_of(item, question.target, knowledge)
        wrong: list[str] = []
        for at in sorted(places, key=lambda at: at not in of_the_target):
            if len(wrong) < count:
                tiles = (change.letters for change in decoys.changes_at(item, at, assignment, rng, USUAL_OPTIONS))
                wrong += [tile for tile in tiles if tile not in wrong and _is_plainly_wrong(tile, graphemes)][:1]
        if not wrong:
            return None
        choices = [*self.right_tiles(item, assignment), *wrong]
        return Prompt(question.target, item, question.step, tuple(rng.sample(choices, len(choices))), item)

    def on_a_contrast(self, contrast: Contrast, step: str, rng: random.Random) -> Iterator[Prompt]:
        """An order of letters needs no spare tile: the item's own can be put in the other order."""
        for item, _, change in written_contrast.by_ear(contrast, step, rng):
            graphemes = spellings.spans(item, written_contrast.EVERYTHING)
            tiles = [span.letters for span in graphemes]
            spare = [] if contrast.liquid else [change.letters]
            if _can_be_built_by_ear(graphemes) and change.letters not in tiles:
                yield Prompt(contrast.target, item, step, mixed([*tiles, *spare], rng), item)

    def outcome(self, prompt: Prompt, answer: str, assignment: Assignment) -> Outcome:
        """A right answer is about the target, and the spellings whose close partner was among the tiles."""
        if answer != prompt.answer:
            return super().outcome(prompt, answer, assignment)
        tested = (
            span
            for span in spellings.spans(prompt.item, assignment.knowledge)
            if prompt.spelling in span.spellings
            or set(decoys.close_spellings().get(span.letters, ())) & set(prompt.choices)
        )
        return Outcome(True, phrase("pick.right"), written(answer), spellings.of(tested))
