import pytest

from engine.exercises import registry
from tests.exercises.backwards import Backwards


@pytest.fixture
def backwards(monkeypatch):
    """Its one line in the registry."""
    exercise = Backwards()
    monkeypatch.setattr(registry, "EXERCISES", [*registry.EXERCISES, exercise])
    return exercise
