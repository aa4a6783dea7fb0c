"""What one tablet shows. It holds nothing of another child but their name and their animal."""

from collections.abc import Iterable
from typing import Any

from engine.activity import Viewer
from engine.exercises import registry
from engine.learning.practice_settings import PracticeSettings
from engine.phonics import pictures
from engine.phonics.own import OwnWords
from engine.practice import album, haste, question_view
from engine.practice.asked import Asked
from engine.practice.turns import Sitting, Turn
from engine.school.practising.room import PracticeRoom
from engine.store.store import Store
from engine.texts import phrase
from engine.voice import sources
from engine.voice.sources import SentSpeech

View = dict[str, Any]


def badge(child: int, name: str, settings: PracticeSettings, viewer: Viewer) -> View:
    animal = settings.of(child).animal
    return {"child": child, "name": name, "animal": viewer.picture_url(pictures.of(animal)), "animalName": animal}


class TabletView:
    def __init__(self, store: Store, room: PracticeRoom, sitting: Sitting, viewer: Viewer) -> None:
        self._room = room
        self._sitting = sitting
        self._viewer = viewer
        self._names = store.classes.children(sitting.class_id)
        self._settings = room.settings(sitting.class_id)
        self._store = store

    def _said(self, texts: Iterable[str], own: OwnWords) -> list[SentSpeech]:
        return sources.as_sent(sources.in_turn(texts, own), self._viewer.picture_url)

    def _spoken(self, own: OwnWords, *keys: str) -> dict[str, list[SentSpeech]]:
        return {key: self._said([phrase(f"spoken.{key}").fr], own) for key in keys}

    def _badge(self, child: int) -> View:
        return badge(child, self._names.get(child, ""), self._settings, self._viewer)

    def _choice_of_a_name(self, tablet: str) -> View:
        """A child who was marked absent and has come after all can still sit down."""
        own = self._store.own_words(self._sitting.class_id)
        children = [
            self._badge(child) | {"taken": self._room.is_taken(child), "done": child in self._sitting.had_a_turn}
            for child in self._names
        ]
        return {
            "step": "names",
            "children": children,
            "called": self._room.calls().get(tablet),
            "showsWhoIsDone": self._sitting.is_in_turns,
            "spoken": self._spoken(own, "touch_your_name", "touch_your_animal", "pass_it_on"),
        }

    def _album(self, turn: Turn) -> View:
        run = self._room.run_of(turn)
        own = run.assignment.own
        has_earned = sum(answered.attempt.result != "rushed" for answered in run.answers) >= album.LEAST_ANSWERS

        def sticker(word: str) -> View:
            picture = self._viewer.picture_url(pictures.of(word))
            return {"name": word, "picture": picture, "speech": self._said([word], own)}

        pages = [
            {"sky": sky, "ground": ground, "places": len(words), "stickers": list(map(sticker, words[:earned]))}
            for sky, ground, words, earned in album.pages(turn.album + has_earned)
        ]
        keys = ("well_done", "for_your_album", "touch_green", "wait_for_the_start", "class_won", "class_lost")
        return {"step": "album", "pages": pages, "hasEarned": has_earned, "spoken": self._spoken(own, *keys)}

    def _along(self, turn: Turn) -> float | None:
        """How much of the turn is done. Against the bomb, there are no turns."""
        if self._sitting.charts:
            return self._sitting.charts.done_share(self._room.run_of(turn))
        return min(1, turn.seconds / (60 * self._settings.minutes)) if self._sitting.is_in_turns else None

    def _question(self, turn: Turn, asked: Asked) -> View:
        run = self._room.run_of(turn)
        outcome = None if turn.given is None else run.outcome(asked, turn.given)
        exercise = registry.named(asked.exercise)
        return question_view.view(exercise, asked.drawn, run.assignment, outcome, self._viewer) | {
            "mustSlowDown": haste.is_tapping(run.answers),
            "along": self._along(turn),
        }

    def of(self, tablet: str) -> View:
        joined = self._room.tablets.get(tablet)
        number = {"tablet": joined.number if joined else 0}
        turn = self._room.turn_on(tablet)
        if turn is None or turn.asked is None:
            return number | self._choice_of_a_name(tablet)
        common = number | {"who": self._badge(turn.child), "moment": turn.moment}
        if turn.is_over:
            return common | self._album(turn) | {"round": None}
        if self._sitting.way == "bomb" and self._room.bomb.round.phase != "burning":
            return common | self._album(turn) | {"round": self._room.bomb.round.phase}
        return common | self._question(turn, turn.asked)
