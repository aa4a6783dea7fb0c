"""A sight, put into words and pictures for a board."""

from collections import defaultdict
from collections.abc import Mapping

from engine.activity import Viewer
from engine.exercises import showing
from engine.phonics import spelling_lessons, topics
from engine.phonics.sounds import sound_named
from engine.texts import phrase, text
from engine.tictacboum import answers, rules, shapes
from engine.tictacboum.settings import ADULT
from engine.tictacboum.sight import Sight
from engine.tictacboum.state import Round, Try
from engine.voice import sources

# More winners than this make no podium.
_MOST_WINNERS = 3


class Screen:
    """`record` is the class's best co-operative total before this game."""

    def __init__(self, seen: Sight, viewer: Viewer, names: Mapping[int, str], record: int) -> None:
        self._seen = seen
        self._setup = seen.setup
        self._state = seen.state
        self._deal = seen.setup.deals[-1]
        self._exercise = seen.setup.settings.exercise
        self._names = names
        self._record = record
        self._viewer = viewer
        self._language = viewer.language
        self._url = viewer.picture_url
        self._seat = viewer.actor.seat
        self._found = "round.found" if self._exercise.is_open else "round.right_answers"
        self._teams = any(len(side) > 1 for side in seen.setup.sides)

    def _say(self, key: str, **facts: object) -> str:
        return text(key, self._language, **facts)

    def _child(self, child: int) -> str:
        return self._names.get(child) or self._say("round.adult" if child == ADULT else "round.erased")

    def _side_name(self, side: int) -> str:
        return self._say("round.team", n=side + 1) if self._teams else self._child(self._setup.sides[side][0])

    def _subject(self, side: int) -> str:
        return self._say("round.the_team", n=side + 1) if self._teams else self._side_name(side)

    def _player(self, side: int) -> shapes.Player:
        name = self._child(rules.speaker(self._setup, self._state, side))
        return {"side": side, "name": name, "team": self._side_name(side) if self._teams else ""}

    def _challenge(self) -> shapes.Challenge:
        deal, target = self._deal, self._seen.target
        title = topics.title(deal.topic) if deal.topic else phrase(f"challenge.{target.position}")
        card: shapes.Challenge = {
            "kind": target.position,
            "title": title.in_language(self._language),
            "rule": self._say(f"challenge.{target.position}_rule", letter=deal.letter, sound=target.sound),
        }
        if deal.kind == "picture":
            card["scene"] = self._url(f"../scenes/{deal.topic}")
        if deal.kind == "theme":
            card["pictures"] = [self._url(code) for code in topics.theme_pictures(deal.topic)]
        return card

    def _phoneme(self) -> shapes.Phoneme | None:
        """In the week of a spelling, the card shows that spelling alone."""
        target, example = self._seen.target, self._seen.example
        if not (target.sound and self._exercise.shows_the_sound):
            return None
        sound = sound_named(target.sound)
        taught = {spelling_lessons.letters_of(label) for label in self._setup.settings.decodable or ()}
        spellings = [letters for letters in sound.spellings if not taught or letters in taught]
        return {
            "name": spelling_lessons.letters_of(target.spelling) or sound.name,
            "ipa": sound.ipa,
            "spellings": [] if target.spelling or spellings == [sound.name] else spellings,
            "letter": self._deal.letter,
            "byLetter": not self._deal.tests_a_sound,
            "keyword": example.word if example else "",
            "speech": sources.as_sent(self._seen.spoken_example, self._url),
            "letters": example.letters(target.finest_sound, target.position) if example else (),
            "picture": self._url(example.picture) if example and example.picture else "",
        }

    def _ask(self) -> shapes.Ask | None:
        seen, panel = self._seen, self._exercise.panel
        if seen.instruction is None:
            return None
        correction = self._state.tries[-1].said.reason if seen.is_correcting else None
        return {
            "instruction": seen.instruction.in_language(self._language),
            "spokenInstruction": sources.as_sent(seen.spoken_instruction, self._url),
            "target": seen.target.spelling or seen.target.sound,
            "panel": panel,
            "shown": showing.as_sent(seen.shown, panel, self._viewer) if seen.shown else None,
            "correction": showing.worded(correction, self._viewer),
            "tappable": [place for span in seen.to_tap for place in span.places],
            "misread": self._state.misread if seen.to_tap else (),
        }

    def _can(self) -> shapes.Can:
        exercise, shown = self._exercise, self._seen.shown
        return {
            "type": exercise.answered_by == "typing",
            "judge": exercise.is_judged_by_an_adult,
            "help": exercise.is_open or exercise.help_steps > 0,
            "listen": bool(shown and shown.speech),
        }

    def _hint(self) -> shapes.Hint | None:
        if self._seen.hint is None:
            return None
        picture, given = self._seen.hint
        return {"picture": self._url(picture) if picture else "", "text": given}

    def _bomb(self) -> shapes.Bomb | None:
        setup, state = self._setup, self._state
        if not rules.has_bomb(setup, state):
            return None
        return {
            "cards": setup.numbers.bomb_cards,
            "turned": state.bomb.turned,
            "exploded": state.phase in ("over", "finished") and state.rounds[-1].exploded,
            "burnt": round(state.bomb.count / setup.settings.count_seconds, 4),
            "rate": self._seen.rate,
        }

    def _reason(self, spoken: Try) -> str:
        said = spoken.said
        is_settled = spoken is not self._state.debated
        if spoken.repeats:
            return self._say("verdict.repeated", earlier=spoken.repeats)
        if spoken.voted and is_settled:
            decider = "teacher" if said.rude else "vote"
            return self._say(f"round.{decider}_{'yes' if spoken.accepted else 'no'}")
        if not said.word and is_settled:
            return self._exercise.verdict(spoken.accepted).in_language(self._language)
        return showing.worded(said.reason, self._viewer)

    def _last_answer(self) -> shapes.Answer | None:
        """Where the app asks, a miss bears no name, and a wrong pick is not shown at all."""
        if not self._state.tries:
            return None
        last = self._state.tries[-1]
        if last.accepted or self._exercise.is_open:
            return self._answer(last)
        return self._answer(last) | {"name": ""} if self._exercise.is_judged_by_an_adult else None

    def _answer(self, spoken: Try) -> shapes.Answer:
        said = spoken.said
        mine = spoken.child == self._seat
        return {
            "name": self._child(spoken.child),
            "letters": said.letters,
            "accepted": spoken.accepted,
            "reason": self._reason(spoken),
            "suggestions": said.suggestions if said.status == "unknown" and (mine or self._seat is None) else (),
            "hidden": said.hidden and not mine,
            "forTeacher": said.rude,
            "mine": mine,
            "voted": spoken.voted,
            "learnable": bool(said.word) and said.status == "unknown" and not (said.hidden or said.rude),
        }

    def _ending(self, last: Round) -> str:
        if len(self._setup.sides) == 1:
            return "solo"
        if last.winner is not None:
            return "picture"
        if self._setup.settings.cooperative:
            return "together"
        return "nobody" if last.loser is None else "card"

    def _wall(self) -> list[shapes.WallGroup]:
        deal, tries = self._deal, self._state.tries
        if self._exercise.has_a_word_wall:
            groups = answers.wall(deal, tries, self._seen.spare)
            return [{"spelling": spelling, "words": words} for spelling, words in groups.items()]
        items_by_title: dict[str, dict[str, None]] = defaultdict(dict)
        for prompt in (spoken.prompt for spoken in tries if spoken.prompt and spoken.accepted):
            # The answer to one of several kinds of question need not have the round's sound.
            title = "✓" if prompt.target.variant else prompt.target.spelling or prompt.target.sound
            items_by_title[title][prompt.item] = None
        return [
            {"spelling": title, "words": [(showing.written(item), True) for item in items]}
            for title, items in items_by_title.items()
        ]

    def _summary(self) -> shapes.Summary:
        last = self._state.rounds[-1]
        taker = last.winner if last.loser is None else last.loser
        wall = self._wall()
        caption = "round.wall" if self._exercise.has_a_word_wall else "round.our_wall"
        return {
            "exploded": last.exploded,
            "headline": self._say(f"round.{self._ending(last)}", name="" if taker is None else self._subject(taker)),
            "found": self._say(self._found, n=self._seen.found),
            "caption": self._say(caption) if wall else "",
            "wall": wall,
        }

    def _podium(self) -> shapes.Podium:
        total = sum(self._state.passes)
        found = self._say(self._found, n=total)
        if len(self._setup.sides) == 1:
            return {
                "headline": self._say("round.bravo", name=self._side_name(0)),
                "found": found,
                "rule": "",
                "steps": [],
            }
        if self._setup.settings.cooperative:
            against_the_record = "new_record" if total > self._record else "record"
            result = against_the_record if self._record else "first_record"
            return {"headline": self._say(f"round.{result}", n=self._record), "found": found, "rule": "", "steps": []}
        scores = rules.ranked(self._setup, self._state)
        winners = rules.winners(self._setup, self._state)
        steps: list[shapes.Step] = [
            {
                "place": self._say(f"round.place_{place}"),
                "points": self._say("round.points", n=score).replace("-", "−"),
                "names": [self._side_name(side) for side, theirs in scores.items() if theirs == score],
            }
            for place, score in enumerate(sorted(set(scores.values()))[:3], 1)
        ]
        if len(winners) > _MOST_WINNERS or 1 < len(winners) == len(scores):
            # The lower steps would only point at the few who took a card.
            rule = self._say("round.all_level" if len(winners) == len(scores) else "round.too_short")
            return {"headline": self._say("round.well_done_all"), "found": found, "rule": rule, "steps": steps[:1]}
        headline = self._say("round.winner", name=self._subject(winners[0]))
        shared = self._say("round.shared_win")
        rule = self._say("round.lowest_wins")
        return {"headline": headline if len(winners) == 1 else shared, "found": found, "rule": rule, "steps": steps}

    def view(self) -> shapes.View:
        seen = self._seen
        setup, state = self._setup, self._state
        settings, exercise = setup.settings, self._exercise
        scores = rules.scores(setup, state)
        goal = self._say("round.goal" if self._record else "round.first_goal", n=sum(state.passes), record=self._record)
        return {
            "phase": state.phase,
            "paused": state.paused,
            "can": self._can(),
            "accept": showing.worded(exercise.accepting, self._viewer),
            "invitation": showing.worded(exercise.says("instruction") if exercise.is_open else None, self._viewer),
            "correcting": seen.is_correcting,
            "calm": settings.calm,
            "round": state.round + 1,
            "rounds": seen.rounds,
            "race": rules.is_picture_round(setup, state),
            "challenge": self._challenge(),
            "phoneme": self._phoneme(),
            "bomb": self._bomb(),
            "active": self._player(state.active),
            "chronos": self._player(rules.left_neighbour(setup, state, state.active)),
            "sides": [
                {
                    "name": self._side_name(side),
                    "members": [self._child(child) for child in members] if self._teams else [],
                    "score": None if settings.cooperative or len(setup.sides) == 1 else scores[side],
                    "away": all(child in state.away for child in members),
                }
                for side, members in enumerate(setup.sides)
            ],
            "attempts": seen.tries,
            "tally": self._say(self._found, n=seen.found),
            "goal": goal if settings.cooperative else "",
            "last": self._last_answer(),
            "debate": self._answer(state.debated) if state.debated else None,
            "ballots": seen.ballots,
            "myBallot": state.ballots[0][1] if state.ballots else None,
            "myTurn": self._seat in setup.sides[state.active],
            "leads": seen.leads,
            "canContest": seen.can_contest,
            "canUndo": seen.can_undo,
            "hint": self._hint(),
            "choices": list(seen.choices),
            "ask": self._ask(),
            "summary": self._summary() if state.phase == "over" else None,
            "podium": self._podium() if state.phase == "finished" else None,
        }
