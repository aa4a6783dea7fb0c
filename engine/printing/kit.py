"""Not My Turn on paper."""

from fpdf import Align

from engine import resources
from engine.notmyturn.play import house
from engine.notmyturn.play.palette import TINTS
from engine.notmyturn.play.story import room_name
from engine.notmyturn.rules.board import Board, Card, lay_out
from engine.notmyturn.rules.scenario import BONUS_KINDS, Scenario
from engine.notmyturn.rules.state import PLAYERS, colour_name
from engine.printing.paper import ACCENT, INK, LINE, SECOND, SOFT, Box, Paper, rgb

_WALL = (91, 70, 54)
_TURNS_IN_A_ROW = 10
_USUAL_ROWS_OF_TURNS = 3


def _board(paper: Paper, scenario: Scenario) -> None:
    page = paper.page(paper.say("paper.board"), landscape=True)
    rooms = {room.id: room for room in scenario.rooms}
    frames = [house.frame(room) for room in rooms.values()]
    across = page.width / max(right for _, _, right, _ in frames)
    down = page.height / max(bottom for _, _, _, bottom in frames)

    def placed(left: float, top: float, right: float, bottom: float) -> Box:
        return Box(page.x + left * across, page.y + top * down, (right - left) * across, (bottom - top) * down)

    for room in rooms.values():
        box = placed(*house.frame(room))
        paper.frame(box, _WALL, 1.8)
        paper.line(
            box.inset(4)._replace(height=7),
            f"{room.id}  {room.name.in_language(paper.language)}",
            14,
            bold=True,
            align=Align.L,
        )
        paper.picture(Box(box.x + 4, box.y + 12, 17, 17), room.picture)
    for first_room, second_room in scenario.doors:
        ends, gap = house.door(rooms[first_room], rooms[second_room])
        x, y, width, height = placed(*ends)
        with paper.pdf.local_context(draw_color=(255, 255, 255) if gap else SOFT, line_width=2.2 if gap else 0.6):
            paper.pdf.line(x, y, x + width, y + height)


def _task_card(paper: Paper, box: Box, board: Board, card: Card) -> None:
    language = paper.language
    inner = box.inset(3)
    paper.frame(box, ACCENT if card.expires else SECOND, 1.2, radius=4)
    paper.line(inner.band(0, 0.11), card.name.in_language(language), 17, bold=True)
    paper.picture(inner.band(0.11, 0.29), card.picture or "2B50")
    paper.paragraph(inner.band(0.4, 0.16), card.text.in_language(language), 11)
    paper.line(
        inner.band(0.57, 0.07), f"{card.room}  {room_name(board, card.room).in_language(language)}", 11, bold=True
    )
    paper.line(inner.band(0.64, 0.07), paper.say("house.kind", kind=paper.say(f"kind.{card.kind}"), n=card.turns), 10)
    if card.expires:
        paper.line(
            inner.band(0.71, 0.07), paper.say("paper.urgent", n=board.scenario.patience), 10, bold=True, colour=ACCENT
        )
    for top, title, values in ((0.8, "players", range(1, 5)), (0.9, "each_pays", card.costs)):
        paper.line(inner.band(top, 0.1).column(0, 0.38), paper.say(f"paper.{title}"), 9, align=Align.L)
        for square, value in zip(inner.band(top, 0.1).column(0.4, 0.6).grid(4, 1), values, strict=True):
            paper.frame(square)
            paper.line(square, str(value), 11, bold=title == "each_pays")


def _cards(paper: Paper, board: Board) -> None:
    dealt = {task.id for task in board.scenario.tasks}
    tasks = [card for card in board.cards.values() if card.id in dealt]
    consequences = [card for card in board.cards.values() if card.id not in dealt]
    for heading, cards in (("tasks", tasks), ("consequences", consequences)):
        for box, card in paper.cards(cards, 3, 4, paper.say(f"paper.{heading}")):
            _task_card(paper, box, board, card)
    bonuses = board.scenario.bonuses
    icons = resources.toml("pictures/icons.toml")
    for box, kind in paper.cards(BONUS_KINDS * bonuses.copies, 3, 4, paper.say("paper.bonuses")):
        paper.frame(box, rgb(TINTS[0]), 1.2, radius=4)
        paper.line(box.inset(3).band(0, 0.15), paper.say(f"bonus.{kind}"), 17, bold=True)
        paper.picture(box.band(0.22, 0.45), icons[kind])
        paper.paragraph(box.inset(3).band(0.7, 0.3), paper.say(f"bonus.{kind}_effect", n=getattr(bonuses, kind)), 11)


