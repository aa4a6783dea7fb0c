"""Préau's own files: JSON objects that name their format and its version."""

import json
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from engine.errors import RefusalError
from engine.files import decoding
from engine.texts import Phrase, catalogue, phrase

T = TypeVar("T")
VERSIONS = {"not-my-turn": 1, "tic-tac-boum": 1, "scenario": 1, "phoneme-set": 1, "backup": 1}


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


def plain(value: object) -> Any:
    """As dictionaries, lists, text and numbers."""
    return _adapter(cast(Any, type(value))).dump_python(value, mode="json")


def dump(kind: str, value: object, indent: int | None = None) -> bytes:
    document = {"format": f"preau/{kind}", "version": VERSIONS[kind]} | plain(value)
    return json.dumps(document, ensure_ascii=False, indent=indent).encode()


def looks_like_one(data: bytes) -> bool:
    return data[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"{")


def load(kind: str, model: type[T], data: bytes) -> T:
    expected = phrase(f"document.{kind}")
    try:
        document = json.loads(decoding.decode(data))
        json.dumps(document, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise RefusalError("bad_json", kind=expected, line=error.lineno) from None
    except (RecursionError, ValueError):
        raise RefusalError("wrong_document", kind=expected) from None
    if not isinstance(document, dict) or document.pop("format", None) != f"preau/{kind}":
        raise RefusalError("wrong_document", kind=expected)
    version = document.pop("version", None)
    if not isinstance(version, int) or version < 1:
        raise RefusalError("bad_field", field="version", reason=phrase("invalid.int_type"))
    if version > VERSIONS[kind]:
        raise RefusalError("newer_version", version=version, known=VERSIONS[kind])
    return validate(model, document)
