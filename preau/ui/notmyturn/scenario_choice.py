"""Picking a scenario: a built-in one, the teacher's own, a draft of either, or a difficulty to draw one at."""

import random
from contextlib import suppress

from engine.errors import RefusalError
from engine.notmyturn.formats import editing
from engine.notmyturn.rules.scenario import BUILT_IN, Scenario, built_in
from engine.notmyturn.thinking import generator
from engine.texts import phrase
from preau.ui import session, widgets
from preau.ui.language import say, t


def available() -> dict[str, Scenario]:
    own = session.store().scenarios.all()
    return {f"built-in/{name}": built_in(name) for name in BUILT_IN} | {f"own/{name}": own[name] for name in own}


def draft_name(source: str) -> str:
    return f"scenario/{source}"


def drafts() -> dict[str, Scenario]:
    """Unsaved edits can be played as they stand. The editor says what is wrong with those that cannot."""
    playable = {}
    for source, origin in available().items():
        if draft := session.store().drafts.get(draft_name(source)):
            with suppress(RefusalError):
                edited = editing.scenario_from(draft, origin)
                name = phrase("scenario.draft_name", name=edited.name)
                playable[draft_name(source)] = edited.model_copy(update={"name": name})
    return playable


def pick(key: str, default: str = "", draws: bool = True) -> Scenario | str:
    """A scenario, or else the name of a difficulty."""
    scenarios = available() | drafts()
    labels = {name: say(scenario.name) for name, scenario in scenarios.items()}
    if draws:
        labels |= {name: t("scenario.draw", difficulty=t(f"scenario.{name}")) for name in generator.DIFFICULTIES}
    chosen = widgets.pick(t("scenario.which"), list(labels), default, labels.__getitem__, key=key)
    return scenarios.get(chosen, chosen)


def drawn(choice: Scenario | str) -> Scenario:
    return generator.generate(choice, random.randrange(100, 10_000)) if isinstance(choice, str) else choice
