"""Who may see what. It follows from how the server was launched; nothing that a client sends can widen it."""

import ipaddress
import os
import re
import secrets
import threading
import time
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from streamlit import config

from engine.errors import RefusalError
from engine.store.folder import FILE_NAME, data_folder

if TYPE_CHECKING:
    from engine.school import School

# A guest has a database of their own. A student is a guest who was handed a finished game.
Role = Literal["teacher", "guest", "student", "stranger"]
TEACHER_COOKIE = "preau-teacher"
GUEST_COOKIE = "preau-guest"
CLASS_VARIABLE = "PREAU_CLASS"
_GUEST_ID = re.compile("[0-9a-f]{32}")
_GUEST_SECONDS = 24 * 3600
_MAX_GUESTS = 500
_opening = threading.Lock()
_stores: dict[Path, "School"] = {}
_guests: WeakValueDictionary[Path, "School"] = WeakValueDictionary()


def main_store() -> "School":
    # The server listens before the engine is loaded: see server.load_in_background.
    from engine.school import School

    path = data_folder() / FILE_NAME
    with _opening:
        if path not in _stores:
            _stores[path] = School.recovering(path)
        return _stores[path]


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def launched_for_this_machine() -> bool:
    return not os.environ.get(CLASS_VARIABLE) and is_loopback(config.get_option("server.address"))


def is_private(headers: Mapping[str, str]) -> bool:
    """Headers only ever take rights away: a proxy, or a site that points its name at this machine, is not private."""
    relayed = any(name.lower().startswith(("x-forwarded-", "forwarded", "x-real-ip")) for name in headers)
    try:
        host = urlsplit(f"//{headers.get('host', 'localhost')}").hostname
    except ValueError:
        return False
    return launched_for_this_machine() and is_loopback(host) and not relayed


def is_same_origin(headers: Mapping[str, str]) -> bool:
    """Any site may open a websocket to this machine, with its cookies. A browser then says which site it is."""
    try:
        return "origin" not in headers or urlsplit(headers["origin"]).netloc.lower() == headers.get("host", "").lower()
    except ValueError:
        return False


def role(headers: Mapping[str, str], cookies: Mapping[str, str]) -> Role:
    if is_private(headers):
        return "teacher"
    password = main_store().password
    if not password.is_set:
        return "guest"
    if password.is_signed_in(cookies.get(TEACHER_COOKIE, "")):
        return "teacher"
    guest = guest_id(cookies)
    return "student" if guest and _guest_path(guest).exists() else "stranger"


def new_guest_id() -> str:
    return secrets.token_hex(16)


def guest_id(cookies: Mapping[str, str]) -> str | None:
    claimed = cookies.get(GUEST_COOKIE, "")
    return claimed if _GUEST_ID.fullmatch(claimed) else None


def _guest_path(guest: str) -> Path:
    return data_folder() / "guests" / f"{guest}.sqlite3"


def _forget_old_guests(folder: Path) -> None:
    """A file that is still open cannot be removed on Windows; it goes another time."""
    try:
        files = sorted(((path.stat().st_mtime, path) for path in folder.glob("*.sqlite3")), reverse=True)
        for rank, (changed, path) in enumerate(files):
            if rank >= _MAX_GUESTS or changed < time.time() - _GUEST_SECONDS:
                for part in folder.glob(f"{path.name}*"):
                    part.unlink()
    except OSError:
        return


@lru_cache(maxsize=64)
def _guest_store(path: Path) -> "School":
    """One that a board still uses is found again, however many guests came since."""
    from engine.school import School

    if (school := _guests.get(path)) is None:
        _forget_old_guests(path.parent)
        _guests[path] = school = School(path, mode="light")
    return school


def guest_store(guest: str) -> "School":
    with _opening:
        if not (path := _guest_path(guest)).exists():
            _guests.pop(path, None)
            _guest_store.cache_clear()
        return _guest_store(path)


def store(headers: Mapping[str, str], cookies: Mapping[str, str], without_cookie: Callable[[], str]) -> "School":
    """The only way from a page or a board to any data. Where cookies are stripped, the page holds a guest's id."""
    who = role(headers, cookies)
    if who == "teacher":
        return main_store()
    if who == "stranger":
        raise RefusalError("signed_out")
    guest = guest_id(cookies) or guest_id({GUEST_COOKIE: without_cookie()})
    if guest is None:
        raise RefusalError("signed_out")
    return guest_store(guest)
