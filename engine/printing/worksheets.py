"""Cards, lotto boards and listening sheets."""

import random
from collections.abc import Sequence

from fpdf import Align

from engine.printing.paper import ACCENT, INK, SECOND, Box, Paper
from engine.printing.selection import PLACES, Item

LOTTO_SQUARES, LOTTO_BOARDS = 6, 4


def _card(paper: Paper, box: Box, item: Item, size: float, with_word: bool = True) -> None:
    """A word with no picture fills the card."""
    if not item.word.picture:
        paper.word(box, item.letters, size * 1.3)
    elif with_word:
        paper.picture(box.band(0, 0.76), item.word.picture)
        paper.word(box.band(0.76, 0.24), item.letters, size)
    else:
        paper.picture(box, item.word.picture)


def word_cards(paper: Paper, items: Sequence[Item], with_words: bool) -> None:
    for box, item in paper.cards(items, 3, 4):
        _card(paper, box, item, 24, with_words)


def pair_cards(paper: Paper, pairs: Sequence[tuple[Item, Item]]) -> None:
    for box, pair in paper.cards(pairs, 2, 5):
        for half, item in zip(box.grid(2, 1), pair, strict=True):
            _card(paper, half.inset(1.5), item, 19)
        paper.frame(Box(box.x + box.width / 2, box.y + 4, 0, box.height - 8))


def lotto(paper: Paper, items: Sequence[Item], with_words: bool) -> None:
    """Boards that share as few words as they can, then the cards to draw."""
    items = items[: LOTTO_SQUARES * LOTTO_BOARDS]
    order = random.Random(len(items)).sample(items, len(items))
    step = len(order) / LOTTO_BOARDS
    boards = [[order[(int(n * step) + at) % len(order)] for at in range(LOTTO_SQUARES)] for n in range(LOTTO_BOARDS)]
    for box, board in paper.cards(boards, 1, 2):
        paper.frame(box, SECOND, 1.2, radius=3)
        for square, item in zip(box.inset(3).grid(3, 2), board, strict=True):
            paper.frame(square)
            _card(paper, square.inset(3), item, 20, with_words)
    for box, item in paper.cards(items, 4, 6, paper.say("print.lotto_cards")):
        _card(paper, box, item, 15)


def listening_sheet(paper: Paper, items: Sequence[Item]) -> None:
    """Where do you hear the sound? Then the same pages as an answer key."""
    items = random.Random(len(items)).sample(items, len(items))
    for key in (False, True):
        for start in range(0, len(items), 12):
            room = paper.page(paper.say("print.where_key" if key else "print.where"))
            paper.line(room.band(0, 0.025), paper.say("print.where_task"), 12, align=Align.L)
            if not key:
                paper.line(
                    Box(room.x + room.width - 70, 12, 70, 9),
                    paper.say("print.name") + " " + "." * 40,
                    11,
                    align=Align.R,
                )
            for box, item in zip(room.band(0.04, 0.96).grid(3, 4), items[start:], strict=False):
                _question(paper, box.inset(1.5), item, key)


def _question(paper: Paper, box: Box, item: Item, key: bool) -> None:
    paper.frame(box, radius=3)
    paper.line(Box(box.x + 2.5, box.y + 1, 18, 9), f"[{item.sound}]", 15, bold=True, colour=ACCENT, align=Align.L)
    if item.word.picture:
        paper.picture(box.band(0.06, 0.58), item.word.picture)
    if key:
        paper.word(box.inset(2).band(0.62, 0.15), item.letters, 15)
    elif not item.word.picture:
        paper.line(box.inset(2).band(0.25, 0.3), item.word.word, 22)
    for square, place in zip(box.band(0.79, 0.16).column(0.17, 0.66).grid(3, 1), PLACES, strict=True):
        paper.frame(square, INK, 0.5)
        if key and place == item.position:
            paper.line(square, "X", 18, bold=True, colour=ACCENT)
