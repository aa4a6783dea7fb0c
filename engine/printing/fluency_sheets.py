"""The two copies of a one-minute reading."""

from collections.abc import Sequence

from fpdf import Align

from engine.printing.coloured import Flow
from engine.printing.paper import SOFT, Box, Paper


def _lines(paper: Paper, words: Sequence[str], size: float, gap: float, width: float) -> list[list[str]]:
    lines: list[list[str]] = [[]]
    used = 0.0
    for word in words:
        needed = paper.width_of(word, size, False)
        if lines[-1] and used + needed > width:
            lines.append([])
            used = 0
        lines[-1].append(word)
        used += needed + gap
    return lines


def fluency_sheets(title: str, words: Sequence[str], is_a_list: bool, language: str) -> bytes:
    """The child's copy, then the teacher's, which has the same lines and counts the words."""
    paper = Paper(title, language)
    size = 19
    leading = 12.5
    gap = 9 if is_a_list else 3
    for is_for_the_teacher in (False, True):
        heading = paper.say("fluency.teachers_copy", title=title) if is_for_the_teacher else title
        flow = Flow(paper, paper.page(heading), heading)
        room = flow.room
        count = 0
        if is_for_the_teacher:
            paper.line(Box(room.x, flow.y, room.width, 7), paper.say("fluency.to_fill"), 11, align=Align.L)
        flow.y += 12
        for line in _lines(paper, words, size, gap, room.width - 14):
            flow.make_room(leading)
            x = room.x
            count += len(line)
            for word in line:
                paper.set_text(x, flow.y + 6, word, size, False, (0, 0, 0))
                x += paper.width_of(word, size, False) + gap
            if is_for_the_teacher:
                paper.line(Box(room.x, flow.y, room.width, 8), str(count), 11, colour=SOFT, align=Align.R)
            flow.y += leading
    return paper.finish()
