import pytest

from engine.notmyturn.review import gauges
from engine.notmyturn.review.chart_series import Work, standing
from tests.notmyturn.playing import worked

GAUGES = gauges.of(worked("slow-win"))


def after(picks, shows_correction=False):
    return standing(GAUGES, Work(seed=3, first=3, last=3, picks=picks, shows_correction=shows_correction))


def test_the_picks_alone_give_the_correction_then_the_next_question_then_the_end():
    picks = []
    for is_right in (False, True, True):
        asked = after(picks).prompt
        right = asked.choices.index(asked.answer)
        picks.append([right if is_right else (right + 1) % len(asked.choices)])
        corrected = after(picks, shows_correction=True)
        assert (corrected.prompt, corrected.outcome.is_right) == (asked, is_right)
    assert [attempt.result for attempt in after(picks).answered] == ["missed", "alone", "alone"]
    assert after(picks).prompt is None


@pytest.mark.parametrize("picks", [[[]], [[99]], [[-1]], [[0]] * 5, "0"])
def test_picks_that_answer_no_question_are_refused(picks):
    with pytest.raises(ValueError):
        after(picks)
