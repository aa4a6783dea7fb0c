"""Every text that the browser's JavaScript names exists, in the section that it is sent."""

import re

import pytest

from engine.texts import catalogue
from tools.harness import ROOT

WEB = ROOT / "preau/ui/web"
FOLDERS = sorted({script.parent.relative_to(WEB).as_posix() for script in WEB.rglob("*.js")})
# For a script, or else for its folder: each variable that holds texts, and their section.
SECTIONS = {
    "live.js": {"texts": "join"},
    "scoring.js": {"words": "scoring_keys"},
    "classroom/dashboard.js": {"texts": "dashboard"},
    "classroom/join.js": {"frame": "join"},
    "classroom/sign-in.js": {"texts": "sign_in"},
    "lesson": {"texts": "lesson_board"},
    "notmyturn": {"texts": "table"},
    "notmyturn/player.js": {"texts": "replay"},
    "notmyturn/quiz.js": {"texts": "quiz"},
    "panels": {"words": "chart_panel"},
    "practice": {"texts": "practice"},
    "reading": {"texts": "text_view"},
    "reading/fluency.js": {"texts": "timing"},
    "reading/spellings.js": {"texts": "method"},
    "slates": {"texts": "slates_board"},
    "therapy/board.js": {"texts": "visit_board", "words": "scoring_keys"},
    "therapy/screening.js": {"texts": "screening_board"},
    "tictacboum": {"texts": "projector"},
    "workshop": {"texts": "recorder"},
    "workshop/chart.js": {"texts": "sound_chart"},
}


def read_from(variable, code):
    """The names after `variable.`, less methods and the length of a list."""
    return set(re.findall(rf"\b{variable}\.(\w+)(?![\w(])", code)) - {"length"}


def keys_named_by(script):
    path = script.relative_to(WEB)
    sections = SECTIONS.get(path.as_posix()) or SECTIONS.get(path.parent.as_posix(), {})
    code = re.sub(r"(?m)^\s*(//|/\*|\*).*", "", script.read_text(encoding="utf-8"))
    assert "texts" in sections or not read_from("texts", code), f"Add {path} to SECTIONS."
    return {f"{section}.{name}" for variable, section in sections.items() for name in read_from(variable, code)}


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_text_that_a_board_names_exists(folder):
    named = {key for script in (WEB / folder).glob("*.js") for key in keys_named_by(script)}
    assert named, "The pattern found no text."
    assert named - catalogue().keys() == set()


def test_every_script_and_folder_that_is_listed_exists():
    assert [path for path in SECTIONS if not (WEB / path).exists()] == []
