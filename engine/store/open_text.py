"""The text that a teacher is working on. Each change is saved at once, so she never has to think of it."""

from dataclasses import dataclass, field, replace
from typing import Self

from engine.files.tables import tidy_cell
from engine.reading import analysis, edits, library
from engine.reading.own_texts import OwnText
from engine.store import names
from engine.store.store import Store

_DRAFT = "text"
# Fewer characters are the start of something being typed, and not yet a text to protect.
_SHORTEST_TEXT = 8


@dataclass
class OpenText:
    """`name` is the one that it is saved under. A blank text has none, nor has one of Préau's until it changes."""

    text: OwnText = field(default_factory=OwnText)
    name: str = ""

    @classmethod
    def last(cls, store: Store) -> Self:
        """The one that was open when the page was left."""
        draft = store.drafts.get(_DRAFT) or {}
        opened = cls()
        if name := draft.get("name"):
            opened.open_saved(store, name)
        elif story := next((story for story in library.texts() if story.title == draft.get("story")), None):
            opened.open_story(store, story)
        elif body := draft.get("body"):
            # Earlier releases kept one text, in the draft itself.
            opened.open_new(store, body)
        return opened

    def open_saved(self, store: Store, name: str) -> None:
        """The page is blank if there is no such text."""
        saved = store.texts.get(name)
        self.text = saved or OwnText()
        self.name = name if saved else ""
        store.drafts.put(_DRAFT, {"name": self.name})

    def open_story(self, store: Store, story: library.Text) -> None:
        if not self._open_twin(store, story.body):
            self.text = self._fresh(story.body, story.title)
            self.name = ""
            store.drafts.put(_DRAFT, {"story": story.title})

    def open_new(self, store: Store, body: str = "") -> None:
        self._start(store, self._fresh(body))

    def edit(self, store: Store, body: str) -> str:
        """A body that replaces most of the text is another text, without its title.

        The first then stays as it was saved, and its name is given back.
        """
        before = self.text
        is_barely_begun = len(before.body.strip()) < _SHORTEST_TEXT
        if is_barely_begun and not before.title:
            self.change(store, before.edited(""))
            self._start(store, before.edited(body))
            return ""
        if is_barely_begun or edits.is_mostly_in(before.body, body):
            self.change(store, before.edited(body))
            return ""
        left = self.name
        is_an_excerpt = edits.is_mostly_in(body, before.body)
        self._start(store, replace(before.edited(body), title="") if is_an_excerpt else self._fresh(body))
        return left

    def retitle(self, store: Store, title: str) -> None:
        title = tidy_cell(title)[: names.MAX_LENGTH]
        if title != self.text.title:
            self.change(store, replace(self.text, title=title))

    def change(self, store: Store, text: OwnText) -> None:
        """It never writes over another text, nor over what another tab has made of this one."""
        if len(text.body) > analysis.MAX_CHARACTERS:
            self.text = text
            self.name = ""
            return
        shelf = store.texts
        with store.database.transaction():
            former_name = "" if self.is_stale(store) else self.name
            if not text.body.strip():
                name = ""
            elif former_name and text.heading == self.text.heading:
                name = former_name
            else:
                name = names.unused(tidy_cell(text.heading) or "…", set(shelf.names()) - {former_name})
            if former_name and former_name != name:
                shelf.delete(former_name)
            if name:
                shelf.put(name, text)
            store.drafts.put(_DRAFT, {"name": name})
        self.text = text
        self.name = name

    def duplicate(self, store: Store) -> None:
        """The copy is then the one that is open."""
        self.name = ""
        self.change(store, self.text)

    def delete(self, store: Store) -> None:
        store.texts.delete(self.name)
        self.open_new(store)

    def is_stale(self, store: Store) -> bool:
        """Whether another tab, a restore or an erasure has changed or deleted it."""
        return bool(self.name) and store.texts.get(self.name) != self.text

    def _fresh(self, body: str, title: str = "") -> OwnText:
        """A teacher who switched liaisons off need not do it again for each text."""
        return OwnText(body, title).finding_liaisons(self.text.corrections.finds_liaisons)

    def _start(self, store: Store, text: OwnText) -> None:
        if not self._open_twin(store, text.body):
            self.name = ""
            self.change(store, text)

    def _open_twin(self, store: Store, body: str) -> bool:
        """The same words, pasted or opened again, find their title and their corrections."""
        twin = next((name for name, saved in store.texts.all().items() if saved.body == body), None)
        if twin is not None:
            self.open_saved(store, twin)
        return twin is not None
