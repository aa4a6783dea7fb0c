"""What a screen may show of a table. Nothing leaves the server but through here."""

from collections.abc import Callable, Collection
from typing import Any

from engine.notmyturn.play import house, story
from engine.notmyturn.play.sight import sight
from engine.notmyturn.play.table import Table
from engine.notmyturn.rules import resolution
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.scenario import BONUS_KINDS, COLOURS
from engine.notmyturn.rules.state import ANY_BONUS, PLAYERS, Bonus, Choice, colour_name
from engine.texts import text

View = dict[str, Any]


class _Screen:
    def __init__(self, table: Table, hands: Collection[int], language: str, picture_url: Callable[[str], str]) -> None:
        self.table, self.hands, self.language, self.picture_url = table, hands, language, picture_url
        self.board, self.state, self.choices = table.game.board, table.game.state, table.draft.choices
        self.seen = sight(table, hands)
        self.known = self.seen.face_up

    def say(self, key: str, **facts: object) -> str:
        return text(key, self.language, **facts)

    def card(self, task: str) -> View:
        card = self.board.cards[task]
        return {
            "slot": self.table.slot(task),
            "text": card.text.in_language(self.language),
            "picture": self.picture_url(card.picture or "2B50"),
            "room": f"{card.room} {story.room_name(self.board, card.room).in_language(self.language)}",
            "kind": self.say("house.kind", kind=self.say(f"kind.{card.kind}"), n=card.turns),
            "costs": card.costs,
            "deadline": self.say("house.deadline", turn=card.expires - 1) if card.expires else "",
            "announced": task in self.table.announced,
        }

    def work_price(self, player: int, task: str) -> tuple[int, int]:
        """Its price with those who have chosen it so far, and how many they would be."""
        crew = {player, *(other for other in PLAYERS if self.choices[other].task == task)}
        crew.update(*(job.crew for job in self.state.jobs if job.task == task))
        discounts = sum(choice.bonuses.count(Bonus("discount", player)) for choice in self.choices)
        discount = discounts * self.board.scenario.bonuses.discount
        return resolution.price(self.board.cards[task], len(crew), discount), len(crew)

    def action(self, player: int, action: Choice) -> View:
        energy, here = self.state.energy[player], self.state.rooms[player]
        shortcut = resolution.has_shortcut(self.choices, player)
        change = -resolution.move_cost(self.board, here, action.room, shortcut) if action.room else 0
        detail = ""
        if action.task:
            card = self.board.cards[action.task]
            price, crew = self.work_price(player, action.task)
            ends = next((job.ends - self.state.turn for job in self.state.jobs if job.task == card.id), card.turns)
            change -= price
            detail = self.say("house.work", n=ends, crew=crew)
            if crew < len(PLAYERS):
                detail += self.say("house.work_with_help", crew=crew + 1, price=resolution.price(card, crew + 1))
        elif action.rest:
            change = min(self.board.scenario.rest, self.board.scenario.energy - energy)
        label = story.intention(self.board, self.state, player, action, action.task in self.known)
        return {
            "choice": [action.room, self.table.slot(action.task), action.rest],
            "room": 0 if action.task else action.room,
            "type": "work" if action.task else "move" if action.room else "rest" if action.rest else "wait",
            "label": label.in_language(self.language),
            "detail": detail,
            "energy": change,
            "fatal": energy + change <= 0,
            "chosen": player in self.table.draft.decided and self.choices[player][:3] == action[:3],
        }

    def bonus_offers(self, player: int) -> list[View]:
        played = self.choices[player].bonuses
        return [
            {
                "kind": kind,
                "name": self.say(f"bonus.{kind}"),
                "effect": self.say(f"bonus.{kind}_effect", n=getattr(self.board.scenario.bonuses, kind)),
                "targets": targets,
            }
            for kind in BONUS_KINDS
            if {kind, ANY_BONUS} & set(self.state.bonuses[player])
            and (targets := [t for t in PLAYERS if self.table.may_play(player, (*played, Bonus(kind, t)))])
        ]

    def seat(self, player: int, acting: bool) -> View:
        state, choice = self.state, self.choices[player]
        held = [task for task in state.waiting if self.board.cards[task].holder == player]
        decided, reason = player not in self.table.undecided, self.table.draft.reasons[player]
        plan = story.intention(self.board, state, player, choice, choice.task in self.known)
        acting = acting and self.table.draft.phase == "choosing" and state.outcome == "playing"
        return {
            "colour": COLOURS[player],
            "name": colour_name(player).in_language(self.language).capitalize(),
            "energy": state.energy[player],
            "cubes": state.cubes[player],
            "bonuses": [self.say(f"bonus.{kind}") for kind in state.bonuses[player]],
            "played": [
                self.say("house.played", bonus=self.say(f"bonus.{k}"), target=colour_name(t)) for k, t in choice.bonuses
            ],
            "cards": len(held),
            "new": sum(self.board.cards[task].dealt == state.turn + 1 for task in held),
            "hand": [self.card(task) for task in held]
            if player in self.hands or self.table.options.open_hands
            else None,
            "decided": decided,
            "ready": player in self.table.draft.ready,
            "reason": reason.in_language(self.language) if reason and player in self.table.options.bots else "",
            "bot": player in self.table.options.bots,
            "plan": plan.in_language(self.language) if decided and state.outcome == "playing" else "",
            "actions": [self.action(player, action) for action in self.table.actions(player)] if acting else [],
            "offers": self.bonus_offers(player) if acting else [],
        }


