"""The pixels of a user's picture, decoded within a set amount of memory whatever the file claims."""

import io
import math
import struct

from PIL import Image, JpegImagePlugin

from engine.errors import RefusalError
from engine.files import jpegs, source

MAX_OTHER_MEGAPIXELS = 60
MAX_SIDE = 65_500
_WORKING_MEGABYTES = 330
_MILLION = 1_000_000
_OTHER_FORMATS = ("PNG", "WEBP", "GIF", "BMP")
_PNG = b"\x89PNG\r\n\x1a\n"
_PNG_SIZE_OFFSET = 16
_BYTES_PER_PIXEL = 4
# Pillow keeps four copies of the canvas of a WebP, and up to three of an animated PNG's.
_BYTES_PER_CANVAS_PIXEL = 16
# An ordinary JPEG is shrunk eight times each way as it is read. This is rounded up.
_BYTES_PER_JPEG_PIXEL = 0.1
# A JPEG in several scans, such as a progressive one, holds all its coefficients until the last.
_BYTES_PER_COEFFICIENT = 2
# Shrunk more than this, its later scans change no pixel, and a cut in them would not show.
_MOST_SHRINKING = 4
# A large PNG takes some 30,000 reads. A file made of millions of empty parts would take minutes.
_MAX_READS = 150_000


class _LimitedReads(io.BytesIO):
    _reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self._reads += 1
        if self._reads > _MAX_READS:
            raise RefusalError("file_damaged")
        return super().read(size)


def _limit(megapixels: int, bytes_per_pixel: float, free_bytes: int) -> int:
    """In megapixels: that of the format, or less if memory would run short."""
    return min(megapixels, max(1, int(free_bytes / bytes_per_pixel / _MILLION)))


def _require_within(size: tuple[int, int], limit: int) -> None:
    if math.prod(size) > limit * _MILLION:
        raise RefusalError("picture_too_big", limit=limit)
    if max(size) > MAX_SIDE:
        raise RefusalError("picture_too_long", limit=MAX_SIDE)


def _open_jpeg(data: bytes) -> JpegImagePlugin.JpegImageFile:
    """Image.open has a limit of its own, under a phone's 200 million pixels."""
    return JpegImagePlugin.JpegImageFile(_LimitedReads(data))


def _load_jpeg(data: bytes, side: int) -> Image.Image:
    with _open_jpeg(data) as image:
        scale = side / max(image.size)
        image.draft("RGB", (math.ceil(image.width * scale), math.ceil(image.height * scale)))
        image.load()
        return image


def _samples_per_pixel(image: JpegImagePlugin.JpegImageFile) -> float:
    samplings = [across * down for _, across, down, _ in image.layer]
    return sum(samplings) / max(samplings)


def _jpeg(data: bytes, side: int, free_bytes: int) -> Image.Image:
    jpeg = jpegs.read(data)
    with _open_jpeg(jpeg.joined()) as header:
        in_several_scans = "progressive" in header.info or len(jpeg.scans[0].components) < header.layers
    bytes_per_pixel = _BYTES_PER_JPEG_PIXEL
    if in_several_scans:
        bytes_per_pixel = _BYTES_PER_COEFFICIENT * _samples_per_pixel(header)
        if not jpeg.has_end:
            # It is decoded twice, and the two results are compared.
            bytes_per_pixel += 2 * _BYTES_PER_PIXEL / _MOST_SHRINKING**2
            side = max(side, max(header.size) // (_MOST_SHRINKING + 1))
    _require_within(header.size, _limit(jpegs.MAX_MEGAPIXELS, bytes_per_pixel, free_bytes))

    image = _load_jpeg(jpeg.joined(), side)
    if not jpeg.has_end:
        lacks_a_scan = in_several_scans and not jpeg.has_every_scan(header.layers)
        if lacks_a_scan or _load_jpeg(jpeg.joined(jpegs.FALSE_PIXELS), side).tobytes() != image.tobytes():
            raise RefusalError("file_damaged")
    for name, content in jpeg.metadata.items():
        image.info[name] = content
    return image


def _other(data: bytes, free_bytes: int) -> Image.Image:
    is_png = data.startswith(_PNG)
    is_animated_png = is_png and data.find(b"acTL", 0, data.find(b"IDAT")) >= 0
    has_a_canvas = is_animated_png or data.startswith(b"RIFF")
    bytes_per_pixel = _BYTES_PER_CANVAS_PIXEL if has_a_canvas else _BYTES_PER_PIXEL
    limit = _limit(MAX_OTHER_MEGAPIXELS, bytes_per_pixel, free_bytes)
    if is_animated_png:
        # Merely opening one fills its canvas, so its size is read from its header.
        _require_within(struct.unpack_from(">II", data, _PNG_SIZE_OFFSET), limit)
    try:
        image = Image.open(_LimitedReads(data), formats=_OTHER_FORMATS)
    except Image.DecompressionBombError:
        raise RefusalError("picture_too_big", limit=limit) from None
    _require_within(image.size, limit)
    image.load()
    return image


def decoded(data: bytes, side: int, held_bytes: int = 0) -> Image.Image:
    """A JPEG comes smaller, though its longer side keeps `side` pixels. `held_bytes` is what the caller holds."""
    # The file, and the decoder's copy of it.
    free_bytes = _WORKING_MEGABYTES * source.MEGABYTE - held_bytes - 2 * len(data)
    return _jpeg(data, side, free_bytes) if data.startswith(jpegs.START) else _other(data, free_bytes)
