"""Cards, lotto boards, homework and listening sheets."""

import random
from collections.abc import Sequence
from itertools import product

from fpdf import Align

from engine.phonics.naming import Item
from engine.printing.paper import ACCENT, INK, SECOND, Box, Paper
from engine.progress.homework import Homework

LOTTO_SQUARES = 6
LOTTO_BOARDS = 4
_CARDS_ON_A_PAGE = 12
_DAYS_IN_A_WEEK = 7


def _card(paper: Paper, box: Box, item: Item, size: float, with_word: bool = True) -> None:
    """A word with no picture fills the card."""
    if not item.picture:
        paper.word(box, item.letters, size * 1.3)
    elif with_word:
        paper.picture(box.band(0, 0.76), item.picture)
        paper.word(box.band(0.76, 0.24), item.letters, size)
    else:
        paper.picture(box, item.picture)


def word_cards(paper: Paper, items: Sequence[Item], with_words: bool) -> None:
    for box, item in paper.cards(items, 3, 4):
        _card(paper, box, item, 24, with_words)


def _pair(paper: Paper, box: Box, pair: tuple[Item, Item]) -> None:
    for half, item in zip(box.grid(2, 1), pair, strict=True):
        _card(paper, half.inset(1.5), item, 19)
    paper.frame(Box(box.x + box.width / 2, box.y + 4, 0, box.height - 8))


def pair_cards(paper: Paper, pairs: Sequence[tuple[Item, Item]]) -> None:
    for box, pair in paper.cards(pairs, 2, 5):
        _pair(paper, box, pair)


def lotto(paper: Paper, items: Sequence[Item], with_words: bool) -> None:
    """Boards that share as few words as they can, then the cards to draw."""
    items = items[: LOTTO_SQUARES * LOTTO_BOARDS]
    order = random.Random(len(items)).sample(items, len(items))
    step = len(order) / LOTTO_BOARDS
    boards = [
        [order[(int(number * step) + at) % len(order)] for at in range(LOTTO_SQUARES)] for number in range(LOTTO_BOARDS)
    ]
    for box, board in paper.cards(boards, 1, 2):
        paper.frame(box, SECOND, 1.2, radius=3)
        for square, item in zip(box.inset(3).grid(3, 2), board, strict=True):
            paper.frame(square)
            _card(paper, square.inset(3), item, 20, with_words)
    for box, item in paper.cards(items, 4, 6, paper.say("print.lotto_cards")):
        _card(paper, box, item, 15)


def _to_say_at_home(paper: Paper, name: str, items: Sequence[Item], adult: bool) -> None:
    """With a box to tick for each day."""
    task = paper.say("print.homework_task_adult" if adult else "print.homework_task")
    for start in range(0, len(items), _CARDS_ON_A_PAGE):
        page = paper.page(f"{name} · {paper.say('print.homework')}")
        paper.line(page.band(0, 0.025), task, 12, align=Align.L)
        for cell, item in zip(page.band(0.04, 0.96).grid(3, 4), items[start:], strict=False):
            box = cell.inset(1.5)
            paper.frame(box, radius=3)
            _card(paper, box.inset(2).band(0, 0.84), item, 20)
            for square in box.band(0.85, 0.11).column(0.08, 0.84).grid(_DAYS_IN_A_WEEK, 1):
                paper.frame(square.inset(0.7), INK)


def _to_hear_at_home(paper: Paper, name: str, work: Homework, adult: bool) -> None:
    """Words to listen to in the top half of a page, and pairs to point at in the other."""
    page = paper.page(f"{name} · {paper.say('homework.listening_title')}")
    whom = "_adult" if adult else ""
    if work.to_hear:
        paper.paragraph(page.band(0, 0.045), paper.say(f"homework.hear_task{whom}"), 12, align=Align.L)
    for cell, item in zip(page.band(0.05, 0.38).grid(4, 2), work.to_hear, strict=False):
        paper.frame(cell.inset(1.5), radius=3)
        _card(paper, cell.inset(3.5), item, 18)
    if work.pairs:
        paper.paragraph(page.band(0.46, 0.045), paper.say(f"homework.point_task{whom}"), 12, align=Align.L)
    for cell, pair in zip(page.band(0.5, 0.5).grid(2, 3), work.pairs, strict=False):
        paper.frame(cell.inset(1.5), radius=3)
        _pair(paper, cell.inset(3), pair)


def homework(paper: Paper, name: str, work: Homework, adult: bool) -> None:
    _to_say_at_home(paper, name, work.to_say, adult)
    if work.to_hear or work.pairs:
        _to_hear_at_home(paper, name, work, adult)


def listening_sheet(paper: Paper, items: Sequence[Item]) -> None:
    """Pages for each sound, then the same pages as an answer key."""
    items = random.Random(len(items)).sample(items, len(items))
    for is_answer_key, sound in product((False, True), sorted({item.sound for item in items})):
        asked = [item for item in items if item.sound == sound]
        for start in range(0, len(asked), _CARDS_ON_A_PAGE):
            page = paper.page(paper.say("print.where_key" if is_answer_key else "print.where_sound", sound=sound))
            paper.paragraph(page.band(0, 0.045), paper.say("print.where_task"), 12, align=Align.L)
            if not is_answer_key:
                paper.name_line()
            for box, item in zip(page.band(0.055, 0.945).grid(3, 4), asked[start:], strict=False):
                _question(paper, box.inset(1.5), item, is_answer_key)


def _question(paper: Paper, box: Box, item: Item, is_answer_key: bool) -> None:
    paper.frame(box, radius=3)
    if item.picture:
        paper.picture(box.inset(2).band(0.02, 0.6), item.picture)
    if is_answer_key:
        paper.word(box.inset(2).band(0.62, 0.15), item.letters, 15)
    elif not item.picture:
        paper.line(box.inset(2).band(0.25, 0.3), item.word.word, 22)
    heard = item.by_syllable
    width = 0.17 * len(heard)
    squares = box.band(0.79, 0.16).column((1 - width) / 2, width).grid(len(heard), 1)
    for square, is_there in zip(squares, heard, strict=True):
        paper.frame(square, INK, 0.5)
        if is_answer_key and is_there:
            paper.line(square, "X", 18, bold=True, colour=ACCENT)
    if is_answer_key and not any(heard):
        paper.pdf.line(box.x + 6, box.y + 0.6 * box.height, box.x + box.width - 6, box.y + 4)
