import datetime

import pytest

from engine.errors import RefusalError
from engine.notmyturn.formats import saves
from engine.notmyturn.review.just_played import just_played
from engine.practice import album
from engine.progress import chart_kinds, criterion, queries
from engine.progress.measures import SKILLS
from engine.reading import fluency, library
from engine.reading.own_texts import OwnText
from engine.school import School, made_up, sample, screenings
from engine.school.clinic import Clinic
from engine.school.written_record import WrittenRecord
from engine.store import readings, runs
from engine.store.exchange import backups, restoring
from tests.store.filled import fill


def counts(school):
    tables = ("children", "games", "actions", "players", "attempts", "items")
    return {table: school.database.rows(f"SELECT count(*) FROM {table}")[0][0] for table in tables}


def add_both(school):
    return sample.add(school, "fr"), sample.add_patient(Clinic(school), "fr")


def test_the_class_has_every_skill_albums_and_the_games_of_one_room(store):
    names = store.classes.children(sample.add(store, "fr"))
    database, children = store.database, list(names)
    assert set(queries.skills(database, children, None)) == set(SKILLS) - {"saying"}
    assert queries.overview(database, children, None, "reading").overall.noted
    charts = queries.on_charts(database, children, None)
    assert charts.who("not yet", "complete_curve", names)
    assert len(charts.who("unseen", chart_kinds.kinds()[-1], names)) == len(names)
    gains = [fluency.gain(own) for own in fluency.by_child_and_title(readings.of_texts(database, children)).values()]
    assert len([gain for gain in gains if gain and gain > 0]) == 3
    assert all(runs.count(database, child, album.LEAST_ANSWERS) >= 10 for child in children)
    games = just_played(store.games.latest(saves.KIND, 30), [])
    assert (len(games), {game.outcome for game in games}) == (4, {"won", "lost"})


def test_the_class_can_read_all_that_it_is_said_to_have_read(store):
    known = store.progression(sample.add(store, "fr")).knowledge
    for spelling, words in made_up.words_by_week().items():
        assert [word for word in words if not library.fits(word, known, spelling)] == []
    for title in (*made_up.content()["answered"], made_up.content()["timed"]):
        assert library.is_readable(library.titled(title), known)


def test_the_text_has_a_corrected_liaison_and_stays_once_she_has_rewritten_it(store):
    sample.add(store, "fr")
    ((name, own),) = store.texts.all().items()
    assert own.corrections.liaisons == {own.body.index("est allé"): True}
    store.texts.put(name, own.edited(f"{own.body} Fin."))
    sample.remove(store)
    sample.add(store, "fr")
    assert len(store.texts.names()) == 2
    sample.remove(store)
    assert store.texts.names() == [name]


def test_the_patient_has_a_whole_record_in_which_one_target_is_reached(store):
    clinic = Clinic(store)
    child = sample.add_patient(clinic, "fr")
    patient = clinic.patient(child)
    assert (sample.add_patient(clinic, "en"), sample.patient_id(clinic)) == (child, child)
    assert [done.is_finished for done in screenings.of(clinic, child)] == [True, True]
    assert {("k", "t"), ("ch", "s")} <= set(patient.targets.contrasts)
    assert (len(clinic.history(child).days), len(patient.notes)) == (7, 3)
    standings = criterion.standings(clinic.history(child), patient.criterion)
    in_saying = {one.series.target.fr: bool(one.met_on) for one in standings if "Dire" in one.series.work.fr}
    assert in_saying == {"[k] au début": True, "[ch] au début": False}
    assert len(WrittenRecord(clinic, child).all_series()) == 3


def test_each_sample_goes_alone_and_leaves_her_own_records(store):
    fill(store)
    clinic = Clinic(store)
    real = clinic.admit("Loutre (exemple)", "2020-01")
    store.texts.put("Exemple", OwnText("Un ami.", "Exemple"))
    before = counts(store)
    child = sample.add_patient(clinic, "fr")
    with_the_patient = counts(store)
    sample.add(store, "fr")
    sample.remove(store)
    assert counts(store) == with_the_patient
    clinic.resume(child)
    sample.remove_patient(clinic)
    sample.remove_patient(clinic)
    assert (counts(store), list(clinic.everyone())) == (before, [real])


def test_the_patient_is_behind_the_lock(store):
    sample.add_patient(Clinic(store), "fr")
    store.lock.change("un mot de passe")
    for act in (sample.patient_id, sample.remove_patient, lambda clinic: sample.add_patient(clinic, "fr")):
        with pytest.raises(RefusalError, match="locked"):
            act(Clinic(store))


@pytest.mark.parametrize("keeps_the_sample", [True, False])
def test_a_real_patient_merged_with_the_sample_is_never_removed(store, keeps_the_sample):
    clinic = Clinic(store)
    pair = [sample.add_patient(clinic, "fr"), clinic.admit("Inès")]
    kept, gone = pair if keeps_the_sample else reversed(pair)
    clinic.merge(kept, gone)
    sample.remove_patient(clinic)
    assert (sample.patient_id(clinic), list(clinic.everyone())) == (None, [kept])


def test_a_restore_brings_the_samples_once_and_not_after_their_removal(store, tmp_path):
    add_both(store)
    backup = backups.back_up(store).data
    home = School(tmp_path / "home" / "preau.sqlite3")
    restoring.restore(home, backup)
    assert counts(home) == counts(store)
    sample.remove(home)
    sample.remove_patient(Clinic(home))
    restoring.restore(home, backup)
    assert not any(counts(home).values())
    home.database.close()


def test_samples_made_on_two_computers_on_different_days_are_not_doubled(store, tmp_path, monkeypatch):
    add_both(store)
    before = counts(store)
    monkeypatch.setattr(made_up, "day", lambda days_ago: datetime.date.today() - datetime.timedelta(days_ago + 3))
    home = School(tmp_path / "home" / "preau.sqlite3")
    add_both(home)
    restoring.restore(store, backups.back_up(home).data)
    assert counts(store) == before
    home.database.close()
