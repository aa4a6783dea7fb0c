"""What one viewer may know of a game. A view is built from this alone."""

from dataclasses import dataclass, replace

from engine.phonics import lists, pictures
from engine.phonics.marking import Letters
from engine.phonics.own import OwnWords
from engine.phonics.search import Word
from engine.tictacboum import commands, practice, prompts, rules
from engine.tictacboum.game import Game
from engine.tictacboum.state import Attempt, Said, Setup, State

MASK = "•••"


@dataclass(frozen=True)
class Sight:
    """`setup` and `state` hold no later round, no seed, no place of the explosion, no other ballot, no hidden word
    of another child's, no child's step, not which choice is right, and of a hint only what has been given.

    Of the round's attempts they hold the last, or all once it is over. `rate` is how fast the fuse burns,
    and `choices` gives the picture of each word on offer.
    """

    setup: Setup
    state: State
    rounds: int
    attempts: int
    found: int
    ballots: int
    rate: float
    can_undo: bool
    can_contest: bool
    leads: bool
    hint: tuple[str, str] | None
    picture: str
    choices: dict[str, str]
    spare: list[Word]


def _masked(attempt: Attempt, state: State, reader: int | None) -> Attempt:
    said = attempt.said
    hidden = said.hidden and attempt.child != reader
    if attempt.repeats and (
        hidden or any(past.said.hidden and past.said.word == attempt.repeats for past in state.attempts)
    ):
        attempt = replace(attempt, repeats=MASK)
    if not hidden:
        return attempt
    reason = said.reason if said.status == "unknown" else None
    return replace(
        attempt, said=Said(said.status, MASK, reason, (Letters(MASK, "plain"),), hidden=True, rude=said.rude)
    )


def _hint(state: State, own: OwnWords) -> tuple[str, str] | None:
    """A picture's code, and as much of the word as has been given."""
    if not state.hint_step:
        return None
    word = state.hinted[-1]
    first, *rest = next((known.syllables for known in lists.read([word], own)[0]), [word])
    shown = {1: "", 2: (first if rest else word[: max(1, len(word) // 2)]) + "…"}.get(state.hint_step, word)
    return pictures.of(word, own.pictures), shown


def sight(game: Game, reader: int | None, own: OwnWords) -> Sight:
    """`reader` is the child who holds the screen, if one does."""
    setup, state, settings = game.setup, game.state, game.settings
    over = state.phase == "over"
    oral = settings.mode == "oral" and state.phase == "playing"
    mine, others = prompts.spare_words(game, own) if over and settings.mode not in practice.MODES else ([], [])
    prompt = None if state.paused else state.prompt
    return Sight(
        setup=replace(
            setup, deals=setup.deals[: state.round + 1], seed=0, readers=(), settings=replace(settings, extra_time=())
        ),
        state=replace(
            state,
            bomb=replace(state.bomb, explosion=0),
            attempts=tuple(_masked(one, state, reader) for one in (state.attempts if over else state.attempts[-1:])),
            debated=state.debated and _masked(state.debated, state, reader),
            ballots=tuple(ballot for ballot in state.ballots if ballot[0] == reader),
            rounds=tuple(replace(finished, attempts=()) for finished in state.rounds),
            hinted=(),
            marks=(),
            learnt=(),
            prompt=prompt and replace(prompt, step="", item="" if prompt.choices else prompt.item),
        ),
        rounds=len(setup.deals),
        attempts=len(state.attempts),
        found=sum(attempt.accepted for attempt in state.attempts),
        ballots=len(state.ballots),
        rate=0 if game.due_in is None else 1 / (settings.count_seconds * rules.slowness(setup, state)),
        can_undo=bool(state.round or state.hinted or state.phase != "ready"),
        can_contest=not settings.is_prompted
        and ((rules.can_contest(state) or oral) if reader is None else commands.may_contest(game)),
        leads=reader is not None and commands.leads(game, reader),
        hint=None if settings.is_prompted else _hint(state, own),
        picture=pictures.of(prompt.item, own.pictures) if prompt and settings.mode in ("puzzle", "naming") else "",
        choices={word: pictures.of(word, own.pictures) for word in (*prompt.choices, prompt.cue)} if prompt else {},
        spare=mine + others,
    )
