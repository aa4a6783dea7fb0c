import re

import pytest

from engine.errors import RefusalError
from engine.phonics import codes, judge, lists, pictures, sets
from engine.phonics.own import NO_OWN_WORDS
from engine.printing.orders import Order
from engine.printing.paper import Box, Paper
from tests.printing.reading import pages

CH_S = sets.of_sounds("ch / s", ["ch", "s"]).cards


@pytest.mark.parametrize(("document", "page_count"), [("cards", 2), ("pairs", 3), ("lotto", 3), ("where", 8)])
def test_each_print_holds_its_words(document, page_count):
    order = Order(document, "ch / s", CH_S, "CM")
    printed = pages(order.pdf("fr"))
    assert len(printed) == page_count
    letters = "".join("".join(printed).split())
    assert all(item.word.word.replace(" ", "") in letters for tile in order.tiles() for item in tile)


def test_a_card_for_one_of_two_confused_sounds_never_holds_the_other():
    for (item,) in Order("cards", "", CH_S, count=60).tiles():
        assert judge(item.word.word, item.sound, item.position, strict=True).status == "yes"
        assert judge(item.word.word, "s" if item.sound == "ch" else "ch").status == "no"


def listed(*words):
    return tuple(lists.read(words, NO_OWN_WORDS)[0])


@pytest.mark.parametrize("sound", ["p", "ch", "ou", "i", "r", "tr"])
def test_the_listening_sheet_has_pictures_without_the_sound_and_crosses_on_the_key_alone(sound):
    order = Order("where", "", sets.of_sounds(sound, [sound]).cards, count=12)
    items = [item for (item,) in order.tiles()]
    assert [any(item.by_syllable) for item in items] == [judge(i.word.word, sound).status == "yes" for i in items]
    assert sum(not any(item.by_syllable) for item in items) == 3
    assert [page.count("X") for page in pages(order.pdf("fr"))] == [0, sum(sum(item.by_syllable) for item in items)]


@pytest.mark.parametrize(
    ("sound", "word", "boxes"),
    [
        ("ui", "nuit", "x"), ("ui", "parapluie", "..x"), ("ui", "nuage", "."), ("ui", "cuillère", "x."),
        ("p", "papillon", "xx."), ("l", "école", ".x"), ("ch", "vache", "x"), ("o", "chocolat", "xx."),
    ],
)  # fmt: skip
def test_there_is_a_box_for_each_spoken_syllable(sound, word, boxes):
    ((item,),) = Order("where", "", (sets.PhonemeCard(sound),), words=listed(word)).tiles()
    assert "".join(".x"[heard] for heard in item.by_syllable) == boxes


def test_ui_is_the_whole_group_on_paper():
    ends = Order("cards", "", (sets.PhonemeCard("ui", ("end",)),)).tiles()
    assert {"fruit", "pluie"} <= {item.word.word for (item,) in ends}
    assert {run.text for (item,) in ends for run in item.letters if run.role == "sound"} == {"ui"}


def test_two_sounds_get_a_page_each_which_names_no_pictures_sound():
    sheets = pages(Order("where", "", CH_S, count=12).pdf("fr"))[:2]
    assert [(page.count("[ch]"), page.count("[s]")) for page in sheets] == [(1, 0), (0, 1)]


def test_a_list_picks_nothing_out_unasked_and_what_is_left_out_is_said():
    words = listed(*list(pictures.by_word())[:30])
    lotto = Order("lotto", "", (), words=words)
    assert not any(run.role == "sound" for (item,) in lotto.tiles() for run in item.letters)
    assert all(word.word in lotto.left_out()[0].fr for word in words[24:])
    where = Order("where", "", (sets.PhonemeCard("i"),), words=listed("lit", "piano", "chat", "kiwi"))
    assert ([item.word.word for (item,) in where.tiles()], "piano" in where.left_out()[0].fr) == (
        ["lit", "chat", "kiwi"],
        True,
    )
    assert "sur 240" in Order("cards", "", CH_S[:1], count=240).left_out()[0].fr


@pytest.mark.parametrize("sound", ["k", "s", "t", "r", "f"])
def test_cards_start_with_short_words_without_clusters(sound):
    for (item,) in Order("cards", "", (sets.PhonemeCard(sound),), "GS", 12).tiles():
        assert len(item.by_syllable) <= 2 and not re.search(f"[{codes.CONSONANTS}]{{2}}", item.word.sounds), item.word


def test_the_whole_deck():
    printed = "\n".join(pages(Order("deck", "", sets.standard_cards(), with_topics=True).pdf("fr")))
    assert printed.count("Tic tac…") == 6
    assert all(title in printed for title in ("Les animaux", "La ferme", "TAC", "BOUM", "Boum", "Sylvie Barc"))


def test_a_list_prints_words_that_have_no_picture():
    known, unknown = lists.read(["un chat", "chimère", "chapimou"], NO_OWN_WORDS)
    assert ([tile[0].word.word for tile in Order("cards", "", CH_S, words=tuple(known)).tiles()], unknown) == (
        ["chat", "chimère"],
        ["chapimou"],
    )
    with pytest.raises(RefusalError, match="at least 8"):
        Order("lotto", "", CH_S, words=tuple(known)).tiles()


@pytest.mark.long
def test_every_picture_can_be_printed():
    paper = Paper("", "fr")
    for box, code in paper.cards(sorted(set(pictures.for_pairs().values())), 10, 14):
        paper.picture(box, code)
    assert len(pages(paper.finish())) >= 5


@pytest.mark.parametrize(
    "name", ["<b>x</b> **x** =1+1", "Łukasz", "Ngọc", "Мария", "Ελένη", "李明", "민준", "ተስፋ", "محمد", "שרה"]
)
def test_a_name_prints_as_typed_in_any_alphabet(name):
    paper = Paper("", "fr")
    paper.page()
    paper.line(Box(10, 50, 150, 10), name, 14)
    assert set(name) <= set(pages(paper.finish())[0])
