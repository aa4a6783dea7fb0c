"""The level of words that suits a patient's age."""

from typing import Literal

Level = Literal["GS", "CP", "CE", "CM", "all"]
WHEN_THE_AGE_IS_UNKNOWN: Level = "CM"
# Each level, with the birthday at which the next one takes over.
_UNTIL: dict[Level, int] = {"GS": 6, "CP": 7, "CE": 9, "CM": 11}


def for_age(months: int | None) -> Level:
    if months is None:
        return WHEN_THE_AGE_IS_UNKNOWN
    return next((level for level, years in _UNTIL.items() if months < 12 * years), "all")
