"""Finding, adding and removing the sample class and the sample patient. The `made_up` files say what they hold.

The home page imports this file, so those are imported only when they are needed.
"""

from collections.abc import Collection

from engine.school.clinic import Clinic
from engine.school.school import School
from engine.store import imports

# How a restore and a renaming still know them. The pupils' uids start with their class's, so the patient's must not.
_CLASS_UID = "sample"
_PATIENT_UID = "patient-sample"


def class_id(school: School) -> int | None:
    return school.classes.id_of(_CLASS_UID)


def add(school: School, language: str) -> int:
    """Gives its id. There is only ever one."""
    from engine.school import made_up_class, made_up_games, made_up_text

    with school.database.transaction():
        if known := class_id(school):
            return known
        new = made_up_class.add(school, language, _CLASS_UID)
        made_up_games.add(school, new, language)
        made_up_text.add(school, language)
    return new


def _played_only_by(school: School, children: Collection[int]) -> list[str]:
    return [
        game.id
        for game in school.games.all()
        if (players := school.games.names(game.id)) and set(players) <= set(children)
    ]


def remove(school: School) -> list[str]:
    """With its games and its text. Gives the real children who were put in it meanwhile: they and their class stay."""
    from engine.school import made_up_games, made_up_text

    database, sample = school.database, class_id(school)
    pupils = {child for (child,) in database.rows("SELECT id FROM children WHERE uid LIKE ? || '-%'", [_CLASS_UID])}
    games = [*_played_only_by(school, pupils), *made_up_games.saved(school)]
    for room in school.rooms.all().values():
        if set(room.games) <= set(games):
            school.rooms.close(room.code)
    with database.transaction() as connection:
        for game_id in games:
            school.games.delete(game_id)
        made_up_text.remove(school)
        imports.drop(school, pupils, sample)
        staying = list(school.classes.children(sample).values())
        connection.execute("UPDATE classes SET uid = lower(hex(randomblob(8))) WHERE id = ?", [sample])
    school.catch_up()
    return staying


def _holder_of_the_patient(clinic: Clinic) -> int | None:
    """The sample patient, or the patient whom it was merged with."""
    query = "SELECT id FROM children WHERE uid = ?1 UNION SELECT child_id FROM aliases WHERE uid = ?1"
    for child in list(clinic.everyone())[:1]:
        return next((row[0] for row in clinic.school_of(child).database.rows(query, [_PATIENT_UID])), None)
    return None


def patient_id(clinic: Clinic) -> int | None:
    """Once merged with a real patient it is no sample, since one click must never remove real records."""
    child = _holder_of_the_patient(clinic)
    if child and not clinic.school_of(child).database.rows("SELECT 1 FROM aliases WHERE child_id = ?", [child]):
        return child
    return None


def add_patient(clinic: Clinic, language: str) -> int:
    """Gives their id. There is only ever one."""
    from engine.school import made_up_patient

    with clinic.transaction():
        return _holder_of_the_patient(clinic) or made_up_patient.add(clinic, language, _PATIENT_UID)


def remove_patient(clinic: Clinic) -> None:
    """With all that was done under their name since."""
    if not (child := patient_id(clinic)):
        return
    school = clinic.school_of(child)
    with school.database.transaction():
        for game_id in _played_only_by(school, [child]):
            school.games.delete(game_id)
        for record_kind in school.record_kinds.values():
            if record_kind.by_child:
                school.shelf(record_kind).delete(str(child))
        imports.drop(school, [child])
    school.catch_up()
