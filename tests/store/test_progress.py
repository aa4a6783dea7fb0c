import datetime
import time

from engine.phonics.own import OwnWord
from engine.printing.report import Report, report_pdf
from engine.progress import queries
from engine.progress.export import export_rows
from engine.progress.measures import Tally
from engine.tictacboum.cards import Deal
from tests.conftest import press
from tests.printing.reading import pages
from tests.tictacboum.playing import ask, lit, say

ON_S = Deal("end", "", "s", "s", False)


def marked(game, *marks):
    for mark in marks:
        game = ask(game.after(2), mark)
    return game


def a_class(store, names=("Léa", "Noé", "Zoé")):
    return store.classes.create("CP", names)


def test_progress_follows_each_action_its_undoing_and_the_game_s_deletion(store, clock):
    live = store.live.open(store.games.add(lit(), a_class(store)))
    press(live, "resume")
    for mark in ("miss", "helped", "good"):
        clock.run(live, 2)
        press(live, mark)
    ((place, tally),) = queries.measure(store.database, [1], None).by_place.items()
    assert (place, tally.alone, tally.helped, tally.missed, tally.seconds) == (("ch", "start"), 0, 1, 1, 4)
    assert queries.by_child(store.database, [1, 2], None)[2] == Tally(1, 0, 0, 2)
    press(live, "undo")
    assert list(queries.by_child(store.database, [1, 2], None)) == [1]
    store.games.delete(live.id)
    assert queries.measure(store.database, [1, 2, 3], None).overall.attempts == 0


def test_the_sounds_to_work_on_rest_on_enough_attempts(store):
    class_id = a_class(store)
    store.games.add(marked(lit(), *["miss"] * 4, "forward"), class_id, at=time.time() - 60 * 86_400)
    store.games.add(marked(lit(ON_S), "miss", "miss"), class_id)
    measured = queries.measure(store.database, [1], None)
    assert {sound: tally.success for sound, tally in measured.to_work_on.items()} == {"ch": 20}
    assert len(measured.by_week) == 2
    assert list(queries.measure(store.database, [1], datetime.date.today()).by_label) == ["s"]

    figures = queries.figures(store.database, {1: "Léa"}, None)
    header, first, _ = export_rows(figures, "fr")
    assert (header[4], first[0], first[2:10]) == ("Essais", "Léa", ["ch", "au début", 5, 1, 0, 4, 20, 10.0])
    (page,) = pages(report_pdf(Report("Léa", "All time", figures, goal=50), "en"))
    assert "20% (5 attempts)" in page
    assert "0 alone out of 2" in page


def test_renaming_keeps_a_child_s_history(store):
    class_id = a_class(store)
    store.games.add(marked(lit(), "forward"), class_id)
    store.classes.rename_child(class_id, 1, "Léa M.")
    assert store.classes.children(class_id) == {1: "Léa M.", 2: "Noé", 3: "Zoé"}
    assert queries.measure(store.database, [1], None).overall.alone == 1


def test_erasing_a_child_leaves_no_trace_on_the_disk_and_games_still_replay(store):
    class_id = a_class(store, ["Charlotte B.", "Noé", "Zoé"])
    played = say(lit(), "Charlotte", "charlotte", "chat")
    game_id = store.games.add(played, class_id, title="Groupe de Charlotte")
    store.learn(OwnWord("charlotte"), class_id)
    store.erase(class_id, 1)

    on_disk = b"".join(path.read_bytes() for path in store.database.path.parent.iterdir()).lower()
    assert b"charlotte" not in on_disk
    assert "noé".encode() in on_disk
    replayed = store.live.open(game_id).now()
    assert [attempt.accepted for attempt in replayed.state.tries] == [True, False, True]
    assert queries.by_child(store.database, [1, 2], None).keys() == {2}
    store.classes.enrol(class_id, [(None, "Tom")])
    assert 1 not in store.classes.children(class_id)
