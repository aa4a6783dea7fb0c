"""The pages that each role may open, and the menu of each door.

A role is a right of access. A door is only a convenience: behind any of them, every page of the role keeps its address.
"""

from typing import NamedTuple

DOORS = ("teacher", "therapist", "student")


class Entry(NamedTuple):
    """One line of a menu. `title` names a text of [nav]. Its `tabs` are pages, and it opens the first."""

    title: str
    icon: str
    tabs: tuple[str, ...]
    is_under_more: bool = False


def _page(name: str, icon: str) -> Entry:
    return Entry(name, icon, (name,))


_HOME = _page("home", "home")
_BOMB = _page("tic_tac_boum", "bomb")
_PLAY = Entry("play", "cottage", ("not_my_turn",))
_CHARTS = Entry("charts", "monitoring", ("replay",))
_SIGN_IN = _page("sign_in", "login")
_MORE = (
    Entry("games", "list", ("games",), is_under_more=True),
    Entry("settings", "settings", ("settings", "about"), is_under_more=True),
    Entry("quit", "power_settings_new", ("quit",), is_under_more=True),
)
_DOOR_MENUS = {
    "teacher": (
        _HOME,
        _page("week", "flag"),
        _BOMB,
        Entry("reading", "article", ("texts", "fluency")),
        Entry("not_my_turn", "cottage", ("not_my_turn", "replay", "groups")),
        Entry("my_class", "groups", ("classes", "progress")),
        *_MORE,
    ),
    "therapist": (
        _HOME,
        _page("visit", "record_voice_over"),
        Entry("sounds_and_words", "graphic_eq", ("sets", "words", "printing")),
        _BOMB,
        _page("texts", "article"),
        *_MORE,
    ),
    "student": (_HOME, _PLAY, _CHARTS),
}
# Only the teacher's role has doors.
_ROLE_MENUS = {
    "guest": (
        _HOME,
        _BOMB,
        Entry("not_my_turn", "cottage", ("not_my_turn", "replay")),
        _page("games", "list"),
        _page("about", "info"),
    ),
    "student": (_CHARTS, _PLAY, _SIGN_IN),
    "stranger": (_SIGN_IN,),
}
# Reached from another page, and in no menu.
_ONE_LEVEL_DOWN = ("practice", "slates", "slates_marks", "lesson", "rooms", "scenarios", "lab", "paper")


def menu(role: str, door: str) -> tuple[Entry, ...]:
    return _DOOR_MENUS[door] if role == "teacher" else _ROLE_MENUS[role]


def pages(role: str) -> list[str]:
    """All that the role may open. The first is at the root."""
    listed = [page for door in DOORS for entry in menu(role, door) for page in entry.tabs]
    return list(dict.fromkeys([*listed, *_ONE_LEVEL_DOWN] if role == "teacher" else listed))


def has_an_address(role: str, name: str) -> bool:
    """A role's first page is at the root alone."""
    return name in pages(role)[1:]


def tabs_beside(page: str, role: str, door: str) -> tuple[str, ...]:
    """A page that this door's menu lacks has the tabs that another door gives it."""
    entries = (entry for name in (door, *DOORS) for entry in menu(role, name))
    return next((entry.tabs for entry in entries if page in entry.tabs), (page,))
