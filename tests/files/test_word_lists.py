import io

import openpyxl
import pytest

from engine.files import exports, read_word_list
from tests.files.saving import WAYS

WORDS = ["chat", "cœur", "pomme de terre", "aujourd'hui", "Espagne", "chapimou", "nan", "mot"]
LAYOUTS = {
    "one column": [[word] for word in WORDS],
    "header": [["Mots"], *([word] for word in WORDS)],
    "title and other columns": [
        ["Semaine 3"],
        ["N°", "Mot", "Son"],
        *([str(n), w, "ch"] for n, w in enumerate(WORDS)),
        ["8 mots"],
    ],
    "title alone": [["Liste de mots du lundi"], *([f"- {word}"] for word in WORDS)],
    "one line": [WORDS],
    "grid with repeats": [WORDS[:4], WORDS[4:], ["CHAT", "12"]],
    "typed loosely": [
        ["Chat"],
        ["CŒUR"],
        ["pomme  de terre"],
        ["aujourd’hui"],
        ["ESPAGNE"],
        ["CHAPIMOU"],
        ["nan."],
        ["mot"],
    ],
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_list_reads_the_same_however_it_was_typed_and_saved(layout, way):
    assert read_word_list(WAYS[way](LAYOUTS[layout])) == WORDS


def test_words_that_excel_took_for_booleans():
    assert read_word_list(exports.xlsx_bytes([["mot"], [True], [False]])) == ["vrai", "faux"]


def test_the_limit():
    words = [f"mot{number}" for number in range(20_001)]
    assert len(read_word_list("\n".join(words[1:]).encode())) == 20_000
    for separator in "\n,":
        with pytest.raises(ValueError, match="20000 words"):
            read_word_list(separator.join(words).encode())


def test_exports_open_in_french_excel_and_text_stays_text():
    rows = [["Élève", "Temps"], ["=1+1", 2.5], ["@x", None]]
    assert exports.csv_bytes(rows) == "\ufeffÉlève;Temps\r\n'=1+1;2,5\r\n'@x;\r\n".encode()
    sheet = openpyxl.load_workbook(io.BytesIO(exports.xlsx_bytes(rows))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [("=1+1", "s"), (2.5, "n")]
