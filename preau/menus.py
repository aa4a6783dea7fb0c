"""The menu of each role, with the icon of each page. A page that is not listed for a role does not exist for it."""

_FAMILY = {"not_my_turn": "cottage", "replay": "monitoring"}
_FIRST = {"home": "home", "tic_tac_boum": "bomb"}
MENUS = {
    "teacher": {
        "": _FIRST,
        "not_my_turn": _FAMILY
        | {"groups": "compare", "scenarios": "edit_note", "lab": "science", "paper": "content_cut"},
        "reading": {"week": "flag", "texts": "article", "fluency": "timer"},
        "workshop": {"visit": "record_voice_over", "sets": "graphic_eq", "words": "search", "printing": "print"},
        "pupils": {"classes": "groups", "progress": "trending_up", "rooms": "tablet"},
        "more": {"games": "list", "settings": "settings", "about": "info", "quit": "power_settings_new"},
    },
    "guest": {"": _FIRST | _FAMILY | {"games": "list", "about": "info"}},
    "student": {"": {"replay": "monitoring", "not_my_turn": "cottage", "sign_in": "login"}},
    "stranger": {"": {"sign_in": "login"}},
}
# Reached from another page, and in no menu.
UNLISTED = {
    "teacher": {"practice": "tablet", "slates": "edit_square", "slates_marks": "checklist", "lesson": "co_present"}
}


def has_an_address(role: str, name: str) -> bool:
    """A role's first page is at the root alone."""
    listed = [page for section in MENUS[role].values() for page in section]
    return name in listed[1:] or name in UNLISTED.get(role, ())
