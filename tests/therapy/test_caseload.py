import datetime
import time

import pytest

from engine import progress
from engine.errors import RefusalError
from engine.school.clinic import Clinic
from tests.conftest import press
from tests.therapy.test_visits import K


def test_a_patient_is_in_no_class_and_keeps_their_rows_in_a_notebook(store):
    clinic = Clinic(store)
    clinic.set_targets(child := clinic.admit("Zéphyrin"), K)
    press(store.live.open(clinic.resume(child)), "score", result="alone")
    assert (store.classes.all(), store.games.of_classes()) == ({}, [])
    rows = progress.attempts(store.database.path.parent)
    assert rows[["child", "class", "skill"]].values.tolist() == [["Zéphyrin", "Patients", "saying"]]


@pytest.mark.parametrize(
    "use",
    [
        lambda clinic, _: clinic.everyone(),
        lambda clinic, _: clinic.admit("Noé"),
        lambda clinic, child: clinic.patient(child),
        lambda clinic, child: clinic.history(child),
        lambda clinic, child: clinic.rename(child, "Noé"),
        lambda clinic, child: clinic.note(child, datetime.date.today(), "Vu"),
        lambda clinic, child: clinic.resume(child),
        lambda clinic, child: clinic.erase(child),
    ],
)
def test_a_page_left_open_can_do_nothing_once_locked(store, use):
    clinic = Clinic(store)
    clinic.set_targets(child := clinic.admit("Zéphyrin"), K)
    store.lock.change("cabinet-2027")
    with pytest.raises(RefusalError, match="is locked"):
        use(clinic, child)
    use(Clinic(store, store.lock.sign_in("cabinet-2027")), child)


def test_the_month_of_birth_is_optional_and_never_to_come(store):
    clinic = Clinic(store)
    assert clinic.patient(clinic.admit("Noé")).months_old(datetime.date.today()) is None
    assert clinic.patient(clinic.admit("Léa", "2021-03")).months_old(datetime.date(2026, 1, 5)) == 58
    with pytest.raises(RefusalError, match="future"):
        clinic.admit("Zoé", f"{datetime.date.today().year + 1}-01")
    assert list(clinic.everyone().values()) == ["Léa", "Noé"]


def test_deleting_the_last_day_keeps_what_the_same_visit_did_the_day_before(store, monkeypatch):
    clinic = Clinic(store)
    clinic.set_targets(child := clinic.admit("Zéphyrin"), K)
    live = store.live.open(game_id := clinic.resume(child))
    press(live, "score", result="alone")
    press(live, "score", result="alone")
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    press(live, "score", result="missed")
    first, second = clinic.history(child).days
    clinic.delete_last_day(child, second)
    history = clinic.history(child)
    assert (history.days, [row.result for row in history.rows]) == ([first], ["alone", "alone"])
    activity, visit, _, _ = store.games.load(game_id)
    assert len(activity.attempts(visit)) == 2