def view(
    table: Table, seats: Collection[int], hands: Collection[int], language: str, picture_url: Callable[[str], str]
) -> View:
    """For a screen that acts for `seats` and is looking at `hands`. No future deal or bonus is in it."""
    screen = _Screen(table, hands, language, picture_url)
    game, state, scenario = table.game, table.game.state, table.game.scenario
    playing = state.outcome == "playing"
    turn = state.turn + playing
    news = [story.event_sentence(game.board, e) for e in game.events if e.kind == "expiry" and e.turn == turn]
    last_deal = max(game.board.deals)
    return {
        "outcome": state.outcome,
        "ending": "" if playing else story.ending(game).in_language(language),
        "turn": turn,
        "turns": scenario.turns,
        "clock": scenario.clock(turn).in_language(language),
        "phase": table.draft.phase,
        "paused": table.draft.paused,
        "seconds": table.options.seconds,
        "left": round(table.options.seconds - table.draft.used, 2),
        "cap": scenario.energy,
        "done": [screen.picture_url(game.board.cards[task].picture or "2B50") for task in state.done],
        "tasks": len(scenario.tasks),
        "news": [line.in_language(language) for line in news] + [screen.say("house.last_deal")] * (turn == last_deal),
        "house": house.draw(screen.seen.board, screen.seen.state, language, picture_url, screen.known),
        "seats": [screen.seat(player, player in seats and player not in table.options.bots) for player in PLAYERS],
        "mine": [player for player in seats if player not in table.options.bots],
        "canUndo": bool(game.turn or set(table.draft.decided) - set(table.options.bots)),
    }


def replay_view(game: Game, turn: int, language: str, picture_url: Callable[[str], str]) -> View:
    """The table after one turn, with every dealt card face up."""
    state, events = game.states[turn], story.turn_events(game, turn)
    seats = [
        {
            "colour": COLOURS[player],
            "name": colour_name(player).in_language(language).capitalize(),
            "energy": state.energy[player],
            "did": [story.event_sentence(game.board, e).in_language(language) for e in events if e.player == player],
        }
        for player in PLAYERS
    ]
    return {"house": house.draw(game.board, state, language, picture_url), "seats": seats, "cap": game.scenario.energy}
