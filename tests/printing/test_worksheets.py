import pytest

from engine.errors import RefusalError
from engine.phonics import judge, lists, pictures, sets
from engine.phonics.own import NO_OWN_WORDS
from engine.printing.orders import Order
from engine.printing.paper import Box, Paper
from tests.printing.reading import pages

CH_S = sets.of_sounds("ch / s", ["ch", "s"]).cards


@pytest.mark.parametrize(("document", "page_count"), [("cards", 2), ("pairs", 3), ("lotto", 3), ("where", 4)])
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


def test_the_listening_sheet_has_one_answer_for_each_word_and_shows_it_on_the_key_alone():
    order = Order("where", "", sets.of_sounds("p", ["p"]).cards, count=12)
    for (item,) in order.tiles():
        assert [p for p in ("start", "middle", "end") if judge(item.word.word, "p", p).status == "yes"] == [
            item.position
        ]
    assert [page.count("X") for page in pages(order.pdf("fr"))] == [0, 12]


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


def test_every_picture_can_be_printed():
    paper = Paper("", "fr")
    for box, code in paper.cards(sorted(set(pictures.by_word().values())), 10, 14):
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
