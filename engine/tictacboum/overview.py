"""One group on the teacher's dashboard."""

from engine.activity import Overview, Place, Tap, Viewer
from engine.texts import text
from engine.tictacboum import rules
from engine.tictacboum.sight import Sight


def _orders_in_a_debate(seen: Sight, is_hidden: bool, is_rude: bool, is_peeking: bool) -> list[str]:
    orders = []
    if is_hidden and not is_peeking:
        orders.append("peek")
    if is_hidden and is_peeking and not is_rude:
        orders.append("reveal")
    if seen.ballots:
        orders.append("close_vote")
    return [*orders, "accept", "refuse"]


def _orders(seen: Sight, is_peeking: bool) -> list[str]:
    state = seen.state
    if state.debated:
        return _orders_in_a_debate(seen, state.debated.said.hidden, state.debated.said.rude, is_peeking)
    orders = []
    if seen.shown and seen.setup.settings.exercise.is_judged_by_an_adult:
        orders += ["good", "helped", "miss"]
    if seen.is_correcting:
        orders.append("go_on")
    if state.phase == "playing" and not rules.has_bomb(seen.setup, state):
        orders.append("stop")
    return orders


def _note(seen: Sight, viewer: Viewer) -> str:
    debated = seen.state.debated
    if debated is None:
        pieces = (seen.shown.pieces if seen.shown else None) or []
        return "".join(letters for piece in pieces for letters, _ in piece)
    about = "vote" if seen.ballots else "no_ballot"
    word = viewer.answers.get("peek", debated.said.word)
    return text(
        "rooms.rude_word" if debated.said.rude else f"rooms.{about}", viewer.language, word=word, n=seen.ballots
    )


def overview(seen: Sight, viewer: Viewer) -> Overview:
    """The answer to "peek" is the hidden word under debate."""
    setup, state = seen.setup, seen.state
    scores = rules.scores(setup, state)
    is_finished = state.phase == "finished"
    places = {
        child: Place(
            mark="◀" if side == state.active and not is_finished else "",
            score=0 if setup.settings.cooperative else scores[side],
            gauge=None,
            orders=[],
        )
        for side, members in enumerate(setup.sides)
        for child in members
    }
    status = "rooms.group_finished" if is_finished else "rooms.group_status"
    return {
        "status": text(status, viewer.language, n=state.round + 1, of=seen.rounds, words=sum(state.passes)),
        "left": None,
        "note": _note(seen, viewer),
        "places": places,
        "orders": _orders(seen, "peek" in viewer.answers),
        "taps": [Tap(text=span.letters, at=span.start, on=span.start in state.misread) for span in seen.to_tap],
    }
