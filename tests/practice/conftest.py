from dataclasses import replace

import pytest

from engine.school.practising import runs


@pytest.fixture(autouse=True)
def same_questions_each_time(monkeypatch):
    """A run's seed is its id, which holds the time."""
    resumed = runs.resumed
    monkeypatch.setattr(runs, "resumed", lambda *arguments: replace(resumed(*arguments), seed=0))
