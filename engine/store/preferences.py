"""How the screens look."""

from dataclasses import dataclass
from typing import Literal

Font = Literal["Andika", "OpenDyslexic"]
Size = Literal[100, 115, 130]


@dataclass(frozen=True)
class Display:
    """`size` is a percentage; `capitals` applies to the words that children read."""

    font: Font = "Andika"
    size: Size = 100
    capitals: bool = False
