"""The plan that partners and a child's hints both follow."""

from collections.abc import Collection

from engine.notmyturn.play.sight import Sight
from engine.notmyturn.play.table import Table
from engine.notmyturn.rules.state import Choice
from engine.notmyturn.thinking import fairness
from engine.notmyturn.thinking.advice import Advice, advise


def _follows(choice: Choice, advice: Advice) -> bool:
    return choice.is_same_action(advice.choice) and set(advice.choice.bonuses) <= set(choice.bonuses)


def sharing(table: Table, decided: Collection[int]) -> dict[int, Choice]:
    """The bots who are on a task that one of these children has chosen. They stay on it."""
    choices = table.draft.choices
    tasks = {choices[child].task for child in decided} - {""}
    return {bot: choices[bot]._replace(bonuses=()) for bot in table.options.bots if choices[bot].task in tasks}


def plan(table: Table, seen: Sight, decided: Collection[int]) -> dict[int, Advice]:
    """For the whole family. It changes only if one of the `decided` children chose something else."""
    team = (*table.options.bots, *table.children)
    choices = table.draft.choices
    spent = fairness.spent_so_far(table.game) if table.children else ()
    advice = advise(seen, team, {}, table.children, spent)
    if all(_follows(choices[child], advice[child]) for child in decided):
        return advice
    staying = sharing(table, decided)
    advice = advise(seen, team, {child: choices[child] for child in decided} | staying, table.children, spent)
    for bot, choice in staying.items():
        reason = table.draft.reasons[bot] or advice[bot].reason
        advice[bot] = Advice(choice._replace(bonuses=advice[bot].choice.bonuses), reason)
    return advice
