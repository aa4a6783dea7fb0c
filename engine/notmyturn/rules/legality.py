"""Which choices the rules allow."""

from engine.errors import RefusalError
from engine.notmyturn.rules.board import Board
from engine.notmyturn.rules.resolution import has_shortcut, move_cost
from engine.notmyturn.rules.scenario import BONUS_KINDS
from engine.notmyturn.rules.state import ANY_BONUS, PLAYERS, REST, WAIT, Choice, State, Turn, colour_name
from engine.texts import phrase


class IllegalMoveError(RefusalError):
    """Names the turn, the player and the rule."""

    def __init__(self, state: State, player: int, rule: str, /, **facts: object) -> None:
        self.rule = rule
        broken = phrase(f"refusal.{rule}", **facts)
        super().__init__("illegal", turn=state.turn + 1, player=colour_name(player), rule=broken)


def tasks_in(board: Board, state: State, room: int) -> list[str]:
    """Those that can be started or joined there."""
    return [task for task in (*(job.task for job in state.jobs), *state.waiting) if board.cards[task].room == room]


def _check_move(board: Board, state: State, player: int, room: int, shortcut: bool) -> None:
    if room not in board.distance:
        raise IllegalMoveError(state, player, "no_such_room", room=room)
    if room == state.rooms[player]:
        raise IllegalMoveError(state, player, "already_there", room=room)
    cost = move_cost(board, state.rooms[player], room, shortcut)
    if cost >= state.energy[player]:
        raise IllegalMoveError(state, player, "too_tired", room=room, cost=cost, energy=state.energy[player])


def _check_work(board: Board, state: State, player: int, task: str, here: int) -> None:
    card = board.cards.get(task)
    if card is None:
        raise IllegalMoveError(state, player, "no_such_task", task=task)
    if task in state.done:
        raise IllegalMoveError(state, player, "task_done", task=card.name)
    if task not in state.waiting and all(job.task != task for job in state.jobs):
        expired = 0 < card.expires <= state.turn + 1
        raise IllegalMoveError(state, player, "task_expired" if expired else "task_not_dealt", task=card.name)
    if card.room != here:
        raise IllegalMoveError(state, player, "wrong_room", task=card.name, room=card.room, here=here)


def check_action(board: Board, state: State, turn: Turn, player: int) -> None:
    room, task, rest, _ = turn[player]
    if not (room or task or rest):
        return
    if job := state.job_of(player):
        if room or rest or task != job.task:
            raise IllegalMoveError(state, player, "busy", task=board.cards[job.task].name)
        return
    if (rest and (room or task)) or (room and task and not board.move_and_work):
        raise IllegalMoveError(state, player, "one_action")
    if room:
        _check_move(board, state, player, room, has_shortcut(turn, player))
    if task:
        _check_work(board, state, player, task, room or state.rooms[player])


def applies(state: State, turn: Turn, kind: str, target: int) -> bool:
    """Whether a bonus has anything to act on."""
    if kind == "discount":
        return bool(turn[target].task or state.job_of(target))
    return kind == "boost" or bool(turn[target].room)


def check_bonuses_held(board: Board, state: State, turn: Turn) -> None:
    played = list(state.discarded)
    copies = board.scenario.bonuses.copies
    for player, choice in enumerate(turn):
        hand = list(state.bonuses[player])
        for kind, target in choice.bonuses:
            if kind not in BONUS_KINDS or target not in PLAYERS:
                raise IllegalMoveError(state, player, "bad_cell", cell=f"{kind} {target}")
            if kind not in hand and ANY_BONUS not in hand:
                raise IllegalMoveError(state, player, "bonus_not_held", bonus=phrase(f"bonus.{kind}"))
            if played.count(kind) >= copies:
                raise IllegalMoveError(state, player, "too_many_copies", bonus=phrase(f"bonus.{kind}"), copies=copies)
            hand.remove(kind if kind in hand else ANY_BONUS)
            played.append(kind)


def check(board: Board, state: State, turn: Turn) -> None:
    if len(turn) != len(PLAYERS):
        raise RefusalError("four_actions", count=len(turn))
    if state.outcome != "playing":
        acting = next((player for player in PLAYERS if turn[player] != WAIT), 0)
        raise IllegalMoveError(state, acting, "game_over", turn=state.turn)
    if any(choice.bonuses for choice in turn):
        check_bonuses_held(board, state, turn)
    for player, choice in enumerate(turn):
        check_action(board, state, turn, player)
        for kind, target in choice.bonuses:
            if not applies(state, turn, kind, target):
                rule = "discount_needs_task" if kind == "discount" else "shortcut_needs_move"
                raise IllegalMoveError(state, player, rule, target=colour_name(target))


def actions(board: Board, state: State, player: int, shortcut: bool = False) -> list[Choice]:
    """Every legal action of one player, bonuses aside."""
    if state.job_of(player):
        return [WAIT]
    here = state.rooms[player]
    rooms = [
        room
        for room in board.distance
        if room != here and move_cost(board, here, room, shortcut) < state.energy[player]
    ]
    found = [Choice(task=task) for task in tasks_in(board, state, here)] + [Choice(room) for room in rooms]
    if board.move_and_work:
        found += [Choice(room, task) for room in rooms for task in tasks_in(board, state, room)]
    return [*found, REST, WAIT]
