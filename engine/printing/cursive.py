"""Cursive models on Seyès ruling."""

from itertools import cycle, islice

from engine.pack.pack import Cursive
from engine.printing.paper import ACCENT, Box
from engine.printing.school_paper import SPACES_ABOVE, SPACES_BELOW, SPACES_IN_A_LINE, TO_TRACE, SchoolPaper
from engine.reading import key_words

_MARGIN = 10
_LARGE_SPACE = 7
_LARGE_HEIGHT = 39
_FEWEST_LINES_OF_LETTERS = 2
_LETTERS_TRACED = 3


def _repeats(paper: SchoolPaper, line: Box, model: str, space: float) -> list[float]:
    """Where each copy starts. The line's `y` is its baseline."""
    width = paper.cursive_width(model, space)
    stride = width + 3.5 * space
    return [line.x + at * stride for at in range(max(1, int((line.width - width) / stride) + 1))]


def _letters_line(paper: SchoolPaper, line: Box, letters: str, space: float, traced: int = _LETTERS_TRACED) -> None:
    """The model, a few in grey to go over, then only the dots to start from."""
    for at, x in enumerate(_repeats(paper, line, letters, space)):
        if at == 0:
            paper.cursive(x, line.y, letters, space)
        elif at <= traced:
            paper.cursive(x, line.y, letters, space, TO_TRACE)
        paper.starting_dot(x, line.y, letters, space)


def lines_of_letters(paper: SchoolPaper, box: Box, spelling: str, space: float) -> None:
    """As many as fit, with their ruling."""
    letters = key_words.letter_forms(spelling)[0].small
    stride = 2 * SPACES_IN_A_LINE * space
    count = int((box.height - 3 - (SPACES_ABOVE + SPACES_BELOW) * space) / stride) + 1
    baseline = box.y + 2 + SPACES_ABOVE * space
    paper.ruling(box.x, baseline, box.width, space, 2 * count - 1)
    for at in range(count):
        _letters_line(paper, Box(box.x + 4, baseline + at * stride, box.width - 8, 0), letters, space)


def _model_line(paper: SchoolPaper, line: Box, model: str, letters: list[str], space: float) -> None:
    """A sentence is copied on the line below."""
    places = _repeats(paper, line, model, space)[: 1 if " " in model else 2]
    paper.cursive(places[0], line.y, model, space)
    for x in places[1:]:
        paper.cursive(x, line.y, model, space, TO_TRACE)
    if model.startswith(tuple(letters)):
        for x in places:
            paper.starting_dot(x, line.y, model, space)


def _large_models(paper: SchoolPaper, box: Box, letters: list[str]) -> None:
    baseline = box.y + 1 + SPACES_ABOVE * _LARGE_SPACE
    paper.ruling(box.x, baseline, box.width, _LARGE_SPACE)
    x = box.x + _MARGIN + 4
    for at, model in enumerate(cycle(letters)):
        width = paper.cursive_width(model, _LARGE_SPACE)
        if x + width > box.x + box.width:
            break
        if at < len(letters):
            paper.cursive(x, baseline, model, _LARGE_SPACE)
        else:
            paper.cursive(x, baseline, model, _LARGE_SPACE, TO_TRACE)
        paper.starting_dot(x, baseline, model, _LARGE_SPACE)
        x += width + 2.4 * _LARGE_SPACE


def _models_that_fit(page: Cursive, most: int) -> list[str]:
    """About as many of each kind. An empty line follows a sentence."""
    lines: list[str] = []
    for each in range(max(map(len, page.models)), 0, -1):
        models = (model for of_a_kind in page.models for model in of_a_kind[:each])
        lines = [line for model in models for line in ((model, "") if " " in model else (model,))]
        if len(lines) <= most:
            break
    return lines[:most]


def draw(paper: SchoolPaper, page: Cursive, space: float) -> None:
    """A child writes on every other strong line, so that loops and tails never meet."""
    letters = [forms.small for forms in key_words.letter_forms(page.spelling)]
    room = paper.heading(paper.blank_page(), [page.spelling], paper.say("pack_part.cursive"))
    room = paper.title_of(room, paper.say("pack_page.trace"))
    _large_models(paper, room, letters)
    room = room._replace(y=room.y + _LARGE_HEIGHT, height=room.height - _LARGE_HEIGHT)
    room = paper.title_of(room, paper.say("pack_page.copy"))

    stride = 2 * SPACES_IN_A_LINE * space
    count = int((room.height - 1 - (SPACES_ABOVE + SPACES_BELOW) * space) / stride) + 1
    top = room.y + 1
    baseline = top + SPACES_ABOVE * space
    paper.ruling(room.x, baseline, room.width, space, 2 * count - 1)
    bottom = baseline + (count - 1) * stride + SPACES_BELOW * space
    paper.rule(room.x + _MARGIN, top, room.x + _MARGIN, bottom, 0.3, ACCENT)

    models = _models_that_fit(page, count - max(len(letters), _FEWEST_LINES_OF_LETTERS))
    of_letters = list(islice(cycle(letters), count - len(models)))
    for at, model in enumerate((*of_letters, *models)):
        line = Box(room.x + _MARGIN + 3, baseline + at * stride, room.width - _MARGIN - 6, 0)
        if at < len(of_letters):
            # Less and less is traced.
            _letters_line(paper, line, model, space, len(of_letters) - at + 1)
        elif model:
            _model_line(paper, line, model, letters, space)
