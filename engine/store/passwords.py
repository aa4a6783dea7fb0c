"""A password, and the sessions that it opens."""

import hashlib
import hmac
import secrets
import time
import unicodedata
from typing import Any

from engine.errors import RefusalError
from engine.store.database import Database
from engine.store.shelves import Shelf

MIN_LENGTH = 8
MAX_LENGTH = 200
# The password of the caseload. Unlike the teacher's, it goes in backups.
LOCK_ITEM = ("secrets", "lock")
SESSION_SECONDS = 12 * 3600
# One of the scrypt settings that OWASP recommends; it needs only 16 MB.
_COST = {"n": 2**14, "r": 8, "p": 5}


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest(token: str) -> str:
    """Tokens are stored hashed, so that a copy of the database opens nothing."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _slow_hash(password: str, salt: str, cost: dict[str, int]) -> str:
    typed = unicodedata.normalize("NFC", password).encode(errors="replace")
    return hashlib.scrypt(typed, salt=bytes.fromhex(salt), n=cost["n"], r=cost["r"], p=cost["p"]).hex()


class Password:
    def __init__(self, database: Database, name: str = "password") -> None:
        self._database = database
        self._name = name
        self._sessions_item = "sessions" if name == "password" else f"{name}-sessions"
        self._shelf: Shelf[dict[str, Any]] = Shelf(database, "secrets", dict[str, Any])

    @property
    def is_set(self) -> bool:
        """True too for one that is damaged, which then matches nothing: access fails closed."""
        return self._name in self._shelf.names()

    def change(self, password: str) -> None:
        """Signs everyone out."""
        if not MIN_LENGTH <= len(password) <= MAX_LENGTH:
            raise RefusalError("password_length", low=MIN_LENGTH, high=MAX_LENGTH)
        salt = secrets.token_hex(16)
        hashed = _slow_hash(password, salt, _COST)
        with self._database.transaction():
            self._shelf.put(self._name, {"salt": salt, "cost": _COST, "hash": hashed, "at": time.time()})
            self._shelf.delete(self._sessions_item)

    def remove(self) -> None:
        with self._database.transaction():
            self._shelf.delete(self._name)
            self._shelf.delete(self._sessions_item)
            self._shelf.put(f"{self._name}-removed", {"at": time.time()})

    def stored(self) -> dict[str, Any]:
        """Its salted hash. Empty if there is none, or if it is damaged."""
        return self._shelf.get(self._name) or {}

    def set_at(self) -> float:
        return float(self.stored().get("at", 0))

    def removed_at(self) -> float:
        return float((self._shelf.get(f"{self._name}-removed") or {}).get("at", 0))

    def adopt(self, other: "Password") -> None:
        """The same password as in another database."""
        self._shelf.put(self._name, other.stored())

    def matches(self, password: str) -> bool:
        stored = self.stored()
        try:
            return hmac.compare_digest(_slow_hash(password, stored["salt"], stored["cost"]), stored["hash"])
        except (LookupError, TypeError, ValueError):
            return False

    def _sessions(self) -> dict[str, float]:
        return {key: ends for key, ends in (self._shelf.get(self._sessions_item) or {}).items() if ends > time.time()}

    def sign_in(self, password: str) -> str:
        """Gives the session's token."""
        if not self.matches(password):
            raise RefusalError("wrong_password")
        token = new_token()
        with self._database.transaction():
            self._shelf.put(self._sessions_item, self._sessions() | {digest(token): time.time() + SESSION_SECONDS})
        return token

    def is_signed_in(self, token: str) -> bool:
        return digest(token) in self._sessions()

    def sign_everyone_out(self) -> None:
        self._shelf.delete(self._sessions_item)

    def sign_out(self, token: str) -> None:
        with self._database.transaction():
            self._shelf.put(
                self._sessions_item, {key: ends for key, ends in self._sessions().items() if key != digest(token)}
            )
