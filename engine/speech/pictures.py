"""The pictures that a child names in a screening."""

from engine import resources
from engine.deferred import pd
from engine.speech.sounds import meant


def words() -> tuple[str, ...]:
    return tuple(resources.toml("screening.toml")["words"])


def screening() -> "pd.DataFrame":
    """A row for each picture, in order: `word` and `ipa`."""
    return pd.DataFrame({"word": words(), "ipa": ["".join(meant(word)) for word in words()]})
