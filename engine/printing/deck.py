"""The whole Tic Tac Boum deck."""

import math

from fpdf import Align

from engine import resources
from engine.phonics import search, topics
from engine.phonics.naming import PLACES
from engine.phonics.sounds import sound_named
from engine.printing.paper import ACCENT, INK, SECOND, SOFT, Box, Paper
from engine.tictacboum import dealing
from engine.tictacboum.bomb import BOMB_CARDS
from engine.tictacboum.cards import Challenge, challenge_deck
from engine.tictacboum.settings import Settings

_PURPLE = (109, 74, 160)
_GREEN = (31, 112, 64)


def _phoneme(paper: Paper, box: Box, name: str) -> None:
    sound = sound_named(name)
    paper.frame(box, ACCENT, 1.2, radius=4)
    paper.line(box.inset(3).band(0.06, 0.34), sound.name, 58, bold=True, colour=ACCENT)
    paper.line(box.inset(3).band(0.42, 0.1), "   ".join(sound.spellings), 15)
    corner = Box(box.x + box.width - 11, box.y + 2, 7, 8)
    paper.line(corner, sound.letter, 16, colour=SOFT)
    paper.frame(Box(corner.x + 1, corner.y + 8.5, 5, 0), SOFT, 0.5)
    if keyword := search.keyword(sound):
        paper.picture(box.band(0.53, 0.3), keyword.picture)
        paper.word(box.inset(3).band(0.86, 0.12), keyword.letters(name), 17)


def _challenge(paper: Paper, box: Box, challenge: Challenge, icons: dict[str, str]) -> None:
    kind = challenge.kind
    inner = box.inset(3)
    colour = {"theme": _PURPLE, "picture": _GREEN}.get(kind, SECOND)
    title = (
        topics.title(challenge.topic).in_language(paper.language) if challenge.topic else paper.say(f"challenge.{kind}")
    )
    paper.line(inner.band(0.02, 0.2), title, 20 if challenge.topic else 34, bold=True, colour=colour)
    if kind == "picture":
        paper.drawing(
            inner.band(0.22, 0.52), resources.CONTENT / "pictures" / "scenes" / f"{challenge.topic}.svg", 4 / 3
        )
    elif kind == "theme":
        for square, code in zip(inner.band(0.3, 0.36).grid(3, 1), topics.theme_pictures(challenge.topic), strict=False):
            paper.picture(square, code)
    else:
        for square, place in zip(inner.band(0.35, 0.22).grid(3, 1), PLACES, strict=True):
            paper.frame(square.inset(1), SECOND, 0.6, radius=2)
            if kind in (place, "anywhere"):
                paper.picture(square.inset(2), icons["ear"])
    rule = paper.say(f"print.{kind}_rule" if challenge.topic else f"challenge.{kind}_rule")
    paper.paragraph(inner.band(0.75, 0.25), rule, 11)
    paper.frame(box, colour, 1.2, radius=4)


def deck(paper: Paper, settings: Settings) -> None:
    """With enough phoneme cards for a game, however small the set; then the pairs of cards to skip."""
    icons = resources.toml("pictures/icons.toml")
    copies = math.ceil(settings.rounds / len(settings.cards))
    sounds = [card.sound for card in settings.cards] * copies
    challenges = [
        challenge
        for challenge in challenge_deck(settings)
        if any(dealing.playable(challenge, card, settings) for card in settings.cards)
    ]
    cards: list[str | Challenge | int] = [*sounds, *challenges, *range(BOMB_CARDS)]
    for box, card in paper.cards(cards, 3, 3):
        if isinstance(card, str):
            _phoneme(paper, box, card)
        elif isinstance(card, Challenge):
            _challenge(paper, box, card, icons)
        else:
            paper.frame(box, INK, 1.2, radius=4)
            explodes = card == 0
            caption = paper.say("projector.boom" if explodes else "print.fuse")
            paper.picture(box.inset(4).band(0, 0.8), icons["explosion" if explodes else "bomb"])
            paper.line(box.inset(4).band(0.78, 0.2), caption, 20, bold=True)
    _rules(paper, settings, list(dict.fromkeys(challenges)))


def _rules(paper: Paper, settings: Settings, challenges: list[Challenge]) -> None:
    page = paper.page(paper.say("print.deck_rules_title"))
    used = paper.paragraph(
        page, paper.say("print.deck_rules") + "\n\n" + paper.say("home.unofficial"), 11, align=Align.L
    )
    lines = []
    for challenge in challenges:
        if skipped := [card.sound for card in settings.cards if not dealing.playable(challenge, card, settings)]:
            title = topics.title(challenge.topic) if challenge.topic else paper.say(f"challenge.{challenge.kind}")
            lines.append(paper.say("print.skip_line", title=title, sounds=skipped))
    if lines:
        rest = Box(page.x, page.y + used + 6, page.width, page.height - used - 6)
        paper.paragraph(rest, "\n".join([paper.say("print.skip"), *lines]), 10, align=Align.L)
