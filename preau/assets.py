"""Where the browser finds the app's own files."""

from pathlib import Path

from engine import resources

WEB = Path(__file__).parent / "ui" / "web"


def picture_url(code: str) -> str:
    return f"preau/pictures/openmoji/{code}.svg"


ICONS = {name: picture_url(code) for name, code in resources.toml("pictures/icons.toml").items()}
