"""Every button of both boards and of the dashboard is clicked twice, and does what one click does."""

import json
import time
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from engine import notmyturn
from engine.exercises import registry
from engine.notmyturn.play.table import Options, Table
from tests.browser.conftest import control, settled, wait_until
from tests.browser.test_class_mode import TABLET, teacher
from tests.browser.test_visit import with_a_patient
from tests.classroom.conftest import tables
from tests.notmyturn.playing import worked
from tests.tictacboum.playing import PICTURE, TIC, game, wrong_choice

pytestmark = [pytest.mark.long, pytest.mark.parametrize("gap", [0.15, 0.4])]
BUTTONS = "all => all.map(button => button.dataset.id.split('-')[0])"
# Whatever the exercise, these do the same, and test_tic_tac_boum clicks them.
ON_EVERY_BOARD = {"speak", "mute", "screen", "quit", "contest"}


class Hand:
    """Notes each kind of button that it sees, so that a test fails if it left one out."""

    def __init__(self, page, gap):
        self.page, self.gap, self.seen, self.clicked = page, gap, set(), set()
        self.mouse = page.context.new_cdp_session(page)

    def commands(self):
        ours = [json.loads(frame) for frame in self.page.sent if isinstance(frame, str) and frame != "."]
        return [command["do"] for command in ours if command["do"] != "hello"]

    def twice(self, name, *commands, target=None):
        """The events carry their own times, so that a slow machine does not draw them apart."""
        target = target or self.page.locator(f'[data-id="{name}"], [data-id^="{name}-"]').first
        self.page.keyboard.press("Shift")
        target.hover()
        boxes = []
        self.seen |= set(self.page.locator(".preau button[data-id]:visible").evaluate_all(BUTTONS))
        self.clicked.add(name.split("-")[0])
        # A button that was redrawn between two looks has no box.
        wait_until(self.page, lambda: boxes.append(target.bounding_box()) or boxes[-1])
        box, before, start = boxes[-1], len(self.commands()), time.time()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left", "clickCount": 1}
        for at in (start, start + self.gap):
            time.sleep(max(0, at - time.time()))
            for kind in ("mousePressed", "mouseReleased"):
                self.mouse.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": at, **spot})
        self.page.wait_for_timeout(100)
        assert self.commands()[before:] == list(commands), name

    def each(self, *names):
        for name in names:
            self.twice(name, name)


def test_tic_tac_boum(visit, gap):
    """Words are found, aloud and then typed. The next test plays each exercise."""
    class_id = visit.store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    page = visit.open()
    hand = Hand(page, gap)

    def play(*deals, **settings):
        game_id = visit.store.games.add(game(*deals, count_seconds=60, **settings), class_id)
        page.goto(f"{visit.server.url}/tic_tac_boum?game={game_id}")
        return game_id

    play()
    hand.each("light", "good", "helped", "miss", "hint", "undo", "pause", "resume")
    expect(page.locator(".active")).to_have_text("Zoé")
    for vote in ("accept", "tie", "refuse"):
        hand.each("contest", vote)
    expect(page.locator(".tally")).to_have_text("4 mots trouvés")
    for tool in ("speak", "mute"):
        hand.twice(tool)
    expect(control(page, "mute")).to_contain_text("Mettre le son")
    hand.twice("screen")
    assert page.evaluate("Boolean(document.fullscreenElement)")

    play(TIC, PICTURE, PICTURE, PICTURE, TIC, bomb="none")
    hand.twice("begin", "light")
    hand.each("give_up", "next")
    for buttons, command in ((["side-1"], "good"), (["other", "wins"], "good"), (["nobody"], "stop")):
        hand.twice("begin", "light")
        for local in buttons[:-1]:
            hand.twice(local)
        hand.twice(buttons[-1], command)
        hand.each("next")
    hand.twice("begin", "light")
    hand.each("stop")
    hand.twice("results", "next")
    expect(page.locator(".ttb")).to_have_attribute("data-phase", "finished")

    play(mode="typed")
    hand.each("light")
    for word, button, command in (("chapo", "suggestion", "correct"), ("chapimou", "learn", "learn")):
        page.keyboard.type(f"{word}\n")
        hand.twice(button, command)
    page.keyboard.type("chapimoula\n")
    hand.each("refuse")

    hand.twice("quit")
    expect(page.get_by_role("button", name="Lancer la partie")).to_be_visible()
    assert hand.seen <= hand.clicked


def test_every_exercise_of_the_bomb_game(visit, gap):
    class_id = visit.store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    page = visit.open()
    for exercise in dict.fromkeys(registry.offered_in("projector") + registry.offered_in("tablets")):
        hand = Hand(page, gap)
        deal = replace(TIC, question=exercise.variants[0]) if exercise.variants else TIC
        game_id = visit.store.games.add(game(deal, mode=exercise.name, count_seconds=60), class_id)
        page.goto(f"{visit.server.url}/tic_tac_boum?game={game_id}")
        hand.each("light")
        # A game pauses by itself if its first question takes over six seconds to draw, as it may on a busy machine.
        control(page, "pause").or_(control(page, "resume")).wait_for()
        settled(page)
        if control(page, "resume").count():
            hand.each("resume")
        hand.each("pause", "resume")
        if not exercise.is_open:
            hand.twice("instruction")
        if control(page, "listen").count():
            hand.twice("listen")
        if exercise.answered_by == "speaking":
            hand.each("hint", "miss")
            if exercise.panel == "text":
                hand.twice("letter", "pinpoint")
            hand.each("helped", "good")
        elif exercise.answered_by == "typing":
            hand.each("hint", "good")
        else:
            assert exercise.answered_by == "picking", f"Say how {exercise.name} is played."
            prompt = visit.store.games.load(game_id).game.state.prompt
            hand.twice(f"choice-{prompt.choices.index(wrong_choice(prompt))}", "pick")
            hand.each("go_on")
            hand.twice("other")
            hand.each("pick")
        hand.each("undo")
        assert hand.seen - ON_EVERY_BOARD <= hand.clicked, exercise.name


