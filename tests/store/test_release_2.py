"""What the release with format 2 wrote. Like all of tests/stored, these files are never rewritten."""

import json
from pathlib import Path

import pytest

from engine.files import documents

SAMPLE = Path(__file__).parents[1] / "stored" / "2"
EXPECTED = json.loads((SAMPLE / "expected.json").read_text(encoding="utf-8"))


def test_every_save_has_its_expected_result():
    assert {path.name for path in (SAMPLE / "saves").iterdir()} == EXPECTED["saves"].keys()


@pytest.mark.parametrize("name", EXPECTED["saves"])
def test_a_save_opens_and_replays_to_the_same_summary_and_attempts(name, store):
    data, expected = (SAMPLE / "saves" / name).read_bytes(), EXPECTED["saves"][name]
    activity = store.games.activity(json.loads(data)["format"].removeprefix("preau/"))
    game = activity.read(activity.format.upgraded(activity.format.decode(data)))

    summary = activity.summary(game)
    assert summary._asdict() | {"about": documents.plain(summary.about)} == expected["summary"]
    fields = EXPECTED["fields_of_an_attempt"]
    assert [[getattr(attempt, field) for field in fields] for attempt in activity.attempts(game)] == expected[
        "attempts"
    ]
