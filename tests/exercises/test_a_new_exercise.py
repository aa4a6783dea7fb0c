from engine import progress
from engine.progress import queries
from engine.reading.progression import Progression
from engine.school import School
from engine.store.exchange import backups, restoring
from engine.tictacboum import plans
from engine.tictacboum.settings import Settings
from tests.conftest import press
from tests.therapy.test_visits import Patient
from tests.tictacboum.playing import view, wrong_choice


def test_it_is_played_against_the_bomb_and_shows_in_progress(backwards, store, tmp_path):
    class_id = store.classes.create("CP", ["Léa", "Noé"])
    settings = plans.on_a_spelling(Settings(count_seconds=60), backwards, "ou", Progression().at("on"))
    live = store.live.open(store.tic_tac_boum.launch_for(class_id, settings, [1, 2]))
    press(live, "light")
    missed = live.now().state.prompt
    assert view(live.now())["ask"]["instruction"] == "Quel mot est à l’endroit ?"
    press(live, "pick", word=wrong_choice(missed))
    assert view(live.now())["ask"]["shown"]["answer"] == missed.choices.index(missed.answer)
    press(live, "go_on")
    for _ in range(8):
        press(live, "pick", word=live.now().state.prompt.answer)

    frame = progress.attempts(tmp_path)
    assert set(frame.exercise) == {"backwards"}
    assert frame[frame.item == missed.item].result.tolist() == ["missed", "alone"]
    assert frame.answer[0] == wrong_choice(missed)
    reading = queries.figures(store.database, store.classes.children(class_id), None).skills["reading"]
    assert (reading.overall.attempts, reading.overall.turns, reading.by_label["ou"].alone) == (9, 8, 8)
    assert store.learner(1, "reading").mastery["ou"].seen > 0

    home = School(tmp_path / "home" / "preau.sqlite3")
    restoring.restore(home, backups.back_up(store).data)
    assert progress.attempts(tmp_path / "home").equals(frame)


def test_it_is_played_in_a_visit_and_shows_in_the_patient_s_results(backwards, tmp_path):
    patient = Patient(tmp_path)
    assert {"id": "backwards", "title": "À l’envers"} in patient.view["exercises"]
    patient.do("begin", exercise="backwards")
    missed = patient.state.queue[0].prompt
    while patient.state.queue:
        prompt = patient.state.queue[0].prompt
        choice = wrong_choice(prompt) if prompt == missed else prompt.answer
        patient.do("point", choice=prompt.choices.index(choice))
        assert patient.view["shown"]["answer"] == prompt.choices.index(prompt.answer)
        patient.do("next")
    _, row = patient.clinic.history(patient.child).table("fr", 5)
    assert row[1:] == ["À l’envers", "9/11 · 82\u00a0%"]
