"""An outlook, put into words and pictures for a board."""

from collections.abc import Callable

from engine.activity import Overview, Place, Viewer
from engine.notmyturn.play import forecast, house, shapes, story
from engine.notmyturn.play.guide import Lesson
from engine.notmyturn.play.outlook import Outlook
from engine.notmyturn.rules import resolution
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.scenario import COLOURS, Scenario
from engine.notmyturn.rules.state import PLAYERS, Bonus, Choice, colour_name
from engine.texts import catalogue, phrase, text

# A star, for a card with no picture of its own.
_DEFAULT_PICTURE = "2B50"


class _Screen:
    def __init__(self, outlook: Outlook, viewer: Viewer) -> None:
        self.outlook = outlook
        self.language = viewer.language
        self.picture_url = viewer.picture_url
        self.board, self.state, self.known = outlook.seen
        self.draft = outlook.draft
        self.choices = outlook.draft.choices
        is_playing = self.state.outcome == "playing"
        self.landings = forecast.landings(outlook.seen, self.choices) if is_playing else list(self.state.energy)

    def say(self, key: str, **facts: object) -> str:
        return text(key, self.language, **facts)

    def card(self, task: str) -> shapes.Card:
        card = self.board.cards[task]
        return {
            "slot": self.outlook.slots[task],
            "text": card.text.in_language(self.language),
            "quip": self.say(quip) if (quip := f"quip.{task}") in catalogue() else "",
            "picture": self.picture_url(card.picture or _DEFAULT_PICTURE),
            "room": f"{story.room_name(self.board, card.room).in_language(self.language)} ({card.room})",
            "kind": self.say("house.lasts", n=card.turns),
            "prices": {"costs": card.costs, "crew": len(self.crew(task))},
            "deadline": self.deadline(task),
            "announced": task in self.outlook.announced,
        }

    def deadline(self, task: str) -> str:
        expires = self.board.cards[task].expires
        if not expires or any(job.task == task for job in self.state.jobs):
            return ""
        left = expires - 1 - self.state.turn
        return self.say("house.countdown" if left > 1 else "house.last_chance", n=left)

    def crew(self, task: str) -> set[int]:
        """Those who are on it, or have chosen it so far."""
        crew = {other for other in PLAYERS if self.choices[other].task == task}
        return crew.union(*(job.crew for job in self.state.jobs if job.task == task))

    def landing(self, player: int, action: Choice) -> int:
        mine = action._replace(bonuses=self.choices[player].bonuses)
        seen = self.outlook.seen
        turn = tuple(mine if other == player else self.choices[other] for other in PLAYERS)
        waiting = self.state.waiting
        # A face-down task in the room can be chosen, although it is not in this screen's sight yet.
        if action.task and not self.crew(action.task) and action.task not in waiting:
            waiting = (*waiting, action.task)
        return forecast.landings(seen._replace(state=self.state._replace(waiting=waiting)), turn)[player]

    def action(self, player: int, action: Choice) -> shapes.Action:
        energy = self.state.energy[player]
        here = self.state.rooms[player]
        shortcut = resolution.has_shortcut(self.choices, player)
        change = -resolution.move_cost(self.board, here, action.room, shortcut) if action.room else 0
        detail = ""
        landing = self.landing(player, action)
        prices: shapes.Prices | None = None
        if action.task:
            card = self.board.cards[action.task]
            crew = len({player, *self.crew(card.id)})
            played = [bonus for choice in self.choices for bonus in choice.bonuses]
            discount = played.count(Bonus("discount", player)) * self.board.scenario.bonuses.discount
            ends = next((job.ends - self.state.turn for job in self.state.jobs if job.task == card.id), card.turns)
            change -= resolution.price(card, crew, discount)
            detail = " · ".join(filter(None, (self.say("house.lasts", n=ends), self.deadline(card.id))))
            prices = {"costs": card.costs, "crew": crew}
        elif action.rest:
            change = min(self.board.scenario.rest, self.board.scenario.energy - energy)
        is_named = action.task in self.known or (bool(action.task) and self.board.cards[action.task].holder == player)
        label = story.intention(self.board, self.state, player, action, is_named)
        return {
            "choice": (action.room, self.outlook.slots[action.task], action.rest),
            "room": 0 if action.task else action.room,
            "type": action.kind,
            "label": label.in_language(self.language),
            "detail": detail,
            "prices": prices,
            "energy": change,
            "landing": landing,
            "fatal": landing == 0,
            "chosen": player in self.draft.decided and self.choices[player].is_same_action(action),
        }

    def offer(self, kind: str, targets: list[int]) -> shapes.Offer:
        effect = self.say(f"bonus.{kind}_effect", n=getattr(self.board.scenario.bonuses, kind))
        return {"kind": kind, "name": self.say(f"bonus.{kind}"), "effect": effect, "targets": targets}

    def seat(self, player: int) -> shapes.Seat:
        outlook = self.outlook
        state = self.state
        choice = self.choices[player]
        decided = player in self.draft.decided or state.job_of(player) is not None
        bot = player in outlook.options.bots
        reason = self.draft.reasons[player]
        is_named = choice.task in self.known or bool(choice.task and self.board.cards[choice.task].name.fr)
        plan = story.intention(self.board, state, player, choice, is_named)
        job = state.job_of(player)
        return {
            "landing": self.landings[player],
            "walk": house.walk(self.board, outlook.before[player], state.rooms[player]),
            "job": {"costs": self.board.cards[job.task].costs, "crew": len(self.crew(job.task))} if job else None,
            "colour": COLOURS[player],
            "name": colour_name(player).in_language(self.language).capitalize(),
            "energy": state.energy[player],
            "cubes": state.cubes[player],
            "bonuses": [self.say(f"bonus.{kind}") for kind in state.bonuses[player]],
            "played": [
                self.say("house.played", bonus=self.say(f"bonus.{kind}"), target=colour_name(target))
                for kind, target in choice.bonuses
            ],
            "cards": outlook.held[player],
            "new": outlook.new[player],
            "hand": [self.card(task) for task in outlook.hands[player]] if player in outlook.hands else None,
            "decided": decided,
            "ready": player in self.draft.ready,
            "reason": reason.in_language(self.language) if reason and bot else "",
            "bot": bot,
            "plan": plan.in_language(self.language) if decided and state.outcome == "playing" else "",
            "actions": [self.action(player, action) for action in outlook.actions.get(player, ())],
            "offers": [self.offer(*offer) for offer in outlook.bonuses.get(player, {}).items()],
        }


