"""The progress page, its PDF and its export say what was recorded, and say the same."""

import csv
import datetime
import io
import random
import re
from collections import Counter
from types import SimpleNamespace

import openpyxl
import pytest
from streamlit.testing.v1 import AppTest

from engine.activity import Attempt
from engine.printing import patient_report
from engine.progress import charts, queries
from engine.progress.export import export_rows
from engine.progress.visits import History, Row
from engine.reading.fluency import FluencyScore
from engine.school import sample
from engine.store import attempts
from preau.ui import components, session, widgets
from tests.printing.reading import pages
from tests.store.practising import answer
from tools.harness import ROOT

NAMES = [f"{first}{last}" for first in ("Ma", "Li", "No", "Ti", "Sa", "Ro") for last in ("na", "lo", "ric", "vin")]
RESULTS = {"alone": "Sans aide", "helped": "Avec aide", "missed": "Manqués", "no answer": "Sans réponse"}
SKILL_NAMES = {"reading": "Lire", "writing": "Écrire", "listening": "Écouter", "finding": "Trouver des mots"}
# For each skill: a heading on the page, and the sound, spelling and position of an attempt that belongs under it.
SUBJECTS = {
    "reading": [("c", "k", "c", "anywhere"), ("qu", "k", "qu", "anywhere"), ("Autres", "k", "", "anywhere")],
    "writing": [("s", "s", "s", "anywhere"), ("s", "z", "s", "anywhere"), ("ou", "ou", "ou", "anywhere")],
    "listening": [("[o]", "o", "au", "end"), ("[o]", "o", "o", "start"), ("rimes", "", "", "rhyme")],
    "finding": [("[ch]", "ch", "", "start"), ("[ch]", "ch", "", "end"), ("[s]", "s", "", "end")],
}


def this_monday():
    today = datetime.date.today()
    return today - datetime.timedelta(today.weekday())


def record(store, made, day=None):
    day = day or this_monday()
    with store.database.transaction() as connection:
        attempts.add(connection, f"game-{day}", [(n, day.isoformat(), attempt) for n, attempt in enumerate(made)])


def read(result, seconds=2, **facts):
    return Attempt(1, "reading", "k", "anywhere", "sac", result, seconds, spelling="c")._replace(**facts)


def a_week(child, rng):
    """Pairs of a heading and an attempt. The first child is absent, and the second has one turn a week."""
    for skill, subjects in SUBJECTS.items():
        for _ in range({1: 0, 2: 1}.get(child, 6)):
            heading, sound, spelling, position = rng.choice(subjects)
            (result,) = rng.choices(list(RESULTS), (7, 1, 2, 1))
            first = Attempt(child, skill, sound, position, "", result, rng.randint(1, 9), spelling=spelling)
            yield heading, first
            if result == "missed":
                yield heading, first._replace(result=rng.choice(list(RESULTS)), retry=True)


@pytest.fixture
def term(store):
    """24 children over four weeks, with two fluency readings on each Monday."""
    rng = random.Random(0)
    names = store.classes.children(store.classes.create("CP", NAMES))
    made = []
    scores = {child: [] for child in names}
    for weeks_ago in (3, 2, 1, 0):
        day = this_monday() - datetime.timedelta(weeks=weeks_ago)
        week = [pair for child in names for pair in a_week(child, rng)]
        record(store, [attempt for _, attempt in week], day)
        made += week
        for child in names:
            for score in rng.sample(range(70), 2):
                reading = FluencyScore("word", "Liste A", score)
                attempts.add_fluency(store.database, f"{child}-{day}-{score}", child, day, reading)
                scores[child].append(score)
    return SimpleNamespace(names=names, made=made, scores=scores)


def counted(term, skill, child, heading=None):
    """From the attempts themselves, by the export's headers."""
    counts = Counter()
    for its_heading, attempt in term.made:
        if (attempt.skill, attempt.child) == (skill, child) and heading in (None, its_heading):
            counts[RESULTS[attempt.result]] += 1
            if attempt.result != "no answer":
                counts["Essais"] += 1
            if not attempt.retry:
                counts["Tours"] += 1
    return counts


def in_order(counts):
    return [counts[title] for title in ("Tours", "Essais", *RESULTS.values())]


def rate(counts):
    if counts["Essais"] >= 5:
        return f"{round(100 * counts['Sans aide'] / counts['Essais'])} %"
    return f"{counts['Sans aide']}/{counts['Essais']}" if counts["Essais"] else ""


def grid_cell(counts):
    silent = f"∅{counts['Sans réponse']}" if counts["Sans réponse"] else ""
    return f"{rate(counts)} {silent}".strip()


