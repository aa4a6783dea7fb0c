"""One table of a user's file, with what its layout says."""

from dataclasses import dataclass, field

Table = list[list[str]]
Place = tuple[int, int]


def cell(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""


@dataclass
class Sheet:
    """`rows` holds the filled rows by their numbers, from 1. Columns count from 0.

    `set_aside` gives the reason for rows that the file itself puts out of sight. `merged` gives, for a cell that is
    covered, the cell that covers it. `uncomputed` cells hold a formula whose result was not saved.
    """

    name: str = ""
    hidden: bool = False
    rows: dict[int, list[str]] = field(default_factory=dict)
    set_aside: dict[int, str] = field(default_factory=dict)
    hidden_columns: set[int] = field(default_factory=set)
    merged: dict[Place, Place] = field(default_factory=dict)
    uncomputed: set[Place] = field(default_factory=set)

    @property
    def width(self) -> int:
        return max(map(len, self.rows.values()), default=0)

    def at(self, number: int, column: int | None) -> str:
        return cell(self.rows.get(number, []), column)

    def seen_at(self, number: int, column: int | None) -> str:
        """What a reader sees there: a merged cell shows its text all over."""
        return "" if column is None else self.at(*self.merged.get((number, column), (number, column)))

    def why_unseen(self, number: int) -> str:
        return "hidden_sheet" if self.hidden else self.set_aside.get(number, "")

    def merge(self, top: int, left: int, bottom: int, right: int) -> None:
        """Only rows that hold anything matter, so a range as tall as the sheet costs no more than its rows."""
        numbers = range(top, bottom + 1) if bottom - top < len(self.rows) else self.rows
        for number in numbers:
            if top <= number <= bottom and number in self.rows:
                self.merged |= dict.fromkeys(((number, column) for column in range(left, right + 1)), (top, left))
