"""What a child confuses, and the groups, sheets and lists that follow from their practice."""

from datetime import date, timedelta

import pytest

from engine import progress, reading
from engine.learning.history import Dated
from engine.progress import confusions, needs, profiles, queries
from engine.progress.confusions import Confusion
from engine.reading.progression import Progression
from engine.store import attempts
from tests.store.practising import answer
from tools import simulated_children

METHOD = Progression(doubles=False).at("on")
B_FOR_D = answer("d", "b/d")


def lately(made, days_ago=0):
    return confusions.lately([Dated(date.today() - timedelta(days_ago), attempt) for attempt in made], date.today())


def record(store, made, days_ago=0):
    if not store.classes.all():
        store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    day = (date.today() - timedelta(days_ago)).isoformat()
    with store.database.transaction() as connection:
        attempts.add(connection, f"practice-{day}", [(n, day, attempt) for n, attempt in enumerate(made)])


def test_a_confusion_takes_three_times_in_thirty_days():
    assert lately([B_FOR_D] * 2) == []
    assert lately([B_FOR_D] * 3, days_ago=30) == [Confusion("b", "d", 3, "d")]
    assert lately([B_FOR_D] * 3, days_ago=31) == []


def test_slips_among_many_right_answers_are_no_confusion():
    assert len(lately([B_FOR_D] * 3 + [answer("d")] * 15 + [answer("a")] * 50)) == 1
    assert lately([B_FOR_D] * 3 + [answer("d")] * 16) == []


@pytest.mark.parametrize("facts", [{"result": "rushed"}, {"rung": 0}, {"skill": "listening"}, {"skill": "saying"}])
def test_only_a_miss_in_reading_or_writing_practice_is_a_confusion(facts):
    assert lately([B_FOR_D._replace(**facts)] * 5) == []


def test_the_commonest_comes_first_and_a_swap_blames_no_spelling():
    swap, letter = lately([B_FOR_D] * 3 + [answer("r", "ra/ar")] * 7)
    assert (" ".join(swap.worded("fr").split()), swap.spelling) == ("« ra » pour « ar », 7 fois", "")
    assert letter.worded("en") == "b for d, 3 times"


@pytest.mark.long
def test_real_runs_show_a_confusion_and_none_for_a_good_reader():
    def found(child):
        *_, last = simulated_children.play(child, "on", 300, seed=1)
        made = [answered.attempt for answered in last.run.answers if answered.attempt.skill == "reading"]
        return [(confusion.taken, confusion.right) for confusion in lately(made)]

    assert found(simulated_children.confusing("d", "b")) == [("b", "d")]
    assert found(simulated_children.reader()) == []


def test_a_child_who_confuses_a_spelling_joins_those_for_whom_it_is_fragile(store):
    confuses = [B_FOR_D] * 3 + [answer("d")] * 12
    misses = [answer("d", child=2, result="missed")] * 8
    record(store, confuses + misses + [answer("d", child=3)] * 9)
    by_child = {child: profiles.of(store, child, "reading") for child in (1, 2, 3)}
    learners = {child: profile.learner for child, profile in by_child.items()}
    assert needs.groups(learners) == [("d", [2])]
    assert needs.groups(learners, {child: profile.confusions for child, profile in by_child.items()}) == [("d", [2, 1])]


@pytest.mark.parametrize("step", ["syllable", "word", "sentence"])
def test_a_sheet_goes_over_weak_spellings_and_stays_decodable(store, step):
    missed = [("ch", "syllable"), ("j", "syllable"), ("oin", "syllable"), ("oiseau", "word"), ("lavabo", "")]
    missed += [("Papa a un vélo.", "sentence"), ("Le roi a faim.", "sentence")]
    made = [answer("a", item=item, step=kind, result="missed", at_stake=()) for item, kind in missed]
    made += [B_FOR_D] * 7 + [answer("v", "f/v", skill="writing")] * 7 + [answer("oi", "o/oi", skill="writing")] * 3
    record(store, made, days_ago=1)
    store.classes.note(1, step=step)
    sections = profiles.own_sheet(store, 1, "Léa", "on", METHOD.knowledge, 0).sections
    items = [item for section in sections.values() for item in section]

    assert not {"ch", "j", "oin", "oiseau", "Le roi a faim."} & set(items)
    assert [item for item in items if reading.analyse(item, METHOD.taught, METHOD.sight_words).decodable < 1] == []
    assert sections["word"][0] == "lavabo"
    assert ("Papa a un vélo." in items) == (step != "syllable")
    for kind in {"syllable", "word"} & set(sections):
        assert 2 * sum("on" in item or "om" in item for item in sections[kind]) >= len(sections[kind])
    if step == "syllable":
        revised = "".join(item for item in sections["syllable"] if "on" not in item)
        assert set("dbvf") <= set(revised)


def test_the_words_to_read_again_are_words_that_are_still_owed(store):
    def word(item, result="missed", **facts):
        return answer("a", **{"item": item, "step": "word", "result": result} | facts)

    others = [word("d", step="syllable"), word("Il a lu.", step="sentence"), word("vélo", "rushed")]
    record(store, [word("lama"), word("rat"), word("chat", "noted", rung=0), word("lit", skill="writing"), *others], 2)
    record(store, [word("lama", "alone")])
    assert profiles.words_to_read_again(store, 1, None, profiles.of(store, 1, "reading")) == ["chat", "rat"]


def test_effort_counts_days_and_answers_of_practice_alone(store):
    record(store, [answer("a"), B_FOR_D, answer("a", skill="writing", exercise="gap")], days_ago=60)
    record(store, [answer("a", result="rushed"), answer("a", rung=0)], days_ago=1)
    record(store, [answer("a"), answer("a", child=2)])
    assert queries.effort(store.database, 1, None) == (2, {"close": 3, "gap": 1})
    assert queries.effort(store.database, 1, date.today()) == (1, {"close": 1})


def test_a_notebook_sees_every_result_and_tells_a_confusion_from_what_was_missed(store):
    said = answer("k", "t", skill="saying", rung=0)
    record(store, [B_FOR_D, said, answer("a", result="rushed"), answer("a", result="noted", rung=0)])
    frame = progress.attempts(store.database.path)
    assert sorted(frame[["result", "missed", "confusion", "rung"]].to_numpy().tolist()) == [
        ["missed", "", "b/d", 3],
        ["missed", "t", "", 0],
        ["noted", "", "", 0],
        ["rushed", "", "", 3],
    ]
