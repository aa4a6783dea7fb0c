"""The sample teacher's own text, in which she has added a liaison that is optional."""

from engine.reading.own_texts import OwnText
from engine.school import made_up
from engine.school.school import School
from engine.store import names
from engine.texts import phrase

_TITLE = "sample_class.text_title"


def _saved(school: School) -> list[str]:
    """One whose words or title she has changed is hers."""
    title, body = phrase(_TITLE), made_up.content()["own_text"]
    return [name for name, own in school.texts.all().items() if own.body == body and own.title in (title.fr, title.en)]


def add(school: School, language: str) -> None:
    if not _saved(school):
        title, body = phrase(_TITLE).in_language(language), made_up.content()["own_text"]
        corrected = OwnText(body, title).with_liaison(body.index(made_up.content()["joined"]), True)
        school.texts.put(names.unused(title, school.texts.names()), corrected)


def remove(school: School) -> None:
    for name in _saved(school):
        school.texts.delete(name)
