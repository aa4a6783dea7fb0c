"""A text in runs of letters that look alike, for a screen, a page or a word processor."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import NamedTuple

from engine.phonics.sounds import listener, sound_named
from engine.reading import analysis, double_consonants
from engine.reading.analysis import Analysis, Placed

INK = "#1d1c22"
# A dark and a lighter colour, which a photocopy turns into black and mid grey.
SYLLABLES = ("#10275e", "#d42a1e")
# Silent letters are dotted as well.
SILENT = "#808080"
HIGHLIGHT = "#ffe45c"
LIAISON = "#0b7a5c"
# Stands for the arc of a liaison where nothing can be drawn.
TIE = "‿"
_JOINT = re.compile(r"[ \t\u00a0\u202f]+|[-‐‑]")


@dataclass(frozen=True)
class Style:
    colours: bool = True
    arcs: bool = False
    silent: bool = True
    sounds: tuple[str, ...] = ()
    wide: bool = False
    size: int = 20
    splits_doubles: bool = False


class Run(NamedTuple):
    text: str
    colour: str
    silent: bool = False
    highlighted: bool = False


class Stretch(NamedTuple):
    """One word, syllable by syllable, or else what lies between two, with no `number`. A `liaison` crosses it."""

    number: int | None
    syllables: list[list[Run]]
    elided: bool = False
    liaison: bool = False


def _liaison_role(placed: Placed, style: Style) -> str:
    is_sought = any(listener(sound_named(name).strict, "anywhere").search(placed.liaison) for name in style.sounds)
    return "sound" if is_sought else "plain"


def _roles(placed: Placed, style: Style) -> Iterator[str]:
    word = placed.word
    heard = [
        match.span()
        for name in style.sounds
        for match in listener(sound_named(name).strict, "anywhere").finditer(word.sounds)
    ]
    said = 0
    for grapheme in word.graphemes:
        sounds = grapheme.sounds if grapheme.parts else ""
        places = {at - said for start, end in heard for at in range(start, end)} & set(range(len(sounds)))
        said += len(sounds)
        for letter in grapheme.letters:
            if places:
                yield "sound"
            elif grapheme.silent and style.silent and letter not in "-'’":
                yield "silent"
            else:
                yield "plain"


def _word(placed: Placed, style: Style, syllables_before: int) -> list[list[Run]]:
    by_letter = list(_roles(placed, style))
    if placed.makes_a_liaison and by_letter[-1] != "sound":
        by_letter[-1] = _liaison_role(placed, style)
    roles = iter(by_letter)
    found = []
    for at, syllable in enumerate(double_consonants.syllables(placed.word, style.splits_doubles), syllables_before):
        colour = SYLLABLES[at % 2] if style.colours else INK
        runs = groupby(zip(syllable, roles, strict=False), key=lambda pair: pair[1])
        found.append(
            [
                Run(
                    "".join(letter for letter, _ in run),
                    SILENT if role == "silent" else colour,
                    role == "silent",
                    role == "sound",
                )
                for role, run in runs
            ]
        )
    return found


def syllables_to_count(syllables: int, is_elided: bool) -> int:
    """The end of an elided word belongs to the next word's first syllable, and shares its colour."""
    return syllables - 1 if is_elided else syllables


def _gap(between: str, previous: Placed | None) -> Iterator[Stretch]:
    """What a liaison would cross is a stretch of its own, since a number in digits may follow it."""
    if previous and previous.possible_liaison and (joint := _JOINT.match(between)):
        yield Stretch(None, [[Run(joint[0], INK)]], liaison=bool(previous.liaison))
        between = between[joint.end() :]
    if between:
        yield Stretch(None, [[Run(between, INK)]])


def stretches(read: Analysis, style: Style) -> Iterator[Stretch]:
    """The whole text, in order. The colours of the syllables go on alternating from word to word."""
    end = count = 0
    previous = None
    for number, (placed, _) in enumerate(analysis.placed(read)):
        word = placed.word
        yield from _gap(read.text[end : placed.start], previous)
        yield Stretch(number, _word(placed, style, count), word.is_elided and len(word.syllables) == 1)
        previous = placed
        count += syllables_to_count(len(word.syllables), word.is_elided)
        end = placed.start + len(word.text)
    yield from _gap(read.text[end:], previous)


def as_text(read: Analysis) -> str:
    """Without colours. A tie takes the place of the space in each liaison, and follows a hyphen."""
    pieces = []
    for stretch in stretches(read, Style()):
        letters = "".join(run.text for runs in stretch.syllables for run in runs)
        pieces.append(letters.strip() + TIE if stretch.liaison else letters)
    return "".join(pieces)


def _span(run: Run, underlined: bool) -> str:
    css = f"color:{run.colour}"
    if run.highlighted:
        css += f";background:{HIGHLIGHT};font-weight:bold"
    if underlined:
        css += ";text-decoration:underline"
    elif run.silent:
        css += ";text-decoration:underline dotted"
    return f'<span style="{css}">{escape(run.text)}</span>'


def as_html(read: Analysis, style: Style, marked: bool = False) -> str:
    """HTML with inline styles. A word processor draws no arcs, so every other syllable is underlined instead."""
    html = []
    count = 0
    flagged = [placed.word.is_doubtful for placed, _ in analysis.placed(read)]
    for number, syllables, elided, liaison in stretches(read, style):
        if liaison:
            html.append(escape(syllables[0][0].text.strip()) + _span(Run(TIE, LIAISON), underlined=False))
            continue
        if number is None:
            between = escape(syllables[0][0].text)
            html.append(re.sub(r"\r\n|[\r\n]", "<br>", between.replace("  ", " &nbsp;")))
            continue
        word = "".join(
            _span(run, style.arcs and at % 2 == 0) for at, runs in enumerate(syllables, count) for run in runs
        )
        html.append(
            f'<span style="border-bottom:2px dashed #b8400f">{word}</span>' if marked and flagged[number] else word
        )
        count += syllables_to_count(len(syllables), elided)
    spacing = "letter-spacing:1.5pt;word-spacing:8pt;line-height:200%" if style.wide else "line-height:150%"
    font = f"font-family:Andika,Arial,sans-serif;font-size:{style.size}pt;color:{INK};white-space:pre-wrap"
    return f'<p lang="fr" style="{font};{spacing}">{"".join(html)}</p>'
