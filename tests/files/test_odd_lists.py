"""Class lists and word lists as people really make them."""

import io
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import resources
from engine.files import read_roster, read_word_list, rosters, word_lists
from engine.files.roster_columns import Block
from engine.files.tables import folded
from engine.phonics import search
from tests.files.saving import WAYS, text

INPUTS = Path(__file__).parent / "inputs"
FOUR = "Léa, Hugo, Inès, Jean Baptiste"


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("surname-page.txt", "Zoé, Noé, Inès, Lina"),
        ("roster-page-columns.csv", "Léa, Tom, Noé, Zoé"),
        ("roster-level.txt", "Léa, Tom, Zoé, Noé"),
        ("roster-commas.txt", "Léa, Tom, Zoé, Noé, Emma, Hugo, Jade, Louis"),
        ("roster-two-blocks.csv", "Léa, Zoé, Tom, Noé"),
        ("roster-two-levels.csv", "Léa, Zoé, Emma, Tom, Noé, Hugo"),
        ("free-title.csv", "Zoé, Noé, Inès"),
        ("other-headers.csv", "Zoé, Noé, Inès"),
        ("pronote-double-surname.csv", "Inès, Zoé, Noé"),
        ("siecle.xml", "Zoé, Noé"),
        ("windows-bullets-class.txt", "Léa, Tom, Hugo, Lina, Adam"),
        ("merged-class.xlsx", FOUR),
        ("hidden-row.xlsx", FOUR),
        ("errors.xlsx", FOUR),
    ],
)
def test_a_saved_class_list(file, expected):
    assert ", ".join(read_roster(INPUTS / file)) == expected


@pytest.mark.parametrize(
    ("file", "classes"),
    [
        ("roster-two-levels.csv", {"CP": "Léa, Zoé, Emma", "CE1": "Tom, Noé, Hugo"}),
        ("pronote-classe-de-rattachement.csv", {"CE1 A": "Zoé", "CE1 B": "Noé"}),
        ("merged-class.xlsx", {"CP": "Léa, Hugo", "CE1": "Inès, Jean Baptiste"}),
        ("CP\nLéa\nTom\n\nCE1\nZoé", {"CP": "Léa, Tom", "CE1": "Zoé"}),
        ("CP : Léa, Tom\nCE1 : Zoé, Noé", {"CP": "Léa, Tom", "CE1": "Zoé, Noé"}),
        ("CP;;CE1;\nNom;Prénom;Nom;Prénom\nROY;Léa;PAGE;Tom", {"CP": "Léa", "CE1": "Tom"}),
        ("Classe;Prénom\nCP;Léa\n;Tom\nCE1;Zoé\n;Noé", {"CP": "Léa, Tom", "CE1": "Zoé, Noé"}),
        ("CP\nNom;Prénom\nROY;Léa\nCE1\nPrénom;Nom\nTom;PAGE", {"CP": "Léa", "CE1": "Tom"}),
        ("Mme Roux;M. Blanc\nLéa;Tom\nZoé;Noé", {"Mme Roux": "Léa, Zoé", "M. Blanc": "Tom, Noé"}),
        ("ROY;Léa;CP\nPAGE;Tom;CE1\nBLANC;Zoé;CP", {"CP": "Léa, Zoé", "CE1": "Tom"}),
        (
            '<table><tr><th>Division<th>Élève<tr><td rowspan="2">6A<td>ROY Léa<tr><td>PAGE Tom<tr><td>6B<td>LEE Zoé',
            {"6A": "Léa, Tom", "6B": "Zoé"},
        ),
        (
            (
                '<BEE_ELEVES><ELEVE ELEVE_ID="7"><NOM>ROY</NOM><PRENOM>Léa</PRENOM></ELEVE><STRUCTURES_ELEVE '
                'ELEVE_ID="7"><STRUCTURE><CODE_STRUCTURE>6B</CODE_STRUCTURE></STRUCTURE></STRUCTURES_ELEVE>'
                "</BEE_ELEVES>"
            ),
            {"6B": "Léa"},
        ),
    ],
)
def test_the_classes_of_a_list(file, classes):
    data = (INPUTS / file).read_bytes() if file.endswith((".csv", ".xlsx")) else file.encode()
    assert {name: ", ".join(read_roster(data, class_name=name)) for name in classes} == classes


