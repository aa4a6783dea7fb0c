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


def value(window: Window) -> Exercise:
    player = window.rng.choice(window.players)
    turn = window.a_turn()
    energy = window.energy(player, turn)
    return asked("value", window.chart(), [energy], [turn], player=colour_name(player), turn=turn, n=energy)


def compare(window: Window) -> Exercise:
    pair = sorted(window.rng.sample(window.players, 2))
    turn = window.a_turn()
    first, second = map(colour_name, pair)
    first_energy, second_energy = (window.energy(player, turn) for player in pair)
    options = (*_names(pair), phrase("exercise.as_much"))
    if first_energy > second_energy:
        answer = 0
    elif second_energy > first_energy:
        answer = 1
    else:
        answer = 2
    facts = {
        "first": first,
        "second": second,
        "turn": turn,
        "a": first_energy,
        "b": second_energy,
        "which": options[answer],
    }
    return asked("compare", window.chart(), [answer], [turn], options, **facts)


def difference(window: Window) -> Exercise | None:
    turn = window.a_turn()
    less, more = sorted(window.rng.sample(window.players, 2), key=lambda player: window.energy(player, turn))
    low = window.energy(less, turn)
    high = window.energy(more, turn)
    facts = {"more": colour_name(more), "less": colour_name(less), "turn": turn, "high": high, "low": low}
    return asked("difference", window.chart(), [high - low], [turn], (), n=high - low, **facts) if high > low else None


def lowest(window: Window) -> Exercise | None:
    player = window.rng.choice(window.players)
    least = min(window.energy(player, turn) for turn in window.turns)
    turns = [turn for turn in window.turns if window.energy(player, turn) == least]
    if len(turns) == len(window.turns):
        return None
    chart = window.chart([player] if window.is_easy else None)
    return asked("lowest", chart, turns, turns, player=colour_name(player), turns=turns, count=len(turns), n=least)


def drop(window: Window) -> Exercise | None:
    player = window.rng.choice(window.players)
    drops = {turn: window.energy(player, turn - 1) - window.energy(player, turn) for turn in window.turns[1:]}
    if (most := max(drops.values())) <= 0:
        return None
    turns = [turn for turn in drops if drops[turn] == most]
    chart = window.chart([player] if window.is_easy else None)
    look = (turns[0] - 1, turns[0])
    return asked("drop", chart, turns, look, player=colour_name(player), turns=turns, count=len(turns), n=most)


def total(window: Window) -> Exercise:
    turn = window.a_turn()
    terms = [window.energy(player, turn) for player in window.players]
    players = list(map(colour_name, window.players))
    facts = {"players": players, "turn": turn, "terms": " + ".join(map(str, terms))}
    return asked("total", window.chart(), [sum(terms)], [turn], (), n=sum(terms), **facts)


def change(window: Window) -> Exercise | None:
    player = window.rng.choice(window.players)
    end = window.a_turn()
    start = end - 1 if window.is_easy else window.rng.randrange(window.turns.start, end)
    before = window.energy(player, start)
    low, high = sorted((before, window.energy(player, end)))
    facts = {"player": colour_name(player), "start": start, "end": end, "high": high, "low": low, "n": high - low}
    way = phrase("exercise.less" if before == high else "exercise.more")
    return asked("change", window.chart(), [high - low], [start, end], (), way=way, **facts) if high > low else None


def count(window: Window) -> Exercise | None:
    player = window.rng.choice(window.players)
    turn = window.a_turn()
    bar = window.energy(player, turn)
    if not window.is_easy:
        # The question asks for the turns under the bar, and this turn must be one.
        bar += 1
    energies = {turn: window.energy(player, turn) for turn in window.turns}
    turns = [turn for turn, energy in energies.items() if (energy == bar if window.is_easy else energy < bar)]
    if len(turns) == len(window.turns):
        return None
    test = phrase("exercise.exactly" if window.is_easy else "exercise.under", bar=bar)
    return asked(
        "count",
        window.chart([player]),
        [len(turns)],
        turns,
        player=colour_name(player),
        test=test,
        turns=turns,
        n=len(turns),
    )
