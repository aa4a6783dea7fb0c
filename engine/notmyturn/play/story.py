"""A game in sentences."""

from engine.notmyturn.rules.board import Board
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.state import Choice, Event, State, colour_name
from engine.texts import Phrase, phrase


def room_name(board: Board, room: int) -> Phrase:
    return next(candidate.name for candidate in board.scenario.rooms if candidate.id == room)


def ending(game: Game) -> Phrase:
    """How the game ended and why, or where it stands."""
    state = game.state
    scenario = game.scenario
    facts = {
        "turn": state.turn,
        "clock": scenario.clock(max(1, state.turn)),
        "n": len(scenario.tasks) - len(state.done),
    }
    if state.outcome != "lost":
        return phrase(f"ending.{state.outcome}", **facts)
    if state.exhausted:
        players = [colour_name(player) for player in state.exhausted]
        return phrase("ending.energy", players=players, **facts)
    return phrase("ending.time", **facts)


def event_sentence(board: Board, event: Event) -> Phrase:
    facts: dict[str, object] = {"player": colour_name(event.player), "energy": abs(event.energy)}
    if event.kind == "move":
        facts["room"] = room_name(board, int(event.what))
    elif event.kind == "earn":
        facts["bonus"] = phrase(f"bonus.{event.what}")
    elif event.what:
        facts["task"] = board.cards[event.what].name
    return phrase(f"event.{event.kind}", **facts)


def _turn_told(event: Event) -> int:
    """A task expires at the start of a turn, but is told with the turn that let it expire."""
    return event.turn - 1 if event.kind == "expiry" else event.turn


def turn_events(game: Game, turn: int) -> list[Event]:
    """What the players did on a turn, and the urgent tasks that they let expire."""
    events = [event for event in game.events if _turn_told(event) == turn and event.kind != "deal"]
    paid = {event.player for event in events if event.kind == "pay"}
    return [event for event in events if event.kind != "work" or event.player not in paid]


def intention(board: Board, state: State, player: int, choice: Choice, known: bool = True) -> Phrase:
    """What a player means to do. The task goes unnamed when its card is still hidden."""
    if job := state.job_of(player):
        return phrase("intention.busy", task=board.cards[job.task].name, n=job.ends - state.turn)
    if choice.task:
        card = board.cards[choice.task]
        hidden = "intention.own" if card.holder == player else "intention.hidden"
        task = card.name if known else phrase(hidden, holder=colour_name(card.holder))
        room = room_name(board, card.room)
        return phrase("intention.move_and_work" if choice.room else "intention.work", task=task, room=room)
    if choice.room:
        return phrase("intention.move", room=room_name(board, choice.room))
    return phrase("intention.rest" if choice.rest else "intention.wait")
