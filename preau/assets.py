"""Where the browser finds the app's own files."""

from functools import lru_cache
from pathlib import Path

from engine import resources
from engine.resources import CLIP, OWN

WEB = Path(__file__).parent / "ui" / "web"


@lru_cache(maxsize=2048)
def picture_url(code: str) -> str:
    """Also that of a clip, or of a user's own picture or recording."""
    if code.startswith(CLIP):
        return f"preau/voice/{code.removeprefix(CLIP)}.mp3"
    if code.startswith(OWN):
        return f"preau/own/{code}"
    return f"preau/pictures/{resources.picture_path(code).relative_to(resources.CONTENT / 'pictures').as_posix()}"


ICONS = {name: picture_url(code) for name, code in resources.toml("pictures/icons.toml").items()}
