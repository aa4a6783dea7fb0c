"""What users bring fits, and what does not fit is refused before it is unpacked."""

import io
import os
import random
import struct
import tracemalloc
import zipfile

import pytest

from engine.files import office, read_roster, read_text, read_word_list, source
from engine.files.source import MEGABYTE
from tests.files.documents import docx, docx_parts, odt, odt_parts, paragraph, run, zipped
from tests.files.saving import ods, xlsx


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def claiming(data, size):
    """The ZIP, with another size stated for its last member."""
    spoilt = bytearray(data)
    struct.pack_into("<I", spoilt, data.rindex(b"PK\x01\x02") + 24, size)
    return bytes(spoilt)


def test_a_worksheet_with_five_phone_photos_is_read():
    photo = random.Random(0).randbytes(6 * MEGABYTE)

    def illustrated(parts):
        return zipped(parts | {f"media/{number}.jpg": photo for number in range(5)}, zipfile.ZIP_STORED)

    assert read_text(illustrated(docx_parts(paragraph(run("Léa lit."))))) == "Léa lit."
    assert read_text(illustrated(odt_parts("<text:p>Léa lit.</text:p>"))) == "Léa lit."
    assert read_roster(illustrated(parts_of(xlsx([["Léa"], ["Tom"]])))) == ["Léa", "Tom"]
    assert read_word_list(illustrated(parts_of(ods([["chat"]])))) == ["chat"]


@pytest.mark.parametrize("packing", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
@pytest.mark.parametrize("read", [source.open_archive, read_text, read_roster])
def test_packing_that_cannot_be_bounded_is_refused(read, packing):
    with pytest.raises(ValueError, match="ordinary compression"):
        read(zipped(odt_parts("<text:p>Léa</text:p>"), packing))


@pytest.mark.parametrize("amount", [-1, 100 * MEGABYTE])
def test_a_member_that_is_bigger_than_it_says_is_not_unpacked(amount):
    archive = source.open_archive(claiming(zipped({"a": bytes(60 * MEGABYTE)}), 100))
    tracemalloc.start()
    try:
        with pytest.raises(zipfile.BadZipFile):
            archive.open("a").read(amount)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak - max(amount, 0) < 10 * MEGABYTE


def test_an_honest_member_is_read_whole():
    content = random.Random(0).randbytes(3 * MEGABYTE)
    archive = source.open_archive(zipped({"a": content}))
    assert archive.read("a") == archive.open("a").read(4 * MEGABYTE) == content


def test_a_zip_of_countless_empty_files_is_refused():
    with pytest.raises(ValueError, match="too many files"):
        source.open_archive(zipped(dict.fromkeys(map(str, range(source.FILES_PER_MEGABYTE + 1)), "")), 1)


def test_countless_empty_elements_are_refused():
    count = office.MAX_ELEMENTS + 1
    workbook = zipped(parts_of(xlsx([["chat"]])) | {"xl/styles.xml": f"<a>{'<b/>' * count}</a>"})
    for read, data in (
        (read_text, docx("<w:p/>" * count)),
        (read_text, odt("<text:p/>" * count)),
        (read_word_list, workbook),
    ):
        with pytest.raises(ValueError, match="too many cells, paragraphs"):
            read(data)


def test_a_file_is_on_the_disk_before_it_takes_its_name(tmp_path, monkeypatch):
    path, synced = tmp_path / "backup.zip", []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor).st_size, path.exists())))
    source.write_bytes(path, b"saved")
    assert synced[0] == (len(b"saved"), False)
    assert [named for _, named in synced[1:]] == ([] if os.name == "nt" else [True])
