"""Saves of earlier formats, turned into today's. They replay to the same result."""

import copy

from engine.exercises import spellings
from engine.exercises.assignment import Assignment, Target
from engine.exercises.exercise import with_its_spellings
from engine.exercises.prompts import Prompt
from engine.files import documents
from engine.files.documents import Document
from engine.phonics import spelling_lessons
from engine.reading.decodable import Knowledge


def with_its_numbers(content: Document) -> Document:
    return content | {"setup": content["setup"] | {"numbers": {"grace_seconds": 3, "extra_time": 2, "bomb_cards": 7}}}


def _snapshot(reader: Document) -> Document:
    lessons = spelling_lessons.lessons()
    owed = [
        {"item": item, "step": step, "target": {"sound": lessons[spelling].sound, "spelling": spelling}}
        for spelling, step, item in reader["reviews"]
        if spelling in lessons
    ]
    return {"child": reader["child"], "standing": reader["standing"], "owed": owed}


def _prompt(old: Document, deal: Document, mode: str, knowledge: Knowledge) -> Prompt:
    target = Target(deal["sound"], deal.get("spelling", ""), deal["kind"], deal.get("question", ""), deal["strict"])
    answer = old["item"] if old["choices"] else ""
    prompt = Prompt(target, old["item"], old["step"], tuple(old["choices"]), answer, old["cue"])
    if mode in ("aloud", "puzzle", "hunt"):
        return with_its_spellings(prompt, Assignment(knowledge=knowledge))
    return prompt


def _at_stake(prompt: Prompt, picked: str, mode: str, knowledge: Knowledge) -> list[str]:
    if mode != "puzzle":
        return [prompt.spelling] if prompt.spelling else []
    others = prompt.choices if picked == prompt.answer else [picked]
    telling = [spellings.telling_apart(prompt.answer, other, knowledge) for other in others]
    return list(dict.fromkeys(spelling for found in telling for spelling in found))


def with_exercises(content: Document) -> Document:
    """Each prompt gets its own target, and each answer the spellings that it was about."""
    content = copy.deepcopy(content)
    setup = content["setup"]
    settings = setup["settings"]
    mode = settings.get("mode", "oral")
    knowledge = Knowledge.of(settings.get("decodable"), settings.get("sight_words"), settings.get("doubles", False))
    setup["learners"] = [_snapshot(reader) for reader in setup.pop("readers", ())]
    setup["numbers"]["counts_every_try"] = True
    if mode == "reading":
        # The sound hunt of format 1.
        setup["skill"] = "finding"
    round_number = 0
    prompt = None
    for action in content["actions"]:
        if action["do"] == "next":
            round_number = min(round_number + 1, len(setup["deals"]) - 1)
        elif action["do"] == "show":
            prompt = _prompt(action["prompt"], setup["deals"][round_number], mode, knowledge)
            action.update(child=action["prompt"]["child"], prompt=documents.as_json(prompt))
        elif action["do"] == "say" and prompt and prompt.choices:
            action["said"]["at_stake"] = _at_stake(prompt, action["said"]["word"], mode, knowledge)
    return content
