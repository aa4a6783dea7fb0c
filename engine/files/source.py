"""The bytes of a user's file, within limits."""

import io
import os
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from engine.errors import RefusalError

Source = str | os.PathLike[str] | bytes | IO[bytes]
MEGABYTE = 1024 * 1024
MAX_MEGABYTES = 5
MAX_UNPACKED_MEGABYTES = 40
# Listing a ZIP takes time and memory for each file in it, even an empty one, so their number follows the size allowed.
FILES_PER_MEGABYTE = 250
_DIRECTORY_ENTRY = b"PK\x01\x02"
# zipfile unpacks bzip2 and LZMA with no bound on memory. No office suite or file manager writes them unasked.
_SAFE_PACKING = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def read_bytes(source: Source, megabytes: int = MAX_MEGABYTES) -> bytes:
    """From a path, an open binary file, or the bytes themselves."""
    limit = megabytes * MEGABYTE
    if isinstance(source, bytes):
        data = source
    elif isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                if os.fstat(file.fileno()).st_size > limit:
                    raise RefusalError("file_too_big", limit=megabytes)
                data = file.read(limit + 1)
        except FileNotFoundError:
            raise RefusalError("file_missing", path=source) from None
        except OSError as error:
            raise RefusalError("file_unreadable", path=source, cause=error.strerror) from None
    elif hasattr(source, "read"):
        read: bytes | str = source.read(limit + 1)
        data = read.encode() if isinstance(read, str) else read
    else:
        raise RefusalError("not_a_file", value=source)
    if len(data) > limit:
        raise RefusalError("file_too_big", limit=megabytes)
    if not data or data.isspace():
        raise RefusalError("file_empty")
    return data


def _sync_folder(folder: Path) -> None:
    """Makes a file's new name last. Windows and some network drives cannot do this for a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_bytes(path: str | os.PathLike[str], data: bytes) -> None:
    """Whole or not at all, and on the disk when it returns: a full disk or a power cut spoils no earlier file."""
    partial = Path(f"{os.fspath(path)}.partial")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise RefusalError("file_unwritable", path=path, cause=error.strerror) from None
    _sync_folder(partial.parent)


class _MemberInSteps(io.RawIOBase):
    """zipfile cuts a member to its stated size, but only after unpacking as much as it was asked for at once."""

    def __init__(self, member: IO[bytes]) -> None:
        self._member = member

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._member.read(min(len(buffer), MEGABYTE))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._member.close()
        super().close()


class _BoundedArchive(zipfile.ZipFile):
    def open(self, *arguments: Any, **options: Any) -> IO[bytes]:
        return io.BufferedReader(_MemberInSteps(super().open(*arguments, **options)))


def open_archive(data: bytes, megabytes: int = MAX_UNPACKED_MEGABYTES) -> zipfile.ZipFile:
    """A ZIP that unpacks to `megabytes` at most, whatever its headers claim, however its members are then read.

    A member that is bigger than it says raises zipfile.BadZipFile when it is read. Members cannot seek.
    """
    most_files = megabytes * FILES_PER_MEGABYTE
    if data.count(_DIRECTORY_ENTRY) > most_files:
        raise RefusalError("too_many_zipped_files", limit=most_files)
    archive = _BoundedArchive(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > megabytes * MEGABYTE:
        raise RefusalError("unpacked_too_big", limit=megabytes)
    if any(member.compress_type not in _SAFE_PACKING for member in archive.infolist()):
        raise RefusalError("unusual_packing")
    return archive
