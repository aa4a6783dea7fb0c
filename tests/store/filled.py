"""A store with one of everything."""

from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules.scenario import built_in
from engine.phonics import sets
from engine.phonics.own import OwnWord
from engine.progress import queries
from engine.reading.own_texts import OwnText
from engine.texts import Phrase
from engine.tictacboum.plans import Plan
from tests.notmyturn.playing import worked
from tests.tictacboum.playing import TIC, ask, lit, say


def fill(store, names=("Léa", "Noé", "Zoé"), label="Jeudi"):
    """Gives the ids of the two games."""
    class_id = store.classes.create(label, names)
    sides = tuple((child,) for child in store.classes.children(class_id))
    played = ask(
        say(lit(TIC, TIC, sides=sides, mode="typed", extra_time=sides[1]).after(2), "chat", "vache", "chapimou"),
        "accept",
    )
    store.sets.save(label, sets.of_sounds(label, ["ch", "s"]))
    store.scenarios.save(label, built_in("short").model_copy(update={"name": Phrase(label, label)}))
    store.word_lists.save(label, ("chat", "chapimou"))
    store.themes.save(label, ("loup", "lapin"))
    store.texts.save(label, OwnText("Les fils sont ici.", label).with_reading(4, "fil").with_liaison(9, True))
    store.learn(OwnWord("chapimou", "Sapimu"), class_id)
    store.settings.put("progression", {"ch": 1})
    store.tic_tac_boum.launch(Plan(class_id=class_id))
    return store.games.add(played.pause(), class_id), store.games.add(
        Table.seat(worked("bonuses"), Options()), title=label
    )


def contents(store):
    """What a user would see, with no id in it."""
    seen = {
        "sets": store.sets.all(),
        "scenarios": store.scenarios.all(),
        "lists": store.word_lists.all(),
        "texts": store.texts.all(),
        "themes": store.themes.all(),
    }
    for class_id, name in store.classes.all().items():
        children = store.classes.children(class_id)
        tallies = queries.by_child(store.database, list(children), None)
        seen[name] = {children[child]: tallies.get(child) for child in children}, store.own_words(class_id)
    games = [saved for kind in ("tic-tac-boum", "not-my-turn") for saved in store.games.latest(kind, 99)]
    return seen | {"games": sorted(saved[1:6] for saved in games), "progression": store.progression()}