def spaced(words):
    return " ".join(words.split())


class Screen:
    """The real page, with what it hands to its boards and to its download buttons."""

    def __init__(self, store, monkeypatch):
        self.views = {}
        self.files = {}
        monkeypatch.setattr(session, "store", lambda: store)
        monkeypatch.setattr(session, "role", lambda: "teacher")
        # Run alone, a page has no other to link to.
        monkeypatch.setattr("preau.ui.heading.show", lambda page: None)
        for name in ("show", "interactive"):
            monkeypatch.setattr(components, name, lambda _, view, key: self.views.update({key: view}))
        monkeypatch.setattr(widgets, "download", lambda label, data, *_, **__: self.files.update({label: data}))

    def open(self, skill, child=0, view="rates", skills=SUBJECTS):
        page = AppTest.from_file(ROOT / "pages" / "progress.py", default_timeout=120)
        page.session_state[f"skill-{list(skills)}"] = skill
        page.session_state["progress-1"] = child
        page.session_state["grid-view"] = view
        page.run()
        assert not page.exception
        self.sentences = [spaced(block.value).replace("\\", "") for block in page.markdown]

    def pdf_lines(self):
        return [spaced(line) for page in pages(self.files["Bilan PDF"]()) for line in page.splitlines()]

    def csv_rows(self):
        return list(csv.DictReader(io.StringIO(self.files["CSV"]().decode("utf-8-sig")), delimiter=";"))


@pytest.fixture
def screen(store, monkeypatch):
    return Screen(store, monkeypatch)


def exported(rows, skill, name):
    counts = Counter()
    for row in rows:
        if (row["Compétence"], row["Élève"]) == (SKILL_NAMES[skill], name):
            counts.update({title: int(row[title]) for title in ("Tours", "Essais", *RESULTS.values())})
    return counts


@pytest.mark.parametrize("skill", SUBJECTS)
def test_a_class_has_the_same_figures_on_the_screen_in_the_pdf_and_in_the_export(store, term, screen, skill):
    progress = queries.figures(store.database, term.names, None).skills[skill]
    screen.open(skill)
    grid = screen.views["class-grid"]
    headings = grid["header"][3:]
    lines = screen.pdf_lines()
    section = lines[lines.index(SKILL_NAMES[skill]) :]
    rows = screen.csv_rows()

    assert set(headings) == {heading for heading, *_ in SUBJECTS[skill]}
    assert section[1] in screen.sentences
    for on_screen, (child, name) in zip(grid["rows"], term.names.items(), strict=True):
        counts = counted(term, skill, child)
        if tally := progress.by_child.get(child):
            from_the_function = [tally.turns, tally.attempts, tally.alone, tally.helped, tally.missed, tally.silent]
            assert from_the_function == in_order(counts)
        by_heading = [grid_cell(counted(term, skill, child, heading)) for heading in headings]
        cells = [spaced(cell["text"].rstrip("!✓")) for cell in on_screen["cells"]]
        assert cells == [str(counts["Tours"]), grid_cell(counts), *by_heading]
        printed = next(line for line in section if line.startswith(f"{name} "))
        assert printed.split() == [name, *map(str, in_order(counts)), *rate(counts).split()]
        assert in_order(exported(rows, skill, name)) == in_order(counts)


def test_a_child_has_the_same_figures_on_the_screen_in_the_pdf_and_in_the_export(term, screen):
    child = 7
    screen.open("reading", child)
    counts = counted(term, "reading", child)
    printed = " ".join(screen.pdf_lines())

    (summary,) = [words for words in screen.sentences if words.startswith(f"{counts['Tours']} tours,")]
    assert f"{counts['Essais']} essais : {counts['Sans aide']} sans aide" in summary
    assert summary in printed
    header, *table = screen.views["by-sound-reading"]
    assert (header[0], len(table), table[-1][0]) == ("Graphie", 3, "Autres")
    for heading, words, _ in table:
        assert spaced(words).startswith(rate(counted(term, "reading", child, heading)).replace("/", " sans aide sur "))
        assert spaced(f"{heading} {words}") in printed
    assert in_order(exported(screen.csv_rows(), "reading", term.names[child])) == in_order(counts)
    assert [row[1] for row in screen.views["latest-fluency"][1:]] == term.scores[child][::-1]
    assert re.findall(r"(\d+) \d\d/\d\d/\d\d ", printed) == [str(score) for score in term.scores[child]]


