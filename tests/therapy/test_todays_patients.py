import datetime

from engine.school.clinic import Clinic
from tests.conftest import press
from tests.therapy.test_visits import K


def test_the_patients_of_a_day_are_those_who_came_on_that_weekday_lately(store):
    clinic, today = Clinic(store), datetime.date.today()
    clinic.admit("Ali")
    clinic.set_targets(lina := clinic.admit("Lina"), K)
    press(store.live.open(clinic.resume(lina)), "score", result="alone")
    expected = [clinic.expected_on(today + datetime.timedelta(days)) for days in (0, 1, 7, 28, 35)]
    assert expected == [[lina], [], [lina], [lina], []]
