"""Tic Tac Boum for one patient, who names pictures against the bomb, alone or in turn with an adult."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice

from engine.activity import Seat
from engine.errors import RefusalError
from engine.files import documents
from engine.files.documents import Document
from engine.record_kinds import Renumber
from engine.tictacboum import saves
from engine.tictacboum.activity import TicTacBoum
from engine.tictacboum.cards import Deal
from engine.tictacboum.game import Game
from engine.tictacboum.settings import ADULT, SOUND_KINDS, Settings
from engine.tictacboum.state import Setup

_ROUNDS, _COUNT_SECONDS = 3, 8


class NamingGame(Game):
    pass


def deal(child: int, piles: Mapping[tuple[str, str], Sequence[str]], with_an_adult: bool, seed: int) -> NamingGame:
    """`piles` gives the pictured words of each sound and position."""
    deals = [
        Deal(kind, "", sound, "", False, words=tuple(words))
        for (sound, position), words in piles.items()
        for kind in SOUND_KINDS
        if kind == position and len(words) > 1
    ]
    if not deals:
        raise RefusalError("too_few_pictures")
    rounds = max(_ROUNDS, min(len(deals), 2 * _ROUNDS))
    settings = Settings((), SOUND_KINDS, rounds, mode="naming", count_seconds=_COUNT_SECONDS)
    sides = ((child,), (ADULT,)) if with_an_adult else ((child,),)
    return NamingGame.replay(Setup(settings, sides, 0, tuple(islice(cycle(deals), rounds)), seed))


class Naming(TicTacBoum):
    format = documents.Format("naming")
    game_type = NamingGame
    record_kinds = ()
    personal = True

    def read(self, content: Document) -> Game:
        return NamingGame(**vars(saves.read(content)))

    def seats(self, game: Game) -> Sequence[Seat]:
        return [seat for seat in super().seats(game) if seat.child != ADULT]

    def renumbered(self, game: Game, child: Renumber) -> Game:
        return NamingGame(**vars(saves.renumbered(game, lambda one: one and child(one))))
