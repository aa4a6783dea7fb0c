import unicodedata

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from engine import reading
from engine.phonics import spelling_lessons
from engine.reading import pasted_order
from engine.reading.progression import Progression

LABELS = list(spelling_lessons.lessons())


def weeks(text):
    return " / ".join(", ".join(week.spellings) for week in pasted_order.read(text).named)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Semaine 1 : A, I\r\nS2 - le son [l] et [r]", "a, i / l, r"),
        (unicodedata.normalize("NFD", "\ufeff1.\u00a0É è\n2) an/am\n3\tm comme dans moto"), "é, è / an, am / m"),
        ("[o] o, au et eau\n[z] z, s\n[s] ss, c, ç", "o, au, eau / z, s [z] / ll mm ss tt, c [s], ç"),
        ("s = z\nc (s), g [j]\ner, ez, et", "s [z] / c [s], g [j] / -er, -ez, -et"),
        ("[u]\n[j]", "u / j"),
        ("[u]\n[j]\n/ʃ/\n[ʒ] g", "ou / ill / ch / g [j]"),
        ("Semaine 1\na\ni\n\nSemaine 2\nLundi : l\nJeudi : r", "a, i / l, r"),
        ("Semaine 1 : a ; Semaine 2 : i", "a / i"),
        ("du 02/09 au 06/09\tAa Bb\nSemaine du 9 au 13 septembre : oeu", "a, b / œu"),
        ("- a\n- s\n- lettres muettes", "a / s / -s -t -d -x"),
        ("a, i, o, u, é, l, r", "a / i / o / u / é / l / r"),
        ("Semaine\tSon\tGraphies\tMots-outils\n1\ti\ti, y\tun, et\n2\tz\ts\n2\to\tau", "i, y / s [z], au"),
        ("Période 1\tPériode 2\na\tou\ni, o\tch", "a / i, o / ou / ch"),
        ('Graphies\tSemaine\tPériode\n"ou\nch"\t8\tII\na\tS1\t1\nl\tn/a\t1', "a / l / ou, ch"),
        ('Semaine,Graphies\n1,"a, i"\n2,l', "a, i / l"),
    ],
)
def test_lists_as_teachers_have_them(text, expected):
    assert weeks(text) == expected


def test_nothing_is_dropped_in_silence():
    understood = pasted_order.read("Période 1\nMise en route\na, br\nPériode 3\nou\nmots-outils : un, et\na\nPériode 9")
    assert understood.named == [(1, ("a",)), (3, ("ou",))]
    assert understood.not_understood == [(2, "Mise en route"), (3, "br"), (6, "mots-outils : un, et"), (8, "Période 9")]
    assert understood.repeated == [(7, "a")]
    assert understood.unnamed[0] == (3, ("é",))
    with pytest.raises(ValueError, match="too long"):
        pasted_order.read("a" * 30_000)


@settings(max_examples=30, derandomize=True, deadline=None, phases=[Phase.generate])
@given(st.permutations(LABELS), st.integers(1, 3), st.sampled_from(["", "Semaine {} : ", "{}. ", "{}\t"]))
def test_any_order_that_is_written_out_is_read_back(labels, size, heading):
    written = [tuple(labels[at : at + size]) for at in range(0, len(labels), size)]
    text = "\n".join(heading.format(number) + ", ".join(week) for number, week in enumerate(written, 1))
    understood = pasted_order.read(text)
    assert [week.spellings for week in Progression().following(understood.weeks).weeks] == written
    assert understood.not_understood == []


@settings(max_examples=60, derandomize=True, deadline=None, phases=[Phase.generate])
@given(st.lists(st.sampled_from([*LABELS, *"\n\t ,;[]/-(=19²", "Période ", "Semaine ", "ʃ", "İ", "'"])))
def test_any_text_gives_every_usual_spelling_once(pieces):
    labels = [label for week in pasted_order.read("".join(pieces)).weeks for label in week.spellings]
    assert len(labels) == len(set(labels))
    assert set(labels) >= set(reading.taught())
