from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from engine import reading
from engine.errors import RefusalError
from engine.pack import contents, dictation, marking, pack
from engine.phonics import pictures, spelling_lessons
from engine.practice.slates.series import Credit, Mark
from engine.printing.pack import pack_pdf
from engine.printing.school_paper import start_of
from engine.reading import days, library
from engine.reading.decodable import Knowledge
from engine.reading.pack_choices import PARTS, PackChoices
from engine.reading.progression import Progression
from tests.printing.reading import pages

LABELS = list(spelling_lessons.lessons())
PASTED = "a i l r o é u f m e s ch v p t ou n d b j on om c an am en em"
ITEMS = st.lists(st.text("abcde", min_size=1, max_size=3), unique=True, max_size=30)


def week_of(order, last, length):
    place = order.index(last) + 1
    return Progression(dict.fromkeys(order, 1), last, joined=tuple(order[max(0, place - length) : place][1:]))


def by_day(made):
    """All that a child must read or write, with the day on which it is handed out."""
    week = [entry.day for entry in made.dictations]
    first_day = {label: at for at, day in enumerate(week) for label in day.new}
    for at, (sheets, dictated, homework) in enumerate(zip(made.reading, made.dictations, made.homework, strict=True)):
        yield from ((at, item) for sheet in (*sheets, homework) for item in sheet.to_read)
        yield from ((at, item) for items in dictated.grades.values() for item in items)
    for poster, written, cursive in zip(made.posters, made.written, made.cursive, strict=True):
        at = first_day[poster.spelling]
        yield from ((at, word) for word, letters in poster.examples.items() if letters)
        yield from ((at, item) for block in written.blocks for item in block.to_read)
        yield from ((at, model) for models in cursive.models for model in models)


def check(method):
    made = pack.make(method)
    week = method.of_the_week
    introduced = [label for entry in made.dictations for label in entry.day.new]
    assert introduced == list(week)
    for at, item in set(by_day(made)):
        to_come = {label for entry in made.dictations[at + 1 :] for label in entry.day.new}
        known = replace(method.knowledge, labels=method.knowledge.labels - to_come)
        assert library.fits(item, known), (week, at, item)
    for sheet in (*(sheet for sheets in made.reading for sheet in sheets), *made.homework):
        assert sheet.to_read or sheet.to_spot, week
        assert all(map(pictures.of, sheet.to_match))
    assert all(written.blocks or written.to_spot for written in made.written)
    return made


@pytest.mark.long
@settings(max_examples=10, phases=[Phase.generate], deadline=None, derandomize=True)
@given(st.permutations(LABELS), st.integers(0, len(LABELS) - 1), st.integers(1, 4))
def test_any_order_gives_a_pack_and_all_that_is_read_is_decodable_that_day(order, place, length):
    check(week_of(order, order[place], length))


@given(ITEMS, st.integers(1, 8))
def test_no_item_of_the_day_before_comes_back_where_there_are_enough(pool, count):
    dealt = days.deal([pool] * 4, count)
    assert all(len(set(items)) == min(count, len(pool)) for items in dealt)
    if len(pool) >= 2 * count:
        assert all(set(before).isdisjoint(after) for before, after in pairwise(dealt))


@given(ITEMS, st.integers(1, 8), ITEMS)
def test_a_swap_takes_one_item_out_and_moves_no_other(pool, count, swapped):
    for done in range(len(swapped)):
        before, after = (days.deal([pool] * 4, count, swapped[:end]) for end in (done, done + 1))
        for old, new in zip(before, after, strict=True):
            assert set(new).isdisjoint(swapped[: done + 1])
            assert [item for item in new if item in old] == [item for item in old if item != swapped[done]]


def test_three_spellings_come_one_a_day_and_the_last_day_has_them_all():
    made = check(week_of(reading.taught(), "t", 3))
    assert [sheets[0].spellings for sheets in made.reading] == [("ch",), ("p",), ("t",), ("ch", "p", "t")]


def test_a_tile_that_cannot_be_read_alone_is_not_offered():
    check(Progression().at("ein"))


def test_a_full_week_has_new_items_and_pictures_on_every_sheet():
    made = check(Progression().at("an"))
    for before, after in pairwise(made.reading):
        for yesterday, today in zip(before, after, strict=True):
            assert today.to_match
            assert set(yesterday.to_read) & set(today.to_read) <= set(today.sections.get("sight", ()))


