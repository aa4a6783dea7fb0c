"""A class that practises on tablets, against a server on loopback.

Each tablet is a websocket client that answers every three to five seconds. One more is a real Chromium page, on which
the time runs from the touch to the frame that shows the correction. The teacher's own view is open in another.
"""

import os
import random
import tempfile
import threading
import time
from pathlib import Path

import psutil
from playwright.sync_api import Browser

from engine.school import School
from engine.store.folder import FILE_NAME
from tools import harness
from tools.benchmarks.report import percentile, show
from tools.tablet_client import PASSWORD, TabletClient, class_server

_SECONDS = 60 * float(os.environ.get("PREAU_LOAD_MINUTES", "1"))
# Answers by itself, and notes how long each correction took to show.
_CHILD = """() => {
    window.delays = [];
    const press = (selector) => document.querySelector(selector)?.click();
    setInterval(() => {
        const scene = document.querySelector('.question[data-open="true"]');
        if (!scene) return;
        if (scene.dataset.state === "wrong") return press("button.answer");
        const last = scene.querySelector('[data-id="check"]:enabled, .choices button');
        if (!last) return press(".tiles button:enabled");
        const touched = performance.now();
        const shown = () => window.delays.push(performance.now() - touched);
        new MutationObserver((_, observer) => {
            if (scene.dataset.state === "asking") return;
            observer.disconnect();
            requestAnimationFrame(shown);
        }).observe(scene, { attributes: true });
        last.click();
    }, 1100);
}"""


def _practise(client: TabletClient, child: int, until: float, delays: list[float]) -> None:
    rng = random.Random(child)
    time.sleep(rng.uniform(0, 4))
    client.ask(do="sit", child=child)
    while time.monotonic() < until:
        for _ in range(rng.randint(3, 5)):
            time.sleep(1)
            client.socket.send(".")
        view = client.screen["view"]
        picked = rng.sample(range(len(view["shown"]["choices"])), view["shown"]["slots"] or 1)
        started = time.monotonic()
        view = client.ask(do="answer", aim=view["moment"], picked=picked, seconds=4)["view"]
        delays.append(time.monotonic() - started)
        client.ask(do="next", aim=view["moment"])
        client.frames.clear()


def _measure(browser: Browser, count: int, data: Path) -> None:
    school = School(data / FILE_NAME)
    class_id = school.classes.create("CP", [f"Enfant {n}" for n in range(count)])
    school.keep_progression(class_id, school.progression(class_id).at("on"))
    school.practice.open(class_id, "turns")
    code = school.practice.tablets.code()
    first, *others = school.classes.children(class_id)
    server = class_server(data)
    try:
        desk, pad = browser.new_page(), browser.new_page()
        desk.request.post(f"{server.url}/preau/sign-in", data=PASSWORD)
        desk.goto(f"{server.url}/practice")
        desk.get_by_text("Mon suivi").click()
        pad.goto(f"{server.url}/join?code={code}")
        name = pad.locator(f'[data-id="name-{first}"]')
        animal = name.locator("img").get_attribute("src")
        name.press("Enter")
        pad.locator(f'.animals button:has(img[src="{animal}"])').press("Enter")
        pad.locator(".question").wait_for()
        pad.evaluate(_CHILD)

        delays: list[float] = []
        until = time.monotonic() + _SECONDS
        clients = [TabletClient(server, code) for _ in others]
        threads = [
            threading.Thread(target=_practise, args=[client, child, until, delays])
            for client, child in zip(clients, others, strict=True)
        ]
        process = psutil.Process(server.process.pid)
        process.cpu_percent()
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        busy, memory = process.cpu_percent(), process.memory_info().rss / 1e6
        on_the_page = pad.evaluate("window.delays")
        for page in (desk, pad):
            page.close()
    finally:
        server.kill()
    replies = f"{percentile(delays, 0.5) * 1e3:.0f} / {percentile(delays, 0.95) * 1e3:.0f} ms"
    show(f"{count} tablets, {len(delays)} answers: reply, median / 95th", replies)
    shown = f"{percentile(on_the_page, 0.5):.0f} / {percentile(on_the_page, 0.95):.0f} ms"
    show(f"  touch to feedback on the page, {len(on_the_page)} answers", shown, "target 100 ms with 32")
    show("  server: share of one core; memory", f"{busy:.0f}%; {memory:.0f} MB", "target 400 MB")


def run() -> None:
    for count in (32, 128):
        with tempfile.TemporaryDirectory() as folder, harness.chromium() as browser:
            _measure(browser, count, Path(folder) / "data")
