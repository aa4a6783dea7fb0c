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


def _only_event(seen: Window, player: int, turn: int) -> Event | None:
    """What the player did on that turn, if one thing at most touched the gauge, with no bonus."""
    events = [event for event in seen.game.events if (event.turn, event.player) == (turn, player)]
    paid = [event for event in events if event.kind in ("move", "pay", "rest", *BONUS_KINDS)]
    job = seen.game.states[turn - 1].job_of(player)
    if len(paid) > 1 or seen.energy(player, turn) == 0 or (job and job.discounts[player]):
        return None
    event = next(iter(paid or [event for event in events if event.kind in ("work", "wait")]), None)
    return None if event is None or event.kind in BONUS_KINDS else event


def predict(seen: Window) -> Exercise | None:
    player, turn, scenario = seen.rng.choice(seen.players), seen.a_turn(), seen.game.scenario
    event = _only_event(seen, player, turn)
    if event is None or not event.energy:
        return None
    before, after = seen.energy(player, turn - 1), seen.energy(player, turn)
    facts: dict[str, object] = {
        "player": colour_name(player),
        "n": abs(event.energy),
        "rest": scenario.rest,
        "cap": scenario.energy,
    }
    told = event.kind
    if event.kind == "pay":
        crew = sum((other.kind, other.what) == ("pay", event.what) for other in seen.game.events)
        one, two, three, four = seen.game.board.cards[event.what].costs
        facts |= {"others": crew - 1, "one": one, "two": two, "three": three, "four": four}
        told = "pay" if seen.is_easy else "pay_shared" if crew > 1 else "pay_alone"
    chart = seen.chart([player], range(turn, seen.turns.stop))
    sum_text = f"{before} {'+' if after > before else '−'} {abs(after - before)} = {after}"
    exercise = asked(
        "predict", chart, [after], [turn - 1], player=colour_name(player), turn=turn, before=turn - 1, sum=sum_text
    )
    return replace(exercise, story=(phrase(f"exercise.chose_{told}", **facts),))


def place(seen: Window) -> Exercise:
    player = seen.rng.choice(seen.players)
    missing = sorted(seen.rng.sample(seen.turns[1:], min(len(seen.turns) - 1, 2 if seen.is_easy else 4)))
    values = tuple(seen.energy(player, turn) for turn in missing)
    pairs = [phrase("exercise.point", turn=turn, n=value) for turn, value in zip(missing, values, strict=True)]
    exercise = asked("place", seen.chart([player], missing), [], missing, player=colour_name(player), points=pairs)
    table = tuple((turn, seen.energy(player, turn)) for turn in seen.turns)
    return replace(exercise, kind="points", answers=frozenset({values}), table=table)


def _ways(values: Values) -> Values:
    return tuple((after > before) - (after < before) for before, after in pairwise(values))


def _steps(values: Values) -> Values:
    return tuple(after - before for before, after in pairwise(values))


def _among_others(seen: Window, form: str, turns: range, right: Values, roughly: bool) -> Exercise | None:
    """The wrong curves come from elsewhere in the game, or else have one point moved. None rises and falls alike."""
    game, rng, shape, top = seen.game, seen.rng, _ways if roughly else _steps, seen.game.scenario.energy
    starts = range(game.turn + 2 - len(turns))
    real = [tuple(seen.energy(p, start + at) for at in range(len(turns))) for p in PLAYERS for start in starts]
    moved = [(*right[:at], value, *right[at + 1 :]) for at in range(1, len(right)) for value in range(top + 1)]
    # Those that start at the same height come first, so that the first point is not enough.
    real = sorted(rng.sample(real, len(real)), key=lambda values: values[0] != right[0])
    moved = rng.sample(moved, len(moved))
    found = {shape(right): right}
    for values in (*moved, *real) if form == "table" and not seen.is_easy else (*real, *moved):
        found.setdefault(shape(values), values)
    if len(found) < _CHARTS:
        return None
    curves = rng.sample(list(found.values())[:_CHARTS], _CHARTS)
    charts, answer = tuple(Chart(turns.start, top, (Curve(None, values),)) for values in curves), curves.index(right)
    differing = [turn for at, turn in enumerate(turns) if len({values[at] for values in curves}) > 1]
    exercise = asked(form, charts[0], [answer], differing, letter="ABC"[answer])
    return replace(exercise, kind="chart", charts=charts)


def _stretch(seen: Window, length: int) -> range:
    length = min(length, len(seen.turns))
    start = seen.rng.randint(seen.turns.start, seen.turns.stop - length)
    return range(start, start + length)


def story(seen: Window) -> Exercise | None:
    """At CE2 it says by how much; at CM, only what was done."""
    player, turns = seen.rng.choice(seen.players), _stretch(seen, 4 if seen.is_easy else 5)
    values, lines = tuple(seen.energy(player, turn) for turn in turns), list[Phrase]()
    for turn in turns[1:]:
        event = _only_event(seen, player, turn)
        if event is None or (not event.energy and event.kind not in ("work", "wait")):
            return None
        amount = f" ({event.energy:+})".replace("-", "−") if seen.is_easy and event.energy else ""
        lines.append(phrase(f"exercise.did_{event.kind}", turn=turn, player=colour_name(player), amount=amount))
    exercise = _among_others(seen, "story", turns, values, not seen.is_easy) if len(set(values)) > 1 else None
    return exercise and replace(exercise, story=tuple(lines))


def table(seen: Window) -> Exercise | None:
    player, turns = seen.rng.choice(seen.players), _stretch(seen, 4 if seen.is_easy else 6)
    values = tuple(seen.energy(player, turn) for turn in turns)
    exercise = _among_others(seen, "table", turns, values, roughly=False)
    return exercise and replace(exercise, table=tuple(zip(turns, values, strict=True)))
