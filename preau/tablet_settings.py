"""What this machine remembers about letting tablets in."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.store.database import Database
from preau.classroom.network import Adapter

if TYPE_CHECKING:
    from engine.store.shelves import Shelf

_NAME = "network"


class AddressChange(NamedTuple):
    old: str
    new: str


@dataclass(frozen=True)
class TabletSettings:
    # What the teacher chose. The adapter's name finds it again once the network has given it another address.
    address: str = ""
    adapter: str = ""
    at_launch: bool = False
    # The link that tablets were last given, and the one before it until the teacher has read of the change.
    given: str = ""
    replaced: str = ""

    def chosen(self, found: list[Adapter]) -> Adapter | None:
        by_address = [adapter for adapter in found if adapter.address == self.address]
        by_name = [adapter for adapter in found if adapter.name == self.adapter]
        return next(iter(by_address + by_name), None)

    def change(self, link: str) -> AddressChange | None:
        """What the teacher has yet to acknowledge, if tablets now come in at `link`."""
        old = self.replaced if link == self.given else self.given
        return AddressChange(old, link) if old and link else None


def _shelf(database: Database) -> "Shelf[TabletSettings]":
    # The server listens before the engine is loaded: see server.load_in_background.
    from engine.store.shelves import Shelf

    # Among the drafts, since it belongs to this machine and not in a backup.
    return Shelf(database, "drafts", TabletSettings)


def read(database: Database) -> TabletSettings:
    return _shelf(database).get(_NAME) or TabletSettings()


def update(database: Database, **changes: Any) -> None:
    with database.transaction():
        _shelf(database).put(_NAME, replace(read(database), **changes))
