"""What the server does for the data folder while it runs, and as it stops."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from engine.errors import RefusalError
from preau import access

# The first copy waits until the home page is out.
_FIRST_SECONDS = 3
_EVERY_SECONDS = 600
_logger = logging.getLogger(__name__)


def _keep_a_copy() -> None:
    # It is loaded by now, and the launch must not wait for it.
    from engine.store.erasing.everywhere import finish_scrubbing

    try:
        store = access.main_store()
        finish_scrubbing(store.database)
        store.copies.keep()
    except RefusalError as refusal:
        _logger.warning("%s\n%s", refusal.phrase.fr, refusal.phrase.en)


def start(wait_for_the_engine: Callable[[], None]) -> Callable[[], None]:
    """Gives the way to stop."""
    stopping = threading.Event()

    def work() -> None:
        stopping.wait(_FIRST_SECONDS)
        wait_for_the_engine()
        with suppress(RefusalError):
            access.main_store().receipts.drop_old()
        _keep_a_copy()
        while not stopping.wait(_EVERY_SECONDS):
            _keep_a_copy()
        _keep_a_copy()
        with suppress(RefusalError):
            # Closing moves the write-ahead log into the file, and removes it.
            access.main_store().database.close()

    thread = threading.Thread(target=work, daemon=True)
    thread.start()

    def stop() -> None:
        stopping.set()
        thread.join()

    return stop
