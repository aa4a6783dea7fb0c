import pytest

from engine.texts import text

ELIDED = ["Inès", "Émile", "E\u0301lise", "Anaïs", "Œdipe", "Oumar", "Yves", "Ylan", "Hélène", "Hugo", "hiver"]
WHOLE = ["Léa", "Yanis", "Youssef", "Hakim", "Hamza", "hibou", "héros", "Ouassim", "onze", "11", "E:\\", "{name}", ""]


@pytest.mark.parametrize("name", ELIDED + WHOLE)
def test_de_and_que_lose_their_e_before_a_vowel_sound(name):
    de, que = ("d’", "qu’") if name in ELIDED else ("de ", "que ")
    assert text("projector.their_turn", "fr", name=name) == f"Au tour {de}{name}"
    assert text("projector.their_turn", "en", name=name) == f"{name}'s turn"
    assert text("restore.same_child", "fr", other=name) == f"même enfant {que}{name}"


def test_a_spelling_is_not_elided():
    assert text("written.confused", "fr", taken="on", right="ou", n=2, items="").startswith("on au lieu de ou")
