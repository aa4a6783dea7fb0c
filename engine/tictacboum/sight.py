"""What one viewer may know of a game. A view is built from this alone."""

from dataclasses import dataclass, replace

from engine.exercises.assignment import Target
from engine.exercises.showing import Shown, Stage
from engine.exercises.spellings import Span
from engine.phonics import lists, pictures
from engine.phonics.marking import Letters
from engine.phonics.own import OwnWords
from engine.phonics.search import Word
from engine.texts import Phrase
from engine.tictacboum import asking, commands, hints, rules
from engine.tictacboum.game import Game
from engine.tictacboum.state import Said, Setup, State, Try
from engine.voice import sources
from engine.voice.sources import Speech

MASK = "•••"


@dataclass(frozen=True)
class Sight:
    """`setup` and `state` hold no later round, no seed, no place of the explosion, no other ballot, no hidden word
    of another child's, no child's step, no prompt, and of a hint only what has been given.

    Of the round's tries they hold the last, or all once it is over.
    """

    setup: Setup
    state: State
    rounds: int
    tries: int
    found: int
    ballots: int
    # How fast the fuse burns.
    rate: float
    can_undo: bool
    can_contest: bool
    leads: bool
    # A picture's code, and as much of the word as has been given.
    hint: tuple[str, str] | None
    # The round's, unless an item from another one has come back.
    target: Target
    example: Word | None
    spoken_example: tuple[Speech, ...]
    instruction: Phrase | None
    spoken_instruction: tuple[Speech, ...]
    shown: Shown | None
    choices: tuple[str, ...]
    is_correcting: bool
    to_tap: tuple[Span, ...]
    # Answers that nobody gave, once the round is over.
    spare: list[Word]


def _masked(spoken: Try, state: State, viewer: int | None) -> Try:
    said = spoken.said
    is_hidden = said.hidden and spoken.child != viewer
    repeats_a_hidden_word = any(past.said.hidden and past.said.word == spoken.repeats for past in state.tries)
    if spoken.repeats and (is_hidden or repeats_a_hidden_word):
        spoken = replace(spoken, repeats=MASK)
    if not spoken.accepted:
        spoken = replace(spoken, prompt=None)
    if not is_hidden:
        return spoken
    reason = said.reason if said.status == "unknown" else None
    return replace(spoken, said=Said(said.status, MASK, reason, (Letters(MASK, "plain"),), hidden=True, rude=said.rude))


def _hint(game: Game, own: OwnWords) -> tuple[str, str] | None:
    state = game.state
    if not (state.hint_step and game.settings.exercise.is_open):
        return None
    word = state.hinted[-1]
    first, *rest = next((known.syllables for known in lists.read([word], own)[0]), [word])
    beginning = first if rest else word[: max(1, len(word) // 2)]
    by_step = {1: "", 2: f"{beginning}…"}
    return pictures.of(word, own.pictures), by_step.get(state.hint_step, word)


def _shown(game: Game, own: OwnWords) -> Shown | None:
    state = game.state
    if state.prompt is None or state.paused:
        return None
    shown = game.settings.exercise.shown(state.prompt, game.assignment(own), Stage(help=state.hint_step))
    if rules.is_correcting(state):
        return shown.corrected(state.prompt.choices.index(state.prompt.answer), state.tries[-1].said.letters)
    return shown


def _can_contest(game: Game, viewer: int | None) -> bool:
    exercise = game.settings.exercise
    if not exercise.is_open:
        return False
    if viewer is not None:
        return commands.may_contest(game)
    return rules.can_contest(game.state) or (exercise.is_judged_by_an_adult and game.state.phase == "playing")


def _without_secrets(game: Game, viewer: int | None) -> State:
    state = game.state
    tries = state.tries if state.phase == "over" else state.tries[-1:]
    return replace(
        state,
        bomb=replace(state.bomb, explosion=0),
        tries=tuple(_masked(spoken, state, viewer) for spoken in tries),
        debated=_masked(state.debated, state, viewer) if state.debated else None,
        ballots=tuple(ballot for ballot in state.ballots if ballot[0] == viewer),
        rounds=tuple(replace(finished, tries=()) for finished in state.rounds),
        hinted=(),
        marks=(),
        learnt=(),
        prompt=None,
    )


def sight(game: Game, viewer: int | None, own: OwnWords) -> Sight:
    """`viewer` is the child who holds the screen, if one does."""
    setup, state = game.setup, game.state
    settings = game.settings
    exercise = settings.exercise
    assignment = game.assignment(own)
    prompt = None if state.paused else state.prompt
    target = prompt.target if prompt else game.deal.target
    has_an_example = exercise.shows_the_sound and game.deal.tests_a_sound
    example = exercise.example(target, assignment) if has_an_example else None
    mine, others = hints.spare_words(game, own) if state.phase == "over" and exercise.has_a_word_wall else ([], [])
    return Sight(
        setup=replace(
            setup, deals=setup.deals[: state.round + 1], seed=0, learners=(), settings=replace(settings, extra_time=())
        ),
        state=_without_secrets(game, viewer),
        rounds=len(setup.deals),
        tries=len(state.tries),
        found=sum(spoken.accepted for spoken in state.tries),
        ballots=len(state.ballots),
        rate=0 if game.due_in is None else 1 / (settings.count_seconds * rules.slowness(setup, state)),
        can_undo=bool(state.round or state.hinted or state.phase != "ready"),
        can_contest=_can_contest(game, viewer),
        leads=viewer is not None and commands.leads(game, viewer),
        hint=_hint(game, own),
        target=target,
        example=example,
        spoken_example=sources.in_turn([example.word] if example else [], own),
        instruction=None if exercise.is_open else exercise.instruction(target, prompt, assignment),
        spoken_instruction=() if exercise.is_open else exercise.spoken_instruction(target, prompt, assignment),
        shown=_shown(game, own),
        choices=prompt.choices if prompt else (),
        is_correcting=rules.is_correcting(state),
        to_tap=asking.graphemes_to_tap(game) if prompt and viewer is None else (),
        spare=mine + others,
    )
