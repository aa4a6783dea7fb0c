"""One tablet: what it is shown, and what it may do."""

import random
from dataclasses import dataclass, field
from typing import Any

from engine.errors import RefusalError
from engine.files import documents
from engine.notmyturn.formats import saves
from engine.notmyturn.play import tablets as family
from engine.notmyturn.play.table import Table
from engine.notmyturn.play.view import view as table_view
from engine.notmyturn.rules.scenario import COLOURS
from engine.notmyturn.rules.state import colour_name
from engine.notmyturn.thinking import advice
from engine.store.live import LiveGame
from engine.store.rooms import Room, Seat
from engine.store.store import Store
from engine.texts import text
from engine.tictacboum import tablets as bomb
from engine.tictacboum.game import Game
from engine.tictacboum.view import Screen
from preau import access
from preau.assets import picture_url

Message = dict[str, Any]


def seats_of(store: Store, room: Room, group: int, language: str) -> list[Message]:
    """Who sits where, which anyone with the room's code may know."""
    live, seated = store.games.open(room.games[group], room.kind), room.seated(group)
    game = live.now()[0]
    if isinstance(game, Table):
        names = {player: colour_name(player).in_language(language).capitalize() for player in range(len(COLOURS))}
        return [
            {"player": p, "name": name, "colour": COLOURS[p], "taken": p in seated, "bot": p in game.options.bots}
            for p, name in names.items()
        ]
    children = store.classes.children(live.class_id)
    return [
        {"player": child, "name": children[child], "colour": "", "taken": child in seated, "bot": False}
        for (child, *_) in game.setup.sides
        if child in children
    ]


def group_name(room: Room, group: int, language: str) -> str:
    return text("rooms.table" if room.kind == saves.KIND else "rooms.group", language, n=group + 1)


@dataclass
class Tablet:
    """The room and the seat are looked up at each use, so that a freed seat is lost at once."""

    store: Store
    language: str = "fr"
    code: str = ""
    token: str = ""
    hint: tuple[int, str] = (-1, "")
    copies: dict[str, str] = field(default_factory=dict)

    def _place(self) -> tuple[Room | None, Seat | None]:
        room = self.store.rooms.find(self.code)
        return room, room.seat_of(self.token) if room else None

    def live(self) -> LiveGame[Any] | None:
        room, seat = self._place()
        return self.store.games.open(room.games[seat.group], room.kind) if room and seat else None

    def screen(self) -> Message:
        room, seat = self._place()
        if room is None:
            return {"screen": "code"}
        if seat is None:
            groups = () if room.locked else range(len(room.games))
            listed = [
                {"name": group_name(room, g, self.language), "seats": seats_of(self.store, room, g, self.language)}
                for g in groups
            ]
            return {"screen": "seats", "view": {"groups": listed}}
        live = self.store.games.open(room.games[seat.group], room.kind)
        game, revision = live.now()
        if isinstance(game, Table):
            view: Message = table_view(game, [seat.player], [seat.player], self.language, picture_url) | {
                "tablet": True
            }
            name = view["seats"][seat.player]["name"]
            if self.hint[0] == revision:
                view["hint"] = {"seat": seat.player, "text": self.hint[1]}
        else:
            name = self.store.classes.children(live.class_id).get(seat.player, "")
            view = self._bomb_view(live, game, seat.player, room.seated(seat.group))
        who = f"{group_name(room, seat.group, self.language)} · {name}"
        return {"screen": room.kind, "view": view, "who": who, "paused": room.paused, "over": game.outcome != "playing"}

    def _bomb_view(self, live: LiveGame[Game], game: Game, child: int, seated: set[int]) -> Message:
        names, own = self.store.classes.children(live.class_id), self.store.own_words(live.class_id)
        record = self.store.games.record(live, len(game.setup.deals))
        view = Screen(game, names, own, record, self.language, picture_url, reader=child).view()
        return view | {
            "myTurn": game.state.active == bomb.side_of(game, child),
            "leads": bomb.leads(game, child, seated),
        }

    def _sit(self, room: Room, message: Message) -> Message:
        seat = documents.validate(Seat, message.get("seat"))
        offered = seats_of(self.store, room, seat.group, self.language) if seat.group in range(len(room.games)) else []
        if not any(place["player"] == seat.player and not place["bot"] for place in offered):
            raise RefusalError("seat_taken")
        self.token = self.store.rooms.take(room.code, seat)
        return {"token": self.token}

    def _hand_over(self, live: LiveGame[Table]) -> Message:
        """A finished game is copied to a guest's database, so that replay never touches the teacher's."""
        table = live.now()[0]
        if table.outcome == "playing":
            raise RefusalError("not_now")
        if live.id not in self.copies:
            self.copies[live.id] = guest = access.new_guest_id()
            access.guest_store(guest).games.add(table)
        return {"guest": self.copies[live.id]}

    def obey(self, message: Message) -> Message:
        """Gives what to tell the tablet besides its screen. The action is saved by then."""
        room, seat = self._place()
        if room is None:
            raise RefusalError("room_closed")
        if seat is None:
            if message.get("do") != "sit":
                raise RefusalError("not_your_seat")
            return self._sit(room, message)
        live = self.store.games.open(room.games[seat.group], room.kind)
        if room.kind == saves.KIND and message.get("do") == "replay":
            return self._hand_over(live)
        if room.paused:
            raise RefusalError("room_paused")
        if message.get("seat", seat.player) != seat.player:
            raise RefusalError("not_your_seat")
        if room.kind != saves.KIND:
            asked, own = documents.validate(bomb.SeatCommand, message), self.store.own_words(live.class_id)
            live.act(
                lambda game: bomb.obey(game, asked, seat.player, room.seated(seat.group), own, random.SystemRandom())
            )
        elif message.get("do") == "hint":
            table, revision = live.now()
            if seat.player in table.children and table.outcome == "playing":
                self.hint = revision, advice.hint(table, seat.player).in_language(self.language)
        else:
            command = documents.validate(family.SeatCommand, message)
            live.act(lambda table: family.obey(table, command, seat.player))
        return {}
