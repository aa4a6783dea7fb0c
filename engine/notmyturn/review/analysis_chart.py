"""One chart, ready to be read."""

from dataclasses import dataclass

from engine.deferred import go


@dataclass(frozen=True)
class AnalysisChart:
    """The first of `rows` is their header."""

    title: str
    sentence: str
    figure: "go.Figure"
    rows: list[list[object]]
    height: int = 320
