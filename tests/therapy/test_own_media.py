import io
import random
import struct
import zipfile
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from engine.errors import RefusalError
from engine.files import photos, picture_banks, voices
from engine.phonics import pairs, search
from engine.phonics.own import NO_OWN_WORDS
from engine.phonics.sets import PhonemeCard
from engine.printing.orders import Order
from engine.school import School
from engine.store import media, records
from engine.store.exchange import backup_format, backups, restoring
from engine.therapy.patients import Targets
from tests.therapy.test_visits import Patient

VOICE = voices.of_samples(b"\1\2" * 500)


def saved(image=None, kind="PNG", **options):
    file = io.BytesIO()
    (image or Image.new("RGB", (40, 30), "red")).save(file, kind, **options)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def test_a_photo_is_turned_upright_made_small_and_loses_its_location():
    image, exif = Image.new("RGB", (3000, 2000), "blue"), Image.Exif()
    image.paste("red", (0, 0, 1500, 2000))
    exif[0x0112], exif[0x010E], exif[0x8825] = 6, "rue des Lilas", {1: "N", 2: (48.0, 51.0, 0.0)}
    data = photos.cleaned(saved(image, "JPEG", exif=exif, comment="rue des Lilas") + b"<script>")
    result = Image.open(io.BytesIO(data))
    assert (result.size, dict(result.getexif())) == ((341, 512), {})
    assert result.getpixel((170, 20))[0] > 200 > result.getpixel((170, 490))[0]
    assert b"Lilas" not in data and b"script" not in data


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "seen"),
    [("RGBA", (0, 0, 0, 0), "PNG", 255), ("LA", (0, 0), "PNG", 255), ("I;16", 32768, "PNG", 128),
     ("L", 128, "GIF", 128), ("CMYK", (0, 0, 0, 0), "JPEG", 255), ("RGB", (128,) * 3, "WEBP", 128),
     ("1", 1, "BMP", 255)],
)  # fmt: skip
def test_every_usual_kind_of_picture_keeps_its_look(mode, colour, kind, seen):
    result = Image.open(io.BytesIO(photos.cleaned(saved(Image.new(mode, (20, 20), colour), kind))))
    assert abs(result.getpixel((9, 9))[0] - seen) < 4


