"""The bytes of a user's file, within limits."""

import io
import os
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import IO

from engine.errors import RefusalError

Source = str | os.PathLike[str] | bytes | IO[bytes]
MEGABYTE = 1024 * 1024
MAX_MEGABYTES = 5
MAX_UNPACKED_MEGABYTES = 40


def read_bytes(source: Source, megabytes: int = MAX_MEGABYTES) -> bytes:
    """From a path, an open binary file, or the bytes themselves."""
    limit = megabytes * MEGABYTE
    if isinstance(source, bytes):
        data = source
    elif isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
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
    if not data.strip():
        raise RefusalError("file_empty")
    return data


def write_bytes(path: str | os.PathLike[str], data: bytes) -> None:
    """Whole or not at all: a full disk leaves neither half a file nor a spoilt earlier one."""
    partial = Path(f"{os.fspath(path)}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise RefusalError("file_unwritable", path=path, cause=error.strerror) from None


def open_archive(data: bytes, megabytes: int = MAX_UNPACKED_MEGABYTES) -> zipfile.ZipFile:
    """zipfile never unpacks more than a member's stated size, so the stated sizes are enough to check."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > megabytes * MEGABYTE:
        raise RefusalError("unpacked_too_big", limit=megabytes)
    return archive
