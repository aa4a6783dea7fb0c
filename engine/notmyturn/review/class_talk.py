"""The four questions of the talk after a class has played.

No sentence ranks the groups, since a game that stopped early, or had other tasks, would win or lose unfairly.
"""

from collections.abc import Callable, Sequence
from statistics import mean
from typing import Any

from engine import plotting
from engine.notmyturn.play.palette import INKS, TINTS
from engine.notmyturn.review import columns, effort, one_game
from engine.notmyturn.review.analysis_chart import AnalysisChart
from engine.notmyturn.review.charts import amount_axis, label_at_the_foot, player_names
from engine.notmyturn.review.columns import Group
from engine.notmyturn.rules.state import PLAYERS
from engine.texts import text

_TURNS_BETWEEN_TICKS = 5
_ROOM_AFTER_THE_LAST_TURN = 1.1


def _rows(
    groups: Sequence[Group], titles: Sequence[str], figures: Sequence[Sequence[object]], language: str
) -> list[list[object]]:
    rows: list[list[object]] = [[text("groups.group", language), text("groups.outcome", language), *titles]]
    for group, row in zip(groups, figures, strict=True):
        rows.append([group.name, columns.outcome(group.game, language), *row])
    return rows


def _initials(language: str) -> list[str]:
    return [name[0] for name in player_names(language)]


def _player_axis(language: str) -> dict[str, Any]:
    return {"tickvals": list(PLAYERS), "ticktext": _initials(language), "range": [-0.6, len(PLAYERS) - 0.4]}


def _player_bars(amounts: Sequence[Sequence[int]], language: str) -> list[dict[str, Any]]:
    names = [f"{name[0]} = {name}" for name in player_names(language)]
    highest = max(map(max, amounts))
    traces = []
    for column, of_group in enumerate(amounts):
        for player, amount in enumerate(of_group):
            bar = plotting.bars(names[player], [], [amount], TINTS[player]) | label_at_the_foot([amount], highest)
            bar |= {"x": [player], "width": 0.85, "constraintext": "none", "legendgroup": names[player]}
            bar["marker"]["line"] = {"color": INKS[player], "width": 1}
            traces.append(columns.placed(bar, column))
    return traces


def _bots(group: Group, language: str) -> list[str]:
    initials = [_initials(language)[seat] for seat in group.bots]
    return [text("groups.bots", language, n=len(initials), seats=initials)] if initials else []


def chores(groups: Sequence[Group], language: str) -> AnalysisChart:
    counts = [[share.tasks for share in effort.shares(group.game)] for group in groups]
    helped = [effort.helping(group.game) for group in groups]
    findings = [
        [text("groups.shared", language, n=helping.shared), *_bots(group, language)]
        for group, helping in zip(groups, helped, strict=True)
    ]
    y_axis = amount_axis(text("groups.chores_axis", language), max(map(max, counts)))
    figure = columns.figure(groups, _player_bars(counts, language), _player_axis(language), y_axis, findings, language)
    finished = sum(len(group.game.state.done) for group in groups)
    sentence = text(
        "groups.chores_sentence" if finished else "review.no_task",
        language,
        finished=finished,
        shared=sum(helping.shared for helping in helped),
        n=sum(all(of_group) for of_group in counts),
        of=len(groups),
    )
    rows = _rows(groups, player_names(language), counts, language)
    return AnalysisChart(text("groups.chores", language), sentence, figure, rows)


def fairness(groups: Sequence[Group], language: str) -> AnalysisChart:
    spent = [[share.spent for share in effort.shares(group.game)] for group in groups]
    traces = _player_bars(spent, language)
    findings = []
    verdicts = []
    for column, group in enumerate(groups):
        even = one_game.even_line(spent[column], language)
        traces.append(columns.placed(even | {"legendgroup": "even"}, column))
        if any(spent[column]) and group.game.outcome == "playing":
            finding = [text("groups.too_early", language)]
        elif any(spent[column]):
            verdicts.append(effort.is_fair(group.game))
            verdict = text("groups.fair" if verdicts[-1] else "groups.unfair", language)
            finding = [
                f"<b>{verdict}</b>",
                text("groups.gap_of", language, low=min(spent[column]), high=max(spent[column])),
            ]
        else:
            finding = [text("groups.nothing_spent", language)]
        findings.append(finding + _bots(group, language))
    y_axis = amount_axis(text("review.spent_axis", language), max(map(max, spent)))
    figure = columns.figure(groups, traces, _player_axis(language), y_axis, findings, language)
    if not any(map(any, spent)):
        key = "review.energy_full"
    elif not verdicts:
        key = "groups.none_finished"
    elif len(verdicts) < len(groups):
        key = "groups.fairness_sentence_of_some"
    else:
        key = "groups.fairness_sentence"
    sentence = text(key, language, n=sum(verdicts), of=len(verdicts))
    figures = [[*amounts, effort.gap(group.game)] for group, amounts in zip(groups, spent, strict=True)]
    rows = _rows(groups, [*player_names(language), text("groups.gap", language)], figures, language)
    return AnalysisChart(text("groups.fairness", language), sentence, figure, rows)


