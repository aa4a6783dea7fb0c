"""The text of TXT, DOCX and ODT files."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.files import prose, read_text
from engine.reading import analysis, fluency
from tests.files.documents import docx, odt, paragraph, run, zipped
from tests.files.saving import ods, xlsx
from tests.files.test_odd_lists import INPUTS

SAVED = {
    "text-box.docx": "Le marché du samedi\nLis deux fois.\nPapi achète trois poires.",
    "text-frame.odt": "La sortie en forêt\nEntoure les arbres.\nSami ramasse des glands.",
    "syllable-arcs.odt": "Le lapin grignote une carotte.",
    "drop-cap.docx": "Marius a perdu sa moufle dans la neige.\nUn renard la ramasse.",
    "hidden-text.odt": "La chèvre grimpe sur le rocher.",
    "vanish-off.docx": "Nina range ses crayons dans la trousse.",
    "ptab.docx": "Lecture\tmardi\nLe poney saute la barrière.",
    "ruby.docx": "Le monsieur épluche un oignon.",
    "word-online.docx": "La pluie tombe sur le préau.\nLes élèves sautent dans les flaques.",
    "strict.docx": "Basile prépare une tarte.\nLe four est déjà chaud.",
    "windows-bullets.txt": "Dans le sac de Léa\n• un livre…\n• une gomme – toute rose\n• un stylo – tout noir",
}
WORD_STYLES = (
    '<w:style w:styleId="Masque"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="Corrige"><w:basedOn w:val="Masque"/></w:style>'
    '<w:style w:styleId="Boucle"><w:basedOn w:val="Boucle"/></w:style>'
)
ODT_STYLES = (
    '<style:style style:name="Masque"><style:text-properties text:display="none"/></style:style>'
    '<style:style style:name="Corrige" style:parent-style-name="Masque"/>'
    '<style:style style:name="Vu"><style:text-properties text:display="true"/></style:style>'
)


@pytest.mark.parametrize("file", SAVED)
def test_a_saved_text_reads_as_it_shows(file):
    assert read_text(INPUTS / file) == SAVED[file]


@pytest.mark.parametrize(
    "data",
    [
        docx(
            paragraph(run("Léa lit."), "<w:r><w:br/></w:r>", run("Où ?"), layout="<w:tabs><w:tab/></w:tabs>")
            + "<w:p/>"
            + paragraph(run("Ici."))
        ),
        odt("<text:p>Léa<text:s/>lit.<text:line-break/>Où ?</text:p><text:p/><text:h>Ici.</text:h>"),
        *("Léa lit.\r\nOù ?\r\n\r\nIci.\r\n".encode(name) for name in ("cp1252", "utf-16", "utf-8-sig")),
    ],
    ids=range(5),
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert read_text(data) == "Léa lit.\nOù ?\n\nIci."


def box(text):
    content = f"<w:txbxContent>{paragraph(run(text))}</w:txbxContent>"
    copies = f"<mc:Choice>{content}</mc:Choice><mc:Fallback>{content}</mc:Fallback>"
    return f"<w:r><mc:AlternateContent>{copies}</mc:AlternateContent></w:r>"


@pytest.mark.parametrize(
    "body",
    [
        paragraph(run("Léa l"), box("Zoé aussi."), run("it.")),
        paragraph(run("Léa lit.")) + paragraph(box("Zoé aussi.")),
        paragraph(run("L"), box("Zoé aussi."), layout='<w:framePr w:dropCap="margin"/>') + paragraph(run("éa lit.")),
        paragraph(run("Léa lit."), layout='<w:framePr w:dropCap="none"/>') + paragraph(run("Zoé aussi.")),
        paragraph(run("Léa "), layout="<w:rPr><w:del/></w:rPr>") + paragraph(run("lit."), box("Zoé aussi.")),
        paragraph(run("Léa lit."))
        + paragraph(run("Réponse"), layout='<w:pStyle w:val="Corrige"/>')
        + paragraph(run("Zoé aussi."), layout='<w:pStyle w:val="Boucle"/>'),
    ],
    ids=range(6),
)
def test_boxes_drop_caps_and_hidden_paragraphs_in_word(body):
    assert read_text(docx(body, WORD_STYLES)) == "Léa lit.\nZoé aussi."


@pytest.mark.parametrize(
    "middle",
    [
        '<text:p text:style-name="Corrige">Réponse</text:p>',
        '<text:section text:display="none"><text:p>Réponse</text:p></text:section>',
        '<text:p><text:hidden-paragraph text:is-hidden="true"/>Réponse</text:p>',
        "<text:tracked-changes><text:p>Effacé</text:p></text:tracked-changes>",
        "<draw:custom-shape><text:p/></draw:custom-shape>",
    ],
)
def test_what_libreoffice_does_not_show_makes_no_line(middle):
    body = f"<text:p>Léa lit.</text:p>{middle}<text:p>Zoé aussi.</text:p>"
    assert read_text(odt(body, ODT_STYLES)) == "Léa lit.\nZoé aussi."


# Each holds a piece of the sentence, with something that does not show on its line.
WORD_PIECES = [
    run("{}"),
    run("{}", '<w:vanish w:val="false"/>'),
    run("{}", '<w:rStyle w:val="Masque"/><w:vanish w:val="0"/>'),
    run("non", "<w:vanish/>") + run("{}"),
    run("non", '<w:rStyle w:val="Corrige"/>') + run("{}"),
    f"<w:del>{run('non')}</w:del><w:ins>{run('{}')}</w:ins>",
    f"<w:r><w:ruby><w:rt>{run('non')}</w:rt><w:rubyBase>{run('{}')}</w:rubyBase></w:ruby></w:r>",
    f"<w:r><w:instrText>PAGE</w:instrText></w:r><w:hyperlink>{run('{}')}</w:hyperlink>",
    box("") + run("{}"),
]
ODT_PIECES = [
    "{}",
    '<text:span text:style-name="Corrige">non<text:s/></text:span>{}',
    '<text:span text:style-name="Masque">non<text:span text:style-name="Vu">{}</text:span></text:span>',
    '<text:hidden-text text:is-hidden="true">non</text:hidden-text>{}',
    "<text:ruby><text:ruby-base>{}</text:ruby-base><text:ruby-text>non</text:ruby-text></text:ruby>",
    "<office:annotation><text:p>non</text:p></office:annotation>{}",
    "<text:note><text:note-body><text:p>non</text:p></text:note-body></text:note>{}",
    "<draw:g><draw:line><text:p/></draw:line></draw:g>{}",
]
SENTENCE = "Le lapin grignote une carotte."


@given(st.sets(st.integers(1, len(SENTENCE) - 1)), st.randoms())
def test_a_sentence_comes_back_whole_wherever_it_is_cut(cuts, rng):
    pieces = [SENTENCE[start:end] for start, end in pairwise([0, *sorted(cuts), len(SENTENCE)])]
    in_word = paragraph(*(rng.choice(WORD_PIECES).format(piece) for piece in pieces))
    in_odt = "".join(rng.choice(ODT_PIECES).format(piece) for piece in pieces)
    assert read_text(docx(in_word, WORD_STYLES)) == SENTENCE
    assert read_text(odt(f"<text:p>{in_odt}</text:p>", ODT_STYLES)) == SENTENCE


@given(st.sampled_from(sorted(SAVED)), st.randoms())
def test_a_spoilt_file_gives_a_text_or_a_refusal(file, rng):
    data = bytearray((INPUTS / file).read_bytes())
    data[rng.randrange(len(data))] = rng.randrange(256)
    try:
        assert read_text(bytes(data)).strip()
    except ValueError as refusal:
        assert refusal.phrase.fr


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (xlsx([["chat"]]), "does not read this format"),
        (ods([["chat"]]), "does not read this format"),
        (docx("<w:p>"), "damaged"),
        (zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>'}), "damaged"),
        (docx("<w:p/>"), "empty"),
        (b"chat " * 20_001, "20000 words"),
    ],
    ids=range(6),
)
def test_a_bad_text_is_refused_with_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        read_text(data)


def test_a_file_may_be_as_long_as_a_typed_text():
    assert (prose.MAX_WORDS, prose.MAX_CHARACTERS) == (analysis.MAX_WORDS, analysis.MAX_CHARACTERS)
    assert len(read_text(b"chat ! " * 20_000).split("!")) == 20_001


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (read_text(INPUTS / "fluency-numbered.txt"), 11),
        ("1) Lili lit.\n(2) Tom dort.\n3 - Zoé ....... rit.\na) Il pleut.\n4.Il neige.", 10),
        ("1 Lili a un vélo\n2 rouge et bleu.", 7),
        ("Lili a un vélo (4)\nrouge et bleu.\t7\nIl roule. 9", 9),
        ("1 poule\n2 canards", 4),
        ("M. Martin a 3 chats et en veut\n4", 9),
        ("• un ch__t\n• _ _ _ dort", 3),
    ],
)
def test_fluency_counts_no_line_number_and_no_blank(text, count):
    assert len(fluency.tokens(text)) == count


def test_a_blank_stays_on_the_sheet_but_is_no_part_of_a_missed_word():
    words = fluency.tokens("1. Un ___ rouge.")
    assert words == ["Un\u00a0___", "rouge."]
    assert fluency.marked("text", "T", words, 2, [0], 60).missed == ("Un",)
