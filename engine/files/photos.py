"""A user's picture, drawn again from its pixels alone, so that nothing else in the file survives.

Pillow is imported where it is used, so that a launch does not wait for it.
"""

import io
import math
import warnings
from typing import TYPE_CHECKING

from engine.errors import RefusalError
from engine.files import jpegs, source

if TYPE_CHECKING:
    from PIL import Image

MAX_MEGABYTES = 80
SIDE = 512
_QUALITY = 82
# A quick shrinking stops at this size, and leaves the rest to a finer one.
_ROUGH_SIDE = 2 * SIDE
_BAND_PIXELS = 1_000_000


def _refusal(data: bytes) -> RefusalError:
    head = data[:2000].lower()
    if b"<svg" in head or head.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"<?xml"):
        return RefusalError("picture_svg")
    return RefusalError("picture_heic" if head[4:8] == b"ftyp" else "not_a_picture")


def _on_white(image: "Image.Image") -> "Image.Image":
    from PIL import Image

    if image.mode.startswith("I"):
        # Sixteen bits of grey would all be clipped to white.
        image = image.convert("I").point(lambda grey: grey / 256).convert("L")
    colours = image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(colours, mask=colours)
    return paper


def _small(image: "Image.Image") -> "Image.Image":
    """Band by band, since a second copy of a large picture would double the memory."""
    from PIL import Image

    factor = max(1, max(image.size) // _ROUGH_SIDE)
    band_height = factor * max(1, _BAND_PIXELS // (image.width * factor))
    small = Image.new("RGB", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for top in range(0, image.height, band_height):
        band = image.crop((0, top, image.width, min(top + band_height, image.height)))
        small.paste(_on_white(band).reduce(factor), (0, top // factor))
    small.thumbnail((SIDE, SIDE))
    return small


def _rotation(original: "Image.Image") -> "Image.Transpose | None":
    """The rotation or flip that sets it upright. A fault elsewhere in the metadata does no harm."""
    from PIL import ExifTags, Image

    rotations = {
        2: Image.Transpose.FLIP_LEFT_RIGHT,
        3: Image.Transpose.ROTATE_180,
        4: Image.Transpose.FLIP_TOP_BOTTOM,
        5: Image.Transpose.TRANSPOSE,
        6: Image.Transpose.ROTATE_270,
        7: Image.Transpose.TRANSVERSE,
        8: Image.Transpose.ROTATE_90,
    }
    try:
        return rotations.get(original.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:
        # With metadata that cannot be read at all, viewers too show the picture as it is stored.
        return None


def cleaned(file: source.Source, held_bytes: int = 0) -> bytes:
    """An upright JPEG of at most SIDE pixels, on white. `held_bytes` is the size of the ZIP that it is taken from."""
    from PIL import UnidentifiedImageError

    from engine.files import pixels

    data = source.read_bytes(file, MAX_MEGABYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            original = pixels.decoded(data, _ROUGH_SIDE, held_bytes)
            picture = _small(original)
            rotation = _rotation(original)
    except RefusalError:
        raise
    except UnidentifiedImageError:
        raise _refusal(data) from None
    except Exception as error:
        # Pillow's decoders raise many unrelated types on a damaged file.
        raise RefusalError("file_damaged") from error
    if rotation is not None:
        picture = picture.transpose(rotation)
    output = io.BytesIO()
    picture.save(output, "JPEG", quality=_QUALITY, optimize=True)
    return output.getvalue()


def as_stored(data: bytes) -> bytes:
    """Cleans a picture from a backup. One that is already as `cleaned` leaves it is kept, so it loses no quality."""
    from PIL import JpegImagePlugin

    again = cleaned(data)
    if not data.startswith(jpegs.START) or jpegs.read(data).joined() != data:
        return again
    with JpegImagePlugin.JpegImageFile(io.BytesIO(data)) as image:
        is_bare = [name for name, _ in image.applist] == ["APP0"]
        return data if is_bare and max(image.size) <= SIDE and image.mode == "RGB" else again
