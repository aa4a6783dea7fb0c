"""A screen that has nothing to show yet."""

from preau.ui import widgets
from preau.ui.language import t


def needs_a_class(sentence: str) -> None:
    widgets.nothing_yet(sentence, "classes", t("classes.new"), "groups")


def needs_the_week(sentence: str) -> None:
    widgets.nothing_yet(sentence, "week", t("week.go"), "flag")
