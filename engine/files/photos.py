"""A user's picture, drawn again from its pixels alone, so that nothing else in the file survives."""

import io
import warnings

from engine.errors import RefusalError
from engine.files import source

MAX_MEGABYTES, MAX_MEGAPIXELS, SIDE = 20, 50, 512
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_QUALITY = 82


def _refusal(data: bytes) -> RefusalError:
    head = data[:2000].lower()
    if b"<svg" in head or head.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"<?xml"):
        return RefusalError("picture_svg")
    return RefusalError("picture_heic" if head[4:8] == b"ftyp" else "not_a_picture")


def cleaned(file: source.Source) -> bytes:
    """An upright JPEG of at most SIDE pixels, on white."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    data = source.read_bytes(file, MAX_MEGABYTES)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise Image.DecompressionBombError
            image.draft("RGB", (SIDE * 2, SIDE * 2))
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):
                # Sixteen bits of grey would all be clipped to white.
                upright = upright.convert("I").point(lambda grey: grey / 256).convert("L")
            pixels = upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise RefusalError("picture_too_big", limit=MAX_MEGAPIXELS) from None
    except UnidentifiedImageError:
        raise _refusal(data) from None
    except Exception as error:
        # Pillow's decoders raise many unrelated types on a damaged file.
        raise RefusalError("file_damaged") from error
    pixels.thumbnail((SIDE, SIDE))
    paper, output = Image.new("RGB", pixels.size, "white"), io.BytesIO()
    paper.paste(pixels, mask=pixels)
    paper.save(output, "JPEG", quality=_QUALITY, optimize=True)
    return output.getvalue()


def as_stored(data: bytes) -> bytes:
    """For one from a backup, which loses no quality if it is as `cleaned` left it."""
    from PIL import Image

    again = cleaned(data)
    with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
        is_bare = [name for name, _ in getattr(image, "applist", ())] == ["APP0"] and data.endswith(b"\xff\xd9")
        return data if is_bare and max(image.size) <= SIDE and image.mode == "RGB" else again
