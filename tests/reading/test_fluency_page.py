import pytest

from engine.errors import RefusalError
from preau.ui.reading import fluency

CHILDREN = {1: "Léa", 2: "Noé"}
TEXT = fluency.Material("text", "T", [])


def test_the_paper_grid_keeps_a_long_reading_s_time_and_skips_an_absent_child():
    scores = fluency._paper_scores({1: [52.0, 2.0, 75.0, None], 2: [None] * 4}, CHILDREN, TEXT)
    assert scores == {1: ("text", "T", 40, 75, ())}


@pytest.mark.parametrize("row", [[401.0, 0.0, None, None], [52.0, 2.0, 0.0, None], [3.0, 4.0, None, None]])
def test_a_number_that_cannot_be_right_is_refused_with_the_child_s_name(row):
    with pytest.raises(RefusalError, match="Noé"):
        fluency._paper_scores({1: [30.0, None, None, None], 2: row}, CHILDREN, TEXT)
