"""Texts that may name a child who was erased. The user decides on each."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from engine.store import subjects
from engine.store.caseload import PATIENT_OF
from engine.store.changes import filled
from engine.store.copies import Copies
from engine.store.database import Database
from engine.store.erasing import places
from engine.store.erasing.places import Place
from engine.store.erasing.traces import Span, Traces
from engine.store.store import Store


class Mention(NamedTuple):
    """`digest` is that of the text when the child was erased. `spans` is empty if it has been changed since."""

    place: Place
    digest: str
    spans: list[Span]


def _stored_spans(database: Database, place: Place) -> set[Span]:
    query = "SELECT spans FROM mentions WHERE subject = ? AND field = ? AND digest = ?"
    rows = database.rows(query, [place.subject, place.field, subjects.digest(place.text)])
    return {(start, end) for (spans,) in rows for start, end in json.loads(spans)}


def note(database: Database, found: Iterable[Place], traces: Traces) -> None:
    """It keeps where the name stands, and not the name."""
    for place in found:
        spans: list[Span] = []
        for start, end in sorted(_stored_spans(database, place).union(traces.spans(place.text))):
            if spans and start < spans[-1][1]:
                spans[-1] = spans[-1][0], max(end, spans[-1][1])
            else:
                spans.append((start, end))
        database.write(
            "REPLACE INTO mentions (subject, field, digest, spans) VALUES (?, ?, ?, ?)",
            [place.subject, place.field, subjects.digest(place.text), json.dumps(spans)],
        )


def pending(store: Store) -> list[Mention]:
    rows = store.database.rows("SELECT subject, field, digest FROM mentions")
    if not rows:
        return []
    found = places.of_subjects(store.database, store.record_kinds.values(), {subject for subject, _, _ in rows})
    by_field = {(place.subject, place.field): place for place in found}
    mentions = []
    for subject, field, digest in rows:
        # The user may have emptied the text meanwhile, and the copies still hold it.
        place = by_field.get((subject, field)) or Place(subject, field, "", lambda _: None)
        is_unchanged = subjects.digest(place.text) == digest
        mentions.append(Mention(place, digest, sorted(_stored_spans(store.database, place)) if is_unchanged else []))
    return mentions


def _dismiss(database: Database, mention: Mention) -> None:
    if places.has(database, "mentions"):
        where = [mention.place.subject, mention.place.field, mention.digest]
        database.write("DELETE FROM mentions WHERE subject = ? AND field = ? AND digest = ?", where)


def decide(store: Store, copies: Copies, mention: Mention, text: str) -> None:
    """The text becomes `text`, here and in every copy that has it."""
    place = mention.place
    if subjects.digest(text) == mention.digest:
        _dismiss(store.database, mention)
        return
    # In format 2, a patient who is a pupil has the pupil's uid.
    wanted = {place.subject, place.subject.replace(f"/{PATIENT_OF}", "/")}

    def rewrite(copy: Database) -> None:
        with copy.transaction():
            for old in places.of_subjects(copy, store.record_kinds.values(), wanted):
                if subjects.digest(old.text) == mention.digest:
                    old.write(text)
            _dismiss(copy, mention)
        copy.scrub()

    with copies.lock:
        copies.change_each(rewrite)
        with store.database.transaction():
            if text != place.text:
                place.write(text)
                store.changes.record(place.subject, {place.field: place.text}, filled({place.field: text}))
            _dismiss(store.database, mention)
            store.forget_last_restore()
        store.database.scrub()
