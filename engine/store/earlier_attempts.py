"""What can be known of an attempt of format 1 or 2 that has no game to replay."""

from engine.phonics import spelling_lessons
from engine.store.database import Database

_PENDING = ("pending", "attempts")
# Only reading aloud had a step, and it kept a spelling in the place of the sound.
_READ_ALOUD = """
UPDATE attempts SET exercise = 'aloud', lesson = :spelling, spelling = :spelling, at_stake = :spelling, sound = :sound
WHERE game_id = :game_id AND exercise = '' AND skill = 'reading' AND step != '' AND sound = :spelling
"""
_TO_COMPLETE = "SELECT DISTINCT game_id, sound FROM attempts WHERE exercise = '' AND skill = 'reading' AND step != ''"


def complete(database: Database) -> None:
    lessons = spelling_lessons.lessons()
    with database.transaction() as connection:
        for game_id, spelling in database.rows(_TO_COMPLETE):
            if spelling in lessons:
                facts = {"game_id": game_id, "spelling": spelling, "sound": lessons[spelling].sound}
                connection.execute(_READ_ALOUD, facts)
        connection.execute("UPDATE attempts SET exercise = skill WHERE skill = 'fluency' AND exercise = ''")


def finish_the_upgrade(database: Database) -> None:
    """Once the games have been replayed."""
    if database.rows("SELECT 1 FROM items WHERE shelf = ? AND name = ?", _PENDING):
        with database.transaction():
            complete(database)
            database.write("DELETE FROM items WHERE shelf = ? AND name = ?", _PENDING)
