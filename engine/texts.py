"""Every sentence in French and English, from content/texts/."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import Any

from engine import resources

LANGUAGES = ("fr", "en")
# French says "0 mot" and "1,5 mot".
_FIRST_FRENCH_PLURAL = 2
# A word that can lose its e, and the fact that follows it.
_BEFORE_A_FACT = re.compile(r"(?<!\S)(d|qu|jusqu|lorsqu|puisqu)e (\{\w+(?::and)?\})", re.IGNORECASE)
# A vowel, the y of Yves but not of Yanis, or an h that is known to be mute. `fill` in dom.js has the same rule.
_ELIDES = re.compile(
    "(?!onz|oui|oua)[aeiouœæ][a-z]|y[^aeiou\\W]|yeux"
    "|habit|hadri|harmoni|hect|hedwig|helen|heli|helois|henri|herb|hercul|hermi|herve|heur|hilaire"
    "|hippo|hirond|hist|hiver|homm|honor|hopit|hora|horl|hort|hote|hubert|hug[ou]|huil|hum[aeio]|hy"
)
_HEADING = re.compile(r"\n\[([\w-]+)\]")


@dataclass(frozen=True)
class Phrase:
    """The same words in both languages."""

    fr: str
    en: str

    def in_language(self, language: str) -> str:
        return self.fr if language == "fr" else self.en


def _calls_for_elision(words: str) -> bool:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", words.lower()))
    return _ELIDES.match(unaccented) is not None


class _Wording(Formatter):
    """Fills a template in one language.

    `{n:mot|mots}` agrees with n, `{x!c}` takes a capital, and `{names:and}` puts "and" before a list's last item.
    In French, "de {name}" gives "d'Inès"; `{letters!s}` is left as it is.
    """

    def __init__(self, language: str) -> None:
        self.language = language

    def fill(self, template: str, facts: dict[str, object]) -> str:
        def elided(match: re.Match[str]) -> str:
            stem, fact = match.groups()
            return f"{stem}’{fact}" if _calls_for_elision(self.vformat(fact, (), facts)) else match[0]

        return self.vformat(_BEFORE_A_FACT.sub(elided, template) if self.language == "fr" else template, (), facts)

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion == "c":
            words = self.format_field(value, "")
            return words[:1].upper() + words[1:]
        return super().convert_field(value, conversion)

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            singular = abs(value) < _FIRST_FRENCH_PLURAL if self.language == "fr" else abs(value) == 1
            return format_spec.split("|")[0 if singular else 1]
        if isinstance(value, Phrase):
            return value.in_language(self.language)
        if isinstance(value, list | tuple) and format_spec == "and":
            *first, last = [self.format_field(item, "") for item in value] or [""]
            conjunction = "et" if self.language == "fr" else "and"
            return f"{', '.join(first)} {conjunction} {last}" if first else last
        if isinstance(value, list | tuple):
            return ", ".join(self.format_field(item, format_spec) for item in value)
        if isinstance(value, float) and self.language == "fr":
            return format(value, format_spec).replace(".", ",")
        return format(value, format_spec)


def with_fixed_spaces(french: str) -> str:
    """No line can then break beside a sign, and apostrophes are curly."""
    return re.sub(r" (?=[?!:;»%])|(?<=«) ", "\u00a0", french).replace("'", "’")


@cache
def _files() -> dict[str, list[str]]:
    """The files that hold each section. Finding their headings is much quicker than parsing them."""
    files: dict[str, list[str]] = {}
    for path in sorted((resources.CONTENT / "texts").glob("*.toml")):
        for name in _HEADING.findall("\n" + path.read_text(encoding="utf-8")):
            files.setdefault(name, []).append(path.name)
    return files


@cache
def _parsed(file: str) -> dict[str, Any]:
    return resources.toml(f"texts/{file}")


@cache
def _templates(section_name: str) -> dict[str, Phrase]:
    return {
        name: Phrase(with_fixed_spaces(french), english)
        for file in _files().get(section_name, ())
        for name, (french, english) in _parsed(file)[section_name].items()
    }


@cache
def catalogue() -> dict[str, Phrase]:
    """All templates, by "section.name"."""
    return {f"{section}.{name}": template for section in _files() for name, template in _templates(section).items()}


def text(key: str, language: str, /, **facts: object) -> str:
    section_name, _, name = key.partition(".")
    if name not in _templates(section_name):
        raise KeyError(key)
    return _Wording(language).fill(_templates(section_name)[name].in_language(language), facts)


def phrase(key: str, /, **facts: object) -> Phrase:
    return Phrase(text(key, "fr", **facts), text(key, "en", **facts))


@cache
def section(name: str, language: str) -> dict[str, str]:
    """The templates of one section, for a browser component to show."""
    return {key: template.in_language(language) for key, template in _templates(name).items()}
