"""What may be asked of a game, by whom, and what it does."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import StringConstraints

from engine.activity import Actor, Command, Moment, Surroundings, Verb
from engine.errors import RefusalError
from engine.files import documents
from engine.phonics import fragments, lookup, typed_text
from engine.phonics.own import OwnWords
from engine.texts import phrase
from engine.tictacboum import asking, hints, rules
from engine.tictacboum.actions import Ballot, Correct, Say, Signal, Vote
from engine.tictacboum.game import Game
from engine.tictacboum.state import Said

_SCENE, _TURN = ("round", "phase"), ("round", "phase", "turn")
_ON_THIS_TURN = Verb(("host",), _TURN, follows=("turn",))
VERBS = {
    **dict.fromkeys(("light", "next"), Verb(("host", "seat"), _SCENE)),
    "give_up": _ON_THIS_TURN,
    **dict.fromkeys(("good", "helped", "miss"), _ON_THIS_TURN._replace(who=("host", "desk"))),
    **dict.fromkeys(("word", "contest", "hint"), _ON_THIS_TURN._replace(who=("host", "seat"))),
    # These two are about the words on the screen, so they wait until it shows them.
    **dict.fromkeys(("pick", "correct"), Verb(("host", "seat"), _TURN)),
    "go_on": Verb(("host", "desk"), _TURN),
    "pinpoint": Verb(("host", "desk"), _TURN),
    "race": Verb(("seat",), _SCENE, too_late="someone_was_faster"),
    "ballot": Verb(("seat",), _TURN),
    **dict.fromkeys(("accept", "refuse", "reveal"), Verb(("host", "desk"), _TURN)),
    **dict.fromkeys(("tie", "learn"), Verb(("host",), _TURN)),
    "close_vote": Verb(("desk",), _TURN),
    "peek": Verb(("desk",), _TURN, lasts=_TURN),
    "stop": Verb(("host", "desk"), _SCENE),
    "undo": Verb(("host",), (*_TURN, "hints"), follows=(*_TURN, "hints")),
}
_VOTES = {"accept": Vote(1, 0), "tie": Vote(1, 1), "refuse": Vote(0, 1), "learn": Vote(1, 0, learn=True)}


@dataclass(frozen=True)
class _Facts:
    word: Annotated[str, StringConstraints(max_length=lookup.MAX_LETTERS)] = ""
    side: int | None = None
    accept: bool = False
    # The place of a letter in the item.
    at: int = 0


def moment(game: Game) -> Moment:
    """A try's time tells it from one that took its place after an undo."""
    state = game.state
    latest = state.debated or (state.tries[-1] if state.tries else None)
    speaker = rules.speaker(game.setup, state, state.active)
    # A vote is about its word, whoever comes or goes meanwhile.
    whose = f"{state.debated.child}/{len(state.debated.said.suggestions)}" if state.debated else speaker
    turn = f"{len(state.tries)}/{whose}/{latest.seconds if latest else 0:.3f}/{rules.is_correcting(state)}"
    if state.skipped:
        turn += f"/{len(state.skipped)}"
    return {"round": state.round, "phase": state.phase, "turn": turn, "hints": len(state.hinted)}


def side_of(game: Game, child: int) -> int:
    return next(side for side, members in enumerate(game.setup.sides) if child in members)


def leads(game: Game, child: int) -> bool:
    """Whoever starts the next round moves the game on."""
    setup, state = game.setup, game.state
    starter = rules.left_neighbour(setup, state, state.starter - 1)
    return state.phase in ("ready", "over") and child == rules.speaker(setup, state, starter)


def may_contest(game: Game) -> bool:
    """From a tablet: never a second time, and never a word that should not be said aloud."""
    state = game.state
    return rules.can_contest(state) and not (state.tries[-1].voted or state.tries[-1].said.rude)


def hear(game: Game, word: str, own: OwnWords, on_a_tablet: bool = False) -> Said:
    """Judges a written word. A rude one stays off the projector; from a tablet, so does an unknown one.

    Typed on the projector, a rude word is no try at all: it counts neither for the child nor against.
    """
    if not typed_text.key(word):
        raise RefusalError("no_word")
    verdict = game.deal.judge(word, replace(own, themes=dict(game.settings.own_themes)))
    rude = verdict.rude or (not verdict.known and lookup.holds_a_rude_word(word))
    hidden = rude or (on_a_tablet and not verdict.known)
    if rude and not on_a_tablet:
        raise RefusalError("rude_word")
    if rude and verdict.status != "no":
        return Said("unknown", verdict.word, None, verdict.letters, verdict.family, hidden=True, rude=True)
    if verdict.status == "yes" and fragments.holds_a_fragment(word, own):
        return Said("unknown", verdict.word, phrase("round.no_whole_word"), verdict.letters, verdict.family)
    return Said(
        verdict.status, verdict.word, verdict.phrase, verdict.letters, verdict.family, verdict.suggestions, hidden, rude
    )


