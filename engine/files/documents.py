"""Préau's own files: JSON objects that name their format and its version."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from engine.errors import RefusalError
from engine.texts import Phrase, catalogue, phrase

T = TypeVar("T")
Document = dict[str, Any]


@cache
def _adapter(model: Any) -> TypeAdapter[Any]:
    return TypeAdapter(model)


def _reason(error: ErrorDetails) -> Phrase:
    context = error.get("ctx", {})
    if isinstance(refusal := context.get("error"), RefusalError):
        return refusal.phrase
    if "expected" in context:
        context = {"expected": context["expected"].replace(" or ", ", ")}
    key = f"invalid.{error['type']}"
    return phrase(key, **context) if key in catalogue() else phrase("invalid.other")


def validate(model: type[T], content: object) -> T:
    """Refuses bad content with the field and the reason. Lists count from 1, as their readers do."""
    try:
        value: T = _adapter(cast(Any, model)).validate_python(content)
        return value
    except ValidationError as errors:
        error = errors.errors()[0]
        refusal = error.get("ctx", {}).get("error")
        if not error["loc"] and isinstance(refusal, RefusalError):
            raise refusal from None
        field = ".".join(str(step + 1) if isinstance(step, int) else step[:40] for step in error["loc"])
        raise RefusalError("bad_field", field=field, reason=_reason(error)) from None


def as_json(value: object) -> Any:
    """As dictionaries, lists, text and numbers."""
    return _adapter(cast(Any, type(value))).dump_python(value, mode="json")


def looks_like_one(data: bytes) -> bool:
    return data[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"{")


def encode(content: object, indent: int | None = None) -> bytes:
    return json.dumps(content, ensure_ascii=False, indent=indent).encode()


@dataclass(frozen=True)
class Format:
    """Each of `upgraders` turns the content of one version into that of the next, from version 1.

    Once released an upgrader never changes, so it spells out its values instead of importing them.
    """

    kind: str
    upgraders: tuple[Callable[[Document], Document], ...] = ()

    @property
    def version(self) -> int:
        return 1 + len(self.upgraders)

    @property
    def name(self) -> Phrase:
        key = f"document.{self.kind}"
        return phrase(key) if key in catalogue() else Phrase(self.kind, self.kind)

    def stamped(self, content: Document) -> Document:
        return {"format": f"preau/{self.kind}", "version": self.version} | content

    def dump(self, value: object, indent: int | None = None) -> bytes:
        return encode(self.stamped(as_json(value)), indent)

    def decode(self, data: bytes) -> Document:
        """The document as it was written, whatever its version."""
        try:
            document = json.loads(data)
            encode(document)
        except json.JSONDecodeError as error:
            raise RefusalError("bad_json", kind=self.name, line=error.lineno) from None
        except (RecursionError, ValueError):
            raise RefusalError("wrong_document", kind=self.name) from None
        if not isinstance(document, dict) or document.get("format") != f"preau/{self.kind}":
            raise RefusalError("wrong_document", kind=self.name)
        return document

    def upgraded(self, document: Document) -> Document:
        """Its content, in today's version."""
        version = document.get("version")
        if not isinstance(version, int) or version < 1:
            raise RefusalError("bad_field", field="version", reason=phrase("invalid.int_type"))
        if version > self.version:
            raise RefusalError("newer_version", version=version, known=self.version)
        content = {name: value for name, value in document.items() if name not in ("format", "version")}
        try:
            for upgrade in self.upgraders[version - 1 :]:
                content = upgrade(content)
        except KeyError as error:
            raise RefusalError("bad_field", field=error.args[0], reason=phrase("invalid.missing")) from None
        except (TypeError, AttributeError):
            raise RefusalError("file_damaged") from None
        return content

    def load(self, model: type[T], data: bytes) -> T:
        return validate(model, self.upgraded(self.decode(data)))
