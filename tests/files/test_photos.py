import io
import random
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageOps

from engine.errors import RefusalError
from engine.files import photos, picture_banks
from engine.files.picture_names import words_named
from engine.phonics import pictures
from engine.phonics.own import NO_OWN_WORDS
from tests.therapy.test_own_media import saved, zipped

INPUTS = Path(__file__).parent / "inputs"
CODINGS = [{}, {"progressive": True}, {"restart_marker_rows": 1}, {"optimize": True, "subsampling": 0}]


def shown(data):
    return Image.open(io.BytesIO(photos.cleaned(data)))


def refusal_of(data):
    with pytest.raises(RefusalError) as refusal:
        photos.cleaned(data)
    return refusal.value.code


def speckled(seed, size=(160, 120)):
    return Image.frombytes("RGB", size, random.Random(seed).randbytes(3 * size[0] * size[1]))


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png_claiming(width, height, extra=b""):
    data = saved()
    return data[:8] + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)) + extra + data[33:]


def jpeg_claiming(width, height, **coding):
    data = saved(kind="JPEG", **coding)
    return data.replace(struct.pack(">BHH", 8, 30, 40), struct.pack(">BHH", 8, height, width), 1)


def webp_claiming(width, height):
    data = saved(kind="WEBP")
    return data[:26] + struct.pack("<HH", width, height) + data[30:]


