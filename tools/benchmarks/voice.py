"""The clips: their weight, their loudness, and how soon one is heard after a touch."""

import random
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page

from engine import resources
from tools import harness
from tools.benchmarks.report import percentile, show

_SAMPLE = 400
_TOUCHES = 20
_TIMES_SLOWER = (1, 4)
# For each clip: the milliseconds before its first sound within 30 dB of its loudest, and the level of those sounds.
_MEASURE = """names => Promise.all(names.map(async (name) => {
  const bytes = await (await fetch(`preau/voice/${name}`)).arrayBuffer();
  const samples = (await new OfflineAudioContext(1, 1, 24000).decodeAudioData(bytes)).getChannelData(0);
  const powers = [];
  for (let at = 0; at + 240 <= samples.length; at += 240) {
    powers.push(samples.slice(at, at + 240).reduce((sum, one) => sum + one * one, 0) / 240);
  }
  const isHeard = (power) => power > Math.max(...powers) / 1000;
  const heard = powers.filter(isHeard);
  return [10 * powers.findIndex(isHeard), 10 * Math.log10(heard.reduce((sum, one) => sum + one) / heard.length)];
}))"""


def _delays(page: Page, times_slower: int) -> list[float]:
    """From the finger's leaving a word, to its clip's first sample's leaving the browser."""
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": times_slower})
    for tile in range(_TOUCHES):
        page.locator(f'[data-id="hear-{tile}-0"]').tap()
        time.sleep(0.7)
        page.locator('[data-id="close-voice"]').dispatch_event("click")
    return list(page.evaluate("played.splice(0).map((sound) => sound.sinceTheTouch + sound.outputLatency)"))


def run() -> None:
    clips = sorted(resources.CLIPS.iterdir())
    show(f"{len(clips)} clips", f"{sum(path.stat().st_size for path in clips) / 1e6:.1f} MB", "at most 40")
    with tempfile.TemporaryDirectory() as folder, harness.chromium() as browser:
        server = harness.Server(Path(folder) / "data")
        try:
            page = browser.new_page(viewport={"width": 1024, "height": 768}, has_touch=True)
            page.add_init_script(path=harness.LOUDSPEAKER)
            page.goto(f"{server.url}/words")
            page.locator('[data-id="hear-0-0"]').wait_for()
            sample = [path.name for path in random.Random(0).sample(clips, _SAMPLE)]
            silences, levels = zip(*page.evaluate(_MEASURE, sample), strict=True)
            delays = {f"touch to output, processor slowed {times}x": _delays(page, times) for times in _TIMES_SLOWER}
        finally:
            server.kill()
    show(
        "level of the speech, 5th to 95th percentile",
        f"{percentile(levels, 0.05):.1f} to {percentile(levels, 0.95):.1f} dB",
    )
    for what, values in ({"silence at the start of a clip": list(silences)} | delays).items():
        show(f"{what}, median / 95th", f"{statistics.median(values):.0f} / {percentile(values, 0.95):.0f} ms")