@pytest.mark.parametrize(
    "typed",
    [
        "École Jules Ferry\nEnseignante : Marie Roux\nLéa\nTom\nZoé\nPage 1/1",
        "Les petits loups\nLéa\nTom\nZoé\n3 élèves",
        "Sortie piscine\nROY Léa\nMAITRE Tom\nCLASSE Zoé\nTotal : 3",
        "Page Léa\nLecole Tom\nListe Zoé",
        "Léa - Tom - Zoé",
        "Léa, Tom et Zoé.",
        "Léa / Tom\nZoé",
        "Léa Tom Zoé",
        "Léa\nTom, Zoé",
        "Prénoms\nLéa, Tom\nZoé",
        "Léa Roy, Tom Page, Zoé Blanc",
        "Léa - CP\nTom CE1\nZoé (née le 3 mai)",
        "ROY Léa 01/02/2019\nPAGE Tom 03/04/2019\nBLANC Zoé 05/06/2019",
        "Martin;Léa\nBernard;Tom\nThomas;Zoé",
        "Qui ?;Âge\nLéa;6\nTom;7\nZoé;6",
        "Col1;Col2;Col3\n1;ROY;Léa\n2;PAGE;Tom\n3;BLANC;Zoé",
        "Famille;Appellation\nRoy;Léa\nPage;Tom\nBlanc;Zoé",
        "Nachname;Vorname\nRoy;Léa\nPage;Tom\nBlanc;Zoé",
        "Email [Required],Last Name [Required],First Name [Required]\na@b,Roy,Léa\nc@d,Page,Tom\ne@f,Blanc,Zoé",
        "ELE_NOM;ELE_PRENOM1;ELE_PRENOM2\nROY;Léa;Marie\nPAGE;Tom;Paul\nBLANC;Zoé;",
        "ROY Léa;01/02/2019;ROY Sophie\nPAGE Tom;01/02/2019;PAGE Marc\nBLANC Zoé;01/02/2019;BLANC Julie",
        "Léa;cantine\nTom;allergique\nZoé;",
        "Nom;Prénom;Statut\nROY;Léa;Élève\nENFANT;Tom;Élève\nBLANC;Zoé;Élève\nEnseignante;Marie;",
        "Prénom\nL_x00E9_a_x000D_\nTom\n#REF!\nZo\\u00e9",
    ],
)
def test_three_pupils(typed):
    assert read_roster(typed.encode()) == ["Léa", "Tom", "Zoé"]


@pytest.mark.parametrize("title", ["MADAME", "MONSIEUR", "MAITRESSE", "DIRECTEUR"])
@pytest.mark.parametrize("form", ["{last} {first}", "{first} {last}", "{last};{first}", "{first};{last}"])
@pytest.mark.parametrize("case", [str, str.title, str.upper])
@pytest.mark.parametrize("place", range(3))
def test_a_surname_that_is_also_a_title_is_kept_among_names_in_the_same_form(title, form, case, place):
    surnames = ["ROY", "KERVAL"]
    surnames.insert(place, title)
    firsts = ["Léa", "Tom", "Zoé"]
    typed = "\n".join(form.format(last=last, first=first) for last, first in zip(surnames, firsts, strict=True))
    assert read_roster(case(typed).encode()) == firsts


@pytest.mark.parametrize(
    "typed",
    [
        "Madame ROUX\nLéa ROY\nTom PAGE\nZoé BLANC",
        "Madame Martin\nRoy Léa\nPage Tom\nBlanc Zoé",
        "Maîtresse Julie\nLéa Roy\nTom Page\nZoé Blanc",
        "ROY Léa\nPAGE Tom\nBLANC Zoé\nATSEM Julie\nMADAME ROUX Sophie",
        "Nom;Prénom\nROY;Léa\nPAGE;Tom\nBLANC;Zoé\nMaîtresse;Julie",
    ],
)
def test_an_adult_is_left_out(typed):
    assert read_roster(typed.encode()) == ["Léa", "Tom", "Zoé"]