def _tokens(paper: Paper, scenario: Scenario) -> None:
    page = paper.page(paper.say("paper.tokens"))
    names = [colour_name(player).in_language(paper.language).capitalize() for player in PLAYERS]
    rows = _USUAL_ROWS_OF_TURNS
    if scenario.turns > rows * _TURNS_IN_A_ROW:
        rows += 1
    for turn, square in enumerate(page.band(0, 0.32).grid(_TURNS_IN_A_ROW, rows)[: scenario.turns], 1):
        paper.frame(square, INK)
        paper.line(square.band(0.1, 0.45), str(turn), 16, bold=True)
        paper.line(square.band(0.55, 0.35), scenario.clock(turn).in_language(paper.language), 10)
    for player, strip in zip(PLAYERS, page.band(0.33, 0.33).grid(1, 4), strict=True):
        paper.line(strip.band(0, 0.3), names[player], 12, bold=True, align=Align.L)
        for energy, square in enumerate(strip.band(0.3, 0.65).grid(scenario.energy + 1, 1)):
            paper.frame(square, rgb(TINTS[player]), 0.8)
            paper.line(square, str(energy), 14)
    paper.paragraph(page.band(0.68, 0.05), paper.say("paper.tokens_help"), 10, align=Align.L)
    coloured = [(names[player][0], rgb(TINTS[player])) for player in PLAYERS] * 2
    tokens = [*coloured, ("T", (255, 255, 255)), *[("C", (225, 214, 240))] * 19, *[("1", (235, 230, 220))] * 20]
    for (letter, fill), square in zip(tokens, page.band(0.74, 0.245).grid(12, 4), strict=True):
        paper.frame(square.inset(0.8), INK, fill=fill, radius=2)
        paper.line(square, letter, 16, bold=True)


def _booklet(paper: Paper, board: Board) -> None:
    scenario = board.scenario
    cards = board.cards
    starts = [f"{colour_name(player).in_language(paper.language)} {scenario.starts[player]}" for player in PLAYERS]
    facts = scenario.model_dump(include={"energy", "turns", "rest"}) | {
        "tasks": len(scenario.tasks),
        "cubes": scenario.bonuses.cubes,
    }
    lines = [paper.say("paper.booklet_rules", starts=starts, **facts)]
    for turn in range(1, scenario.turns + 1):
        steps = [
            paper.say(
                "paper.booklet_swap",
                task=card.name,
                consequence=cards[card.consequence].name,
                holder=colour_name(card.holder),
            )
            for card in cards.values()
            if card.expires == turn
        ]
        steps += [
            paper.say("paper.booklet_deal", task=cards[task].name, holder=colour_name(cards[task].holder))
            for task in board.deals.get(turn, ())
        ]
        if turn == max(board.deals):
            steps.append(paper.say("house.last_deal"))
        if steps:
            lines.append(paper.say("paper.booklet_turn", turn=turn, clock=scenario.clock(turn), steps=" ".join(steps)))
    paper.paragraph(paper.page(paper.say("paper.booklet")), "\n\n".join(lines), 12, align=Align.L)


def _score_sheet(paper: Paper, scenario: Scenario) -> None:
    page = paper.page(paper.say("replay.sheet"))
    paper.paragraph(page.band(0, 0.05), paper.say("paper.notation"), 10, align=Align.L)
    for turn, row in enumerate(page.band(0.06, 0.94).grid(1, scenario.turns + 1)):
        paper.frame(row.column(0, 0.08), LINE)
        paper.line(row.column(0, 0.08), str(turn or paper.say("chart.turn")), 11, bold=True)
        for player, square in zip(PLAYERS, row.column(0.08, 0.92).grid(4, 1), strict=True):
            paper.frame(square, LINE, fill=None if turn else rgb(TINTS[player]))
            paper.line(
                square, "" if turn else colour_name(player).in_language(paper.language).capitalize(), 12, bold=True
            )


def kit(scenario: Scenario, language: str) -> bytes:
    paper = Paper(f"Not My Turn · {scenario.name.in_language(language)}", language)
    board = lay_out(scenario)
    _board(paper, scenario)
    _cards(paper, board)
    _tokens(paper, scenario)
    _booklet(paper, board)
    _score_sheet(paper, scenario)
    return paper.finish()
