"""Attempts as a child's own practice stores them."""

from engine.activity import Attempt


def answer(spelling, confusion="", **facts):
    """A right one on a syllable, or a miss if letters were confused."""
    item = f"l{spelling}" if spelling in "aiou" else f"{spelling}a"
    result = "missed" if confusion else "alone"
    attempt = Attempt(1, "reading", spelling, "anywhere", item, result, 3, "syllable", None, confusion, "close")
    return attempt._replace(spelling=spelling, at_stake=(spelling,), options=4, rung=3)._replace(**facts)