def claiming(side):
    data, head = saved(), b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return data[:12] + head + struct.pack(">I", zlib.crc32(head)) + data[33:]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b'<svg onload="alert(1)"/>', "picture_svg"),
        (b"\0\0\0\x18ftypheic", "picture_heic"),
        (b"%!PS-Adobe-3.0 EPSF-3.0", "not_a_picture"),
        (saved()[:60], "file_damaged"),
        (claiming(8000), "picture_too_big"),
        (claiming(60000), "picture_too_big"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_safe_picture_is_refused_by_its_cause(data, code):
    with pytest.raises(RefusalError) as refusal:
        photos.cleaned(data)
    assert refusal.value.code == code


def test_a_bank_accounts_for_every_file():
    names = ["Banque/Chat.png", "chat_2.png", "0231_ve\u0301lo (1).PNG", "arc-en-ciel.png", "pomme_de_terre.png"]
    files = dict.fromkeys([*names, "ELEPHANT - Copie.png", "peche.png", "12345.png", "__MACOSX/._chat.png"], saved())
    found = {one.name: one for one in picture_banks.read(zipped(files | {"lune.svg": b"<svg/>"}), NO_OWN_WORDS)}
    assert {one.word for one in found.values()} == {
        "",
        "chat",
        "vélo",
        "arc-en-ciel",
        "pomme de terre",
        "éléphant",
        "pêche",
    }
    assert {name for name, one in found.items() if one.reason} == {"chat_2.png", "12345.png", "lune.svg"}
    assert "péché" in found["peche.png"].others


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_names_are_read_as_a_mac_or_windows_zips_them(encoding):
    raw = "bébé.png".encode(encoding)
    data = zipped({"x" * len(raw): saved()}).replace(b"x" * len(raw), raw)
    assert [one.word for one in picture_banks.read(data, NO_OWN_WORDS)] == ["bébé"]


@settings(max_examples=60, deadline=None)
@given(st.integers(0, 10**6))
def test_a_damaged_bank_is_refused_or_read_and_never_crashes(seed):
    rng, data = random.Random(seed), bytearray(zipped({"chat.png": saved(), "lune.jpg": saved(kind="JPEG")}))
    for _ in range(3):
        data[rng.randrange(len(data))] = rng.randrange(256)
    try:
        assert all(one.reason or one.picture for one in picture_banks.read(bytes(data), NO_OWN_WORDS))
    except RefusalError as refusal:
        assert refusal.code in ("file_damaged", "not_a_zip", "bank_size", "unpacked_too_big")


def test_limits_are_kept_and_add_nothing(tmp_path, monkeypatch):
    with pytest.raises(RefusalError, match="1 to 1000"):
        list(picture_banks.read(zipped({f"{n}.png": b"" for n in range(1001)}), NO_OWN_WORDS))
    with pytest.raises(RefusalError, match="8 seconds"):
        voices.cleaned(voices.of_samples(b"\1\2" * 9 * voices.RATE))
    school = School(tmp_path / "preau.sqlite3")
    monkeypatch.setattr(media, "MAX_COUNT", 1)
    with pytest.raises(RefusalError, match="nothing was added"):
        school.media.put("voice", [("chat", VOICE), ("chien", VOICE)])
    assert school.media.used()[0] == 0


def test_her_picture_serves_in_searches_visits_games_and_prints(tmp_path):
    patient = Patient(tmp_path, Targets((PhonemeCard("gn", ("end",)),), word_list="gn"))
    school, photo = patient.school, photos.cleaned(saved())
    school.media.put(
        "picture", [("consigne", photo), ("poigne", photos.cleaned(saved(Image.new("RGB", (9, 9))))), ("bon", photo)]
    )
    own = school.own_words()
    assert "consigne" in [
        w.word for w in search.search(search.Query("gn", pictured=True, own_pictures=tuple(own.pictures)))
    ]
    without, with_hers = (
        [b.word for _, b in pairs.find_pairs("p", "b", "start", "CM", mine)] for mine in ((), tuple(own.pictures))
    )
    assert with_hers.index("bon") < without.index("bon")
    order = Order("cards", "", (PhonemeCard("gn", ("end",)),), own=own, images=school.media.body)
    assert photo in order.pdf("fr")
    school.word_lists.put("gn", ("consigne",))
    patient.open(patient.clinic.resume(patient.child))
    assert patient.view["shown"]["model"]["picture"] == own.pictures["consigne"]


def test_they_go_into_a_backup_and_leave_every_copy_when_deleted(tmp_path):
    school, other = (School(tmp_path / name / "preau.sqlite3") for name in "ab")
    photo = photos.cleaned(saved())
    school.media.put("picture", [("chat", photo), ("minou", photo)])
    school.media.put("voice", [("chat", VOICE)])
    data = backups.back_up(school).data
    assert [restoring.restore(other, data).count("added") for _ in range(2)] == [3, 0]
    assert other.own_words() == school.own_words()
    other.copies.keep()
    records.delete_media(other, other.copies, "picture", ["chat", "minou"])
    stored = b"".join(path.read_bytes() for path in (tmp_path / "b").rglob("*") if path.is_file())
    assert photo[-200:] not in stored and VOICE[:200] in stored


def test_a_backup_is_never_too_large_to_restore(tmp_path, monkeypatch):
    assert 2 * media.MAX_MEGABYTES <= backup_format.MAX_MEGABYTES
    school = School(tmp_path / "preau.sqlite3")
    school.media.put("voice", [(f"mot{n}", voices.of_samples(random.Random(n).randbytes(170_000))) for n in range(8)])
    assert restoring.restore(School(tmp_path / "b.sqlite3"), backups.back_up(school).data).count("added") == 8
    monkeypatch.setattr(backup_format, "MAX_MEGABYTES", 1)
    with pytest.raises(RefusalError, match="1 MB"):
        backups.back_up(school)
