"""What must hold of each exercise in the registry. A new one is tested here with no change."""

import json
import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from engine import reading
from engine.activity import HOST, Viewer
from engine.exercises import registry, showing
from engine.exercises.assignment import Assignment, Question
from engine.exercises.exercise import SPELLING_SKILLS
from engine.exercises.gap import GAP
from engine.exercises.showing import Stage
from engine.phonics import judge, spelling_lessons
from engine.phonics.sets import PhonemeCard
from engine.progress.measures import SKILLS
from engine.reading.decodable import Knowledge
from preau.assets import WEB
from tests.exercises.backwards import Backwards
from tools.harness import ROOT

EXERCISES = [*registry.EXERCISES, Backwards()]
# Those that ask about a game, and not about words, are tested in test_charts.py.
ASKING = [exercise for exercise in EXERCISES if not exercise.is_open and "charts" not in exercise.offered_in]
PICKING = [exercise for exercise in ASKING if exercise.answered_by == "picking"]
WEEKS = ("ch", "t", "c", "on", "ai", "s [z]")
SIGHT_WORDS = ("un", "une", "est", "et", "les", "des")


def named(exercises):
    return pytest.mark.parametrize("exercise", exercises, ids=lambda exercise: exercise.name)


@cache
def drawn(exercise):
    """Each week's assignment, with prompts on every target and at every step."""
    found = []
    for seed, week in enumerate(WEEKS):
        card = PhonemeCard(spelling_lessons.lessons()[week].sound, ("anywhere",))
        knowledge = Knowledge.of(reading.taught(week), SIGHT_WORDS)
        assignment = Assignment((card,), (week,), variants=exercise.variants, knowledge=knowledge, seed=seed)
        for target in exercise.targets(assignment):
            for step in exercise.steps or ("",):
                questions = [Question(item, target, step) for item in exercise.items(target, assignment, step)]
                if len(questions) > 1:
                    rng = random.Random(f"{week}{target}{step}")
                    found += [(assignment, prompt) for prompt in exercise.prompts(questions, assignment, rng, 10)]
    assert len(found) >= len(WEEKS)
    return found


def on_the_screen(exercise, prompt, assignment):
    """All that the child can see, which is all but the loudspeaker's part."""
    sent = showing.as_sent(exercise.shown(prompt, assignment, Stage()), exercise.panel, Viewer(HOST, "fr", str))
    example = exercise.example(prompt.target, assignment) if exercise.shows_the_sound else None
    instruction = exercise.instruction(prompt.target, prompt, assignment).fr
    return sent | {"speech": None, "instruction": instruction, "example": example.word if example else ""}


@named(EXERCISES)
def test_it_has_its_texts_its_panel_and_a_skill_that_progress_shows(exercise):
    assert exercise.says("title").fr and exercise.title_in_results("word").en
    for runner in {"projector", "tablets"} & set(exercise.offered_in):
        assert exercise.help_text(runner).fr
    assert all(exercise.says(f"variant_{variant}").fr for variant in exercise.variants)
    assert (WEB / "panels" / f"{exercise.panel}.js").exists()
    assert exercise.skill in (*SKILLS, "")
    assert [other.name for other in EXERCISES].count(exercise.name) == 1


@named([exercise for exercise in ASKING if exercise.skill in SPELLING_SKILLS])
def test_what_the_child_must_read_is_decodable(exercise):
    for assignment, prompt in drawn(exercise):
        screen = on_the_screen(exercise, prompt, assignment)
        faces = [face for face in (screen["model"], *screen["choices"]) if face]
        texts = ["".join(run.text for run in face["letters"]) for face in faces]
        texts += ["".join(part for piece in screen["pieces"] for part, _ in piece), screen["example"]]
        assert any(texts)
        texts = [text.replace(GAP, prompt.answer) for text in texts]
        assert reading.analyse(". ".join(texts), assignment.taught, SIGHT_WORDS).decodable == 1, texts
        assert prompt.spelling == assignment.spellings[0]
        assert prompt.spelling in prompt.spellings


@named([exercise for exercise in ASKING if exercise in registry.EXERCISES])
def test_all_that_it_says_has_a_clip(exercise):
    for assignment, prompt in drawn(exercise):
        said = exercise.spoken_instruction(prompt.target, prompt, assignment)
        said += exercise.spoken_instruction(prompt.target, None, assignment)
        said += exercise.shown(prompt, assignment, Stage()).speech
        assert said
        assert [speech.text for speech in said if not speech.recording] == []


