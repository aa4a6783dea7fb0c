"""The one kind of error that bad input raises."""

from collections.abc import Collection

from engine.texts import Phrase, phrase


class RefusalError(ValueError):
    """Bad input. It reads in English, and a page words it in the user's language."""

    def __init__(self, code: str, /, **facts: object) -> None:
        self.code = code
        self.facts = facts
        self.phrase: Phrase = phrase(f"refusal.{code}", **facts)
        super().__init__(self.phrase.en)

    def __reduce__(self) -> tuple[object, ...]:
        """Subclasses take other arguments, so it is rebuilt without its constructor."""
        return _rebuilt, (type(self),), self.__dict__ | {"args": self.args}


def _rebuilt(kind: type[RefusalError]) -> RefusalError:
    return kind.__new__(kind)


def require_choice(field: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise RefusalError("bad_choice", field=field, value=value, choices=list(choices))