def test_a_photo_with_odd_metadata_is_taken_and_turned_upright():
    picture = shown(INPUTS / "odd-exif.jpg")

    def green_pixels(row):
        colours = (picture.getpixel((x, row)) for x in range(picture.width))
        return sum(green > red + 40 for red, green, _ in colours)

    assert 0 < green_pixels(picture.height // 3) < green_pixels(2 * picture.height // 3)


def test_a_photo_with_no_end_marker_is_taken():
    picture = shown(INPUTS / "no-end-marker.jpg")
    red, green, _ = picture.getpixel((picture.width // 2, picture.height // 2))
    assert red > green + 100


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_followed(kind, orientation):
    image, exif = Image.new("RGB", (60, 40), "white"), Image.Exif()
    image.paste("black", (0, 0, 30, 20))
    exif[0x0112] = orientation
    data = saved(image, kind, exif=exif)
    expected, picture = ImageOps.exif_transpose(Image.open(io.BytesIO(data))), shown(data)
    assert picture.size == expected.size
    for corner in [(x, y) for x in (5, picture.width - 5) for y in (5, picture.height - 5)]:
        assert abs(picture.getpixel(corner)[0] - expected.getpixel(corner)[0]) < 30


@pytest.mark.parametrize("seed", range(40))
def test_no_fault_in_the_metadata_spoils_a_photo(seed):
    rng, exif = random.Random(seed), Image.Exif()
    exif.update({0x0112: 6, 0x011A: 72.0, 0x0128: 2, 0x010F: "Phone", 0x8825: {1: "N"}})
    spoilt = bytearray(exif.tobytes())
    for _ in range(4):
        spoilt[rng.randrange(6, len(spoilt))] = rng.choice([0, 1, 2, 255, rng.randrange(256)])
    assert sorted(shown(saved(kind="JPEG", exif=bytes(spoilt))).size) == [30, 40]


@pytest.mark.parametrize("coding", CODINGS, ids=str)
@pytest.mark.parametrize("seed", range(3))
def test_a_jpeg_is_taken_with_all_its_pixels_and_refused_without(coding, seed):
    rng, exif = random.Random(seed), Image.Exif()
    # A thumbnail has an end marker of its own.
    data = saved(speckled(seed), "JPEG", exif=exif.tobytes() + saved(kind="JPEG"), **coding)
    whole = photos.cleaned(data)
    for same in (data[:-1], data[:-2], data[:-2] + bytes(5000), data + rng.randbytes(5000)):
        assert photos.cleaned(same) == whole
    boundaries = [at for at in range(len(data) - 1) if data[at : at + 2] in (b"\xff\xda", b"\xff\xc4", b"\xff\xd3")]
    for cut in (*boundaries, *rng.sample(range(4, len(data) - 40), 20)):
        assert refusal_of(data[:cut]) == "file_damaged"
        assert refusal_of(data[:cut] + bytes(len(data) + 2000 - cut)) == "file_damaged"


@pytest.mark.parametrize("size", [(8160, 6144), (12000, 9000), (16320, 12240)])
def test_the_photos_of_phones_are_taken(size):
    data = saved(Image.new("L", size, 90), "JPEG")
    assert photos.as_stored(data) == photos.cleaned(data)
    assert shown(data).width == photos.SIDE


def test_a_large_picture_is_whole_after_being_shrunk_in_bands():
    image = Image.new("P", (3001, 2503))
    image.putpalette([0, 0, 0, 0, 0, 255])
    image.paste(1, (0, 0, 1500, 2503))
    picture = shown(saved(image, transparency=0))
    assert max(picture.getpixel((100, y))[0] for y in range(picture.height)) < 10
    assert min(picture.getpixel((400, y))[0] for y in range(picture.height)) > 245


@pytest.mark.parametrize(
    ("data", "code"),
    [
        pytest.param(png_claiming(1, 49_000_000), "picture_too_long", id="tall"),
        pytest.param(png_claiming(49_000_000, 1), "picture_too_long", id="wide"),
        pytest.param(png_claiming(7000, 7000, chunk(b"acTL", struct.pack(">II", 1, 0))), "picture_too_big", id="apng"),
        pytest.param(webp_claiming(8160, 6144), "picture_too_big", id="webp"),
        pytest.param(jpeg_claiming(20_000, 20_000), "picture_too_big", id="jpeg"),
        pytest.param(jpeg_claiming(16_320, 12_240, progressive=True), "picture_too_big", id="progressive"),
        pytest.param(png_claiming(40, 30, chunk(b"abCd", b"") * 200_000), "file_damaged", id="chunks"),
        pytest.param(b"\xff\xd8" + b"\xff\xfe\0\2" * 20_000 + saved(kind="JPEG")[2:], "file_damaged", id="segments"),
    ],
)
def test_what_would_take_too_much_memory_or_time_is_refused(data, code):
    assert refusal_of(data) == code


def test_a_stored_picture_comes_back_unchanged():
    stored = photos.cleaned(saved(speckled(1)))
    assert photos.as_stored(stored) == stored
    assert b"script" not in photos.as_stored(stored + b"<script>\xff\xd9")


def test_the_preview_asks_about_default_names():
    found = list(picture_banks.read((INPUTS / "default-names.zip").read_bytes(), NO_OWN_WORDS))
    assert {one.word for one in found if not one.reason} == {"ballon", "sapin"}
    asked = {one.name for one in found if one.picture and not one.word}
    assert asked == {"image1.png", "image2.png", "Sans titre.png"}


@pytest.mark.parametrize(
    "stem",
    ["IMG_0231", "PXL_20260302_101500", "Photo 3", "photo", "Scan0001", "Numérisation_20260302 (2)", "Page 1",
     "Image (2)", "images", "Diapositive4", "Dessin1", "Nouvelle image bitmap", "Sans titre - Copie", "Sans-titre-1",
     "Capture", "Capture d’écran 2026-03-02 à 10.15.00", "Image collée", "téléchargement (3)", "Document numérisé",
     "Presse-papiers01", "Sans nom 1", "WhatsApp Image 2026-03-02 at 10.15.00", "Design sans titre"],
)  # fmt: skip
def test_a_name_that_a_device_chose_is_no_word(stem):
    assert words_named(f"{stem}.jpg", NO_OWN_WORDS) == []


@pytest.mark.parametrize(
    ("stem", "words"),
    [("cote", {"cote", "côte", "côté"}), ("côte", {"côte"}), ("tache", {"tache", "tâche"}), ("lune", {"lune"}),
     ("cubes", {"cube"}), ("chevaux", {"cheval"}), ("elephants", {"éléphant"}), ("chattes", {"chatte"}),
     ("ciseaux", {"ciseaux"}), ("souris", {"souris"}), ("vacances", {"vacances", "vacance"}), ("mange", {"mange"}),
     ("dessin", {"dessin"}), ("appareil photo", {"appareil-photo"}), ("Copie de chat", {"chat"})],
)  # fmt: skip
def test_a_name_gives_each_word_that_it_may_mean(stem, words):
    assert set(words_named(f"{stem}.png", NO_OWN_WORDS)) == words


def test_every_word_that_we_picture_can_be_given_another_picture_by_its_name():
    assert [word for word in pictures.by_word() if word not in words_named(f"{word}.png", NO_OWN_WORDS)] == []


def test_a_zip_of_countless_entries_is_refused():
    with pytest.raises(RefusalError, match="1 to 1000"):
        list(picture_banks.read(zipped({f"{n}/": b"" for n in range(20_001)} | {"chat.png": saved()}), NO_OWN_WORDS))
