"""One group on the teacher's dashboard."""

from engine.activity import Overview, Place, Viewer
from engine.texts import text
from engine.tictacboum import rules
from engine.tictacboum.sight import Sight


def _orders(seen: Sight, peeking: bool) -> list[str]:
    state = seen.state
    if state.debated is None:
        judging = ["good", "helped", "miss"] * bool(state.prompt and seen.setup.settings.mode == "aloud")
        return judging + ["stop"] * (state.phase == "playing" and not rules.has_bomb(seen.setup, state))
    said = state.debated.said
    showing = ["peek"] * (said.hidden and not peeking) + ["reveal"] * (said.hidden and peeking and not said.rude)
    return [*showing, *["close_vote"] * bool(seen.ballots), "accept", "refuse"]


def overview(seen: Sight, viewer: Viewer) -> Overview:
    """The answer to "peek" is the hidden word under debate."""
    setup, state, language = seen.setup, seen.state, viewer.language
    scores = rules.scores(setup, state)
    key = "rooms.group_finished" if state.phase == "finished" else "rooms.group_status"
    note = state.prompt.item if state.prompt else ""
    if debated := state.debated:
        about = "rude_word" if debated.said.rude else "vote" if seen.ballots else "no_ballot"
        note = text(f"rooms.{about}", language, word=viewer.answers.get("peek", debated.said.word), n=seen.ballots)
    places = {
        child: Place(
            mark="◀" * (side == state.active and state.phase != "finished"),
            score=0 if setup.settings.cooperative else scores[side],
            gauge=None,
            orders=[],
        )
        for side, members in enumerate(setup.sides)
        for child in members
    }
    return {
        "status": text(key, language, n=state.round + 1, of=seen.rounds, words=sum(state.passes)),
        "left": None,
        "note": note,
        "places": places,
        "orders": _orders(seen, "peek" in viewer.answers),
    }
