import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.files import pupils, read_roster, rosters
from engine.files.pupils import Pupil
from tests.files.saving import WAYS, text, xlsx

CLASS = [("MARTIN", "Léa"), ("DE LA TOUR", "Marie Lou"), ("N'DIAYE", "Jean-Noël"), ("DURAND", "Léa"), ("PETIT", "Zoé")]
EXPECTED = ["Léa M.", "Marie Lou", "Jean-Noël", "Léa D.", "Zoé"]
ONDE = [
    "Nom élève",
    "Nom d'usage élève",
    "Prénom élève",
    "Date naissance",
    "Sexe",
    "INE",
    " Cycle",
    "Niveau",
    "Libellé classe",
]


def onde(pupils, group="CP A"):
    return [[last, "", first, "2020-03-01", "F", "123456789AB", "CYCLE II", "CP", group] for last, first in pupils]


LAYOUTS = {
    "two columns": [["Nom", "Prénom"], *map(list, CLASS)],
    "first name first": [["PRENOM", "NOM DE FAMILLE"], *([first, last] for last, first in CLASS)],
    "no header": list(map(list, CLASS)),
    "no header, numbered": [[str(n), first, last.title(), "01/03/2020"] for n, (last, first) in enumerate(CLASS, 1)],
    "title and footer": [
        ["Liste des élèves"],
        ["Élèves"],
        ["Nom", "Prénom"],
        *map(list, CLASS),
        ["Total", "5"],
        ["Édité le 2/9/2026"],
    ],
    "title and no header": [["Classe de CP, Mme Roux"], *([f"{last} {first}"] for last, first in CLASS), ["5 élèves"]],
    "one column": [[f"{last} {first}"] for last, first in CLASS],
    "surname last": [[f"{n}. {first} {last}"] for n, (last, first) in enumerate(CLASS, 1)],
    "capitals": [["NOM", "PRÉNOM"], *([last, first.upper()] for last, first in CLASS)],
    "pronote": [
        ["Élèves", "", "Né(e) le", "Sexe"],
        *([f"{last} {first}", "", "01/03/2020", "Féminin"] for last, first in CLASS),
    ],
    "onde": [[*ONDE, "Nom responsable"], *([*row, "AUTRE"] for row in onde(CLASS))],
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_class_reads_the_same_however_it_was_typed_and_saved(layout, way):
    assert read_roster(WAYS[way](LAYOUTS[layout])) == EXPECTED


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Anna\nAlan\nNana", ["Anna", "Alan", "Nana"]),
        ("léa\nANNE-LISE\nMarie Lou\nMcKenzie", ["Léa", "Anne-Lise", "Marie Lou", "McKenzie"]),
        ("Léa, Noé, Zoé", ["Léa", "Noé", "Zoé"]),
        ("Léa Martin\nNoé Petit\nLéa Moreau", ["Léa Ma.", "Noé", "Léa Mo."]),
        ("Martin Léa\nPetit Noé\nMartinez Léa", ["Léa Martin", "Noé", "Léa Martine."]),
        ("Martin, Léa\nPetit, Noé", ["Léa", "Noé"]),
        ("Léa M.\nLéa D.\nNoé", ["Léa M.", "Léa D.", "Noé"]),
        ("Léa\nLéa", ["Léa", "Léa (2)"]),
        ("Nom;Prénom\nPAGE;Léa\nLECOLE;Noé", ["Léa", "Noé"]),
        ("Prénom\n=1+1\n<b>x</b>\n**x**\n李明\nمحمد", ["=1+1", "<b>x</b>", "**x**", "李明", "محمد"]),
    ],
)
def test_pasted_names(typed, expected):
    assert read_roster(typed.encode()) == expected


def test_one_class_of_a_whole_school():
    school = text([ONDE, *onde(CLASS[:2]), *onde(CLASS[2:], "CE1")], ";", "latin-1")
    assert read_roster(school) == EXPECTED
    assert read_roster(school, class_name="CE1") == ["Jean-Noël", "Léa", "Zoé"]
    assert "2020" not in repr(rosters.read(school).taken)


def zip_bomb():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * 41 * 2**20)
    return out.getvalue()


def parents_list():
    return "Civilité;Nom responsable;Prénom responsable;Prénom enfant\nM.;X;Paul;Léa".encode()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (parents_list, "parents"),
        (lambda: b"Paul\n" * 2001, "2000 pupils"),
        (lambda: b"a" * (5 * 2**20 + 1), "5 MB"),
        (zip_bomb, "40 MB"),
        (lambda: xlsx([["Nom"], ["A"]])[:-200], "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0rest", "XLS"),
        (lambda: bytes(range(256)), "neither text"),
        (lambda: b"Nom;Prenom\n", "No pupil"),
        (lambda: b'"Paul\n' + b"Anne\n" * 20, "never closed"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        read_roster(make())


def test_the_limit_itself_is_accepted():
    assert len(set(read_roster(b"Prenom\n" + b"Paul\n" * 2000))) == 2000


@given(st.lists(st.builds(Pupil, st.sampled_from(["Léa", "LÉA", "Noé"]), st.text("abé -", max_size=5)), max_size=12))
def test_display_names_always_tell_children_apart(listed):
    names = pupils.display_names(listed)
    assert len({name.casefold() for name in names}) == len(listed)
    assert all(name.startswith(pupil.first.title()) for name, pupil in zip(names, listed, strict=True))


def test_importing_again_recognises_the_children():
    known = {1: "Léa M.", 2: "Léa D.", 3: "Noé", 4: "Zoé"}
    again = [Pupil("Léa", "MARTIN"), Pupil("Noé", "ROUX"), Pupil("Noé", "BLANC"), Pupil("ZOE"), Pupil("Tom")]
    assert pupils.candidates(again, known) == [[1], [3], [3], [4], []]


def test_a_remark_after_a_name_is_no_part_of_it():
    listed = "GARCIA Inès - cantine\nNina ?\nFAURE Noah – arrive en janvier\nMARTIN Léa *\n"
    assert read_roster(listed.encode()) == ["Inès", "Nina", "Noah", "Léa"]
