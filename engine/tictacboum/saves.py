"""A game as it is saved: its set-up and its actions, with the verdicts that they got then."""

import copy
import secrets
from dataclasses import dataclass, replace
from typing import Any

from engine.exercises import prompts
from engine.files import documents
from engine.files.documents import Document
from engine.record_kinds import Erased, Renumber
from engine.tictacboum import upgrading
from engine.tictacboum.actions import Action, Away, Ballot, Show
from engine.tictacboum.game import Game
from engine.tictacboum.settings import Settings
from engine.tictacboum.state import Setup

KIND = "tic-tac-boum"


FORMAT = documents.Format(KIND, (upgrading.with_its_numbers, upgrading.with_exercises))


@dataclass(frozen=True)
class _Save:
    setup: Setup
    actions: tuple[Action, ...]


def read(content: Document) -> Game:
    save = documents.validate(_Save, content)
    return Game.replay(save.setup, save.actions)


def renumbered_settings(settings: Settings, child: Renumber) -> Settings:
    return replace(settings, extra_time=tuple(map(child, settings.extra_time)))


def renumbered(game: Game, child: Renumber) -> Game:
    def action(done: Action) -> Action:
        if isinstance(done, Away):
            return Away(tuple(sorted(map(child, done.children))))
        return replace(done, child=child(done.child)) if isinstance(done, Ballot | Show) else done

    sides = tuple(tuple(map(child, side)) for side in game.setup.sides)
    learners = tuple(replace(learner, child=child(learner.child)) for learner in game.setup.learners)
    setup = replace(game.setup, sides=sides, learners=learners, settings=renumbered_settings(game.settings, child))
    return Game.replay(setup, [action(done) for done in game.actions])


def settings_without(settings: Settings, erased: Erased) -> Settings:
    def cleaned(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(erased.blank(word) for word in words if not erased.is_name(word))

    themes = tuple((erased.blank(name), cleaned(words)) for name, words in settings.own_themes)
    return replace(
        settings, word_list=cleaned(settings.word_list), own_themes=themes, sight_words=cleaned(settings.sight_words)
    )


def _forget_words(words: list[dict[str, Any]], erased: Erased) -> None:
    """Each base form of a name gives way to one token, so that repeats are refused as before and the replay holds."""
    named = [said for said in words if erased.blank(said["word"]) != said["word"]]
    bases = {base for said in named for base in said["family"]}
    bases |= {base for said in words for base in said["family"] if erased.is_name(base)}
    tokens = {base: secrets.token_hex(4) for base in bases}
    for said in named:
        said.update(word=erased.blank(said["word"]), letters=[], hidden=True)
    for said in words:
        said["family"] = [tokens.get(base, base) for base in said["family"]]
        said["suggestions"] = [word for word in said["suggestions"] if not erased.is_name(word)]
        if said["reason"]:
            said["reason"] = {language: erased.blank(text) for language, text in said["reason"].items()}


def forget(content: Document, erased: Erased) -> Document:
    content = copy.deepcopy(content)
    setup, actions = content["setup"], content["actions"]
    settings = documents.validate(Settings, setup["settings"])
    for deal in setup["deals"]:
        if deal["topic"] in dict(settings.own_themes):
            deal["topic"] = erased.blank(deal["topic"])
        if deal.get("words"):
            deal["words"] = list(map(erased.blank, deal["words"]))
    cleaned = documents.as_json(settings_without(settings, erased))
    setup["settings"] = {name: cleaned[name] for name in setup["settings"]}
    _forget_words([action["said"] for action in actions if "said" in action], erased)
    for hint in (action for action in actions if action["do"] == "hint"):
        hint["word"] = erased.blank(hint["word"])
    for prompt in (action["prompt"] for action in actions if action["do"] == "show"):
        prompts.forget(prompt, erased)
    for learner in setup.get("learners", ()):
        learner["owed"] = [owed for owed in learner["owed"] if erased.blank(owed["item"]) == owed["item"]]
    # Format 2 kept them under these names, each as a spelling, a step and an item.
    for reader in setup.get("readers", ()):
        reader["reviews"] = [review for review in reader["reviews"] if erased.blank(review[-1]) == review[-1]]
    return content
