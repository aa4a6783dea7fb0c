import json

import pytest

from engine.errors import RefusalError
from engine.files import phoneme_sets
from engine.phonics import sets
from engine.phonics.sets import PhonemeCard, PhonemeSet

MINE = PhonemeSet("Séance du jeudi", (PhonemeCard("è", ("middle",), strict=True), PhonemeCard("str")))


def test_a_set_exports_and_imports():
    assert phoneme_sets.read(phoneme_sets.dump(MINE)) == MINE
    assert phoneme_sets.read(phoneme_sets.dump(MINE).decode().encode("utf-16")) == MINE


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cards": [{"sound": "xyz"}]}, "cards.1.sound: Unknown sound 'xyz'"),
        ({"cards": [{"sound": "a", "positions": ["top"]}]}, "cards.1.positions.1"),
        ({"cards": [{"sound": "a"}, {"sound": "A"}]}, "twice"),
        ({"cards": []}, "cards: it needs at least 1"),
        ({"name": " "}, "name: it is empty"),
        ({"version": 2}, "newer"),
        ({"format": "preau/scenario"}, "not a Préau phoneme set"),
    ],
)
def test_a_bad_set_is_refused_with_its_field(change, cause):
    with pytest.raises(RefusalError, match=cause):
        phoneme_sets.read(json.dumps(json.loads(phoneme_sets.dump(MINE)) | change).encode())


def test_saving_never_overwrites_another_set(store):
    store.sets.save("A", MINE)
    store.sets.save("B", MINE)
    with pytest.raises(RefusalError, match="taken"):
        store.sets.save("A", MINE, replacing="B")
    store.sets.save("C", MINE, replacing="B")
    assert store.sets.all() == {"A": MINE, "C": MINE}


def test_the_progression_follows_the_teacher_s_order(store):
    def first_period():
        return [card.sound for card in sets.by_period(store.progression().by_period, "fr")[0].cards]

    assert first_period() == ["a", "é", "i", "o", "u", "l", "r", "f", "j", "ou", "eu"]
    store.settings.put("progression", {"ch": 1, "j": 3})
    assert {"ch", "j"} & set(first_period()) == {"ch"}
