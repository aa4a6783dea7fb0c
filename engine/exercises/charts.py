"""Questions on the table and the charts of a game of Not My Turn."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from engine.activity import Attempt
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.chart_forms import AS_MUCH, FORMS, SLOPES, Cells
from engine.exercises.exercise import Exercise
from engine.exercises.figures import Cell, Figure, Gauges, Series, player_names
from engine.exercises.prompts import Outcome, Prompt
from engine.exercises.showing import Face, Shown, Stage, written
from engine.texts import Phrase, phrase
from engine.voice.sources import Speech

_SECONDS_TO_READ = 120
_SLOPE_TEXTS = {1: "rises", 0: "flat", -1: "falls"}


def _item(cells: Cells) -> str:
    """What a question is about, as an export shows it."""
    players = [player_names()[player] for player in dict.fromkeys(cell.player for cell in cells)]
    turns = list(dict.fromkeys(cell.turn for cell in cells))
    return phrase("charts.item", players=players, turns=turns, n=len(turns)).fr


@lru_cache(maxsize=128)
def _subjects(gauges: Gauges, kind: str, form: str) -> dict[str, Cells]:
    found = FORMS[kind][form].subjects(gauges) if form in FORMS[kind] else ()
    return {_item(cells): cells for cells in found}


def _figure(prompt: Prompt) -> Figure:
    if prompt.figure is None:
        raise ValueError("A question on a chart has no figure.")
    return prompt.figure


def _filled_in(figure: Figure) -> Figure:
    values = figure.values

    def whole(player: int | None, length: int) -> Series:
        return Series(player, tuple(values[Cell(player or 0, figure.first + index)] for index in range(length)))

    return replace(figure, series=tuple(whole(player, len(drawn)) for player, drawn in figure.series))


def _misplaced(figure: Figure, answer: str) -> Cells:
    """All the blanks, unless the answer has a value for each."""
    given = answer.split()
    if len(given) != len(figure.blanks):
        return figure.blanks
    return tuple(cell for cell, value in zip(figure.blanks, given, strict=True) if value != str(figure.values[cell]))


class ChartQuestions(Exercise):
    """Each step is a kind of question, and a target's variant is one of that kind's forms."""

    name = "charts"
    skill = "charts"
    offered_in = ("charts",)
    answered_by = "building"
    panel = "chart"
    icon = "monitoring"
    steps = tuple(FORMS)
    starts_with = "eye"
    on_slates = "slate"
    # The children who play this game read the questions themselves.
    spoken_keys = ()

    def title_in_results(self, step: str) -> Phrase:
        return self.says(f"kind_{step}") if step in self.steps else self.says("title")

    def possible_targets(self, assignment: Assignment) -> list[Target]:
        return [Target(variant=form) for forms in FORMS.values() for form in forms]

    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        return list(_subjects(assignment.gauges, step, target.variant)) if assignment.gauges else []

    def asking_again(self, attempt: Attempt) -> Question | None:
        """A similar question follows a miss at once, and on another day the game is another."""
        return None

    def prompt(self, question: Question, assignment: Assignment, rng: random.Random) -> Prompt | None:
        gauges, form = assignment.gauges, question.target.variant
        if gauges is None or (cells := _subjects(gauges, question.step, form).get(question.item)) is None:
            return None
        figure, choices, answer = FORMS[question.step][form].draw(gauges, cells, rng)
        return Prompt(question.target, question.item, question.step, choices, answer, figure=figure)

    def _label(self, choice: str) -> Phrase:
        if choice == AS_MUCH:
            return self.says("as_much")
        if choice.startswith("player "):
            return player_names()[int(choice.removeprefix("player "))]
        first, *middle, last = (self.says(f"deed_{deed}") for deed in choice.split())
        return self.says("a_story", first=first, middle=middle, last=last)

    def _facts(self, prompt: Prompt) -> dict[str, object]:
        figure = _figure(prompt)
        first, last = figure.look[0], figure.look[-1]
        return {
            "player": player_names()[first.player],
            "other": player_names()[last.player],
            "turn": first.turn,
            "value": figure.values[first],
            "other_value": figure.values[last],
        }

    def instruction(self, target: Target, prompt: Prompt | None, assignment: Assignment) -> Phrase:
        if prompt is None:
            return self.says("instruction")
        return self.says(prompt.target.variant, **self._facts(prompt))

    def spoken_instruction(self, target: Target, prompt: Prompt | None, assignment: Assignment) -> tuple[Speech, ...]:
        return ()

    def seconds_to_read(self, prompt: Prompt) -> int:
        return _SECONDS_TO_READ

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        def face(choice: str) -> Face:
            number = choice.rpartition(":")[2]
            return Face(written(number)) if number.isdecimal() else Face(label=self._label(choice))

        figure = _figure(prompt)
        return Shown(
            choices=tuple(map(face, prompt.choices)), slots=len(figure.blanks), figure=replace(figure, look=())
        )

    def spelt(self, picked: Sequence[str]) -> str:
        """Values that were placed go in the order of their blanks."""
        return " ".join(choice.rpartition(":")[2] for choice in sorted(picked))

    def _solution(self, prompt: Prompt, cells: Cells) -> Phrase:
        figure = _figure(prompt)
        form = prompt.target.variant
        facts = self._facts(prompt)
        if figure.blanks:
            facts["points"] = [
                self.says(f"{form}_point", player=player_names()[cell.player], turn=cell.turn, n=figure.values[cell])
                for cell in cells
            ]
        elif form == "story":
            slopes = (self.says(_SLOPE_TEXTS[SLOPES[deed]]) for deed in prompt.answer.split())
            facts.update(zip(("first", "second", "third"), slopes, strict=True))
        facts["answer"] = prompt.answer if prompt.answer[0].isdecimal() else self._label(prompt.answer)
        return self.says(f"{form}_solution", **facts)

    def outcome(self, prompt: Prompt, answer: str, assignment: Assignment) -> Outcome:
        """The reason for a miss says where to look, then what is read there."""
        figure = _figure(prompt)
        if answer == prompt.answer:
            return Outcome(True, self._solution(prompt, figure.look), written(prompt.answer))
        cells = _misplaced(figure, answer) or figure.look
        where = self.says(f"{prompt.target.variant}_help", **self._facts(prompt))
        reason = self.says("correction", where=where, solution=self._solution(prompt, cells))
        return Outcome(False, reason, written(prompt.answer), look=cells)

    def corrected(self, prompt: Prompt, assignment: Assignment, outcome: Outcome) -> Shown:
        figure = _figure(prompt)
        return replace(
            self.shown(prompt, assignment, Stage()),
            figure=replace(_filled_in(figure), look=outcome.look or figure.look),
            answer=0 if figure.blanks else prompt.choices.index(prompt.answer),
            explanation=outcome.reason,
        )
