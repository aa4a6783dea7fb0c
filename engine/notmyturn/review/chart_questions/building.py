"""From choices, tables and stories to curves."""

from dataclasses import replace
from itertools import pairwise

from engine.notmyturn.review.chart_questions.model import Chart, Curve, Exercise, Window
from engine.notmyturn.review.chart_questions.reading import asked
from engine.notmyturn.rules.scenario import BONUS_KINDS
from engine.notmyturn.rules.state import PLAYERS, Event, colour_name
from engine.texts import Phrase, phrase

_CHARTS = 3
Values = tuple[int, ...]


def _only_event(window: Window, player: int, turn: int) -> Event | None:
    """What the player did on that turn, if one thing at most touched the gauge, with no bonus."""
    events = [event for event in window.game.events if (event.turn, event.player) == (turn, player)]
    paid = [event for event in events if event.kind in ("move", "pay", "rest", *BONUS_KINDS)]
    job = window.game.states[turn - 1].job_of(player)
    if len(paid) > 1 or window.energy(player, turn) == 0 or (job and job.discounts[player]):
        return None
    event = next(iter(paid or [event for event in events if event.kind in ("work", "wait")]), None)
    return None if event is None or event.kind in BONUS_KINDS else event


def predict(window: Window) -> Exercise | None:
    player = window.rng.choice(window.players)
    turn = window.a_turn()
    scenario = window.game.scenario
    event = _only_event(window, player, turn)
    if event is None or not event.energy:
        return None
    before = window.energy(player, turn - 1)
    after = window.energy(player, turn)
    facts: dict[str, object] = {
        "player": colour_name(player),
        "n": abs(event.energy),
        "rest": scenario.rest,
        "cap": scenario.energy,
    }
    told = event.kind
    if event.kind == "pay":
        crew = sum((other.kind, other.what) == ("pay", event.what) for other in window.game.events)
        costs = window.game.board.cards[event.what].costs
        facts |= dict(zip(("one", "two", "three", "four"), costs, strict=True))
        facts["others"] = crew - 1
        if not window.is_easy:
            told = "pay_shared" if crew > 1 else "pay_alone"
    chart = window.chart([player], range(turn, window.turns.stop))
    sum_text = f"{before} {'+' if after > before else '−'} {abs(after - before)} = {after}"
    question = asked(
        "predict", chart, [after], [turn - 1], player=colour_name(player), turn=turn, before=turn - 1, sum=sum_text
    )
    return replace(question, story=(phrase(f"exercise.chose_{told}", **facts),))


def place(window: Window) -> Exercise:
    player = window.rng.choice(window.players)
    missing = sorted(window.rng.sample(window.turns[1:], min(len(window.turns) - 1, 2 if window.is_easy else 4)))
    values = tuple(window.energy(player, turn) for turn in missing)
    pairs = [phrase("exercise.point", turn=turn, n=value) for turn, value in zip(missing, values, strict=True)]
    question = asked("place", window.chart([player], missing), [], missing, player=colour_name(player), points=pairs)
    table = tuple((turn, window.energy(player, turn)) for turn in window.turns)
    return replace(question, kind="points", answers=frozenset({values}), table=table)


def _directions(values: Values) -> Values:
    """1 for each rise, -1 for each fall, and 0 where the curve is level."""
    return tuple(max(-1, min(1, step)) for step in _steps(values))


def _steps(values: Values) -> Values:
    return tuple(after - before for before, after in pairwise(values))


def _among_others(window: Window, form: str, turns: range, right: Values, roughly: bool) -> Exercise | None:
    """Asks for the right curve among wrong ones, taken from elsewhere in the game or made by moving one point.

    No two have the same steps or, if `roughly`, the same rises and falls.
    """
    game = window.game
    rng = window.rng
    shape = _directions if roughly else _steps
    top = window.game.scenario.energy
    starts = range(game.turn + 2 - len(turns))
    real = [
        tuple(window.energy(player, start + index) for index in range(len(turns)))
        for player in PLAYERS
        for start in starts
    ]
    moved = [(*right[:index], value, *right[index + 1 :]) for index in range(1, len(right)) for value in range(top + 1)]
    # Those that start at the same height come first, so that the first point is not enough.
    real = sorted(rng.sample(real, len(real)), key=lambda values: values[0] != right[0])
    moved = rng.sample(moved, len(moved))
    found = {shape(right): right}
    wants_near_misses = form == "table" and not window.is_easy
    candidates = (*moved, *real) if wants_near_misses else (*real, *moved)
    for values in candidates:
        found.setdefault(shape(values), values)
    if len(found) < _CHARTS:
        return None
    curves = rng.sample(list(found.values())[:_CHARTS], _CHARTS)
    charts = tuple(Chart(turns.start, top, (Curve(None, values),)) for values in curves)
    answer = curves.index(right)
    differing = [turn for index, turn in enumerate(turns) if len({values[index] for values in curves}) > 1]
    question = asked(form, charts[0], [answer], differing, letter="ABC"[answer])
    return replace(question, kind="chart", charts=charts)


def _stretch(window: Window, length: int) -> range:
    length = min(length, len(window.turns))
    start = window.rng.randint(window.turns.start, window.turns.stop - length)
    return range(start, start + length)


def story(window: Window) -> Exercise | None:
    """At CE2 it says by how much; at CM, only what was done."""
    player = window.rng.choice(window.players)
    turns = _stretch(window, 4 if window.is_easy else 5)
    values = tuple(window.energy(player, turn) for turn in turns)
    lines = list[Phrase]()
    for turn in turns[1:]:
        event = _only_event(window, player, turn)
        if event is None or (not event.energy and event.kind not in ("work", "wait")):
            return None
        amount = f" ({event.energy:+})".replace("-", "−") if window.is_easy and event.energy else ""
        lines.append(phrase(f"exercise.did_{event.kind}", turn=turn, player=colour_name(player), amount=amount))
    if len(set(values)) == 1:
        return None
    question = _among_others(window, "story", turns, values, roughly=not window.is_easy)
    return replace(question, story=tuple(lines)) if question else None


def table(window: Window) -> Exercise | None:
    player = window.rng.choice(window.players)
    turns = _stretch(window, 4 if window.is_easy else 6)
    values = tuple(window.energy(player, turn) for turn in turns)
    question = _among_others(window, "table", turns, values, roughly=False)
    return replace(question, table=tuple(zip(turns, values, strict=True))) if question else None
