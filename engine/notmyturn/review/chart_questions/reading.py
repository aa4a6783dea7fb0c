"""Reading values off a chart, and working with them. A form gives None where its part of the game does not suit it."""

from collections.abc import Iterable

from engine.notmyturn.review.chart_questions.model import Chart, Exercise, Window
from engine.notmyturn.rules.state import colour_name
from engine.texts import Phrase, phrase


def asked(
    form: str,
    chart: Chart,
    answers: Iterable[int],
    look: Iterable[int],
    options: tuple[Phrase, ...] = (),
    **facts: object,
) -> Exercise:
    question, solution, help_text = (phrase(f"exercise.{form}{part}", **facts) for part in ("", "_solution", "_help"))
    right = frozenset((answer,) for answer in answers)
    return Exercise(
        form, "option" if options else "number", question, (chart,), right, solution, help_text, tuple(look), options
    )


def _names(players: Iterable[int]) -> tuple[Phrase, ...]:
    return tuple(phrase("exercise.name", player=colour_name(player)) for player in players)


def value(seen: Window) -> Exercise:
    player, turn = seen.rng.choice(seen.players), seen.a_turn()
    energy = seen.energy(player, turn)
    return asked("value", seen.chart(), [energy], [turn], player=colour_name(player), turn=turn, n=energy)


def compare(seen: Window) -> Exercise:
    pair, turn = sorted(seen.rng.sample(seen.players, 2)), seen.a_turn()
    (a, b), (first, second) = (seen.energy(player, turn) for player in pair), map(colour_name, pair)
    options = (*_names(pair), phrase("exercise.as_much"))
    answer = 2 if a == b else int(b > a)
    facts = {"first": first, "second": second, "turn": turn, "a": a, "b": b, "which": options[answer]}
    return asked("compare", seen.chart(), [answer], [turn], options, **facts)


def difference(seen: Window) -> Exercise | None:
    turn = seen.a_turn()
    less, more = sorted(seen.rng.sample(seen.players, 2), key=lambda player: seen.energy(player, turn))
    low, high = seen.energy(less, turn), seen.energy(more, turn)
    facts = {"more": colour_name(more), "less": colour_name(less), "turn": turn, "high": high, "low": low}
    return asked("difference", seen.chart(), [high - low], [turn], (), n=high - low, **facts) if high > low else None


def lowest(seen: Window) -> Exercise | None:
    player = seen.rng.choice(seen.players)
    least = min(seen.energy(player, turn) for turn in seen.turns)
    turns = [turn for turn in seen.turns if seen.energy(player, turn) == least]
    if len(turns) == len(seen.turns):
        return None
    chart = seen.chart([player] if seen.is_easy else None)
    return asked("lowest", chart, turns, turns, player=colour_name(player), turns=turns, count=len(turns), n=least)


def drop(seen: Window) -> Exercise | None:
    player = seen.rng.choice(seen.players)
    drops = {turn: seen.energy(player, turn - 1) - seen.energy(player, turn) for turn in seen.turns[1:]}
    if (most := max(drops.values())) <= 0:
        return None
    turns, chart = [turn for turn in drops if drops[turn] == most], seen.chart([player] if seen.is_easy else None)
    look = (turns[0] - 1, turns[0])
    return asked("drop", chart, turns, look, player=colour_name(player), turns=turns, count=len(turns), n=most)


def total(seen: Window) -> Exercise:
    turn = seen.a_turn()
    terms, players = [seen.energy(player, turn) for player in seen.players], list(map(colour_name, seen.players))
    facts = {"players": players, "turn": turn, "terms": " + ".join(map(str, terms))}
    return asked("total", seen.chart(), [sum(terms)], [turn], (), n=sum(terms), **facts)


def change(seen: Window) -> Exercise | None:
    player, end = seen.rng.choice(seen.players), seen.a_turn()
    start = end - 1 if seen.is_easy else seen.rng.randrange(seen.turns.start, end)
    low, high = sorted((before := seen.energy(player, start), seen.energy(player, end)))
    facts = {"player": colour_name(player), "start": start, "end": end, "high": high, "low": low, "n": high - low}
    way = phrase("exercise.less" if before == high else "exercise.more")
    return asked("change", seen.chart(), [high - low], [start, end], (), way=way, **facts) if high > low else None


def count(seen: Window) -> Exercise | None:
    player, turn = seen.rng.choice(seen.players), seen.a_turn()
    bar = seen.energy(player, turn) + (not seen.is_easy)
    energies = {turn: seen.energy(player, turn) for turn in seen.turns}
    turns = [turn for turn, energy in energies.items() if (energy == bar if seen.is_easy else energy < bar)]
    if len(turns) == len(seen.turns):
        return None
    test = phrase("exercise.exactly" if seen.is_easy else "exercise.under", bar=bar)
    return asked(
        "count",
        seen.chart([player]),
        [len(turns)],
        turns,
        player=colour_name(player),
        test=test,
        turns=turns,
        n=len(turns),
    )
