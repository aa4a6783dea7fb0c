"""What a child who works alone is asked next."""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, groupby, islice

from engine.activity import Attempt
from engine.errors import RefusalError
from engine.exercises import decoys, registry
from engine.exercises.assignment import Assignment, Target
from engine.exercises.exercise import SPELLING_SKILLS, Exercise
from engine.exercises.prompts import Prompt
from engine.learning import ladder, reviews
from engine.learning.ladder import RUNGS
from engine.learning.learner import Learner
from engine.phonics.spelling_lessons import Spelling
from engine.practice import stock
from engine.practice.asked import Answered, Asked
from engine.reading.steps import STEPS, Step

_SHARE_OF_THE_WEEK = 0.5
# Where the week's spelling has nothing as easy as the child's rung.
_SHARE_OF_A_WEEK_THAT_IS_TOO_HARD = 0.15
# The share of each skill. Listening is for a child under the ladder's first rung, and for weeks with little to read.
_SHARE_OF_WRITING, _SHARE_OF_LISTENING = 0.22, 0.5
_SHARE_OF_SENTENCES = 0.22
# An exercise is kept for this many prompts, so that its instruction is not said each time.
_IN_A_ROW = 4
# A miss of an earlier day takes one prompt in this many, at most.
_EVERY = 5
# An item is not asked again among this many, where there are enough.
_STALE = 20
_SPELLINGS_TRIED = 6
# Of this many prompts, the one is kept that leaves the shortcuts nearest to chance.
_COMPARED = 4
# A spelling is picked by the square of its doubt, within these bounds: what is known still comes up, and what is
# fragile does not take the whole run.
_LEAST_DOUBT, _MOST_DOUBT = 0.015, 0.5
# One that has a close spelling stays in this much doubt until it has been tried a few times in the run, or is long
# familiar. With this much, it is asked beside its close spelling.
_DOUBT_OF_A_CLOSE_SPELLING = 0.11
_TRIES_TO_RULE_OUT_A_CONFUSION, _SEEN_TO_RULE_IT_OUT = 3, 20


