import json
from pathlib import Path

import pytest

from engine import notmyturn
from engine.files import phoneme_sets, read_roster, read_text, read_word_list
from tests.files.documents import zipped
from tests.files.saving import xlsx

STORED = Path(__file__).parents[1] / "stored" / "1"
READERS = [read_text, read_roster, read_word_list, notmyturn.load]


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850", "cp1252", "iso-8859-15", "utf-16-be", "utf-8-sig"])
def test_a_named_encoding_is_followed(encoding):
    assert read_text("Où est Léa ?".encode(encoding), encoding=encoding) == "Où est Léa ?"
    assert read_roster("Léa\nAnaïs".encode(encoding), encoding=encoding) == ["Léa", "Anaïs"]
    assert read_word_list("île\nété".encode(encoding), encoding=encoding) == ["île", "été"]
    sheet = (STORED / "sheet.csv").read_text("utf-8")
    assert notmyturn.load(sheet.encode(encoding), encoding=encoding) == notmyturn.load(STORED / "sheet.csv")


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("encoding", ["klingon", "", "zip", 1252])
def test_an_unknown_encoding_is_refused_whatever_the_file(read, encoding):
    for data in (b"chat", xlsx([["chat"]])):
        with pytest.raises(ValueError, match="is unknown"):
            read(data, encoding=encoding)


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(("written", "named"), [("cp1252", "utf-8"), ("utf-16", "cp1252"), ("utf-8", "ascii")])
def test_an_encoding_that_does_not_fit_is_refused(read, written, named):
    with pytest.raises(ValueError, match=f"not written in the chosen encoding .{named}"):
        read("Léa\nZoé".encode(written), encoding=named)


def test_siecle_is_read_in_the_encoding_that_it_states():
    export = (
        '<?xml version="1.0" encoding="ISO-8859-15"?>\n'
        "<BEE_ELEVES><ELEVE><NOM>ROY</NOM><PRENOM>Lœtitia</PRENOM></ELEVE></BEE_ELEVES>"
    )
    saved = export.encode("iso-8859-15")
    assert read_roster(saved) == read_roster(zipped({"Eleves.xml": saved})) == ["Lœtitia"]
    assert read_roster(export.encode(), encoding="utf-8") == ["Lœtitia"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_our_own_file_opens_after_notepad_has_saved_it(encoding):
    content = json.loads((STORED / "set.json").read_bytes()) | {"name": "Été"}
    assert phoneme_sets.read(json.dumps(content, ensure_ascii=False).encode(encoding)).name == "Été"
