"""What the teacher sees while the class practises."""

from collections import Counter

from engine.activity import Viewer
from engine.exercises import registry
from engine.phonics.own import NO_OWN_WORDS
from engine.practice import fuse, turns
from engine.practice.turns import Sitting, Turn
from engine.school.practising.room import PracticeRoom
from engine.school.practising.tablet_view import View, badge
from engine.store.store import Store
from engine.texts import phrase
from engine.voice import sources
from engine.voice.sources import SentSpeech

# What a child stumbles on is taken from this many of their latest answers.
_LATEST, _LEAST_MISSES = 15, 2


def _place(room: PracticeRoom, sitting: Sitting, child: int, called: set[int]) -> str:
    """All that the class may know of a child."""
    turn = room.turns().get(child)
    if turn and turn.is_under_way:
        return "seated"
    if child in called:
        return "called"
    return "done" if sitting.is_in_turns and child in sitting.had_a_turn else "waiting"


def _children(store: Store, room: PracticeRoom, sitting: Sitting, viewer: Viewer) -> list[View]:
    settings = room.settings(sitting.class_id)
    here = {*room.present(sitting.class_id), *room.turns()}
    called = set(room.calls().values())
    return [
        badge(child, name, settings, viewer) | {"place": _place(room, sitting, child, called)}
        for child, name in store.classes.children(sitting.class_id).items()
        if child in here
    ]


def _said(key: str, viewer: Viewer) -> list[SentSpeech]:
    return sources.as_sent(sources.in_turn([phrase(f"spoken.{key}").fr], NO_OWN_WORDS), viewer.picture_url)


def for_the_class(store: Store, room: PracticeRoom, sitting: Sitting, viewer: Viewer) -> View:
    """It goes on the projector, so it holds no answer of any one child."""
    settings, bomb = room.settings(sitting.class_id), room.bomb.round
    is_between_rounds = bomb.phase == "ready"
    return {
        "way": sitting.way,
        "code": room.tablets.code(),
        "tablets": sum(map(room.is_awake, room.tablets.all())),
        "children": _children(store, room, sitting, viewer),
        "phase": bomb.phase,
        "calm": bomb.calm if bomb.phase == "burning" else settings.calm,
        "bomb": {"burnt": round(1 - bomb.fuse, 3), "rate": round(bomb.burning_rate, 3)},
        "left": round(fuse.SECONDS - bomb.seconds),
        "seconds": fuse.SECONDS,
        "spoken": {ending: _said(f"class_{ending}", viewer) for ending in ("won", "lost")},
        "right": bomb.right,
        "record": settings.record if is_between_rounds else room.bomb.record,
    }


def _at_work(room: PracticeRoom, sitting: Sitting, turn: Turn, viewer: Viewer) -> View:
    answers = room.run_of(turn).answers
    weighed = [answered.attempt for answered in answers if answered.attempt.result != "rushed"]
    misses = Counter(attempt.spelling for attempt in weighed[-_LATEST:] if attempt.result == "missed")
    shown: View = {
        "answers": len(weighed),
        "right": sum(attempt.result == "alone" for attempt in weighed),
        "stumblesOn": [spelling for spelling, count in misses.most_common(3) if spelling and count >= _LEAST_MISSES],
    }
    if turn.is_over or turn.asked is None:
        return shown
    if not turn.tablet:
        return shown | {"state": "aside"}
    is_waiting = sitting.way == "bomb" and room.bomb.round.phase != "burning"
    exercise = registry.named(turn.asked.exercise)
    silent_seconds = room.silent_seconds(turn.child) - exercise.seconds_to_read(turn.asked.drawn)
    state: str = turns.state_at_work(answers, 0 if is_waiting else silent_seconds)
    joined = room.tablets.get(turn.tablet)
    return shown | {
        "state": state if room.is_awake(turn.tablet) else "asleep",
        "tablet": joined.number if joined else 0,
        "doing": exercise.says("title").in_language(viewer.language),
    }


def for_the_teacher(store: Store, room: PracticeRoom, sitting: Sitting, viewer: Viewer) -> View:
    by_child = room.turns()
    children = []
    for shown in _children(store, room, sitting, viewer):
        turn = by_child.get(shown["child"])
        children.append({"state": shown["place"]} | shown | (_at_work(room, sitting, turn, viewer) if turn else {}))
    return {"children": children}