class Chooser:
    """For one prompt. `learners` are by skill, and `chosen` names the exercises that the teacher kept, if any."""

    def __init__(
        self,
        assignment: Assignment,
        learners: Mapping[str, Learner],
        chosen: Collection[str],
        answers: Sequence[Answered],
        rng: random.Random,
    ) -> None:
        self._assignment = assignment
        self._learners = learners
        self._answers = answers
        self._attempts = [answered.attempt for answered in answers]
        self._times_targeted = Counter(attempt.lesson for attempt in self._attempts)
        self._rng = rng
        self._offered = registry.offered_in("practice")
        self._exercises = [exercise for exercise in self._offered if exercise.name in chosen] or self._offered

    @cached_property
    def _level(self) -> float:
        """In reading, or else in writing for a child who is given nothing else."""
        skill = "reading" if any(exercise.skill == "reading" for exercise in self._exercises) else "writing"
        level = self._learners[skill].level
        return ladder.FIRST_LEVEL if level is None else level

    def _rung(self, skill: str) -> int:
        """Nobody writes above what they read. A step that the teacher set holds in both."""
        own = self._learners[skill].level if skill == "writing" else None
        rung = ladder.rung_at(self._level if own is None else min(own, self._level))
        allowed = ladder.rungs_of(self._learners["reading"].chosen_step) or RUNGS
        return max(min(allowed), min(max(allowed), rung))

    def _share(self, values: Iterable[bool]) -> float:
        return sum(values) / max(1, len(self._attempts))

    def _fairest(self, exercise: Exercise, prompts: Iterable[Prompt]) -> Prompt | None:
        earlier = [answered.gains for answered in self._answers if answered.attempt.exercise == exercise.name]

        def bias(prompt: Prompt) -> float:
            rows = filter(None, (*earlier, stock.gains(exercise, prompt, self._assignment)))
            return sum(sum(column) ** 2 for column in zip(*rows, strict=True))

        compared = _COMPARED if exercise.answered_by == "picking" else 1
        return min(islice(prompts, compared), key=bias, default=None)

    def _again(self, miss: Attempt, is_a_return: bool) -> Asked | None:
        """With new choices, and no more of them than the child now gets."""
        exercise = registry.find(miss.exercise)
        if exercise is None or exercise not in (self._offered if is_a_return else self._exercises):
            return None
        question = exercise.asking_again(miss)
        if question is None or not exercise.can_ask(question, self._assignment):
            return None
        rung = miss.rung or ladder.FIRST_RUNG_OF_WORDS
        question = replace(question, options=RUNGS[min(rung, self._rung(exercise.skill))].options)
        drawn = (stock.prompt(exercise, question, self._assignment, self._rng) for _ in range(2 * _COMPARED))
        prompt = self._fairest(exercise, filter(None, drawn))
        return Asked(exercise.name, prompt, rung, is_a_return) if prompt else None

    def _return(self) -> Asked | None:
        if len(self._answers) <= reviews.OTHERS_BETWEEN:
            return None
        earlier = self._answers[-reviews.OTHERS_BETWEEN - 1]
        return None if earlier.is_right or earlier.is_a_return else self._again(earlier.attempt, is_a_return=True)

    def _older_debt(self) -> Asked | None:
        """One that is far above the child's rung waits until they are nearer."""
        if len(self._answers) % _EVERY != _EVERY - 1:
            return None
        tried = {attempt.item for attempt in self._attempts}
        owed = [miss for learner in self._learners.values() for miss in learner.owed if miss.item not in tried]
        within_reach = (miss for miss in reversed(owed) if miss.rung <= self._rung(miss.skill) + 1)
        return next(filter(None, (self._again(miss, is_a_return=False) for miss in within_reach)), None)

    def _rungs(self, exercise: Exercise) -> list[int]:
        """Those at which it can ask this child, the best first: the child's own, a longer item, then easier ones."""
        own = self._rung(exercise.skill)
        same_step = [rung for rung in ladder.rungs_of(RUNGS[own].step) if rung >= own][:2]
        in_order = [*same_step, *range(own - 1, 0, -1)]
        return [rung for rung in in_order if RUNGS[rung].step in exercise.practice_steps]

    def _is_within_reach(self, spelling: Spelling) -> bool:
        target = stock.target_of(spelling)
        return any(
            stock.items(exercise, target, RUNGS[rung], self._assignment)
            for exercise in self._exercises
            for rung in self._rungs(exercise)
        )

    def _doubt(self, spelling: Spelling) -> float:
        """A spelling that has not been seen in one skill is judged by the other."""
        learners = [self._learners[skill] for skill in SPELLING_SKILLS]
        seen_in = [learner for learner in learners if spelling in learner.mastery] or learners
        doubt = 1 - min(learner.chance(spelling) for learner in seen_in)
        if len(seen_in) > 1 and max(learner.chance(spelling) for learner in seen_in) > 1 - _LEAST_DOUBT:
            doubt /= 2
        seen = sum(learner.mastery[spelling].seen for learner in learners if spelling in learner.mastery)
        is_untried = self._times_targeted[spelling] < _TRIES_TO_RULE_OUT_A_CONFUSION and seen < _SEEN_TO_RULE_IT_OUT
        if is_untried and self._may_be_confused(spelling):
            doubt = max(doubt, _DOUBT_OF_A_CLOSE_SPELLING)
        return min(_MOST_DOUBT, max(_LEAST_DOUBT, doubt))

    def _may_be_confused(self, spelling: Spelling) -> bool:
        return decoys.has_a_close_spelling(spelling, self._assignment.knowledge)

    def _by_doubt(self, spellings: Iterable[Spelling]) -> list[Spelling]:
        """A weighted shuffle."""
        return sorted(spellings, key=lambda spelling: self._rng.expovariate(self._doubt(spelling) ** 2))

    def _spellings(self) -> list[Spelling]:
        """In the order in which to try them."""
        week = self._by_doubt(self._assignment.spellings)
        others = self._by_doubt(spelling for spelling in stock.taught(self._assignment) if spelling not in week)
        wanted = _SHARE_OF_THE_WEEK if any(map(self._is_within_reach, week)) else _SHARE_OF_A_WEEK_THAT_IS_TOO_HARD
        share = self._share(
            attempt.lesson in week or not set(week).isdisjoint(attempt.held) for attempt in self._attempts
        )
        return [*week, *others] if share < wanted else [*others, *week]

    def _wanted(self) -> tuple[str, Step]:
        """The skill and the step that the run is shortest of."""
        step = RUNGS[self._rung("reading")].step
        if self._attempts and self._share(attempt.skill == "writing" for attempt in self._attempts) < _SHARE_OF_WRITING:
            return "writing", min(RUNGS[self._rung("writing")].step, "word", key=STEPS.index)
        sentences = self._share(attempt.step == "sentence" for attempt in self._attempts)
        return "reading", "word" if step == "sentence" and sentences >= _SHARE_OF_SENTENCES else step

    def _in_order(self, exercises: Iterable[Exercise]) -> list[Exercise]:
        """The exercise that is under way, then the least used of those that the run is shortest of."""
        new = [answered.attempt.exercise for answered in self._answers if not answered.is_a_return]
        under_way, in_a_row = next(((name, len(list(run))) for name, run in groupby(reversed(new))), ("", 0))
        skill, step = self._wanted()
        uses = Counter(attempt.exercise for attempt in self._attempts)

        def place(exercise: Exercise) -> tuple[float, ...]:
            own_step = min(RUNGS[self._rung(exercise.skill)].step, "word", key=STEPS.index)
            is_outgrown = STEPS.index(exercise.practice_steps[-1]) < STEPS.index(own_step)
            return (
                exercise.name != under_way or in_a_row >= _IN_A_ROW or is_outgrown,
                step not in exercise.practice_steps,
                exercise.skill != skill,
                is_outgrown,
                uses[exercise.name] + _IN_A_ROW * self._rng.random(),
            )

        return sorted(exercises, key=place)

    def _at(self, exercise: Exercise, target: Target, rungs: Iterable[int], stale: Collection[str]) -> Asked | None:
        for rung in rungs:
            offered = RUNGS[rung]._replace(options=RUNGS[min(rung, self._rung(exercise.skill))].options)
            prompts = stock.prompts(exercise, target, offered, self._assignment, stale, self._rng)
            if prompt := self._fairest(exercise, prompts):
                return Asked(exercise.name, prompt, rung)
        return None

    def _to_read(self, exercises: Sequence[Exercise], stale: Collection[str]) -> Iterator[Asked | None]:
        """The best first. An item above the child's step comes only for a spelling of the week that has no other."""
        in_order = self._in_order(exercise for exercise in exercises if exercise.skill in SPELLING_SKILLS)
        for spelling in self._spellings()[:_SPELLINGS_TRIED]:
            target = stock.target_of(spelling)
            tests_a_confusion = self._may_be_confused(spelling) and self._doubt(spelling) >= _DOUBT_OF_A_CLOSE_SPELLING
            for exercise in sorted(in_order, key=lambda one: tests_a_confusion and not one.offers_close_spellings):
                yield self._at(exercise, target, self._rungs(exercise), stale)
            if spelling in self._assignment.spellings and not self._is_within_reach(spelling):
                for exercise in in_order:
                    harder = (rung for rung in RUNGS if RUNGS[rung].step in exercise.practice_steps)
                    yield self._at(exercise, target, harder, stale)

    def _to_hear(self, exercises: Sequence[Exercise], stale: Collection[str]) -> Iterator[Asked | None]:
        """Mostly on the week's sounds. A kind of question is kept for a few prompts."""
        for exercise in (exercise for exercise in exercises if exercise.skill not in SPELLING_SKILLS):
            variants = list(exercise.variants)
            turn = sum(attempt.exercise == exercise.name for attempt in self._attempts) // _IN_A_ROW
            on_the_sound = [variant for variant in variants if variant not in exercise.variants_without_a_sound]
            cycle = on_the_sound + variants
            for variant in (cycle[turn % len(cycle)], *variants):
                targets = exercise.targets(replace(self._assignment, variants=(variant,)))
                for target in self._rng.sample(targets, len(targets)):
                    yield self._at(exercise, target, [min(RUNGS)], stale)

    def _new(self) -> Iterator[Asked | None]:
        recent = [attempt.item for attempt in self._attempts[-_STALE:]]
        just_asked = recent[-reviews.OTHERS_BETWEEN :]
        latest = self._attempts[-2 * _IN_A_ROW :]
        heard_lately = sum(attempt.skill not in SPELLING_SKILLS for attempt in latest)
        is_under_the_ladder = self._level < min(RUNGS) and not self._learners["reading"].chosen_step
        if is_under_the_ladder and heard_lately < _SHARE_OF_LISTENING * 2 * _IN_A_ROW:
            yield from self._to_hear(self._exercises, recent)
        # The teacher's choice of exercises gives way only where it has nothing at all to ask.
        for exercises in (self._exercises, self._offered):
            yield from chain(self._to_read(exercises, recent), self._to_read(exercises, just_asked))
            yield from self._to_hear(exercises, recent)

    def next(self) -> Asked:
        asked = self._return() or self._older_debt() or next(filter(None, self._new()), None)
        if asked is None:
            raise RefusalError("no_material", sounds=self._assignment.spellings)
        return asked
