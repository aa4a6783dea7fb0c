"""Visits of format 1, turned into today's. They replay to the same result."""

import copy

from engine.files.documents import Document


def _prompt(trial: Document, exercise: str, step: str) -> Document:
    cards = trial["cards"]
    words = [card["word"] for card in cards]
    ours = cards[trial["target"]]
    prompt = {
        "target": {"sound": ours["sound"], "position": ours["position"]},
        "cards": [{name: card[name] for name in ("word", "letters", "text")} for card in cards],
    }
    if exercise == "memory":
        return prompt | {"item": ""}
    if exercise == "say":
        return prompt | {"item": ours["word"], "step": step}
    other = cards[1 - trial["target"]]
    said = trial["said"]
    prompt |= {
        "item": f"{ours['word']} / {other['word']}",
        "step": exercise,
        "said": [words[place] for place in said],
        "contrast": other["sound"],
    }
    if exercise == "hear":
        return prompt | {"choices": words, "answer": words[said[0]]}
    return prompt | {"choices": ["same", "different"], "answer": "same" if said[0] == said[-1] else "different"}


def with_exercises(content: Document) -> Document:
    content = copy.deepcopy(content)
    content["setup"]["returns_at_any_place"] = True
    for action in content["actions"]:
        if action["do"] == "begin":
            action["prompts"] = [_prompt(trial, action["exercise"], action["step"]) for trial in action.pop("trials")]
    return content
