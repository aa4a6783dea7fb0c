"""What a seat may know: its own hand, announced cards and the board. Screens, bots and hints all go through here."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from engine.notmyturn.play.table import Table
from engine.notmyturn.rules.board import Board, Card
from engine.notmyturn.rules.state import State
from engine.texts import Phrase

_BLANK = Phrase("", "")


class Sight(NamedTuple):
    """`board` and `state` hold no other card, no future deal and no bonus pile. `face_up` cards can be read too."""

    board: Board
    state: State
    face_up: frozenset[str]


def face_down(card: Card) -> Card:
    return card._replace(name=_BLANK, text=_BLANK, picture="")


def _consequence_unseen(board: Board, urgent: Card) -> Card:
    """Nobody knows a consequence beforehand, so the worst is assumed."""
    worst = board.scenario.kinds.complex
    return Card(
        f"after {urgent.id}", "complex", urgent.room, worst.turns, worst.costs, urgent.holder, urgent.expires, 0, "",
        _BLANK, _BLANK, "",
    )  # fmt: skip


def sight(table: Table, hands: Collection[int]) -> Sight:
    board = table.game.board
    state = table.game.state
    everything = table.options.open_hands or state.outcome != "playing"
    face_up = {task for task in state.waiting if everything or board.cards[task].holder in hands}
    # Choosing a task tells its room and kind, as announcing it does.
    public = {*table.announced, *(choice.task for choice in table.draft.choices)}
    waiting = tuple(task for task in state.waiting if task in face_up or task in public)
    face_up |= {*state.done, *(job.task for job in state.jobs)}
    cards = {}
    for task in (*waiting, *state.done, *(job.task for job in state.jobs)):
        card = board.cards[task] if task in face_up else face_down(board.cards[task])
        if card.expires:
            unseen = _consequence_unseen(board, card)
            cards[unseen.id] = unseen
            card = card._replace(consequence=unseen.id)
        cards[task] = card
    return Sight(replace(board, cards=cards, deals={}), state._replace(waiting=waiting, pile=()), frozenset(face_up))
