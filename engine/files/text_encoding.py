"""Turning a file's bytes into text."""

import re

from engine.errors import RefusalError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman", "cp850"]
_NEVER_IN_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f\ud800-\udfff]")
# The byte-order mark, and the sign with which DOS ends a file.
_MARKS = "\ufeff\x1a"


def check_name(encoding: str | None) -> None:
    """For readers to call first, so that a mistyped name is refused whatever the file turns out to be."""
    try:
        if encoding is not None:
            "a".encode(encoding)
    except (LookupError, TypeError, ValueError):
        raise RefusalError("unknown_encoding", encoding=encoding) from None


def decode(data: bytes, encoding: str | None = None) -> str:
    """With no `encoding`, charset-normalizer picks one of those that French schools' computers write."""
    import charset_normalizer

    if encoding is None:
        refusal = RefusalError("file_not_text")
        match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, language_threshold=1.0).best()
        if match is None:
            raise refusal
        text = str(match)
    else:
        refusal = RefusalError("wrong_encoding", encoding=encoding)
        try:
            text = data.decode(encoding)
        except UnicodeError:
            raise refusal from None
    if _NEVER_IN_TEXT.search(text):
        raise refusal
    return text.strip(_MARKS)
