"""Text, in whichever encoding it was saved.

General detectors guess badly on a few dozen first names, so the choice is made among the encodings that French
schools' computers write, by which of them gives French letters.
"""

import codecs
import re
from contextlib import suppress

from engine.errors import RefusalError

_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = ("cp1252", "mac_roman", "cp850")
_FRENCH = re.compile(r"[éèêëàâçîïôöùûüœñ’\xa0]|(?<![a-z])[ÉÈÊÀÂÇÎÏÔŒË]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_UTF8_READ_AS_WINDOWS = re.compile("Ã[\xa0-\xbf‰ˆ€‡]|Å“|â€™")
_SAMPLE = 100_000


def _unmarked(data: bytes) -> str:
    sample = data[:_SAMPLE]
    if sample.count(0) > len(sample) // 4:
        return data.decode("utf-16-le" if sample[1::2].count(0) > sample[::2].count(0) else "utf-16-be")
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    legacy = max(_LEGACY, key=lambda name: len(_FRENCH.findall(sample.decode(name, "ignore"))))
    if not re.search(rb"\xc3[\xa0-\xbf]", data):
        return data.decode(legacy, "replace")
    # Lines pasted from two programs may differ in encoding.
    return "".join(_line(line) for line in data.splitlines(keepends=True))


def _line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def decode(data: bytes) -> str:
    try:
        encoding = next((name for mark, name in _MARKED if data.startswith(mark)), None)
        text = data.decode(encoding) if encoding else _unmarked(data.removeprefix(codecs.BOM_UTF8).rstrip(b"\x1a"))
    except UnicodeDecodeError:
        raise RefusalError("file_not_text") from None
    text = text.rstrip("\x00\x1a")
    if _CONTROL.search(text):
        raise RefusalError("file_not_text")
    if _UTF8_READ_AS_WINDOWS.search(text):
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode("utf-8")
    return text.replace("\ufeff", "")