def test_each_fluency_reading_is_exported_and_printed_as_it_was_scored(term, screen):
    screen.open("reading")
    lines = screen.pdf_lines()
    rows = [row for row in screen.csv_rows() if row["Compétence"] == "Fluence"]
    latest_on_screen = {name: score for name, score, *_ in screen.views["latest-fluency"][1:]}
    for child, name in term.names.items():
        *earlier, latest = term.scores[child]
        assert [int(row["Mots corrects par minute"]) for row in rows if row["Élève"] == name] == term.scores[child]
        assert latest_on_screen[name] == latest
        assert f"{name} {latest} {this_monday():%d/%m/%Y} {' · '.join(map(str, earlier))}" in lines


def test_the_xlsx_holds_what_the_csv_holds(term, screen):
    def as_in_the_csv(cell):
        if isinstance(cell, datetime.datetime):
            return cell.date().isoformat()
        return "" if cell is None else str(cell)

    screen.open("reading", child=7)
    header, *sheet = openpyxl.load_workbook(io.BytesIO(screen.files["XLSX"]())).active.values
    for cells, row in zip(sheet, screen.csv_rows(), strict=True):
        row["Temps de réponse (s)"] = row["Temps de réponse (s)"].removesuffix(",0").replace(",", ".")
        assert dict(zip(header, map(as_in_the_csv, cells), strict=True)) == row


def export_of(store, made):
    store.classes.create("CP", ["Léa"])
    record(store, made)
    header, *rows = export_rows(queries.figures(store.database, {1: "Léa"}, None), "en")
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_the_export_keeps_its_first_thirteen_columns_in_place(store):
    (header,) = export_rows(queries.figures(store.database, {}, None), "en")
    assert ";".join(header[:13]) == (
        "Pupil;Week of;Sound;Position;Attempts;Alone;Helped;Missed;Right without help (%);Time to answer (s);"
        "Skill;No answer;Words correct per minute"
    )


@pytest.mark.parametrize(("count", "percentage"), [(1, None), (4, None), (5, 100)])
def test_a_percentage_takes_five_attempts_and_no_answer_is_not_one(store, screen, count, percentage):
    (row,) = export_of(store, [read("alone")] * count + [read("no answer")] * 3)
    assert row["Right without help (%)"] == percentage
    screen.open("reading")
    visit = History([Row(datetime.date.today(), "saying", "k", "end", "word", "sac", "alone", "", "say")] * count)
    (patient_page,) = pages(patient_report.report_pdf(patient_report.PatientFile("Lina", visit), "fr"))
    has_a_rate = percentage is not None
    for words in (str(screen.views["class-grid"]), " ".join(screen.pdf_lines()), patient_page):
        shows_a_rate = "%" in words
        assert shows_a_rate == has_a_rate


def test_a_retry_is_an_attempt_but_not_a_turn(store):
    made = [read("missed"), read("missed", retry=True), read("alone", retry=True)]
    made += [read("missed"), read("no answer", retry=True), read("alone"), read("no answer")]
    (row,) = export_of(store, made)
    assert (row["Turns"], row["Attempts"], row["Right without help (%)"]) == (4, 5, 40)


def test_a_retry_on_another_spelling_still_has_its_cell(store, screen):
    export_of(store, [read("missed", spelling="a"), read("alone", retry=True)])
    screen.open("reading")
    (row,) = screen.views["class-grid"]["rows"]
    assert sorted(cell["text"] for cell in row["cells"]) == ["0/1", "1", "1/1", "1/2"]


def test_reading_is_exported_by_spelling_with_that_spelling_s_sound(store):
    made = [read("alone"), read("alone", sound="s"), read("alone", spelling="qu"), read("alone", spelling="")]
    rows = [(row["Spelling"], row["Sound"], row["Attempts"]) for row in export_of(store, made)]
    assert rows == [("Other", "k", 1), ("c", "k", 2), ("qu", "k", 1)]


def test_the_pace_rests_on_timed_good_answers_in_the_export_and_on_the_chart(store):
    week = [read("alone", 3), read("helped", 4), read("missed", 20), read("alone", 0), read("alone", 0)]
    (row,) = export_of(store, week)
    record(store, week, this_monday() - datetime.timedelta(weeks=1))
    curve, _ = charts.weekly(queries.measure(store.database, [1], None, "reading"), "pace", "en").data
    assert (row["Time to answer (s)"], list(curve.y)) == (3.5, [3.5, 3.5])


def test_an_answer_found_at_once_took_0_seconds_and_an_untimed_one_has_no_pace(store):
    rows = export_of(store, [read("alone", 0), read("alone", 0, skill="finding")])
    assert [row["Time to answer (s)"] for row in rows] == [None, 0]


