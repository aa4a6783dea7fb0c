"""A sight, put into words and pictures for a board."""

from collections.abc import Mapping

from engine.activity import Viewer
from engine.phonics import topics
from engine.phonics.marking import Letters
from engine.phonics.sounds import sound_named
from engine.texts import phrase, text
from engine.tictacboum import answers, ask_view, practice, rules, shapes
from engine.tictacboum.settings import ADULT
from engine.tictacboum.sight import Sight
from engine.tictacboum.state import Attempt

_SPOKEN_VERDICTS = {"aloud": ("well_read", "again"), "naming": ("well_said", "next_picture")}


class Screen:
    """`record` is the class's best co-operative total before this game."""

    def __init__(self, seen: Sight, viewer: Viewer, names: Mapping[int, str], record: int) -> None:
        self._seen, self._setup, self._state, self._deal = seen, seen.setup, seen.state, seen.setup.deals[-1]
        self._names, self._record, self._viewer = names, record, viewer
        self._found = "round.right_answers" if seen.setup.settings.is_prompted else "round.found"
        self._language, self._url, self._reader = viewer.language, viewer.picture_url, viewer.actor.seat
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
        deal = self._deal
        title = topics.title(deal.topic) if deal.topic else phrase(f"challenge.{deal.kind}")
        card: shapes.Challenge = {
            "kind": deal.kind,
            "title": title.in_language(self._language),
            "rule": self._say(f"challenge.{deal.kind}_rule", letter=deal.letter, sound=deal.sound),
        }
        if deal.kind == "picture":
            card["scene"] = self._url(f"../scenes/{deal.topic}")
        if deal.kind == "theme":
            card["pictures"] = [self._url(code) for code in topics.theme_pictures(deal.topic)]
        return card

    def _phoneme(self) -> shapes.Phoneme | None:
        deal, settings = self._deal, self._setup.settings
        # An example would give a puzzle away.
        if not deal.sound or settings.mode in ("aloud", "puzzle", "naming"):
            return None
        sound, keyword = sound_named(deal.sound), answers.example(deal, settings)
        taught = {label.partition(" [")[0].lstrip("-") for label in settings.decodable or ()}
        spellings = [one for one in sound.spellings if not taught or one in taught]
        return {
            "name": sound.name,
            "ipa": sound.ipa,
            "spellings": [] if spellings == [sound.name] else spellings,
            "letter": deal.letter,
            "byLetter": not deal.tests_a_sound,
            "keyword": keyword.word if keyword else "",
            "letters": keyword.letters(sound.name, deal.kind) if keyword else (),
            "picture": self._url(keyword.picture) if keyword and keyword.picture else "",
        }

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

    def _answer(self, attempt: Attempt) -> shapes.Answer:
        said, settled, mine = attempt.said, attempt is not self._state.debated, attempt.child == self._reader
        reason = said.reason.in_language(self._language) if said.reason else ""
        if attempt.repeats:
            reason = self._say("verdict.repeated", earlier=attempt.repeats)
        elif attempt.voted and settled:
            reason = self._say(f"round.{'teacher' if said.rude else 'vote'}_{'yes' if attempt.accepted else 'no'}")
        elif not said.word and settled:
            right, wrong = _SPOKEN_VERDICTS.get(self._setup.settings.mode, ("good", "again"))
            reason = self._say(f"round.{right if attempt.accepted else wrong}")
        return {
            "name": self._child(attempt.child),
            "letters": said.letters,
            "accepted": attempt.accepted,
            "reason": reason,
            "suggestions": said.suggestions if said.status == "unknown" and (mine or self._reader is None) else (),
            "hidden": said.hidden and not mine,
            "forTeacher": said.rude,
            "mine": mine,
            "voted": attempt.voted,
            "learnable": bool(said.word) and said.status == "unknown" and not (said.hidden or said.rude),
        }

    def _summary(self) -> shapes.Summary:
        last = self._state.rounds[-1]
        taker = last.winner if last.loser is None else last.loser
        outcome = "picture" if last.winner is not None else "nobody" if taker is None else "card"
        if self._setup.settings.cooperative and outcome != "picture":
            outcome = "together"
        if len(self._setup.sides) == 1:
            outcome = "solo"
        wall: dict[str, list[tuple[tuple[Letters, ...], bool]]]
        if self._setup.settings.mode in practice.MODES:
            items = dict.fromkeys(one.prompt.item for one in self._state.attempts if one.prompt and one.accepted)
            title = self._deal.spelling or self._deal.sound * (self._deal.question != "odd") or "✓"
            wall = {title: [((Letters(item, "plain"),), True) for item in items]} if items else {}
        else:
            wall = answers.wall(self._deal, self._state.attempts, self._seen.spare)
        return {
            "exploded": last.exploded,
            "headline": self._say(f"round.{outcome}", name="" if taker is None else self._subject(taker)),
            "found": self._say(self._found, n=self._seen.found),
            "caption": self._say(f"round.{'our_wall' if self._setup.settings.mode in practice.MODES else 'wall'}")
            * bool(wall),
            "wall": [{"spelling": spelling, "words": words} for spelling, words in wall.items()],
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
            result = "first_record" if not self._record else "new_record" if total > self._record else "record"
            return {"headline": self._say(f"round.{result}", n=self._record), "found": found, "rule": "", "steps": []}
        scores, winners = rules.ranked(self._setup, self._state), rules.winners(self._setup, self._state)
        steps: list[shapes.Step] = [
            {
                "place": self._say(f"round.place_{place}"),
                "points": self._say("round.points", n=score).replace("-", "−"),
                "names": [self._side_name(side) for side, theirs in scores.items() if theirs == score],
            }
            for place, score in enumerate(sorted(set(scores.values()))[:3], 1)
        ]
        headline = self._say("round.winner", name=self._subject(winners[0]))
        shared = self._say("round.shared_win", n=len(winners))
        rule = self._say("round.lowest_wins")
        return {"headline": headline if len(winners) == 1 else shared, "found": found, "rule": rule, "steps": steps}

    def view(self) -> shapes.View:
        seen, setup, state, settings = self._seen, self._setup, self._state, self._setup.settings
        scores = rules.scores(setup, state)
        goal = self._say("round.goal" if self._record else "round.first_goal", n=sum(state.passes), record=self._record)
        return {
            "phase": state.phase,
            "paused": state.paused,
            "mode": settings.mode,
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
            "attempts": seen.attempts,
            "tally": self._say(self._found, n=seen.found),
            "goal": goal if settings.cooperative else "",
            "last": self._answer(state.attempts[-1]) if state.attempts else None,
            "debate": self._answer(state.debated) if state.debated else None,
            "ballots": seen.ballots,
            "myBallot": state.ballots[0][1] if state.ballots else None,
            "myTurn": self._reader in setup.sides[state.active],
            "leads": seen.leads,
            "canContest": seen.can_contest,
            "canUndo": seen.can_undo,
            "hint": seen.hint and {"picture": seen.hint[0] and self._url(seen.hint[0]), "text": seen.hint[1]},
            "choices": list(state.prompt.choices) if state.prompt else [],
            "ask": ask_view.ask(seen, self._viewer),
            "summary": self._summary() if state.phase == "over" else None,
            "podium": self._podium() if state.phase == "finished" else None,
        }
