"""Every phoneme set that can be picked: the user's own, then the ready-made ones."""

from engine.phonics import sets
from engine.phonics.sets import PhonemeSet
from preau.ui import session
from preau.ui.language import language, t


def available() -> dict[str, PhonemeSet]:
    """By a key that stays the same in both languages."""
    store = session.store()
    return (
        {f"own/{name}": own for name, own in store.sets.all().items()}
        | {f"confusion/{index}": ready for index, ready in enumerate(sets.confusions(language()))}
        | {
            f"period/{index}": ready
            for index, ready in enumerate(
                sets.by_period(store.progression(session.chosen_class()).by_period, language())
            )
        }
    )


def labels(listed: dict[str, PhonemeSet]) -> dict[str, str]:
    return {
        key: chosen.name if key.startswith("own/") else t("sets.ready_made", name=chosen.name)
        for key, chosen in listed.items()
    }
