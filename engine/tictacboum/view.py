"""What a screen may show of a game. The place of the explosion card, and later rounds, are never in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from engine.phonics import lists, pictures, search, topics
from engine.phonics.own import OwnWords
from engine.phonics.sounds import sound_named
from engine.texts import phrase, text
from engine.tictacboum import answers, prompts, rules
from engine.tictacboum.cards import BOMB_CARDS
from engine.tictacboum.game import Game
from engine.tictacboum.state import Attempt

View = dict[str, Any]


@dataclass(frozen=True)
class Screen:
    """`record` is the class's best co-operative total before this game. `reader` is the child who holds the screen."""

    game: Game
    names: Mapping[int, str]
    own: OwnWords
    record: int
    language: str
    picture_url: Callable[[str], str]
    reader: int | None = None

    def _say(self, key: str, **facts: object) -> str:
        return text(key, self.language, **facts)

    def _child(self, child: int) -> str:
        return self.names.get(child) or self._say("round.erased")

    @cached_property
    def _teams(self) -> bool:
        return any(len(side) > 1 for side in self.game.setup.sides)

    def side_name(self, side: int) -> str:
        return self._say("round.team", n=side + 1) if self._teams else self._child(self.game.setup.sides[side][0])

    def _subject(self, side: int) -> str:
        return self._say("round.the_team", n=side + 1) if self._teams else self.side_name(side)

    def _player(self, side: int) -> View:
        name = self._child(rules.speaker(self.game.setup, self.game.state, side))
        return {"side": side, "name": name, "team": self.side_name(side) if self._teams else ""}

    def _challenge(self) -> View:
        deal = self.game.deal
        card: View = {
            "kind": deal.kind,
            "rule": self._say(f"challenge.{deal.kind}_rule", letter=deal.letter, sound=deal.sound),
        }
        if deal.kind == "picture":
            card["scene"] = self.picture_url(f"../scenes/{deal.topic}")
        if deal.kind == "theme":
            card["pictures"] = [self.picture_url(code) for code in topics.theme_pictures(deal.topic)]
        title = topics.title(deal.topic) if deal.topic else phrase(f"challenge.{deal.kind}")
        return card | {"title": title.in_language(self.language)}

    def _phoneme(self) -> View:
        deal, sound = self.game.deal, sound_named(self.game.deal.sound)
        keyword = search.keyword(sound)
        return {
            "name": sound.name,
            "ipa": sound.ipa,
            "spellings": sound.spellings,
            "letter": deal.letter,
            "byLetter": not deal.tests_a_sound,
            "keyword": keyword.word if keyword else "",
            "letters": keyword.letters(sound.name) if keyword else (),
            "picture": self.picture_url(keyword.picture) if keyword and keyword.picture else "",
        }

    def _bomb(self) -> View | None:
        setup, state = self.game.setup, self.game.state
        if not rules.has_bomb(setup, state):
            return None
        length = setup.settings.count_seconds
        exploded = state.phase in ("over", "finished") and state.rounds[-1].exploded
        return {
            "cards": BOMB_CARDS,
            "turned": state.bomb.turned,
            "exploded": exploded,
            "burnt": round(state.bomb.count / length, 4),
            "rate": 0 if self.game.due_in is None else 1 / (length * rules.slowness(setup, state)),
        }

    def _attempt(self, attempt: Attempt) -> View:
        said = replace(attempt.said, hidden=False) if attempt.child == self.reader else attempt.said
        reason = said.reason.in_language(self.language) if said.reason else ""
        if attempt.repeats:
            reason = self._say("verdict.repeated", earlier=attempt.repeats if not said.hidden else "•••")
        elif attempt.voted and attempt is not self.game.state.debated:
            reason = self._say("round.vote_yes" if attempt.accepted else "round.vote_no")
        elif not said.word and attempt is not self.game.state.debated:
            reason = self._say("round.good" if attempt.accepted else "round.again")
        return {
            "name": self._child(attempt.child),
            "letters": [["•••", "plain"]] if said.hidden else said.letters,
            "accepted": attempt.accepted,
            "reason": "" if said.hidden and said.status != "unknown" and not attempt.voted else reason,
            "suggestions": said.suggestions if said.status == "unknown" and not said.hidden else (),
            "hidden": said.hidden,
            "mine": attempt.child == self.reader,
            "voted": attempt.voted,
            "learnable": bool(said.word) and said.status == "unknown" and not said.hidden,
        }

    def _hint(self) -> View | None:
        state = self.game.state
        if not state.hint_step:
            return None
        word = state.hinted[-1]
        first, *rest = next((known.syllables for known in lists.read([word], self.own)[0]), [word])
        shown = {1: "", 2: (first if rest else word[: max(1, len(word) // 2)]) + "…"}.get(state.hint_step, word)
        return {"picture": self.picture_url(pictures.of(word)) if pictures.of(word) else "", "text": shown}

    def _summary(self) -> View:
        last = self.game.state.rounds[-1]
        taker = last.winner if last.loser is None else last.loser
        outcome = "picture" if last.winner is not None else "nobody" if taker is None else "card"
        if self.game.settings.cooperative and outcome != "picture":
            outcome = "together"
        mine, others = prompts.spare_words(self.game, self.own)
        wall = answers.wall(self.game.deal, last.attempts, mine + others)
        return {
            "exploded": last.exploded,
            "headline": self._say(f"round.{outcome}", name="" if taker is None else self._subject(taker)),
            "found": self._say("round.found", n=last.words),
            "wall": [{"spelling": spelling, "words": words} for spelling, words in wall.items()],
        }

    def _podium(self) -> View:
        game = self.game
        found = self._say("round.found", n=game.words_found)
        if game.settings.cooperative:
            result = "first_record" if not self.record else "new_record" if game.words_found > self.record else "record"
            return {"headline": self._say(f"round.{result}", n=self.record), "found": found, "steps": []}
        scores, winners = rules.scores(game.setup, game.state), rules.winners(game.setup, game.state)
        steps = [
            {
                "place": self._say(f"round.place_{place}"),
                "points": self._say("round.points", n=score).replace("-", "−"),
                "names": [self.side_name(s) for s, x in enumerate(scores) if x == score],
            }
            for place, score in enumerate(sorted(set(scores))[:3], 1)
        ]
        headline = self._say("round.winner", name=self._subject(winners[0]))
        shared = self._say("round.shared_win", n=len(winners))
        rule = self._say("round.lowest_wins")
        return {"headline": headline if len(winners) == 1 else shared, "found": found, "rule": rule, "steps": steps}

    def view(self) -> View:
        game, setup, state, settings = self.game, self.game.setup, self.game.state, self.game.settings
        scores = rules.scores(setup, state)
        found = sum(attempt.accepted for attempt in state.attempts)
        goal = self._say("round.goal" if self.record else "round.first_goal", n=sum(state.passes), record=self.record)
        reading = settings.mode == "reading" and state.phase == "playing" and not state.paused
        return {
            "phase": state.phase,
            "paused": state.paused,
            "mode": settings.mode,
            "calm": settings.calm,
            "round": state.round + 1,
            "rounds": len(setup.deals),
            "race": rules.is_picture_round(setup, state),
            "challenge": self._challenge(),
            "phoneme": self._phoneme(),
            "bomb": self._bomb(),
            "active": self._player(state.active),
            "chronos": self._player(rules.left_neighbour(setup, state.active)),
            "sides": [
                {
                    "name": self.side_name(side),
                    "members": [self._child(child) for child in members] if self._teams else [],
                    "score": None if settings.cooperative else scores[side],
                }
                for side, members in enumerate(setup.sides)
            ],
            "attempts": len(state.attempts),
            "tally": self._say("round.found", n=found),
            "goal": goal if settings.cooperative else "",
            "last": self._attempt(state.attempts[-1]) if state.attempts else None,
            "debate": self._attempt(state.debated) if state.debated else None,
            "ballots": len(state.ballots),
            "myBallot": dict(state.ballots).get(self.reader or 0),
            "canContest": rules.can_contest(state) or (settings.mode == "oral" and state.phase == "playing"),
            "canUndo": bool(game.actions),
            "hint": self._hint(),
            "choices": prompts.reading_choices(game, self.own) if reading else [],
            "summary": self._summary() if state.phase == "over" else None,
            "podium": self._podium() if state.phase == "finished" else None,
        }