def _close_vote(game: Game) -> Game:
    votes = [accept for _, accept in game.state.ballots]
    if not votes:
        raise RefusalError("no_ballots")
    return game.do(Vote(votes.count(True), votes.count(False)))


def closed_if_all_voted(game: Game, seated: Collection[int]) -> Game:
    """A vote waits for no child who is away."""
    state = game.state
    if state.debated is None or not state.ballots or not seated:
        return game
    waited_for = set(seated) - set(state.away) - {voter for voter, _ in state.ballots} - {state.debated.child}
    return game if waited_for else _close_vote(game)


def _ballot(game: Game, child: int, accept: bool, seated: Collection[int]) -> Game:
    debated = game.state.debated
    if debated is None or debated.said.rude:
        raise RefusalError("not_now")
    return closed_if_all_voted(game.do(Ballot(child, accept)), seated)


def _written(game: Game, do: str, word: str, side: int | None, child: int | None, own: OwnWords) -> Game:
    state = game.state
    debated = state.debated
    said = hear(game, word, own, on_a_tablet=child is not None)
    if do == "correct":
        if debated is None or word not in debated.said.suggestions:
            raise RefusalError("not_now")
        if child is not None and (debated.child != child or state.ballots):
            raise RefusalError("vote_first")
        return game.do(Correct(said))
    if debated:
        raise RefusalError("vote_first")
    if do == "race" and not rules.is_picture_round(game.setup, state):
        raise RefusalError("not_now")
    return game.do(Say(said, side))


def obey(game: Game, actor: Actor, command: Command, surroundings: Surroundings) -> Game:
    changed = _obey(game, actor, command, surroundings)
    return changed if game.settings.exercise.is_open else asking.asked(changed, surroundings.own)


def _require_that_it_fits(game: Game, actor: Actor, do: str) -> None:
    """Refuses what this exercise has no use for, or what this child may not do now."""
    exercise = game.settings.exercise
    child = actor.seat
    if do in ("light", "next") and child is not None and not leads(game, child):
        raise RefusalError("not_your_turn")
    if do in ("good", "helped", "miss"):
        # The dashboard cannot see a word that a child finds, and the app alone judges a pick.
        may_judge = actor.role == "host" if exercise.is_open else exercise.is_judged_by_an_adult
        if not may_judge:
            raise RefusalError("not_allowed")
    if do == "hint" and child is not None and not (exercise.help_steps and side_of(game, child) == game.state.active):
        raise RefusalError("not_allowed")
    if do in ("contest", "word", "race") and not exercise.is_open:
        raise RefusalError("not_now")
    if do == "contest" and child is not None and not may_contest(game):
        raise RefusalError("not_now")
    if do == "go_on" and not rules.is_correcting(game.state):
        raise RefusalError("not_now")
    debated = game.state.debated
    if do == "reveal" and debated and debated.said.rude:
        raise RefusalError("not_now")
    if do == "learn" and not (debated and debated.said.word and not debated.said.hidden):
        raise RefusalError("not_now")


def _obey(game: Game, actor: Actor, command: Command, surroundings: Surroundings) -> Game:
    _require_that_it_fits(game, actor, command.do)
    facts = documents.validate(_Facts, command.facts)
    child = actor.seat
    side = facts.side if child is None else side_of(game, child)
    is_being_spoken = game.settings.exercise.is_judged_by_an_adult and game.state.phase == "playing"
    match command.do:
        case "light":
            return game.light(surroundings.rng)
        case "good" | "helped" | "miss":
            return game.do(Say(Said("no" if command.do == "miss" else "yes"), side, command.do == "helped"))
        case "word" | "race" | "correct":
            return _written(game, command.do, facts.word, side, child, surroundings.own)
        case "pick":
            return asking.picked(game, facts.word, side, surroundings.own)
        case "go_on":
            return asking.after_the_correction(game, surroundings.own)
        case "pinpoint":
            return asking.tapped(game, facts.at)
        case "contest" if child is None and is_being_spoken:
            return game.resume().do(Say(Said("unknown"), side))
        case "ballot" if child is not None:
            return _ballot(game, child, facts.accept, surroundings.seated)
        case "close_vote":
            return _close_vote(game)
        case "accept" | "tie" | "refuse" | "learn":
            return game.do(_VOTES[command.do])
        case "hint":
            return game.do(hints.next_hint(game, surroundings.own))
        case "undo":
            return game.undo(surroundings.rng)
    return game.do(documents.validate(Signal, {"do": command.do}))
