"""The sample class's listening, understanding, rereading, charts and slates."""

import random
from collections.abc import Iterator, Sequence

from engine.activity import Attempt
from engine.exercises import chart_lesson, registry, spellings
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Prompt
from engine.learning import choosing
from engine.phonics import spelling_lessons
from engine.phonics.sets import PhonemeCard
from engine.phonics.sounds import NO_SOUND
from engine.phonics.spelling_lessons import Spelling
from engine.reading.fluency import FluencyScore
from engine.reading.progression import Progression
from engine.school import made_up, made_up_games
from engine.school.school import School
from engine.store import readings

_DAYS_AGO_OF_LISTENING = (23, 16, 9, 2)
_SOUNDS_HEARD = ("ch", "on", "d", "v")
_QUESTIONS_OF_LISTENING = 16
_DAYS_AGO_OF_TEXTS = (17, 10, 3)
_DAYS_AGO_OF_A_SCORE, _DAYS_AGO_OF_TRAINING = 8, (6, 3)
# The share of misses on each kind of question on charts, in their order. The class has not reached the last kind.
_MISSES_ON_CHARTS = (0, 0.05, 0.15, 0.25, 0.55, 0.3)
_DAYS_AGO_OF_SLATES, _WORDS_ON_SLATES = 2, 4


def _result(rng: random.Random, rank: int, misses: float) -> str:
    """A pupil who struggles misses more."""
    return "missed" if rng.random() < misses + 0.25 * made_up.struggles(rank) else "alone"


def _answered(exercise: Exercise, child: int, prompt: Prompt, result: str, rng: random.Random) -> Attempt:
    wrong = [choice for choice in prompt.choices if choice != prompt.answer]
    answer = prompt.answer if result == "alone" else rng.choice(wrong)
    return exercise.attempt(child, prompt, result, answer)._replace(seconds=round(rng.uniform(3, 9), 1))


def _add_listening(school: School, children: Sequence[int], rng: random.Random) -> None:
    exercise = registry.named("listening")
    for days_ago in _DAYS_AGO_OF_LISTENING:
        assignment = Assignment(tuple(map(PhonemeCard, _SOUNDS_HEARD)), variants=("place",), seed=days_ago)
        questions = choosing.for_a_series(exercise, "", assignment, (), ())
        prompts = exercise.prompts(questions, assignment, rng, _QUESTIONS_OF_LISTENING)
        misses = 0.03 + days_ago / 150
        for rank, child in enumerate(children):
            made = [_answered(exercise, child, prompt, _result(rng, rank, misses), rng) for prompt in prompts]
            made_up.add_attempts(school, made_up.run_id(f"listening{days_ago}", rank), made_up.day(days_ago), made)


def _add_understanding(school: School, children: Sequence[int], titles: Sequence[str], rng: random.Random) -> None:
    """Inferences are missed more than what the text says."""
    exercise = registry.first_in("text")
    for days_ago, title in zip(_DAYS_AGO_OF_TEXTS, titles, strict=False):
        questions = [Question(target=Target(), item=title, step=step) for step in exercise.steps]
        prompts = [prompt for question in questions if (prompt := exercise.prompt(question, Assignment(()), rng))]
        for rank, child in enumerate(children):
            made = []
            for prompt in prompts:
                result = _result(rng, rank, 0.35 if prompt.target.variant == "inference" else 0.08)
                made.append(_answered(exercise, child, prompt, result, rng))
            made_up.add_attempts(school, made_up.run_id(f"text{days_ago}", rank), made_up.day(days_ago), made)


def _add_rereading(school: School, children: Sequence[int], title: str, rng: random.Random) -> None:
    """Everyone is scored on a new text, and those who struggle then train on it."""
    for rank, child in enumerate(children):
        struggles = made_up.struggles(rank)
        pace = (16 if struggles else 28) + rank % 4 * 3
        for days_ago in (_DAYS_AGO_OF_A_SCORE, *(_DAYS_AGO_OF_TRAINING if struggles else ())):
            reading = FluencyScore("text", title, pace)
            readings.keep(school.database, f"sample-text{days_ago}-rank{rank}", child, made_up.day(days_ago), reading)
            pace += rng.randint(3, 7)


def _on_charts(child: int, rank: int, rng: random.Random) -> Iterator[Attempt]:
    """As in a lesson, a kind is asked until enough answers are right."""
    exercise = registry.first_in("charts")
    for kind, misses in zip(exercise.steps, _MISSES_ON_CHARTS, strict=False):
        results: list[str] = []
        while results.count("alone") < chart_lesson.RIGHT_TO_GO_ON and len(results) < chart_lesson.MOST_OF_A_KIND:
            results.append(_result(rng, rank, misses))
        for result in results:
            seconds = round(rng.uniform(8, 25), 1)
            yield Attempt(child, "charts", NO_SOUND, "", "", result, seconds, kind, exercise=exercise.name)


def _on_slates(children: Sequence[int], method: Progression, rng: random.Random) -> Iterator[Attempt]:
    """The teacher marked who missed, and credited nobody."""
    week = Spelling(method.week)
    sound = spelling_lessons.lessons()[week].sound
    for word in made_up.words_by_week()[week][:_WORDS_ON_SLATES]:
        held = spellings.held(word, method.knowledge)
        for rank, child in enumerate(children):
            if made_up.struggles(rank) and rng.choice((True, False)):
                noted = Attempt(child, "reading", sound, "anywhere", word, "noted", 0, "word", exercise="aloud")
                yield noted._replace(lesson=week, spelling=week, at_stake=held)


def add(school: School, children: Sequence[int], method: Progression) -> None:
    rng = random.Random(0)
    _add_listening(school, children, rng)
    _add_understanding(school, children, made_up.content()["answered"], rng)
    _add_rereading(school, children, made_up.content()["timed"], rng)
    day_of_charts = made_up.day(made_up_games.DAYS_AGO)
    for rank, child in enumerate(children):
        made_up.add_attempts(school, made_up.run_id("charts", rank), day_of_charts, _on_charts(child, rank, rng))
    made_up.add_attempts(school, "sample-slates", made_up.day(_DAYS_AGO_OF_SLATES), _on_slates(children, method, rng))
