"""Picking a scenario: a built-in one, the teacher's own, or a difficulty to draw one at."""

import random

from engine.notmyturn.rules.scenario import BUILT_IN, Scenario, built_in
from engine.notmyturn.thinking import generator
from preau.ui import session, widgets
from preau.ui.language import say, t


def available() -> dict[str, Scenario]:
    own = session.store().scenarios.all()
    return {f"built-in/{name}": built_in(name) for name in BUILT_IN} | {f"own/{name}": own[name] for name in own}


def pick(key: str, default: str = "", draws: bool = True) -> Scenario | str:
    """A scenario, or else the name of a difficulty."""
    scenarios = available()
    labels = {name: say(scenario.name) for name, scenario in scenarios.items()}
    if draws:
        labels |= {name: t("scenario.draw", difficulty=t(f"scenario.{name}")) for name in generator.DIFFICULTIES}
    chosen = widgets.pick(t("scenario.which"), list(labels), default, labels.__getitem__, key=key)
    return scenarios.get(chosen, chosen)


def drawn(choice: Scenario | str) -> Scenario:
    return generator.generate(choice, random.randrange(100, 10_000)) if isinstance(choice, str) else choice
