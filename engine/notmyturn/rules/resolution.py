"""What a turn does. legality.py says which turns may be played."""

from engine.notmyturn.rules.board import Board, Card
from engine.notmyturn.rules.state import ANY_BONUS, PLAYERS, Event, Job, State, Turn


def price(card: Card, crew_size: int, discount: int = 0) -> int:
    """What one participant pays when the task ends."""
    return max(0, card.costs[crew_size - 1] - discount)


def move_cost(board: Board, origin: int, room: int, shortcut: bool = False) -> int:
    return board.scenario.bonuses.shortcut if shortcut else board.distance[origin][room]


def has_shortcut(turn: Turn, player: int) -> bool:
    return any(("shortcut", player) in choice.bonuses for choice in turn)


def opening(board: Board, pile: tuple[str, ...], log: list[Event] | None = None) -> State:
    scenario = board.scenario
    waiting = _deal(board, 1, [], [] if log is None else log)
    return State(
        turn=0,
        energy=(scenario.energy,) * len(PLAYERS),
        rooms=scenario.starts,
        waiting=waiting,
        jobs=(),
        done=(),
        cubes=(0,) * len(PLAYERS),
        bonuses=((),) * len(PLAYERS),
        pile=pile,
        discarded=(),
        outcome="playing",
    )


def _deal(board: Board, number: int, waiting: list[str], log: list[Event]) -> tuple[str, ...]:
    """Phase 1 of turn `number`: urgent tasks expire, then new cards are dealt. Gives the tasks that wait."""
    for index, task in enumerate(waiting):
        card = board.cards[task]
        if card.expires == number:
            waiting[index] = card.consequence
            log.append(Event(number, card.holder, "expiry", task))
    for task in board.deals.get(number, ()):
        waiting.append(task)
        log.append(Event(number, board.cards[task].holder, "deal", task))
    return tuple(waiting)


class _Pieces:
    """The pieces while one turn moves them."""

    def __init__(self, board: Board, state: State, log: list[Event]) -> None:
        self.board = board
        self.log = log
        self.number = state.turn + 1
        self.energy = list(state.energy)
        self.rooms = list(state.rooms)
        self.cubes = list(state.cubes)
        self.waiting = list(state.waiting)
        self.bonuses = list(state.bonuses)
        self.jobs = {job.task: job for job in state.jobs}
        self.done = state.done
        self.pile = state.pile
        self.discarded = state.discarded

    def add_energy(self, player: int, amount: int, kind: str, what: str = "") -> None:
        before = self.energy[player]
        after = min(self.board.scenario.energy, before + amount)
        self.energy[player] = max(0, after)
        self.log.append(Event(self.number, player, kind, what, after - before))

    def move(self, player: int, room: int, shortcut: bool) -> None:
        self.add_energy(player, -move_cost(self.board, self.rooms[player], room, shortcut), "move", str(room))
        self.rooms[player] = room

    def work(self, player: int, task: str) -> None:
        if job := self.jobs.get(task):
            self.jobs[task] = Job(task, job.ends, tuple(sorted({*job.crew, player})), job.discounts)
        else:
            self.waiting.remove(task)
            self.jobs[task] = Job(task, self.number + self.board.cards[task].turns - 1, (player,))

    def play_bonus(self, player: int, kind: str, target: int) -> None:
        hand = list(self.bonuses[player])
        hand.remove(kind if kind in hand else ANY_BONUS)
        self.bonuses[player] = tuple(hand)
        self.discarded += (kind,)
        values = self.board.scenario.bonuses
        self.add_energy(target, values.boost if kind == "boost" else 0, kind)
        if kind == "discount":
            job = next(job for job in self.jobs.values() if target in job.crew)
            discounts = list(job.discounts)
            discounts[target] += values.discount
            self.jobs[job.task] = job._replace(discounts=tuple(discounts))

    def finish(self, job: Job) -> None:
        card = self.board.cards[job.task]
        for player in job.crew:
            self.add_energy(player, -price(card, len(job.crew), job.discounts[player]), "pay", job.task)
            if len(job.crew) > 1:
                self.cubes[player] += 1
        self.done += (job.task,)
        del self.jobs[job.task]

    def trade_cubes(self) -> None:
        needed = self.board.scenario.bonuses.cubes
        for player in PLAYERS:
            if self.cubes[player] >= needed and self.pile:
                self.cubes[player] -= needed
                self.bonuses[player] += self.pile[:1]
                self.log.append(Event(self.number, player, "earn", self.pile[0]))
                self.pile = self.pile[1:]

    def outcome(self) -> str:
        if 0 in self.energy:
            return "lost"
        if len(self.done) == len(self.board.scenario.tasks):
            return "won"
        return "lost" if self.number == self.board.scenario.turns else "playing"


def resolve(board: Board, state: State, turn: Turn, log: list[Event] | None = None) -> State:
    """Phases 2 and 3 of a legal turn, then phase 1 of the next. What happens is added to `log`."""
    pieces = _Pieces(board, state, [] if log is None else log)
    for player, choice in enumerate(turn):
        if choice.room:
            pieces.move(player, choice.room, has_shortcut(turn, player))
        if choice.task:
            pieces.work(player, choice.task)
    for player, choice in enumerate(turn):
        for kind, target in choice.bonuses:
            pieces.play_bonus(player, kind, target)
    for job in list(pieces.jobs.values()):
        if log is not None:
            log += [Event(pieces.number, player, "work", job.task) for player in job.crew]
        if job.ends == pieces.number:
            pieces.finish(job)
    for player, choice in enumerate(turn):
        if choice.rest:
            pieces.add_energy(player, board.scenario.rest, "rest")
        elif log is not None and not (choice.room or choice.task or state.job_of(player)):
            log.append(Event(pieces.number, player, "wait"))
    pieces.trade_cubes()
    outcome = pieces.outcome()
    waiting = _deal(board, pieces.number + 1, pieces.waiting, pieces.log) if outcome == "playing" else pieces.waiting
    return State(
        pieces.number, tuple(pieces.energy), tuple(pieces.rooms), tuple(waiting), tuple(pieces.jobs.values()),
        pieces.done, tuple(pieces.cubes), tuple(pieces.bonuses), pieces.pile, pieces.discarded, outcome,
    )  # fmt: skip