def test_a_name_that_is_a_word_or_is_not_known_is_kept():
    names = ["Merveille", "Léa", "Page", "Xoanzi", "Tom", "Précieuse"]
    assert read_roster("\n".join(names).encode()) == read_roster(", ".join(names).encode()) == names


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Old" else "visible"
        for row in rows.split("\n"):
            sheet.append(row.split(";"))
    book.save(out)
    return out.getvalue()


def test_each_sheet_is_a_class_unless_it_is_hidden_notes_or_a_repeat():
    cp = "Nom;Prénom\nROY;Léa\nPAGE;Tom"
    data = workbook(Notes="Penser aux clés\nPiscine", CP=cp, Old="Paul\nMarc", CE1="Zoé\nNoé", Cantine=cp)
    assert read_roster(data) == ["Léa", "Tom", "Zoé", "Noé"]
    assert read_roster(data, class_name="CE1") == read_roster(data, class_name="2") == ["Zoé", "Noé"]
    reasons = {line.text: line.reason for line in rosters.read(data).lines if line.reason}
    assert (reasons["Paul"], reasons["Piscine"], reasons["ROY Léa"]) == ("hidden_sheet", "other_sheet", "repeated")


def test_a_hidden_row_is_listed_as_left_out_and_can_be_taken():
    (paul,) = [line for line in rosters.read(INPUTS / "hidden-row.xlsx").lines if line.reason == "hidden"]
    assert paul.pupil == ("Paul", "PARTI", "CP")


def test_the_user_can_point_at_the_column():
    data = "Prénom;Surnom\nLéa;Lili\nTom;Toto".encode()
    assert [pupil.first for pupil in rosters.read(data, Block(1, only_first=True)).taken] == ["Lili", "Toto"]


@pytest.mark.parametrize("read", [read_roster, read_word_list])
@pytest.mark.parametrize(
    "markup",
    [
        '<?xml version="1.0"?>\n<eleves>\n<e>Zoé</e>\n</eleves>',
        "<ul><li>Zoé</li><li>Noé</li></ul>",
        "<!DOCTYPE html><html><body>Zoé\nNoé\nLéa\nTom",
        '[{"prenom": "Zoé"}]',
        "BEGIN:VCARD\nFN:Zoé",
        '<!DOCTYPE a [<!ENTITY e "Zoé">]><BEE_ELEVES><ELEVE><PRENOM>&e;</PRENOM></ELEVE></BEE_ELEVES>',
    ],
)
def test_other_markup_is_refused(read, markup):
    with pytest.raises(ValueError, match=r"does not read this format|damaged"):
        read(markup.encode())


