import random

import pytest

from engine.errors import RefusalError
from engine.exercises import said_instead
from engine.exercises.assignment import Target
from engine.exercises.prompts import Prompt
from engine.exercises.said_instead import Instead, Reduction
from engine.phonics.own import NO_OWN_WORDS
from engine.phonics.sets import PhonemeCard
from engine.school import School
from engine.school.clinic import Clinic
from engine.store.exchange import backups, restoring
from engine.therapy.patients import Targets
from engine.tictacboum.actions import Signal
from engine.tictacboum.activity import TicTacBoum
from tests.therapy.test_visits import K, Patient

TR = Targets((PhonemeCard("tr", ("start",)),))
on_both_boards = pytest.mark.parametrize("board", ["visit", "bomb"])


class Scored(Patient):
    """Takes the name of a button, and sends what that board sends."""

    def __init__(self, folder, board, targets=TR, words=(), with_an_adult=False):
        super().__init__(folder, targets)
        self.board = board
        if words:
            self.school.word_lists.put("Liste", words)
            self.clinic.set_targets(self.child, Targets(targets.cards, word_list="Liste"))
            self.open(self.clinic.resume(self.child))
        if board == "bomb":
            self.open(self.clinic.play(self.child, with_an_adult))
            self.do("light")

    def press(self, *buttons):
        for button in buttons:
            if self.board == "bomb":
                self.do({"alone": "good", "missed": "miss"}.get(button, button))
            elif button in ("alone", "helped", "missed"):
                self.do("score", result=button)
            else:
                self.do("next" if button == "skip" else button)

    def digit(self, number):
        self.do("instead", sound=self.view["scoring"]["miss"]["likely"][number - 1])

    @property
    def word(self):
        return self.state.prompt.item if self.board == "bomb" else self.queued[0]

    @property
    def record(self):
        return [(row.sound, row.result, row.detail) for row in self.clinic.history(self.child).rows]


@pytest.mark.parametrize(
    ("word", "sound", "position", "expected"),
    [
        ("train", "tr", "start", Reduction("t", "t")),
        ("clou", "kl", "start", Reduction("k", "k")),
        ("citron", "r", "middle", Reduction("t", "∅")),
        ("fleur", "l", "middle", Reduction("f", "∅")),
        ("arbre", "r", "end", Reduction("b", "∅")),
        ("stylo", "t", "middle", Reduction("s", "∅")),
        ("train", "t", "start", Reduction("t", "")),
        ("fleur", "r", "end", None),
        ("tortue", "r", "middle", None),
        ("cheval", "ch", "start", None),
        ("cadeau", "k", "start", None),
        ("train", "in", "end", None),
        ("zblorg", "l", "middle", None),
    ],
)
def test_the_usual_reduction_keeps_the_first_consonant(word, sound, position, expected):
    assert said_instead.usual_reduction(Prompt(Target(sound, position=position), word), NO_OWN_WORDS) == expected


@on_both_boards
def test_a_reduction_takes_one_key_a_digit_corrects_it_and_one_undo_takes_it_back(tmp_path, board):
    patient = Scored(tmp_path, board)
    first = patient.word
    patient.press("reduce")
    assert patient.clinic.history(patient.child).substitutions == [(("tr", "t"), 1)]
    assert patient.word != first
    patient.digit(2)
    assert patient.record == [("tr", "missed", "r")]
    patient.press("undo")
    assert patient.record == [("tr", "missed", "t")]
    patient.press("undo")
    assert (patient.record, patient.word) == ([], first)


@on_both_boards
@pytest.mark.parametrize(("sound", "position", "recorded"), [("r", "middle", "∅"), ("t", "start", "")])
def test_a_lone_target_in_a_reduced_cluster_is_left_out_or_kept(tmp_path, board, sound, position, recorded):
    patient = Scored(tmp_path, board, Targets((PhonemeCard(sound, (position,)),)), ("train", "tracteur", "trompette"))
    patient.press("reduce")
    assert patient.record == [(sound, "missed", recorded)]
    assert patient.view["scoring"]["miss"]["kept"] == "t"


@on_both_boards
def test_with_no_cluster_there_is_nothing_to_reduce(tmp_path, board):
    patient = Scored(tmp_path, board, K, ("cadeau", "canard", "coq"))
    assert not patient.view["scoring"]["canReduce"]
    with pytest.raises(RefusalError, match=r"groupe|cluster"):
        patient.press("reduce")
    assert patient.record == []


@pytest.mark.parametrize("seed", range(3))
def test_the_same_presses_leave_the_same_record_on_both_boards_and_it_outlasts_a_backup(tmp_path, seed):
    rng = random.Random(seed)
    buttons = ["reduce", *rng.choices(["alone", "helped", "missed", "reduce", "skip"], k=8)]
    digits = [rng.randint(1, 4) if button in ("missed", "reduce") else 0 for button in buttons]
    records = []
    for board in ("visit", "bomb"):
        patient = Scored(tmp_path / board, board)
        for button, digit in zip(buttons, digits, strict=True):
            patient.press(button)
            if digit:
                patient.digit(digit)
        attempts = patient.live.activity.attempts
        assert attempts(patient.school.games.load(patient.live.id).game) == attempts(patient.live.now())
        other = School(tmp_path / f"{board}.sqlite3")
        restoring.restore(other, backups.back_up(patient.school).data)
        assert Clinic(other).history(*Clinic(other).everyone()) == patient.clinic.history(patient.child)
        records.append(patient.record)
    assert records[0] == records[1]
    assert len(records[0]) == len(buttons) - buttons.count("skip")


def test_the_bomb_offers_what_the_patient_said_in_a_visit(tmp_path):
    patient = Scored(tmp_path, "visit", K)
    patient.press("missed")
    patient.do("instead", sound="ch")
    patient.press("missed")
    in_the_visit = patient.view["scoring"]["miss"]["likely"]
    patient.open(patient.clinic.play(patient.child, with_an_adult=False))
    patient.do("light")
    patient.do("miss")
    assert "ch" in in_the_visit
    assert patient.view["scoring"]["miss"]["likely"] == in_the_visit


def test_what_was_said_can_be_noted_in_a_pause_or_after_the_explosion_but_not_in_the_next_round(tmp_path):
    patient = Scored(tmp_path, "bomb")
    patient.press("missed", "pause")
    patient.digit(1)
    patient.press("resume")
    exploded = patient.live.now().after(1000)
    assert exploded.state.phase == "over"
    noted = exploded.do(Instead("r"))
    assert [(mark.result, mark.detail) for mark in noted.state.marks] == [("missed", "r")]
    with pytest.raises(RefusalError):
        noted.do(Signal("next"), Instead("t"))


def test_an_adults_miss_asks_nothing_and_records_nothing(tmp_path):
    patient = Scored(tmp_path, "bomb", with_an_adult=True)
    patient.press("helped", "reduce")
    assert patient.view["scoring"]["miss"] is None
    assert patient.record == [("tr", "helped", "")]


def test_skipping_against_the_bomb_always_brings_another_picture(tmp_path):
    patient = Scored(tmp_path, "bomb", words=("train", "tracteur", "trompette"))
    for _ in range(6):
        skipped = patient.word
        patient.press("skip")
        assert patient.word != skipped
    patient.press("undo")
    assert (patient.word, patient.record) == (skipped, [])


def test_a_class_s_game_has_none_of_the_therapist_s_commands():
    assert not {"reduce", "instead", "skip"} & TicTacBoum.verbs.keys()