def test_a_swapped_item_leaves_every_page():
    method = Progression().at("an")
    made = pack.make(method)
    listed = contents.of_a_day(made, 0) | contents.of_the_other_pages(made)
    assert listed["pack_part.dictation"] == made.dictations[0].grades
    swapped = [items[end] for rows in listed.values() for items in rows.values() for end in (0, -1)]
    after = pack.make(method, swapped=swapped)
    # The words of a sentence are not judged one by one, even as tiles.
    in_sentences = " ".join(contents.of_the_other_pages(after)["pack_part.written"]["sentence"]).split()
    assert {item for _, item in by_day(after)} & set(swapped) <= set(in_sentences)


def test_the_first_week_has_hearing_spotting_and_writing_and_homework_has_pictures():
    made = check(Progression().at("a"))
    assert all(sheet.to_hear and sheet.to_spot for sheets in made.reading for sheet in sheets)
    assert all(sheet.to_hear and sheet.to_read for sheet in made.homework)
    printed = pages(pack_pdf(made, PackChoices(), "fr"))
    assert len(printed) == 1 + 4 * 3 + 2 + 1 + 1 + 2
    assert "Pour les parents" in printed[-3]
    assert "Dictées" in printed[-2]
    assert "corrigé" in printed[-1]


def test_only_the_ticked_parts_are_printed():
    made = pack.make(Progression().at("a"))
    assert len(pages(pack_pdf(made, PackChoices(left_out=PARTS[1:]), "en"))) == 1
    with pytest.raises(RefusalError):
        pack_pdf(made, PackChoices(left_out=PARTS), "fr")


def test_every_spelling_has_a_place_for_its_starting_dot():
    for label in spelling_lessons.lessons():
        assert all(map(start_of, spelling_lessons.letters_of(label).split()))


def test_choices_are_kept_by_class(store):
    first, second = (store.classes.create(name, ["Léa"]) for name in ("CP", "CE1"))
    store.keep_pack_choices(first, PackChoices(ruling=2.5).swapping("roue"))
    assert store.pack_choices(first) == PackChoices(ruling=2.5, swapped=("roue",))
    assert store.pack_choices(second) == PackChoices()


def test_the_missed_words_of_a_dictation_count_as_writing(store):
    class_id = store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    lea, noe, zoe = children = list(store.classes.children(class_id))
    dictated = dictation.dictations(days.of_the_week(Progression().at("an")), ())[0]
    series = marking.series(dictated, children, absent=[zoe])
    word = dictated.grades["word"][0]
    at = [item.prompt.item for item in series.items].index(word)

    marked = series.do(Mark(at, 0)).do(Credit((at,)))
    assert [(one.child, one.skill, one.item, one.result) for one in marked.attempts] == [
        (lea, "writing", word, "missed"),
        (noe, "writing", word, "alone"),
    ]
    assert marking.launch(store, class_id, series, "Dictée") == marking.launch(store, class_id, series, "Dictée")


@cache
def pack_of(*week):
    return check(week_of(PASTED.split(), week[-1], len(week)))


def holds_one_of(labels, item):
    return any(library.fits(item, Knowledge.of(LABELS), label) for label in labels)


def test_a_rare_spelling_is_made_up_with_the_weeks_others_only():
    made = pack_of("an", "am", "en", "em")
    blocks = [block for sheet in made.written for block in sheet.blocks if block.task != "listen"]
    items = [asked.prompt.item for block in blocks for asked in block.questions]
    items += [word for sheets in made.reading for sheet in sheets for word in sheet.to_match]
    assert items
    for sheet in made.written:
        first_items = (block.questions[0].prompt.item for block in sheet.blocks if block.task != "listen")
        assert all(holds_one_of([sheet.spelling], item) for item in first_items)
    assert [item for item in items if not holds_one_of(made.spellings, item)] == []


def test_a_day_that_goes_over_two_spellings_gives_the_latest_at_least_half():
    made = pack_of("t", "ou")
    easy = made.reading[-1][0]
    for items in (*made.dictations[-1].grades.values(), easy.sections["syllable"], easy.sections["word"]):
        assert 2 * sum("ou" in item for item in items) >= len(items), items
    assert made.dictations[-1].grades["sentence"] != made.dictations[0].grades["sentence"]


@pytest.mark.parametrize("week", [("t", "ou"), ("an", "am", "en", "em")])
def test_the_easiest_sheets_have_no_double_consonant_and_no_long_word(week):
    items = [item for easy, _, _ in pack_of(*week).reading for item in easy.to_read]
    assert [item for item in items if len(item) > 6 or any(a == b for a, b in pairwise(item))] == []
