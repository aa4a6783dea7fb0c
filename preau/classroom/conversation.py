"""The messages of one screen: a greeting, then numbered commands, each answered with the screen as it now is."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Annotated

from pydantic import Field, StringConstraints

from engine import texts
from engine.activity import Command
from engine.errors import RefusalError
from engine.files import documents
from preau.assets import ICONS
from preau.classroom.screen import Message, Screen

_MAX_MESSAGE = 2000
_Number = Annotated[int, Field(ge=0, lt=2**53)]


@dataclass(frozen=True)
class _Envelope:
    """`client` names one page's run of numbers. `after` is that of a command still unanswered when it was made."""

    do: Annotated[str, StringConstraints(max_length=30)]
    n: _Number = 0
    after: _Number = 0
    aim: dict[str, bool | int | str] = field(default_factory=dict)
    client: Annotated[str, StringConstraints(max_length=40)] = ""


def _parsed(raw: str | None) -> Message:
    with suppress(ValueError, RecursionError):
        if raw and len(raw) <= _MAX_MESSAGE and isinstance(message := json.loads(raw), dict):
            # This fails on a lone surrogate, which could be neither stored nor sent.
            json.dumps(message, ensure_ascii=False).encode()
            return message
    raise RefusalError("bad_message")


class Conversation:
    """`screen_for` gives the screen that a greeting asks for."""

    def __init__(self, screen_for: Callable[[Message], Screen]) -> None:
        self._screen_for = screen_for
        self._client = secrets.token_hex(8)
        self.screen: Screen | None = None
        self._section = ""

    def _worded(self, refusal: RefusalError) -> str:
        return refusal.phrase.in_language(self.screen.language if self.screen else "fr")

    def _greet(self, hello: Message, reply: Message) -> None:
        self.screen = screen = self.screen or self._screen_for(hello)
        screen.language = "en" if hello.get("language") == "en" else "fr"
        self._section = ""
        reply |= {"frame": texts.section("join", screen.language), "icons": ICONS}
        reply["display"] = asdict(screen.school.display())
        reply |= screen.greet(hello)

    def answer(self, raw: str | None) -> Message:
        reply: Message = {}
        try:
            message = _parsed(raw)
            reply["acknowledged"] = message.get("n") if isinstance(message.get("n"), int) else 0
            sent = documents.validate(_Envelope, message)
            if sent.do == "hello":
                self._greet(message, reply)
            elif self.screen is None:
                raise RefusalError("bad_message")
            else:
                ids = (f"{sent.client or self._client}/{number}" if number else "" for number in (sent.n, sent.after))
                reply |= self.screen.obey(Command(sent.do, message, sent.aim, *ids))
        except RefusalError as refusal:
            reply |= {"notice": self._worded(refusal), "refused": refusal.code}
        return reply

    def show(self) -> Message:
        """A board's texts go with its first view."""
        if self.screen is None:
            return {"screen": "closed"}
        try:
            shown = self.screen.show()
        except RefusalError as refusal:
            return {"screen": "closed", "why": self._worded(refusal)}
        if (section := shown.pop("section", self._section)) != self._section:
            self._section = section
            shown["texts"] = texts.section(section, self.screen.language)
        return shown
