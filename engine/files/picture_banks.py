"""A ZIP of pictures that are named after their words."""

import re
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from engine.errors import RefusalError
from engine.files import photos, source
from engine.phonics import lexicon, lists, pictures, spelling
from engine.phonics.own import OwnWords
from engine.texts import Phrase, phrase

MAX_MEGABYTES, MAX_UNPACKED_MEGABYTES, MAX_FILES = 100, 300, 1000
_UTF8_NAME = 0x800
# What systems leave in a folder.
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.|Thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
_COPY = re.compile(r"([ _-]+(copie|copy))?[ _-]*\(?\d*\)?$", re.IGNORECASE)


class Found(NamedTuple):
    """One file. It has a `reason` if it is left out. `others` are words that its name could also mean."""

    name: str
    word: str = ""
    picture: bytes = b""
    reason: Phrase | None = None
    others: tuple[str, ...] = ()


def _name(member: zipfile.ZipInfo) -> str:
    """A Mac writes UTF-8 without saying so, and a French Windows its own code page."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            raw = name.encode("cp437")
            name = raw.decode("cp850")
            name = raw.decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def words_named(name: str, own: OwnWords) -> list[str]:
    """The likeliest first. A bank numbers its files, and may have no accents: 0231_Peche (2).png."""
    stem = _COPY.sub("", re.sub(r"^\d+[ _.-]+", "", unquote(PurePosixPath(name).stem)))
    typed = " ".join(stem.replace("_", " ").split()).lower()
    known = [word.word for word in lists.read([typed], own)[0]] if spelling.key(typed) else []
    if not known or not typed.isascii() or typed in known:
        return known
    alike = sorted(
        lexicon.entries(spelling.key(typed)),
        key=lambda entry: (not pictures.of(entry.word), entry.pos != "NOM", -entry.frequency),
    )
    return list(dict.fromkeys([*(entry.word for entry in alike if entry.word == entry.lemma), *known]))


def _found(name: str, data: bytes, own: OwnWords) -> Found:
    try:
        picture = photos.cleaned(data)
    except RefusalError as refusal:
        return Found(name, reason=refusal.phrase)
    word, *others = words_named(name, own) or [""]
    return Found(name, word, picture, None if word else phrase("media.no_word"), tuple(others))


def read(data: bytes, own: OwnWords) -> Iterator[Found]:
    """Every file is accounted for. Of several pictures of one word, the first is taken."""
    data = source.read_bytes(data, MAX_MEGABYTES)
    try:
        archive = source.open_archive(data, MAX_UNPACKED_MEGABYTES)
    except RefusalError:
        raise
    except Exception as error:
        raise RefusalError("file_damaged" if data.startswith(b"PK") else "not_a_zip") from error
    members = [(_name(one), one) for one in archive.infolist() if not one.is_dir()]
    members = [(name, one) for name, one in members if not _LITTER.search(name.removeprefix("./"))]
    if not 0 < len(members) <= MAX_FILES:
        raise RefusalError("bank_size", n=len(members), limit=MAX_FILES)
    taken = set()
    for name, member in sorted(members, key=lambda pair: (len(PurePosixPath(pair[0]).stem), pair[0])):
        try:
            with archive.open(member) as file:
                found = _found(name, file.read(photos.MAX_MEGABYTES * source.MEGABYTE + 1), own)
        except Exception:
            # zipfile raises a dozen unrelated types on a damaged or locked member.
            found = Found(name, reason=phrase("media.locked" if member.flag_bits & 1 else "refusal.file_damaged"))
        if found.word and found.word in taken:
            found = found._replace(word="", reason=phrase("media.twice", word=found.word))
        taken.add(found.word)
        yield found
