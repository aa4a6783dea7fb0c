"""Expected values come from "Judging a sound" in docs/rules.md."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.phonics import judge, judge_theme, lexicon
from engine.phonics.own import OwnWord, OwnWords, read_pronunciation
from engine.phonics.sounds import POSITIONS, card_names


def cases(text):
    return [line.split() for line in text.replace("\n", ",").split(",") if line.strip()]


@pytest.mark.parametrize(
    ("word", "sound", "position"),
    cases("""
    loup ou end, tabac a end, table l end, table bl end, photo f start, ciel s start, oiseau o end
    pomme o anywhere, peur eu anywhere, feu eu end, brun in end, fils s end, fils l end, couvent an end, couvent v end
    maison é anywhere, maison è anywhere, essayer è start, lait é end, lait è end, jouet é end, chantaient é end
    taxi k anywhere, taxi s anywhere, roi oi end, roi a end, nuit u anywhere, oui ou start, piano i anywhere
    le eu end, petit eu anywhere, vendredi eu anywhere, premier eu anywhere, pâté é end
    fille ill end, yaourt ill start, avion ill middle, montagne gn end, second g anywhere, femme a anywhere
    faux o end, vrai è end, nan an end, marin in end, sers r end, talisman an end, blanche ch end, probable bl end
    ananas s end, ananas a end, tourisme s anywhere, prévenir é anywhere
    est è end, les é end, les è end, palmeraie è end, châtié t anywhere, quadruple u anywhere, fixette s anywhere
    airbags g end, charmilles ill end, ambitieuses s anywhere, cookies i end, oeufs eu end, boeufs eu end
    """),
)
def test_the_judge_hears(word, sound, position):
    assert judge(word, sound=sound, position=position).status == "yes"


@pytest.mark.parametrize(
    ("word", "sound", "position"),
    cases("""
    chat k start, chat t end, maison s anywhere, maison a anywhere, pont n anywhere, ville ill anywhere
    bébé è anywhere, mer é anywhere, école è anywhere, prévenir è anywhere, net é anywhere
    roi ou anywhere, loin ou anywhere, soleil i anywhere, crayon i anywhere, samedi eu anywhere, table eu anywhere
    pâte é end, chat ch middle, vache ch start, pont o anywhere, talent l end, porter r end
    démangeaisons i anywhere, patriarches k end, cow-boys z end, termitières s anywhere, devons é anywhere
    """),
)
def test_the_judge_does_not_hear(word, sound, position):
    assert judge(word, sound=sound, position=position).status == "no"


@pytest.mark.parametrize(("word", "sound"), cases("maison é, lait é, nuit u, oui ou, piano i, petit eu, brun in"))
def test_a_therapist_can_switch_the_tolerances_off(word, sound):
    assert (judge(word, sound).status, judge(word, sound, strict=True).status) == ("yes", "no")


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("ÉCOLE", "école"),
        ("ecole", "école"),
        (unicodedata.normalize("NFD", "école"), "école"),
        ("  l’école ! ", "école"),
        ("« un chat »", "chat"),
        ("de la farine", "farine"),
        ("l'arme", "arme"),
        ("coeur", "cœur"),
        ("Œuf", "œuf"),
        ("moelle", "moelle"),
        ("arc en ciel", "arc-en-ciel"),
        ("portemonnaie", "porte-monnaie"),
        ("aujourd’hui", "aujourd'hui"),
        ("pommes de terre", "pommes de terre"),
        ("élêve", "élève"),
        ("lea", "Léa"),
        ("espagne", "Espagne"),
        ("marseille", "Marseille"),
        ("wifi", "wifi"),
        ("maitresse", "maitresse"),
        ("ognon", "ognon"),
        ("nénufar", "nénufar"),
    ],
)
def test_words_are_taken_as_people_type_them(typed, understood):
    verdict = judge(typed, "a")
    assert verdict.word == understood
    assert verdict.status != "unknown"


@pytest.mark.parametrize("typed", ["", "  ", "123", "blorf", "girafé", "chat blorf", "c h a t", "a" * 100_000])
def test_anything_else_is_unknown_whatever_its_guess(typed):
    assert judge(typed, "a").status == "unknown"


@pytest.mark.parametrize(
    ("typed", "meant"), cases("éléfan éléphant, bato bateau, jirafe girafe, mézon maison, wazo oiseau")
)
def test_an_unknown_word_gets_close_spellings(typed, meant):
    assert meant in judge(typed, "a").suggestions


def test_a_verdict_explains_and_marks_the_letters():
    verdict = judge("fourchette", "ch", "start")
    assert verdict.explain() == "On entend [ch], mais au milieu."
    assert verdict.letters == (("four", "plain"), ("ch", "sound"), ("ett", "plain"), ("e", "silent"))
    assert ">ch</span>" in verdict._repr_html_()
    assert "<b" not in judge("<b>x", "a")._repr_html_().replace("<br>", "")


def test_with_no_alignment_nothing_is_marked():
    verdict = judge("TGV", "v")
    assert (verdict.status, verdict.letters) == ("yes", (("TGV", "plain"),))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("chat", "xyz"), "xyz"), (("chat", "a", "top"), "top"), ((None, "a"), "None"), (("chat", ["a"]), "sound")],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        judge(*arguments)


@given(st.text(max_size=30), st.sampled_from(card_names()), st.sampled_from(POSITIONS))
def test_any_text_gets_a_verdict(typed, sound, position):
    verdict = judge(typed, sound, position)
    assert "".join(run.text for run in verdict.letters) == verdict.word
    assert verdict.explain("fr") != verdict.explain("en")


@given(st.integers(0, 60_000), st.sampled_from(card_names()))
def test_anywhere_means_start_middle_or_end(row, sound):
    word = lexicon.shown()["word"][row].as_py()
    start, middle, end, anywhere = (judge(word, sound, place).status == "yes" for place in POSITIONS)
    assert anywhere == (start or middle or end)
    assert judge(word, sound, strict=True).status == "no" or anywhere


@pytest.mark.parametrize(
    ("word", "theme", "letter", "status"),
    cases("""
    lapin animaux l yes, lapines animaux l yes, chevaux animaux c yes, hirondelles animaux h yes, école ecole e yes
    œuf aliments o yes, boulangère metiers b yes, tracteur ferme t yes, yeux corps y yes
    lapin animaux m no, blorf animaux l no, lit animaux l unknown, lorf animaux l unknown, boucher corps b unknown
    """),
)
def test_themes(word, theme, letter, status):
    assert judge_theme(word, theme=theme, letter=letter).status == status


def test_a_theme_names_a_bad_argument():
    with pytest.raises(ValueError, match="fusées"):
        judge_theme("lapin", "fusées", "l")
    with pytest.raises(ValueError, match="one letter"):
        judge_theme("lapin", "animaux", "la")


def test_a_word_of_the_class_list_stands_only_where_it_was_accepted():
    own = OwnWords({"chapimou": OwnWord("chapimou", fits=("ch/start", "animaux"))})
    assert judge("Chapimou", "ch", "anywhere", own=own).status == "yes"
    assert judge("chapimou", "ou", "end", own=own).status == "unknown"
    assert judge_theme("chapimou", "animaux", "c", own=own).status == "yes"


@pytest.mark.parametrize("typed", ["ch a p i m ou", "cha-pi-mou", "/ʃa.pi.mu/"])
def test_a_word_given_a_pronunciation_is_judged_like_any_other(typed):
    own = OwnWords({"chapimou": OwnWord("chapimou", read_pronunciation(typed))})
    assert judge("chapimou", "ou", "end", own=own).letters[-1] == ("ou", "sound")
    assert judge("chapimou", "k", own=own).status == "no"
