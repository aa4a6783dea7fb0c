from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from engine.activity import HOST, Command, Viewer
from engine.errors import RefusalError
from engine.phonics.sets import PhonemeCard
from engine.school import School, screenings
from engine.school.clinic import Clinic
from engine.speech import pictures, said, sounds
from engine.store.exchange import backups, restoring
from engine.therapy.patients import Targets
from engine.therapy.screening import scoring
from engine.therapy.screening.sheet import Hold, Repeat, Setup, Sheet, Skip

WORDS = pictures.words()
FRONTED = {"k": "t", sounds.G: "d"}


class Desk:
    """A therapist at the board, who knows only what its view shows. `touches` counts her commands."""

    def __init__(self, folder, *words):
        self.school = School(folder / "preau.sqlite3")
        self.clinic = Clinic(self.school)
        self.child = self.clinic.admit("Zéphyrin", f"{date.today().year - 5}-{date.today().month:02}")
        self.touches = 0
        if words:
            self.id = self.school.games.add(
                Sheet(Setup(self.child, date.today(), words)), self.school.classes.caseload()
            )
        else:
            self.id = screenings.start(self.clinic, self.child, date.today())
        self.live = self.school.live.open(self.id)

    def do(self, verb, **facts):
        self.touches += 1
        self.live.submit(HOST, Command(verb, facts, self.live.moment(self.live.now(), HOST)))

    def keys(self, typed):
        verbs = {" ": "accept", "g": "reduce", "a": "repeat", "s": "skip", "+": "hold", "<": "back"}
        for key in typed:
            if key.isdigit():
                self.do("digit", digit=int(key))
            else:
                self.do(verbs[key])

    @property
    def view(self):
        return self.live.activity.view(self.live.now(), Viewer(HOST, "fr", str), self.live.surroundings())

    @property
    def done(self):
        return next(done for done in screenings.of(self.clinic, self.child) if done.id == self.id)

    @property
    def written(self):
        return {word: said.written(heard) for word, heard in self.done.said.items()}


def fronted_and_reduced(word):
    return tuple(FRONTED.get(sound, sound) for sound in said.reduced(word) or sounds.meant(word))


def score_a_child_who_fronts_and_reduces(desk):
    """By touch: each k and g, then G if there is a cluster, then the first answer offered for each touched sound."""
    while card := desk.view["card"]:
        fronted = [place for place, sound in enumerate(card["sounds"]) if sound["label"] in ("k", "g")]
        for place in fronted:
            desk.do("touch", place=place)
        if card["hasCluster"]:
            desk.do("reduce")
        for _ in fronted:
            desk.do("pick", heard=desk.view["card"]["question"]["usual"][0]["heard"])
        if not fronted and not card["hasCluster"]:
            desk.do("accept")


def test_a_child_who_fronts_and_reduces_clusters_takes_under_two_touches_a_word(tmp_path):
    desk = Desk(tmp_path)
    score_a_child_who_fronts_and_reduces(desk)
    assert desk.done.said == {word: fronted_and_reduced(word) for word in WORDS}
    assert {tally.process for tally in desk.done.profile.tallies if tally.count} == {"fronting", "cluster reduction"}
    assert desk.touches < 2 * len(WORDS)
    assert (desk.done.is_finished, desk.done.months_old, desk.clinic.history(desk.child).days) == (True, 60, [])


@pytest.mark.parametrize(
    ("word", "keys", "heard"),
    [
        ("café", " ", "kafe"),
        ("café", "11", "tafe"),
        ("train", "g", "tɛ̃"),
        ("café", "1+131", "tape"),
        ("café", "11<31", "tape"),
        ("café", "11< ", "tafe"),
        ("café", "+ ", "kafe"),
        ("café", "1< ", "kafe"),
        ("clé", "1g1", "te"),
        ("clé", "11<g", "te"),
        ("clé", "2g", "ke"),
    ],
)
def test_these_keys_note_the_word_and_show_the_next(tmp_path, word, keys, heard):
    desk = Desk(tmp_path, word, "lit")
    desk.keys(keys)
    assert (desk.written, desk.view["at"]) == ({word: heard}, 1)


def test_a_skipped_word_is_left_out_and_a_repeated_one_counts(tmp_path):
    desk = Desk(tmp_path, "café", "lit", "chat")
    desk.keys("a11a <sa")
    assert (desk.written, desk.done.repeated, desk.done.is_finished) == ({"café": "tafe"}, {"café"}, False)


def test_words_that_she_jumped_over_come_after_the_last(tmp_path):
    desk = Desk(tmp_path, "café", "lit", "chat")
    desk.do("go", place=1)
    desk.keys("  ")
    assert desk.view["at"] == 0


def test_a_typed_word_stays_on_the_screen_as_it_was_read_and_can_be_cleared(tmp_path):
    desk = Desk(tmp_path, "cadeau")
    desk.do("type", typed="tado")
    assert [sound["instead"] for sound in desk.view["card"]["sounds"]] == ["t", "", "", ""]
    desk.do("clear")
    assert desk.view["words"][0]["mark"] == "right"