def _rules(scenario: Scenario, move_and_work: bool, language: str) -> list[str]:
    facts = {
        "turns": scenario.turns,
        "rest": scenario.rest,
        "cap": scenario.energy,
        "patience": scenario.patience,
        "cubes": scenario.bonuses.cubes,
    }
    keys = (
        "goal",
        "two_actions" if move_and_work else "one_action",
        "move",
        "work",
        "rest",
        "announce",
        "urgent",
        "cubes",
    )
    return [text(f"rules.{key}", language, **facts) for key in keys]


def _lesson(lesson: Lesson | None, viewer: Viewer) -> shapes.Lesson | None:
    if lesson is None:
        return None
    button = text("table.end" if viewer.actor.seat is None else "table.ready", viewer.language)
    title = text(f"guide.{lesson.name.removesuffix('_end')}_title", viewer.language)
    return {"title": title, "text": text(f"guide.{lesson.name}", viewer.language, button=button), "do": lesson.do}


def view(outlook: Outlook, viewer: Viewer) -> shapes.View:
    screen = _Screen(outlook, viewer)
    language = viewer.language
    own_seat = viewer.actor.seat
    board, state, known = outlook.seen
    options = outlook.options
    draft = outlook.draft
    turn = state.turn + 1 if state.outcome == "playing" else state.turn
    hint = viewer.answers.get("hint")
    return {
        "lesson": _lesson(outlook.lesson, viewer),
        "rules": _rules(board.scenario, board.move_and_work, language),
        "stars": [(earned, reason.in_language(language)) for earned, reason in outlook.stars],
        "nextTry": outlook.next_try.in_language(language) if outlook.next_try else "",
        "outcome": state.outcome,
        "ending": outlook.ending.in_language(language) if outlook.ending else "",
        "turn": turn,
        "turns": board.scenario.turns,
        "clock": board.scenario.clock(turn).in_language(language),
        "phase": draft.phase,
        "paused": draft.paused,
        "seconds": options.seconds,
        "left": round(options.seconds - draft.used, 2),
        "cap": board.scenario.energy,
        "done": [viewer.picture_url(board.cards[task].picture or _DEFAULT_PICTURE) for task in state.done],
        "tasks": outlook.tasks,
        "news": [line.in_language(language) for line in outlook.news],
        "house": house.draw(board, state, language, viewer.picture_url, known),
        "seats": [screen.seat(player) for player in PLAYERS],
        "mine": [player for player in PLAYERS if own_seat in (None, player) and player not in options.bots],
        "canUndo": bool(state.turn or set(draft.decided) - set(options.bots)),
        "tablet": own_seat is not None,
        "peeking": viewer.answers.get("peek"),
        "hint": {"seat": hint[0], "text": hint[1].in_language(language)} if hint else None,
    }


def overview(outlook: Outlook, language: str) -> Overview:
    """One table on the teacher's dashboard."""
    board, state, _ = outlook.seen
    options = outlook.options
    draft = outlook.draft
    playing = state.outcome == "playing"
    turn = state.turn + 1
    facts = {"clock": board.scenario.clock(turn), "turn": turn, "done": len(state.done), "tasks": outlook.tasks}
    running = playing and options.seconds > 0 and draft.phase == "choosing"

    def place(player: int) -> Place:
        mark = ""
        if player in draft.ready:
            mark = "✓"
        elif playing:
            mark = "…"
        orders = []
        if playing and not options.guided:
            orders.append("no_bot" if player in options.bots else "bot")
        return Place(mark=mark, score=0, gauge=(state.energy[player], board.scenario.energy), orders=orders)

    status = outlook.ending or phrase("rooms.table_status", **facts)
    return {
        "status": status.in_language(language),
        "left": round(options.seconds - draft.used) if running else None,
        "note": "",
        "places": {player: place(player) for player in PLAYERS},
        "orders": ["move_on"] if playing else [],
    }


def replay_view(game: Game, turn: int, language: str, picture_url: Callable[[str], str]) -> shapes.Replay:
    """The table after one turn, with every dealt card face up."""
    state = game.states[turn]
    before = game.states[max(0, turn - 1)]
    events = story.turn_events(game, turn)
    seats: list[shapes.ReplaySeat] = [
        {
            "colour": COLOURS[player],
            "name": colour_name(player).in_language(language).capitalize(),
            "energy": state.energy[player],
            "walk": house.walk(game.board, before.rooms[player], state.rooms[player]),
            "did": [
                story.event_sentence(game.board, event).in_language(language)
                for event in events
                if event.player == player
            ],
        }
        for player in PLAYERS
    ]
    return {"house": house.draw(game.board, state, language, picture_url), "seats": seats, "cap": game.scenario.energy}
