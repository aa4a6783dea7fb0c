"""Liaisons and double consonants, as they are drawn, printed and copied."""

import html
import random
import re
from dataclasses import replace

import pytest

from engine.exercises.aloud import ReadAloud
from engine.exercises.assignment import Question, Target
from engine.exercises.showing import Stage
from engine.phonics.own import NO_OWN_WORDS
from engine.printing import coloured
from engine.printing.reading_sheets import reading_sheets
from engine.reading import analysis, colouring, sheets
from engine.reading.colouring import Style
from engine.reading.decodable import Knowledge
from engine.reading.own_texts import OwnText
from engine.reading.progression import Progression
from engine.reading.sheets import Sheet
from engine.tictacboum import plans
from engine.tictacboum.settings import Settings


def read(text):
    return analysis.of(text.body, Knowledge(), corrections=text.corrections)


def greyed(text):
    drawn = colouring.stretches(read(text), Style())
    return [run.text for stretch in drawn for runs in stretch.syllables for run in runs if run.silent]


@pytest.fixture
def arcs(monkeypatch):
    """Where each arc of a liaison is printed: from, to, and the room's right edge."""
    printed = []
    draw = coloured.Flow._liaison

    def note(flow, left, right, em):
        printed.append((left - flow.room.x, right - flow.room.x, flow.room.width))
        draw(flow, left, right, em)

    monkeypatch.setattr(coloured.Flow, "_liaison", note)
    return printed


def test_a_letter_is_greyed_only_while_it_makes_no_liaison():
    text = OwnText("un petit ami")
    assert greyed(text) == []
    assert greyed(text.with_liaison(3, False)) == ["t"]
    assert greyed(text.finding_liaisons(False)) == greyed(text)
    assert greyed(OwnText("Va-t-il ?")) == []


def test_what_is_copied_has_a_tie_for_each_liaison():
    text = read(OwnText("Les enfants ont un  avion, dit-il.\nJoue-t-il ?"))
    expected = "Les‿enfants ont un‿avion, dit-‿il.\nJoue-t-il ?"
    assert colouring.as_text(text) == expected
    assert html.unescape(re.sub("<[^>]*>", "", colouring.as_html(text, Style()).replace("<br>", "\n"))) == expected


@pytest.mark.parametrize("style", [Style(), Style(size=30, wide=True, arcs=True)])
def test_no_printed_line_starts_or_ends_with_an_arc(arcs, style):
    body = " ".join(f"Léa {'a ' * count}les amis." for count in range(30))
    coloured.text_pdf("Titre", colouring.stretches(read(OwnText(body)), style), style, "fr")
    assert len(arcs) == 30
    assert all(left > 5 and right < width - 10 for left, right, width in arcs)


@pytest.mark.parametrize(("has_colours", "has_liaisons"), [(True, True), (False, True), (True, False)])
def test_a_sheet_links_the_words_of_a_sentence_and_never_those_of_a_list(arcs, has_colours, has_liaisons):
    sheet = Sheet(
        ("a",), "sentence", {"word": ("les", "amis"), "sentence": ("Léa a un ami.",)}, marks_liaisons=has_liaisons
    )
    reading_sheets([sheet], False, has_colours, "fr")
    assert len(arcs) == has_liaisons


def on_the_board(item, help_step, settings=None):
    assignment = (settings or Settings()).assignment(NO_OWN_WORDS)
    prompt = ReadAloud().prompt(Question(item, Target("a"), "sentence"), assignment, random.Random(0))
    return ReadAloud().shown(prompt, assignment, Stage(help_step))


@pytest.mark.parametrize("help_step", [0, 1, 2])
def test_a_board_shows_a_liaison_at_each_step_of_help(help_step):
    shown = on_the_board("Léa a un petit ami.", help_step)
    assert shown.liaisons == (len("Léa a un petit"),)
    assert not any(is_silent for piece in shown.pieces for _, is_silent in piece)


def test_a_class_switches_liaisons_off_in_its_sheets_and_games():
    method = Progression(marks_liaisons=False)
    assert on_the_board("Léa a un petit ami.", 0, plans.for_the_class(Settings(), method)).liaisons == ()
    assert not sheets.sheet(method.week, method.knowledge, "sentence", 0).marks_liaisons


@pytest.mark.parametrize(
    ("splits_doubles", "expected"), [(False, "po·mme bel·le fi·lle pa·sse"), (True, "pom·me bel·le fi·lle pas·se")]
)
def test_a_class_chooses_where_a_double_consonant_is_cut(store, splits_doubles, expected):
    class_id = store.classes.create("CP", ["Léa"])
    store.keep_progression(class_id, replace(Progression(), splits_doubles=splits_doubles))
    method = store.progression(class_id)
    text = expected.replace("·", "")

    drawn = colouring.stretches(read(OwnText(text)), Style(splits_doubles=method.splits_doubles))
    assert "".join("·".join("".join(run.text for run in runs) for runs in one.syllables) for one in drawn) == expected
    shown = on_the_board(text, 1, plans.for_the_class(Settings(), method))
    assert "".join("·".join(letters for letters, _ in piece) for piece in shown.pieces) == expected
    assert sheets.sheet(method.week, method.knowledge, "word", 0).splits_doubles == splits_doubles
