"""The child finds a word that fits the cards, it is typed, and the judge rules on it."""

from engine.exercises.oral import Oral


class Typed(Oral):
    name = "typed"
    offered_in = ("projector", "tablets")
    answered_by = "typing"
