import re
from string import Formatter

import pytest

from engine.texts import Phrase, catalogue, text
from preau.ui import language
from tools.harness import ROOT

SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for pattern in ("engine/**/*.py", "preau/**/*.py", "pages/*.py", "streamlit_app.py")
    for path in ROOT.glob(pattern)
)


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_both_languages_have_every_text_with_the_same_facts():
    for key, both in catalogue().items():
        assert both.fr and both.en, key
        assert fields(both.fr) == fields(both.en), key


def test_every_text_that_the_code_names_exists():
    named = set(re.findall(r'\b(?:t|text|phrase|say|_say)\(\s*"([a-z_]+\.[\w-]+)"', SOURCE))
    named |= {f"refusal.{code}" for code in re.findall(r'(?:RefusalError\(\s*|IllegalMoveError\([^"]*)"(\w+)"', SOURCE)}
    assert len(named) > 300
    assert named - catalogue().keys() == set()


def test_french_agrees_and_keeps_its_punctuation_on_the_line():
    assert [text("round.found", "fr", n=n) for n in (0, 1, 2)] == ["0 mot trouvé", "1 mot trouvé", "2 mots trouvés"]
    assert [text("round.found", "en", n=n) for n in (0, 1)] == ["0 words found", "1 word found"]
    assert text("round.winner", "fr", name=Phrase("{n}", "")) == "{n} gagne\u00a0!"


@pytest.mark.parametrize(("state", "expected"), [({}, "fr"), ({"shown-in": "en"}, "en")])
def test_a_switch_that_reports_no_choice_leaves_the_language_as_it_was(monkeypatch, state, expected):
    monkeypatch.setattr(language.st, "session_state", state | {"language": None})
    assert language.language() == expected


def test_a_list_can_end_with_and():
    said = [text("reason.move_together", "fr", others=names) for names in (["Bleu"], ["Bleu", "Rouge", "Vert"])]
    assert [words.partition("avec ")[2] for words in said] == ["Bleu.", "Bleu, Rouge et Vert."]