@named(PICKING)
def test_one_choice_is_right(exercise):
    for assignment, prompt in drawn(exercise):
        assert len(set(prompt.choices)) == len(prompt.choices) > 1
        right = [choice for choice in prompt.choices if exercise.outcome(prompt, choice, assignment).is_right]
        assert right == [prompt.answer]
        faces = on_the_screen(exercise, prompt, assignment)["choices"]
        assert len({json.dumps(face | {"name": ""}) for face in faces}) == len(prompt.choices)


@named(PICKING)
def test_the_screen_does_not_give_the_answer_away(exercise):
    places = Counter()
    for assignment, prompt in drawn(exercise):
        screen = on_the_screen(exercise, prompt, assignment)
        places[prompt.choices.index(prompt.answer)] += 1
        # The choices look the same whichever of them is right.
        for other in prompt.choices:
            assert on_the_screen(exercise, replace(prompt, answer=other), assignment) == screen
        pictures = [face["picture"] for face in screen["choices"] if face["picture"]]
        assert not (screen["model"] and screen["model"]["picture"] in pictures)
        beside_the_choices = [(screen["model"] or {}) | {"picture": ""}, screen["pieces"]]
        # Among pictures, the written word is the question.
        assert pictures or f'"{prompt.answer}"' not in json.dumps(beside_the_choices, ensure_ascii=False)
        assert prompt.answer not in re.findall("«\u00a0(.*?)\u00a0»", screen["instruction"])
        assert screen["example"] not in prompt.choices
    assert max(places.values()) < 0.7 * places.total()


@named([exercise for exercise in PICKING if exercise.shows_the_sound])
def test_the_judge_agrees_on_which_word_has_the_sound(exercise):
    for _, prompt in drawn(exercise):
        target = prompt.target
        if target.sound:
            have_it = [word for word in prompt.choices if judge(word, target.sound, target.position).status == "yes"]
            lack_it = [word for word in prompt.choices if word not in have_it]
            assert (lack_it if target.variant == "odd" else have_it) == [prompt.answer]


@named([exercise for exercise in PICKING if exercise.shows_the_sound])
def test_in_the_week_of_c_nothing_on_the_screen_says_k(exercise):
    in_that_week = [pair for pair in drawn(exercise) if pair[1].target.spelling == "c"]
    assert in_that_week
    for assignment, prompt in in_that_week:
        assert "[k]" not in on_the_screen(exercise, prompt, assignment)["instruction"]
        assert "[k]" not in exercise.outcome(prompt, prompt.choices[0], assignment).reason.fr


@named([exercise for exercise in ASKING if exercise.skill and exercise.offered_in != ("visit",)])
def test_a_missed_item_can_be_asked_again_in_a_later_week(exercise):
    for assignment, prompt in drawn(exercise)[::3]:
        question = exercise.asking_again(exercise.attempt(1, prompt, "missed"))
        later = Assignment((PhonemeCard("m"),), ("m",), knowledge=Knowledge.of(reading.taught(), SIGHT_WORDS))
        # With more words to choose from, the card may take this very one as its example.
        spelling = question.target.spelling or later.spelling_that_names(question.target.sound)
        example = exercise.example(replace(question.target, spelling=spelling), later)
        if exercise.shows_the_sound and example and example.lemma in prompt.item:
            continue
        for asked_under in (assignment, later):
            assert exercise.can_ask(question, asked_under), question
            assert exercise.prompts([question], asked_under, random.Random(0), 1)[0].item == prompt.item


def test_nothing_outside_the_exercises_and_the_upgraders_branches_on_an_exercise_s_name():
    names = "|".join(exercise.name for exercise in registry.EXERCISES)
    a_comparison = re.compile(rf'\b(mode|exercise|exercise\.name)\s*([=!]==?|(not )?in\b)\s*[(\[]?"({names})"')
    assert a_comparison.search('if view.mode === "typed"') and a_comparison.search('mode in ("aloud", "puzzle")')
    folders = [ROOT / folder for folder in ("engine", "preau", "pages")]
    files = [path for folder in folders for path in folder.rglob("*") if path.suffix in (".py", ".js")]
    files = [path for path in files if path.parent.name != "exercises" and path.name != "upgrading.py"]
    assert [str(path) for path in files if a_comparison.search(path.read_text(encoding="utf-8"))] == []
