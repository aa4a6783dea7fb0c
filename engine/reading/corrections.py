"""What a teacher has changed in the way that one text is read."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Corrections:
    """Each is filed under the place in the text where its word starts."""

    # The sounds that she chose for a word.
    readings: dict[int, str] = field(default_factory=dict)
    # The liaisons that she added (True) or removed (False), by the first of their two words.
    liaisons: dict[int, bool] = field(default_factory=dict)
    # Whether Préau marks the obligatory liaisons by itself.
    finds_liaisons: bool = True


NO_CORRECTIONS = Corrections()