def test_formulas_with_no_saved_result_are_refused():
    with pytest.raises(ValueError, match="formulas"):
        read_roster(INPUTS / "formula-no-cache.xlsx")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("words-son.txt", "un chat, son frère, son vélo, la semaine, semaine prochaine, mes amis"),
        ("words-label.txt", "chat, vache, chou, loup, roue"),
        ("words-notes-sheet.xlsx", "poule, mouche, route, soupe"),
        ("words-two-row-header.csv", "table, lune, domino, cabane"),
        ("Période;Suivi\nMot;Acquis\ntable;oui\nlune;non", "table, lune"),
        ("Vocabulaire;Suivi\nMot;Acquis\ntable;oui\nlune;non", "table, lune"),
        ("CP;Mardi\nVocabulaire;Suivi\nMot;Acquis\ntable;oui\nlune;non", "table, lune"),
        ("Mot;Suivi;\n;Lu;Écrit\ntable;oui;non\nlune;non;non", "table, lune"),
        ("erreurs,mot\n2,maison\n1,école", "maison, école"),
        ("Dictée,Suivi\nmot,erreurs\nmaison,2\nécole,1", "maison, école"),
        ("words-total-row.csv", "maison, oiseau, poisson"),
        ("MOT;ERREURS\nCHAT;3\nLOUP;5\nTOTAL;8", "chat, loup"),
        ("chat;3\nloup;4\nSous-total;7\nroue;2\nMoyenne;3", "chat, loup, roue"),
        ("chat;30\nsomme;12\ntotal;10", "chat, somme, total"),
        ("words-two-columns.csv", "chat, vache, niche, ruche"),
        ("words-gender.txt", "maître, ami, amie, petit, petite, grand, grande, chat, cheval, beau, belle"),
        (
            "heureux(se)\nacteur (trice)\nblanc, -he\n(se) laver",
            "heureux, heureuse, acteur, actrice, blanc, blanche, laver",
        ),
        (
            "chat - arc-en-ciel – pomme de terre\nloup-vache-chou",
            "chat, arc-en-ciel, pomme de terre, loup, vache, chou",
        ),
        ("Le son ou\nloup\nSemaine 3 :\nroue\nPage 2", "loup, roue"),
        ("Les animaux de la ferme\nvache\npoule", "vache, poule"),
        ("mot\nliste\npage\nson\ntotal\nmots croisés", "liste, page, son, total, mots croisés"),
        ("nom, verbe, forme, image\nson, note, date, thème", "nom, verbe, forme, image, son, note, date, thème"),
        ("Lundi\nMot;Mot\n<b>x</b>;loup", "<b>x</b>, loup"),
        ("Noms;Verbes\nchat;jouer\nloup;lire", "chat, jouer, loup, lire"),
        ("chat;nom;12\njouer;verbe;8\nbeau;adj.;3", "chat, jouer, beau"),
        ("chat : petit animal qui miaule\nloup : il vit dans les bois", "chat, loup"),
        ("Mot Nature Fréquence\nle dét. 1050561\nêtre verbe 351 960\nnom subst. 12,5\nPage 1", "le, être, nom"),
        ("1 maison 512 3 page 98\n2 école 340 4 son 77", "maison, page, école, son"),
        ("ECOLE\nUN ELEPHANT\nCOTE", "école, un éléphant, cote"),
    ],
)
def test_words_as_teachers_write_them(typed, expected):
    assert ", ".join(read_word_list(INPUTS / typed if typed.startswith("words-") else typed.encode())) == expected


def test_a_sheet_of_notes_is_left_out_and_a_second_list_is_not():
    data = workbook(
        Consignes="Piscine\nApporter les ardoises",
        Lundi="chat\nloup",
        Mardi="son frère\nle petit chien",
        Feuil4="Penser aux photocopies\nDictée vendredi matin\nRevoir avec Léa",
    )
    assert read_word_list(data) == ["chat", "loup", "son frère", "le petit chien"]
    assert {line.text: line.reason for line in word_lists.read(data).lines}["Piscine"] == "other_sheet"


def test_a_header_with_nothing_under_it_gives_no_words():
    with pytest.raises(ValueError, match="no words"):
        read_word_list(b"Mot;Erreurs\n")


def test_capitals_that_could_be_several_words_are_asked_about():
    peche, ecole = word_lists.read(b"PECHE\nECOLE").lines
    assert {"pêche", "péché"} <= set(peche.spellings)
    assert ecole.spellings == ("école",)


FIRST_NAMES = [row["word"] for row in resources.records("lexicon/first_names.tsv") if row["word"].istitle()]
FIRST_NAMES = [name for name in FIRST_NAMES if name.encode("mac_roman", "ignore").decode("mac_roman") == name]
SURNAMES = ["PAGE", "LE PAGE", "MARTIN", "LECOLE", "DA SILVA", "N'DIAYE", "PETIT", "ROUX-BLANC", "MAITRE", "KERVAL"]
PUPILS = st.lists(
    st.tuples(st.sampled_from(SURNAMES), st.sampled_from(FIRST_NAMES)),
    min_size=6,
    max_size=30,
    unique_by=lambda pupil: folded(pupil[1]).replace(" ", ""),
)


