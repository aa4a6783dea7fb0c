"""A week's pack, as one PDF."""

from collections.abc import Callable

from fpdf import Align

from engine.errors import RefusalError
from engine.pack.pack import Pack, Poster
from engine.phonics import pictures
from engine.printing import cursive, reading_sheets, text_questions, written_sheet
from engine.printing.paper import ACCENT, Box
from engine.printing.school_paper import GREY, RULE, SPACES_ABOVE, SPACES_BELOW, SchoolPaper
from engine.reading import key_words
from engine.reading.pack_choices import PackChoices
from engine.reading.steps import STEPS

_POSTER_SPACE = 11
_LINES_OF_WORDS = 4
_EVENINGS_ON_A_PAGE = 2


def _poster(paper: SchoolPaper, poster: Poster) -> None:
    room = paper.blank_page()
    paper.frame(room, ACCENT, 1.2, radius=6)
    room = room.inset(7)
    forms = key_words.letter_forms(poster.spelling)
    small = " ".join(form.small for form in forms)
    paper.line(room.band(0, 0.25), small, 190, bold=True, colour=ACCENT)

    hands = room.band(0.26, 0.22)
    paper.line(hands.column(0, 0.36).band(0.1, 0.7), " ".join(form.capitals for form in forms), 90)
    lines = hands.column(0.42, 0.58)
    by_hand = "  ".join(filter(None, (small, *(form.cursive_capital for form in forms))))
    space = _POSTER_SPACE * min(1, (lines.width - 10) / paper.cursive_width(by_hand, _POSTER_SPACE))
    baseline = lines.y + lines.height / 2 + (SPACES_ABOVE - SPACES_BELOW) * space / 2
    paper.ruling(lines.x, baseline, lines.width, space)
    x = lines.x + (lines.width - paper.cursive_width(by_hand, space)) / 2
    paper.cursive(x, baseline, by_hand, space)
    paper.starting_dot(x, baseline, small, space)

    if not poster.key_word and not any(map(pictures.of, poster.examples)):
        for cell, letters in zip(
            room.band(0.52, 0.48).grid(1, _LINES_OF_WORDS), poster.examples.values(), strict=False
        ):
            paper.word(cell, letters, 60)
        return
    if poster.key_word:
        box = room.band(0.5, 0.28 if poster.examples else 0.48)
        paper.picture_of(box.column(0, 0.44), "".join(run.text for run in poster.key_word))
        paper.word(box.column(0.46, 0.49), poster.key_word, 72)
    if poster.examples:
        row = room.band(0.81, 0.19)
        paper.rule(row.x, row.y - 3, row.x + row.width, row.y - 3)
        for cell, (word, letters) in zip(row.grid(len(poster.examples), 1), poster.examples.items(), strict=True):
            paper.picture_of(cell.inset(2).band(0, 0.72 if letters else 0.85), word)
            if letters:
                paper.word(cell.inset(2).band(0.74, 0.26), letters, 28)
            else:
                paper.line(cell.band(0.88, 0.1), word, 9, colour=GREY)


def _posters(paper: SchoolPaper, pack: Pack, choices: PackChoices) -> None:
    for poster in pack.posters:
        _poster(paper, poster)


def _reading(paper: SchoolPaper, pack: Pack, choices: PackChoices) -> None:
    for day, sheets in enumerate(pack.reading, 1):
        for sheet in sheets:
            about = paper.say("pack_page.reading", n=day)
            reading_sheets.draw(paper, paper.blank_page(), sheet, about, choices)


def _text(paper: SchoolPaper, pack: Pack, choices: PackChoices) -> None:
    if pack.text:
        text_questions.draw_page(paper, pack.text)


def _text_key(paper: SchoolPaper, pack: Pack, choices: PackChoices) -> None:
    if pack.text:
        text_questions.draw_key(paper, pack.text)


def _written(paper: SchoolPaper, pack: Pack, choices: PackChoices) -> None:
    for sheet in pack.written:
        written_sheet.draw(paper, sheet, choices.ruling, is_key=False)


def _written_keys(paper: SchoolPaper, pack: Pack, choices: PackChoices) -> None:
    for sheet in pack.written:
        written_sheet.draw(paper, sheet, choices.ruling, is_key=True)


def _cursive(paper: SchoolPaper, pack: Pack, choices: PackChoices) -> None:
    for page in pack.cursive:
        cursive.draw(paper, page, choices.ruling)


