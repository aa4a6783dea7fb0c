"""Every test here fails on a console error, or on a request to any other host."""

import json
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeoutError
from playwright.sync_api import expect

from engine.school import School
from engine.store.folder import FILE_NAME
from tests.browser.reruns import CATCH_UP, Reruns
from tests.conftest import require
from tools import harness

expect.set_options(timeout=45_000)


@pytest.fixture(scope="session")
def browser():
    require("chromium", harness.chromium_path())
    with harness.chromium() as browser:
        yield browser


class Visit:
    def __init__(self, browser, data):
        self.browser, self.data = browser, data
        self.server, self.contexts, self.faults = None, [], []
        self.hosts = ["127.0.0.1"]
        self.store = School(data / FILE_NAME)

    def serve(self, *arguments, **settings):
        self.server = harness.Server(self.data, *arguments, **settings)

    def open(self, path="", size=(1366, 768), before=None, **settings):
        """A page in a browser context of its own. `received` gathers what its websockets receive."""
        if not self.server:
            self.serve()
        context = self.browser.new_context(viewport={"width": size[0], "height": size[1]}, **settings)
        context.set_default_timeout(45_000)
        context.add_init_script(CATCH_UP)
        context.on("page", lambda page: setattr(page, "reruns", Reruns(page)))
        self.contexts.append(context)
        page = context.new_page()
        page.received, page.sent = [], []
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", self._must_be_local)
        page.on("websocket", self._must_be_local)

        def note_received(frame):
            page.received.append(frame)

        def note_sent(frame):
            page.sent.append(frame)

        page.on("websocket", lambda socket: socket.on("framereceived", note_received))
        page.on("websocket", lambda socket: socket.on("framesent", note_sent))
        if before:
            before(page)
        page.goto(f"{self.server.url}/{path}")
        return page

    def _must_be_local(self, request):
        if not request.url.startswith(("data:", "blob:")) and request.url.split("/")[2] not in (
            f"{host}:{self.server.port}" for host in self.hosts
        ):
            self.faults.append(f"outside request: {request.url}")

    def restart(self):
        """While the server is down, the browser rightly complains."""
        self.server.kill()
        self.server.start()
        self.restarted = True


@pytest.fixture
def visit(browser, tmp_path):
    visit = Visit(browser, tmp_path / "données de l'école")
    yield visit
    for context in visit.contexts:
        context.close()
    visit.server.kill()
    visit.store.database.close()
    excused = ("ERR_CONNECTION", "Client Error", "WebSocket", "disconnected") if hasattr(visit, "restarted") else ()
    # Streamlit says this whenever one ping of its own takes too long, as it may on a busy machine.
    excused += ("Streamlit server is not responding",)
    assert [fault for fault in visit.faults if not any(excuse in fault for excuse in excused)] == []
    assert "Traceback" not in visit.server.log.read_text(encoding="utf-8")


def settled(page):
    """Waits until every rerun that the page has asked for is over and drawn. There may be none."""
    at_rest = page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]')
    deadline = time.monotonic() + 90
    while time.monotonic() < deadline:
        if not page.reruns.are_over():
            page.wait_for_timeout(25)
            continue
        at_rest.wait_for()
        changed_at = page.reruns.changed_at
        # The last action may not have reached the websocket yet, and what a run draws may ask for another.
        page.evaluate("catchUp()")
        if page.reruns.are_over() and page.reruns.changed_at == changed_at:
            return
    pytest.fail(f"The page never settled. It still awaits {page.reruns.requests} and {page.reruns.transfers}.")


@contextmanager
def sent_after_a_delay(page):
    """Streamlit's grids and sliders hold a change for a moment before they send it."""
    before = page.reruns.asked_for
    yield
    wait_until(page, lambda: page.reruns.asked_for > before)
    settled(page)


def press(page, name):
    click(page.get_by_role("button", name=name).first)
    settled(page)


def tick(page, text):
    page.get_by_text(text, exact=True).first.click()
    settled(page)


def unfold(page):
    page.get_by_text("Autres réglages").click()
    settled(page)
    # While it opens, the page grows and scrolls, which closes any list.
    page.wait_for_function("[...document.querySelectorAll('details')].every(one => !one.getAnimations().length)")


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label)
    # A list closes when the page scrolls, so the scrolling comes first.
    box.evaluate("box => box.scrollIntoView({ block: 'center' })")
    # Leaving a field sends what was typed, and that rerun could redraw the list while it is open.
    page.evaluate("document.querySelector(':is(input:not([role=combobox]), textarea):focus')?.blur()")
    settled(page)
    wanted = page.get_by_role("option", name=option).first
    box.click()
    try:
        wanted.click(timeout=8000)
    except PlaywrightTimeoutError:
        # A part of the page that was drawn late has moved it.
        if box.get_attribute("aria-expanded") != "true":
            box.click()
        wanted.click()
    settled(page)


def previewed(page):
    """The first cell of each line that a list's preview keeps."""
    return page.locator(".lines .taken td:nth-child(2) input").evaluate_all("boxes => boxes.map(box => box.value)")


def control(page, name):
    return page.locator(f'[data-id="{name}"]')


def menu(page, entry, tab=""):
    """An entry of the menu, then one of its tabs, or one of the pages under "Plus"."""
    page.locator("header").get_by_text(entry, exact=True).click()
    if entry == "Plus":
        page.get_by_test_id("stTopNavPopoverBody").get_by_text(tab, exact=True).click()
    elif tab:
        page.get_by_test_id("stMain").get_by_role("link", name=tab).first.click()
    settled(page)


def received(page, text):
    """Streamlit's frames are bytes, and ours are text."""
    forms = (text, json.dumps(text)[1:-1])
    frames = (frame if isinstance(frame, str) else frame.decode(errors="replace") for frame in page.received)
    return any(form in frame for frame in frames for form in forms)


def click(locator):
    """A gesture of its own, even on the spot of the one before."""
    locator.page.keyboard.press("Shift")
    locator.click()


def wait_until(page, happened):
    for _ in range(220):
        if happened():
            return
        page.wait_for_timeout(200)
    pytest.fail("It never happened.")
