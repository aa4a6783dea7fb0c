"""The kinds of thing that a child reads, the easiest first."""

from typing import Literal

Step = Literal["syllable", "word", "sentence"]
STEPS: tuple[Step, ...] = ("syllable", "word", "sentence")
