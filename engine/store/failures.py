"""Why the database could not be opened or written, in the user's words."""

import errno
import shutil
from pathlib import Path

from engine.errors import RefusalError
from engine.store.connections import error_name
from engine.texts import Phrase, catalogue, phrase

# With less room than this, a write that failed is put down to the lack of it.
_NEARLY_FULL_BYTES = 1024 * 1024


def is_damage(error: Exception) -> bool:
    return error_name(error) in ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def is_disk_full(error: Exception, path: Path) -> bool:
    """SQLite says so only of some writes. Of the others, it says that the disk failed or that a file cannot open."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    if error_name(error) in ("SQLITE_IOERR", "SQLITE_CANTOPEN"):
        try:
            return shutil.disk_usage(path.parent).free < _NEARLY_FULL_BYTES
        except OSError:
            return False
    return error_name(error) == "SQLITE_FULL"


def cause(error: Exception, path: Path) -> Phrase:
    if is_disk_full(error, path):
        return phrase("storage.SQLITE_FULL")
    if is_damage(error):
        return phrase("storage.SQLITE_CORRUPT")
    if isinstance(error, PermissionError):
        return phrase("storage.denied")
    key = f"storage.{error_name(error)}"
    return phrase(key if key in catalogue() else "storage.other")


def refusal_to_open(error: Exception, path: Path) -> RefusalError:
    if is_damage(error):
        return RefusalError("store_damaged", path=path)
    if is_disk_full(error, path):
        return RefusalError("disk_full", path=path.parent)
    is_folder_at_fault = path.is_dir() or error_name(error) in ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")
    if isinstance(error, OSError) or is_folder_at_fault:
        return RefusalError("store_unwritable", path=path.parent)
    return RefusalError("store_unopened", path=path, cause=cause(error, path))
