"""The time and the memory that a large picture takes. Each is read by a new process, whose peak is measured."""

import io
import multiprocessing
import random
import struct
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from PIL import Image

from engine.errors import RefusalError
from engine.files import photos, picture_banks, source
from engine.phonics.own import NO_OWN_WORDS
from tools.benchmarks.report import show

_PHONE = (8160, 6144)


def _picture(size: tuple[int, int], kind: str, mode: str = "RGB", **options: Any) -> bytes:
    """Blurred speckles, which compress about as well as a photo."""
    small = (size[0] // 10, size[1] // 10)
    speckles = Image.frombytes("RGB", small, random.Random(0).randbytes(3 * small[0] * small[1]))
    blur = Image.Resampling.NEAREST if kind == "PNG" else Image.Resampling.BILINEAR
    file = io.BytesIO()
    speckles.convert(mode).resize(size, blur).save(file, kind, **options)
    return file.getvalue()


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def _grey_png(width: int, height: int, extra: bytes = b"") -> bytes:
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    pixels = _chunk(b"IDAT", zlib.compress(bytes((width + 1) * height), 1))
    return b"\x89PNG\r\n\x1a\n" + header + extra + pixels + _chunk(b"IEND", b"")


def _bank(picture: bytes, count: int) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for number in range(count):
            archive.writestr(f"chat_{number}.jpg", picture)
    return file.getvalue()


def _understated_bank() -> bytes:
    """Each file says that it unpacks to a kilobyte, and unpacks to 80 MB."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(20):
            archive.writestr(f"chat_{number}.png", bytes(80 * source.MEGABYTE))
            archive.infolist()[-1].file_size = 1024
    return file.getvalue()


def _files() -> Iterator[tuple[str, bytes]]:
    phone = _picture(_PHONE, "JPEG", quality=90)
    yield "JPEG, 50 megapixels", phone
    yield "JPEG, 50 megapixels, no end marker", phone[:-2]
    yield "JPEG, 108 megapixels", _picture((12000, 9000), "JPEG", quality=90)
    largest = _picture((16320, 12240), "JPEG", quality=88)
    yield "JPEG, 200 megapixels", largest
    yield "JPEG, 200 megapixels, cut in half", largest[: len(largest) // 2]
    yield "Progressive JPEG, 50 megapixels, 4:4:4", _picture(_PHONE, "JPEG", progressive=True, subsampling=0)
    yield "PNG with transparency, 60 megapixels", _picture((8940, 6700), "PNG", "RGBA", compress_level=1)
    yield "PNG, 1 by 49 million", _grey_png(1, 49_000_000)
    yield "PNG, 5 million empty chunks", _grey_png(8, 8, _chunk(b"abCd", b"") * 5_000_000)
    yield "WebP, 20 megapixels", _picture((5160, 3870), "WEBP", method=0)
    yield "WebP, 50 megapixels", _picture(_PHONE, "WEBP", method=0)
    yield "PNG, 100 megapixels", _grey_png(10_000, 10_000)
    yield "JPEG, over the size limit", phone + bytes(photos.MAX_MEGABYTES * source.MEGABYTE)
    yield "ZIP of 20 files that understate their size", _understated_bank()
    yield "ZIP of 100,000 empty files", _bank(b"", 100_000)
    yield "ZIP of 50-megapixel JPEGs", _bank(phone, picture_banks.MAX_MEGABYTES * source.MEGABYTE // len(phone))


def _read(path: Path) -> tuple[str, float, int]:
    """The outcome, the seconds, and the peak in megabytes. Only Linux gives that of a new process alone."""
    start = time.perf_counter()
    outcome = "taken"
    try:
        if zipfile.is_zipfile(path):
            outcome = (
                f"{sum(bool(entry.picture) for entry in picture_banks.read(path.read_bytes(), NO_OWN_WORDS))} taken"
            )
        else:
            photos.cleaned(path)
    except RefusalError as refusal:
        outcome = f"refused: {refusal.code}"
    kilobytes = Path("/proc/self/status").read_text(encoding="utf-8").partition("VmHWM:")[2].split()[0]
    return outcome, time.perf_counter() - start, int(kilobytes) // 1024


def run() -> None:
    new_process = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "picture"
        for what, data in _files():
            path.write_bytes(data)
            with ProcessPoolExecutor(1, new_process) as process:
                outcome, seconds, peak = process.submit(_read, path).result()
            show(f"{what} ({len(data) / source.MEGABYTE:.0f} MB)", f"{seconds:.2f} s, {peak} MB", outcome)
