"""The parts of a JPEG file.

Pillow gives up on a whole photo for one odd piece of metadata, and does not say whether a file with no end marker has
all its pixels, or how much memory one will take.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.errors import RefusalError

MAX_MEGAPIXELS = 250
START = b"\xff\xd8"
END = b"\xff\xd9"
# Within a scan, FF 00 is data and FF D0 to FF D7 are restart markers. Neither ends it.
_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")
_END = 0xD9
_SCAN = 0xDA
_APP1 = 0xE1
_COMMENT = 0xFE
# APP0 and APP14 are not among them, since they say how the colours are coded.
_METADATA = {*range(0xE1, 0xEE), 0xEF, _COMMENT}
_EXIF = b"Exif\0\0"
_XMP = b"http://ns.adobe.com/xap/1.0/\0"
# Encoders write about ten scans, and each is a pass over the whole picture.
_MAX_SCANS = 64
_MAX_SEGMENTS = 10_000
_SHORTEST_SCAN_HEADER = 6
_COEFFICIENTS = 64
# A copy that was cut short may end in zeros, up to the size that it should have had.
_ZERO_FILL = bytes(1024)
_NOISE = bytes(range(255)) * 4
# A decoder ignores these bytes after a whole picture, and draws them if pixels are missing.
FALSE_PIXELS = _NOISE + b"".join(bytes([0xFF, restart]) + _NOISE for restart in range(0xD0, 0xD8))


class Scan(NamedTuple):
    """One pass over some colour components. `is_final` if it gives the last bit of its coefficients."""

    components: bytes
    coefficients: range
    is_final: bool


@dataclass
class Jpeg:
    """`pieces` are the file up to its end marker, less its metadata. `metadata` has Pillow's names."""

    pieces: list[memoryview] = field(default_factory=list)
    scans: list[Scan] = field(default_factory=list)
    metadata: dict[str, bytes] = field(default_factory=dict)
    has_end: bool = False

    def joined(self, extra: bytes = b"") -> bytes:
        return b"".join([*self.pieces, extra, END])

    def has_every_scan(self, components: int) -> bool:
        finished = {
            (component, coefficient)
            for scan in self.scans
            if scan.is_final
            for component in scan.components
            for coefficient in scan.coefficients
        }
        return len(finished) >= components * _COEFFICIENTS


def _scan(header: bytes) -> Scan:
    if len(header) < _SHORTEST_SCAN_HEADER:
        raise RefusalError("file_damaged")
    first, last, bits = header[-3:]
    return Scan(header[1:-3:2], range(first, last + 1), is_final=bits & 0x0F == 0)


def read(data: bytes) -> Jpeg:
    """What follows the end marker, such as a phone's short video, is left out."""
    jpeg = Jpeg()
    view = memoryview(data)
    piece_start = 0
    position = len(START)
    for _ in range(_MAX_SEGMENTS):
        found = _MARKER.search(data, position)
        if found is None:
            end = len(data.rstrip(b"\0")) if data.endswith(_ZERO_FILL) else len(data)
            jpeg.pieces.append(view[piece_start:end])
            break
        kind = found[0][1]
        if kind == _END:
            jpeg.pieces.append(view[piece_start : found.start()])
            jpeg.has_end = True
            break
        position = found.end() + int.from_bytes(data[found.end() : found.end() + 2])
        body = data[found.end() + 2 : position]
        if kind == _SCAN:
            jpeg.scans.append(_scan(body))
        elif kind in _METADATA:
            jpeg.pieces.append(view[piece_start : found.start()])
            piece_start = position
        if kind == _APP1 and body.startswith(_EXIF):
            jpeg.metadata.setdefault("exif", body)
        elif kind == _APP1 and body.startswith(_XMP):
            jpeg.metadata.setdefault("xmp", body.removeprefix(_XMP))
    else:
        raise RefusalError("file_damaged")
    if not 0 < len(jpeg.scans) <= _MAX_SCANS:
        raise RefusalError("file_damaged")
    return jpeg
