"""Letting the user say which program wrote a text file, when its accents come out wrong."""

from engine.files import office, tables
from preau.ui import widgets
from preau.ui.language import t

_DETECTED = "detected"
_ENCODINGS = (_DETECTED, "cp1252", "mac_roman", "cp850", "iso8859_15", "utf_8", "utf_16_le")


def is_needed(file: bytes) -> bool:
    """Only plain text with accents can be read in more than one way."""
    return not (office.is_zipped(file) or tables.other_format(file) or file.isascii())


def pick(file: bytes, key: str) -> str | None:
    """None leaves it to be detected. Show it before reading the file, so that it stays there after a refusal."""
    if not is_needed(file):
        return None
    chosen = widgets.pick(
        t("preview.encoding"),
        _ENCODINGS,
        _DETECTED,
        lambda name: t(f"preview.encoding_{name}"),
        key=f"{key}-encoding-{hash(file)}",
        width=420,
    )
    return None if chosen == _DETECTED else chosen
