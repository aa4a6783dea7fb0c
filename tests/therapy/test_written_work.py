import random
from collections import Counter

import pytest

from engine.activity import HOST, Viewer
from engine.errors import RefusalError
from engine.exercises import registry, written_contrast
from engine.exercises.assignment import Assignment
from engine.exercises.written_contrast import Contrast
from engine.pack import contrast_sheet
from engine.phonics import judge, lexicon
from engine.phonics.own import NO_OWN_WORDS
from engine.practice.written import dealing, judging
from engine.practice.written.choice import CHOICES, Choice, every_exercise
from engine.practice.written.series import Item
from engine.printing import written_sheet
from engine.printing.school_paper import SchoolPaper
from engine.school import School
from engine.school.clinic import Clinic
from engine.school.written_record import WrittenRecord
from engine.store.exchange import backups, restoring
from tests.conftest import press
from tests.printing.reading import pages
from tests.therapy.test_visits import K


def only(*names, sides=("b", "d"), level="word"):
    return Choice(sides, level, tuple(exercise.name for exercise in every_exercise() if exercise.name not in names))


def patient(store, choice, name="Zéphyrin"):
    clinic = Clinic(store)
    work = WrittenRecord(clinic, clinic.admit(name))
    work.choose(choice)
    return work


def places(item, tiles):
    picked = []
    for tile in tiles:
        picked.append(next(at for at, one in enumerate(item.prompt.choices) if one == tile and at not in picked))
    return picked


def right_pick(item):
    return places(item, item.exercise.right_tiles(item.prompt.item, Assignment()) or [item.prompt.answer])


def play(live, misses=lambda item: False):
    while item := live.now().item:
        picked = right_pick(item)
        press(live, "answer", picked=[1 - picked[0]] if misses(item) else picked, seconds=2)
        press(live, "next")


@pytest.mark.parametrize("deal", [dealing.for_the_screen, contrast_sheet.deal])
@pytest.mark.parametrize("sides", [("b", "d"), ("f", "v"), ("m", "n"), ("ch", "j"), ("ou", "on")])
def test_every_exercise_asks_both_sides_equally_and_what_is_wrong_holds_the_other(sides, deal):
    items = deal(Choice(sides, "sentence"), random.Random(1))
    asked = Counter((item.exercise_name, item.contrast.asked) for item in items)
    for exercise in registry.offered_in("practice"):
        assert asked[exercise.name, sides[0]] == asked[exercise.name, sides[1]] > 0
    for item in items:
        prompt, ours, theirs = item.prompt, item.contrast.asked, item.contrast.other
        right = item.exercise.right_tiles(prompt.item, Assignment()) or [prompt.answer]
        wrong = list(Counter(prompt.choices) - Counter(right))
        assert wrong and judging.on_screen(item, right_pick(item), 1).is_right
        if item.exercise.skill == "listening":
            heard = [[judge(word, sound, "anywhere").status for sound in (ours, theirs)] for word in (*right, *wrong)]
            assert heard == [["yes", "no"]] + [["no", "yes"]] * len(wrong)
        else:
            assert ours in prompt.answer and all(theirs in choice for choice in wrong)


def test_an_order_of_letters_is_opposed_to_the_same_letters_in_the_other_order():
    bra = Contrast("bra", "bar")
    assert written_contrast.opposed("fromage", bra, "word").wrong == "formage"
    assert written_contrast.opposed("porte", bra.reversed, "word").wrong == "prote"
    assert [written_contrast.opposed(word, bra, "word") for word in ("porte", "rame", "carotte")] == [None] * 3
    for item in dealing.for_the_screen(only("close", "gap", "letters", sides=("bra", "bar")), random.Random(2)):
        first, second = item.prompt.choices
        assert first != second and sorted(first) == sorted(second)


@pytest.mark.parametrize("sides", [("o", "au"), ("é", "è"), ("an", "am")])
def test_spellings_that_the_ear_cannot_tell_apart_are_asked_in_words_alone_and_never_against_a_word(sides):
    assert dealing.possible(Choice(sides, "syllable")) == []
    for item in dealing.for_the_screen(only("close", sides=sides), random.Random(3)):
        assert [choice for choice in item.prompt.choices if lexicon.readings(choice)] == [item.prompt.answer]


def test_an_exercise_that_has_nothing_says_why(store):
    assert (
        "Nothing to ask on bra / bar" in dealing.why_not(registry.named("listening"), Contrast("bra", "bar"), "word").en
    )
    assert dealing.why_not(registry.named("gap"), Contrast("b", "d"), "syllable").en == "Above this level"
    work = patient(store, only("gap", level="syllable"))
    with pytest.raises(RefusalError, match="None of the chosen exercises"):
        work.new_series()
    with pytest.raises(RefusalError, match="not written the same"):
        Choice(("s", "s [z]"))


