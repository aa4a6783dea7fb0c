"""Follows a page's websocket to Streamlit, to tell when the reruns that it asked for are over."""

import math
import time
from typing import NamedTuple

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

# Streamlit does not answer every request: it drops one for a fragment that is gone, and may serve two with one run.
# So these are given up once no script has started or ended for this many seconds.
PATIENCE_FOR_A_FRAGMENT = 5
PATIENCE_IF_PERHAPS_SERVED = 0.5

# Taken before a test can replace the page's clock. An action reaches the websocket after a drawing and a timer.
CATCH_UP = """{
  const [frame, idle, timer] = [requestAnimationFrame, requestIdleCallback, setTimeout];
  window.catchUp = async () => {
    await new Promise((done) => frame(done));
    await new Promise((done) => idle(done, { timeout: 500 }));
    await new Promise((done) => timer(done));
  };
}"""


class Request(NamedTuple):
    """`fragment` is empty for the whole page."""

    fragment: str
    patience: float


class Reruns:
    def __init__(self, page):
        self.socket = None
        self.asked_for = 0
        self.forget()
        page.on("websocket", self._follow)
        page.on("request", self._transfer_began)
        page.on("requestfinished", self._transfer_ended)
        page.on("requestfailed", self._transfer_ended)

    def forget(self):
        self.requests = []
        self.transfers = set()
        self.is_running = False
        self.changed_at = time.monotonic()

    def are_over(self):
        silence = time.monotonic() - self.changed_at
        is_awaited = any(silence < request.patience for request in self.requests)
        return not (is_awaited or self.is_running or self.transfers)

    def _follow(self, socket):
        if socket.url.endswith("/_stcore/stream"):
            self.socket = socket
            self.forget()
            socket.on("framesent", self._sent)
            socket.on("framereceived", self._received)
            socket.on("close", self._closed)

    def _closed(self, socket):
        if socket is self.socket:
            self.forget()

    def _transfer_began(self, request):
        """An upload ends in a rerun, and a script that is loading has something to draw."""
        if request.resource_type == "script" or "/_stcore/upload_file" in request.url:
            self.transfers.add(request)

    def _transfer_ended(self, request):
        self.transfers.discard(request)

    def _sent(self, frame):
        message = BackMsg.FromString(frame)
        if not message.HasField("rerun_script") or message.rerun_script.is_auto_rerun:
            return
        self.asked_for += 1
        fragment = message.rerun_script.fragment_id
        self.requests.append(Request(fragment, PATIENCE_FOR_A_FRAGMENT if fragment else math.inf))
        self.changed_at = time.monotonic()

    def _received(self, frame):
        message = ForwardMsg.FromString(frame)
        if message.HasField("new_session"):
            self._started(message.metadata.run.fragment_ids)
        elif message.HasField("script_finished"):
            self.is_running = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            self.changed_at = time.monotonic()

    def _started(self, fragments):
        """A run serves the oldest request that it covers, and perhaps the later ones."""
        awaited = [request for request in self.requests if request.patience != PATIENCE_IF_PERHAPS_SERVED]
        covered = [request for request in awaited if not fragments or request.fragment in fragments]
        self.requests = [request for request in awaited if request not in covered]
        self.requests += [Request(request.fragment, PATIENCE_IF_PERHAPS_SERVED) for request in covered[1:]]
        self.is_running = True
        self.changed_at = time.monotonic()
