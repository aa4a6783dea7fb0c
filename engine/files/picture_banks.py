"""A ZIP of pictures that are named after their words."""

import re
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from engine.errors import RefusalError
from engine.files import photos, source
from engine.files.picture_names import is_a_default, words_named
from engine.phonics.own import OwnWords
from engine.texts import Phrase, phrase

MAX_MEGABYTES = 200
MAX_UNPACKED_MEGABYTES = 500
MAX_FILES = 1000
_ENTRY = b"PK\x01\x02"
# Folders and litter are listed too. Merely opening a ZIP of a million entries takes seconds.
_MAX_ENTRIES = 20 * MAX_FILES
# Flags of a file in a ZIP.
_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
# What systems leave in a folder.
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.|Thumbs\.db$|desktop\.ini$)", re.IGNORECASE)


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


def _picture(archive: zipfile.ZipFile, member: zipfile.ZipInfo, archive_bytes: int) -> bytes:
    if member.file_size > photos.MAX_MEGABYTES * source.MEGABYTE:
        raise RefusalError("file_too_big", limit=photos.MAX_MEGABYTES)
    with archive.open(member) as file:
        # Asked for more, zipfile would unpack it all before it cut it to the stated size.
        data = file.read(member.file_size)
    return photos.cleaned(data, archive_bytes)


def _found(name: str, picture: bytes, own: OwnWords) -> Found:
    if words := words_named(name, own):
        return Found(name, words[0], picture, others=tuple(words[1:]))
    return Found(name, "", picture, phrase("media.default_name" if is_a_default(name) else "media.no_word"))


def read(data: bytes, own: OwnWords) -> Iterator[Found]:
    """Every file is accounted for. Of several pictures of one word, the first is taken."""
    data = source.read_bytes(data, MAX_MEGABYTES)
    if (entries := data.count(_ENTRY)) > _MAX_ENTRIES:
        raise RefusalError("bank_size", n=entries, limit=MAX_FILES)
    try:
        archive = source.open_archive(data, MAX_UNPACKED_MEGABYTES)
    except RefusalError:
        raise
    except Exception as error:
        raise RefusalError("file_damaged" if data.startswith(b"PK") else "not_a_zip") from error
    members = [(_name(member), member) for member in archive.infolist() if not member.is_dir()]
    members = [(name, member) for name, member in members if not _LITTER.search(name.removeprefix("./"))]
    if not 0 < len(members) <= MAX_FILES:
        raise RefusalError("bank_size", n=len(members), limit=MAX_FILES)
    taken = set()
    for name, member in sorted(members, key=lambda pair: (len(PurePosixPath(pair[0]).stem), pair[0])):
        try:
            found = _found(name, _picture(archive, member, len(data)), own)
        except RefusalError as refusal:
            found = Found(name, reason=refusal.phrase)
        except Exception:
            # zipfile raises a dozen unrelated types on a damaged or locked member.
            found = Found(
                name, reason=phrase("media.locked" if member.flag_bits & _ENCRYPTED else "refusal.file_damaged")
            )
        if found.word and found.word in taken:
            found = found._replace(word="", reason=phrase("media.twice", word=found.word))
        taken.add(found.word)
        yield found
