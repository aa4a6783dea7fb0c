"""A whole exercise in one file: which of the two is the word, and which is written backwards?"""

from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Prompt
from engine.phonics import lists
from engine.reading import library, readable_words
from engine.texts import Phrase

TEXTS = {
    "title": Phrase("À l’envers", "Backwards"),
    "help": Phrase(
        "L’enfant trouve le mot qui est écrit à l’endroit.", "The child finds the word that is not reversed."
    ),
    "instruction": Phrase("Quel mot est à l’endroit ?", "Which word is the right way round?"),
}


class Backwards(Exercise):
    name = "backwards"
    skill = "reading"
    offered_in = ("projector", "tablets", "week", "visit")
    keeps_to_taught = True

    def says(self, key, /, **facts):
        return TEXTS[key]

    def items(self, target, assignment, step):
        readable = readable_words.readable(assignment.knowledge, target.spelling or None)
        words = [word.word for word in lists.with_sound(readable, target.sound, "anywhere") if len(word.word) <= 4]
        return [word for word in words if word != word[::-1] and library.fits(word[::-1], assignment.knowledge)]

    def prompt(self, question, assignment, rng):
        choices = rng.sample([question.item, question.item[::-1]], 2)
        return Prompt(question.target, question.item, choices=tuple(choices), answer=question.item)
