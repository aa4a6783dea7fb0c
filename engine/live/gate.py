"""The one gate that every command passes, whoever sends it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from engine.activity import Actor, Command, Moment, Verb
from engine.errors import RefusalError

# The moment just after the command that has this id, if it was done.
Receipts = Callable[[str], Moment | None]


def signed(actor: Actor, command: Command) -> Command:
    """The command with its ids prefixed by the actor's role and seat, so that no other actor can claim them."""
    prefix = f"{actor.role}/{actor.seat}/"
    return replace(
        command,
        id=prefix + command.id if command.id else "",
        after=prefix + command.after if command.after else "",
    )


def admits(
    verbs: Mapping[str, Verb], actor: Actor, command: Command, moment: Moment, receipts: Receipts, room_paused: bool
) -> bool:
    """False for a command that was done already: it is acknowledged, and not done again."""
    verb = verbs.get(command.do)
    if verb is None or actor.role not in verb.who:
        raise RefusalError("not_allowed")
    if command.id and receipts(command.id) is not None:
        return False
    aim = dict(command.aim)
    if verb.follows and command.after and (reached := receipts(command.after)):
        aim |= {fact: reached[fact] for fact in verb.follows}
    if any(aim.get(fact) != moment[fact] for fact in verb.aim):
        raise RefusalError(verb.too_late)
    if room_paused and actor.role == "seat":
        raise RefusalError("room_paused")
    if room_paused and command.do == "resume":
        raise RefusalError("resume_the_room")
    return True
