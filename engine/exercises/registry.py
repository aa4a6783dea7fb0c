"""Every exercise. Whatever runs one finds it here, and knows none by name."""

from engine import texts
from engine.errors import require_choice
from engine.exercises.aloud import ReadAloud
from engine.exercises.build_sentence import BuildTheSentence
from engine.exercises.build_word import BuildTheWord
from engine.exercises.charts import ChartQuestions
from engine.exercises.close import CloseSpellings
from engine.exercises.exercise import Exercise, Runner
from engine.exercises.gap import MissingLetters
from engine.exercises.hear import Hear
from engine.exercises.hunt import SoundHunt
from engine.exercises.letters import SoundToLetters
from engine.exercises.listening import Listening
from engine.exercises.memory import Memory
from engine.exercises.naming import NamePictures
from engine.exercises.oral import Oral
from engine.exercises.picture import WordToPicture
from engine.exercises.puzzle import PictureAndWords
from engine.exercises.questions import TextQuestions
from engine.exercises.same import SameOrNot
from engine.exercises.say import Say
from engine.exercises.typed import Typed

# In the order in which they are offered. A runner starts on the first of its own.
EXERCISES: list[Exercise] = [
    Oral(),
    Typed(),
    ReadAloud(),
    PictureAndWords(),
    SoundHunt(),
    SoundToLetters(),
    WordToPicture(),
    CloseSpellings(),
    MissingLetters(),
    BuildTheWord(),
    BuildTheSentence(),
    Listening(),
    TextQuestions(),
    ChartQuestions(),
    NamePictures(),
    Say(),
    Hear(),
    SameOrNot(),
    Memory(),
]
# Saves and settings of format 1 have this name.
_EARLIER_NAMES = {"reading": SoundHunt.name}


def find(name: str) -> Exercise | None:
    wanted = _EARLIER_NAMES.get(name, name)
    return next((exercise for exercise in EXERCISES if exercise.name == wanted), None)


def named(name: str) -> Exercise:
    """Refuses a name that no exercise has."""
    by_name = {exercise.name: exercise for exercise in EXERCISES}
    wanted = _EARLIER_NAMES.get(name, name)
    require_choice("exercise", wanted, by_name)
    return by_name[wanted]


def checked_name(name: str) -> str:
    named(name)
    return name


def offered_in(runner: Runner) -> list[Exercise]:
    return [exercise for exercise in EXERCISES if runner in exercise.offered_in]


def first_in(runner: Runner) -> Exercise:
    return offered_in(runner)[0]


def spoken_texts() -> list[str]:
    """Every instruction, or piece of one, that is said aloud."""
    their_own = [exercise.says(key).fr for exercise in EXERCISES for key in exercise.spoken_keys]
    return list(dict.fromkeys((*their_own, *texts.section("spoken", "fr").values())))
