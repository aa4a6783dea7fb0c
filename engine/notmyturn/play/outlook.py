"""What one screen may know of a table: a sight, and what its seats are offered. A view is built from this alone."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from engine.notmyturn.play import guide, story
from engine.notmyturn.play.sight import Sight, face_down, sight
from engine.notmyturn.play.table import Draft, Options, Table
from engine.notmyturn.review.stars import Star, next_try, stars
from engine.notmyturn.rules.scenario import BONUS_KINDS
from engine.notmyturn.rules.state import ANY_BONUS, PLAYERS, Bonus, Choice
from engine.texts import Phrase, phrase


@dataclass(frozen=True)
class Outlook:
    """Besides those of its sight, `seen.board` has the cards that lie within reach of an acting seat, face down
    unless they are its own. `before` gives the room that each pawn was in a turn ago.

    `hands` has the cards of the hands that may be read; of the others, `held` and `new` only count.
    """

    seen: Sight
    options: Options
    draft: Draft
    announced: tuple[str, ...]
    tasks: int
    slots: dict[str, int]
    hands: dict[int, list[str]]
    held: list[int]
    new: list[int]
    actions: dict[int, list[Choice]]
    bonuses: dict[int, dict[str, list[int]]]
    news: list[Phrase]
    ending: Phrase | None
    stars: list[Star]
    next_try: Phrase | None
    lesson: guide.Lesson | None
    before: tuple[int, ...]


def _bonus_targets(table: Table, player: int) -> dict[str, list[int]]:
    played = table.draft.choices[player].bonuses
    held = [kind for kind in BONUS_KINDS if {kind, ANY_BONUS} & set(table.game.state.bonuses[player])]
    targets = {
        kind: [target for target in PLAYERS if table.may_play(player, (*played, Bonus(kind, target)))] for kind in held
    }
    return {kind: players for kind, players in targets.items() if players}


def outlook(table: Table, seats: Collection[int], hands: Collection[int]) -> Outlook:
    """For a screen that acts for `seats` and is looking at `hands`."""
    game = table.game
    board = table.game.board
    state = table.game.state
    playing = state.outcome == "playing"
    seen = sight(table, hands)
    acting = [seat for seat in seats if seat in table.children and playing and table.draft.phase == "choosing"]
    actions = {seat: table.actions(seat) for seat in acting}
    if lesson := guide.lesson(table):
        may_choose = lesson.do != "announce"
        actions = {seat: [lesson.choice] if may_choose and actions[seat] else [] for seat in acting}
    offered = {action.task for choices in actions.values() for action in choices if action.task}
    own = {
        choice.task
        for seat, choices in actions.items()
        for choice in choices
        if choice.task and board.cards[choice.task].holder == seat
    }
    cards = {task: face_down(board.cards[task])._replace(consequence="") for task in offered} | seen.board.cards
    cards |= {task: cards[task]._replace(name=board.cards[task].name) for task in own}
    scenario_without_secrets = game.scenario.model_copy(
        update={"tasks": (), "bonuses": game.scenario.bonuses.model_copy(update={"order": None})}
    )
    held = [[task for task in state.waiting if board.cards[task].holder == player] for player in PLAYERS]
    turn = state.turn + 1 if playing else state.turn
    news = [
        story.event_sentence(board, event) for event in game.events if event.kind == "expiry" and event.turn == turn
    ]
    if turn == max(board.deals):
        news.append(phrase("house.last_deal"))
    return Outlook(
        seen=seen._replace(board=replace(seen.board, cards=cards, scenario=scenario_without_secrets)),
        options=table.options,
        draft=table.draft,
        announced=table.announced,
        tasks=len(game.scenario.tasks),
        slots={task: table.slot(task) for task in ("", *offered, *seen.state.waiting)},
        hands={player: held[player] for player in PLAYERS if player in hands or table.options.open_hands},
        held=[len(tasks) for tasks in held],
        new=[sum(board.cards[task].dealt == state.turn + 1 for task in tasks) for tasks in held],
        actions=actions,
        bonuses={seat: _bonus_targets(table, seat) for seat in acting},
        news=news,
        ending=None if playing else story.ending(game),
        stars=[] if playing else stars(game),
        next_try=None if playing else next_try(game, table.options.guided),
        lesson=lesson,
        before=game.states[max(0, game.turn - 1)].rooms,
    )