def _dictations(paper: SchoolPaper, pack: Pack, choices: PackChoices) -> None:
    """The teacher's own page, which also explains the signs on the reading sheets."""
    room = paper.heading(paper.blank_page(), pack.spellings, paper.say("pack_page.dictations"), None)
    paper.paragraph(room._replace(height=16), paper.say("pack_page.how_to_dictate"), 10.5, align=Align.L)
    legend = Box(room.x, room.y + room.height - 7, room.width, 6)
    paper.line(legend.column(0, 0.28), paper.say("pack_page.signs"), 10, colour=GREY, align=Align.L)
    for box, step in zip(legend.column(0.3, 0.7).grid(len(STEPS), 1), STEPS, strict=True):
        paper.sign(box.x + 2, box.y + 3, step)
        paper.line(box.column(0.13, 0.87), paper.say(f"pack_step.{step}"), 10, colour=GREY, align=Align.L)
    days = room._replace(y=room.y + 17, height=room.height - 26).grid(1, len(pack.dictations))
    for number, (cell, dictation) in enumerate(zip(days, pack.dictations, strict=True), 1):
        frame = cell._replace(height=cell.height - 4)
        paper.frame(frame, RULE, radius=2)
        title, *rows = frame.inset(3).grid(1, 1 + len(STEPS))
        about = paper.say("pack_page.day_on", n=number, labels=dictation.day.spellings)
        paper.line(title, about, 14, bold=True, colour=ACCENT, align=Align.L)
        grades = {f"pack_grade.{step}": "  ·  ".join(items) for step, items in dictation.grades.items()}
        if dictation.to_hear:
            grades["pack_grade.by_ear"] = "  ·  ".join(
                word if word in dictation.to_hear.right else f"({word})" for word in dictation.to_hear.words
            )
        if not grades:
            paper.line(rows[0], paper.say("pack_page.nothing_to_dictate"), 12, colour=GREY, align=Align.L)
        for row, (grade, items) in zip(rows, grades.items(), strict=False):
            letters = key_words.letter_forms(dictation.day.spellings[-1])[0].small
            paper.paragraph(row.column(0, 0.24).band(0.25, 0.75), paper.say(grade, letters=letters), 10, align=Align.L)
            paper.line(row.column(0.26, 0.74), items, 17, align=Align.L)


def _homework(paper: SchoolPaper, pack: Pack, choices: PackChoices) -> None:
    """Half a page for each evening, to cut out."""
    for first in range(0, len(pack.homework), _EVENINGS_ON_A_PAGE):
        room = paper.blank_page()
        middle = paper.pdf.h / 2
        with paper.pdf.local_context(dash_pattern={"dash": 2, "gap": 2}):
            paper.rule(0, middle, paper.pdf.w, middle)
        height = room.y + room.height - middle - 6
        halves = (room._replace(height=height), room._replace(y=middle + 6, height=height))
        for day, (half, sheet) in enumerate(zip(halves, pack.homework[first:], strict=False), first + 1):
            about = paper.say("pack_page.homework", n=day)
            reading_sheets.draw(paper, half, sheet, about, choices, is_homework=True, has_a_sign=False)


_Drawing = Callable[[SchoolPaper, Pack, PackChoices], None]
_FOR_THE_CLASS: dict[str, _Drawing] = {
    "poster": _posters,
    "reading": _reading,
    "text": _text,
    "written": _written,
    "cursive": _cursive,
    "homework": _homework,
}
# These come last, so that the pages before them can go to the copier.
_FOR_THE_TEACHER: dict[str, _Drawing] = {"dictation": _dictations, "text": _text_key, "written": _written_keys}


def pack_pdf(
    pack: Pack,
    choices: PackChoices,
    language: str,
    own_pictures: pictures.Own = pictures.NONE,
    images: Callable[[str], bytes] = lambda _: b"",
) -> bytes:
    if not choices.parts or (choices.parts == ("text",) and pack.text is None):
        raise RefusalError("empty_pack")
    paper = SchoolPaper("", language, own_pictures, images)
    paper.pdf.set_title(paper.say("pack.file", labels=pack.spellings))
    for part, draw in (*_FOR_THE_CLASS.items(), *_FOR_THE_TEACHER.items()):
        if part in choices.parts:
            draw(paper, pack, choices)
    return paper.finish()
