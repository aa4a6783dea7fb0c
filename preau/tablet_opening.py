"""Keeping Préau open to tablets: from the launch if the teacher chose so, and as the network changes."""

import threading
from collections.abc import Callable
from contextlib import suppress

from streamlit import config

from engine.errors import RefusalError
from engine.texts import Phrase, phrase
from preau import access, tablet_settings
from preau.classroom import network
from preau.classroom.network import Adapter
from preau.tablet_listener import LISTENER

CHECK_SECONDS = 3


def link(address: str) -> str:
    return f"http://{address}:{config.get_option('server.port')}/join"


def _best(found: list[Adapter]) -> Adapter:
    """The teacher's choice, or else the one in use. A virtual adapter is no stand-in for a wifi that is down."""
    if chosen := tablet_settings.read(access.main_store().database).chosen(found):
        return chosen
    real = [adapter for adapter in found if not adapter.is_virtual]
    if not real:
        raise RefusalError("no_network")
    return next((adapter for adapter in real if adapter.address == LISTENER.address), real[0])


class TabletOpening:
    """While it `is_wanted`, the listener is open or `failure` says why not. The terminal hears of each change."""

    def __init__(self) -> None:
        self.is_wanted = False
        self.failure: Phrase | None = None
        self._lock = threading.RLock()
        self._said: Phrase | None = None

    def _say(self, words: Phrase) -> None:
        if words != self._said:
            self._said = words
            # The terminal's window may be gone.
            with suppress(OSError):
                print(f"{words.fr}\n{words.en}", flush=True)

    def _listen(self, address: str) -> None:
        LISTENER.open(address, config.get_option("server.port"))
        self.is_wanted = True
        self.failure = None
        database = access.main_store().database
        if not tablet_settings.read(database).given:
            tablet_settings.update(database, given=link(address))
        self._say(phrase("rooms.opened", url=link(address)))

    def open(self, adapter: Adapter) -> None:
        """At the teacher's word. A refusal leaves things as they were."""
        with self._lock:
            self._listen(adapter.address)
            tablet_settings.update(access.main_store().database, address=adapter.address, adapter=adapter.name)

    def shut(self) -> None:
        with self._lock:
            self.is_wanted = False
            self.failure = None
            LISTENER.shut()
            self._say(phrase("rooms.shut"))

    def follow_the_network(self) -> None:
        with self._lock:
            if not self.is_wanted:
                return
            try:
                self._listen(_best(network.adapters()).address)
            except RefusalError as refusal:
                LISTENER.shut()
                self.failure = phrase("rooms.not_opened", why=refusal.phrase)
                self._say(self.failure)

    def launch(self) -> None:
        """With `--class` the server itself faces the network, so there is nothing to open."""
        if access.launched_for_this_machine() and tablet_settings.read(access.main_store().database).at_launch:
            with self._lock:
                self.is_wanted = True
                self.follow_the_network()


OPENING = TabletOpening()


def start(wait_for_the_engine: Callable[[], None]) -> Callable[[], None]:
    """Gives the way to stop, which must not be called from the server's own thread."""
    stopping = threading.Event()

    def work() -> None:
        wait_for_the_engine()
        # Every page says so if the data folder cannot be read.
        with suppress(RefusalError):
            OPENING.launch()
        while not stopping.wait(CHECK_SECONDS):
            OPENING.follow_the_network()

    thread = threading.Thread(target=work, daemon=True)
    thread.start()

    def stop() -> None:
        stopping.set()
        thread.join()
        LISTENER.shut()

    return stop