def _saving_found(helping: effort.Helping, language: str) -> list[str]:
    if not helping.shared:
        return [text("groups.no_help", language)]
    if helping.saved == 0:
        total = text("groups.same_total", language)
    else:
        key = "groups.saved_points" if helping.saved > 0 else "groups.extra_points"
        total = text(key, language, n=abs(helping.saved))
    return [text("groups.shared", language, n=helping.shared), f"<b>{total}</b>"]


def helping(groups: Sequence[Group], language: str) -> AnalysisChart:
    helped = [effort.helping(group.game) for group in groups]
    highest = max(max(totals.alone, totals.together) for totals in helped)
    traces = [
        columns.placed(trace, column)
        for column, totals in enumerate(helped)
        for trace in one_game.helping_bars([totals.alone], [totals.own], [totals.helpers], highest, language)
    ]
    ticks = [text("groups.alone_tick", language), text("groups.helped_tick", language)]
    x_axis = {"tickvals": [traces[0]["x"][0], traces[1]["x"][0]], "ticktext": ticks, "range": [-0.45, 0.45]}
    y_axis = amount_axis(text("review.price_axis", language), highest)
    findings = [_saving_found(totals, language) for totals in helped]
    figure = columns.figure(groups, traces, x_axis, y_axis, findings, language)
    sentence = one_game.helping_sentence(effort.helping(*(group.game for group in groups)), language)
    titles = [text(f"review.{name}", language) for name in ("alone", "own", "helpers", "saved", "paid")]
    figures = [[totals.alone, totals.own, totals.helpers, totals.saved, totals.paid] for totals in helped]
    return AnalysisChart(text("groups.helping", language), sentence, figure, _rows(groups, titles, figures, language))


def _ending(group: Group, language: str) -> str:
    if group.game.outcome != "lost":
        return text("groups.lowest_of", language, n=one_game.lowest_point(group.game)[0])
    return text("groups.exhausted" if group.game.state.exhausted else "groups.late", language)


def energy(groups: Sequence[Group], language: str) -> AnalysisChart:
    """The lowest gauge is drawn too: it loses the game, however high the mean is."""
    titles = [text("groups.mean", language), text("groups.lowest", language)]
    # The wide line lies underneath, so that both show where they are equal.
    looks = [{"color": "#6fa8bd", "width": 8}, {"color": "#2b2a33", "width": 2.5}]
    traces = []
    rows: list[list[object]] = [[text("groups.group", language), text("chart.turn", language), *titles]]
    for column, group in enumerate(groups):
        turns = list(range(group.game.turn + 1))
        means = [float(mean(state.energy)) for state in group.game.states]
        lowest = [min(state.energy) for state in group.game.states]
        for title, values, look in zip(titles, (means, lowest), looks, strict=True):
            curve = {"type": "scatter", "name": title, "x": turns, "y": values, "line": look, "cliponaxis": False}
            curve["mode"] = "lines" if group.game.turn else "markers"
            curve["marker"] = {"color": look["color"]}
            traces.append(columns.placed(curve | {"legendgroup": title, "hoverinfo": "x+y"}, column))
        rows += [[group.name, *row] for row in zip(turns, means, lowest, strict=True)]
    last = max(_TURNS_BETWEEN_TICKS, *(group.game.turn for group in groups))
    x_axis = {
        "range": [0, last * _ROOM_AFTER_THE_LAST_TURN],
        "dtick": _TURNS_BETWEEN_TICKS * (1 + last // 25),
        "showgrid": True,
    }
    x_axis["gridcolor"] = "#e9e2d6"
    y_axis = amount_axis(text("review.left_axis", language), max(group.game.scenario.energy for group in groups))
    findings = [[text("groups.turns_axis", language), f"<b>{_ending(group, language)}</b>"] for group in groups]
    figure = columns.figure(groups, traces, x_axis, y_axis, findings, language)
    return AnalysisChart(text("groups.energy", language), _endings_sentence(groups, language), figure, rows)


def _endings_sentence(groups: Sequence[Group], language: str) -> str:
    games = [group.game for group in groups]
    counts = {
        "won": sum(game.outcome == "won" for game in games),
        "exhausted": sum(game.outcome == "lost" and bool(game.state.exhausted) for game in games),
        "late": sum(game.outcome == "lost" and not game.state.exhausted for game in games),
        "playing": sum(game.outcome == "playing" for game in games),
    }
    parts = [text(f"groups.count_{ending}", language, n=count) for ending, count in counts.items() if count]
    return text("groups.energy_sentence", language, n=len(games), parts=parts)


QUESTIONS: dict[str, Callable[[Sequence[Group], str], AnalysisChart]] = {
    "chores": chores,
    "fairness": fairness,
    "helping": helping,
    "energy": energy,
}


def prompts(question: str, language: str) -> list[str]:
    return text(f"groups.{question}_prompts", language).splitlines()