def test_the_sample_class_is_shown_by_spelling_and_printed_with_its_fluency(store, screen):
    sample.add(store, "fr")
    screen.open("reading")
    assert {"ch", "on", "d"} <= set(screen.views["class-grid"]["header"])
    assert "Fluence : Mots" in screen.pdf_lines()


def test_rushed_and_noted_answers_are_in_no_rate_and_are_named_apart(store, screen):
    made = [read("alone")] * 4 + [read("missed")] + [read("rushed")] * 6 + [read("noted", retry=True)] * 2
    (row,) = export_of(store, made)
    assert (row["Turns"], row["Attempts"], row["Missed"], row["Right without help (%)"]) == (5, 5, 1, 80)
    assert (row["Rushed answers (in no rate)"], row["Misses noted on slates (in no rate)"]) == (6, 2)
    screen.open("reading")
    summary = (
        "5 tours, 5 essais : 4 sans aide, 0 avec aide, 1 manqué."
        " Hors réussite : 6 réponses trop rapides et 2 erreurs notées sur ardoise."
    )
    assert summary in screen.sentences
    assert summary in " ".join(screen.pdf_lines())
    assert "**Réponses trop rapides** : Léa (6)" in screen.sentences
    assert [spaced(cell["text"]) for cell in screen.views["class-grid"]["rows"][0]["cells"]] == ["5", "80 %", "80 %"]


@pytest.mark.parametrize("skill", SUBJECTS)
def test_the_quick_totals_are_those_of_the_attempts(store, term, skill):
    overview = queries.overview(store.database, list(term.names), None, skill)
    for child, tally in overview.by_child.items():
        counts = [tally.turns, tally.attempts, tally.alone, tally.helped, tally.missed, tally.silent]
        assert counts == in_order(counted(term, skill, child))
    assert len(overview.by_child) == len(NAMES) - 1
    assert overview.by_week == queries.measure(store.database, list(term.names), None, skill).by_week


@pytest.fixture
def practised(store):
    """Léa reads "a" well, and has tried "i" once. Noé reads b for d 7 times, and writes f for v 4 times."""
    store.classes.create("CP", ["Léa", "Noé"])
    made = [answer("a")] * 30 + [answer("i")] + [answer("a", child=2)] * 30
    made += [answer("d", "b/d", child=2)] * 7 + [answer("v", "f/v", child=2, skill="writing", exercise="gap")] * 4
    record(store, made, datetime.date.today())


def states_shown(screen):
    grid = screen.views["class-states"]
    return [
        (
            row["name"],
            row["confusions"],
            {a: b for a, b in zip(grid["labels"], row["states"], strict=True) if b != "unseen"},
        )
        for row in grid["rows"]
    ]


def test_the_grid_puts_first_who_needs_help_and_keeps_writing_apart(practised, screen):
    screen.open("reading", view="states")
    assert states_shown(screen) == [
        ("Noé", ["b pour d, 7 fois"], {"a": "known", "d": "fragile"}),
        ("Léa", [], {"a": "known", "i": "learning"}),
    ]
    assert len({mark["text"] for mark in screen.views["class-states"]["legend"].values()}) == 4
    screen.open("writing", view="states", skills=["reading", "writing"])
    assert states_shown(screen) == [("Noé", ["f pour v, 4 fois"], {"v": "fragile"}), ("Léa", [], {})]
    taken = {(row["Compétence"], row["Graphie"]): row["Lettres prises pour d’autres"] for row in screen.csv_rows()}
    assert {key: words for key, words in taken.items() if words} == {
        ("Lire", "d"): "b pour d, 7 fois",
        ("Écrire", "v"): "f pour v, 4 fois",
    }
    assert "Noé · Graphie fragile : d. Confusion : b pour d, 7 fois." in screen.pdf_lines()


def test_parents_read_the_effort_what_is_known_and_what_to_go_over(practised, screen):
    screen.open("reading", child=2)
    assert "b pour d, 7 fois" in " ".join(screen.sentences)
    printed = " ".join(screen.pdf_lines())
    for words in (
        "1 jour d’entraînement, et 41 réponses données.",
        "Exercices : « Lettres proches » et « Les lettres qui manquent ».",
        "bien connus : a. À revoir : d. Votre enfant choisit parfois « b » à la place de « d » (7 fois",
        "En écriture, en ce moment À revoir : v. Votre enfant écrit parfois « f » à la place de « v » (4 fois",
        "des mots avec : d. Dicter chaque jour deux ou trois syllabes ou mots avec : v.",
    ):
        assert words in printed
    assert "Léa" not in printed