def in_rows(cells, width):
    return [cells[at : at + width] for at in range(0, len(cells), width)]


def side_by_side(listed):
    return [[cell for last, first in row for cell in (last, first, "")] for row in in_rows(listed, 2)]


ROSTERS = {
    "whole names": lambda listed: [[f"{last} {first}"] for last, first in listed],
    "with levels": lambda listed: [[f"{first} (CE{1 + at % 2})"] for at, (_, first) in enumerate(listed)],
    "several on a line": lambda listed: [[" - ".join(row)] for row in in_rows([first for _, first in listed], 3)],
    "a grid": lambda listed: in_rows([first for _, first in listed], 3),
    "a column for each class": lambda listed: [["CP", "CE1 B"], *in_rows([first for _, first in listed], 2)],
    "blocks": lambda listed: [["Nom", "Prénom", ""] * 2, *side_by_side(listed)],
    "blocks with no header": side_by_side,
    "no header": lambda listed: [[str(at), last, first, "01/02/2019"] for at, (last, first) in enumerate(listed)],
    "coded header": lambda listed: [["ID", "C_FAM", "C_PRE"], *([str(at), *pupil] for at, pupil in enumerate(listed))],
    "english": lambda listed: [["Given name", "Surname"], *([first, last.title()] for last, first in listed)],
}
TITLES = st.sampled_from([[], [["Ma 6e B"]], [["École Victor Hugo"], ["Année 2026-2027"]], [["Liste des élèves"]]])
FOOTERS = st.sampled_from([[], [["Page 1 sur 2"]], [["Total : 24"], ["Édité le 2/9/2026"]]])


@settings(max_examples=40)
@pytest.mark.parametrize("layout", ROSTERS)
@given(listed=PUPILS, title=TITLES, footer=FOOTERS, way=st.sampled_from(sorted(set(WAYS) - {"old mac"})))
def test_real_names_come_back_and_every_line_is_accounted_for(layout, listed, title, footer, way):
    data = WAYS[way]([*title, *ROSTERS[layout](listed), *footer])
    assert sorted(read_roster(data)) == sorted(first for _, first in listed)
    roster = rosters.read(data)
    assert {line.row for line in roster.lines} == set(roster.sheets[0].rows)
    assert len({line.id for line in roster.lines}) == len(roster.lines)


WORDS = [word.word for word in search.search(search.Query(level="CM"), 5000) if word.word.isalpha()]
LISTS = {
    "one a line": lambda words: [[word] for word in words],
    "labels": lambda words: [[f"Son [ch] : {', '.join(row)}"] for row in in_rows(words, 3)],
    "dashes": lambda words: [[" - ".join(row)] for row in in_rows(words, 4)],
    "two columns": lambda words: [["Mot", "Mot"], *in_rows(words, 2)],
    "articles after": lambda words: [[f"{word} (un)"] for word in words],
    "two articles": lambda words: [[f"le/la {word}"] for word in words],
    "frequencies": lambda words: [[f"{at} {word} subst. {9000 - at}"] for at, word in enumerate(words, 1)],
    "a table": lambda words: [["Rang", "Lemme", "Nature"], *([str(at), word, "nom"] for at, word in enumerate(words))],
}


@settings(max_examples=40)
@pytest.mark.parametrize("layout", LISTS)
@given(
    words=st.lists(st.sampled_from(WORDS), min_size=4, max_size=30, unique=True),
    title=st.sampled_from([["Liste 3"], ["Mots de la semaine"], ["Dictée du lundi :"]]),
    delimiter=st.sampled_from(";\t,"),
)
def test_real_words_come_back_and_every_line_is_accounted_for(layout, words, title, delimiter):
    data = text([title, *LISTS[layout](words)], delimiter)
    assert read_word_list(data) == words
    listed = word_lists.read(data)
    assert {line.row for line in listed.lines} == set(listed.sheets[0].rows)
