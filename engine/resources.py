"""Where the data files are."""

import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the content inside the package; a checkout has it beside the package.
CONTENT = _PACKAGE / "_content" if (_PACKAGE / "_content").is_dir() else _PACKAGE.parent / "content"
CLIPS = CONTENT / "voice" / "clips"
# How the code of a user's own picture or recording starts.
OWN = "own-"
# How the code of one of our clips starts.
CLIP = "clip-"


def lines(name: str) -> list[str]:
    """The lines of a content file, without its comments and blank lines."""
    text = (CONTENT / name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line.strip() and not line.startswith("#")]


def records(name: str) -> list[dict[str, str]]:
    """The rows of a tab-separated content file, by the names in its header."""
    header, *rows = (line.split("\t") for line in lines(name))
    return [dict.fromkeys(header, "") | dict(zip(header, row, strict=False)) for row in rows]


def toml(name: str) -> dict[str, Any]:
    return tomllib.loads((CONTENT / name).read_text(encoding="utf-8"))


def picture_path(code: str) -> Path:
    """An OpenMoji picture has a code in capitals, and one of our drawings has a name in lower case."""
    return CONTENT / "pictures" / ("drawn" if code.islower() else "openmoji") / f"{code}.svg"


@lru_cache(maxsize=1024)
def has_picture(code: str) -> bool:
    return picture_path(code).is_file()
