"""The two copies of a one-minute reading."""

from collections.abc import Sequence

from fpdf import Align

from engine.printing.coloured import Flow
from engine.printing.paper import SOFT, Box, Paper

# In points.
_SIZE = 19
# In millimetres: the height of a line, the gaps between words, and the column of the teacher's count.
_LEADING = 12.5
_LIST_GAP, _TEXT_GAP = 9, 2.6
_COUNT_WIDTH = 14


def fluency_sheets(title: str, lines: Sequence[Sequence[str]], is_a_list: bool, language: str) -> bytes:
    """The child's copy, then the teacher's, which counts the words. The print shrinks rather than break a line."""
    paper = Paper(title, language)
    gap = _LIST_GAP if is_a_list else _TEXT_GAP
    widest = max((sum(paper.width_of(word, _SIZE, False) + gap for word in line) for line in lines), default=1)
    for is_for_the_teacher in (False, True):
        heading = paper.say("fluency.teachers_copy", title=title) if is_for_the_teacher else title
        flow = Flow(paper, paper.page(heading), heading)
        room = flow.room
        scale = min(1, (room.width - _COUNT_WIDTH) / widest)
        if is_for_the_teacher:
            paper.line(Box(room.x, flow.y, room.width, 7), paper.say("fluency.to_fill"), 11, align=Align.L)
        flow.y += 12
        # The lines close up a little to stay on one page.
        leading = max(0.7 * _LEADING, min(_LEADING, (room.height - 13) / max(1, len(lines))))
        count = 0
        for line in lines:
            flow.make_room(leading)
            x = room.x
            count += len(line)
            for word in line:
                paper.set_text(x, flow.y + 6, word, _SIZE * scale, False, (0, 0, 0))
                x += (paper.width_of(word, _SIZE, False) + gap) * scale
            if is_for_the_teacher:
                paper.line(Box(room.x, flow.y, room.width, 8), str(count), 11, colour=SOFT, align=Align.R)
            flow.y += leading
    return paper.finish()