@pytest.mark.parametrize(
    ("sides", "word", "tiles", "built", "is_a_confusion"),
    [
        (("b", "d"), "bol", "lbdo", "dol", True),
        (("b", "d"), "bol", "lbdo", "blo", False),
        (("bra", "bar"), "frigo", "gofir", "firgo", True),
        (("bra", "bar"), "frigo", "gofir", "frogi", False),
    ],
)
def test_a_word_built_wrong_is_a_confusion_only_if_it_has_the_other_side(sides, word, tiles, built, is_a_confusion):
    contrast = Contrast(*sides)
    prompts = registry.named("build_word").on_a_contrast(contrast, "word", random.Random(0))
    item = Item("build_word", next(prompt for prompt in prompts if prompt.item == word), contrast)
    assert sorted(item.prompt.choices) == sorted(tiles)
    answer = judging.on_screen(item, places(item, built), 1)
    assert (answer.is_right, answer.is_a_confusion) == (False, is_a_confusion)


def test_the_record_says_what_was_confused_and_the_speech_work_does_not_move(store):
    work = patient(store, only("gap"))
    clinic, child = Clinic(store), work.child
    clinic.set_targets(child, K)
    before = clinic.brief(child)
    play(store.live.open(work.new_series()), lambda item: item.contrast.asked == "b")
    _, (_, contrast, exercise, right, errors) = work.table("en")
    assert (contrast, exercise, right) == ("b / d on screen", "The missing letters (words)", "8 / 16")
    assert errors.startswith("d instead of b, 8 times (") and "b instead" not in errors
    assert (clinic.history(child).rows, clinic.brief(child), clinic.class_games(child)) == ([], before, [])
    assert store.games.of_classes() == store.games.unfinished() == []


def test_a_series_is_taken_up_again_and_its_screen_is_not_sent_the_answer(store):
    work = patient(store, only("close"))
    live = store.live.open(game_id := work.new_series())
    assert live.activity.view(live.now(), Viewer(HOST, "fr", str), live.surroundings())["shown"]["answer"] is None
    for picked in ([], [2], [-1], [0, 1]):
        with pytest.raises(RefusalError):
            press(live, "answer", picked=picked)
    press(live, "answer", picked=[0])
    with pytest.raises(RefusalError):
        press(live, "answer", picked=[1])
    assert (work.unfinished().id, work.series(game_id)) == (game_id, live.now())
    work.choose(only("gap"))
    assert work.unfinished() is None


def test_a_sheet_has_a_key_and_counts_once_it_is_marked(store):
    work = patient(store, only("build_word", "puzzle"))
    items = work.series(game_id := work.new_series(is_on_paper=True)).setup.items
    printed = {}
    for is_key in (False, True):
        paper = SchoolPaper("b / d", "fr")
        parts = [part.rows for part in contrast_sheet.parts(items, NO_OWN_WORDS)]
        written_sheet.draw_parts(paper, "b / d", "Zéphyrin", parts, 3, is_key)
        printed[is_key] = " ".join(pages(paper.finish())).split()
    pictured = [item.prompt.item for item in items if item.exercise_name == "puzzle"]
    assert all(printed[True].count(word) > printed[False].count(word) > 0 for word in pictured)
    assert work.table("fr") == []
    work.mark(game_id, [0, 1, 2])
    work.mark(game_id, [0])
    assert [row[3] for row in work.table("fr")[1:]] == ["11 / 12", "12 / 12"]
    work.delete_series(game_id)
    assert work.table("fr") == []


def test_written_work_is_backed_up_merged_locked_and_erased(store, tmp_path):
    choice = only("close", sides=("f", "v"))
    work = patient(store, choice)
    play(store.live.open(work.new_series()), lambda item: item.contrast.asked == "v")
    school = School(tmp_path / "other" / "preau.sqlite3")
    there = Clinic(school)
    twin = there.admit("Zéphyrin B.")
    for _ in range(2):
        restoring.restore(school, backups.back_up(store).data)
    (restored,) = there.everyone().keys() - {twin}
    there.merge(twin, restored)
    merged = WrittenRecord(there, twin)
    assert (merged.table("fr"), merged.choice()) == (work.table("fr"), choice)
    there.erase(twin)
    assert (school.games.all(), school.database.rows("SELECT * FROM attempts"), school.shelf(CHOICES).all()) == (
        [],
        [],
        {},
    )
    store.lock.change("cabinet-2027")
    for use in (work.choice, work.all_series, work.new_series, lambda: work.table("fr")):
        with pytest.raises(RefusalError, match="is locked"):
            use()