def test_a_patient_s_game_against_the_bomb(visit, gap):
    clinic, child = with_a_patient(visit)
    hand = Hand(visit.open(f"visit?game={clinic.play(child, with_an_adult=False)}"), gap)
    hand.twice("light", "light", target=hand.page.locator('[data-id="light"], [data-id="begin"]'))
    hand.twice("alone", "good")
    hand.each("helped", "skip", "pause", "resume")
    hand.twice("missed", "miss")
    hand.each("undo")


def test_not_my_turn(visit, gap):
    page = visit.open()
    hand = Hand(page, gap)

    def play(played, **options):
        page.goto(
            f"{visit.server.url}/not_my_turn?game={visit.store.games.add(Table.seat(played, Options(**options)))}"
        )

    play(notmyturn.new_game(seed=1), seconds=120)
    hand.each("peek", "announce", "start", "pause", "resume", "hint")
    hand.twice("rules")
    expect(page.locator(".rules")).to_be_visible()
    hand.twice("close")
    expect(page.locator(".rules")).to_be_hidden()
    hand.twice("action", "choose")
    hand.twice("room", "choose", target=page.locator('[data-room="3"][role=button]'))
    expect(page.locator(".plan-line", has_text="✓")).to_have_count(2)
    hand.twice("seat-3")
    hand.each("end")
    expect(page.locator(".nmt")).to_have_attribute("data-turn", "2")
    hand.each("undo")
    expect(page.locator(".nmt")).to_have_attribute("data-turn", "1")

    bonuses = worked("bonuses")
    turn, holder = next((n, seat) for n, turn in enumerate(bonuses.turns) for seat in range(4) if turn[seat].bonuses)
    play(bonuses.at(turn), seconds=0)
    hand.twice(f"seat-{holder}")
    hand.each("bonus", "withdraw")

    play(worked("fastest-win"), seconds=0)
    expect(page.locator(".ending")).to_be_visible()
    page.keyboard.press("Backspace")
    for local in ("reopen", "reopen_no", "reopen"):
        hand.twice(local)
    expect(page.locator(".ending")).to_be_visible()
    hand.twice("reopen_yes", "reopen")
    expect(page.locator(".nmt")).to_have_attribute("data-turn", "12")
    assert hand.seen <= hand.clicked


def test_the_dashboard_and_a_tablet(visit, gap):
    class_id = visit.store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    words = visit.store.rooms.open([("", game(mode="typed", bomb="none"))], class_id)
    chores = visit.store.rooms.open(tables(1, seconds=120))
    desk = teacher(visit)
    hand = Hand(desk, gap)

    desk.goto(f"{visit.server.url}/rooms?room={chores.code}")
    tablets = [visit.open(f"join?code={chores.code}", **TABLET) for _ in range(3)]
    fingers = [Hand(tablet, gap) for tablet in tablets]
    for seat in range(2):
        fingers[seat].twice(f"sit-0-{seat}", "sit")
    fingers[0].twice("read", "ready")
    hand.each("move_on", "pause", "resume", "lock", "unlock")
    expect(tablets[0].locator(".nmt")).to_have_attribute("data-turn", "1")
    fingers[0].each("ready")
    hand.each("move_on")
    expect(tablets[0].locator(".nmt")).to_have_attribute("data-turn", "2")
    for order in ("free", "bot", "no_bot"):
        hand.twice("seat-0-1")
        hand.each(order)
    hand.each("bots")

    desk.goto(f"{visit.server.url}/rooms?room={words.code}")
    for child, finger in enumerate(fingers, 1):
        finger.page.goto(f"{visit.server.url}/join?code={words.code}")
        finger.twice(f"sit-0-{child}", "sit")
    lea, noe, zoe = fingers
    lea.twice("begin", "light")
    for finger, word, orders in ((lea, "chapimou", ("peek", "reveal", "refuse")), (lea, "chamilou", ("accept",))):
        finger.page.locator("input").fill(word)
        finger.page.keyboard.press("Enter")
        hand.each(*orders)
    noe.page.locator("input").fill("choupimo")
    noe.page.keyboard.press("Enter")
    zoe.twice("i_accept", "ballot")
    hand.each("close_vote", "stop")
    hand.twice("project")
    expect(desk.locator(".found")).to_have_text("2 mots trouvés")
    assert hand.seen <= hand.clicked


def test_a_score_sheet_is_saved_once(visit, gap):
    page = visit.open("paper")
    sheet = {"name": "a.csv", "mimeType": "text/csv", "buffer": worked("slow-win").sheet_bytes()}
    page.locator("input[type=file]").set_input_files(sheet)
    page.wait_for_timeout(1500)
    Hand(page, gap).twice("save", target=page.get_by_role("button", name="Enregistrer et revoir"))
    expect(page.get_by_text("au tour 19")).to_be_visible()
    assert len(visit.store.games.all()) == 1