@pytest.mark.parametrize(
    ("verb", "facts"),
    [
        ("accept", {}),
        ("reduce", {}),
        ("digit", {"digit": 0}),
        ("touch", {"place": 4}),
        ("go", {"place": -1}),
        ("pick", {"heard": "<b>"}),
        ("type", {"typed": "t" * 1000}),
        ("type", {"typed": " "}),
    ],
)
def test_a_command_that_makes_no_sense_is_refused(tmp_path, verb, facts):
    desk = Desk(tmp_path, "café")
    desk.keys("1")
    with pytest.raises(RefusalError):
        desk.do(verb, **facts)
    assert desk.written == {}


def test_keys_typed_ahead_of_the_screen_all_count_but_a_stale_one_does_not(tmp_path):
    desk = Desk(tmp_path, "lit", "café", "chat")
    shown = desk.live.moment(desk.live.now(), HOST)
    desk.live.submit(HOST, Command("accept", {}, shown, id="1"))
    desk.live.submit(HOST, Command("digit", {"digit": 1}, shown, id="2", after="1"))
    desk.live.submit(HOST, Command("digit", {"digit": 1}, shown, id="3", after="2"))
    with pytest.raises(RefusalError):
        desk.live.submit(HOST, Command("accept", {}, shown, id="4"))
    assert desk.written == {"lit": "li", "café": "tafe"}


PRESSES = [
    scoring.accept,
    scoring.back,
    scoring.reduce_clusters,
    scoring.clear_errors,
    *(lambda sheet, action=action: sheet.do(action) for action in (Hold(), Repeat(), Skip())),
    *(lambda sheet, digit=digit: scoring.press_digit(sheet, digit) for digit in range(1, 10)),
]


@settings(max_examples=60, deadline=None, derandomize=True, phases=[Phase.generate])
@given(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=4, unique=True),
    st.lists(st.sampled_from(PRESSES), min_size=10, max_size=40),
)
def test_any_keys_change_only_the_word_on_the_screen(words, presses):
    sheet = Sheet(Setup(1, date.today(), tuple(words)))
    for press in presses:
        before = sheet.state
        try:
            sheet = press(sheet)
        except RefusalError:
            continue
        changed = {word for word in words if before.said.get(word) != sheet.state.said.get(word)}
        assert changed <= set(words[before.at : before.at + 1])
        assert not sheet.state.skipped & sheet.state.said.keys()
    assert Sheet.replay(sheet.setup, sheet.actions) == sheet


def test_a_screening_is_resumed_and_a_paper_form_takes_its_own_day(tmp_path):
    desk = Desk(tmp_path)
    desk.keys("  ")
    clinic = Clinic(School(tmp_path / "preau.sqlite3"))
    assert screenings.start(clinic, desk.child, date.today()) == desk.id
    last_year = date.today() - timedelta(365)
    screenings.start(clinic, desk.child, last_year)
    assert [(done.day, done.noted) for done in screenings.of(clinic, desk.child)] == [(last_year, 0), (date.today(), 2)]
    for day in (date.today() + timedelta(1), date.today() - timedelta(6 * 365)):
        with pytest.raises(RefusalError):
            screenings.start(clinic, desk.child, day)


def test_the_ticked_suggestions_become_the_targets_and_her_other_settings_stay(tmp_path):
    desk = Desk(tmp_path)
    score_a_child_who_fronts_and_reduces(desk)
    before = Targets((PhonemeCard("s"),), avoid=("ch",), syllables=(1, 2), adult=True)
    desk.clinic.set_targets(desk.child, before)
    with pytest.raises(RefusalError):
        screenings.adopt(desk.clinic, desk.child, desk.done.profile, [])
    screenings.adopt(desk.clinic, desk.child, desk.done.profile, ["k", "tr"])
    cards = (PhonemeCard("k", ("start", "middle", "end")), PhonemeCard("tr", ("start", "middle")))
    expected = replace(before, cards=cards, avoid=("t",), contrasts=(("k", "t"), ("tr", "t")))
    assert desk.clinic.patient(desk.child).targets == expected
    screenings.adopt(desk.clinic, desk.child, desk.done.profile, desk.done.profile.targets)
    assert desk.school.live.open(desk.clinic.resume(desk.child)).now().state.queue


def test_screenings_are_behind_the_lock_and_go_with_their_patient(tmp_path):
    desk = Desk(tmp_path)
    other = desk.clinic.admit("Inès")
    with pytest.raises(RefusalError):
        screenings.delete(desk.clinic, other, desk.id)
    screenings.delete(desk.clinic, other, screenings.start(desk.clinic, other, date.today()))
    assert [saved.id for saved in desk.school.games.all()] == [desk.id]
    assert desk.school.games.unfinished() == []
    desk.school.lock.change("un mot de passe")
    with pytest.raises(RefusalError, match="locked"):
        screenings.of(desk.clinic, desk.child)
    Clinic(desk.school, desk.school.lock.sign_in("un mot de passe")).erase(desk.child)
    assert desk.school.games.all() == []


def test_a_backup_brings_a_screening_to_another_computer(tmp_path):
    desk = Desk(tmp_path / "office", "café", "chat")
    desk.keys("a111")
    desk.do("pick", heard=said.distorted("ʃ", "lateral"))
    home = School(tmp_path / "home" / "preau.sqlite3")
    clinic = Clinic(home)
    clinic.admit("Inès")
    restoring.restore(home, backups.back_up(desk.school).data)
    (child,) = (child for child, name in clinic.everyone().items() if name == "Zéphyrin")
    assert screenings.of(clinic, child) == [desk.done]
